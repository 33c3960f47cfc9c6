//! `uttt relay` on loopback.

use std::{
    io::{Read, Write},
    os::{fd::OwnedFd, unix::net::UnixStream},
};

use futures::StreamExt;
use libp2p::{SwarmBuilder, identify, noise, swarm::SwarmEvent, tcp, yamux};
use serde_json::json;
use uttt_api::{Code, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, Pipe, Process, Relay, within};

#[tokio::test]
async fn a_relay_keeps_its_key_caps_each_address_and_logs_its_load() {
    let mut relay = Relay::start(Device::default(), &["--max-per-address=1"]).await;
    let by_name = relay.flag().replace("/ip4/127.0.0.1/", "/dns4/localhost/");
    let devices = [(); 2].map(|()| Device::default().with(&[&by_name]));
    let [mut first, mut second] = devices.each_ref().map(Pipe::start);
    let invite = first.host(Settings::default()).await;
    assert_eq!(first.network().reach.relays, 1);
    assert_eq!(second.ask(Request::Inspect { text: invite, lan_only: true }).await, [Code::OnlineInvite]);
    second.ask(Request::host(Settings::default())).await;
    let load =
        relay.logs("a refusal", |line| line["refused"].as_u64() > Some(0) && line["connections"] == 1).await;
    assert_eq!((&load["event"], &load["reservations"]), (&json!("load"), &json!(1)));

    relay.stop().await;
    first.until_network("the relay to be gone", |network| network.reach.relays == 0).await;
    let id = |relay: &Relay| relay.address.rsplit('/').next().unwrap().to_owned();
    let before = id(&relay);
    assert_eq!(before, id(&Relay::start(relay.device, &[]).await));
}

#[tokio::test]
async fn a_relay_stops_cleanly_from_the_moment_that_it_gives_its_address() {
    for signal in ["TERM", "INT"] {
        // A full log holds the relay between its address and its first line of log.
        let (mut log, mut full) = UnixStream::pair().unwrap();
        full.set_nonblocking(true).unwrap();
        while full.write(b"\n").is_ok() {}
        full.set_nonblocking(false).unwrap();
        let device = Device::default();
        let mut relay =
            Process::spawn(device.command(&["relay"]).args(&device.network).stderr(OwnedFd::from(full)));
        within("the relay's address", relay.line()).await.unwrap();
        relay.signal(signal);
        let log = std::thread::spawn(move || {
            let mut text = String::new();
            log.read_to_string(&mut text).map(|_| text)
        });
        assert_eq!(relay.exit().await.code(), Some(0), "{signal}");
        assert!(log.join().unwrap().unwrap().contains(r#""event":"stopped""#));
    }
}

#[tokio::test]
async fn a_relay_is_told_neither_the_game_nor_the_phones_own_addresses() {
    let mut node = SwarmBuilder::with_new_identity()
        .with_tokio()
        .with_tcp(tcp::Config::default(), noise::Config::new, yamux::Config::default)
        .unwrap()
        .with_behaviour(|key| identify::Behaviour::new(identify::Config::new(String::new(), key.public())))
        .unwrap()
        .build();
    node.listen_on("/ip4/127.0.0.1/tcp/0".parse().unwrap()).unwrap();
    let SwarmEvent::NewListenAddr { address, .. } = node.select_next_some().await else {
        panic!("no address")
    };
    let device = Device::default().with(&[&format!("--relay={address}/p2p/{}", node.local_peer_id())]);
    let mut host = Pipe::start(&device);
    host.ask(Request::host(Settings::default())).await;
    let told = within("the phone to say who it is", async {
        loop {
            if let SwarmEvent::Behaviour(identify::Event::Received { info, .. }) =
                node.select_next_some().await
            {
                return info;
            }
        }
    });
    let told = told.await;
    assert_eq!(told.listen_addrs, []);
    let words = format!("{:?} {} {}", told.protocols, told.agent_version, told.protocol_version);
    assert!(
        words.contains("/libp2p/circuit/relay") && !words.contains("uttt") && !words.contains("kad"),
        "{words}"
    );
}

#[tokio::test]
async fn a_bad_relay_address_is_named() {
    let (ok, _, errors) = Device::default().run(&["host", "--relay=/ip4/127.0.0.1/tcp/1"], b"").await;
    assert!(!ok && errors.contains("/ip4/127.0.0.1/tcp/1” is not a node's address"), "{errors}");
}

#[tokio::test]
async fn a_new_invite_names_no_relay_of_an_older_match() {
    let relays = tokio::join!(Relay::start(Device::default(), &[]), Relay::start(Device::default(), &[]));
    let mut device = Device::default();
    for relay in [&relays.0, &relays.1] {
        device.network.push(relay.flag());
        let mut host = Pipe::start(&device);
        let invite: Invite = host.host(Settings::default()).await.parse().unwrap();
        let named: Vec<_> = invite.addresses.iter().filter_map(uttt_net::split_peer).collect();
        assert!(
            named.len() == 2 && named.iter().all(|(id, _)| relay.address.ends_with(&id.to_string())),
            "{named:?}"
        );
        host.kill().await;
        device.network.pop();
    }
}
