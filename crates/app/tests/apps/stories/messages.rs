//! Messages over links, their limits, and how they are kept.

use serde_json::json;
use uttt_api::{Action, Alert, Code, Delivery, MessageContent, MessagesView, OfferKind, Reaction, Request};
use uttt_protocol::{
    Identity,
    messages::{Batch, Body, SignedBatch},
    wire::{MatchMessage, Message as Frame},
};
use uttt_store::Storage;

use super::{ANN, BO, CY, Story, named};
use crate::world::{Message, pair, prefer};

pub(super) fn say(text: &str) -> Request {
    Request::Say { game: None, text: text.into() }
}

pub(super) fn shown(story: &Story, who: usize) -> Vec<&str> {
    story.front_end(who).messages.iter().map(|(_, text)| text.as_str()).collect()
}

pub(super) fn summary(story: &Story, who: usize) -> &MessagesView {
    story.game(who).table.messages.as_ref().unwrap()
}

pub(super) fn history(story: &mut Story, who: usize) -> Vec<String> {
    story.does(who, Request::Messages { latest: None });
    let text = |content: &MessageContent| match content {
        MessageContent::Text(text) => text.clone(),
        MessageContent::Reaction(reaction) => format!("{reaction:?}"),
    };
    story.front_end(who).history.iter().map(|message| text(&message.content)).collect()
}

fn three_linked() -> Story {
    let mut story = Story::new();
    story.seat_bo(r#"{"players": 3}"#);
    story.join(CY, false);
    story
}

#[test]
fn a_message_reaches_the_other_player_and_no_spectator_or_record() {
    let (mut story, game) = Story::with_match();
    story.join(CY, true);
    story.does(BO, say("Salut, 世界 👩‍👩‍👧"));
    story.does(BO, Request::React { reaction: Reaction::Nice });
    assert_eq!(story.front_end(ANN).messages, [(1, "Salut, 世界 👩‍👩‍👧".to_owned())]);
    assert_eq!(summary(&story, BO).delivery, Delivery::Received);
    assert_eq!(history(&mut story, ANN), ["Salut, 世界 👩‍👩‍👧", "Nice"]);
    for who in [ANN, BO, CY] {
        assert_eq!(story.front_end(who).reactions, [Reaction::Nice]);
    }
    assert_eq!((history(&mut story, CY), story.ask(CY, say("hi"))), (vec![], vec![Code::NoSeat]));
    story.does(ANN, Request::Export { game: Some(game) });
    assert!(!story.front_end(ANN).record.contains("Salut"));
}

#[test]
fn a_host_passes_messages_between_guests_and_cannot_forge_or_repeat_them() {
    let mut story = three_linked();
    story.does(BO, say("one"));
    assert_eq!((shown(&story, ANN), shown(&story, CY)), (vec!["one"], vec!["one"]));
    assert_eq!(summary(&story, BO).delivery, Delivery::Received);

    let id = story.game(ANN).id.parse().unwrap();
    let batch =
        |after, text: &str| Batch { after, messages: vec![Body::Text(text.into())], receipts: [0; 4] };
    let mut forged = SignedBatch::new(&batch(1, "forged"), 3, id, &Identity::from_seed([ANN as u8; 32]));
    forged.writer = story.world.phones[BO].key;
    let bo = Identity::from_seed([BO as u8; 32]);
    let of_another_game = SignedBatch::new(&batch(1, "elsewhere"), 3, uttt_protocol::Digest([0; 32]), &bo);
    for signed in [forged, of_another_game, SignedBatch::new(&batch(0, "one"), 3, id, &bo)] {
        let bytes = Frame::Match { id, body: MatchMessage::Messages(signed) }.encode();
        story.world.deliver(Message { from: ANN, to: CY, bytes }).unwrap();
    }
    story.does(BO, say("two"));
    assert_eq!(history(&mut story, CY), ["one", "two"]);
}

#[test]
fn a_guest_who_was_away_gets_what_another_guest_wrote() {
    let mut story = three_linked();
    story.world.kill(CY);
    story.does(BO, say("one"));
    assert_eq!(summary(&story, BO).delivery, Delivery::Saved);
    story.launch(CY);
    story.wait(5);
    assert_eq!(story.front_end(CY).inbox.as_ref().unwrap()[0].messages.unread, 1);
    story.does(CY, Request::Continue { or_latest: true });
    assert_eq!((shown(&story, CY), story.inbox(CY)), (vec!["one"], vec![]));
    assert_eq!(summary(&story, BO).delivery, Delivery::Received);
}

#[test]
fn a_message_is_one_plain_line_within_the_limits() {
    let (mut story, _) = Story::with_match();
    story.does(ANN, say(" \u{1b}[2J<b>a\nb\u{202e}\u{9b} "));
    assert_eq!(shown(&story, BO), ["[2J<b>a b"]);
    assert_eq!(story.ask(ANN, say(" \u{7} ")), [Code::MessageEmpty]);
    assert_eq!(story.ask(ANN, say(&"🎲".repeat(281))), [Code::MessageTooLong]);
    for _ in 1..30 {
        story.does(ANN, say(&"🎲".repeat(280)));
    }
    assert_eq!(story.ask(ANN, say("too fast")), [Code::MessagesTooFast]);
    story.clicks(ANN, "44");
    assert_eq!((story.game(BO).state.moves(), shown(&story, BO).len()), (1, 30));

    story.world.kill(BO);
    for _ in 0..100 {
        story.wait(1);
        story.does(ANN, say("anyone there?"));
    }
    story.wait(1);
    assert_eq!(story.ask(ANN, say("hello?")), [Code::MessagesWaiting]);
}

#[test]
fn a_thousand_messages_are_kept_outside_the_row_and_outlast_the_end_deleting_and_a_restart() {
    let (mut story, game) = Story::with_match();
    let has_messages = |story: &Story| {
        String::from_utf8_lossy(&story.world.phones[BO].disk.state().rows[&game].metadata)
            .contains("messages")
    };
    story.clicks(ANN, "44");
    assert!(!has_messages(&story));
    let texts: Vec<String> = (0..1000).map(|number| format!("message number {number}")).collect();
    for text in &texts {
        story.wait(1);
        story.does(ANN, say(text));
    }
    story.wait(1);
    assert_eq!(story.ask(ANN, say("one more")), [Code::TooManyMessages]);
    story.clicks(BO, "40");
    assert!(has_messages(&story));
    assert!(story.world.phones[BO].disk.state().rows[&game].metadata.len() < 2500);

    story.acts(ANN, Action::Resign);
    story.does(BO, Request::Delete { game: game.clone() });
    assert_eq!(story.world.phones[BO].disk.clone().game(&game).unwrap(), None);
    story.does(BO, Request::Restore { game: game.clone() });
    for who in [ANN, BO] {
        story.world.kill(who);
        story.launch(who);
        story.open(who, &game);
        assert_eq!(history(&mut story, who), texts);
        assert_eq!(shown(&story, who), [""; 0]);
    }
}

#[test]
fn nothing_is_sent_shown_or_acknowledged_until_it_is_saved() {
    let (mut story, _) = Story::with_match();
    story.fill_disk(ANN, true);
    assert_eq!(story.ask(ANN, say("lost")), [Code::DiskFull]);
    story.does(BO, say("kept"));
    story.wait(5);
    assert_eq!((shown(&story, ANN), summary(&story, BO).delivery), (vec![], Delivery::Saved));
    story.fill_disk(ANN, false);
    story.wait(5);
    assert_eq!((shown(&story, ANN), summary(&story, BO).delivery), (vec!["kept"], Delivery::Received));
    assert_eq!(history(&mut story, BO), ["kept"]);
}

#[test]
fn a_message_notifies_unless_its_writer_is_muted_or_blocked_or_messages_are_off() {
    let (mut story, _) = Story::with_match();
    story.does(BO, named("Bo"));
    let person = summary(&story, ANN).readers[0].person.clone();
    story.does(ANN, Request::Pause);
    let silences = [
        [true, false].map(|muted| Request::Mute { person: person.clone(), muted }),
        [true, false].map(|off| prefer(json!({"muteReactions": off}))),
        [true, false].map(|blocked| Request::Block { person: person.clone(), blocked }),
    ];
    for ([on, off], text) in silences.into_iter().zip(["muted", "off", "blocked"]) {
        story.does(ANN, on);
        story.does(BO, say(text));
        assert_eq!((history(&mut story, ANN), &summary(&story, ANN).latest), (vec![], &None));
        story.does(ANN, off);
    }
    assert_eq!(story.front_end(ANN).alerts, []);
    story.does(BO, say("heard"));
    assert_eq!(story.front_end(ANN).alerts, [Alert::Message { name: "Bo".into() }]);
    story.does(ANN, Request::Resume);
    assert_eq!(shown(&story, ANN), ["heard"]);
    assert_eq!(history(&mut story, ANN), ["muted", "off", "heard"]);
}

#[test]
fn messages_go_on_after_the_end_and_a_rematch_starts_with_none() {
    let (mut story, game) = Story::with_match();
    story.acts(BO, Action::Resign);
    story.does(BO, say("well played"));
    story.acts(BO, Action::Offer { kind: OfferKind::Rematch });
    story.acts(ANN, Action::Accept);
    let late = Request::Say { game: Some(game), text: "late".into() };
    assert_eq!(story.ask(BO, late), [Code::NoOpenGame]);
    story.does(BO, say("again"));
    assert_eq!(shown(&story, ANN), ["well played", "again"]);
    assert_eq!(history(&mut story, ANN), ["again"]);
}

#[test]
fn a_greeting_from_an_older_app_tells_the_writer_and_the_other_guests() {
    let mut story = Story::new();
    story.seat_bo(r#"{"players": 3}"#);
    story.does(CY, Request::inspect(&story.world.referee.invites[0]));
    let game = story.game(ANN).id.clone();
    story.world.ask(CY, Request::Join { game, watch: false }).unwrap();
    while let Some(mut message) = story.world.in_flight.pop_front() {
        if message.from == CY {
            message.bytes =
                String::from_utf8(message.bytes).unwrap().replace(r#","showsMessages":true"#, "").into();
        }
        story.world.deliver(message).unwrap();
    }
    story.world.kill(CY);
    story.does(BO, say("hello"));
    for who in [ANN, BO] {
        let older: Vec<bool> = summary(&story, who).readers.iter().map(|it| it.has_older_app).collect();
        assert_eq!(older, [false, true]);
    }
    assert_eq!((shown(&story, ANN), summary(&story, BO).unreceived), (vec!["hello"], 0));
}

/// Together they are more than a batch holds.
pub(super) fn long_texts() -> Vec<String> {
    (0..6).map(|number| format!("{number}{}", "🎲".repeat(270))).collect()
}

#[test]
fn a_free_seat_holds_up_no_message_and_whoever_takes_it_gets_them_all() {
    let mut story = Story::new();
    story.seat_bo(r#"{"players": 3}"#);
    let mut texts = long_texts();
    texts.iter().for_each(|text| story.does(BO, say(text)));
    assert_eq!(shown(&story, ANN), texts);

    // Bo writes again before he has heard that Cy has sat, and Ann passes that on.
    story.world.ask(BO, say("crossing")).unwrap();
    texts.push("crossing".into());
    let crossing = story.world.in_flight.pop_back().unwrap();
    story.world.partitions.insert(pair(ANN, BO));
    story.world.cut(ANN, BO);
    story.join(CY, false);
    story.world.deliver(crossing).unwrap();
    story.wait(1);
    assert_eq!(shown(&story, ANN), texts);
    story.world.partitions.clear();
    story.wait(5);
    assert_eq!(shown(&story, CY), texts);
}

#[test]
fn a_message_is_repeated_for_a_guest_whose_return_its_writer_never_heard_of() {
    let mut story = three_linked();
    story.world.kill(CY);
    story.does(BO, say("one"));
    story.world.launch(CY).unwrap();
    story.world.finish_job(CY, false).unwrap();
    story.world.follow_plans().unwrap();
    while let Some(message) = story.world.in_flight.pop_front() {
        if message.to != BO {
            story.world.deliver(message).unwrap();
        }
    }
    story.wait(20);
    assert_eq!(summary(&story, BO).delivery, Delivery::Received);
}
