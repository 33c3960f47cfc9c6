//! Messages in the pages, between the app and a browser.

use uttt_tests::{Device, Kind, Mailbox, Phone, Site, Tab};

use super::by_post::visitor;
use crate::pages::layout::faults_at_every_size;

const MARKUP: &str = "<img src=x> https://example.org <b>مرحبا</b>";

async fn say(tab: &Tab, text: &str) {
    tab.fill("#message-text", text).await;
    tab.click("#message-send").await;
    tab.until_text(".message.own:last-child", text).await;
}

async fn board_top(tab: &Tab) -> String {
    tab.read(".arena", "e.getBoundingClientRect().top + ''").await
}

#[tokio::test]
async fn the_app_and_a_browser_write_to_each_other_by_post() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let device = Device::default();
    let (ann, bo) = tokio::join!(Phone::open(&device), visitor(&site, &mailbox, &[]));
    ann.use_only(&[&mailbox.url()], &[]).await;
    let invite = ann.host_online("Ann", &["#clock-3d"]).await;
    bo.join_online("Bo", &invite).await;
    ann.play("44").await;
    bo.until_moves(1).await;
    bo.until_still().await;
    let top = board_top(&bo).await;

    ann.click("#messages").await;
    say(&ann, MARKUP).await;
    bo.until_text(".player.far .said", MARKUP).await;
    assert!(bo.has("#messages.has-new").await && !bo.has("main img, .said a, .said b").await);
    assert_eq!(board_top(&bo).await, top);
    bo.click("#messages").await;
    bo.until_text(".message", MARKUP).await;
    bo.fill("#message-text", &"w".repeat(281)).await;
    bo.until_text(".too-long", "281/280").await;
    assert!(bo.has("#message-send:disabled").await);
    let longest = "Schöner Zug, wirklich! ".repeat(12) + "Ende";
    say(&bo, &longest).await;
    ann.until_text(".message:not(.own)", &longest).await;
    ann.until_text(".message.own .delivery", "Received").await;
    assert_eq!(faults_at_every_size(&ann).await, [""; 0]);
    ann.click("#close").await;
    assert_eq!(faults_at_every_size(&ann).await, [""; 0]);

    bo.0.goto("about:blank").await.unwrap();
    ann.click_all(&["#messages", "#thinking"]).await;
    ann.click("#messages").await;
    ann.until_text(".message.own:last-child .delivery", "Sent").await;
    bo.visit(&site.url).await;
    bo.until_text("#inbox .match", "New message").await;
    bo.click("#inbox .match").await;
    bo.until_text(".player.far .said", "Thinking…").await;
    bo.click_all(&["#messages", ".mute"]).await;
    bo.until_gone(".message:not(.own)").await;
    bo.until_text(".mute", "Unmute").await;
    assert_eq!(bo.violations().await, [""; 0]);
}
