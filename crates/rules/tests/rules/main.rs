mod cases;
mod misreads;
mod notations;
mod positions;
mod properties;
mod records;
mod reducer;
mod settings;
