//! An honest player who moved in time, and could be reached, never loses to one who could not.

use std::time::Duration;
use uttt_api::{Action, Alert, Code, GameOptions, Hearing, Progress, Request};

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, host_online},
    clocks::{GRACE, lost_on_time, outcome, seconds_left_now, timed, timed_match},
    host, settings,
};
use crate::{fakes::mailboxes::Behaviour, world::pair};

const LIMIT: u32 = 62 + GRACE;

/// Ann has moved twice and Bo once, by post, and both apps are open.
fn timed_by_post() -> (Story, String) {
    let mut story = far_apart();
    story.does(ANN, host_online(timed("1+2"), None));
    story.join(BO, false);
    for (who, tile) in [(ANN, "44"), (BO, "40"), (ANN, "04")] {
        story.wait(2);
        story.clicks(who, tile);
    }
    story.wait(2);
    let game = story.game(ANN).id.clone();
    (story, game)
}

fn can_claim(story: &Story, who: usize) -> bool {
    story.front_end(who).clocks().unwrap().can_claim
}

#[test]
fn a_posted_move_is_read_before_any_claim_is_offered() {
    let (mut story, game) = timed_by_post();
    story.world.close(ANN).unwrap();
    story.clicks(BO, "41");
    story.world.close(BO).unwrap();
    story.wait(10 * LIMIT);

    story.world.launch(ANN).unwrap();
    story.world.finish_job(ANN, false).unwrap();
    story.world.ask(ANN, Request::Open { game }).unwrap();
    assert!(!can_claim(&story, ANN));
    assert_eq!(story.tries(ANN, Action::Claim), [Code::TooEarlyToClaim]);
    assert_eq!(story.game(ANN).table.status.progress, Progress::YourMove);
}

#[test]
fn time_that_ran_out_while_both_apps_were_closed_is_in_the_inbox_but_only_once_the_mail_is_read() {
    let (mut story, game) = timed_by_post();
    [ANN, BO].into_iter().for_each(|who| story.world.close(who).unwrap());
    story.wait(10 * LIMIT);
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = Behaviour::Dead);
    story.launch(ANN);
    story.wait(5);
    assert_eq!(story.inbox(ANN), []);

    story.does(ANN, Request::Pause);
    story.world.mailboxes.all[0].behaviour = Behaviour::Honest;
    story.wait(30);
    assert_eq!(story.inbox(ANN), [Progress::CanClaim { seat: 1 }]);
    assert_eq!(story.front_end(ANN).alerts, [Alert::CanClaim { name: "Bo".into() }]);
    story.open(ANN, &game);
    story.acts(ANN, Action::Claim);
    story.wait(2);
    story.launch(BO);
    story.open(BO, &game);
    assert_eq!(outcome(&story, BO).unwrap().winner, uttt_rules::Owner::Player(0));
}

#[test]
fn a_host_with_its_wifi_off_cannot_claim_and_loses_to_the_guest_who_could_be_reached() {
    let (mut story, _) = timed_match();
    story.clicks(ANN, "04");
    story.world.partition_everyone();
    story.world.set_wifi(ANN, false).unwrap();
    story.clicks(BO, "41");
    story.wait(LIMIT + 5);
    assert_eq!(story.game(ANN).table.status.hearing, Some(Hearing::NoNetwork));
    assert_eq!(story.tries(ANN, Action::Claim), [Code::TooEarlyToClaim]);
    assert_eq!(story.game(BO).table.status.progress, Progress::CanClaim { seat: 0 });
    story.acts(BO, Action::Claim);

    story.world.set_wifi(ANN, true).unwrap();
    assert_eq!(story.tries(ANN, Action::Claim), [Code::TooEarlyToClaim]);
    story.world.partitions.clear();
    story.wait(5);
    assert_eq!([outcome(&story, ANN), outcome(&story, BO)], [lost_on_time(0, true); 2]);
}

#[test]
fn where_nobody_can_tell_who_was_away_the_game_goes_on() {
    let claimants: [&[usize]; 3] = [&[ANN], &[BO], &[ANN, BO]];
    for (claimants, has_arrived) in claimants.into_iter().flat_map(|who| [(who, true), (who, false)]) {
        let (mut story, _) = timed_match();
        if !has_arrived {
            story.world.partition_everyone();
        }
        story.clicks(ANN, "04");
        story.world.partition_everyone();
        if has_arrived {
            story.clicks(BO, "41");
        }
        story.wait(LIMIT + 5);
        claimants.iter().for_each(|&who| story.acts(who, Action::Claim));
        story.world.partitions.clear();
        story.wait(5);
        for who in [ANN, BO] {
            assert_eq!(outcome(&story, who), None, "{claimants:?}, {has_arrived}");
            assert_eq!(story.game(who).clicks.len(), if has_arrived { 4 } else { 3 });
            assert_eq!(story.front_end(who).clocks().unwrap().claim_failed, claimants.contains(&who));
            story.world.phones[who].front_end.problems.retain(|code| *code != Code::Overtaken);
        }
        assert_eq!(
            seconds_left_now(&mut story, ANN),
            seconds_left_now(&mut story, BO),
            "{claimants:?}, {has_arrived}"
        );
    }
}

#[test]
fn someone_who_left_thinking_that_their_claim_had_won_does_not_lose_for_it() {
    let (mut story, game) = timed_by_post();
    story.clicks(BO, "41");
    story.wait(2);
    story.world.kill(BO);
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = Behaviour::Loses);
    story.clicks(ANN, "14");
    story.world.close(ANN).unwrap();
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = Behaviour::Honest);
    story.launch(BO);
    story.open(BO, &game);
    story.wait(LIMIT + 10);
    story.acts(BO, Action::Claim);
    story.world.close(BO).unwrap();

    story.launch(ANN);
    story.open(ANN, &game);
    story.wait(2 * LIMIT);
    story.acts(ANN, Action::Claim);
    story.launch(BO);
    story.wait(2 * LIMIT);
    assert_eq!((outcome(&story, ANN), story.inbox(BO)), (None, vec![Progress::YourMove]));
}

#[test]
fn time_in_which_the_app_did_not_run_does_not_count_towards_a_claim() {
    let (mut story, _) = timed_match();
    story.clicks(ANN, "04");
    story.world.kill(BO);
    story.wait(10);
    story.world.wait(std::time::Duration::from_secs(600)).unwrap();
    story.wait(LIMIT - 11);
    assert!(!can_claim(&story, ANN));
    story.wait(2);
    assert!(can_claim(&story, ANN));
}

#[test]
fn a_turn_that_is_opened_late_by_post_has_one_clock() {
    let (mut story, game) = timed_by_post();
    story.clicks(BO, "41");
    story.world.close(BO).unwrap();
    story.wait(2);
    story.clicks(ANN, "14");
    story.wait(52);
    story.launch(BO);
    story.open(BO, &game);
    story.wait(15);
    assert_eq!(seconds_left_now(&mut story, ANN), seconds_left_now(&mut story, BO));
}

#[test]
fn a_claim_that_could_not_be_saved_was_never_made() {
    let (mut story, _) = timed_match();
    story.clicks(ANN, "04");
    story.world.kill(BO);
    story.wait(LIMIT + 5);
    story.fill_disk(ANN, true);
    assert_ne!(story.tries(ANN, Action::Claim), []);
    story.fill_disk(ANN, false);
    story.wait(5);
    assert!(can_claim(&story, ANN));
    assert!(!story.front_end(ANN).clocks().unwrap().claim_failed);
}

/// That a mailbox has taken the position starts the guest's clock, which is then a change that cannot be saved.
#[test]
fn a_disk_that_fills_at_any_moment_of_seating_a_guest_by_post_does_not_freeze_the_host() {
    for replies_before in 0..12 {
        let mut story = far_apart();
        let options = GameOptions { settings: super::settings(r#"{"first": 1}"#), ..timed("1+2") };
        story.does(ANN, host_online(options, None));
        let game = story.game(ANN).id.clone();
        story.wait(15);
        story.world.close(ANN).unwrap();
        story.join(BO, false);
        story.world.close(BO).unwrap();
        story.world.launch(ANN).unwrap();
        story.world.finish_job(ANN, false).unwrap();
        for _ in 0..replies_before {
            story.world.wait(Duration::from_secs(1)).unwrap();
            if let Some((end, event)) = story.world.mailboxes.in_flight.pop_front() {
                story.world.deliver_mail(end, event).unwrap();
            }
        }
        story.fill_disk(ANN, true);
        story.wait(3);
        story.fill_disk(ANN, false);
        story.wait(15);
        story.launch(BO);
        story.clicks_in(BO, &game, "44");
        story.wait(3);
        assert_eq!(story.inbox(ANN), [Progress::YourMove], "after {replies_before}");
    }
}

#[test]
fn a_dispute_reaches_a_guest_who_saw_the_claim_end_the_match() {
    let mut story = Story::new();
    story.does(ANN, host(GameOptions { settings: settings(r#"{"players": 3}"#), ..timed("1+2") }));
    let game = story.game(ANN).id.clone();
    [BO, CY].into_iter().for_each(|who| story.join(who, false));
    story.clicks(ANN, "44");
    story.clicks(BO, "40");
    story.world.partition_everyone();
    story.world.partitions.remove(&pair(ANN, BO));
    story.clicks(CY, "01");
    story.wait(LIMIT + 5);
    story.acts(BO, Action::Claim);
    story.wait(30);
    assert!(outcome(&story, BO).is_some());
    story.launch(BO);
    story.world.partitions.clear();
    story.wait(30);
    assert_eq!(story.continues(BO), Some(game));
}
