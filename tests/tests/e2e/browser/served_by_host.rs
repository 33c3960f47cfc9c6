//! A friend with only a browser, and a host who serves the page.

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use uttt_api::{Action, Request};
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{
    Chromium, Device, Firefox, Host, Kind, Lab, Mailbox, Pipe, Run, Site, Tab, WebKit, Window, bundle, until,
    within,
};

use super::site::play_the_computer;
use crate::{AS_ANDROID, X_WINS};

fn web_flag() -> String {
    format!("--web={}", bundle().display())
}

pub async fn link(host: &mut Run) -> String {
    host.invite().await;
    host.until("the link", |line| line["link"].is_string()).await["link"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn the_app_hosts_and_a_browser_on_its_wifi_scans_joins_reloads_and_ends_alike() {
    let Some(lab) = Lab::new() else { return };
    let phone = lab.lan_host("192.168.7.1/24");
    let friend = lab.lan_host("192.168.7.2/24");
    let device = Device::on(&phone);
    let (host, guest) = tokio::join!(Window::on(&phone, &device), Chromium::on(&friend, &[AS_ANDROID]));
    host.host(&["#rules-standard"]).await;
    host.until_text("#invite-about", "They need no app").await;
    let link = host.scan_screen().await;
    let (site, invite) = link.split_once('#').unwrap();
    assert!(site.starts_with("http://192.168.7.1:"), "{link}");
    assert_eq!(link.parse::<Invite>(), Ok(invite.parse().unwrap()));

    guest.visit(&link).await;
    assert_eq!(guest.read("main", "isSecureContext").await, "false");
    assert_eq!(guest.read("#open-in-app", "e.href").await, invite);
    assert!(!guest.has("#invite-online, #invite-nearby, #scan").await);
    guest.click("#join-sit").await;
    guest.give_name("Bo").await;
    for (tile, moves) in X_WINS.split_whitespace().zip(0..) {
        if moves == 9 {
            guest.reload().await;
        }
        let player: &Tab = if moves % 2 == 0 { &host } else { &guest };
        player.until_moves(moves).await;
        player.play(tile).await;
    }
    host.until_text("#status", "You win!").await;
    host.until_text("main", "Bo").await;
    guest.until_text("#status", "Your friend wins!").await;
    assert_eq!((host.hash().await, host.board().await), (guest.hash().await, guest.board().await));
    assert_eq!(guest.violations().await, [""; 0]);
}

/// Both are on loopback, so the address cannot be what tells them apart.
#[tokio::test]
async fn the_pages_and_the_core_agree_on_whether_a_phone_or_a_published_site_served_them() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let device = Device::default().with(&[&web_flag()]);
    let mut host = Pipe::start(&device);
    let invite = host.host(Settings::default()).await;

    browser.visit(&site.url).await;
    browser.open_invite(&invite).await;
    browser.until_text("#invite-problem", "This page cannot reach your friend").await;
    assert!(browser.has("#invite-online").await && !browser.has("#invite-nearby").await);
    browser.fill("#invite-text", "").await;
    browser.read("#scan", "1").await;

    let url = host.invite_url().await;
    browser.visit(&url).await;
    browser.sit_unnamed().await;
    host.click("44").await;
    browser.until_moves(1).await;
    browser.play("40").await;
    host.until_moves(2).await;
    browser.visit(url.split_once('#').unwrap().0).await;
    browser.click_all(&["#new-game", "#new-friend"]).await;
    browser.read("#invite-text", "1").await;
    assert!(!browser.has("#invite-online, #invite-nearby, #scan").await);
    browser.click_all(&["#back", "#my-games"]).await;
    browser.until_text("#storage", "This page comes from your friend's device").await;
}

/// The status line, or nothing if the port is closed.
async fn ask(address: &str, request: &str) -> Option<String> {
    let mut stream = TcpStream::connect(address).await.ok()?;
    stream.write_all(format!("{request} HTTP/1.0\r\n\r\n").as_bytes()).await.ok()?;
    let mut answer = Vec::new();
    within("the answer", stream.read_to_end(&mut answer)).await.ok()?;
    Some(String::from_utf8_lossy(&answer).lines().next()?.trim_start_matches("HTTP/1.0 ").to_owned())
}

fn address_in(url: &str) -> &str {
    url.split('/').nth(2).unwrap()
}

#[tokio::test]
async fn the_server_gives_only_the_bundle_keeps_its_port_and_stops_with_the_match() {
    let device = Device::default().with(&[&web_flag()]);
    let friend = Device::default();
    let mut host = Pipe::start(&device);
    host.host(Settings::default()).await;
    let url = host.invite_url().await;
    let address = address_in(&url);
    for (request, status) in [
        ("GET /", "200 OK"),
        ("GET /offline.js", "200 OK"),
        ("GET /../../Cargo.toml", "404 Not Found"),
        ("GET /%2e%2e/%2e%2e/Cargo.toml", "404 Not Found"),
        ("POST /", "405 Method Not Allowed"),
    ] {
        assert_eq!(ask(address, request).await.as_deref(), Some(status), "{request}");
    }
    let mut guest = Pipe::start(&friend);
    guest.join(&url, false).await;
    host.click("44").await;
    host.kill().await;

    let mut host = Pipe::start(&device);
    host.ask(Request::Continue { or_latest: false }).await;
    assert_eq!(address_in(&host.invite_url().await), address);
    host.act(Action::Resign).await;
    host.until_network("the ending to arrive", |network| network.acknowledged).await;
    assert!(ask(address, "GET /").await.is_some(), "a rematch may follow");
    host.ask(Request::Close).await;
    until("the port to close", async || ask(address, "GET /").await.is_none().then_some(())).await;

    let (is_well, _, errors) = Device::default().run(&["host", "--web", "/nonexistent"], b"").await;
    assert!(!is_well && errors.contains("is not a web bundle"), "{errors}");
}

/// A join at the table, a game against the computer that outlasts a reload, and a join by post.
async fn plays_and_joins(tab: &Tab, host: &Host) {
    let device = Device::shut_in(host);
    let mut table = device.start(&["host", &web_flag(), "--depth=1", "--auto"]);
    let link = link(&mut table).await;
    let (site, _) = link.split_once('#').unwrap();
    let mailbox = Mailbox::on(host, "127.0.0.1", Kind::Sdk).await;
    tab.visit(site).await;
    tab.use_only(&[&mailbox.url()], &[]).await;
    tab.start_against_computer(&["#more-settings", "#depth-1"]).await;
    play_the_computer(tab).await;
    let hash = tab.hash().await;
    tab.reload().await;
    assert_eq!(tab.hash().await, hash);

    let faraway = Device::listening_on(&["/ip4/127.0.0.2/tcp/0"]).in_the_lab(host).with(&[&mailbox.flag()]);
    let invite = faraway.host_by_post(&["--first=1"]).await;
    tab.visit(&format!("{site}#{invite}")).await;
    tab.click_all(&["#consent-agree", "#join-sit"]).await;
    tab.give_name("Bo").await;
    let mut running = faraway.start(&["resume"]);
    tab.play("44").await;
    running.click(1).await;

    tab.visit(&link).await;
    tab.click("#join-sit").await;
    play_the_computer(tab).await;
    assert_eq!(table.end().await["hash"], tab.hash().await);
}

#[tokio::test]
async fn webkit_plays_and_joins() {
    let Some(lab) = Lab::new() else { return };
    plays_and_joins(&*WebKit::on(&lab.hub).await, &lab.hub).await;
}

#[tokio::test]
async fn firefox_plays_and_joins() {
    let Some(lab) = Lab::new() else { return };
    plays_and_joins(&*Firefox::on(&lab.hub).await, &lab.hub).await;
}

#[tokio::test]
async fn the_page_is_served_on_the_wifi_and_never_on_a_vpn_or_mobile_data() {
    let Some(lab) = Lab::new() else { return };
    let phone = lab.host();
    lab.plug(&phone, "tun0", "vpn", "10.8.0.2/24");
    lab.plug(&phone, "rmnet_data0", "mobile", "10.9.0.2/24");
    let device = Device::on(&phone).with(&[&web_flag()]);
    let mut host = Pipe::start(&device);
    host.host(Settings::default()).await;
    assert_eq!((&host.network().invite_url, host.network().has_network), (&None, false));
    lab.plug(&phone, "wlan0", "lan", "192.168.7.1/24");
    let link = host.invite_url().await;
    assert!(link.starts_with("http://192.168.7.1:"), "{link}");
}
