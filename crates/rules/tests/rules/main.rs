mod cases;
mod properties;
mod records;
mod reducer;
mod settings;
