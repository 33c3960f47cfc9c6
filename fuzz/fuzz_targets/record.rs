//! Whatever is read as a record, in any notation, replays, and reads back the same once written.
#![no_main]

use uttt_rules::record::read;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in read(bytes).unwrap_or_default() {
        record.replay().unwrap();
        let again = read(record.to_string().as_bytes()).unwrap();
        assert_eq!((again.len(), again[0].settings, &again[0].moves), (1, record.settings, &record.moves));
        assert_eq!(again[0].stated_result(), record.stated_result());
        if let Some(link) = record.uttt_ai_link() {
            assert_eq!(read(link.as_bytes()).unwrap()[0].moves, record.moves);
        }
    }
});
