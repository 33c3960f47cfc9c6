//! The write-ahead log. SQLite takes a damaged one for one that ends early, and says nothing.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use super::{PAGE_SIZE, u32_at};
use crate::sqlite::error::if_there;

const HEADER: usize = 32;
const FRAME_HEADER: usize = 24;
const FRAME: usize = FRAME_HEADER + PAGE_SIZE;
/// With its lowest bit set if checksums read words as big-endian.
const MAGIC: u32 = 0x377f_0682;

/// Tells this run of frames from those left over from before the log last started again.
type Salt = [u32; 2];
type Checksum = [u32; 2];

pub struct Wal {
    frames: Vec<Frame>,
    /// How many frames SQLite would accept.
    accepted: usize,
    /// How many are known to have been committed.
    committed: usize,
    damaged: bool,
}

struct Frame {
    page: u32,
    /// In the last frame of a transaction, how many pages the database then has. Otherwise 0.
    size_after: u32,
    salt: Salt,
    intact: bool,
}

/// The pages that a log replaces.
#[derive(Default)]
pub struct Overlay {
    /// Where each page is in the log's file.
    pub offsets: BTreeMap<u32, u64>,
    pub page_count: Option<u32>,
}

impl Wal {
    /// Reads the log beside `database`. A missing one is empty.
    pub fn read(database: &Path) -> io::Result<Self> {
        let index = Index::read(&database.with_extension("db-shm"))?;
        let (header_salt, mut frames) = match if_there(File::open(database.with_extension("db-wal")))? {
            Some(file) => read_frames(BufReader::new(file))?,
            None => (None, Vec::new()),
        };
        let salt = header_salt.or_else(|| frames.iter().find(|frame| frame.intact).map(|frame| frame.salt));
        for frame in frames.iter_mut().filter(|frame| Some(frame.salt) != salt) {
            frame.intact = false;
            frame.size_after = 0;
        }

        let mut unbroken = 0;
        if header_salt.is_some() {
            unbroken = frames.iter().take_while(|frame| frame.intact).count();
        }
        let accepted = up_to_last_commit(&frames[..unbroken]);
        // A power cut can tear only the last transaction, so one that has a successor was once whole.
        let mut after_next_commit =
            frames[unbroken..].iter().skip_while(|frame| frame.size_after == 0).skip(1);
        let broken = after_next_commit.any(|frame| frame.intact);
        let headless = header_salt.is_none() && !frames.is_empty();
        let indexed = match index {
            Some(index) if header_salt.is_none_or(|salt| salt == index.salt) => index.unfolded_until,
            _ => 0,
        };
        let damaged = broken || headless || indexed > accepted;
        let committed = if damaged { up_to_last_commit(&frames).max(indexed) } else { accepted };
        Ok(Self { frames, accepted, committed, damaged })
    }

    /// Whether SQLite would drop transactions that were committed.
    pub fn is_damaged(&self) -> bool {
        self.damaged
    }

    /// Every committed page that is intact, even beyond damage.
    pub fn latest(&self) -> Overlay {
        self.overlay(self.committed)
    }

    /// The database as it was at the last commit before any damage.
    pub fn before_damage(&self) -> Overlay {
        self.overlay(self.accepted)
    }

    fn overlay(&self, frames: usize) -> Overlay {
        let mut overlay = Overlay::default();
        for (place, frame) in (0u64..).zip(&self.frames).take(frames).filter(|(_, frame)| frame.intact) {
            overlay.offsets.insert(frame.page, (HEADER + FRAME_HEADER) as u64 + place * FRAME as u64);
            overlay.page_count = if frame.size_after == 0 { None } else { Some(frame.size_after) };
        }
        overlay
    }
}

fn up_to_last_commit(frames: &[Frame]) -> usize {
    frames.iter().rposition(|frame| frame.intact && frame.size_after != 0).map_or(0, |last| last + 1)
}

/// Also gives the header's salt, if the header is intact.
fn read_frames(mut file: impl Read) -> io::Result<(Option<Salt>, Vec<Frame>)> {
    let mut header = [0; HEADER];
    if !fill(&mut file, &mut header)? {
        return Ok((None, Vec::new()));
    }
    let is_log = word(&header, 0) & !1 == MAGIC;
    let big_endian = is_log && word(&header, 0) & 1 == 1;
    let mut computed = checksum([0, 0], &header[..24], big_endian);
    let mut stored = pair(&header, 24);
    let salt = if is_log && computed == stored { Some(pair(&header, 16)) } else { None };

    let mut frames = Vec::new();
    let mut bytes = [0; FRAME];
    while fill(&mut file, &mut bytes)? {
        let after =
            |start| checksum(checksum(start, &bytes[..8], big_endian), &bytes[FRAME_HEADER..], big_endian);
        // Each checksum runs on from the one before. Damage there spoils either what was stored or what is computed.
        let claimed = pair(&bytes, 16);
        let from_stored = after(stored);
        let matches = from_stored == claimed || (computed != stored && after(computed) == claimed);
        let page = word(&bytes, 0);
        frames.push(Frame {
            page,
            size_after: word(&bytes, 4),
            salt: pair(&bytes, 8),
            intact: matches && page != 0,
        });
        computed = if matches { claimed } else { from_stored };
        stored = claimed;
    }
    Ok((salt, frames))
}

fn checksum([mut first, mut second]: Checksum, bytes: &[u8], big_endian: bool) -> Checksum {
    let read = if big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    for &[a, b, c, d, e, f, g, h] in bytes.as_chunks().0 {
        first = first.wrapping_add(read([a, b, c, d])).wrapping_add(second);
        second = second.wrapping_add(read([e, f, g, h])).wrapping_add(first);
    }
    [first, second]
}

/// The log's index, which outlives a killed process and so tells how long the log was.
/// See <https://www.sqlite.org/walformat.html>.
struct Index {
    salt: Salt,
    /// How many frames were committed, or 0 if all of them are in the main file too.
    unfolded_until: usize,
}

impl Index {
    fn read(path: &Path) -> io::Result<Option<Self>> {
        let Some(mut file) = if_there(File::open(path))? else { return Ok(None) };
        let mut bytes = [0; 100];
        let native = |bytes: &[u8], at| u32::from_ne_bytes(word(bytes, at).to_be_bytes());
        // The header is there twice, and the copies differ while it is being written.
        if !fill(&mut file, &mut bytes)? || bytes[..48] != bytes[48..96] || native(&bytes, 0) != 3_007_000 {
            return Ok(None);
        }
        let committed = native(&bytes, 16);
        let folded = native(&bytes, 96);
        let unfolded_until = if folded < committed { committed as usize } else { 0 };
        Ok(Some(Self { salt: pair(&bytes, 32), unfolded_until }))
    }
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32_at(bytes, at).unwrap_or(0)
}

fn pair(bytes: &[u8], at: usize) -> [u32; 2] {
    [word(bytes, at), word(bytes, at + 4)]
}

/// False if the file ends first.
fn fill(file: &mut impl Read, bytes: &mut [u8]) -> io::Result<bool> {
    match file.read_exact(bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        outcome => outcome.map(|()| true),
    }
}
