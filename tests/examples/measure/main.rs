//! `./x bench [NAME…]`. `docs/benchmarks.md` has the method and the figures.

mod backup;
mod coach;
mod heavy;
mod learning;
mod link;
mod mail;
mod mail_load;
mod messages;
mod pages;

mod proxy;
mod relay;
mod storage;
mod waiting;
mod web;

use std::time::Duration;

use uttt_rules::{Settings, TileId, initialize_game_manager};

const NAMES: [&str; 26] = [
    "latency", "bytes", "outage", "idle", "saved", "late", "size", "import", "reopen", "backup", "relay",
    "invite", "post", "live", "messages", "load", "waiting", "taps", "changes", "pages", "web", "guest",
    "review", "coach", "learning", "shell",
];
const LARGEST: &str = r#"{"size": 4, "line": 4, "depth": 3}"#;

#[tokio::main]
async fn main() {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    for name in if asked.is_empty() { NAMES.map(String::from).into() } else { asked } {
        match name.as_str() {
            "latency" => link::latency().await,
            "bytes" => link::bytes().await,
            "outage" => link::outage().await,
            "idle" => link::idle().await,
            "saved" => storage::saved().await,
            "late" => storage::late().await,
            "size" => storage::size().await,
            "import" => heavy::import().await,
            "reopen" => heavy::reopen().await,
            "backup" => backup::all().await,
            "relay" => relay::scale().await,
            "invite" => relay::invite().await,
            "post" => mail::twenty_matches().await,
            "live" => mail::live().await,
            "messages" => messages::all().await,
            "messages-by-post" => messages::by_post().await,
            "load" => mail_load::all().await,
            "waiting" => waiting::all().await,
            "shell" => shell(),
            "taps" => pages::default_taps().await,
            "changes" => pages::changes().await,
            "pages" => pages::all().await,
            "web" => web::all().await,
            "review" => learning::review().await,
            "coach" => coach::accuracy().await,
            "learning" => learning::pages().await,
            "guest" => web::moves().await,
            _ => panic!("there is no benchmark {name}: choose from {NAMES:?}, or engine"),
        }
    }
}

fn shell() {
    let bytes = std::fs::metadata(uttt_tests::program("ultimate-tic-tac-toe")).unwrap().len();
    println!("shell: {:.1} MB", bytes as f64 / 1e6);
}

/// A debug build measures nothing of use, so it only shows at a small scale that a benchmark runs.
fn scaled(full: usize) -> usize {
    if cfg!(debug_assertions) { full.div_ceil(50) } else { full }
}

/// In milliseconds.
fn percentile(times: &[Duration], percent: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() * percent / 100).min(times.len() - 1)].as_secs_f64() * 1e3
}

fn median(times: &[Duration]) -> f64 {
    percentile(times, 50)
}

fn settings(json: &str) -> Settings {
    serde_json::from_str(json).unwrap()
}

fn random_game(settings: Settings, seed: u64) -> Vec<TileId> {
    let mut state = initialize_game_manager(settings);
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::from_fn(|| random.choice(state.legal_clicks()).inspect(|&tile| drop(state.click(tile))))
        .collect()
}
