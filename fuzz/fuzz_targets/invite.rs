//! Any text, and any body under a valid checksum, which a fuzzer would never hit upon by itself.
#![no_main]

use uttt_protocol::{Digest, Invite};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let mut bytes = [&[1][..], &(body.len() as u16).to_be_bytes(), body].concat();
    bytes.extend(&Digest::of(&[&bytes]).0[..4]);
    let framed = format!("uttt://join/{}", data_encoding::BASE32_NOPAD.encode(&bytes));
    for invite in [framed.parse::<Invite>(), String::from_utf8_lossy(body).parse()].into_iter().flatten() {
        let again: Invite = invite.to_string().parse().unwrap();
        assert_eq!((again.host, again.secret, again.header), (invite.host, invite.secret, invite.header));
    }
});
