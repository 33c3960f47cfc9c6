//! Alone in its process, so that the peak it reads is the engine's.
#![cfg(target_os = "linux")]

use std::sync::atomic::AtomicBool;

use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{RuleSet, Settings, initialize_game_manager, settings::SettingKey::*};

fn peak_megabytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<u64>().unwrap() / 1024
}

#[test]
fn full_tables_and_a_full_tree_fit_in_64_megabytes() {
    let mut engine = Engine::new(1);
    let mut search = |settings: Result<Settings, _>, nodes| {
        let state = initialize_game_manager(settings.unwrap());
        engine.think(&state, Level::STRONGEST, Limits::nodes(nodes), &AtomicBool::new(false));
    };
    search(Settings::from_values([(Rules, RuleSet::Classic.into())]), 1);
    search(Settings::from_values([(Rules, RuleSet::Standard.into())]), 500_000);
    search(Settings::from_values([(Size, 6.into()), (Line, 6.into())]), 300_000);
    // The lower bound shows that the tree did fill up.
    assert!((38..64).contains(&peak_megabytes()), "{} MB", peak_megabytes());
}
