//! Files that are not whole backups are refused with their cause, and change nothing.

use data_encoding::BASE64;
use uttt_api::{Code, MAX_BACKUP_BYTES, Request};
use uttt_protocol::Digest;

use super::{ANN, CY, Story};
use crate::backups::read_request;

const PREAMBLE: &[u8] = b"UTTT backup\r\n\x1a\n\x01\xfe";

fn with_file() -> (Story, Vec<u8>) {
    let mut story = Story::new();
    story.plays_alone(ANN, "0 3 1 4 2");
    let file = story.back_up(ANN);
    (story, file)
}

/// A file as `docs/backups.md` lays it out. Each frame is its kind, its packed bytes and its unpacked length.
fn file_of(frames: &[(u8, Vec<u8>, u32)]) -> Vec<u8> {
    let mut file = PREAMBLE.to_vec();
    let mut previous = PREAMBLE.to_vec();
    for (kind, packed, unpacked) in frames.iter().chain([&(b'E', Vec::new(), 0)]) {
        let frame =
            [&[*kind][..], &(packed.len() as u32).to_le_bytes(), &unpacked.to_le_bytes(), packed].concat();
        previous = Digest::of(&[&previous, &frame]).0.to_vec();
        file.extend([frame, previous.clone()].concat());
    }
    file
}

fn frame(kind: u8, contents: &[u8]) -> (u8, Vec<u8>, u32) {
    (kind, miniz_oxide::deflate::compress_to_vec(contents, 1), contents.len() as u32)
}

#[test]
fn a_backup_that_is_given_to_import_is_named_as_one() {
    let (mut story, bytes) = with_file();
    assert_eq!(story.ask(CY, Request::ReadRecords { text: String::new(), bytes }), [Code::RecordIsBackup]);
}

#[test]
fn every_cut_is_called_cut_short_and_every_flipped_bit_damage() {
    let (mut story, file) = with_file();
    for length in 1..file.len() {
        assert_eq!(story.ask(CY, read_request(&file[..length])), [Code::BackupCutShort], "{length}");
    }
    for place in 0..file.len() {
        let mut flipped = file.clone();
        flipped[place] ^= 1 << (place % 8);
        let cause = if place < b"UTTT backup".len() { Code::NotABackup } else { Code::BackupDamaged };
        assert_eq!(story.ask(CY, read_request(&flipped)), [cause], "{place}");
    }
    assert_eq!(story.ask(CY, Request::RestoreBackup), [Code::NotABackup]);
    assert_eq!(story.games_saved(CY), 0);
}

#[test]
fn a_foreign_newer_or_oversized_file_is_refused_as_that() {
    let (mut story, file) = with_file();
    let player = frame(b'P', b"{}");
    assert_eq!(story.ask(CY, read_request(&file_of(std::slice::from_ref(&player)))), []);
    let zeros = frame(b'G', &vec![0; 8_000_000]);
    let seeds = serde_json::json!({ "seeds": vec![Digest([1; 32]); 65] }).to_string();
    for (name, file, cause) in [
        ("empty", Vec::new(), Code::NotABackup),
        ("a record", b"1. 44 40".to_vec(), Code::NotABackup),
        ("version 2", b"UTTT backup\r\n\x1a\n\x02\xfdanything".to_vec(), Code::BackupNewer),
        ("with more behind it", [file.as_slice(), b"\n"].concat(), Code::BackupDamaged),
        ("sent as text", [&file[..11], &file[12..]].concat(), Code::BackupDamaged),
        ("no player", file_of(&[]), Code::BackupDamaged),
        ("two players", file_of(&[player.clone(), player.clone()]), Code::BackupDamaged),
        ("no games in a frame of games", file_of(&[frame(b'G', b"\xff"), player]), Code::BackupDamaged),
        ("unpacks to more than it says", file_of(&[(b'G', zeros.1.clone(), 100)]), Code::BackupDamaged),
        ("a frame past the limit", file_of(&[(b'G', zeros.1.clone(), 8_000_001)]), Code::BackupTooLarge),
        ("408 MB unpacked", file_of(&vec![zeros; 51]), Code::BackupTooLarge),
        ("65 keys", file_of(&[frame(b'P', seeds.as_bytes())]), Code::BackupTooManyKeys),
    ] {
        assert_eq!(story.ask(CY, read_request(&file)), [cause], "{name}");
    }
}

#[test]
fn a_file_comes_in_parts_which_must_follow_each_other_and_stay_within_the_limit() {
    let (mut story, file) = with_file();
    let part = |bytes: &[u8], offset, more| Request::ReadBackup { data: BASE64.encode(bytes), offset, more };
    story.does(CY, part(&file[..5], 0, true));
    assert_eq!(story.ask(CY, part(&file[6..], 6, false)), [Code::BadRequest]);
    story.does(CY, part(&file[..5], 0, true));
    story.does(CY, part(&file[5..], 5, false));
    assert_eq!((story.front_end(CY).backup_summary.as_ref().unwrap().new, story.games_saved(CY)), (1, 0));

    story.does(CY, part(PREAMBLE, 0, true));
    // Its base64 is all one letter.
    let data = "A".repeat(MAX_BACKUP_BYTES as usize / 3 * 4);
    let too_much = Request::ReadBackup { data, offset: PREAMBLE.len() as u32, more: true };
    assert_eq!(story.ask(CY, too_much), [Code::BackupTooLarge]);
}
