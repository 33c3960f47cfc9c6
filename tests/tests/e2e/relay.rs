//! `uttt relay` on loopback.

use futures::StreamExt;
use libp2p::{SwarmBuilder, identify, noise, swarm::SwarmEvent, tcp, yamux};
use serde_json::json;
use uttt_api::{Code, Request};
use uttt_tests::{Device, Pipe, Relay, within};

use crate::settings;

#[tokio::test]
async fn a_relay_keeps_its_key_caps_each_address_and_logs_its_load() {
    let mut relay = Relay::start(Device::default(), &["--max-per-address=1"]).await;
    let by_name = relay.flag().replace("/ip4/127.0.0.1/", "/dns4/localhost/");
    let devices = [(); 2].map(|()| Device::default().with(&[&by_name]));
    let [mut first, mut second] = devices.each_ref().map(Pipe::start);
    let invite = first.host(settings(json!({}))).await;
    assert_eq!(first.network().reach.relays, 1);
    assert_eq!(second.ask(Request::Inspect { text: invite, lan_only: true }).await, [Code::OnlineInvite]);
    second.ask(Request::host(settings(json!({})))).await;
    let load =
        relay.logs("a refusal", |line| line["refused"].as_u64() > Some(0) && line["connections"] == 1).await;
    assert_eq!((&load["event"], &load["reservations"]), (&json!("load"), &json!(1)));

    relay.stop().await;
    first.until("the relay to be gone", |game| game.table.network.as_ref().unwrap().reach.relays == 0).await;
    let id = |relay: &Relay| relay.address.rsplit('/').next().unwrap().to_owned();
    let before = id(&relay);
    assert_eq!(before, id(&Relay::start(relay.device, &[]).await));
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
    host.ask(Request::host(settings(json!({})))).await;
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
