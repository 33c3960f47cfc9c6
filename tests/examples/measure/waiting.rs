//! What it costs a guest to wait an hour for a host that is away.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;
use uttt_api::{LinkStatus, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, Host, Kubo, Lab, Nat, Pipe, Relay, shortened};

const HOUR: u64 = 60;
/// After this many minutes the eager tries are over, and no wait gets shorter.
const SETTLING: u64 = 3;
/// The rest of the hour is counted at the rate of these further minutes. They hold a dial by QUIC and a walk
/// through Kademlia, which later come far more rarely, so that errs high. `UTTT_FULL=1` waits the whole hour.
const SAMPLE: u64 = 2;

/// Both ways, with every header down to Ethernet's.
fn bytes(phone: &Host) -> f64 {
    let counts: serde_json::Value = serde_json::from_str(&phone.sh("ip -j -s link show eth0")).unwrap();
    ["rx", "tx"].map(|way| counts[0]["stats64"][way]["bytes"].as_f64().unwrap()).iter().sum()
}

/// The guest is launched afresh, and the host's phone answers nothing, so each dial costs all that it can.
async fn wait(name: &str, phones: &[Host; 2], device: &Device, pair: [Pipe; 2]) {
    for pipe in pair {
        pipe.kill().await;
    }
    phones[0].sh(
        "nft 'add table inet cut; add chain inet cut in { type filter hook input priority 0; policy drop; }'",
    );
    let minutes = shortened(SETTLING + SAMPLE, HOUR);
    let before = bytes(&phones[1]);
    let mut guest = Pipe::start(device);
    assert_eq!(guest.ask(Request::Continue { or_latest: false }).await, []);
    sleep(Duration::from_secs(60 * SETTLING)).await;
    let early = bytes(&phones[1]) - before;
    sleep(Duration::from_secs(60 * (minutes - SETTLING))).await;
    let steady = (bytes(&phones[1]) - before - early) / (minutes - SETTLING) as f64;
    guest.ask(Request::Ping).await;
    assert_ne!(guest.network().link, LinkStatus::Connected);
    println!(
        "waiting: {name}, {:.2} MB an hour: {:.0} KB in {SETTLING} minutes, then {:.1} KB a minute up to minute {minutes}; {} relays",
        (early + steady * (HOUR - SETTLING) as f64) / 1e6,
        early / 1e3,
        steady / 1e3,
        guest.network().reach.relays,
    );
}

async fn nearby() {
    let lab = Lab::new().expect("this benchmark needs namespaces");
    let phones = [lab.lan_host("192.168.7.1/24"), lab.lan_host("192.168.7.2/24")];
    let devices = phones.each_ref().map(Device::on);
    wait("nearby", &phones, &devices[1], Pipe::table(&devices, Settings::default()).await).await;
}

/// Two phones behind symmetric NATs, whose calls to each other vanish without an error, by IPv4 and IPv6.
fn far_apart(lab: &Lab) -> ([Host; 2], [Host; 2]) {
    let routers = [1, 2].map(|number| lab.router(number, Nat::Symmetric));
    let phones = [lab.phone(1, 2), lab.phone(2, 2)];
    routers[1].sh("ip route add blackhole 192.168.1.0/24");
    for (phone, number) in phones.iter().zip(1..) {
        phone.sh(&format!(
            "ip address add 2a0e:{number}::2/64 dev eth0 nodad
             ip neighbour add 2a0e:{number}::1 lladdr 02:00:00:00:00:01 dev eth0
             ip route add default via 2a0e:{number}::1"
        ));
    }
    (routers, phones)
}

async fn online(name: &str, phones: &[Host; 2], flags: &[&str], relays: u8) {
    let devices = phones.each_ref().map(|phone| Device::on(phone).with(flags));
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    host.host(Settings::default()).await;
    host.until_network("its relays", |network| network.reach.relays == relays).await;
    let invite = host.network().invite.clone().unwrap();
    assert!(invite.parse::<Invite>().unwrap().addresses.iter().any(uttt_net::is_global_ipv6));
    guest.join(&invite, false).await;
    host.click("44").await;
    guest.until_moves(1).await;
    wait(name, phones, &devices[1], [host, guest]).await;
}

async fn through_own_relay() {
    let lab = Lab::new().expect("this benchmark needs namespaces");
    let (_routers, phones) = far_apart(&lab);
    let server = lab.server(9);
    let relay = Relay::on(&server, &[]).await;
    online("own relay", &phones, &[&relay.flag()], 1).await;
}

async fn through_kubo() {
    let lab = Lab::new().expect("this benchmark needs namespaces");
    let (_routers, phones) = far_apart(&lab);
    let servers = [11, 12, 13].map(|number| lab.server(number));
    let first = Kubo::start(&servers[0], 11, None, json!({})).await;
    let _others = tokio::join!(
        Kubo::start(&servers[1], 12, Some(&first), json!({})),
        Kubo::start(&servers[2], 13, Some(&first), json!({}))
    );
    online("three Kubo nodes", &phones, &["--online", "--bootstrap", &first.address], 3).await;
}

pub async fn all() {
    tokio::join!(nearby(), through_own_relay(), through_kubo());
}
