//! Getting through when bootstrap nodes are dead, a relay is slow, or mobile data is up beside Wi-Fi.

use serde_json::{Value, json};
use uttt_api::{GameView, LinkStatus, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_store::{Storage, Store};
use uttt_tests::{Device, Lab, Nat, Pipe, Relay, until};

/// How often `words` have been logged, by the connection report, which counts a line that repeats.
async fn reported(pipe: &mut Pipe, words: &str) -> usize {
    let times = |line: &str| match line.rsplit_once(" times since ") {
        Some((start, _)) => start.rsplit('(').next().unwrap().parse().unwrap(),
        None => 1,
    };
    pipe.connection_report().await.lines().filter(|line| line.contains(words)).map(times).sum()
}

async fn until_reported(pipe: &mut Pipe, words: &str, times: usize) {
    until(words, async || (reported(pipe, words).await >= times).then_some(())).await;
}

fn saved_servers(device: &Device) -> Vec<Value> {
    let saved = Store::open_to_read(device.folder()).unwrap().unwrap().preference("servers").unwrap();
    saved.map_or(Vec::new(), |bytes| {
        serde_json::from_slice::<Value>(&bytes).unwrap()["met"].as_array().unwrap().clone()
    })
}

fn online_through(bootstrap: &str, is_withdrawn: bool) -> Value {
    json!({"online": {"bootstrap": [bootstrap], "agreed": !is_withdrawn, "withdrawn": is_withdrawn}})
}

#[tokio::test]
async fn servers_that_answered_stand_in_for_a_dead_bootstrap_node_until_the_setting_changes() {
    let Some(lab) = Lab::new() else { return };
    let mut entrance = Relay::start(Device::shut_in(&lab.hub), &[]).await;
    let server = Relay::start(Device::shut_in(&lab.hub), &["--bootstrap", &entrance.address]).await;
    // Looking for an absent host walks Kademlia, and leaves no match behind that could name a relay.
    let absent = Device::shut_in(&lab.hub);
    let mut host = Pipe::start(&absent);
    let invite = Invite { online: true, ..host.host(Settings::default()).await.parse().unwrap() };
    host.kill().await;
    let devices = [(); 2].map(|()| Device::shut_in(&lab.hub));
    for device in &devices {
        let mut guest = Pipe::start(device);
        guest.prefer(online_through(&entrance.address, false)).await;
        guest.send(Request::inspect(invite.to_string())).await;
        let saved = until("a server", async || saved_servers(device).pop()).await;
        assert_eq!(saved.as_str().unwrap().rsplit('/').next(), server.address.rsplit('/').next());
        guest.kill().await;
    }
    let (_, board, errors) = devices[0].run(&["play"], b"44\n").await;
    assert_eq!(devices[0].saved_clicks().await, ["44"], "{board}{errors}");
    assert_eq!(saved_servers(&devices[0]).len(), 1, "a game on one phone forgets none");

    entrance.stop().await;
    let [mut moved, mut withdrawn] = devices.each_ref().map(Pipe::start);
    moved.host(Settings::default()).await;
    assert_eq!(moved.ask(Request::GoOnline).await, []);
    moved.until_network("a relay", |network| network.reach.relays == 1).await;

    let elsewhere = Relay::start(Device::shut_in(&lab.hub), &[]).await;
    moved.prefer(online_through(&elsewhere.address, false)).await;
    withdrawn.prefer(online_through(&entrance.address, true)).await;
    assert_eq!(devices.each_ref().map(saved_servers), [Vec::<Value>::new(), Vec::new()]);
}

#[tokio::test]
async fn a_link_outlasts_the_spare_connections_to_a_relay_that_was_slow_to_answer() {
    let Some(lab) = Lab::new() else { return };
    let _routers = [1, 2].map(|number| lab.router(number, Nat::Symmetric));
    let phones = [lab.phone(1, 2), lab.phone(2, 2)];
    let server = lab.server(9);
    let relay = Relay::on(&server, &["--listen=/ip4/44.9.0.1/udp/4001/quic-v1"]).await;
    let hosts_device = Device::on(&phones[0]).with(&[&relay.flag()]);
    let mut host = Pipe::start(&hosts_device);
    let invite = host.host(Settings::default()).await;

    // Which connection of a guest answers first is chance, so there are several guests.
    let devices = [(); 6].map(|()| Device::on(&phones[1]));
    let mut guests = devices.each_ref().map(Pipe::start);
    relay.process.signal("STOP");
    for guest in &mut guests {
        guest.send(Request::inspect(&invite)).await;
    }
    for guest in &mut guests {
        until_reported(guest, "dialling a relay", 2).await;
    }
    relay.process.signal("CONT");
    let needed = guests.len() as u64 + 1;
    let crowded = relay.logs("spare connections", |line| line["connections"].as_u64() > Some(needed)).await;
    let is_later = |line: &Value| line["time"].as_u64() > crowded["time"].as_u64();
    relay.logs("those to close", |line| is_later(line) && line["connections"].as_u64() <= Some(needed)).await;
    for guest in &mut guests {
        until_reported(guest, "linked", 1).await;
        assert_eq!(reported(guest, "disconnecting").await, 0);
        assert_eq!(reported(guest, "a link ended").await, 0);
    }
}

#[tokio::test]
async fn mobile_data_is_no_network_for_a_nearby_match_and_comes_last_in_its_invite() {
    let Some(lab) = Lab::new() else { return };
    let phone = lab.host();
    lab.plug(&phone, "rmnet_data0", "mobile", "10.9.0.2/24");
    let device = Device::on(&phone);
    let mut host = Pipe::start(&device);
    host.host(Settings::default()).await;
    assert!(!host.network().has_network);
    assert_eq!(reported(&mut host, "mDNS").await, 0);

    lab.plug(&phone, "wlan0", "lan", "192.168.7.1/24");
    let places = |game: &GameView| {
        let invite: Invite = game.table.network.as_ref().unwrap().invite.as_ref().unwrap().parse().unwrap();
        invite.addresses.iter().map(|at| at.iter().next().unwrap().to_string()).collect::<Vec<_>>()
    };
    host.until("both networks", |game| places(game).len() == 4).await;
    assert_eq!(
        places(host.game()),
        ["/ip4/192.168.7.1", "/ip4/192.168.7.1", "/ip4/10.9.0.2", "/ip4/10.9.0.2"]
    );
    assert!(host.network().has_network);
}

#[tokio::test]
async fn a_host_rests_its_mdns_once_its_guest_is_linked_and_hurries_when_the_guest_is_lost() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    let devices = hosts.each_ref().map(|host| Device::on(host).with(&["--silence=1500"]));
    let [mut host, guest] = Pipe::table(&devices, Settings::default()).await;
    until_reported(&mut host, "every=20s", 1).await;
    let hurried = reported(&mut host, "every=2s").await;
    guest.kill().await;
    host.until_link(LinkStatus::Reconnecting).await;
    until_reported(&mut host, "every=2s", hurried + 1).await;
}
