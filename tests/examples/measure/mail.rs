//! Play by post, through `nostr-sdk`'s relay at a 50 ms round trip.

use std::time::{Duration, Instant};

use futures::{SinkExt, StreamExt};
use serde_json::json;
use tokio::time::sleep;
use tokio_tungstenite::{connect_async_with_config, tungstenite::Message};
use uttt_api::{Action, Request};
use uttt_mail::{
    ChannelId, Keys,
    nostr::{Event, KIND, Reply},
};
use uttt_protocol::{Digest, Identity, Secret};
use uttt_rules::Settings;
use uttt_tests::{Device, Kind, Lab, Mailbox, Pipe, StandIn};

use crate::{median, proxy::Proxy, random_game, scaled};

const ROUND_TRIP: Duration = Duration::from_millis(50);
const MATCHES: usize = 20;
const VISITS: usize = 6;
const LIVE_MOVES: usize = 20;
/// A quick player's.
const PACE: Duration = Duration::from_secs(2);

pub fn far_away(port: u16) -> (Proxy, String) {
    let proxy = Proxy::start(&format!("/ip4/127.0.0.1/tcp/{port}").parse().unwrap(), ROUND_TRIP);
    let url = format!("ws://127.0.0.1:{}", proxy.address.to_string().rsplit('/').next().unwrap());
    (proxy, url)
}

/// Every match waits for the guest's reply, but for the latest, which is played on.
pub async fn twenty_matches() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let counter = StandIn::in_front_of(mailbox.url()).await;
    let (proxy, url) = far_away(counter.url.rsplit(':').next().unwrap().parse().unwrap());
    let devices = [Device::default().with(&[&format!("--mailbox={url}")]), Device::default()];
    let clicks = random_game(Settings::default(), 1);
    for _ in 0..scaled(MATCHES) {
        let invite = devices[0].host_by_post(&[]).await;
        devices[1].visit(&["join", &invite], "").await;
        devices[0].visit(&["resume"], &clicks[0].to_string()).await;
    }
    let before = proxy.bytes();
    let start = Instant::now();
    let notices = devices[1].visit(&["sync", "--look"], "").await;
    let time = start.elapsed();
    let bytes = proxy.bytes() - before;
    assert_eq!(notices.len(), scaled(MATCHES));
    println!(
        "post: a background check with news in all {} matches takes {time:.0?} and {:.1} KB",
        notices.len(),
        bytes as f64 / 1e3
    );

    let mut launches = Vec::new();
    let mut events = Vec::new();
    for (moves, &tile_id) in clicks.iter().enumerate().skip(1).take(VISITS) {
        counter.take_events();
        let start = Instant::now();
        let mut pipe = Pipe::start(&devices[moves % 2]);
        pipe.send(Request::Continue { or_latest: false }).await;
        pipe.until_moves(moves as u32).await;
        launches.push(start.elapsed());
        sleep(PACE).await;
        pipe.act(Action::Click { tile_id }).await;
        pipe.close().await;
        events.push(counter.take_events());
    }
    let worst = launches.iter().max().unwrap();
    println!("post: launch to the posted move, median {:.0} ms, worst {worst:.0?}", median(&launches));
    println!("post: events in each visit, {events:?}");
}

/// From one socket's `EVENT` to its arrival on another's subscription.
async fn bare_events(url: &str) -> Vec<Duration> {
    let open = async || connect_async_with_config(url, None, true).await.unwrap().0;
    let mut writer = open().await;
    let mut reader = open().await;
    let channel = ChannelId::Match { secret: Secret([1; 16]), nonce: Digest([1; 32]) };
    let keys = Keys::of(channel, &Identity::from_seed([1; 32])).unwrap();
    let request = json!(["REQ", "bare", {"kinds": [KIND], "#d": [keys.name]}]);
    reader.send(Message::text(request.to_string())).await.unwrap();
    let mut next = async || Reply::read(reader.next().await.unwrap().unwrap().to_text().unwrap());
    assert!(matches!(next().await, Some(Reply::EndOfStored { .. })));
    let mut times = Vec::new();
    for _ in 0..scaled(LIVE_MOVES) {
        sleep(PACE).await;
        let date = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
        let message = Event::slot(&keys, "A".repeat(1024), date, [0; 32]).to_message();
        let start = Instant::now();
        writer.send(Message::text(message)).await.unwrap();
        assert!(matches!(next().await, Some(Reply::Event(_))));
        times.push(start.elapsed());
    }
    times
}

pub async fn live() {
    with_ports_blocked("live", live_with_no_link()).await;
}

/// The players must not be able to link, so the benchmark `name` is run again where their ports are blocked.
pub async fn with_ports_blocked(name: &str, benchmark: impl Future<Output = ()>) {
    const IS_INSIDE: &str = "UTTT_PORTS_BLOCKED";
    if std::env::var_os(IS_INSIDE).is_some() {
        return benchmark.await;
    }
    let lab = Lab::new().expect("this benchmark needs namespaces");
    lab.hub.sh("nft 'add table inet cut; add chain inet cut in { type filter hook input priority 0; }'");
    lab.hub.sh("nft add rule inet cut in tcp dport 4001-4002 drop");
    let mut again = lab.hub.command(std::env::current_exe().unwrap().to_str().unwrap());
    assert!(again.arg(name).env(IS_INSIDE, "1").status().await.unwrap().success());
}

/// A host and a guest on the ports that are blocked.
pub fn unlinkable_pair(mailbox: &str) -> [Device; 2] {
    let host = Device::listening_on(&["/ip4/127.0.0.1/tcp/4001"]).with(&[&format!("--mailbox={mailbox}")]);
    [host, Device::listening_on(&["/ip4/127.0.0.1/tcp/4002"])]
}

async fn live_with_no_link() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (_proxy, url) = far_away(mailbox.port());
    let devices = unlinkable_pair(&url);
    let mut pair = Pipe::table(&devices, Settings::default()).await;
    let mut times = Vec::new();
    for (moves, tile_id) in
        random_game(Settings::default(), 1).into_iter().take(scaled(LIVE_MOVES)).enumerate()
    {
        sleep(PACE).await;
        let start = Instant::now();
        pair[moves % 2].send(Request::dispatch(Action::Click { tile_id })).await;
        pair[1 - moves % 2].until_moves(moves as u32 + 1).await;
        times.push(start.elapsed());
        assert_eq!(pair[1].network().path, None);
    }
    let moves = median(&times);
    let bare = median(&bare_events(&url).await);
    println!("live: a move by mailbox {moves:.1} ms, a bare event {bare:.1} ms, {:.2}×", moves / bare);
}
