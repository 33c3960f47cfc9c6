use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{RuleSet, initialize_game_manager};

use crate::support::*;

#[test]
fn clicks_legally_under_every_kind_of_settings() {
    let mut engine = Engine::new(1);
    for settings in every_kind_of_settings() {
        let states = random_game(settings, 1);
        let (finished, unfinished) = states.split_last().unwrap();
        let samples = unfinished.iter().step_by(states.len() / 5 + 1).chain(unfinished.last());
        for (state, level) in samples.zip(Level::ALL.into_iter().cycle().skip(states.len())) {
            let analysis = engine.think(state, level, Limits::nodes(50), &NEVER).analysis;
            assert_eq!(state.check_click(analysis.best.unwrap()), Ok(()), "{state:?}");
            assert_eq!(analysis.chances.len(), usize::from(settings.players()));
            assert!((analysis.chances.iter().sum::<f32>() - 1.0).abs() < 1e-3, "{analysis:?}");
        }
        assert_eq!(engine.choose(finished, Level::STRONGEST, &NEVER), None);
    }
}

#[test]
fn stop_ends_a_long_search_with_a_legal_click() {
    let largest = settings(RuleSet::Classic, 4, 4, 3, 4, 0).unwrap();
    for settings in [usual(RuleSet::Standard), usual(RuleSet::Classic), largest] {
        let state = &random_game(settings, 1)[2];
        let stop = AtomicBool::new(false);
        let started = Instant::now();
        let analysis = thread::scope(|scope| {
            let mut engine = Engine::new(1);
            let stop = &stop;
            let search = scope.spawn(move || {
                engine.analyse(state, uttt_engine::Limits::time(Duration::from_secs(60)), stop)
            });
            thread::sleep(Duration::from_millis(20));
            stop.store(true, Ordering::Relaxed);
            search.join().unwrap()
        });
        assert!(started.elapsed() < Duration::from_secs(10));
        assert_eq!(state.check_click(analysis.best.unwrap()), Ok(()));
    }
}

#[test]
fn a_search_stopped_beforehand_does_next_to_no_work() {
    for rules in RuleSet::ALL {
        let state = initialize_game_manager(usual(rules));
        for level in Level::ALL {
            let thought = Engine::new(1).think(&state, level, Limits::nodes(1 << 20), &AtomicBool::new(true));
            assert!(thought.nodes < 2_000, "{thought:?}");
            assert_eq!(state.check_click(thought.analysis.best.unwrap()), Ok(()));
        }
    }
}
