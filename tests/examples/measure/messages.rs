//! A message beside a move, and opening a game that has many.

use std::time::{Duration, Instant};

use tokio::time::sleep;
use uttt_api::{Action, Code, Event, GameView, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, Kind, LOOPBACK, Mailbox, Pipe};

use crate::{
    link::ROUND_TRIP,
    mail::{far_away, unlinkable_pair, with_ports_blocked},
    median,
    proxy::Proxy,
    random_game, scaled,
};

const TURNS: usize = 20;
/// A quick player's, by post.
const POST_PACE: Duration = Duration::from_secs(2);
const LINK_PACE: Duration = Duration::from_millis(200);
const MANY: u32 = 1000;
const OPENINGS: usize = 200;

pub async fn all() {
    by_link().await;
    opening().await;
    by_post().await;
}

fn say(number: u32) -> Request {
    Request::Say { game: None, text: format!("Message {number}: that corner was a bold choice") }
}

fn count(game: &GameView) -> u32 {
    game.table.messages.as_ref().map_or(0, |messages| messages.count)
}

/// Each player moves and then writes. Both are timed until the other's app shows them.
async fn compare(way: &str, mut pair: [Pipe; 2], pace: Duration) {
    let mut moves = Vec::new();
    let mut messages = Vec::new();
    let clicks = random_game(Settings::default(), 1).into_iter().take(scaled(TURNS).max(4));
    for (tile_id, number) in clicks.zip(1..) {
        let reader = number as usize % 2;
        sleep(pace).await;
        let start = Instant::now();
        pair[1 - reader].send(Request::dispatch(Action::Click { tile_id })).await;
        pair[reader].until_moves(number).await;
        moves.push(start.elapsed());

        sleep(pace).await;
        let start = Instant::now();
        pair[1 - reader].send(say(number)).await;
        pair[reader].until("the message", |game| count(game) == number).await;
        messages.push(start.elapsed());
    }
    let [a_move, message] = [median(&moves), median(&messages)];
    println!("messages: {way}, a message {message:.1} ms, a move {a_move:.1} ms, {:.2}×", message / a_move);
}

async fn by_link() {
    let devices = [(); 2].map(|()| Device::listening_on(&LOOPBACK[1..]));
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    let invite: Invite = host.host(Settings::default()).await.parse().unwrap();
    let proxy = Proxy::start(&invite.addresses[0], ROUND_TRIP);
    guest.join(&Invite { addresses: vec![proxy.address.clone()], ..invite }.to_string(), false).await;
    compare("by link", [host, guest], LINK_PACE).await;
}

pub async fn by_post() {
    with_ports_blocked("messages-by-post", async {
        let mailbox = Mailbox::start(Kind::Sdk).await;
        let (_proxy, url) = far_away(mailbox.port());
        let devices = unlinkable_pair(&url);
        compare("by post", Pipe::table(&devices, Settings::default()).await, POST_PACE).await;
    })
    .await;
}

/// A finished game of twenty moves, with that many messages, on the host's device.
async fn finished_game(devices: &[Device; 2], messages: u32) -> String {
    let mut pair = Pipe::table(devices, Settings::default()).await;
    Pipe::play_on(&mut pair, 20).await;
    let game = pair[0].game().id.clone();
    for number in 0..messages {
        // The limit on the rate starts afresh with the app.
        while pair[1].ask(say(number)).await == [Code::MessagesTooFast] {
            pair[0].until("the messages so far", |game| count(game) == number).await;
            let [host, guest] = pair;
            guest.kill().await;
            pair = [host, Pipe::start(&devices[1])];
            assert_eq!(pair[1].ask(Request::Open { game: game.clone() }).await, []);
        }
    }
    pair[0].until("every message", |game| count(game) == messages).await;
    pair[1].act(Action::Resign).await;
    pair[0].until("the end", |game| game.table.outcome.is_some()).await;
    pair[0].until_network("the receipt", |network| network.acknowledged).await;
    for pipe in pair {
        pipe.close().await;
    }
    game
}

/// Each opening is in a new process, so the game is read from the disk.
async fn opening() {
    let mut games = Vec::new();
    for messages in [0, MANY] {
        let devices = [Device::default(), Device::default()];
        games.push((finished_game(&devices, messages).await, devices, Vec::new()));
    }
    for _ in 0..scaled(OPENINGS).max(9) {
        for (game, devices, times) in &mut games {
            let mut pipe = Pipe::start(&devices[0]);
            // Opening a match waits for the network to start, which would hide the rest.
            pipe.ask(Request::Browse { on: true }).await;
            let start = Instant::now();
            pipe.send(Request::Open { game: game.clone() }).await;
            pipe.event("the game", |event| matches!(event, Event::Opened { .. }).then_some(())).await;
            times.push(start.elapsed());
            pipe.close().await;
        }
    }
    let [none, many] = [0, 1].map(|index| median(&games[index].2));
    println!(
        "messages: a game with {MANY} opens in {many:.2} ms, one with none in {none:.2} ms, {:.2}×",
        many / none
    );
}
