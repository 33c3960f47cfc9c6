//! Browsers in online matches, through a real mailbox.

use uttt_tests::{Chromium, Device, Gate, Kind, Mailbox, Pipe, Process, Run, Site};

use super::served_by_host::link;
use crate::{AS_ANDROID, X_WINS, pages::layout::faults_at_every_size};

pub async fn visitor(site: &Site, mailbox: &Mailbox, flags: &[&str]) -> Chromium {
    let browser = Chromium::start(flags).await;
    browser.visit(&site.url).await;
    browser.use_only(&[&mailbox.url()], &[]).await;
    browser.read(".home", "1").await;
    browser
}

#[tokio::test]
async fn a_browser_follows_a_link_from_uttt_and_plays_live_and_then_by_post() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sqlite));
    let device = Device::default().with(&[&mailbox.flag()]);
    let mut command = device.command(&["host", "--json", "--depth=1"]);
    command.env("UTTT_SITE", "https://example.org/uttt/index.html");
    let mut host = Run { process: Process::spawn(&mut command), printed: Vec::new() };
    let link = link(&mut host).await;
    let invite = link.strip_prefix("https://example.org/uttt/#").unwrap();
    assert_eq!(host.printed[0]["invite"], invite);

    let guest = visitor(&site, &mailbox, &[AS_ANDROID]).await;
    // As when the link is opened in a tab that is on the site already.
    guest.0.goto(&format!("{}#{invite}", site.url)).await.unwrap();
    assert_eq!(guest.read("#open-in-app", "e.href").await, invite);
    assert_eq!(faults_at_every_size(&guest).await, [""; 0]);
    guest.click_all(&["#consent-agree", "#join-sit"]).await;
    guest.give_name("Bo").await;
    host.process.write_line("0").await;
    guest.until_moves(1).await;
    guest.play("3").await;
    host.click(2).await;
    host.kill().await;

    guest.0.goto("about:blank").await.unwrap();
    device.visit(&["resume"], "1\n").await;
    guest.visit(&site.url).await;
    guest.until_text("#inbox .match", "Your move").await;
    guest.click("#inbox .match").await;
    guest.play("4").await;
    guest.until_text(".delivery", "Sent").await;
    guest.0.goto("about:blank").await.unwrap();
    let printed = device.visit(&["resume"], "2\n").await;
    guest.visit(&site.url).await;
    guest.click("#inbox .match").await;
    guest.until_text("#status", "Your friend wins!").await;
    assert_eq!(printed.iter().find_map(|line| line["hash"].as_str()), Some(guest.hash().await.as_str()));
    assert_eq!(guest.violations().await, [""; 0]);
}

#[tokio::test]
async fn two_browsers_play_by_post_and_then_live() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let (ann, bo) = tokio::join!(visitor(&site, &mailbox, &[]), visitor(&site, &mailbox, &[]));
    let invite = ann.host_online("Ann", &[]).await;
    ann.until_text("#invite-about", "can join while your app is closed").await;

    assert!(!ann.has("#go-online").await);
    ann.0.goto("about:blank").await.unwrap();

    bo.join_online("Bo", &invite).await;
    bo.until_text(".delivery", "Sent").await;
    bo.0.goto("about:blank").await.unwrap();
    ann.visit(&site.url).await;
    ann.until_text("#inbox .match", "Your move").await;
    ann.click("#inbox .match").await;
    bo.visit(&site.url).await;
    bo.click("#continue").await;
    for (tile, moves) in X_WINS.split_whitespace().zip(0..4) {
        let player = [&ann, &bo][moves % 2];
        player.until_moves(moves).await;
        player.play(tile).await;
    }
    ann.until_moves(4).await;
    for player in [&ann, &bo] {
        let page = player.text("main").await;
        assert!(
            ["not connected", "close the app", "Free seat"].iter().all(|words| !page.contains(words)),
            "{page}"
        );
        assert!(!player.has(".board .pending").await);
    }
    ann.click_all(&["#more", "#resign", "#confirm"]).await;
    bo.until_text("#status", "You win!").await;
    assert_eq!(ann.hash().await, bo.hash().await);
}

#[tokio::test]
async fn a_browser_replaces_a_silent_socket_after_a_move_and_when_it_is_online_again() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let mut gate = Gate::in_front_of(mailbox.port()).await;
    let host = Device::default().with(&[&format!("--mailbox={}", gate.url())]);
    let invite = host.host_by_post(&[]).await;
    let guest = Chromium::start(&[]).await;
    guest.visit(&site.url).await;
    guest.use_only(&[&gate.url()], &[]).await;
    guest.join_online("Bo", &invite).await;
    guest.until_text(".delivery", "Sent").await;
    host.visit(&["resume"], "44\n").await;
    guest.until_moves(1).await;

    gate.silence();
    guest.play("40").await;
    guest.until_text(".delivery", "Sent").await;

    // The test's patience ends before an idle socket would be found dead.
    gate.silence();
    host.visit(&["resume"], "04\n").await;
    guest.script("dispatchEvent(new Event('online'))", serde_json::Value::Null).await;
    guest.until_moves(3).await;
}

#[tokio::test]
async fn a_browser_says_why_its_match_cannot_be_watched() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let (ann, cy) = tokio::join!(visitor(&site, &mailbox, &[]), visitor(&site, &mailbox, &[]));
    let invite = ann.host_online("Ann", &[]).await;

    let device = Device::default().with(&[&mailbox.flag()]);
    let mut bo = Pipe::start(&device);
    bo.join(&invite, false).await;
    ann.play("44").await;
    ann.click_all(&["#more", "#invite-watchers"]).await;
    ann.until_text("dialog", "Nobody can watch").await;
    assert!(!ann.has("#invite-link").await);

    // The invite comes as a redirect leaves it.
    cy.open_invite(&format!("https://example.org/?url={}", invite.replace(':', "%3A").replace('/', "%2F")))
        .await;
    cy.read("#consent-agree", "1").await;
    cy.click("#consent-agree").await;
    cy.until_text("#lobby-full", "cannot be watched from here").await;
    assert!(!cy.has("#join-watch, #join-sit").await);
}
