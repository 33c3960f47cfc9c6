//! Peers in separate network namespaces, on one switch.

use serde_json::json;
use uttt_api::{Code, Event, LinkStatus, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Host, Lab, Pipe};

use crate::settings;

fn move_to(host: &Host, address: &str) {
    host.sh(&format!("ip address flush dev eth0; ip address add {address} dev eth0"));
}

#[tokio::test]
async fn two_peers_find_each_other_by_mdns_and_finish_though_each_is_killed() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    let devices = hosts.each_ref().map(Device::on);
    let mut host = devices[0].start(&["host", "--auto", "--pace", "40", "--admit-nearby", "--name", "Ana"]);
    host.invite().await;

    let listed = devices[1].visit(&["join"], "").await.remove(0);
    assert_eq!(listed["nearby"]["hostName"], "Ana");
    let id = listed["nearby"]["game"].as_str().unwrap();
    let mut guest = devices[1].start(&["join", "--nearby", id, "--auto", "--pace", "40"]);

    guest.click(4).await;
    let guest_had = guest.kill().await;
    let mut guest = devices[1].start(&["resume", "--auto", "--pace", "40"]);
    host.click(guest_had.len() + 4).await;
    let host_had = host.kill().await;
    // At a new address, only mDNS can bring the two together again.
    move_to(&hosts[0], "192.168.7.9/24");
    let mut host = devices[0].start(&["resume", "--auto"]);

    assert_eq!(host.end().await, guest.end().await);
    assert_eq!(host.clicks(), guest.clicks());
    assert!(host.clicks().starts_with(&host_had) && host_had.starts_with(&guest_had));
}

#[tokio::test]
async fn a_stranger_is_seated_only_when_the_host_accepts() {
    let Some(lab) = Lab::new() else { return };
    let hosts = ["192.168.7.1/24", "192.168.7.2/24", "192.168.7.3/24"].map(|address| lab.lan_host(address));
    let devices = hosts.each_ref().map(Device::on);
    let [mut host, mut declined, mut accepted] = devices.each_ref().map(Pipe::start);
    host.host(settings(json!({"rules": "pick"}))).await;
    for (stranger, accept) in [(&mut declined, false), (&mut accepted, true)] {
        stranger.send(Request::Browse { on: true }).await;
        let lobby = stranger
            .event("a game", |event| if let Event::Nearby { mut games } = event { games.pop() } else { None })
            .await;
        assert_eq!(lobby.settings, host.game().state.settings());
        stranger.ask(Request::Join { game: lobby.game, watch: false }).await;
        stranger.until_link(LinkStatus::AwaitingHost).await;
        host.until_network("a join request", |network| !network.join_requests.is_empty()).await;
        assert!(!host.game().table.has_started());
        host.ask(Request::Admit { peer: host.network().join_requests[0].peer.clone(), accept }).await;
    }
    declined.until_link(LinkStatus::Stopped).await;
    assert_eq!(declined.game().table.stopped_by().unwrap().code, Code::Declined);
    assert_eq!(declined.ask(Request::Continue { or_latest: false }).await, [Code::NothingToContinue]);
    accepted.until("its seat", |game| game.table.my_seat() == Some(1)).await;
}

#[tokio::test]
async fn an_invite_works_where_multicast_is_blocked() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    for host in &hosts {
        host.sh("nft 'add table inet t; add chain inet t in { type filter hook input priority 0; }; add rule inet t in udp dport 5353 drop'");
    }
    let devices = hosts.each_ref().map(Device::on);
    let mut host = devices[0].start(&["host", "--auto"]);
    let mut guest = devices[1].start(&["join", &host.invite().await, "--auto"]);
    assert_eq!(host.end().await, guest.end().await);
}

#[tokio::test]
async fn a_peer_whose_address_changes_mid_match_is_found_again() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    let devices = hosts.each_ref().map(|host| Device::on(host).with(&["--silence=1500"]));
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    move_to(&hosts[0], "192.168.7.11/24");
    host.click("44").await;
    guest.until_moves(1).await;
    move_to(&hosts[1], "192.168.7.12/24");
    guest.click("40").await;
    host.until_moves(2).await;
}

#[tokio::test]
async fn local_play_needs_no_network_at_all() {
    let Some(lab) = Lab::new() else { return };
    lab.hub.sh("ip link set lo down");
    let device = Device::on(&lab.hub);
    let mut run = device.start(&["play", "--auto"]);
    assert!(run.end().await["hash"].is_string());
}
