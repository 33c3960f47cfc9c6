//! Phones behind routers, in the lab. Each case plays a match to its end, and asserts its path.

use std::time::Duration;

use serde_json::json;
use tokio::time::{Instant, sleep};
use uttt_api::{Event, LinkStatus, Path, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, Host, Kubo, Lab, Nat, Pipe, Process, Relay, shortened, until};

use crate::settings;

const CONTINUE: Request = Request::Continue { or_latest: false };

fn device(phone: &Host, flags: &[&str]) -> Device {
    Device::on(phone).with(&[shortened("--silence=2000", "--silence=5000")]).with(flags)
}

/// Two phones, each behind a router of its own, and a server at 44.9.0.1.
struct Scene {
    lab: Lab,
    routers: [Host; 2],
    phones: [Host; 2],
    server: Host,
}

impl Scene {
    fn new(nats: [Nat; 2]) -> Option<Self> {
        let lab = Lab::new()?;
        let routers = [lab.router(1, nats[0]), lab.router(2, nats[1])];
        Some(Self { routers, phones: [lab.phone(1, 2), lab.phone(2, 2)], server: lab.server(9), lab })
    }

    /// Only the host is told of the relay.
    fn devices(&self, relay: &Relay) -> [Device; 2] {
        [device(&self.phones[0], &[&relay.flag()]), device(&self.phones[1], &[])]
    }

    fn filter(&self, rule: &str) {
        for router in &self.routers {
            router.sh(&format!("nft 'insert rule ip router passing {rule}'"));
        }
    }
}

async fn seat(devices: &[Device; 2]) -> [Pipe; 2] {
    Pipe::table(devices, Settings::default()).await
}

async fn until_path(pair: &mut [Pipe; 2], path: Path) {
    for pipe in pair {
        pipe.ask(Request::Ping).await;
        pipe.until_path(path).await;
    }
}

async fn finish(mut pair: [Pipe; 2], path: Path) {
    Pipe::play_on(&mut pair, 81).await;
    assert!(pair[0].game().table.outcome.is_some());
    assert_eq!(pair.each_ref().map(|pipe| pipe.network().path), [Some(path); 2]);
}

#[tokio::test]
async fn behind_two_nats_that_keep_ports_a_hole_is_punched_and_the_relay_can_go() {
    let Some(scene) = Scene::new([Nat::KeepsPorts; 2]) else { return };
    let mut relay = Relay::on(&scene.server, &[]).await;
    let devices = scene.devices(&relay);
    let mut pair = seat(&devices).await;
    until_path(&mut pair, Path::Direct).await;
    assert!(relay.stop().await["circuitsOpened"].as_u64() > Some(0));
    Pipe::play_on(&mut pair, 4).await;
    assert_eq!(pair.each_ref().map(|pipe| pipe.links_lost), [0, 0]);
    finish(pair, Path::Direct).await;
}

#[tokio::test]
async fn behind_one_or_two_symmetric_nats_the_match_is_relayed() {
    for nats in [[Nat::KeepsPorts, Nat::Symmetric], [Nat::Symmetric; 2]] {
        let Some(scene) = Scene::new(nats) else { return };
        let relay = Relay::on(&scene.server, &[]).await;
        let devices = scene.devices(&relay);
        let mut host = devices[0].start(&["host", "--auto"]);
        let mut guest = devices[1].start(&["join", &host.invite().await, "--auto"]);
        assert_eq!(host.end().await, guest.end().await);
        for run in [host, guest] {
            let paths: Vec<_> = run.printed.iter().filter_map(|object| object["path"].as_str()).collect();
            assert_eq!(paths, ["relayed"]);
        }
    }
}

#[tokio::test]
async fn with_udp_blocked_tcp_carries_the_match_and_punches_too() {
    for (nat, path) in [(Nat::Symmetric, Path::Relayed), (Nat::KeepsPorts, Path::Direct)] {
        let Some(scene) = Scene::new([nat; 2]) else { return };
        scene.filter("meta l4proto udp drop");
        let relay = Relay::on(&scene.server, &[]).await;
        let devices = scene.devices(&relay);
        let mut pair = seat(&devices).await;
        until_path(&mut pair, path).await;
        finish(pair, path).await;
    }
}

#[tokio::test]
async fn with_only_ipv6_the_match_is_direct() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [1, 2, 9].map(|number| {
        let host = lab.host();
        lab.plug(&host, "eth0", "internet", &format!("2a0e:{number}::1/16"));
        host
    });
    let relay = Relay::on(&hosts[2], &["--listen=/ip6/2a0e:9::1/tcp/4001"]).await;
    let devices = [device(&hosts[0], &[&relay.flag()]), device(&hosts[1], &[])];
    let mut pair = seat(&devices).await;
    until_path(&mut pair, Path::Direct).await;
    finish(pair, Path::Direct).await;
}

#[tokio::test]
async fn either_phone_can_change_networks_and_another_relay_takes_over_from_a_dead_one() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let _elsewhere = scene.lab.router(3, Nat::Symmetric);
    let second = scene.lab.server(8);
    let mut relays = [Relay::on(&scene.server, &[]).await, Relay::on(&second, &[]).await];
    let [host, guest] = scene.devices(&relays[0]);
    let devices = [host.with(&[&relays[1].flag()]), guest];
    let mut pair = seat(&devices).await;
    for (phone, home) in [(0, 3), (1, 1)] {
        Pipe::play_on(&mut pair, 2).await;
        scene.lab.join_home(&scene.phones[phone], home, 7);
    }
    Pipe::play_on(&mut pair, 2).await;
    // Whichever is in use, it is dead in one of the two rounds, without a word to anyone.
    for relay in &mut relays {
        relay.process.signal("STOP");
        Pipe::play_on(&mut pair, 2).await;
        pair[0].until_network("one relay", |network| network.reach.relays == 1).await;
        relay.process.signal("CONT");
        pair[0].until_network("two relays", |network| network.reach.relays == 2).await;
    }
    until_path(&mut pair, Path::Relayed).await;
    finish(pair, Path::Relayed).await;
}

#[tokio::test]
async fn after_both_restart_elsewhere_continue_works_through_the_saved_relay_or_a_new_one() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let more = [scene.lab.router(3, Nat::Symmetric), scene.lab.server(8), scene.lab.server(7)];
    let mut first = Relay::on(&scene.server, &[]).await;
    let mut devices = scene.devices(&first);
    let mut pair = seat(&devices).await;
    Pipe::play_on(&mut pair, 3).await;

    let restart = async |pair: [Pipe; 2], devices: &[Device; 2], homes: [u8; 2]| {
        for ((pipe, phone), home) in pair.into_iter().zip(&scene.phones).zip(homes) {
            pipe.kill().await;
            scene.lab.join_home(phone, home, 10 + home);
        }
        let mut pair = devices.each_ref().map(Pipe::start);
        for pipe in &mut pair {
            assert_eq!(pipe.ask(CONTINUE).await, []);
        }
        Pipe::play_on(&mut pair, 3).await;
        pair
    };
    devices[0].network.pop();
    let pair = restart(pair, &devices, [3, 1]).await;

    // The guest has never heard of the relays that are left, and knows only a way into their network.
    first.stop().await;
    let second = Relay::on(&more[1], &[]).await;
    let third = Relay::on(&more[2], &["--bootstrap", &second.address]).await;
    for (device, entrance) in devices.iter_mut().zip([second.address.clone(), third.address.clone()]) {
        device.network.extend(["--online".into(), format!("--bootstrap={entrance}")]);
    }
    finish(restart(pair, &devices, [2, 3]).await, Path::Relayed).await;
}

/// Three Kubo nodes, whose first has a `/dnsaddr` name. Returns the flags that use them.
async fn public_network(scene: &Scene, limits: serde_json::Value) -> (impl Sized, [&'static str; 2]) {
    let hosts = [11, 12, 13].map(|number| scene.lab.server(number));
    let first = Kubo::start(&hosts[0], 11, None, limits.clone()).await;
    let others = tokio::join!(
        Kubo::start(&hosts[1], 12, Some(&first), limits.clone()),
        Kubo::start(&hosts[2], 13, Some(&first), limits)
    );
    let record = format!("--txt-record=_dnsaddr.lab.test,dnsaddr={}", first.address);
    let flags = ["--no-daemon", "--no-resolv", "--conf-file=/dev/null", "--log-facility=/dev/null", &record];
    let names =
        Process::spawn(scene.server.command("dnsmasq").args(flags).stderr(std::process::Stdio::null()));
    let servers = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&servers, "nameserver 44.9.0.1\n").unwrap();
    scene.lab.hub.sh(&format!("mount --bind {} /etc/resolv.conf", servers.path().display()));
    until("the name server", async || scene.server.sh("ss -Hlun").contains(":53").then_some(())).await;
    let bootstrap =
        format!("--bootstrap=/dnsaddr/lab.test/p2p/{}", first.address.rsplit('/').next().unwrap());
    ((names, servers, first, others, hosts), ["--online", bootstrap.leak()])
}

#[tokio::test]
async fn with_only_kubo_nodes_relays_are_found_and_the_match_outlasts_their_circuits_unnoticed() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let short = json!({"ConnectionDurationLimit": "4s", "ConnectionDataLimit": 8192});
    let (limits, circuit) = shortened((short, Duration::from_secs(4)), (json!({}), Duration::from_secs(120)));
    let (_network, flags) = public_network(&scene, limits).await;
    let devices = [device(&scene.phones[0], &flags), device(&scene.phones[1], &[])];
    let mut pair = seat(&devices).await;
    pair[0].until_network("two relays", |network| network.reach.relays >= 2).await;
    until_path(&mut pair, Path::Relayed).await;
    let start = Instant::now();
    let lost = pair.each_ref().map(|pipe| pipe.links_lost);
    // Time itself is what is tested here. The moves at the end then run into the limit on bytes.
    while start.elapsed() < circuit * 5 / 2 {
        Pipe::play_on(&mut pair, 1).await;
        sleep(circuit / 4).await;
    }
    Pipe::play_on(&mut pair, 81).await;
    assert_eq!(pair.each_ref().map(|pipe| pipe.links_lost), lost);
    finish(pair, Path::Relayed).await;
}

#[tokio::test]
async fn a_host_whose_relay_is_gone_is_found_through_its_record_at_kubo_nodes() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let mut relay = Relay::on(&scene.server, &[]).await;
    let mut devices = scene.devices(&relay);
    let mut pair = seat(&devices).await;
    Pipe::play_on(&mut pair, 3).await;
    for pipe in pair {
        pipe.kill().await;
    }
    relay.stop().await;
    let (_network, flags) = public_network(&scene, json!({})).await;
    devices.iter_mut().for_each(|device| device.network.extend(flags.map(String::from)));
    let mut pair = devices.each_ref().map(Pipe::start);
    for pipe in &mut pair {
        pipe.ask(CONTINUE).await;
    }
    finish(pair, Path::Relayed).await;
}

#[tokio::test]
async fn a_match_survives_a_tenth_of_its_packets_being_lost() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    scene.filter("numgen random mod 10 == 0 drop");
    let relay = Relay::on(&scene.server, &[]).await;
    let devices = [Device::on(&scene.phones[0]).with(&[&relay.flag()]), Device::on(&scene.phones[1])];
    let mut pair = Pipe::table(&devices, settings(json!({"depth": shortened(1, 2)}))).await;
    Pipe::play_on(&mut pair, 81).await;
    until_path(&mut pair, Path::Relayed).await;
    finish(pair, Path::Relayed).await;
}

#[tokio::test]
async fn a_lan_match_goes_online_with_its_seats_when_the_wifi_keeps_phones_apart() {
    let Some(lab) = Lab::new() else { return };
    let _router = lab.router(1, Nat::KeepsPorts);
    let server = lab.server(9);
    let phones = [lab.phone(1, 2), lab.phone(1, 3)];
    let mut relay = Relay::on(&server, &[]).await;
    let devices = phones.each_ref().map(|phone| device(phone, &[]));
    let mut pair = seat(&devices).await;
    Pipe::play_on(&mut pair, 3).await;
    for pipe in &mut pair {
        assert_eq!(pipe.ask(Request::GoOnline).await, [uttt_api::Code::NoWayOnline]);
        pipe.prefer(json!({"online": {"relays": [relay.address], "agreed": true, "ownRelaysOnly": true}}))
            .await;
    }
    // The phones' cables are the last two, and isolated ports reach only the others: the router's.
    lab.hub.sh("bridge link set dev cable3 isolated on; bridge link set dev cable4 isolated on");
    pair[1].until_link(LinkStatus::Reconnecting).await;
    assert_eq!(relay.stop().await["connections"], 0, "a LAN match has no business with a relay");
    let _relay = Relay::start(relay.device, &[]).await;
    for pipe in &mut pair {
        assert_eq!(pipe.ask(Request::GoOnline).await, []);
    }
    finish(pair, Path::Relayed).await;
}

#[tokio::test]
async fn a_join_is_saved_while_the_host_is_frozen_and_completes_when_it_wakes() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let relay = Relay::on(&scene.server, &[]).await;
    let devices = scene.devices(&relay);
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    let invite = host.host(settings(json!({"rules": "standard"}))).await;
    host.ask(Request::Pause).await;
    host.process.signal("STOP");
    let frozen = sleep(Duration::from_secs(shortened(10, 300)));

    let lobby = guest.inspect(&invite).await;
    assert!(lobby.host_away && lobby.settings == host.game().state.settings());
    assert_eq!(guest.ask(Request::Join { game: lobby.game, watch: false }).await, []);
    guest.kill().await;
    let mut guest = Pipe::start(&devices[1]);
    guest.ask(CONTINUE).await;
    guest.until_network("the relay", |network| network.reach.relays == 1).await;
    assert_eq!(guest.network().link, LinkStatus::Connecting);

    frozen.await;
    host.process.signal("CONT");
    host.send(Request::Resume).await;
    guest.until("its seat", |game| game.table.has_started()).await;
    host.until("the start", |game| game.table.has_started()).await;
    finish([host, guest], Path::Relayed).await;
}

#[tokio::test]
async fn an_invite_with_no_relay_to_name_says_so_and_gains_one_later() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let mut relay = Relay::on(&scene.server, &[]).await;
    relay.stop().await;
    let device = Device::on(&scene.phones[0]).with(&["--silence=500", &relay.flag()]);
    let mut host = Pipe::start(&device);
    let names_relay =
        |invite: &str| invite.parse::<Invite>().unwrap().addresses.iter().any(uttt_net::is_circuit);
    let invite = host.host(Settings::default()).await;
    assert!(!names_relay(&invite) && invite.parse::<Invite>().unwrap().online);
    assert_eq!((host.network().reach.online, host.network().reach.relays), (true, 0));
    let _relay = Relay::start(relay.device, &[]).await;
    host.until_network("a relay", |network| network.reach.relays == 1).await;
    assert!(names_relay(host.network().invite.as_ref().unwrap()));
}

#[tokio::test]
async fn a_host_that_reaches_its_relay_by_ipv6_invites_a_guest_that_has_only_ipv4() {
    let Some(lab) = Lab::new() else { return };
    let _router = lab.router(2, Nat::Symmetric);
    let server = lab.server(9);
    let phones = [lab.host(), lab.phone(2, 2)];
    lab.plug(&server, "six0", "internet", "2a0e:9::1/16");
    lab.plug(&phones[0], "six0", "internet", "2a0e:1::1/16");
    let relay =
        Relay::on(&server, &["--listen=/ip6/2a0e:9::1/tcp/4001", "--listen=/ip4/44.9.0.1/tcp/4001"]).await;
    let by_ipv6 = relay.flag().replace("/ip4/44.9.0.1/", "/ip6/2a0e:9::1/");
    let devices = [device(&phones[0], &[&by_ipv6]), device(&phones[1], &[])];
    finish(seat(&devices).await, Path::Relayed).await;
}

#[tokio::test]
async fn a_saved_join_completes_when_the_host_merely_opens_the_app() {
    let Some(scene) = Scene::new([Nat::Symmetric; 2]) else { return };
    let relay = Relay::on(&scene.server, &[]).await;
    let devices = scene.devices(&relay);
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    let invite = host.host(Settings::default()).await;
    host.kill().await;
    guest.join(&invite, false).await;
    let mut host = Pipe::start(&devices[0]);
    host.send(Request::Home).await;
    host.event("a game to continue", |event| {
        matches!(event, Event::Home { unfinished: Some(_), .. }).then_some(())
    })
    .await;
    host.ask(CONTINUE).await;
    guest.until("its seat", |game| game.table.has_started()).await;
    finish([host, guest], Path::Relayed).await;
}
