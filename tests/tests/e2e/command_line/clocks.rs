//! Clocks in real processes. The simulation has the rest, on a clock that it can turn.

use serde_json::{Value, json};
use uttt_api::{HostOptions, Request};
use uttt_tests::{Device, Phone, Pipe, until};

use crate::AS_ANDROID;

#[tokio::test]
async fn a_player_who_lets_the_time_run_out_loses_on_both_devices_and_in_the_record() {
    let devices = [Device::default(), Device::default()];
    let mut host = devices[0].start(&["host", "--clock", "0.05+0", "--auto"]);
    let mut guest = devices[1].start(&["join", &host.invite().await]);
    let end = host.end().await;
    assert_eq!((&end["winner"], &end["lostOnTime"], &end), (&json!(0), &json!(1), &guest.end().await));

    let (_, record, _) = devices[1].run(&["export"], b"").await;
    assert!(record.contains("[TimeControl \"3+0\"]") && record.contains("\"O lost on time\""), "{record}");
    let (_, replayed, _) = devices[1].run(&["replay", "--json", "-"], record.as_bytes()).await;
    assert!(replayed.contains("\"winner\":0"), "{replayed}");
}

#[tokio::test]
async fn a_game_is_claimed_from_a_killed_app_which_learns_of_it_later() {
    let devices = [(); 2].map(|()| Device::default().with(&["--silence=1000"]));
    let mut host = devices[0].start(&["host", "--clock", "0.05+0", "--auto"]);
    let mut guest = devices[1].start(&["join", &host.invite().await]);
    guest.click(1).await;
    guest.kill().await;
    let end = host.until("the end", |object| object.get("winner").is_some()).await;
    assert!(host.printed.contains(&json!({"canClaim": true})));
    assert_eq!(end["lostOnTime"], 1);
    assert_eq!(devices[1].start(&["resume"]).end().await, end);
}

#[tokio::test]
async fn the_top_level_keeps_within_its_time_and_a_bad_clock_is_explained() {
    let device = Device::default();
    // Unbudgeted, it takes about a second for each move.
    let flags = ["play", "--rules", "standard", "--clock", "0.1+0", "--computer", "0:6", "--computer", "1:6"];
    let printed = device.start(&flags).end().await;
    assert_eq!(printed.get("lostOnTime"), None);

    let (is_well, _, errors) = device.run(&["play", "--clock", "3:00"], b"").await;
    assert!(!is_well && errors.contains("such as 3+2"), "{errors}");
}

#[tokio::test]
async fn on_one_phone_a_clock_pauses_warns_and_ends_the_game() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.click("#new-game").await;
    phone.read("#clock-off[aria-checked=true]", "1").await;
    phone.click("#clock-custom").await;
    phone.set("#clock-time", "15").await;
    phone.set("#clock-increment", "0").await;
    phone.click("#start-local").await;
    phone.until_text("h1", "0.25+0").await;
    phone.play("44").await;
    phone.click("#clock-pause").await;
    phone.until_text("#status", "Paused").await;
    assert!(!phone.has(".clock.running").await);
    let faces = phone.each(".clock", "e.textContent").await;
    phone.rebuild_view().await;
    phone.read("#clock-resume", "1").await;
    assert_eq!(phone.each(".clock", "e.textContent").await, faces);

    phone.click("#clock-resume").await;
    phone.until_text(".p1 [role=alert]", "O has under 10 seconds left").await;
    assert!(phone.has(".p1 .clock.low.running").await);
    let buzzes = "return phoneCalls.filter(call => call.command == 'haptic').length";
    until("three buzzes", async || {
        (phone.script(buzzes, Value::Null).await.as_u64() >= Some(3)).then_some(())
    })
    .await;
    phone.until_text(".ending", "O ran out of time").await;
    phone.click("#review").await;
    phone.until_text(".replay h1", "0.25+0").await;
}

#[tokio::test]
async fn the_page_shows_an_invites_clock_and_claims_a_game_from_a_silent_host() {
    let devices = [(); 2].map(|()| Device::default().with(&["--silence=1000"]));
    let (phone, mut host) = (Phone::open(&devices[0]).await, Pipe::start(&devices[1]));
    let mut options = HostOptions::default();
    (options.clock, options.seat) = ("0.1+0".parse().ok(), 1);
    assert_eq!(host.ask(Request::HostWith { options }).await, []);
    host.until("an invite", |game| game.table.network.as_ref().is_some_and(|net| net.invite.is_some())).await;
    phone.open_invite(host.network().invite.as_ref().unwrap()).await;
    phone.until_text("dialog", "6 s for each player").await;
    phone.sit_unnamed().await;
    phone.play("44").await;
    host.kill().await;
    phone.click("#back").await;
    phone.until_text("#notice", "still running").await;
    phone.click("#continue").await;
    phone.click("#claim").await;
    phone.until_text("#status", "You claimed the game").await;

    let mut host = Pipe::start(&devices[1]);
    host.ask(Request::Continue { or_latest: true }).await;
    phone.until_text(".ending.won", "You win!").await;
}
