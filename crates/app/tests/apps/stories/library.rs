//! Saved games: Continue, lists, results and imports.

use uttt_api::{Action, Code, GameOptions, GameResult, ListFilter, Opponent, Progress, Request, Shelf};
use uttt_rules::Settings;
use uttt_store::{GameWrite, Storage};

use super::{ANN, BO, Story, local, named};

#[test]
fn continue_is_the_game_last_on_screen_whatever_has_happened_in_others() {
    let mut story = Story::new();
    story.does(ANN, Request::local(Settings::default()));
    let looked_at = story.game(ANN).id.clone();
    story.does(ANN, Request::host(Settings::default()));
    story.open(ANN, &looked_at);
    story.does(ANN, Request::Close);
    story.join(BO, false);
    story.launch(ANN);
    assert_eq!(story.continues(ANN), Some(looked_at));
}

#[test]
fn a_new_game_replaces_those_that_were_never_played_in_and_no_other() {
    let mut story = Story::new();
    let start = |story: &mut Story, request: Request| {
        story.does(ANN, request);
        story.wait(1);
        story.game(ANN).id.clone()
    };
    let usual = || Request::local(Settings::default());
    let played = start(&mut story, usual());
    story.clicks(ANN, "44 40");
    let from_replay =
        start(&mut story, Request::PlayFrom { game: played.clone(), moves: 1, computers: Vec::new() });
    let undone = start(&mut story, usual());
    story.clicks(ANN, "44");
    story.acts(ANN, Action::Undo);
    let resigned = start(&mut story, usual());
    story.acts(ANN, Action::Resign);
    let with_score = start(&mut story, Request::PlayAgain);
    let moving = start(&mut story, usual());
    let lobby = start(&mut story, Request::MoveToNetwork { seat: 0, online: false });
    start(&mut story, usual());
    start(&mut story, local(GameOptions { fair_start: true, ..GameOptions::default() }));
    assert_eq!(story.games_saved(ANN), 9, "a program's new game deletes nothing");

    story.launch(ANN);
    let options = GameOptions::default();
    let new = start(&mut story, Request::NewLocal { options, names: Vec::new(), replaces_blank: true });
    let mut kept = vec![played, from_replay, undone, resigned, with_score, moving, lobby, new];
    kept.sort();
    assert_eq!(story.world.phones[ANN].disk.state().rows.keys().cloned().collect::<Vec<_>>(), kept);
}

#[test]
fn a_damaged_game_is_one_row_that_can_be_deleted_and_hides_no_result() {
    let mut story = Story::new();
    story.does(BO, named("Bo"));
    let game = story.seat_bo("{}");
    story.acts(BO, Action::Resign);
    let mut disk = story.world.phones[ANN].disk.state_mut();
    let row = disk.rows[&game].clone();
    let entries = vec![(1, b"scribbles".to_vec())];
    disk.store.write(&[GameWrite { row, entries, played: false, replaces_entries: true }]).unwrap();
    drop(disk);

    story.launch(ANN);
    assert_eq!(story.shelf(ANN, Shelf::Finished), [Progress::Damaged]);
    story.show_results(ANN);
    assert_eq!(story.front_end(ANN).results, [("Bo".to_owned(), 1)]);
    assert_eq!(story.ask(ANN, Request::Open { game: game.clone() }), [Code::GameDamaged]);
    story.does(ANN, Request::Delete { game });
    assert_eq!(story.shelf(ANN, Shelf::Finished), []);
}

#[test]
fn a_move_passes_a_long_import_and_an_import_that_fails_midway_leaves_nothing() {
    let (mut story, _) = Story::with_match();
    let read = |name: &str| {
        let text = (0..500).map(|number| format!("[X {name}{number}] 44 40\n")).collect();
        Request::ReadRecords { text, bytes: Vec::new() }
    };
    story.does(BO, read("a"));
    story.world.ask(BO, Request::SaveRecords).unwrap();
    let click = Action::Click { tile_id: "44".parse().unwrap() };
    story
        .world
        .ask(ANN, Request::Dispatch { game: Some(story.game(ANN).id.clone()), action: click })
        .unwrap();
    let message = story.world.in_flight.pop_front().unwrap();
    story.world.deliver(message).unwrap();
    assert!(story.game(BO).state.moves() == 1 && story.games_saved(BO) < 501);
    story.wait(0);
    assert_eq!(story.games_saved(BO), 501);

    story.world.phones[BO].disk.state_mut().most_games = Some(750);
    story.does(BO, read("b"));
    assert_eq!((story.ask(BO, Request::SaveRecords), story.games_saved(BO)), (vec![Code::DiskFull], 501));
}

#[test]
fn lists_are_narrowed_and_results_leave_out_games_begun_midway() {
    let mut story = Story::new();
    story.does(BO, named("Bo"));
    let game = story.seat_bo(r#"{"rules": "standard"}"#);
    story.acts(BO, Action::Resign);
    story.does(ANN, Request::PlayFrom { game, moves: 0, computers: vec![None, Some(1)] });
    story.acts(ANN, Action::Resign);
    story.show_results(ANN);
    assert_eq!(story.front_end(ANN).results, [("Bo".to_owned(), 1)]);

    let mut count = |opponent: Opponent, rules: &str, result: GameResult| {
        let narrow = |filter: &mut ListFilter| {
            filter.shelf = Shelf::Finished;
            filter.opponent = Some(opponent);
            filter.rules = serde_json::from_value(rules.into()).unwrap();
            filter.result = Some(result);
        };
        story.listed(ANN, narrow).len()
    };
    assert_eq!(count(Opponent::Person("Bo".into()), "standard", GameResult::Won), 1);
    assert_eq!(count(Opponent::Person("Bo".into()), "classic", GameResult::Won), 0);
    assert_eq!(count(Opponent::Computer(1), "standard", GameResult::Won), 0);
    assert_eq!(count(Opponent::Computer(1), "standard", GameResult::Lost), 1);
}
