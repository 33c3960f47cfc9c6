//! What a match costs on its link.

use std::time::Duration;

use futures::StreamExt;
use libp2p::{SwarmBuilder, noise, ping, swarm::SwarmEvent, tcp, yamux};
use tokio::time::{Instant, sleep};
use uttt_api::{Action, GameView, LinkStatus, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_store::{GameRow, GameWrite, Status, Storage, Store};
use uttt_tests::{Device, LOOPBACK, Lab, Pipe};

use crate::{median, proxy::Proxy, random_game};

pub const ROUND_TRIP: Duration = Duration::from_millis(50);
/// The guest's pending act, the host's entry, and the guest's copy of that.
const WRITES_ON_THE_PATH: f64 = 3.0;

/// Plays a random game through a proxy. Returns how long each of the guest's moves took, and the bytes.
pub async fn through_proxy(round_trip: Duration, seed: u64) -> (Vec<Duration>, usize) {
    let devices = [(); 2].map(|()| Device::listening_on(&LOOPBACK[1..]));
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    let invite: Invite = host.host(Settings::default()).await.parse().unwrap();
    let proxy = Proxy::start(&invite.addresses[0], round_trip);
    guest.join(&Invite { addresses: vec![proxy.address.clone()], ..invite }.to_string(), false).await;
    let mut times = Vec::new();
    for (tile_id, moves) in random_game(Settings::default(), seed).into_iter().zip(1..) {
        if moves % 2 == 1 {
            host.click(&tile_id.to_string()).await;
        } else {
            guest.until("its turn", GameView::is_my_turn).await;
            let start = Instant::now();
            guest.send(Request::dispatch(Action::Click { tile_id })).await;
            guest
                .until("its confirmation", |game| game.state.moves() == moves && game.table.pending.is_none())
                .await;
            times.push(start.elapsed());
        }
    }
    host.until("the end", |game| {
        game.table.outcome.is_some() && game.table.network.as_ref().unwrap().acknowledged
    })
    .await;
    (times, proxy.bytes())
}

async fn pings() -> Vec<Duration> {
    let [mut near, mut far] = [(); 2].map(|()| {
        let pings = ping::Behaviour::new(ping::Config::new().with_interval(Duration::from_millis(10)));
        let builder = SwarmBuilder::with_new_identity().with_tokio();
        let builder = builder.with_tcp(
            tcp::Config::default().nodelay(true),
            noise::Config::new,
            yamux::Config::default,
        );
        builder.unwrap().with_behaviour(|_| pings).unwrap().build()
    });
    far.listen_on(LOOPBACK[1].parse().unwrap()).unwrap();
    let SwarmEvent::NewListenAddr { address, .. } = far.select_next_some().await else {
        panic!("no address")
    };
    near.dial(Proxy::start(&address, ROUND_TRIP).address).unwrap();
    let events = futures::stream::select(near, far);
    let times =
        events.filter_map(
            async |event| if let SwarmEvent::Behaviour(ping) = event { ping.result.ok() } else { None },
        );
    times.take(60).collect().await
}

fn durable_writes() -> Vec<Duration> {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    let header = vec![0; 200];
    let metadata = vec![0; 300];
    let row = GameRow {
        id: "a".into(),
        network: true,
        status: Status::Unfinished,
        header,
        pending: None,
        metadata,
        result: None,
        unseen: false,
        labels: Vec::new(),
        created: 0,
        updated: 0,
    };
    let write = |seq| {
        let start = Instant::now();
        let entries = vec![(seq, vec![0; 300])];
        store
            .write(&[GameWrite { row: row.clone(), entries, played: true, replaces_entries: false }])
            .unwrap();
        start.elapsed()
    };
    (1..=60).map(write).collect()
}

pub async fn latency() {
    let mut moves = Vec::new();
    for seed in 0..3 {
        moves.extend(through_proxy(ROUND_TRIP, seed).await.0);
    }
    let ours = median(&moves);
    let ping = median(&pings().await);
    let write = median(&durable_writes());
    let ratio = ours / (ping + WRITES_ON_THE_PATH * write);
    println!(
        "latency: {ours:.1} ms over {} moves; ping {ping:.1} ms, write {write:.2} ms; ratio {ratio:.2}",
        moves.len()
    );
}

pub async fn bytes() {
    let seed = (0..1000).max_by_key(|&seed| random_game(Settings::default(), seed).len()).unwrap();
    let moves = random_game(Settings::default(), seed).len();
    let (_, bytes) = through_proxy(Duration::ZERO, seed).await;
    println!(
        "bytes: {:.1} KiB both ways for {moves} moves, with encryption and handshakes",
        bytes as f64 / 1024.0
    );
}

/// A match on a switch of its own, with mDNS running as it would for a user.
async fn on_a_lan() -> (Lab, [uttt_tests::Host; 2], [Device; 2], [Pipe; 2]) {
    let lab = Lab::new().expect("this benchmark needs namespaces");
    let hosts = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    let devices = hosts.each_ref().map(Device::on);
    let pipes = Pipe::table(&devices, Settings::default()).await;
    (lab, hosts, devices, pipes)
}

pub async fn outage() {
    let trial = async |trial: u64| {
        let (_lab, hosts, _devices, [mut host, mut guest]) = on_a_lan().await;
        host.click("44").await;
        guest.until_moves(1).await;
        for side in &hosts {
            side.sh("nft 'add table inet cut; add chain inet cut in { type filter hook input priority 0; policy drop; }'");
        }
        guest.act(Action::Click { tile_id: "40".parse().unwrap() }).await;
        // Each trial comes back at another point of the one-second beat of redialling.
        sleep(Duration::from_millis(30_000 + 200 * trial)).await;
        guest.until_link(LinkStatus::Reconnecting).await;
        let start = Instant::now();
        hosts.iter().for_each(|side| drop(side.sh("nft delete table inet cut")));
        tokio::join!(
            host.until_moves(2),
            guest.until("its confirmation", |game| game.table.pending.is_none())
        );
        start.elapsed()
    };
    let times = futures::future::join_all((0..5).map(trial)).await;
    println!(
        "outage: in sync after {:.0} ms (median), {:.0} ms (worst of 5)",
        median(&times),
        crate::percentile(&times, 100)
    );
}

pub async fn idle() {
    let (_lab, _hosts, _devices, pipes) = on_a_lan().await;
    let before = pipes.each_ref().map(|pipe| pipe.process.processor_time());
    let wait = Duration::from_secs(20);
    sleep(wait).await;
    for ((side, pipe), before) in ["host", "guest"].iter().zip(&pipes).zip(before) {
        let share = 100.0 * (pipe.process.processor_time() - before).as_secs_f64() / wait.as_secs_f64();
        println!(
            "idle: the {side} takes {share:.2}% of a core and {:.1} MB",
            pipe.process.memory("VmHWM") as f64 / 1e3
        );
    }
}
