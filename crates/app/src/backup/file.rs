//! A backup's file: a preamble, and then frames that are each compressed and checksummed. `docs/backups.md` has
//! the layout. Frames stand alone, so that a file is written and read a slice at a time.

use std::ops::Range;

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use uttt_api::{Code, MAX_BACKUP_BYTES};
use uttt_protocol::Digest;

const NAME: &[u8] = b"UTTT backup";
/// As in PNG, these show whether the file has been changed as if it were text.
const GUARD: &[u8] = b"\r\n\x1a\n";
const VERSION: u8 = 1;
/// The version is followed by its complement, so that a flipped bit is not taken for a newer file.
const PREAMBLE_BYTES: usize = NAME.len() + GUARD.len() + 2;

const MAX_UNPACKED_BYTES: u64 = 400_000_000;
const MAX_FRAMES: usize = 20_000;
pub(super) const MAX_FRAME_BYTES: usize = 8_000_000;

/// The kind, the packed length and the unpacked length.
const HEAD_BYTES: usize = 9;
const CHECKSUM_BYTES: usize = 32;
const END_HEAD: [u8; HEAD_BYTES] = [Kind::End as u8, 0, 0, 0, 0, 0, 0, 0, 0];
const COMPRESSION_LEVEL: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Kind {
    Games = b'G',
    Player = b'P',
    End = b'E',
}

fn preamble() -> Vec<u8> {
    [NAME, GUARD, &[VERSION, !VERSION]].concat()
}

/// Each checksum covers the one before, so no frame can be dropped, repeated or moved.
fn checksum(previous: &[u8], frame: &[u8]) -> Digest {
    Digest::of(&[previous, frame])
}

#[derive(Default)]
struct Size {
    frames: usize,
    packed: u64,
    unpacked: u64,
}

impl Size {
    fn add_frame(&mut self, packed: usize, unpacked: usize) -> Result<(), Code> {
        self.frames += 1;
        self.packed += (HEAD_BYTES + CHECKSUM_BYTES) as u64 + packed as u64;
        self.unpacked += unpacked as u64;
        let is_too_large = self.frames > MAX_FRAMES
            || self.packed + PREAMBLE_BYTES as u64 > MAX_BACKUP_BYTES.into()
            || self.unpacked > MAX_UNPACKED_BYTES
            || packed.max(unpacked) > MAX_FRAME_BYTES;
        if is_too_large { Err(Code::BackupTooLarge) } else { Ok(()) }
    }
}

/// It refuses to write what [`Reader`] would refuse to read.
#[derive(Default)]
pub(super) struct Writer {
    last_checksum: Option<Digest>,
    size: Size,
}

impl Writer {
    /// Gives the file's next bytes.
    pub fn frame(&mut self, kind: Kind, contents: &[u8]) -> Result<Vec<u8>, Code> {
        let packed =
            if contents.is_empty() { Vec::new() } else { compress_to_vec(contents, COMPRESSION_LEVEL) };
        self.size.add_frame(packed.len(), contents.len())?;
        let lengths = [packed.len(), contents.len()].map(|length| (length as u32).to_le_bytes());
        let frame = [&[kind as u8], lengths.as_flattened(), &packed].concat();
        let (start, sum) = match self.last_checksum {
            Some(last) => (Vec::new(), checksum(&last.0, &frame)),
            None => (preamble(), checksum(&preamble(), &frame)),
        };
        self.last_checksum = Some(sum);
        Ok([start.as_slice(), &frame, &sum.0].concat())
    }
}

pub(crate) fn is_backup(bytes: &[u8]) -> bool {
    bytes.starts_with(&[NAME, GUARD].concat())
}

/// Refuses a file by its first bytes, of which there may be few.
pub(super) fn check_start(bytes: &[u8]) -> Result<(), Code> {
    let agrees_with = |expected: &[u8]| bytes.iter().zip(expected).all(|(byte, expected)| byte == expected);
    if !agrees_with(NAME) {
        return Err(Code::NotABackup);
    }
    if !agrees_with(&[NAME, GUARD].concat()) {
        return Err(Code::BackupDamaged);
    }
    match bytes.get(PREAMBLE_BYTES - 2..PREAMBLE_BYTES) {
        Some(&[version, complement]) if version != !complement || version < VERSION => {
            Err(Code::BackupDamaged)
        }
        Some(&[version, _]) if version > VERSION => Err(Code::BackupNewer),
        _ => Ok(()),
    }
}

struct Frame {
    /// What its checksum covers besides itself.
    previous: Range<usize>,
    /// Its head and its packed contents. The checksum follows.
    body: Range<usize>,
    unpacked: usize,
}

/// A whole file, whose frames have been found and are within the limits.
pub(super) struct Reader {
    bytes: Vec<u8>,
    frames: Vec<Frame>,
}

impl Reader {
    /// It reads only the frames' heads, so a file that would unpack to too much is refused at once.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Code> {
        if bytes.is_empty() {
            return Err(Code::NotABackup);
        }
        check_start(&bytes)?;
        // One byte of the last frame's head may be what is damaged.
        let has_end = bytes.last_chunk::<{ HEAD_BYTES + CHECKSUM_BYTES }>().is_some_and(|end| {
            end.iter().zip(END_HEAD).filter(|(found, expected)| **found != *expected).count() <= 1
        });
        let overrun = if has_end { Code::BackupDamaged } else { Code::BackupCutShort };
        let mut frames = Vec::new();
        let mut size = Size::default();
        let mut previous = 0..PREAMBLE_BYTES;
        loop {
            let start = previous.end;
            let head: [u8; HEAD_BYTES] = *bytes.get(start..).and_then(<[u8]>::first_chunk).ok_or(overrun)?;
            let length_at =
                |at: usize| u32::from_le_bytes([head[at], head[at + 1], head[at + 2], head[at + 3]]) as usize;
            let (packed, unpacked) = (length_at(1), length_at(5));
            if packed.saturating_add(HEAD_BYTES + CHECKSUM_BYTES) > bytes.len() - start {
                return Err(overrun);
            }
            let end = start + HEAD_BYTES + packed;
            let frame = Frame { previous, body: start..end, unpacked };
            if let Err(too_large) = size.add_frame(packed, unpacked) {
                return Err(if frame.is_intact(&bytes) { too_large } else { Code::BackupDamaged });
            }
            frames.push(frame);
            previous = end..end + CHECKSUM_BYTES;
            if head == END_HEAD {
                break;
            }
        }
        if previous.end < bytes.len() { Err(Code::BackupDamaged) } else { Ok(Self { bytes, frames }) }
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Checks and unpacks one. The last is the only one of [`Kind::End`].
    pub fn frame(&self, index: usize) -> Result<(Kind, Vec<u8>), Code> {
        let frame =
            self.frames.get(index).filter(|frame| frame.is_intact(&self.bytes)).ok_or(Code::BackupDamaged)?;
        let (head, packed) = self.bytes[frame.body.clone()].split_at(HEAD_BYTES);
        if head == END_HEAD {
            return Ok((Kind::End, Vec::new()));
        }
        let kind = [Kind::Games, Kind::Player].into_iter().find(|kind| *kind as u8 == head[0]);
        let contents = decompress_to_vec_with_limit(packed, frame.unpacked).ok();
        kind.zip(contents.filter(|contents| contents.len() == frame.unpacked)).ok_or(Code::BackupDamaged)
    }
}

impl Frame {
    fn is_intact(&self, file: &[u8]) -> bool {
        let sum = checksum(&file[self.previous.clone()], &file[self.body.clone()]);
        file[self.body.end..].starts_with(&sum.0)
    }
}
