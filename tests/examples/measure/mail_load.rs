//! Many matches by post, and a mailbox that fails. It is `nostr-sdk`'s relay, at a 50 ms round trip.

use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use uttt_api::{Action, Delivery, Event, GameId, Progress, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Gate, Kind, Mailbox, Pipe, shortened};

use crate::{mail::far_away, proxy::Proxy};

/// Idle traffic is counted for this many minutes, which hold four probes. `UTTT_FULL=1` waits the whole hour.
const IDLE_SAMPLE: u64 = 3;
const OUTAGE: Duration = Duration::from_secs(60);

/// Two players, and the matches that the first hosts.
struct Players {
    host: Device,
    guest: Device,
    games: Vec<GameId>,
    gate: Gate,
    proxy: Proxy,
    _mailbox: Mailbox,
}

impl Players {
    /// The matches begin over a link. The host resigns the latest `finished`, and is to move in the others.
    async fn with_matches(live: usize, finished: usize) -> Self {
        let mailbox = Mailbox::start(Kind::Sdk).await;
        let gate = Gate::in_front_of(mailbox.port()).await;
        let (proxy, url) = far_away(gate.port);
        let [host, guest] = [(); 2].map(|()| Device::default().with(&[&format!("--mailbox={url}")]));
        let mut pair = [Pipe::start(&host), Pipe::start(&guest)];
        let mut games = Vec::new();
        for number in 0..live + finished {
            let invite = pair[0].host(Settings::default()).await;
            pair[1].join(&invite, false).await;
            for pipe in &mut pair {
                pipe.until("the start", |game| game.table.has_started()).await;
            }
            if number < live {
                games.push(pair[0].game().id.clone());
            } else {
                pair[0].act(Action::Resign).await;
                pair[1].until("the end", |game| game.table.outcome.is_some()).await;
            }
        }
        for pipe in pair {
            pipe.close().await;
        }
        Self { host, guest, games, gate, proxy, _mailbox: mailbox }
    }

    async fn click_offline(&self, device: &Device, tile: &str) {
        self.gate.close();
        let mut pipe = Pipe::start(device);
        for game in &self.games {
            assert_eq!(pipe.ask(Request::Open { game: game.clone() }).await, []);
            pipe.act(Action::Click { tile_id: tile.parse().unwrap() }).await;
        }
        pipe.close().await;
        self.gate.open();
    }

    /// The relay takes 60 events a minute from one connection, so it may take several rounds.
    async fn post_all(&self, device: &Device) {
        for _ in 0..self.games.len() {
            if device.run(&["sync"], b"").await.0 {
                return;
            }
        }
        panic!("the moves were never all posted");
    }

    /// The guest opens the oldest match, in which the host has moved. Gives the time until that shows, and
    /// until the main screen has every match's news.
    async fn launch_to_moves(&self) -> [Duration; 2] {
        let start = Instant::now();
        let mut pipe = Pipe::start(&self.guest);
        pipe.send(Request::Open { game: self.games[0].clone() }).await;
        pipe.until_moves(1).await;
        let first = start.elapsed();
        pipe.send(Request::WatchInbox).await;
        pipe.event("all the news", |event| {
            let Event::Inbox { games, .. } = event else { return None };
            let moves = games.iter().filter(|card| card.status.progress == Progress::YourMove).count();
            (moves == self.games.len()).then_some(())
        })
        .await;
        let all = start.elapsed();
        pipe.close().await;
        [first, all]
    }

    /// Each channel holds a letter of each player. Every channel is read again at most once in an hour, at the
    /// cost of the launch's reading.
    async fn idle(&self) {
        self.click_offline(&self.guest, "40").await;
        self.post_all(&self.guest).await;
        let before = self.proxy.bytes();
        let mut pipe = Pipe::start(&self.guest);
        assert_eq!(pipe.ask(Request::Sync).await, []);
        let reading = self.proxy.bytes() - before;
        let minutes = shortened(IDLE_SAMPLE, 60);
        sleep(Duration::from_secs(60 * minutes)).await;
        let idle = self.proxy.bytes() - before - reading;
        pipe.close().await;
        let hour = if minutes == 60 { idle } else { idle * 60 / minutes as usize + reading };
        println!(
            "load: idle with {} matches, {:.2} MB an hour: {:.0} KB to read them all, then {:.1} KB in {minutes} minutes",
            self.games.len(),
            hour as f64 / 1e6,
            reading as f64 / 1e3,
            idle as f64 / 1e3,
        );
    }

    async fn moves_waiting_for_guest(&self) -> usize {
        self.guest.visit(&["sync", "--look"], "").await.len()
    }
}

async fn launch_with(live: usize, finished: usize) -> Players {
    let players = Players::with_matches(live, finished).await;
    players.click_offline(&players.host, "44").await;
    players.post_all(&players.host).await;
    let [first, all] = players.launch_to_moves().await;
    println!(
        "load: with {live} live and {finished} finished, launch to a posted move {first:.0?}, to all {live} {all:.0?}"
    );
    players
}

async fn short_visit() {
    let players = Players::with_matches(20, 0).await;
    players.click_offline(&players.host, "44").await;
    let start = Instant::now();
    let mut pipe = Pipe::start(&players.host);
    assert_eq!(pipe.ask(Request::Ping).await, []);
    pipe.close().await;
    let time = start.elapsed();
    println!(
        "load: of 20 moves made offline, a visit of {time:.1?} posts {}",
        players.moves_waiting_for_guest().await
    );
}

async fn sync_past_the_relays_limit() -> Players {
    let players = Players::with_matches(70, 0).await;
    players.click_offline(&players.host, "44").await;
    let (_, _, errors) = players.host.run(&["sync"], b"").await;
    assert!(!errors.contains("No mailbox answered"), "{errors}");
    let waiting = players.games.iter().filter(|game| errors.contains(&game[..8])).count();
    let posted = players.moves_waiting_for_guest().await;
    println!("load: of 70 moves made offline, sync posts {posted} and names {waiting} that wait");
    players.post_all(&players.host).await;
    players.guest.visit(&["sync"], "").await;
    players
}

/// The host, alone, with the match on screen and its mail read.
async fn host_looking(players: &Players, game: usize) -> Pipe {
    let mut pipe = Pipe::start(&players.host);
    assert_eq!(pipe.ask(Request::Open { game: players.games[game].clone() }).await, []);
    assert_eq!(pipe.ask(Request::Sync).await, []);
    pipe
}

async fn until_posted(pipe: &mut Pipe) {
    pipe.until_post("the move to be posted", |post| post.delivery == Delivery::Posted).await;
}

async fn faults() {
    let mut players = Players::with_matches(2, 0).await;
    let click = Action::Click { tile_id: "44".parse().unwrap() };
    let mut pipe = host_looking(&players, 0).await;
    players.gate.silence();
    let start = Instant::now();
    pipe.act(click).await;
    until_posted(&mut pipe).await;
    let after_move = start.elapsed();
    assert_eq!(pipe.ask(Request::Sync).await, []);
    players.gate.silence();
    let start = Instant::now();
    timeout(2 * OUTAGE, players.gate.next_connection()).await.expect("the socket is replaced");
    println!(
        "load: past a silent socket, a move is posted in {after_move:.1?}; idle, it is replaced in {:.0?}",
        start.elapsed()
    );
    pipe.close().await;

    let mut pipe = host_looking(&players, 1).await;
    players.gate.close();
    pipe.act(click).await;
    sleep(OUTAGE).await;
    players.gate.open();
    let start = Instant::now();
    until_posted(&mut pipe).await;
    println!("load: a mailbox that returns after {OUTAGE:.0?} has the move in {:.1?}", start.elapsed());
}

pub async fn all() {
    launch_with(1, 40).await;
    let two_hundred = launch_with(200, 0).await;
    short_visit().await;
    let seventy = sync_past_the_relays_limit().await;
    // These mostly wait.
    tokio::join!(seventy.idle(), two_hundred.idle(), faults());
}
