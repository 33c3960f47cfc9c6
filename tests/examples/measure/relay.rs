//! What a relay carries, and how soon an online match starts.

use std::time::Duration;

use futures::{StreamExt, stream};
use tokio::time::{Instant, sleep_until, timeout};
use uttt_net::{Config, Event, Multiaddr, Net, OnlinePlan, PeerId, Plan};
use uttt_protocol::{Identity, wire};
use uttt_tests::{Device, Lab, Nat, Relay, within};

use crate::{median, percentile, scaled};

const SECONDS: u32 = 30;
/// As large as a guest's signed move, and as the host's entry for it.
const SUBMIT_BYTES: usize = 230;
const ENTRY_BYTES: usize = 350;

struct Peer {
    net: Net,
    id: PeerId,
    address: Multiaddr,
}

/// The app's own networking. It listens only by IPv6, so no hole to an IPv4 relay's other client is found.
async fn peer(plan: Plan) -> Peer {
    let keypair = Identity::from_seed(std::array::from_fn(|_| fastrand::u8(..))).keypair();
    let id = keypair.public().to_peer_id();
    let mut net = Net::start(Config {
        keypair,
        protocol: wire::PROTOCOL,
        max_message_bytes: wire::MAX_MESSAGE_BYTES,
        farewell: |_| Vec::new(),
        listen: vec!["/ip6/::1/tcp/0".parse().unwrap()],
        bound_before: Vec::new(),
        silence: Duration::from_secs(5),
    })
    .unwrap();
    let needs_relay = !plan.online.reserve_at.is_empty();
    net.follow(plan.clone());
    loop {
        match within("a peer to be ready", net.next_event()).await.unwrap() {
            Event::Listening { mut addresses, .. } if plan == Plan::default() => {
                return Peer { net, id, address: addresses.remove(0) };
            }
            Event::Relays { mut circuits, .. } if !circuits.is_empty() => {
                return Peer { net, id, address: circuits.remove(0) };
            }
            Event::Linked { peer, route } if !needs_relay && plan.dial.contains_key(&peer) => {
                let address = route.address.unwrap();
                assert_eq!(route.is_relayed, uttt_net::is_circuit(&plan.dial[&peer][0]));
                return Peer { net, id, address };
            }
            _ => {}
        }
    }
}

/// A guest, and its host, which answers every move until its task is aborted.
async fn pair(relay: Option<Multiaddr>) -> (Peer, PeerId, tokio::task::AbortHandle) {
    let online = OnlinePlan { reserve_at: relay.into_iter().collect(), ..OnlinePlan::default() };
    let Peer { mut net, id, address } = peer(Plan { online, ..Plan::default() }).await;
    let host = tokio::spawn(async move {
        while let Some(event) = net.next_event().await {
            if let Event::Message(guest, mut message) = event {
                message.resize(ENTRY_BYTES, 0);
                net.sender().send(guest, message);
            }
        }
    });
    (peer(Plan { dial: [(id, vec![address])].into(), ..Plan::default() }).await, id, host.abort_handle())
}

struct Played {
    /// The round trip of each move that was answered.
    times: Vec<Duration>,
    links_dropped: usize,
}

/// A move a second. None is sent again, so one that falls with its link counts as lost.
async fn play(mut guest: Peer, host: PeerId, start: Instant) -> Played {
    let mut times = Vec::new();
    let mut links_dropped = 0;
    let mut is_linked = true;
    for second in 0..SECONDS {
        sleep_until(start + Duration::from_secs(second.into())).await;
        let sent = Instant::now();
        guest.net.sender().send(host, vec![second as u8; SUBMIT_BYTES]);
        let answer = async {
            loop {
                match guest.net.next_event().await.unwrap() {
                    Event::Message(_, answer) if answer[0] == second as u8 => return,
                    // A circuit that is back soon enough is never reported as lost, only as new.
                    event @ (Event::Linked { .. } | Event::Unlinked(_)) => {
                        links_dropped += usize::from(is_linked);
                        is_linked = matches!(event, Event::Linked { .. });
                    }
                    _ => {}
                }
            }
        };
        times.extend(timeout(Duration::from_secs(5), answer).await.map(|()| sent.elapsed()));
    }
    Played { times, links_dropped }
}

pub async fn scale() {
    const DIRECT: usize = 20;
    for (transport, listen) in ["QUIC", "TCP"].into_iter().zip(uttt_tests::LOOPBACK) {
        for matches in [100, 300, 1000].map(scaled) {
            let relay = Relay::start(Device::listening_on(&[listen]), &["--max-per-address=8000"]).await;
            let address: Multiaddr = relay.address.parse().unwrap();
            let routes = (0..matches + DIRECT).map(|index| (index < matches).then(|| address.clone()));
            let pairs: Vec<_> = stream::iter(routes).map(pair).buffered(16).collect().await;
            relay.logs("every circuit", |line| line["circuits"] == matches).await;

            let start = Instant::now();
            let before = relay.process.processor_time();
            let mut games = Vec::new();
            let mut hosts = Vec::new();
            for (guest, host, task) in pairs {
                games.push(tokio::spawn(play(
                    guest,
                    host,
                    start + Duration::from_millis(fastrand::u64(..1000)),
                )));
                hosts.push(task);
            }
            let played = futures::future::try_join_all(games).await.unwrap();
            let dropped: usize = played[..matches].iter().map(|game| game.links_dropped).sum();
            let times: Vec<Vec<Duration>> = played.into_iter().map(|game| game.times).collect();
            let share = 100.0 * (relay.process.processor_time() - before).as_secs_f64()
                / start.elapsed().as_secs_f64();
            let relayed = times[..matches].concat();
            let direct = times[matches..].concat();
            println!(
                "relay: {matches} matches by {transport}: {} moves lost, {dropped} links dropped, {:.0} MB, {share:.1}% of a core; adds {:.2} ms (median), {:.2} ms (99th)",
                matches * SECONDS as usize - relayed.len(),
                relay.process.memory("VmHWM") as f64 / 1e3,
                median(&relayed) - median(&direct),
                percentile(&relayed, 99) - median(&direct),
            );
            hosts.iter().for_each(tokio::task::AbortHandle::abort);
        }
    }
}

pub async fn invite() {
    let mut times = Vec::new();
    for _ in 0..5 {
        let lab = Lab::new().expect("this benchmark needs namespaces");
        let _routers = [1, 2].map(|number| lab.router(number, Nat::Symmetric));
        let phones = [lab.phone(1, 2), lab.phone(2, 2)];
        let server = lab.server(9);
        let relay = Relay::on(&server, &[]).await;
        let devices = [Device::on(&phones[0]).with(&[&relay.flag()]), Device::on(&phones[1])];
        let start = Instant::now();
        let mut host = devices[0].start(&["host", "--auto"]);
        devices[1].start(&["join", &host.invite().await, "--auto"]).click(1).await;
        times.push(start.elapsed());
    }
    println!(
        "invite: the first move is with the guest {:.0} ms (median) and {:.0} ms (worst of 5) after the host starts",
        median(&times),
        percentile(&times, 100)
    );
}
