//! The coach, puzzles and the analysis board.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use serde_json::json;
use uttt_engine::{Engine, Level};
use uttt_rules::{Record, RuleSet, Settings, initialize_game_manager};
use uttt_tests::{Device, Phone, Pipe};

use crate::{
    coach, median,
    pages::{report, slow_phone, timed_touch},
    percentile, random_game,
};

const REVIEWED_MOVES: usize = 60;
const ROUNDS: usize = 15;

/// The first clicks of a game between the two lowest levels, who make the most mistakes, if it is long enough.
fn long_game(rules: RuleSet, seed: u64) -> Option<Record> {
    let settings = Settings::usual(rules);
    let mut engine = Engine::new(seed);
    let mut state = initialize_game_manager(settings);
    let mut moves = Vec::new();
    while moves.len() < REVIEWED_MOVES {
        let click = engine.choose(&state, Level::ALL[usize::from(state.turn())], &AtomicBool::new(false))?;
        state.click(click).unwrap();
        moves.push(click);
    }
    Some(Record { settings, tags: Vec::new(), moves })
}

pub async fn review() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    for rules in RuleSet::ALL {
        let mut times = Vec::new();
        for record in (0..).filter_map(|seed| long_game(rules, seed)).take(5) {
            let game = pipe.import_one(&record.to_string()).await;
            let started = Instant::now();
            coach::review(&mut pipe, game).await;
            times.push(started.elapsed());
        }
        println!(
            "review: {REVIEWED_MOVES} moves of {} take {:.0} ms (median of 5), {:.0} ms (worst)",
            rules.name(),
            median(&times),
            percentile(&times, 100),
        );
    }
}

async fn candidates(phone: &Phone) -> Vec<Duration> {
    phone.click_all(&["#analysis", "#analysis-clear"]).await;
    let mut times = Vec::new();
    for (tile, moves) in random_game(Default::default(), 3).into_iter().zip(1..=2 * ROUNDS) {
        let shown = format!("[data-moves='{moves}'] ~ .board .available > .best");
        times.push(timed_touch(phone, &format!("button[data-tile='{tile}']"), &shown).await);
    }
    phone.click("#back").await;
    times
}

pub async fn pages() {
    let device = Device::default();
    let phone = slow_phone(&device).await;
    phone.click("#learn").await;
    let mut opened = Vec::new();
    let mut next = Vec::new();
    let mut answered = Vec::new();
    for _ in 0..ROUNDS {
        phone.read("#run", "1").await;
        opened.push(timed_touch(&phone, "#run", ".available").await);
        timed_touch(&phone, "#solution", "#next").await;
        next.push(timed_touch(&phone, "#next", "main:has(#hint):not(:has(.hinted)) .available").await);
        answered.push(timed_touch(&phone, ".available", "#lesson:is(.right, .wrong)").await);
        phone.click("#back").await;
    }
    report("a puzzle opens from the list", &opened);
    report("the next puzzle opens", &next);
    report("a puzzle answers a move", &answered);
    report("the best moves show after a tap", &candidates(&phone).await);
    phone.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 1})).await;
    report("the best moves show after a tap, unslowed", &candidates(&phone).await);
}
