//! What a match says of itself, where only some evidence allows it.

use serde_json::json;
use uttt_api::{Action, Delivery, GameStatus, Hearing, OfferKind, Progress, Reaction, Request, Shelf};

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, far_apart, host_online, joined, one_board},
    equal_guests::{set_mailboxes, three_by_post},
};
use crate::{fakes::mailboxes::Behaviour, world::prefer};

/// The page's, which must be the card's too.
fn status(story: &mut Story, who: usize) -> GameStatus {
    story.shelf(who, Shelf::Playing);
    let game = story.game(who);
    assert_eq!(story.front_end(who).cards[&game.id].status, game.table.status);
    game.table.status.clone()
}

#[test]
fn among_three_by_post_it_names_whoever_is_to_move() {
    let mut story = three_by_post();
    come_back(&mut story, BO);
    story.clicks(BO, "40");
    story.wait(2);
    let status = status(&mut story, BO);
    assert_eq!((status.progress, status.delivery), (Progress::TheirMove { seat: 2 }, Some(Delivery::Posted)));
}

#[test]
fn by_post_nobody_is_called_away_and_a_live_game_is_known_as_one() {
    let mut story = joined(far_apart());
    [BO, ANN].into_iter().for_each(|who| come_back(&mut story, who));
    for (who, tile) in [(ANN, "0"), (BO, "3")] {
        story.clicks(who, tile);
        story.wait(2);
    }
    for who in [ANN, BO] {
        let table = &story.game(who).table;
        assert!(table.seats.iter().all(|seat| !seat.away) && table.post.unwrap().is_live);
    }
    story.wait(120);
    assert!(!story.game(BO).table.post.unwrap().is_live);
}

#[test]
fn it_says_why_nothing_can_be_heard_or_posted() {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    set_mailboxes(&mut story, Behaviour::Refuses);
    story.clicks(ANN, "0");
    story.wait(5);
    assert_eq!(
        status(&mut story, ANN).hearing,
        Some(Hearing::Refused { reason: "blocked: members only".into() })
    );
    set_mailboxes(&mut story, Behaviour::Dead);
    story.wait(5);
    assert_eq!(status(&mut story, ANN).hearing, Some(Hearing::NoMailbox));
    story.world.set_wifi(ANN, false).unwrap();
    assert_eq!(status(&mut story, ANN).hearing, Some(Hearing::NoNetwork));
    story.does(ANN, prefer(json!({"online": {"withdrawn": true}})));
    let status = status(&mut story, ANN);
    assert_eq!((status.hearing, status.delivery), (Some(Hearing::OnlineOff), Some(Delivery::Saved)));
}

#[test]
fn a_lobby_is_open_by_post_only_once_a_mailbox_holds_its_letter_and_does_not_wait_for_its_host() {
    let mut story = far_apart();
    set_mailboxes(&mut story, Behaviour::Refuses);
    story.does(ANN, host_online(one_board(), None));
    story.wait(2);
    assert_eq!(status(&mut story, ANN).delivery, None);
    set_mailboxes(&mut story, Behaviour::Honest);
    story.wait(30);
    assert_eq!(status(&mut story, ANN).delivery, Some(Delivery::Posted));
    assert_eq!((story.inbox(ANN).len(), story.front_end(ANN).open_lobbies.len()), (0, 1));
}

#[test]
fn a_move_is_not_called_posted_to_a_guest_who_reads_no_mail() {
    let mut story = far_apart();
    story.world.partitions.clear();
    story.does(CY, prefer(json!({"online": {"withdrawn": true}})));
    story.does(ANN, host_online(one_board(), None));
    story.join(CY, false);
    story.world.kill(CY);
    story.clicks(ANN, "0");
    story.wait(15);
    let status = status(&mut story, ANN);
    assert_eq!((status.hearing, status.delivery), (Some(Hearing::Unlinked), Some(Delivery::Saved)));
    assert!(story.game(ANN).table.seats[1].away);
}

#[test]
fn a_reaction_with_no_link_waits_for_one() {
    let (mut story, _) = Story::with_match();
    story.world.kill(BO);
    story.wait(1);
    story.does(ANN, Request::React { reaction: Reaction::Nice });
    assert_eq!(story.game(ANN).table.messages.as_ref().unwrap().delivery, Delivery::Saved);
    come_back(&mut story, BO);
    assert_eq!(story.front_end(BO).reactions, [Reaction::Nice]);
}

#[test]
fn someone_who_is_blocked_can_neither_react_nor_offer_a_rematch() {
    let (mut story, _) = Story::with_match();
    story.acts(BO, Action::Resign);
    story.does(BO, Request::React { reaction: Reaction::Nice });
    story.wait(5);
    let person = story.front_end(ANN).people[0].id.clone();
    story.does(ANN, Request::Block { person, blocked: true });
    story.does(BO, Request::React { reaction: Reaction::Oops });
    story.acts(BO, Action::Offer { kind: OfferKind::Rematch });
    assert_eq!(story.front_end(ANN).reactions, [Reaction::Nice]);
    assert_eq!((&story.game(ANN).table.offer, story.inbox(ANN)), (&None, vec![]));
}
