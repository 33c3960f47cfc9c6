use uttt_api::{EndReason, GameResult, LinkStatus, Outcome, TableView};
use uttt_rules::{Owner, TileId, settings::SettingKey};

use crate::{
    board::{
        Mode, Play,
        tap::{Tap, interpret},
        zoom,
    },
    fixture::*,
};

fn tap(play: &Play, id: &str) -> Tap {
    interpret(play, tile(id), false, false)
}

#[test]
fn a_tap_is_a_move_or_says_why_it_is_not() {
    let play = usual("44");
    assert_eq!(tap(&play, "40"), Tap::Move);
    assert_eq!(tap(&play, "44"), Tap::Refused("That cell is taken.".into()));
    assert_eq!(tap(&play, "00"), Tap::Refused("The last move sends you to the board with the dots.".into()));
    assert_eq!(tap(&guest("", LinkStatus::Connected), "44"), Tap::Refused("It is not your turn.".into()));
}

#[test]
fn a_double_tap_and_a_tap_before_the_cores_answer_do_nothing() {
    let mut play = usual("44");
    assert_eq!(interpret(&play, tile("44"), true, false), Tap::Ignored);
    play.input.unanswered = Some(tile("40"));
    assert_eq!(tap(&play, "41"), Tap::Ignored);
    receive(&mut play, "40");
    assert_eq!(tap(&play, "01"), Tap::Move);
}

#[test]
fn a_move_that_must_be_confirmed_takes_two_taps_on_one_cell_but_not_in_a_study() {
    let mut play = usual("44");
    play.input.selected = Some(tile("40"));
    assert_eq!(interpret(&play, tile("41"), false, true), Tap::Select);
    assert_eq!(interpret(&play, tile("40"), false, true), Tap::Move);
    play.mode = Mode::Study;
    assert_eq!(interpret(&play, tile("41"), false, true), Tap::Move);
}

#[test]
fn the_past_stays_on_screen_while_the_game_goes_on_and_a_tap_returns() {
    let mut play = usual("44 40 04");
    play.step_to(1);
    receive(&mut play, "41");
    assert_eq!((play.shown().last_move(), play.game.state.moves()), (Some(tile("44")), 4));
    assert!(!play.may_move());
    assert_eq!(tap(&play, "10"), Tap::ReturnToPresent);
    play.step_to_present();
    assert_eq!(play.shown().last_move(), Some(tile("41")));
    assert_eq!(tap(&play, "10"), Tap::Move);
}

#[test]
fn an_ending_leaves_the_past_and_is_a_loss_only_for_the_losers_phone() {
    let outcome =
        Outcome { winner: Owner::Player(0), loser: None, reason: EndReason::Resignation { seat: 1 } };
    let phones =
        [(usual("44 40"), GameResult::Won), (guest("44 40", LinkStatus::Connected), GameResult::Lost)];
    for (mut play, result) in phones {
        play.step_to(1);
        play.update(&[], TableView { outcome: Some(outcome), ..play.game.table.clone() }).unwrap();
        assert!(play.shows_ending() && play.ending.is_new);
        assert_eq!(play.result(), Some(result));
    }
}

#[test]
fn a_pressed_cell_shows_where_it_sends_and_a_move_forgets_it_and_the_hint() {
    let mut play = usual("44");
    play.input.pressed = Some(tile("42"));
    play.hint.tile = Some(tile("40"));
    assert_eq!(play.destination(), Some(tile("2")));
    receive(&mut play, "42");
    assert_eq!((play.destination(), play.hinted()), (None, None));
}

#[test]
fn only_boards_of_more_than_nine_cells_across_zoom() {
    let level = |key, value| zoom::playable_level(settings_with(key, value));
    assert_eq!(
        [level(SettingKey::Size, 3), level(SettingKey::Size, 4), level(SettingKey::Depth, 3)],
        [0, 1, 1]
    );
}

#[test]
fn a_large_board_opens_with_a_tap_and_lingers_on_a_move_before_it_follows_the_play() {
    let mut play = hot_seat(settings_with(SettingKey::Size, 4), "");
    assert_eq!(play.board_shown(), TileId::ROOT);
    assert_eq!(tap(&play, "5"), Tap::Zoom);
    receive(&mut play, "52");
    assert_eq!(play.board_shown(), tile("5"));
    assert_eq!(tap(&play, "53"), Tap::ReturnToPresent);
    play.step_to_present();
    assert_eq!(play.board_shown(), tile("2"));
}
