use uttt_api::{GameOptions, OpponentKind, Preferences, Request};
use uttt_rules::{TimeControl, settings::SettingKey};

use crate::{
    fixture::settings_with,
    new_game::draft::{computers, host_request, host_seat, local_request, terms},
};

fn preferences() -> Preferences {
    let draft = GameOptions {
        clock: TimeControl::new(180, 2).ok(),
        computers: vec![None, Some(3)],
        no_help: true,
        ..settings_with(SettingKey::Size, 4).into()
    };
    Preferences {
        draft,
        names: vec!["Ada".into(), "Ben".into()],
        name: "Cy".into(),
        host_seat: 1,
        ..Preferences::default()
    }
}

#[test]
fn a_game_against_the_computer_gets_the_whole_draft_and_the_players_own_name() {
    let names = vec!["Cy".into(), String::new()];
    assert_eq!(
        local_request(&preferences(), OpponentKind::Computer, 1),
        Request::NewLocal { options: preferences().draft, names, replaces_blank: true }
    );
}

#[test]
fn pass_and_play_gets_the_names_and_no_computer() {
    let options = GameOptions { computers: Vec::new(), ..preferences().draft };
    assert_eq!(
        local_request(&preferences(), OpponentKind::PassAndPlay, 1),
        Request::NewLocal { options, names: preferences().names, replaces_blank: true }
    );
}

#[test]
fn the_computer_always_has_a_seat_and_takes_any_that_is_added() {
    assert_eq!(computers(&Preferences::default(), 4), [None, Some(4)]);
    let mut all = preferences();
    all.draft.settings = settings_with(SettingKey::Players, 3);
    assert_eq!(computers(&all, 1), [None, Some(3), Some(3)]);
    all.draft = GameOptions { computers: vec![None, None, Some(5)], ..GameOptions::default() };
    assert_eq!(computers(&all, 1), [None, Some(5)]);
}

#[test]
fn one_line_says_all_that_the_game_will_have() {
    assert_eq!(terms(&Preferences::default(), OpponentKind::Computer), "Classic · No clock");
    let board = "Classic · 4×4, 3 in a row · 3 min + 2 s";
    assert_eq!(terms(&preferences(), OpponentKind::Computer), format!("{board} · No hints or undo"));
    assert_eq!(terms(&preferences(), OpponentKind::Friend), format!("{board} · You play O"));
}

#[test]
fn a_match_gets_the_draft_but_for_what_its_form_lacks() {
    let options = GameOptions { no_help: false, computers: Vec::new(), ..preferences().draft };
    assert_eq!(
        host_request(&preferences(), true, None),
        Request::Host { options, seat: 1, online: true, opponent: None }
    );
}

#[test]
fn a_mark_chosen_at_a_larger_table_gives_way_to_the_first() {
    assert_eq!(host_seat(&Preferences { host_seat: 3, ..preferences() }), 0);
}
