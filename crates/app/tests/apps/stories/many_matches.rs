//! More matches than are ever loaded at once.

use std::collections::BTreeSet;

use serde_json::json;
use uttt_api::{Action, GameId, GameOptions, OfferKind, Progress, Request};

use super::{
    ANN, BO, Story,
    by_post::{far_apart, host_online, one_board},
};
use crate::{fakes::mailboxes::Behaviour, world::prefer};

/// Ann has hosted each, and Bo has joined. Ann is to move in all, and both apps are closed.
fn with_matches(count: usize) -> (Story, Vec<GameId>) {
    with_matches_of(one_board(), count)
}

fn with_matches_of(options: GameOptions, count: usize) -> (Story, Vec<GameId>) {
    let mut story = far_apart();
    story.world.mailboxes.all[1].behaviour = Behaviour::Dead;
    let mut games = Vec::new();
    for _ in 0..count {
        story.does(ANN, host_online(options.clone(), None));
        story.join(BO, false);
        games.push(story.game(ANN).id.clone());
    }
    for who in [ANN, BO] {
        story.world.close(who).unwrap();
    }
    (story, games)
}

fn click_in_each(story: &mut Story, who: usize, games: &[GameId], tile: &str) {
    story.launch(who);
    for game in games {
        story.clicks_in(who, game, tile);
    }
    story.world.close(who).unwrap();
}

fn your_moves(story: &Story, who: usize) -> BTreeSet<GameId> {
    let inbox = story.front_end(who).inbox.iter().flatten();
    inbox.filter(|card| card.status.progress == Progress::YourMove).map(|card| card.id.clone()).collect()
}

fn set(games: &[GameId]) -> BTreeSet<GameId> {
    games.iter().cloned().collect()
}

/// In the stories a launch takes no time unless something waits for a timer.
#[test]
fn with_200_matches_all_news_comes_at_once_and_idling_costs_under_a_megabyte_an_hour() {
    let (mut story, games) = with_matches(200);
    click_in_each(&mut story, ANN, &games, "0");
    story.launch(BO);
    assert_eq!(your_moves(&story, BO), set(&games));

    // Each match in turn is answered while the other app is open, whether that has it loaded or not.
    story.launch(ANN);
    for (index, game) in games.iter().enumerate() {
        story.clicks_in(BO, game, "3");
        story.wait(index as u32 % 2);
    }
    story.wait(1);
    assert_eq!(your_moves(&story, ANN), set(&games));
    story.world.close(ANN).unwrap();

    story.launch(BO);
    let before = story.world.mailboxes.all[0].bytes;
    story.pass_hours(2);
    let hourly = (story.world.mailboxes.all[0].bytes - before) / 2;
    assert!(hourly < 1_000_000, "{hourly} bytes an hour");
}

#[test]
fn with_70_matches_idling_costs_under_a_megabyte_an_hour_with_the_launch() {
    let (mut story, games) = with_matches(70);
    click_in_each(&mut story, ANN, &games, "0");
    let before = story.world.mailboxes.all[0].bytes;
    story.launch(ANN);
    story.pass_hours(1);
    let bytes = story.world.mailboxes.all[0].bytes - before;
    assert!(bytes < 1_000_000, "{bytes} bytes");
}

#[test]
fn games_finished_this_week_hold_up_no_news_and_still_hear_of_a_rematch() {
    let (mut story, games) = with_matches(71);
    story.launch(BO);
    story.launch(ANN);
    for game in &games[1..] {
        story.open(ANN, game);
        story.acts(ANN, Action::Resign);
    }
    for who in [BO, ANN] {
        story.world.close(who).unwrap();
    }
    click_in_each(&mut story, ANN, &games[..1], "0");
    story.launch(BO);
    assert_eq!(your_moves(&story, BO), set(&games[..1]));

    story.launch(ANN);
    for game in &games[1..] {
        story.open(ANN, game);
        story.acts(ANN, Action::Offer { kind: OfferKind::Rematch });
    }
    story.wait(1);
    let offers = story.inbox(BO).into_iter().filter(|progress| matches!(progress, Progress::Offer { .. }));
    assert_eq!(offers.count(), 70);
}

fn with_moves_made_offline(count: usize) -> (Story, Vec<GameId>) {
    let (mut story, games) = with_matches(count);
    story.world.mailboxes.all[0].behaviour = Behaviour::Dead;
    click_in_each(&mut story, ANN, &games, "0");
    story.world.mailboxes.all[0].behaviour = Behaviour::Honest;
    (story, games)
}

#[test]
fn moves_made_offline_are_all_posted_in_one_short_visit_and_again_if_the_mailbox_forgets() {
    for count in [20, 70] {
        let (mut story, games) = with_moves_made_offline(count);
        story.launch(ANN);
        if count == 70 {
            story.world.mailboxes.wipe_all();
            story.pass_hours(1);
        }
        story.world.kill(ANN);
        story.launch(BO);
        assert_eq!(your_moves(&story, BO), set(&games));
    }
}

#[test]
fn sync_names_the_moves_that_wait_for_a_mailboxs_limit_and_does_not_blame_it() {
    let (mut story, games) = with_moves_made_offline(70);
    story.world.mailboxes.all[0].behaviour = Behaviour::LimitsRate;
    story.wait(60);
    let sent_before = story.world.mailboxes.all[0].past.len();
    story.launch(ANN);
    story.does(ANN, Request::Sync);
    story.wait(10);
    let front_end = story.front_end(ANN);
    assert!(
        front_end.sync_failed.is_empty() && front_end.sync_unposted.iter().all(|it| it.refusal.is_none())
    );
    let waiting: BTreeSet<GameId> = front_end.sync_unposted.iter().map(|it| it.game.clone()).collect();
    assert!(story.world.mailboxes.all[0].past.len() - sent_before <= 5);
    story.world.kill(ANN);
    story.launch(BO);
    assert_eq!(waiting.len(), 69);
    assert_eq!(your_moves(&story, BO), &set(&games) - &waiting);
}

#[test]
fn switching_online_play_off_and_on_reaches_the_matches_that_are_not_loaded() {
    let (mut story, games) = with_matches(70);
    story.launch(BO);
    story.does(BO, prefer(json!({"online": {"withdrawn": true}})));
    let before = story.world.mailboxes.all[0].bytes;
    story.wait(120);
    assert_eq!(story.world.mailboxes.all[0].bytes, before);
    click_in_each(&mut story, ANN, &games, "0");
    story.world.agree_to_mailboxes().unwrap();
    story.wait(0);
    assert_eq!(your_moves(&story, BO), set(&games));
}

#[test]
fn the_clock_of_a_match_that_is_not_loaded_still_runs_out() {
    let timed = GameOptions { clock: Some("1+0".parse().unwrap()), ..one_board() };
    let (mut story, games) = with_matches_of(timed, 70);
    click_in_each(&mut story, ANN, &games, "0");
    click_in_each(&mut story, BO, &games, "3");
    story.launch(ANN);
    assert_eq!(your_moves(&story, ANN), set(&games));
    story.wait(65);
    let disk = story.world.phones[ANN].disk.state();
    assert!(games.iter().all(|game| disk.logs[game].table().ending().is_some()));
}

#[test]
fn matches_with_no_mailbox_take_turns_at_their_links() {
    let mut story = Story::new();
    let games: Vec<GameId> = (0..100).map(|_| story.seat_bo(r#"{"depth": 1}"#)).collect();
    story.world.kill(BO);
    click_in_each(&mut story, ANN, &games, "0");
    story.launch(ANN);
    story.launch(BO);
    story.wait(45);
    assert_eq!(your_moves(&story, BO), set(&games));
}

impl Story {
    fn pass_hours(&mut self, hours: u32) {
        for _ in 0..hours * 60 * 4 {
            self.world.wait(std::time::Duration::from_secs(15)).unwrap();
            self.wait(0);
        }
    }
}
