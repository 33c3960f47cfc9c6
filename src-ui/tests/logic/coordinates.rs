use uttt_rules::{Settings, settings::SettingKey};

use crate::{board::coordinates::name, fixture::*};

#[test]
fn a_cell_is_a_letter_and_a_number_and_a_board_runs_between_two() {
    let usual = |id| name(tile(id), Settings::default());
    assert_eq!(["00", "44", "35", "88", "4"].map(usual), ["a1", "e5", "c5", "i9", "d4–f6"]);
    assert_eq!(name(tile("888"), settings_with(SettingKey::Depth, 3)), "aa27");
}
