//! What many games, and long ones, cost.

use std::time::Duration;

use tokio::time::Instant;
use uttt_api::{Action, Request};
use uttt_rules::{Record, Settings, TileId};
use uttt_tests::{Device, Pipe};

use crate::{LARGEST, median, random_game, scaled, settings};

pub async fn timed(pipe: &mut Pipe, request: Request) -> Duration {
    let start = Instant::now();
    assert_eq!(pipe.ask(request).await, []);
    start.elapsed()
}

async fn timed_click(pipe: &mut Pipe, tile_id: TileId) -> Duration {
    timed(pipe, Request::dispatch(Action::Click { tile_id })).await
}

/// A device with `count` finished random games.
pub async fn device_with(count: u64) -> Device {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let record =
        |seed| Record { moves: random_game(Settings::default(), seed), ..Record::default() }.to_string();
    for seeds in Vec::from_iter(0..count).chunks(1000) {
        pipe.import(&seeds.iter().copied().map(record).collect::<String>()).await;
    }
    pipe.process.close_input();
    pipe.process.exit().await;
    device
}

pub async fn saved() {
    let devices = [device_with(10).await, device_with(10_000).await];
    let mut moves = [const { Vec::new() }; 2];
    let mut openings = [const { Vec::new() }; 2];
    for seed in 0..20 {
        for (index, device) in devices.iter().enumerate() {
            let mut pipe = Pipe::start(device);
            timed(&mut pipe, Request::local(Settings::default())).await;
            for &tile in &random_game(Settings::default(), seed)[..16] {
                moves[index].push(timed_click(&mut pipe, tile).await);
            }
            pipe.kill().await;
            let mut pipe = Pipe::start(device);
            openings[index].push(timed(&mut pipe, Request::Continue { or_latest: false }).await);
            pipe.kill().await;
        }
    }
    for (what, [few, many]) in [("a move", moves), ("starting and opening the latest game", openings)] {
        let few = median(&few);
        let many = median(&many);
        println!(
            "saved: {what} takes {few:.2} ms with 10 games and {many:.2} ms with 10,000; ratio {:.2}",
            many / few
        );
    }
}

/// With its write-ahead log, if one was left.
fn database_bytes(device: &Device) -> u64 {
    let bytes = |name| std::fs::metadata(device.folder().join(name)).map(|file| file.len());
    bytes("games.db").unwrap() + bytes("games.db-wal").unwrap_or(0)
}

/// Most games are imported, which is quick. The rest are played, in case that leaves more behind.
pub async fn size() {
    let imported = scaled(19_000) as u64;
    let played = scaled(1000) as u64;
    let device = device_with(imported).await;
    let before = database_bytes(&device);
    let mut pipe = Pipe::start(&device);
    for seed in imported..imported + played {
        timed(&mut pipe, Request::local(Settings::default())).await;
        for tile in random_game(Settings::default(), seed) {
            timed_click(&mut pipe, tile).await;
        }
    }
    pipe.process.close_input();
    pipe.process.exit().await;
    let after = database_bytes(&device);
    let games = imported + played;
    println!(
        "size: {} bytes a game over {games} finished games; {} for each of the last {played}, played move by move",
        after / games,
        after.saturating_sub(before) / played
    );
}

pub async fn late() {
    const SAMPLE: usize = 200;
    let settings = settings(LARGEST);
    let game = (0..20).map(|seed| random_game(settings, seed)).max_by_key(Vec::len).unwrap();
    let devices = [Device::default(), Device::default()];
    let [mut early, mut late] = devices.each_ref().map(Pipe::start);
    timed(&mut early, Request::local(settings)).await;
    timed(&mut late, Request::local(settings)).await;
    let (most, last) = game.split_at(game.len() - SAMPLE);
    for &tile in most {
        timed_click(&mut late, tile).await;
    }
    let mut first_times = Vec::new();
    let mut last_times = Vec::new();
    for (&first, &last) in game.iter().zip(last) {
        first_times.push(timed_click(&mut early, first).await);
        last_times.push(timed_click(&mut late, last).await);
    }
    let first = median(&first_times);
    let last = median(&last_times);
    println!(
        "late: {first:.2} ms early and {last:.2} ms late in a game of {} moves; ratio {:.2}",
        game.len(),
        last / first
    );
}
