//! The ladder, the daily streak, the run and the mistakes that come back, over days and launches.

use std::collections::BTreeSet;

use uttt_api::{Action, Code, Exercise, GameOptions, Learning, Rating, Request, Rung, Shelf, Theme, Topic};
use uttt_rules::{RuleSet, TileId};
use uttt_store::Storage;

use super::{ANN, CY, Story, against_computer, local, settings};

const HOUR: i64 = 60 * 60;
const RUN: Topic = Topic::Run { rules: RuleSet::Classic };

/// The steps that only these stories take.
impl Story {
    fn learning(&self) -> &Learning {
        &self.front_end(ANN).learning
    }

    /// Launches the app at that hour of a day in UTC, in a time zone that is `zone` hours ahead.
    fn launch_at(&mut self, day: i64, hour: i64, zone: i16) {
        self.set_date(day, hour);
        self.launch(ANN);
        self.does(ANN, Request::WatchLearning { utc_offset_minutes: 60 * zone });
    }

    fn set_date(&mut self, day: i64, hour: i64) {
        self.world.phones[ANN].clock_error = ((30_000 + day) * 24 + hour) * HOUR - self.world.true_date();
    }

    fn practise(&mut self, topic: Topic) -> Option<Exercise> {
        self.does(ANN, Request::Practise { topic });
        self.world.phones[ANN].front_end.exercise.take().map(|exercise| *exercise)
    }

    fn attempt(&mut self, topic: Topic, solved: bool) -> Exercise {
        let exercise = self.practise(topic).unwrap();
        self.does(ANN, Request::Attempted { solved });
        exercise
    }

    fn streak(&self) -> (u32, bool) {
        (self.learning().streak, self.learning().has_solved_daily)
    }

    fn rating(&self) -> &Rating {
        self.learning().ratings.iter().find(|rating| rating.rules == RuleSet::Classic).unwrap()
    }

    fn resign_to(&mut self, level: u8, clicks: &str) {
        self.does(ANN, local(against_computer(level, settings("{}"))));
        clicks.split_whitespace().for_each(|click| self.clicks(ANN, click));
        self.acts(ANN, Action::ResignFor { seat: 0 });
        self.wait(1);
    }

    fn beat(&mut self, level: u8, rules: &str, meanwhile: impl FnOnce(&mut Self)) {
        self.does(ANN, local(against_computer(level, settings(rules))));
        self.beat_computer(meanwhile);
    }

    /// Gives the game's id. The simulation's coach calls about half of the clicks mistakes.
    fn coach_a_game(&mut self) -> String {
        self.does(ANN, Request::local(settings("{}")));
        self.clicks(ANN, "44 40 04 41 14 42 24 43 34 45");
        let game = self.game(ANN).id.clone();
        self.does(ANN, Request::Coach { game: Some(game.clone()), only_kept: false });
        game
    }
}

#[test]
fn a_copy_or_a_resignation_taken_back_costs_the_star_but_a_cancelled_lobby_alone_does_not() {
    let mut story = Story::new();
    let cancel_a_lobby = |story: &mut Story| {
        story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
        let lobby = story.game(ANN).id.clone();
        story.does(ANN, Request::Abandon);
        lobby
    };
    story.beat(1, "{}", |story| {
        let game = story.game(ANN).id.clone();
        story.does(ANN, Request::CopyToLocal);
        story.does(ANN, Request::Hint);
        story.open(ANN, &game);
    });
    story.beat(2, "{}", |story| {
        story.acts(ANN, Action::Resign);
        story.acts(ANN, Action::Undo);
    });
    story.beat(3, "{}", |story| {
        let game = Some(cancel_a_lobby(story));
        story.does(ANN, Request::Coach { game, only_kept: false });
    });
    story.beat(4, "{}", |story| drop(cancel_a_lobby(story)));
    let stars: Vec<_> = story.learning().ladder.iter().map(|rung| (rung.level, rung.has_star)).collect();
    assert_eq!(stars, [(1, false), (2, false), (3, false), (4, true)]);
}

#[test]
fn a_star_needs_a_whole_game_with_no_help_and_outlasts_that_game() {
    let mut story = Story::new();
    story.launch_at(0, 0, 0);
    story.beat(1, "{}", |story| story.does(ANN, Request::Hint));
    story.beat(2, "{}", |story| story.acts(ANN, Action::Undo));
    story.beat(3, "{}", |story| {
        let game = story.game(ANN).clone();
        story.does(ANN, Request::Analyse { position: Some(game.state), game: Some(game.id.clone()) });
        story.launch_at(0, 0, 0);
        story.open(ANN, &game.id);
    });
    story.beat(4, "{}", |story| {
        let game = story.game(ANN).id.clone();
        story.does(ANN, Request::PlayFrom { game, moves: 2, computers: vec![None, Some(4)] });
    });
    story.beat(5, r#"{"depth": 1}"#, |_| ());
    assert_eq!(
        story.learning().ladder,
        [1, 2, 3].map(|level| Rung { rules: RuleSet::Classic, level, has_star: false })
    );
    assert_eq!(story.learning().starred, None);

    story.beat(1, r#"{"rules": "standard"}"#, |_| ());
    story.beat(2, "{}", |_| ());
    let game = story.game(ANN).id.clone();
    assert_eq!(story.learning().starred, Some(game.clone()));
    story.does(ANN, Request::Delete { game });
    story.beat(2, "{}", |story| story.does(ANN, Request::Hint));
    story.launch_at(1, 0, 0);
    let stars: Vec<_> =
        story.learning().ladder.iter().map(|rung| (rung.rules.name(), rung.level, rung.has_star)).collect();
    assert_eq!(
        stars,
        [("classic", 1, false), ("classic", 2, true), ("classic", 3, false), ("standard", 1, true)]
    );
}

#[test]
fn a_newcomers_easy_daily_puzzle_stays_that_days_once_it_is_solved() {
    let mut story = Story::new();
    story.launch_at(0, 12, 0);
    let easy = story.practise(Topic::Daily);
    story.attempt(Topic::Daily, true);
    story.launch_at(0, 13, 0);
    assert_eq!(story.practise(Topic::Daily), easy);
    story.launch_at(1, 12, 0);
    assert!(story.practise(Topic::Daily).unwrap().win_in > Some(1));
}

#[test]
fn the_daily_puzzle_goes_by_the_calendar_and_counts_for_the_day_that_it_was_opened() {
    let mut story = Story::new();
    story.launch_at(0, 20, 9);
    assert_eq!(story.practise(Topic::Daily).unwrap().win_in, Some(1));
    story.attempt(RUN, true);
    assert!(story.practise(Topic::Daily).unwrap().win_in > Some(1));
    let in_tokyo = story.practise(Topic::Daily);
    story.launch_at(0, 20, -8);
    assert_ne!(story.practise(Topic::Daily), in_tokyo);
    story.launch_at(1, 20, -8);
    assert_eq!(story.practise(Topic::Daily), in_tokyo);

    story.launch_at(5, 12, 0);
    story.attempt(Topic::Daily, true);
    story.attempt(Topic::Daily, true);
    assert_eq!(story.streak(), (1, true));
    story.launch_at(6, 23, 0);
    story.attempt(Topic::Daily, false);
    assert_eq!(story.streak(), (1, false));
    story.set_date(7, 1);
    story.does(ANN, Request::Attempted { solved: true });
    assert_eq!(story.streak(), (2, false));
    story.attempt(Topic::Daily, true);
    assert_eq!(story.streak(), (3, true));
    story.set_date(9, 0);
    story.does(ANN, Request::Resume);
    assert_eq!(story.streak(), (0, false));
    story.attempt(Topic::Daily, true);
    assert_eq!(story.streak(), (1, true));
}

#[test]
fn a_streak_survives_the_date_line_both_ways_and_a_clock_that_was_wrong() {
    let mut story = Story::new();
    // Late on day 0 in Los Angeles, and then early on day 2 in Sydney.
    for (day, hour, zone, streak) in [(1, 6, -8, 1), (1, 21, 11, 2), (2, 1, -8, 2), (3, 20, -8, 3)] {
        story.launch_at(day, hour, zone);
        story.attempt(Topic::Daily, true);
        assert_eq!(story.streak(), (streak, true), "on day {day} at {hour}");
    }
    story.launch_at(400, 0, 0);
    story.attempt(Topic::Daily, true);
    story.launch_at(4, 0, 0);
    assert!(!story.streak().1);
    story.attempt(Topic::Daily, true);
    story.launch_at(5, 0, 0);
    story.attempt(Topic::Daily, true);
    assert_eq!(story.streak(), (3, true));
    assert_eq!(story.ask(ANN, Request::WatchLearning { utc_offset_minutes: i16::MIN }), [Code::BadRequest]);
}

#[test]
fn the_run_adapts_and_cannot_be_dodged_and_is_in_no_list() {
    let mut story = Story::new();
    story.launch_at(0, 0, 0);
    let first = story.practise(RUN).unwrap();
    story.launch_at(0, 1, 0);
    let solved: Vec<Exercise> = (0..20).map(|_| story.attempt(RUN, true)).collect();
    let ratings: Vec<u16> = solved.iter().map(|puzzle| puzzle.rating.unwrap()).collect();
    assert!(solved[0] == first && first.win_in == Some(1), "{first:?}");
    assert!(ratings[0] < 500 && ratings[19] > 900, "{ratings:?}");
    assert_eq!(solved.iter().map(uttt_puzzles::id).collect::<BTreeSet<_>>().len(), 20);
    let highest = story.learning().puzzle_rating;

    for _ in 0..3 {
        story.attempt(RUN, false);
        story.does(ANN, Request::Attempted { solved: true });
    }
    story.practise(RUN);
    story.fill_disk(ANN, true);
    assert_eq!(story.ask(ANN, Request::Attempted { solved: true }), [Code::DiskFull]);
    story.fill_disk(ANN, false);
    story.launch_at(0, 2, 0);
    assert_eq!((story.learning().run, story.learning().best_run), (0, 20));
    assert!((Some(ratings[0])..highest).contains(&story.learning().puzzle_rating));
    assert_eq!(
        (story.games_saved(ANN), story.continues(ANN), story.shelf(ANN, Shelf::Finished)),
        (0, None, vec![])
    );
}

#[test]
fn a_review_is_kept_with_its_game_for_as_long_as_the_moves_stand() {
    let mut story = Story::new();
    let game = story.coach_a_game();
    let coaching = story.world.phones[ANN].front_end.coaching.take();
    assert_eq!(coaching.as_ref().unwrap().chances.len(), 11);
    let kept = |story: &mut Story| {
        story.does(ANN, Request::Coach { game: Some(game.clone()), only_kept: true });
        story.world.phones[ANN].front_end.coaching.take()
    };
    story.does(ANN, Request::Delete { game: game.clone() });
    story.does(ANN, Request::Restore { game: game.clone() });
    story.launch(ANN);
    assert_eq!(kept(&mut story), coaching);
    story.open(ANN, &game);
    story.acts(ANN, Action::Undo);
    story.clicks(ANN, "46");
    assert_eq!(kept(&mut story), None);
}

#[test]
fn a_match_is_neither_coached_nor_analysed_until_it_is_over_and_stays_done_when_it_is() {
    let (mut story, game) = Story::with_match();
    story.clicks(ANN, "44");
    let coach = Request::Coach { game: Some(game.clone()), only_kept: false };
    let analyse =
        Request::Analyse { position: Some(story.game(ANN).state.clone()), game: Some(game.clone()) };
    for request in [coach.clone(), analyse] {
        assert_eq!(story.ask(ANN, request), [Code::NoHelpInMatch]);
    }
    story.acts(ANN, Action::Resign);
    story.ignore_challenges(ANN);
    story.launch(ANN);
    story.does(ANN, coach);
    story.launch(ANN);
    story.does(ANN, Request::Coach { game: Some(game), only_kept: true });
    assert!(story.front_end(ANN).coaching.is_some() && story.world.phones[ANN].plan.is_none());
}

#[test]
fn a_missed_mistake_comes_back_after_one_three_and_seven_days_unless_its_game_is_deleted() {
    let mut story = Story::new();
    story.launch_at(0, 12, 0);
    let game = story.coach_a_game();
    let mistakes = story.world.phones[ANN].front_end.coaching.take().unwrap().mistakes;
    let [missed, solved] =
        [0, 1].map(|index| Topic::Mistake { game: game.clone(), moves: mistakes[index].moves });
    let exercise = story.attempt(missed.clone(), false);
    assert_eq!(
        (exercise.clicks.len(), exercise.mistake.as_ref()),
        (mistakes[0].moves as usize, Some(&mistakes[0]))
    );
    story.attempt(missed.clone(), true);
    story.attempt(solved, true);

    let mut days = Vec::new();
    for day in 0..30 {
        story.launch_at(day, 13, 0);
        if story.learning().due > 0 {
            assert_eq!(story.attempt(Topic::Due, day != 4), exercise);
            days.push(day);
        }
        assert_eq!((story.learning().due, story.practise(Topic::Due)), (0, None));
    }
    assert_eq!(days, [1, 4, 5, 8, 15]);

    story.attempt(missed, false);
    story.open(ANN, &game);
    story.acts(ANN, Action::Undo);
    story.launch_at(31, 0, 0);
    story.does(ANN, Request::Delete { game: game.clone() });
    assert_eq!(story.practise(Topic::Due), None);
    story.does(ANN, Request::Restore { game });
    assert_eq!(story.practise(Topic::Due), Some(exercise));
}

#[test]
fn learn_turns_over_at_midnight_with_no_request() {
    let mut story = Story::new();
    story.launch_at(0, 21, 2);
    story.attempt(Topic::Daily, true);
    story.wait(HOUR as u32 - 60);
    assert_eq!(story.streak(), (1, true));
    story.wait(120);
    assert_eq!(story.streak(), (1, false));
}

#[test]
fn the_rating_moves_with_each_unaided_game_once_and_outlasts_the_game_and_the_phone() {
    let mut story = Story::new();
    story.launch_at(0, 0, 0);
    story.beat(1, "{}", |story| story.does(ANN, Request::Hint));
    story.beat(2, "{}", |story| story.acts(ANN, Action::Undo));
    story.resign_to(3, "");
    assert_eq!((story.rating().games, story.rating().level, &story.learning().rated), (0, 1, &None));

    story.beat(3, "{}", |_| ());
    story.resign_to(2, "44");
    let [won, lost] = story.rating().history[..] else { panic!("{:?}", story.rating()) };
    assert!(won > 1000 && lost < won);
    assert_eq!(story.learning().rated.as_ref().unwrap().change, Some(lost as i16 - won as i16));
    let rating = story.rating().clone();
    story.acts(ANN, Action::Undo);
    story.does(ANN, Request::Delete { game: story.game(ANN).id.clone() });
    story.launch_at(1, 0, 0);
    assert_eq!(*story.rating(), rating);

    let file = story.back_up(ANN);
    story.restore(CY, &file);
    story.restore(CY, &file);
    story.does(CY, Request::WatchLearning { utc_offset_minutes: 0 });
    assert!(story.front_end(CY).learning.ratings.contains(&rating));
}

#[test]
fn a_player_from_before_ratings_starts_from_their_saved_games() {
    let mut story = Story::new();
    story.launch_at(0, 0, 0);
    story.beat(2, "{}", |_| ());
    story.beat(3, "{}", |story| story.does(ANN, Request::Hint));
    story.resign_to(3, "44");
    let rating = story.rating().clone();
    story.world.kill(ANN);
    story.world.phones[ANN].disk.state_mut().store.set_preference("learning", b"{}").unwrap();
    story.launch_at(1, 0, 0);
    story.wait(1);
    assert_eq!((story.rating(), rating.games), (&rating, 2));
}

#[test]
fn the_weakness_is_from_the_players_own_mistakes_in_their_last_five_games() {
    let mut story = Story::new();
    let weakness = |story: &mut Story| {
        story.does(ANN, Request::FindWeakness { stop: false });
        story.wait(5);
        story.world.phones[ANN].front_end.weakness.take().unwrap()
    };
    story.resign_to(1, "44");
    story.coach_a_game();
    story.acts(ANN, Action::AgreeDraw);
    assert_eq!(weakness(&mut story).games, 0);
    for _ in 0..6 {
        story.beat(1, "{}", |_| ());
    }
    story.world.ask(ANN, Request::FindWeakness { stop: false }).unwrap();
    story.does(ANN, Request::FindWeakness { stop: true });
    story.wait(5);
    assert_eq!(story.front_end(ANN).weakness, None);
    // The simulation's coach finds that X gives free moves, and that O misses wins.
    let found = weakness(&mut story);
    assert_eq!((found.games, found.theme, found.count), (5, Some(Theme::FreeMove), found.mistakes));
    story.launch(ANN);
    assert_eq!(weakness(&mut story), found);
}

#[test]
fn nobody_is_graded_for_a_fair_starts_random_moves() {
    let mut story = Story::new();
    story.does(ANN, local(GameOptions { fair_start: true, ..GameOptions::default() }));
    story.wait(1);
    assert!(!story.game(ANN).clicks.is_empty());
    let (game, moves) = (story.game(ANN).id.clone(), story.game(ANN).state.moves());
    for next in
        [Request::CopyToLocal, Request::PlayFrom { game, moves, computers: Vec::new() }, Request::Close]
    {
        story.does(ANN, Request::Coach { game: Some(story.game(ANN).id.clone()), only_kept: false });
        let coaching = story.front_end(ANN).coaching.clone().unwrap();
        assert_eq!((coaching.accuracy, coaching.mistakes), (vec![None, None], vec![]));
        story.does(ANN, next);
    }
}

#[test]
fn variations_stay_with_their_game_through_a_backup_and_illegal_ones_are_refused() {
    let mut story = Story::new();
    let game = story.coach_a_game();
    let line = |clicks: &str| clicks.split(' ').map(|click| click.parse().unwrap()).collect::<Vec<TileId>>();
    let keep = |variations| Request::KeepVariations { game: game.clone(), variations };
    story.does(ANN, keep(vec![line("44 41 14")]));
    for refused in [vec![line("44 55")], vec![line("44"); 201]] {
        assert_eq!(story.ask(ANN, keep(refused)), [Code::BadRequest]);
    }
    let file = story.back_up(ANN);
    story.restore(CY, &file);
    story.does(CY, Request::Replay { game: game.clone() });
    assert_eq!(story.front_end(CY).variations, [line("44 41 14")]);

    // Whichever copy of the game is kept, it has the variations of both.
    story.does(CY, keep(vec![line("44 42")]));
    story.restore(CY, &file);
    story.does(CY, Request::Replay { game: game.clone() });
    assert_eq!(story.front_end(CY).variations, [line("44 42"), line("44 41 14")]);
    story.open(ANN, &game);
    story.acts(ANN, Action::AgreeDraw);
    let longer = story.back_up(ANN);
    story.restore(CY, &longer);
    story.open(CY, &game);
    assert!(story.game(CY).table.outcome.is_some());
    story.does(CY, Request::Replay { game: game.clone() });
    assert_eq!(story.front_end(CY).variations, [line("44 41 14"), line("44 42")]);
}
