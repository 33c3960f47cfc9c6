//! Clocks in the pages.

use serde_json::Value;
use uttt_api::{GameOptions, Request};
use uttt_tests::{Device, Phone, Pipe, until};

use super::layout::faults_at_every_size;
use crate::AS_ANDROID;

#[tokio::test]
async fn on_one_phone_a_clock_pauses_warns_and_ends_the_game() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.click_all(&["#new-game", "#new-pass-and-play", "#game-options"]).await;
    phone.read("#clock-off[aria-checked=true]", "1").await;
    phone.click("#clock-custom").await;
    phone.set("#clock-time", "15").await;
    phone.set("#clock-increment", "0").await;
    phone.click_all(&["#options-done", "#start-local"]).await;
    phone.until_text(".game #terms", "Classic · 15 s").await;
    phone.play("44").await;
    phone.click("#clock-pause").await;
    phone.until_text("#status", "Paused").await;
    assert!(!phone.has(".clock.running").await);
    let faces = phone.each(".clock", "e.textContent").await;
    phone.rebuild_view().await;
    phone.read("#clock-resume", "1").await;
    assert_eq!(phone.each(".clock", "e.textContent").await, faces);

    phone.click("#clock-resume").await;
    phone.until_text(".p1 [role=alert]", "O: under 10 seconds left").await;
    assert!(phone.has(".p1 .clock.low.running").await);
    phone.click_all(&["#more", "#restart"]).await;
    phone.read("dialog #confirm", "1").await;
    let buzzes = "return phoneCalls.filter(call => call.command == 'haptic').length";
    until("three buzzes", async || {
        (phone.script(buzzes, Value::Null).await.as_u64() >= Some(3)).then_some(())
    })
    .await;
    phone.until_text(".ending", "O ran out of time").await;
    phone.until_gone("dialog").await;
    phone.click("#review").await;
    phone.until_text(".replay #terms", "Classic · 15 s").await;
}

#[tokio::test]
async fn the_page_shows_an_invites_clock_and_claims_a_game_from_a_silent_host() {
    let devices = [(); 2].map(|()| Device::default().with(&["--silence=1000"]));
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    let options = GameOptions { clock: "0.1+0".parse().ok(), ..GameOptions::default() };
    assert_eq!(host.ask(Request::Host { options, seat: 1, online: false, opponent: None }).await, []);
    phone.open_invite(&host.invite().await).await;
    phone.until_text("dialog", "6 s for each player").await;
    phone.sit_unnamed().await;
    phone.play("44").await;
    host.kill().await;
    phone.click("#back").await;
    phone.until_text("#notice", "still running").await;
    phone.click("#continue").await;
    phone.click_all(&["#more", "#copy-to-local"]).await;
    phone.until_text("dialog", "you can still lose it on time").await;
    phone.click("#cancel").await;
    phone.read("#question.wide #claim", "1").await;
    assert_eq!(faults_at_every_size(&phone).await, [""; 0]);
    phone.click("#claim").await;
    phone.until_text("#status", "Saved here").await;

    let mut host = Pipe::start(&devices[1]);
    host.ask(Request::Continue { or_latest: true }).await;
    phone.until_gone(".delivery").await;
    phone.until_text(".ending.won", "You win!").await;
}

#[tokio::test]
async fn an_absent_players_clock_at_zero_is_explained_and_the_games_card_names_its_clock() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    let options = GameOptions { clock: "0.1+0".parse().ok(), ..GameOptions::default() };
    assert_eq!(host.ask(Request::Host { options, seat: 1, online: false, opponent: None }).await, []);
    phone.open_invite(&host.invite().await).await;
    phone.sit_unnamed().await;
    phone.play("44").await;
    host.until("the move", |game| game.state.moves() == 1).await;
    host.kill().await;
    let terms = phone.text("#terms").await;

    phone.until_text("#time-up", "you can soon claim the game").await;
    assert_eq!(phone.text(".far .clock").await, "0:00.0");
    phone.click("#back").await;
    phone.until_text(".game-card", &format!("{terms} · move 2")).await;
}
