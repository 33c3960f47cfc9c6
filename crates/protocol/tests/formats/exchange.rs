//! A recorded match. `data/exchange-1.txt` is never regenerated: every later version must play
//! either side of it. Each line is who sent a message, then the message.

use std::time::Duration;

use serde_json::Value;
use uttt_protocol::{
    Act, Identity, Log, Output, Role, SavedSession, Secret, Session,
    wire::{LobbyMessage, MatchMessage, Message, Reaction},
};

const FINAL_HASH: &str = "BS5nCsnnNcJPpIjnK8dtuSfsWgBgqF95bVJMDBE4z_8";

fn recording() -> Vec<(usize, Message)> {
    let line = |line: &str| {
        let (from, json) = line.split_once(' ').unwrap();
        let message = Message::decode(json.as_bytes()).unwrap();
        assert_eq!(serde_json::to_value(&message).unwrap(), serde_json::from_str::<Value>(json).unwrap());
        (usize::from(from == "guest"), message)
    };
    include_str!("../data/exchange-1.txt").lines().map(line).collect()
}

fn identity(side: usize) -> Identity {
    Identity::from_seed([side as u8 + 1; 32])
}

/// The host is side 0, with the key of seed 1; the guest has the key of seed 2.
fn session(side: usize) -> Session {
    let header = recording().into_iter().find_map(|(_, message)| match message {
        Message::Lobby(LobbyMessage::Found { listing, .. }) => Some(listing?.header),
        _ => None,
    });
    let (identity, secret) = (identity(side), Secret([7; 16]));
    let role = if side == 0 {
        Role::Host { identity, secret }
    } else {
        Role::Guest { identity, secret: Some(secret), watch: false }
    };
    let saved = SavedSession {
        log: Log::new(header.unwrap()).unwrap(),
        pending: None,
        names: Vec::new(),
        acknowledged: false,
    };
    let mut session = Session::new(role, ["Ana", "Bo"][side].into(), saved, 0);
    session.connected(self::identity(1 - side).key(), Duration::ZERO);
    session
}

fn outputs(session: &mut Session) -> Vec<Output> {
    session.saved();
    std::iter::from_fn(|| session.poll_output()).collect()
}

#[test]
fn either_side_of_the_recorded_match_can_be_played() {
    for side in [0, 1] {
        let mut session = session(side);
        for (from, message) in recording() {
            let Message::Match { body, .. } = message else { continue };
            let own_act = match body {
                body if from != side => {
                    session.receive(identity(from).key(), body, Duration::ZERO);
                    None
                }
                MatchMessage::Submit { action, .. } => {
                    Some(action.act).filter(|act| !matches!(act, Act::Sit { .. }))
                }
                MatchMessage::Entries { entries } => {
                    Some(entries[0].action.act).filter(|_| entries[0].action.seat == 0)
                }
                _ => None,
            };
            own_act.into_iter().for_each(|act| session.act(act, Duration::ZERO).unwrap());
            let is_refusal =
                |output: &Output| matches!(output, Output::Send(_, MatchMessage::Refused { .. }));
            assert!(!outputs(&mut session).iter().any(is_refusal));
        }
        assert_eq!(session.log().head().hash.to_string(), FINAL_HASH);
        assert!(session.log().table().rematch_agreed() && session.is_acknowledged());
        assert_eq!(
            session.log().next_header().id().to_string(),
            "LqID5ET9WPiUzvvpXrrEYY1L1y_boECJiVK9Yk36Fms"
        );
    }
}

#[test]
fn a_seats_reactions_are_let_through_one_every_two_seconds() {
    let mut host = session(0);
    for (_, message) in recording().into_iter().filter(|(from, _)| *from == 1).take(3) {
        if let Message::Match { body, .. } = message {
            host.receive(identity(1).key(), body, Duration::ZERO);
        }
    }
    for tenths in 0..50 {
        let reaction = MatchMessage::React { seat: 1, reaction: Reaction::Oops };
        host.receive(identity(1).key(), reaction, Duration::from_millis(100 * tenths));
    }
    assert_eq!(
        outputs(&mut host).iter().filter(|output| matches!(output, Output::Reaction { .. })).count(),
        3
    );
}

#[test]
fn unknown_messages_and_fields_of_later_versions_are_passed_over() {
    assert_eq!(Message::decode(br#"{"type":"later"}"#), Ok(Message::Lobby(LobbyMessage::Unknown)));
    assert_eq!(Message::decode(br#"{"type":"list","extra":[1]}"#), Ok(Message::Lobby(LobbyMessage::List)));
}
