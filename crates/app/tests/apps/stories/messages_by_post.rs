//! Messages in letters.

use uttt_api::{Delivery, Request};
use uttt_mail::{ChannelId, Keys, seal};
use uttt_protocol::{Identity, Invite};

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, delivery, far_apart, host_online, joined, one_board, played_once, visit},
    equal_guests::{set_mailboxes, three_by_post},
    messages::{history, say, shown, summary},
};
use crate::fakes::mailboxes::Behaviour;

fn events(story: &Story) -> usize {
    story.world.mailboxes.all[0].past.len()
}

#[test]
fn a_message_is_saved_then_posted_then_received() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    come_back(&mut story, ANN);
    set_mailboxes(&mut story, Behaviour::Refuses);
    story.does(ANN, say("your turn"));
    story.wait(2);
    assert_eq!(summary(&story, ANN).delivery, Delivery::Saved);
    set_mailboxes(&mut story, Behaviour::Honest);
    story.wait(30);
    assert_eq!(summary(&story, ANN).delivery, Delivery::Posted);
    come_back(&mut story, BO);
    story.wait(15);
    assert_eq!((shown(&story, BO), summary(&story, ANN).delivery), (vec!["your turn"], Delivery::Received));
    let before = events(&story);
    story.wait(7200);
    assert_eq!(events(&story), before);
}

#[test]
fn a_message_with_a_move_and_the_receipt_for_the_last_cost_one_event() {
    let mut story = joined(far_apart());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4")] {
        let before = events(&story);
        come_back(&mut story, who);
        story.does(who, say(tile));
        story.wait(3);
        story.clicks(who, tile);
        story.world.close(who).unwrap();
        assert_eq!(events(&story), before + 1);
    }
    come_back(&mut story, ANN);
    assert_eq!(history(&mut story, ANN), ["0", "3", "1", "4"]);
}

#[test]
fn a_guest_with_no_seat_yet_writes_to_the_host_and_nobody_else_with_the_invite_can_read_it() {
    let mut story = far_apart();
    story.does(ANN, host_online(one_board(), None));
    story.does(ANN, say("welcome"));
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.does(BO, say("thanks"));
    story.world.close(BO).unwrap();
    for (who, text) in [(ANN, "thanks"), (BO, "welcome")] {
        come_back(&mut story, who);
        assert_eq!(shown(&story, who), [text]);
        story.world.close(who).unwrap();
    }

    let Invite { secret, .. } = story.world.referee.invites[0].parse().unwrap();
    let channel = ChannelId::Match { secret, nonce: secret.first_nonce() };
    let letters_with_messages = |reader: usize| {
        let keys = Keys::of(channel, &Identity::from_seed([reader as u8; 32])).unwrap();
        let past = story.world.mailboxes.all[0].past.iter();
        let letters = past.map(|event| seal::open(&event.content, event.author().unwrap(), &keys).unwrap());
        letters.filter(|opened| opened.letter.messages().is_some()).count()
    };
    assert!(letters_with_messages(ANN) >= 2);
    assert_eq!(letters_with_messages(CY), 0);
}

#[test]
fn a_backlog_of_the_longest_messages_goes_in_turns_to_two_readers_and_the_move_goes_first() {
    let mut story = three_by_post();
    let texts: Vec<String> = (0..4).map(|number| format!("{number}{}", "🎲".repeat(279))).collect();
    come_back(&mut story, BO);
    texts.iter().for_each(|text| story.does(BO, say(text)));
    story.clicks(BO, "40");
    story.does(BO, Request::Messages { latest: None });
    let marks: Vec<_> = story.front_end(BO).history.iter().filter_map(|message| message.delivery).collect();
    assert_eq!(marks[1..], [Delivery::Saved; 3]);
    story.world.close(BO).unwrap();
    come_back(&mut story, CY);
    assert_eq!((story.game(CY).state.moves(), shown(&story, CY)), (2, vec![texts[0].as_str()]));
    for who in [ANN, BO] {
        come_back(&mut story, who);
    }
    story.wait(120);
    for who in [ANN, CY] {
        assert_eq!(shown(&story, who), texts);
    }
    assert_eq!(summary(&story, BO).delivery, Delivery::Received);
}

#[test]
fn a_flood_does_not_hold_up_the_next_move() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    for who in [ANN, BO] {
        come_back(&mut story, who);
    }
    story.clicks(BO, "3");
    for number in 0..40 {
        story.wait(1);
        story.does(ANN, say(&format!("{number} {}", "x".repeat(200))));
    }
    story.clicks(ANN, "1");
    assert_eq!(story.game(BO).state.moves(), 3);
    assert_ne!(delivery(&story, ANN), Delivery::Saved);
    story.wait(300);
    assert_eq!(shown(&story, BO).len(), 40);
}

#[test]
fn a_word_after_the_end_marks_the_finished_games_card() {
    let mut story = played_once();
    come_back(&mut story, BO);
    story.does(BO, say("good game"));
    story.world.close(BO).unwrap();
    story.launch(ANN);
    story.wait(2);
    let card = story.front_end(ANN).inbox.as_ref().unwrap()[0].clone();
    assert_eq!((card.messages.unread, card.messages.unread_from), (1, Some(1)));
    story.open(ANN, &card.id);
    assert_eq!((shown(&story, ANN), story.inbox(ANN)), (vec!["good game"], vec![]));
}
