//! Whatever is read as a backup can be restored and listed, and a second restore finds nothing new.
#![no_main]

use std::time::Duration;

use data_encoding::BASE64;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use uttt_api::{Event, ListFilter, Request, Shelf};
use uttt_app::{Config, Core, Effect, Input, Now};
use uttt_protocol::Digest;
use uttt_store::MemoryStore;

const PREAMBLE: &[u8] = b"UTTT backup\r\n\x1a\n\x01\xfe";
const NOW: Now = Now { uptime: Duration::from_secs(1), date: 1_800_000_000 };
const SAMPLE: &[u8] = include_bytes!("../../tests/fixtures/backup-1.uttt-backup");

/// The contents of the sample's two frames: its games, and its player.
fn sample_frames() -> [Vec<u8>; 2] {
    let mut rest = &SAMPLE[PREAMBLE.len()..];
    [(); 2].map(|()| {
        let end = 9 + u32::from_le_bytes(rest[1..5].try_into().unwrap()) as usize;
        let contents = decompress_to_vec(&rest[9..end]).unwrap();
        rest = &rest[end + 32..];
        contents
    })
}

/// No fuzzer gets past a checksum. So each four bytes say which byte of the sample's contents to change, and how.
fn changed_sample(changes: &[u8]) -> Vec<u8> {
    let mut frames = sample_frames();
    for &[choice, high, low, byte] in changes.as_chunks().0.iter().take(64) {
        let frame = &mut frames[usize::from(choice & 1)];
        let place = usize::from(u16::from_be_bytes([high, low])) % frame.len();
        match choice >> 1 & 3 {
            0 => frame.insert(place, byte),
            1 => drop(frame.remove(place)),
            _ => frame[place] = byte,
        }
    }
    let mut file = PREAMBLE.to_vec();
    let mut previous = PREAMBLE.to_vec();
    for (kind, contents) in [(b'G', frames[0].as_slice()), (b'P', &frames[1]), (b'E', &[])] {
        let packed = if kind == b'E' { Vec::new() } else { compress_to_vec(contents, 0) };
        let lengths = [packed.len(), contents.len()].map(|length| (length as u32).to_le_bytes());
        let frame = [&[kind], lengths.as_flattened(), &packed].concat();
        previous = Digest::of(&[&previous, &frame]).0.to_vec();
        file.extend([frame, previous.clone()].concat());
    }
    file
}

fn ask(core: &mut Core, request: Request) -> Vec<Event> {
    core.handle(Input::Call(request.into()), NOW);
    core.handle(Input::Tick, NOW);
    while core.is_busy() {
        core.handle(Input::Tick, NOW);
    }
    let effects = std::iter::from_fn(|| core.poll_effect());
    effects.filter_map(|effect| if let Effect::Emit(event) = effect { Some(event) } else { None }).collect()
}

/// How many of its games are new, if it is a backup.
fn read(core: &mut Core, file: &[u8]) -> Option<u32> {
    let events = ask(core, Request::ReadBackup { data: BASE64.encode(file), offset: 0, more: false });
    events
        .into_iter()
        .find_map(|event| if let Event::BackupRead { summary } = event { Some(summary.new) } else { None })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"UTTT") { bytes.to_vec() } else { changed_sample(bytes) };
    let mut core =
        Core::new(Config::new("games".into()), Box::new(MemoryStore::default()), [1; 32], NOW).unwrap();
    if read(&mut core, &file).is_none() {
        return;
    }
    let events = ask(&mut core, Request::RestoreBackup);
    assert!(events.iter().any(|event| matches!(event, Event::BackupRestored { .. })));
    for request in
        [Request::WatchInbox, Request::WatchPeople, Request::WatchLearning { utc_offset_minutes: 0 }]
    {
        ask(&mut core, request);
    }
    for shelf in [Shelf::Playing, Shelf::Finished, Shelf::Results] {
        ask(&mut core, Request::ShowList { filter: ListFilter { shelf, ..ListFilter::default() } });
    }
    assert_eq!(read(&mut core, &file), Some(0));
});
