use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use uttt_rules::{
    GameState, Owner, Patch, Record, RuleSet, Settings, TileId, initialize_game_manager, record,
    settings::{SettingKey, SettingValue, SettingValuesManager, game_rules},
};

fn changes() -> impl Strategy<Value = Vec<(SettingKey, SettingValue)>> {
    let value = prop_oneof![
        6 => (-1..8i64).prop_map(SettingValue::from),
        2 => proptest::sample::select(RuleSet::ALL.to_vec()).prop_map(SettingValue::from),
        1 => any::<i64>().prop_map(SettingValue::from),
    ];
    proptest::collection::vec((proptest::sample::select(SettingKey::ALL.to_vec()), value), 0..8)
}

fn settings() -> impl Strategy<Value = Settings> {
    (0..3usize, 3..=6i64, 3..=6i64, 1..=3i64, 2..=4i64, 0..4i64).prop_map(
        |(rules, size, line, depth, players, first)| {
            let values = [
                RuleSet::ALL[rules].into(),
                size.into(),
                line.into(),
                depth.into(),
                players.into(),
                first.into(),
            ];
            Settings::default().changed(SettingKey::ALL.into_iter().zip(values)).unwrap().0
        },
    )
}

/// A game played to its end, by cycling through random choices.
fn games() -> impl Strategy<Value = Record> {
    (settings(), proptest::collection::vec(any::<Index>(), 61)).prop_map(|(settings, choices)| {
        let mut state = initialize_game_manager(settings);
        let mut moves = Vec::new();
        for choice in choices.iter().cycle().take(settings.tiles().len()) {
            let legal = state.legal_clicks();
            if legal.is_empty() {
                break;
            }
            moves.push(*choice.get(&legal));
            state.click(*choice.get(&legal)).unwrap();
        }
        Record { settings, tags: Vec::new(), moves }
    })
}

fn position(game: &Record, at: Index) -> GameState {
    Record { moves: game.moves[..at.index(game.moves.len() + 1)].to_vec(), ..game.clone() }.replay().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_patch_turns_the_old_state_into_the_new(game in games()) {
        let mut state = initialize_game_manager(game.settings);
        let mut mirror = state.clone();
        for &tile in &game.moves {
            let patch = state.click(tile).unwrap();
            mirror.apply(&patch).unwrap();
            prop_assert!(mirror == state);
        }
    }

    #[test]
    fn a_patch_holds_only_what_changed(game in games(), at: Index) {
        let old = position(&game, at);
        if let Some(&tile) = game.moves.get(old.moves() as usize) {
            let mut new = old.clone();
            prop_assert_eq!(new.click(tile).unwrap(), Patch::between(&old, &new));
        }
    }

    #[test]
    fn a_patch_leads_between_any_two_positions(game in games(), from: Index, to: Index) {
        let mut from = position(&game, from);
        let to = position(&game, to);
        let json = serde_json::to_string(&Patch::between(&from, &to)).unwrap();
        from.apply(&serde_json::from_str(&json).unwrap()).unwrap();
        prop_assert_eq!(from, to);
    }

    #[test]
    fn equal_bytes_mean_equal_positions(game in games(), a: Index, b: Index) {
        let (a, b) = (position(&game, a), position(&game, b));
        prop_assert_eq!(a.canonical_bytes() == b.canonical_bytes(), a == b);
        let reread: GameState = serde_json::from_str(&serde_json::to_string(&a).unwrap()).unwrap();
        prop_assert_eq!(reread.canonical_bytes(), a.canonical_bytes());
    }

    #[test]
    fn every_click_not_listed_as_legal_is_refused_and_changes_nothing(game in games(), at: Index) {
        let before = position(&game, at);
        let legal = before.legal_clicks();
        let mut state = before.clone();
        let off_the_board = ["z", "0z", "zzz", "000"].map(|id| id.parse::<TileId>().unwrap());
        for tile in game.settings.tiles().into_iter().chain(off_the_board) {
            if legal.binary_search(&tile).is_err() {
                prop_assert!(state.click(tile).is_err(), "{tile:?}");
            }
        }
        prop_assert_eq!(state, before);
    }

    #[test]
    fn every_game_ends_and_a_win_has_its_line(game in games()) {
        let end = game.replay().unwrap();
        prop_assert!(end.winner().is_some());
        prop_assert_eq!(end.winning_line().is_some(), end.winner() != Some(Owner::Tied));
        for tile in end.winning_line().unwrap_or_default() {
            prop_assert!(end.owner(tile) == end.winner() || end.owner(tile) == Some(Owner::Tied));
        }
    }

    #[test]
    fn a_record_survives_a_round_trip(mut game in games(), name in "[ -~“”’«é名\\]\"\\\\]{0,24}") {
        game.tags.push(("X".into(), name));
        let twice = format!("{game}{game}");
        prop_assert_eq!(record::read(twice.as_bytes()), Ok(vec![game.clone(), game]));
    }

    #[test]
    fn any_text_is_read_or_refused_without_a_control_character(text in "([\\[\\]\"“ .\n\u{1b}0-9a-cé]|Size|Rules){0,40}") {
        match record::read(text.as_bytes()) {
            Ok(games) => prop_assert!(games.iter().all(|game| game.replay().is_ok())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }

    #[test]
    fn the_settings_manager_never_yields_invalid_settings(current in settings(), changes in changes()) {
        let changes = changes.into_iter().collect();
        let (values, _) = SettingValuesManager::parse_changes(&current.values(), &changes, &game_rules()).unwrap();
        let number = |key| values[&key].number().unwrap();
        let size = number(SettingKey::Size);
        let players = number(SettingKey::Players);
        let deepest = if size > 4 { 2 } else { 3 };
        prop_assert!(values[&SettingKey::Rules].rule_set().is_some());
        prop_assert!((3..=6).contains(&size) && (3..=size).contains(&number(SettingKey::Line)));
        prop_assert!((1..=deepest).contains(&number(SettingKey::Depth)));
        prop_assert!((2..=4).contains(&players) && (0..players).contains(&number(SettingKey::First)));
    }
}
