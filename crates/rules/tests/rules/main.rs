mod cases;
mod misreads;
mod notations;
mod properties;
mod records;
mod reducer;
mod settings;
