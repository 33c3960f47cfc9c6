//! Mailboxes that go silent, go away, withhold letters or fill with junk.

use uttt_api::{Alert, Delivery, Request};
use uttt_app::Input;
use uttt_mail::nostr::Event;

use super::{
    ANN, BO, Story,
    by_post::{come_back, delivery, far_apart, host_online, joined, one_board, visit},
};
use crate::fakes::mailboxes::Behaviour;

fn all_behave(story: &mut Story, behaviour: Behaviour) {
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = behaviour);
}

fn silence_sockets(story: &mut Story) {
    (0..2).for_each(|mailbox| story.world.mailboxes.silence_sockets_of(mailbox));
}

/// Both have the match on screen, and Ann is to move.
fn both_looking() -> Story {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    come_back(&mut story, BO);
    story.wait(100);
    story
}

#[test]
fn a_silent_socket_is_replaced_within_ten_seconds_of_a_move() {
    for idle in (0..50).step_by(7) {
        let mut story = both_looking();
        story.wait(idle);
        silence_sockets(&mut story);
        story.clicks(ANN, "0");
        assert_eq!(delivery(&story, ANN), Delivery::Saved);
        story.wait(9);
        assert_ne!(delivery(&story, ANN), Delivery::Saved, "after {idle} s");
    }
}

#[test]
fn a_silent_socket_is_replaced_within_a_minute_when_idle_and_a_live_one_never() {
    let mut story = both_looking();
    let opened = story.world.mailboxes.all[0].sockets_opened;
    story.wait(3000);
    assert_eq!(story.world.mailboxes.all[0].sockets_opened, opened);
    silence_sockets(&mut story);
    story.clicks(ANN, "0");
    story.wait(55);
    assert_eq!(story.game(BO).state.moves(), 1);
}

#[test]
fn a_device_that_is_online_again_replaces_its_sockets_at_once() {
    let mut story = both_looking();
    silence_sockets(&mut story);
    story.clicks(ANN, "0");
    for who in [ANN, BO] {
        story.world.input(who, Input::Online).unwrap();
    }
    story.wait(0);
    assert_eq!(story.game(BO).state.moves(), 1);
}

#[test]
fn a_mailbox_that_returns_has_the_move_on_screen_within_ten_seconds() {
    for behaviour in [Behaviour::Dead, Behaviour::Hangs] {
        for outage in [60, 61, 63, 66, 69, 600] {
            let mut story = both_looking();
            all_behave(&mut story, behaviour);
            (0..2).for_each(|mailbox| story.world.mailboxes.drop_sockets_of(mailbox));
            story.clicks(ANN, "0");
            story.wait(outage);
            story.world.mailboxes.all[1].behaviour = Behaviour::Honest;
            story.wait(9);
            assert_eq!(story.game(BO).state.moves(), 1, "{behaviour:?} for {outage} s");
        }
    }
}

#[test]
fn a_letter_that_a_mailbox_does_not_pass_on_is_found_by_reading_again() {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    all_behave(&mut story, Behaviour::Withholds);
    story.clicks(ANN, "0");
    story.launch(BO);
    story.does(BO, Request::Continue { or_latest: true });
    story.clicks(BO, "3");
    assert_eq!(story.game(ANN).state.moves(), 1);
    story.wait(61);
    assert_eq!(story.game(ANN).state.moves(), 2);
}

#[test]
fn a_letter_that_the_mailboxes_forget_is_posted_again() {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    story.clicks(ANN, "0");
    story.world.mailboxes.wipe_all();
    story.wait(61);
    story.world.kill(ANN);
    come_back(&mut story, BO);
    assert_eq!(story.game(BO).state.moves(), 1);
}

#[test]
fn junk_in_one_lobby_hides_no_other_lobby_and_no_match() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    let the_match = story.world.phones[ANN].disk.state().rows.keys().next().unwrap().clone();
    visit(&mut story, BO, "3");
    story.launch(ANN);
    story.does(ANN, host_online(one_board(), None));
    let crowded = story.world.mailboxes.all[0].past.last().unwrap().clone();
    story.does(ANN, host_online(one_board(), None));
    let lobby = story.game(ANN).id.clone();
    story.clicks_in(ANN, &the_match, "1");
    story.world.close(ANN).unwrap();
    story.launch(BO);
    story.clicks_in(BO, &the_match, "4");
    story.join(BO, false);
    story.world.close(BO).unwrap();

    let created_at = story.world.true_date() + 600;
    for number in 0..600 {
        let junk = Event { pubkey: format!("{number:064x}"), created_at, ..crowded.clone() };
        (0..2).for_each(|mailbox| story.world.mailboxes.store(mailbox, junk.clone()));
    }
    story.launch(ANN);
    story.open(ANN, &lobby);
    assert!(story.game(ANN).table.has_started());
    story.open(ANN, &the_match);
    assert_eq!(story.game(ANN).state.moves(), 4);
}

#[test]
fn a_hidden_tab_keeps_getting_news_and_a_paused_phone_lets_go() {
    for is_tab in [true, false] {
        let mut story = joined(far_apart());
        visit(&mut story, ANN, "0");
        story.world.phones[ANN].always_reads_mail = is_tab;
        come_back(&mut story, ANN);
        story.does(ANN, Request::Pause);
        story.wait(20 * 60);
        visit(&mut story, BO, "3");
        story.wait(10);
        assert_eq!(story.front_end(ANN).alerts.contains(&Alert::YourMove), is_tab);
    }
}

#[test]
fn sync_gives_the_reason_of_mailboxes_that_refuse_and_blames_only_those_that_are_away() {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    all_behave(&mut story, Behaviour::Refuses);
    story.clicks(ANN, "0");
    story.does(ANN, Request::Sync);
    story.wait(11);
    let front_end = story.front_end(ANN);
    assert_eq!(front_end.sync_unposted[0].refusal.as_deref(), Some("blocked: members only"));
    assert!(front_end.sync_failed.is_empty());

    all_behave(&mut story, Behaviour::Dead);
    story.launch(ANN);
    story.does(ANN, Request::Sync);
    story.wait(11);
    assert_eq!((story.front_end(ANN).sync_failed.len(), story.front_end(ANN).sync_unposted.len()), (1, 0));
}
