//! Matches by post, and challenges between opponents.

use uttt_api::{Action, Code, Delivery, GameOptions, Person, PersonId, Progress, Request};
use uttt_rules::Owner;

use super::{ANN, BO, CY, Story, named, settings};
use crate::fakes::mailboxes::Behaviour;

const HOUR: u64 = 60 * 60;
const DAY: i64 = 24 * 60 * 60;

/// Three phones that no link can join.
pub(super) fn far_apart() -> Story {
    let mut story = Story::new();
    story.world.agree_to_mailboxes().unwrap();
    story.world.partition_everyone();
    for (who, name) in [(ANN, "Ann"), (BO, "Bo"), (CY, "Cy")] {
        story.does(who, named(name));
    }
    story
}

/// Ann has hosted and left, and then Bo has joined and left.
pub(super) fn joined(mut story: Story) -> Story {
    story.does(ANN, host_online(one_board(), None));
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.world.close(BO).unwrap();
    story
}

pub(super) fn one_board() -> GameOptions {
    settings(r#"{"depth": 1}"#).into()
}

pub(super) fn host_online(options: GameOptions, opponent: Option<PersonId>) -> Request {
    Request::Host { options, seat: 0, online: true, opponent }
}

/// An hour later, the app is opened on its latest game.
pub(super) fn come_back(story: &mut Story, who: usize) {
    story.world.wait(std::time::Duration::from_secs(HOUR)).unwrap();
    story.launch(who);
    story.does(who, Request::Continue { or_latest: true });
    story.wait(2);
}

pub(super) fn visit(story: &mut Story, who: usize, tiles: &str) {
    come_back(story, who);
    story.clicks(who, tiles);
    story.world.close(who).unwrap();
}

/// Ann has won on the top row, and both know it. Both apps are closed.
pub(super) fn played_once() -> Story {
    let mut story = joined(far_apart());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "2")] {
        visit(&mut story, who, tile);
    }
    for who in [BO, ANN] {
        come_back(&mut story, who);
        story.world.close(who).unwrap();
    }
    story
}

fn events_sent(story: &Story) -> usize {
    story.world.mailboxes.all[0].past.len()
}

pub(super) fn delivery(story: &Story, who: usize) -> Delivery {
    story.game(who).table.post.unwrap().delivery
}

pub(super) fn opponent(story: &mut Story, who: usize) -> Person {
    story.launch(who);
    story.front_end(who).people[0].clone()
}

fn challenge(story: &mut Story, who: usize) {
    let opponent = opponent(story, who).id;
    story.does(who, host_online(one_board(), Some(opponent)));
    story.world.close(who).unwrap();
}

#[test]
fn a_move_is_saved_then_posted_then_received() {
    let mut story = joined(far_apart());
    come_back(&mut story, ANN);
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.behaviour = Behaviour::Refuses);
    story.clicks(ANN, "0");
    assert_eq!(delivery(&story, ANN), Delivery::Saved);
    story.world.mailboxes.all[1].behaviour = Behaviour::Honest;
    story.wait(15);
    assert_eq!(delivery(&story, ANN), Delivery::Posted);
    story.launch(BO);
    assert_eq!(story.inbox(BO), [Progress::YourMove]);
    story.wait(15);
    assert_eq!(delivery(&story, ANN), Delivery::Received);
}

#[test]
fn a_visit_costs_two_events_at_most_and_idling_none() {
    let mut story = joined(far_apart());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4")] {
        let before = events_sent(&story);
        come_back(&mut story, who);
        story.wait(60);
        story.clicks(who, tile);
        story.wait(2 * HOUR as u32);
        story.world.close(who).unwrap();
        assert!((1..=2).contains(&(events_sent(&story) - before)), "{tile}");
    }
    let before = events_sent(&story);
    come_back(&mut story, BO);
    story.wait(HOUR as u32);
    assert_eq!(events_sent(&story), before);
}

#[test]
fn a_mailbox_that_loses_a_letter_is_sent_it_ever_more_rarely() {
    let mut story = joined(far_apart());
    story.world.mailboxes.all[0].behaviour = Behaviour::Loses;
    let before = events_sent(&story);
    come_back(&mut story, ANN);
    story.clicks(ANN, "0");
    story.wait(HOUR as u32);
    assert_eq!(events_sent(&story) - before, 4);
}

#[test]
fn a_pause_posts_at_once_what_a_link_has_not_delivered() {
    let mut story = far_apart();
    story.world.partitions.clear();
    story.does(ANN, host_online(GameOptions::default(), None));
    story.join(BO, false);
    story.wait(30);
    let before = events_sent(&story);
    story.clicks(ANN, "44");
    story.clicks(BO, "40");
    story.wait(60);
    assert_eq!(events_sent(&story), before);

    let click = Action::Click { tile_id: "04".parse().unwrap() };
    story
        .world
        .ask(ANN, Request::Dispatch { game: Some(story.game(ANN).id.clone()), action: click })
        .unwrap();
    story.world.in_flight.clear();
    story.world.ask(ANN, Request::Pause).unwrap();
    assert_eq!(events_sent(&story), before + 1);
}

#[test]
fn clocks_that_are_far_out_only_cost_a_few_tries() {
    for errors in [[30 * DAY, 0], [DAY, -400 * DAY], [-3600, 3600]] {
        let mut story = far_apart();
        // The other tells the time.
        story.world.mailboxes.all[0].behaviour = Behaviour::Dead;
        story.world.phones[ANN].clock_error = errors[0];
        story.world.phones[BO].clock_error = errors[1];
        let mut story = joined(story);
        for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "2")] {
            visit(&mut story, who, tile);
        }
        assert_eq!(opponent(&mut story, BO).losses, 1, "{errors:?}");
    }
}

#[test]
fn the_host_may_take_the_second_mark() {
    let mut story = far_apart();
    story.does(ANN, Request::Host { options: one_board(), seat: 1, online: true, opponent: None });
    story.join(BO, false);
    story.wait(15);
    assert_eq!([ANN, BO].map(|who| story.game(who).table.my_seat()), [Some(1), Some(0)]);
    for (who, tile) in [(BO, "0"), (ANN, "3"), (BO, "1"), (ANN, "4"), (BO, "2")] {
        story.clicks(who, tile);
        story.wait(2);
    }
    for who in [ANN, BO] {
        assert_eq!(story.game(who).table.outcome.unwrap().winner, Owner::Player(0));
    }
    assert_eq!(opponent(&mut story, BO).wins, 1);
}

#[test]
fn an_opponent_is_listed_with_the_score_and_can_be_challenged_by_post() {
    let mut story = played_once();
    let ann = opponent(&mut story, BO);
    assert_eq!((ann.name.as_str(), ann.wins, ann.losses, ann.challenge), ("Ann", 0, 1, None));
    challenge(&mut story, BO);
    let game = opponent(&mut story, ANN).challenge.unwrap().game;
    story.does(ANN, Request::AnswerChallenge { game: game.clone(), accept: true });
    story.world.close(ANN).unwrap();
    visit(&mut story, BO, "4");
    assert_eq!(opponent(&mut story, ANN).challenge, None);
    story.open(ANN, &game);
    assert!(story.game(ANN).is_my_turn());
}

#[test]
fn a_declined_challenge_closes_its_lobby_and_a_withdrawn_one_is_gone() {
    let mut story = played_once();
    challenge(&mut story, BO);
    let game = opponent(&mut story, ANN).challenge.unwrap().game;
    story.does(ANN, Request::AnswerChallenge { game: game.clone(), accept: false });
    story.world.close(ANN).unwrap();
    opponent(&mut story, BO);
    story.open(BO, &game);
    assert_eq!(story.stopped_by(BO), Some(Code::ChallengeDeclined));

    challenge(&mut story, BO);
    let game = opponent(&mut story, ANN).challenge.unwrap().game;
    opponent(&mut story, BO);
    story.open(BO, &game);
    story.does(BO, Request::Abandon);
    story.wait(30);
    assert_eq!(story.front_end(ANN).people[0].challenge, None);
    assert_eq!(story.ask(ANN, Request::AnswerChallenge { game, accept: true }), [Code::ChallengeGone]);
}

#[test]
fn someone_who_is_blocked_can_neither_challenge_nor_take_a_seat() {
    let mut story = played_once();
    let person = opponent(&mut story, ANN).id;
    story.does(ANN, Request::Block { person, blocked: true });
    challenge(&mut story, BO);
    assert_eq!(opponent(&mut story, ANN).challenge, None);

    story.does(ANN, host_online(one_board(), None));
    story.launch(BO);
    story.join(BO, false);
    story.wait(30);
    assert!(!story.game(ANN).table.has_started());
    story.join(CY, false);
    story.wait(30);
    assert_eq!(story.game(ANN).table.seats[1].name, "Cy");
    assert_eq!(story.stopped_by(BO), Some(Code::TableFull));
}

#[test]
fn a_new_lobby_after_a_declined_challenge_is_online_and_has_its_options() {
    let mut story = played_once();
    let ann = opponent(&mut story, BO).id;
    let options = GameOptions { no_help: true, ..one_board() };
    story.does(BO, Request::Host { options: options.clone(), seat: 1, online: true, opponent: Some(ann) });
    story.wait(30);
    let game = opponent(&mut story, ANN).challenge.unwrap().game;
    story.does(ANN, Request::AnswerChallenge { game, accept: false });
    story.wait(30);
    assert_eq!(story.stopped_by(BO), Some(Code::ChallengeDeclined));

    story.does(BO, Request::HostAgain);
    story.wait(30);
    story.join(CY, false);
    story.wait(30);
    let table = &story.game(BO).table;
    assert_eq!((&table.options, table.my_seat()), (&options, Some(1)));
    assert_eq!(table.seats[0].name, "Cy");
}

// A phone numbers its letters upwards, from the date or from the last number that it saved or finds in a mailbox.
// In these two stories Bo's date is too far ahead while his disk is full, and then the mailboxes forget.

#[test]
fn a_players_move_is_read_even_if_its_letter_has_a_lower_number_than_the_last() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    visit(&mut story, BO, "3");
    story.world.mailboxes.wipe_all();
    story.world.phones[BO].clock_error = DAY;
    story.fill_disk(BO, true);
    story.launch(BO);
    story.wait(30);
    story.world.kill(BO);
    come_back(&mut story, ANN);
    story.world.mailboxes.wipe_all();
    story.clicks(ANN, "1");
    story.world.close(ANN).unwrap();

    story.world.phones[BO].clock_error = 0;
    story.fill_disk(BO, false);
    visit(&mut story, BO, "4");
    come_back(&mut story, ANN);
    assert_eq!(story.game(ANN).state.moves(), 4);
}

#[test]
fn the_number_of_the_last_letter_is_saved_once_a_full_disk_has_room_again() {
    let mut story = played_once();
    story.world.phones[BO].clock_error = DAY;
    story.fill_disk(BO, true);
    let ann = opponent(&mut story, BO).id;
    story.fill_disk(BO, false);
    story.does(BO, host_online(one_board(), Some(ann)));
    story.world.close(BO).unwrap();
    let game = opponent(&mut story, ANN).challenge.unwrap().game;

    story.world.mailboxes.wipe_all();
    story.world.phones[BO].clock_error = 0;
    story.launch(BO);
    story.open(BO, &game);
    story.does(BO, Request::Abandon);
    story.wait(30);
    assert_eq!(story.front_end(ANN).people[0].challenge, None);
}

#[test]
fn a_guest_does_not_post_a_request_for_a_seat_that_the_mail_just_read_has_undone() {
    let mut story = far_apart();
    story.does(ANN, host_online(settings(r#"{"players": 3}"#).into(), None));
    story.world.close(ANN).unwrap();
    for who in [CY, BO] {
        story.join(who, false);
        story.world.close(who).unwrap();
    }
    // Bo's request follows Cy's, which is now lost.
    story.world.mailboxes.wipe_all();
    story.world.mailboxes.all[0].behaviour = Behaviour::Dead;
    come_back(&mut story, BO);
    story.wait(30);
    come_back(&mut story, ANN);
    assert_eq!(story.game(ANN).table.seats[1].name, "Bo");
}

#[test]
fn a_move_that_follows_the_seat_of_someone_whom_the_host_ignores_lapses() {
    let mut story = played_once();
    let person = opponent(&mut story, ANN).id;
    story.does(ANN, Request::Block { person, blocked: true });
    story.does(ANN, host_online(settings(r#"{"players": 3, "first": 1}"#).into(), None));
    story.join(CY, false);
    story.wait(30);
    story.world.close(ANN).unwrap();
    story.launch(BO);
    story.join(BO, false);
    story.wait(30);
    story.clicks(CY, "44");
    come_back(&mut story, ANN);
    story.wait(30);
    assert!(!story.game(CY).table.has_started());
    assert_eq!(story.front_end(CY).problems, [Code::Overtaken]);
}
