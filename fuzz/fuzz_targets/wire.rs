//! Each line is a message, which must read back the same and is given to both sides of a match.
#![no_main]

use std::time::Duration;

use uttt_protocol::{
    Digest, Header, Identity, Log, Role, SavedSession, Secret, Session,
    wire::{LobbyMessage, MatchMessage, Message},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [host, guest] = [1, 2].map(|seed| Identity::from_seed([seed; 32]));
    let mut header = Header::new(Default::default(), Digest([0; 32]), Some(host.key()));
    let mut bodies = Vec::new();
    for message in bytes.split(|&byte| byte == b'\n').filter_map(|line| Message::decode(line).ok()) {
        assert_eq!(Message::decode(&message.encode()).as_ref(), Ok(&message));
        match message {
            Message::Match { id, body: MatchMessage::Messages(signed) } => drop(signed.verify(id)),
            Message::Match { body, .. } => bodies.push(body),
            Message::Lobby(LobbyMessage::Found { listing: Some(listing), .. }) => header = listing.header,
            Message::Lobby(_) => {}
        }
    }
    let Some(log) = Log::new(header).ok().filter(|log| log.header().host() == Some(host.key())) else {
        return;
    };
    let secret = Secret([7; 16]);
    let sides = [
        (Role::Host { identity: host.clone(), secret }, guest.key()),
        (Role::Guest { identity: guest.clone(), secret: Some(secret), watch: false }, host.key()),
    ];
    for (role, peer) in sides {
        let saved = SavedSession { log: log.clone(), pending: None, names: Vec::new(), acknowledged: false };
        let mut session = Session::new(role, "".into(), saved, 0);
        session.connected(peer, Duration::ZERO);
        for body in bodies.iter().cloned() {
            session.receive(peer, body, Duration::ZERO);
            session.saved();
            while session.poll_output().is_some() {}
        }
    }
});
