//! Ending a match with no result, and what the other phone makes of that.

use std::time::Duration;

use uttt_api::{Action, Alert, Code, OfferKind, Progress, Request, Shelf};
use uttt_rules::Owner;

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, far_apart, host_online, joined, visit},
    clocks::{GRACE, outcome, timed, timed_match},
    settings,
};
use crate::fakes::mailboxes::Behaviour;

const DAY: i64 = 24 * 60 * 60;
const ENDED_BY_ANN: Progress = Progress::NoResult { by: 0, carried_on: false };

pub(super) fn days_pass(story: &mut Story, days: i64) {
    story.world.wait(Duration::from_secs((days * DAY) as u64)).unwrap();
}

pub(super) fn progress(story: &Story, who: usize) -> Progress {
    story.game(who).table.status.progress.clone()
}

fn can_end(story: &Story, who: usize) -> bool {
    story.game(who).table.stopping.unwrap().can_end
}

fn set_mailboxes(story: &mut Story, behaviour: Behaviour) {
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = behaviour);
}

/// By post, on one board. Bo is to move, and can win with 5. Both apps are closed.
fn bo_to_move() -> Story {
    let mut story = joined(far_apart());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "8")] {
        visit(&mut story, who, tile);
    }
    story
}

fn ann_ends_and_leaves(story: &mut Story) {
    come_back(story, ANN);
    story.does(ANN, Request::EndWithNoResult);
    assert_eq!(progress(story, ANN), ENDED_BY_ANN);
    story.world.close(ANN).unwrap();
}

#[test]
fn after_a_week_the_waiting_player_ends_it_and_the_other_is_told_on_returning() {
    let mut story = bo_to_move();
    days_pass(&mut story, 6);
    come_back(&mut story, ANN);
    assert_eq!(story.ask(ANN, Request::EndWithNoResult), [Code::TooEarlyToEnd]);
    story.world.close(ANN).unwrap();
    days_pass(&mut story, 1);
    ann_ends_and_leaves(&mut story);

    days_pass(&mut story, 20);
    story.world.launch(BO).unwrap();
    story.does(BO, Request::Pause);
    story.wait(5);
    assert_eq!(story.inbox(BO), [ENDED_BY_ANN]);
    assert_eq!(story.front_end(BO).alerts, [Alert::NoResult { name: "Ann".into() }]);
    for who in [BO, ANN] {
        come_back(&mut story, who);
        assert_eq!(story.tries(who, Action::Resign), [Code::GameOver]);
        assert_eq!(story.shelf(who, Shelf::Finished), [ENDED_BY_ANN]);
        assert_eq!(story.inbox(who), []);
        story.show_results(who);
        assert_eq!(story.front_end(who).results, []);
        assert!(story.game(who).table.network.as_ref().unwrap().acknowledged);
    }
}

#[test]
fn it_is_refused_on_the_players_own_turn_with_an_offer_to_answer_or_with_the_mail_unread() {
    let mut story = bo_to_move();
    come_back(&mut story, BO);
    story.world.close(BO).unwrap();
    days_pass(&mut story, 8);
    set_mailboxes(&mut story, Behaviour::Dead);
    come_back(&mut story, ANN);
    assert_eq!(story.ask(ANN, Request::EndWithNoResult), [Code::TooEarlyToEnd]);
    story.world.close(ANN).unwrap();

    set_mailboxes(&mut story, Behaviour::Honest);
    come_back(&mut story, BO);
    assert_eq!(story.ask(BO, Request::EndWithNoResult), [Code::TooEarlyToEnd]);
    story.acts(BO, Action::Offer { kind: OfferKind::Draw });
    come_back(&mut story, ANN);
    [ANN, BO].into_iter().for_each(|who| story.world.close(who).unwrap());
    days_pass(&mut story, 8);
    come_back(&mut story, ANN);
    assert_eq!(story.ask(ANN, Request::EndWithNoResult), [Code::TooEarlyToEnd]);
}

#[test]
fn neither_a_date_set_forward_nor_a_move_kept_back_counts_as_silence() {
    let mut story = bo_to_move();
    story.world.phones[ANN].clock_error = 30 * DAY;
    come_back(&mut story, ANN);
    assert!(!can_end(&story, ANN));

    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    set_mailboxes(&mut story, Behaviour::Refuses);
    story.clicks(ANN, "0");
    story.world.kill(ANN);
    days_pass(&mut story, 8);
    come_back(&mut story, ANN);
    assert!(!can_end(&story, ANN));
    set_mailboxes(&mut story, Behaviour::Honest);
    come_back(&mut story, ANN);
    assert!(!can_end(&story, ANN));
    story.world.close(ANN).unwrap();
    days_pass(&mut story, 7);
    come_back(&mut story, ANN);
    assert!(can_end(&story, ANN));
}

#[test]
fn with_no_mailbox_to_tell_the_date_the_other_phone_refuses_an_early_ending() {
    let (mut story, game) = Story::with_match();
    story.clicks(ANN, "44");
    story.world.kill(BO);
    story.world.phones[ANN].clock_error = 8 * DAY;
    ann_ends_and_leaves(&mut story);

    for who in [ANN, BO] {
        story.launch(who);
        story.open(who, &game);
    }
    story.wait(3);
    assert_eq!(progress(&story, BO), Progress::YourMove);
    assert!(story.game(ANN).table.stopping.unwrap().end_failed && !can_end(&story, ANN));
    story.clicks(BO, "40");
    assert_eq!(progress(&story, ANN), Progress::YourMove);
}

#[test]
fn a_move_that_crosses_it_counts_on_both_phones_and_so_does_a_win() {
    for (tile, winner) in [("6", None), ("5", Some(Owner::Player(1)))] {
        let mut story = bo_to_move();
        come_back(&mut story, BO);
        set_mailboxes(&mut story, Behaviour::Refuses);
        story.clicks(BO, tile);
        story.world.kill(BO);
        set_mailboxes(&mut story, Behaviour::Honest);
        days_pass(&mut story, 8);
        ann_ends_and_leaves(&mut story);
        for who in [BO, ANN] {
            come_back(&mut story, who);
            assert!(!story.game(who).table.is_called_off());
            assert_eq!(story.game(who).state.moves(), 6);
            assert_eq!(outcome(&story, who).map(|outcome| outcome.winner), winner);
        }
    }
}

#[test]
fn a_player_who_could_claim_may_end_it_and_the_late_phone_records_no_loss() {
    let (mut story, game) = timed_match();
    story.clicks(ANN, "04");
    story.world.kill(BO);
    story.wait(30);
    assert!(!can_end(&story, ANN));
    story.wait(40 + GRACE);
    assert_eq!(progress(&story, ANN), Progress::CanClaim { seat: 1 });
    story.does(ANN, Request::EndWithNoResult);

    story.launch(BO);
    story.open(BO, &game);
    story.wait(3);
    for who in [ANN, BO] {
        assert_eq!((progress(&story, who), outcome(&story, who)), (ENDED_BY_ANN, None));
        assert!(story.game(who).table.seats.iter().all(|seat| seat.wins == 0));
        story.show_results(who);
        assert_eq!(story.front_end(who).results, []);
    }
}

#[test]
fn a_timed_match_whose_position_never_arrived_can_end_after_a_week() {
    let (mut story, game) = timed_match();
    story.world.kill(BO);
    story.wait(1);
    story.clicks(ANN, "04");
    story.world.kill(ANN);
    days_pass(&mut story, 7);
    ann_ends_and_leaves(&mut story);
    for who in [ANN, BO] {
        story.launch(who);
        story.open(who, &game);
    }
    story.wait(3);
    assert_eq!([ANN, BO].map(|who| progress(&story, who)), [ENDED_BY_ANN, ENDED_BY_ANN]);
}

#[test]
fn by_post_a_player_whose_time_has_passed_agrees() {
    let mut story = far_apart();
    story.does(ANN, host_online(timed("1+2"), None));
    story.join(BO, false);
    for (who, tile) in [(ANN, "44"), (BO, "40")] {
        story.wait(2);
        story.clicks(who, tile);
    }
    story.world.close(BO).unwrap();
    story.clicks(ANN, "04");
    story.wait(70 + GRACE);
    story.does(ANN, Request::EndWithNoResult);
    story.wait(2);
    come_back(&mut story, BO);
    assert_eq!([ANN, BO].map(|who| progress(&story, who)), [ENDED_BY_ANN, ENDED_BY_ANN]);
}

#[test]
fn one_of_three_ends_it_for_all_by_link_and_by_post() {
    for mut story in [Story::new(), far_apart()] {
        let options = settings(r#"{"players": 3}"#).into();
        let online = story.world.phones[ANN].has_mailboxes;
        story.does(ANN, Request::Host { options, seat: 0, online, opponent: None });
        for who in [BO, CY] {
            story.join(who, false);
            story.wait(15);
        }
        story.clicks(ANN, "44");
        story.wait(15);
        [ANN, BO, CY].into_iter().for_each(|who| story.world.close(who).unwrap());
        days_pass(&mut story, 8);
        come_back(&mut story, CY);
        story.does(CY, Request::EndWithNoResult);
        for who in [ANN, BO] {
            come_back(&mut story, who);
        }
        story.wait(15);
        for who in [ANN, BO, CY] {
            assert_eq!(progress(&story, who), Progress::NoResult { by: 2, carried_on: false });
        }
    }
}

#[test]
fn with_days_for_each_move_it_takes_the_place_of_a_claim() {
    let mut story = far_apart();
    story.does(ANN, host_online(timed("3d"), None));
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.world.close(BO).unwrap();
    visit(&mut story, ANN, "44");
    days_pass(&mut story, 2);
    come_back(&mut story, ANN);
    assert!(!can_end(&story, ANN));
    story.world.close(ANN).unwrap();
    days_pass(&mut story, 1);
    ann_ends_and_leaves(&mut story);
    come_back(&mut story, BO);
    assert_eq!(progress(&story, BO), ENDED_BY_ANN);
}
