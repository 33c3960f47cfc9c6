//! Whether heavy work holds up a match.

use std::time::Duration;

use tokio::time::{Instant, sleep};
use uttt_api::{Action, Event, GameView, LinkStatus, Request};
use uttt_rules::{Record, Settings};
use uttt_tests::{Device, Pipe};

use crate::{LARGEST, percentile, random_game, scaled, settings, storage::timed};

/// Between the moves that probe for a delay, so a stall can be this much longer than is seen.
const PACE: Duration = Duration::from_millis(5);

pub async fn import() {
    for (what, settings, count) in [
        ("games", Settings::default(), scaled(1000)),
        ("of the largest games", settings(LARGEST), scaled(60)),
    ] {
        let record = |seed| Record { settings, moves: random_game(settings, seed), ..Record::default() };
        let text: String = (0..count as u64).map(|seed| record(seed).to_string()).collect();
        let (delays, duration) = delays_while_importing(text).await;
        println!(
            "import: {count} {what} take {:.2} s, and the slowest of {} moves meanwhile takes {:.1} ms",
            duration.as_secs_f64(),
            delays.len(),
            percentile(&delays, 100)
        );
    }
}

/// The importer watches two others, so that moves keep coming with no request of its own between
/// them. Each is checked, saved and shown as an opponent's is.
async fn delays_while_importing(text: String) -> (Vec<Duration>, Duration) {
    let devices = [Device::default(), Device::default()];
    let device = Device::default();
    let mut players = Pipe::table(&devices, settings(LARGEST)).await;
    let mut importer = Pipe::start(&device);
    importer.join(players[0].network().invite.as_ref().unwrap(), true).await;
    importer.until("the match", |game| game.table.has_started()).await;

    let start = Instant::now();
    let mut delays = Vec::new();
    let mut duration = None;
    importer.start_import(&text).await;
    for (index, tile_id) in random_game(settings(LARGEST), 0).into_iter().enumerate() {
        let player = &mut players[index % 2];
        player.until_moves(index as u32).await;
        let sent = Instant::now();
        player.send(Request::dispatch(Action::Click { tile_id })).await;
        while importer.game().clicks.len() <= index {
            match importer.event("the move", Some).await {
                Event::RecordsSaved { .. } => duration = Some(start.elapsed()),
                Event::Problem { problem } => panic!("{problem:?}"),
                _ => {}
            }
        }
        delays.push(sent.elapsed());
        if let Some(duration) = duration {
            return (delays, duration);
        }
        sleep(PACE).await;
    }
    panic!("the import outlasted a whole game");
}

pub async fn reopen() {
    let moves = scaled(3900);
    let pairs = scaled(6000);
    let devices = [Device::default(), Device::default()];
    let long_game = save_long_game(&devices[0], moves, pairs).await;

    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    let live_match = host.game().id.clone();
    guest.until_link(LinkStatus::Connected).await;
    let time = timed(&mut host, Request::Open { game: long_game }).await;
    assert_eq!(host.game().clicks.len(), moves);

    // Once the guest has this move, it has heard of any drop before it.
    timed(&mut host, Request::Open { game: live_match }).await;
    host.click("44").await;
    guest.until("the host's move", GameView::is_my_turn).await;
    println!(
        "reopen: a game of {moves} moves and {pairs} undo and redo pairs opens in {:.0} ms; a live match's link drops {} times",
        time.as_secs_f64() * 1e3,
        guest.links_lost
    );
}

async fn save_long_game(device: &Device, moves: usize, pairs: usize) -> String {
    let settings = settings(LARGEST);
    let clicks = (0..).map(|seed| random_game(settings, seed)).find(|game| game.len() > moves).unwrap();
    let mut pipe = Pipe::start(device);
    timed(&mut pipe, Request::local(settings)).await;
    for &tile_id in &clicks[..moves] {
        pipe.act(Action::Click { tile_id }).await;
    }
    for _ in 0..pairs {
        pipe.act(Action::Undo).await;
        pipe.act(Action::Redo).await;
    }
    pipe.process.close_input();
    pipe.process.exit().await;
    pipe.game().id.clone()
}
