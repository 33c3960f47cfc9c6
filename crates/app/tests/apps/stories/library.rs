//! Saved games: Continue, lists, results and imports.

use uttt_api::{Action, Code, GameResult, ListFilter, Opponent, Progress, Request, Shelf};
use uttt_rules::Settings;
use uttt_store::{GameWrite, Storage};

use super::{ANN, BO, Story, named};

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
    story.does(ANN, Request::Delete { game, only_if_blank: false });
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
