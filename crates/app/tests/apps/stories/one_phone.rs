//! On one phone, Undo, Restart and a move to two phones each do only what they say.

use std::time::Duration;

use uttt_api::{Action, Code, GameOptions, Progress, Request, Shelf};

use super::{ANN, BO, Story, against_computer, local, settings};

const MOVE: Request = Request::MoveToNetwork { seat: 0, online: false };

fn after(options: GameOptions, clicks: &str) -> Story {
    let mut story = Story::new();
    story.does(ANN, local(options));
    story.clicks(ANN, clicks);
    story
}

#[test]
fn undo_takes_back_a_resignation_or_an_agreed_draw_and_no_move_with_it() {
    for ending in [Action::Resign, Action::ResignFor { seat: 1 }, Action::AgreeDraw] {
        let mut story = after(GameOptions::default(), "44 40");
        let before = story.game(ANN).clone();
        story.acts(ANN, ending);
        story.acts(ANN, Action::Undo);
        story.launch(ANN);
        story.open(ANN, &before.id);
        let game = story.game(ANN);
        assert_eq!((&game.state, game.table.outcome), (&before.state, None), "{ending:?}");
        assert_eq!((game.table.draws, &game.table.seats), (0, &before.table.seats));
        story.acts(ANN, Action::Undo);
        assert_eq!(story.game(ANN).state.moves(), 1);
    }
}

#[test]
fn a_resignation_can_be_taken_back_before_any_move_and_while_the_computer_thinks() {
    let mut story = Story::new();
    story.does(ANN, local(against_computer(1, settings("{}"))));
    story.acts(ANN, Action::Resign);
    story.acts(ANN, Action::Undo);
    story.clicks(ANN, "44");
    story.acts(ANN, Action::ResignFor { seat: 0 });
    story.acts(ANN, Action::Undo);
    story.wait(1);
    assert_eq!(story.game(ANN).state.moves(), 2);
}

#[test]
fn undo_takes_back_only_the_result_that_an_imported_record_states() {
    let mut story = Story::new();
    story.does(ANN, Request::ReadRecords { text: "[Result O] 44 40".into(), bytes: Vec::new() });
    story.does(ANN, Request::SaveRecords);
    story.does(ANN, Request::Continue { or_latest: true });
    assert!(story.game(ANN).table.outcome.is_some());
    story.acts(ANN, Action::Undo);
    assert_eq!((story.game(ANN).state.moves(), story.game(ANN).table.outcome), (2, None));
}

#[test]
fn a_game_with_no_help_cannot_be_restarted_nor_copied_by_way_of_a_lobby() {
    let mut story = after(GameOptions { no_help: true, ..GameOptions::default() }, "44 40");
    assert_eq!(story.ask(ANN, Request::Restart), [Code::NoHelpInGame]);
    assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::OnThisPhone]);
    story.does(ANN, MOVE);
    let lobby = story.game(ANN).id.clone();
    story.does(ANN, Request::Abandon);
    story.open(ANN, &lobby);
    assert_eq!(story.ask(ANN, Request::CopyToLocal), [Code::NoHelpInGame]);
}

#[test]
fn a_restart_or_a_move_that_comes_just_after_the_flag_leaves_the_point() {
    for request in [Request::Restart, MOVE] {
        let mut story = after(GameOptions { clock: "1+0".parse().ok(), ..GameOptions::default() }, "44");
        // The request arrives before the tick that is due.
        story.world.uptime += Duration::from_secs(61);
        assert_eq!(story.ask(ANN, request), [Code::GameOver]);
        story.does(ANN, Request::PlayAgain);
        assert_eq!(story.game(ANN).table.seats[0].wins, 1);
    }
}

#[test]
fn a_game_that_is_finished_or_put_aside_is_neither_restarted_nor_moved_and_keeps_its_series() {
    let mut story = after(settings(r#"{"depth": 1}"#).into(), "0 3 1 4 2");
    let finished = story.game(ANN).id.clone();
    story.does(ANN, Request::PlayAgain);
    let put_aside = story.game(ANN).id.clone();
    story.does(ANN, Request::Restart);
    let latest = story.game(ANN).id.clone();
    for game in [put_aside, finished] {
        story.open(ANN, &game);
        for request in [Request::Restart, MOVE] {
            assert_eq!(story.ask(ANN, request), [Code::GameOver]);
        }
    }
    story.does(ANN, Request::PlayAgain);
    assert_eq!(story.game(ANN).id, latest);
}

#[test]
fn a_game_has_one_lobby_at_a_time() {
    let mut story = after(GameOptions::default(), "44");
    let original = story.game(ANN).id.clone();
    story.does(ANN, MOVE);
    let first = story.game(ANN).id.clone();
    story.launch(ANN);
    story.open(ANN, &original);
    story.does(ANN, MOVE);
    assert_eq!(story.game(ANN).id, first);

    story.open(ANN, &original);
    story.clicks(ANN, "40");
    story.does(ANN, MOVE);
    story.join(BO, false);
    assert_eq!(story.game(BO).state.moves(), 2);
    assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::YourMove]);
}
