//! Reads SQLite's files without SQLite, which gives up at the first damage.
//!
//! The format is described at <https://www.sqlite.org/fileformat2.html>. Nothing here trusts a byte.

mod pages;
mod record;
mod tree;
mod wal;

pub(super) use pages::Pages;
pub(super) use tree::{Found, Trees};
pub(super) use wal::Wal;

/// Of every database that this program has made.
pub(super) const PAGE_SIZE: usize = 4096;

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub(super) fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}
