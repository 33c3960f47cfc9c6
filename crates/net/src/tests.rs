//! The whole crate on loopback, against nodes that answer as some public ones do.

use std::time::Duration;

use futures::{AsyncWriteExt, StreamExt};
use libp2p::{
    Stream, Swarm, SwarmBuilder, identify,
    identity::Keypair,
    kad::{self, store::MemoryStore},
    noise,
    swarm::{NetworkBehaviour, SwarmEvent},
    tcp,
};
use tokio::{
    sync::mpsc,
    time::{Instant, timeout},
};

use crate::{
    Config, Event, Multiaddr, Net, OnlinePlan, PeerId, Plan, circuit_through, relay,
    streams::{Outcome, Streams},
    swarm,
};

const LOOPBACK: &str = "/ip4/127.0.0.1/tcp/0";
const HOP: &str = "/libp2p/circuit/relay/0.2.0/hop";

async fn within<T>(work: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(40), work).await.expect("it happens in time")
}

/// Its idle connections close after 3 s.
fn phone(plan: Plan) -> Net {
    let net = Net::start(Config {
        keypair: Keypair::generate_ed25519(),
        protocol: "/test",
        max_message_bytes: 1,
        farewell: |_| Vec::new(),
        listen: vec![LOOPBACK.parse().unwrap()],
        bound_before: Vec::new(),
        silence: Duration::from_secs(1),
    });
    net.inspect(|net| net.follow(plan)).unwrap()
}

async fn node<B: NetworkBehaviour>(behaviour: impl FnOnce(&Keypair) -> B) -> (Swarm<B>, Multiaddr) {
    let builder = SwarmBuilder::with_new_identity().with_tokio();
    let builder = builder.with_tcp(tcp::Config::default(), noise::Config::new, swarm::multiplexer).unwrap();
    let builder = builder.with_behaviour(behaviour).unwrap();
    let mut node = builder
        .with_swarm_config(|config| config.with_idle_connection_timeout(Duration::from_secs(60)))
        .build();
    node.listen_on(LOOPBACK.parse().unwrap()).unwrap();
    let SwarmEvent::NewListenAddr { address, .. } = node.select_next_some().await else {
        panic!("no address")
    };
    let address = address.with_p2p(*node.local_peer_id()).unwrap();
    (node, address)
}

#[derive(NetworkBehaviour)]
struct Scripted {
    identify: identify::Behaviour,
    streams: Streams,
}

/// A node that gives one `answer` to every request of `protocol`, and hands over the stream.
async fn scripted(protocol: &'static str, answer: Vec<u8>) -> (Multiaddr, mpsc::UnboundedReceiver<Stream>) {
    let (mut node, address) =
        node(|key| Scripted { identify: swarm::identify(key), streams: Streams::new(protocol) }).await;
    let (asked, requests) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        while let Some(event) = node.next().await {
            if let SwarmEvent::Behaviour(ScriptedEvent::Streams((_, _, Outcome::Accepted(mut stream)))) =
                event
            {
                stream.write_all(&answer).await.unwrap();
                stream.flush().await.unwrap();
                asked.send(stream).unwrap();
            }
        }
    });
    (address, requests)
}

async fn real_relay() -> Multiaddr {
    let limits = relay::Limits {
        connections: 8,
        connections_per_address: 8,
        circuits: 8,
        circuits_per_peer: 8,
        circuit_duration: Duration::from_secs(60),
        circuit_bytes: 1 << 20,
    };
    let keypair = Keypair::generate_ed25519();
    let listen = vec![LOOPBACK.parse().unwrap()];
    let config = relay::Config { keypair, listen, external: Vec::new(), bootstrap: Vec::new(), limits };
    let mut relay = relay::Relay::start(config).await.unwrap();
    let address = relay.addresses().remove(0);
    tokio::spawn(async move { relay.serve().await });
    address
}

#[tokio::test]
async fn a_reservation_that_has_expired_already_points_at_the_clock() {
    // A status message of OK, with a reservation at /ip4/127.0.0.1/tcp/1 that expires in 1970.
    let granted = vec![18, 0x08, 2, 0x1a, 12, 0x08, 1, 0x12, 8, 4, 127, 0, 0, 1, 6, 0, 1, 0x28, 100];
    let (relay, _requests) = scripted(HOP, granted).await;
    let online = OnlinePlan { reserve_at: vec![relay], ..OnlinePlan::default() };
    let mut host = phone(Plan { online, ..Plan::default() });
    within(async { while !matches!(host.next_event().await.unwrap(), Event::ClockWrong) {} }).await;
}

#[tokio::test]
async fn a_relay_over_its_limit_is_left_alone_until_the_addresses_change() {
    // Status messages of RESOURCE_LIMIT_EXCEEDED and NO_RESERVATION.
    let (full, mut asked_of_full) = scripted(HOP, vec![5, 0x08, 2, 0x28, 201, 1]).await;
    let (other, mut asked_of_other) = scripted(HOP, vec![5, 0x08, 2, 0x28, 204, 1]).await;
    let host = PeerId::random();
    let mut circuits = [full, other].map(|at| circuit_through(&at).unwrap());
    let plan = |circuits: &[Multiaddr]| Plan { dial: [(host, circuits.to_vec())].into(), ..Plan::default() };
    // Its own addresses make a phone try everything afresh, so they come first.
    let mut guest = phone(Plan::default());
    within(async { while !matches!(guest.next_event().await.unwrap(), Event::Listening { .. }) {} }).await;
    guest.follow(plan(&circuits));
    let mut open = vec![within(asked_of_full.recv()).await];
    // The other relay's requests show that the guest goes on dialling. The first may cross the refusal.
    for _ in 0..3 {
        open.push(within(asked_of_other.recv()).await);
    }
    open.extend(std::iter::from_fn(|| asked_of_full.try_recv().ok()).map(Some));
    for _ in 0..2 {
        open.push(within(asked_of_other.recv()).await);
    }
    assert_eq!(asked_of_full.len(), 0);

    circuits.reverse();
    let changed = Instant::now();
    guest.follow(plan(&circuits));
    within(asked_of_full.recv()).await;
    assert!(changed.elapsed() < Duration::from_secs(3));
}

#[tokio::test]
async fn a_record_reaches_a_server_although_a_mute_node_holds_up_the_query() {
    let (mute, _requests) = scripted("/ipfs/kad/1.0.0", Vec::new()).await;
    let (mut server, address) = node(|key| {
        let me = key.public().to_peer_id();
        swarm::kademlia(me, MemoryStore::new(me), kad::Mode::Server)
    })
    .await;
    let online = OnlinePlan {
        reserve_at: vec![real_relay().await, real_relay().await],
        bootstrap: vec![mute, address],
        publish: [[7; 32]].into(),
        ..OnlinePlan::default()
    };
    let _host = phone(Plan { online, ..Plan::default() });
    let record = within(async {
        loop {
            if let SwarmEvent::Behaviour(kad::Event::InboundRequest {
                request: kad::InboundRequest::AddProvider { record: Some(record) },
            }) = server.select_next_some().await
            {
                return record;
            }
        }
    });
    let record = record.await;
    assert!(record.key.as_ref().ends_with(&[7; 32]) && record.addresses.iter().any(crate::is_circuit));
}
