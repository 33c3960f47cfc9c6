//! A recorded match. `data/exchange-1.txt` is never regenerated: every later version must play
//! either side of it. Each line is who sent a message, then the message.

use std::time::Duration;

use serde_json::Value;
use uttt_protocol::{
    Act, Fault, Header, Identity, Log, Output, Role, SavedSession, Secret, Session,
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
    session_of(side, header.unwrap())
}

fn session_of(side: usize, header: Header) -> Session {
    let identity = identity(side);
    let secret = Secret([7; 16]);
    let role = if side == 0 {
        Role::Host { identity, secret }
    } else {
        Role::Guest { identity, secret: Some(secret), watch: false }
    };
    let saved = SavedSession {
        log: Log::new(header).unwrap(),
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

/// Carries messages both ways until there are none.
fn exchange(sessions: &mut [Session; 2]) {
    let mut is_quiet = false;
    while !is_quiet {
        is_quiet = true;
        for from in [0, 1] {
            for output in outputs(&mut sessions[from]) {
                if let Output::Send(_, message) = output {
                    sessions[1 - from].receive(identity(from).key(), message, Duration::ZERO);
                    is_quiet = false;
                }
            }
        }
    }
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
                MatchMessage::Submit { action, .. } if !matches!(action.act, Act::Sit { .. }) => {
                    Some(action.act)
                }
                MatchMessage::Entries { entries } if entries[0].action.seat == 0 => {
                    Some(entries[0].action.act)
                }
                _ => None,
            };
            if let Some(act) = own_act {
                session.act(act, Duration::ZERO).unwrap();
            }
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
fn a_lobby_may_carry_the_score_of_a_series_that_began_on_one_phone() {
    let header = Header { score: vec![1, 0, 2], ..session(0).log().header().clone() };
    assert_eq!(header.seats.len(), 1);
    let header: Header = serde_json::from_value(serde_json::to_value(header).unwrap()).unwrap();
    let mut sessions = [0, 1].map(|side| session_of(side, header.clone()));
    exchange(&mut sessions);
    assert_eq!(sessions[1].seat(), Some(1));
    assert_eq!(sessions[1].log().score(), [1, 0, 2]);

    sessions[0].act(Act::Resign, Duration::ZERO).unwrap();
    exchange(&mut sessions);
    for session in &sessions {
        assert_eq!(session.log().next_header().score, [1, 1, 2]);
    }
}

#[test]
fn nothing_leaves_before_it_is_saved_and_a_failed_save_undoes_it() {
    let mut sessions = [0, 1].map(session);
    exchange(&mut sessions);
    for session in &mut sessions {
        let before = session.log().head();
        session.act(Act::Resign, Duration::ZERO).unwrap();
        let unsaved = session.unsaved().unwrap();
        // A host has an entry to save, and a guest a pending act.
        assert_eq!(unsaved.entries.len() + usize::from(unsaved.pending.is_some()), 1);
        assert_eq!(session.poll_output(), None);

        session.save_failed(Duration::ZERO);
        assert_eq!(session.unsaved(), None);
        assert_eq!(session.poll_output(), None);
        assert_eq!(session.log().head(), before);
        assert_eq!(session.signed_pending(), None);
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

#[test]
fn a_guest_with_the_invite_is_not_stopped_by_the_answer_to_an_earlier_request_to_join() {
    let mut guest = session(1);
    let refuse = |guest: &mut Session, reason| {
        guest.receive(identity(0).key(), MatchMessage::Refused { reason }, Duration::ZERO)
    };
    refuse(&mut guest, Fault::Declined);
    assert_eq!(guest.halt(), None);
    refuse(&mut guest, Fault::TableFull);
    assert_eq!(guest.halt().map(|halt| halt.fault), Some(Fault::TableFull));
}
