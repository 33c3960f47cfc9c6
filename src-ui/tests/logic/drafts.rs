use uttt_api::{GameOptions, Preferences, Request};
use uttt_rules::{TimeControl, settings::SettingKey};

use crate::{
    fixture::settings_with,
    new_game::draft::{host_request, host_seat, local_request},
};

fn preferences() -> Preferences {
    let draft = GameOptions {
        clock: TimeControl::new(180, 2).ok(),
        computers: vec![None, Some(3)],
        no_help: true,
        ..settings_with(SettingKey::Size, 4).into()
    };
    Preferences { draft, names: vec!["Ada".into(), "Ben".into()], host_seat: 1, ..Preferences::default() }
}

#[test]
fn a_game_on_this_phone_gets_the_whole_draft_and_no_name_for_the_computer() {
    let names = vec!["Ada".into(), String::new()];
    assert_eq!(local_request(&preferences()), Request::NewLocal { options: preferences().draft, names });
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
