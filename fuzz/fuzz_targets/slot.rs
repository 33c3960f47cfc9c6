//! The bytes are what a mailbox says, and then what someone who holds the invite seals. A letter that opens
//! must open when sealed again, and is read by both sides of a match.
#![no_main]

use std::time::Duration;

use uttt_mail::{ChannelId, Keys, nostr::Reply, seal};
use uttt_protocol::{
    Digest, Header, Identity, Log, Role, SavedSession, Secret, Session,
    mail::{self, Arrived, Letter},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [host, guest] = [1, 2].map(|seed| Identity::from_seed([seed; 32]));
    let secret = Secret([7; 16]);
    let nonce = Digest([0; 32]);
    let keys = Keys::of(ChannelId::Match { secret, nonce }, &guest).unwrap();
    if let Some(Reply::Event(event)) = str::from_utf8(bytes).ok().and_then(Reply::read) {
        assert_eq!(event.author().and_then(|author| seal::open(&event.content, author, &keys)), None);
    }

    let open = |content: &str| seal::open(content, keys.author(), &keys);
    let Some(opened) = open(&seal::seal_bytes(bytes, 1, &keys, &guest, [0; 24])) else { return };
    if let Some(again) = seal::seal(&opened.letter, 1, &keys, &guest, [0; 24]) {
        assert!(open(&again).is_some());
    }
    let Letter::News(news) = opened.letter else { return };
    if let Some(notice) = news.call_off {
        let seats = vec![host.key(), guest.key()];
        let begun = Log::new(Header { seats, ..Header::new(Default::default(), nonce, None) }).unwrap();
        assert_eq!(notice.merged_into(None, &begun), None, "nobody has signed it");
    }
    let log = Log::new(Header::new(Default::default(), nonce, Some(host.key()))).unwrap();
    let sides = [
        (Role::Host { identity: host.clone(), secret }, guest.key()),
        (Role::Guest { identity: guest.clone(), secret: Some(secret), watch: false }, host.key()),
    ];
    for (role, from) in sides {
        let saved = SavedSession { log: log.clone(), pending: None, names: Vec::new(), acknowledged: false };
        let mut session = Session::new(role, "".into(), saved, 0);
        session.set_by_post(true, Duration::ZERO);
        mail::read(&mut session, &[Arrived { from, news: &news, is_fresh: true }], true, 0, Duration::ZERO);
        session.saved();
        while session.poll_output().is_some() {}
    }
});
