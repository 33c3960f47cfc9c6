//! Printing that does not panic when the reader has gone.

use std::{
    fmt::Display,
    io::{Write, stderr, stdout},
};

pub fn say(line: impl Display) -> anyhow::Result<()> {
    let mut out = stdout().lock();
    writeln!(out, "{line}")?;
    Ok(out.flush()?)
}

pub fn warn(line: impl Display) {
    writeln!(stderr(), "{line}").ok();
}
