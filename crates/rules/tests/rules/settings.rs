use uttt_rules::{
    PLAYER_NAMES, RuleSet,
    settings::{
        Change, Limit, MinMax, Rule, SettingKey, SettingKey::*, SettingRules, SettingValues,
        SettingValuesManager, Settings, SettingsError, Violation,
    },
};

fn values(numbers: &[(SettingKey, i64)]) -> SettingValues {
    numbers.iter().map(|&(key, number)| (key, number.into())).collect()
}

fn change(key: SettingKey, number: i64) -> Change {
    Change { key, value: number.into() }
}

fn above(other: SettingKey) -> Box<dyn Rule> {
    Box::new(MinMax { min: Limit::From(other, |number| number + 1), max: Limit::Fixed(99) })
}

/// Records and JSON hold the names, and a game's hashes cover the numbers.
#[test]
fn saved_names_and_numbers_keep_their_values() {
    assert_eq!(PLAYER_NAMES, ["X", "O", "Square", "Triangle"]);
    let rules = RuleSet::ALL.map(|rules| (rules.name(), rules as u8));
    assert_eq!(rules, [("classic", 0), ("standard", 1), ("pick", 2)]);
    assert_eq!(SettingKey::ALL.map(SettingKey::name), ["rules", "size", "line", "depth", "players", "first"]);
}

#[test]
fn a_dropped_change_counts_as_unchanged_and_is_adjusted() {
    let current = Settings::from_values(values(&[(Size, 5), (Line, 5)])).unwrap();
    let (settings, report) = current.changed(values(&[(Size, 3), (Line, 4)])).unwrap();
    assert_eq!((settings.size(), settings.line()), (3, 3));
    assert_eq!(report.dropped[0].change, change(Line, 4));
    assert_eq!(report.dropped[0].reason, Violation::OutOfRange { min: 3, max: 3 });
    assert_eq!(report.side_effects, [change(Line, 3)]);
}

#[test]
fn side_effects_of_one_round_are_grouped() {
    let current = Settings::from_values(values(&[(Depth, 3), (Players, 4), (First, 3)])).unwrap();
    let (_, report) = current.changed(values(&[(Size, 6), (Players, 2)])).unwrap();
    assert_eq!(report.side_effects, [change(Depth, 2), change(First, 1)]);
}

#[test]
fn changes_follow_the_dependencies_not_the_order_of_keys() {
    let rules = SettingRules::from([(Size, above(First))]);
    let current = values(&[(Size, 9), (First, 8)]);
    let changes = values(&[(Size, 2), (First, 1)]);
    let (result, report) = SettingValuesManager::parse_changes(&current, &changes, &rules).unwrap();
    assert_eq!((result, report.dropped), (changes, vec![]));
}

#[test]
fn a_third_update_is_a_cycle_that_lists_every_change() {
    let rules = SettingRules::from([(Size, above(Line)), (Line, above(Size))]);
    let error =
        SettingValuesManager::parse_changes(&values(&[(Size, 0), (Line, 0)]), &values(&[(Size, 1)]), &rules);
    let changes = vec![change(Size, 1), change(Line, 2), change(Size, 3), change(Line, 4), change(Size, 5)];
    assert_eq!(error, Err(SettingsError::InfiniteCycle { changes }));
}

#[test]
fn whole_settings_are_refused_not_adjusted() {
    for (json, cause) in [
        (r#"{"size":5,"depth":3}"#, "depth cannot be \"3\": it must be a whole number from 1 to 2"),
        (r#"{"size":259}"#, "size cannot be \"259\""),
        (r#"{"first":2}"#, "first cannot be \"2\""),
        (r#"{"rules":"chess"}"#, "one of: classic, standard, pick"),
    ] {
        let error = serde_json::from_str::<Settings>(json).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
