//! A request that a full disk refuses must leave all as it was.

use uttt_api::{Code, Request};
use uttt_rules::Settings;

use super::{ANN, BO, CY, Story, against_computer, local};

#[test]
fn work_that_a_full_disk_or_a_pause_interrupts_is_taken_up_again_or_reported() {
    let (mut story, game) = Story::with_match();
    story.fill_disk(BO, true);
    assert_eq!(story.ask(BO, Request::Abandon), [Code::DiskFull]);
    story.fill_disk(BO, false);
    story.wait(5);
    assert!(story.game(BO).id == game && story.game(ANN).table.is_running());

    story.does(CY, local(against_computer(1, Settings::default())));
    story.clicks(CY, "44");
    story.fill_disk(CY, true);
    story.wait(10);
    assert_eq!((story.ask(CY, Request::Ping), story.game(CY).state.moves()), (vec![Code::DiskFull], 1));
    story.fill_disk(CY, false);
    story.wait(2);
    assert_eq!(story.game(CY).state.moves(), 2);

    story.world.ask(CY, Request::Hint).unwrap();
    story.does(CY, Request::Pause);
    assert!(story.front_end(CY).awaits_hint);
    story.does(CY, Request::Resume);
    assert!(!story.front_end(CY).awaits_hint);
}

#[test]
fn a_delete_that_the_disk_refuses_leaves_the_game_playable() {
    let mut story = Story::new();
    story.does(ANN, Request::local(Settings::default()));
    story.fill_disk(ANN, true);
    assert_eq!(story.ask(ANN, Request::Delete { game: story.game(ANN).id.clone() }), [Code::DiskFull]);
    story.fill_disk(ANN, false);
    story.clicks(ANN, "44");
}

#[test]
fn a_guest_whose_leaving_the_disk_refuses_still_gets_their_seat() {
    let mut story = Story::with_join_under_way();
    story.fill_disk(BO, true);
    story.world.ask(BO, Request::Abandon).unwrap();
    story.fill_disk(BO, false);
    story.wait(5);
    assert_eq!(story.front_end(BO).problems, [Code::DiskFull]);
    assert!(story.game(ANN).table.has_started());
}
