//! Particular lives of a match by post, and of opponents, told step by step.

use uttt_api::{Action, Code, Delivery, HostOptions, Person, Progress, Request};
use uttt_rules::Owner;

use crate::{
    mailboxes::Habit,
    story::{ANN, BO, CY, Story, named, settings},
    world::World,
};

const HOUR: u64 = 60 * 60;
const DAY: i64 = 24 * 60 * 60;

/// Three phones that no link can join.
fn far_apart() -> Story {
    let mut story = Story(World::new(3, fastrand::Rng::with_seed(0), None));
    story.0.go_by_post();
    story.0.part_everyone();
    for (who, name) in [(ANN, "Ann"), (BO, "Bo"), (CY, "Cy")] {
        story.launch(who);
        story.does(who, named(name));
    }
    story
}

/// Ann has hosted and left, and then Bo has joined and left.
fn joined(mut story: Story, options: HostOptions) -> Story {
    story.does(ANN, Request::HostWith { options });
    story.0.close(ANN).unwrap();
    story.join(BO, false);
    story.0.close(BO).unwrap();
    story
}

fn one_board() -> HostOptions {
    let mut options = HostOptions::default();
    (options.settings, options.online) = (settings(r#"{"depth": 1}"#), true);
    options
}

/// An hour later, the app is opened on its latest game.
fn come_back(story: &mut Story, who: usize) {
    story.0.wait(std::time::Duration::from_secs(HOUR)).unwrap();
    story.launch(who);
    story.does(who, Request::Continue { or_latest: true });
    story.wait(2);
}

fn visit(story: &mut Story, who: usize, tiles: &str) {
    come_back(story, who);
    story.clicks(who, tiles);
    story.0.close(who).unwrap();
}

/// Ann has won on the top row, and both know it. Both apps are closed.
fn played_once() -> Story {
    let mut story = joined(far_apart(), one_board());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "2")] {
        visit(&mut story, who, tile);
    }
    for who in [BO, ANN] {
        come_back(&mut story, who);
        story.0.close(who).unwrap();
    }
    story
}

fn events_sent(story: &Story) -> usize {
    story.0.mailboxes.all[0].past.len()
}

fn delivery(story: &Story, who: usize) -> Delivery {
    story.0.phones[who].page.details.post.unwrap().delivery
}

fn opponent(story: &mut Story, who: usize) -> Person {
    story.launch(who);
    story.does(who, Request::WatchPeople);
    story.0.phones[who].page.people[0].clone()
}

fn challenge(story: &mut Story, who: usize) {
    let mut options = one_board();
    options.opponent = Some(opponent(story, who).id);
    story.does(who, Request::HostWith { options });
    story.0.close(who).unwrap();
}

#[test]
fn a_move_is_saved_then_posted_then_received() {
    let mut story = joined(far_apart(), one_board());
    come_back(&mut story, ANN);
    story.0.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.habit = Habit::Refuses);
    story.clicks(ANN, "0");
    assert_eq!(delivery(&story, ANN), Delivery::Saved);
    story.0.mailboxes.all[1].habit = Habit::Honest;
    story.wait(15);
    assert_eq!(delivery(&story, ANN), Delivery::Posted);
    story.launch(BO);
    assert_eq!(story.inbox(BO), [Progress::YourMove]);
    story.wait(15);
    assert_eq!(delivery(&story, ANN), Delivery::Received);
}

#[test]
fn a_visit_costs_two_events_at_most_and_idling_none() {
    let mut story = joined(far_apart(), one_board());
    for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4")] {
        let before = events_sent(&story);
        come_back(&mut story, who);
        story.wait(60);
        story.clicks(who, tile);
        story.wait(2 * HOUR as u32);
        story.0.close(who).unwrap();
        assert!((1..=2).contains(&(events_sent(&story) - before)), "{tile}");
    }
    let before = events_sent(&story);
    come_back(&mut story, BO);
    story.wait(HOUR as u32);
    assert_eq!(events_sent(&story), before);
}

#[test]
fn a_mailbox_that_loses_a_letter_is_sent_it_ever_more_rarely() {
    let mut story = joined(far_apart(), one_board());
    story.0.mailboxes.all[0].habit = Habit::Loses;
    let before = events_sent(&story);
    come_back(&mut story, ANN);
    story.clicks(ANN, "0");
    story.wait(HOUR as u32);
    assert_eq!(events_sent(&story) - before, 4);
}

#[test]
fn a_pause_posts_at_once_what_a_link_has_not_delivered() {
    let mut story = far_apart();
    story.0.partitions.clear();
    story.seat_bo("{}");
    story.wait(30);
    let before = events_sent(&story);
    story.clicks(ANN, "44");
    story.clicks(BO, "40");
    story.wait(60);
    assert_eq!(events_sent(&story), before);

    let click = Action::Click { tile_id: "04".parse().unwrap() };
    story.0.ask(ANN, Request::Dispatch { game: Some(story.game(ANN).id.clone()), action: click }).unwrap();
    story.0.in_flight.clear();
    story.0.ask(ANN, Request::Pause).unwrap();
    assert_eq!(events_sent(&story), before + 1);
}

#[test]
fn clocks_that_are_far_out_only_cost_a_few_tries() {
    for errors in [[30 * DAY, 0], [DAY, -400 * DAY], [-3600, 3600]] {
        let mut story = far_apart();
        // The other tells the time.
        story.0.mailboxes.all[0].habit = Habit::Dead;
        (story.0.phones[ANN].clock_error, story.0.phones[BO].clock_error) = errors.into();
        let mut story = joined(story, one_board());
        for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "2")] {
            visit(&mut story, who, tile);
        }
        assert_eq!(opponent(&mut story, BO).losses, 1, "{errors:?}");
    }
}

#[test]
fn the_host_may_take_the_second_mark() {
    let mut options = one_board();
    options.seat = 1;
    let mut story = far_apart();
    story.does(ANN, Request::HostWith { options });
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
    story.0.close(ANN).unwrap();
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
    story.0.close(ANN).unwrap();
    opponent(&mut story, BO);
    story.open(BO, &game);
    assert_eq!(story.stopped_by(BO), Some(Code::ChallengeDeclined));

    challenge(&mut story, BO);
    let game = opponent(&mut story, ANN).challenge.unwrap().game;
    opponent(&mut story, BO);
    story.open(BO, &game);
    story.does(BO, Request::Abandon);
    story.wait(30);
    assert_eq!(story.0.phones[ANN].page.people[0].challenge, None);
    assert_eq!(story.ask(ANN, Request::AnswerChallenge { game, accept: true }), [Code::ChallengeGone]);
}

#[test]
fn someone_who_is_blocked_can_neither_challenge_nor_take_a_seat() {
    let mut story = played_once();
    let person = opponent(&mut story, ANN).id;
    story.does(ANN, Request::Block { person, blocked: true });
    challenge(&mut story, BO);
    assert_eq!(opponent(&mut story, ANN).challenge, None);

    story.does(ANN, Request::HostWith { options: one_board() });
    story.launch(BO);
    story.join(BO, false);
    story.wait(30);
    assert!(!story.game(ANN).table.has_started());
    story.join(CY, false);
    story.wait(30);
    assert_eq!(story.game(ANN).table.seats[1].name, "Cy");
    assert_eq!(story.stopped_by(BO), Some(Code::TableFull));
}
