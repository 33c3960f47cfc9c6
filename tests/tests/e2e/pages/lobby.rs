//! Lobbies in the pages: each role is told what is true for it, and has a way on.

use serde_json::json;
use uttt_api::Request;
use uttt_rules::Settings;
use uttt_tests::{Device, Lab, Phone, Pipe};

use crate::settings;

#[tokio::test]
async fn a_guest_is_warned_that_leaving_closes_the_lobby_and_the_host_opens_another() {
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    let invite = host.host(&["#rules-pick", "#more-settings", "#players-3"]).await;
    guest.open_invite(&invite).await;
    guest.sit_unnamed().await;
    guest.until_text(".player", "You").await;
    guest.kill().await;
    host.until_text("#guest-away", "Their seat is kept").await;
    assert!(!host.text("main").await.contains("invited you"));

    guest.launch(&devices[1]).await;
    guest.until_text("#waiting", "Waiting for players").await;
    guest.click_all(&["#waiting .match", "#leave-lobby"]).await;
    guest.until_text("dialog", "cancels the game for everyone").await;
    assert!(!guest.text("dialog").await.contains("resigning"));
    guest.click_all(&["#confirm", "#my-games", "#games-finished"]).await;
    guest.until_text(".saved", "Never began").await;
    guest.click("#games-results").await;
    guest.read("#no-games", "1").await;

    host.until_text("#stopped", "O left before the game began").await;
    assert!(!host.has("#invite-link, #cancel-lobby").await);
    host.click("#host-again").await;
    assert_ne!(host.read("#invite-link", "e.value").await, invite);
    assert_eq!(host.text("#terms").await, "Winner picks · 3 players");
}

#[tokio::test]
async fn a_guest_is_told_who_cancelled_and_is_led_to_join() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    host.call_me("Ann").await;
    phone.open_invite(&host.host(settings(json!({"players": 3}))).await).await;
    phone.sit_unnamed().await;
    phone.until_text(".player", "You").await;
    assert_eq!(host.ask(Request::Abandon).await, []);
    phone.until_text("#stopped", "Ann cancelled the game before it began").await;
    phone.click("#join-another").await;
    phone.read("#invite-text", "1").await;
}

#[tokio::test]
async fn a_saved_join_is_withdrawn_without_resigning_and_can_be_made_again() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[1]);
    let invite = host.host(Settings::default()).await;
    host.kill().await;
    let phone = Phone::open(&devices[0]).await;
    phone.open_invite(&invite).await;
    phone.click_all(&["#join-sit", "#name-skip", ".lobby #back"]).await;
    phone.until_text("#waiting", "A gameWaiting to be let in").await;
    phone.click_all(&["#waiting .match", "#leave-lobby"]).await;
    phone.until_text("dialog", "nobody wins or loses").await;
    phone.click_all(&["#confirm", "#my-games", "#games-finished"]).await;
    phone.until_text(".saved", "Never began").await;

    let mut host = Pipe::start(&devices[1]);
    host.ask(Request::Continue { or_latest: true }).await;
    phone.click_all(&[".saved", "#join-again"]).await;
    phone.until_text("#status", "Your friend's move").await;
    host.until("the start", |game| game.table.is_running()).await;
}

#[tokio::test]
async fn someone_who_comes_too_late_for_a_seat_can_watch() {
    let devices = [Device::default(), Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let mut guest = Pipe::start(&devices[1]);
    let invite = host.host(Settings::default()).await;
    let phone = Phone::open(&devices[2]).await;
    phone.open_invite(&invite).await;
    phone.read("#join-sit", "1").await;
    phone.hold_events().await;
    guest.join(&invite, false).await;
    host.click("44").await;
    phone.sit_unnamed().await;
    phone.release_events().await;
    phone.until_text("#stopped", "Every seat is taken").await;
    phone.click("#join-watch").await;
    phone.until_moves(1).await;
    phone.until_text("#watching", "You are watching").await;
}

#[tokio::test]
async fn a_nearby_friend_who_was_declined_asks_again_and_the_host_sees_it_on_the_main_screen() {
    let Some(lab) = Lab::new() else { return };
    let hosts = ["192.168.7.1/24", "192.168.7.2/24"].map(|address| lab.lan_host(address));
    let devices = hosts.each_ref().map(Device::on);
    let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    host.host(&[]).await;
    guest.click_all(&["#new-game", "#new-friend"]).await;
    guest.fill("#own-name", "Bo").await;
    guest.click_all(&[".nearby", "#join-sit"]).await;
    host.click_all(&["#decline", "#back"]).await;
    host.until_text("#waiting", "Waiting for players").await;
    guest.until_text("#stopped", "Your friend said no").await;
    guest.click("#join-again").await;
    host.until_text("#inbox", "Bo wants to play").await;
    host.click_all(&["#inbox .match", "#accept"]).await;
    guest.until_text("#status", "Your friend's move").await;
}

#[tokio::test]
async fn cancelling_a_move_to_two_phones_returns_to_the_game_with_its_names() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &[]).await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", "Bo").await;
    phone.click("#start-local").await;
    phone.play_all("44 40 04").await;
    phone.click_all(&["#more", "#move", "#where-nearby", "#name-skip"]).await;
    // The invite comes a moment after the page, and moves the button down.
    phone.read("#invite-link", "e.value").await;
    phone.click("#cancel-lobby").await;
    phone.until_text("dialog", "nobody wins or loses").await;
    phone.click("#confirm").await;
    phone.until_text("#status", "Bo to move").await;
    phone.play("41").await;
    phone.click("#back").await;
    phone.until_text("#continue", "Ana vs BoAna to moveClassic · move 5").await;
    assert_eq!(phone.each(".game-card", "e.id").await, ["continue"]);
}

#[tokio::test]
async fn a_lobby_that_cannot_be_cancelled_says_so_and_stays_open() {
    let Some(lab) = Lab::new() else { return };
    let device = Device::on(&lab.hub);
    let folder = device.folder().display();
    lab.hub.sh(&format!("mount -t tmpfs -o size=1m tmpfs {folder}"));
    let phone = Phone::open(&device).await;
    phone.click_all(&["#new-game", "#new-friend", "#invite-nearby"]).await;
    phone.read("#invite-link", "e.value").await;
    phone.click("#cancel-lobby").await;
    lab.hub.sh(&format!("cat /dev/zero > {folder}/filler || true"));
    phone.click("#confirm").await;
    phone.until_text("#notice", "The disk is full").await;
    assert!(phone.has(".lobby #cancel-lobby").await);
    lab.hub.sh(&format!("rm {folder}/filler"));
    phone.click_all(&["#notice button", "#cancel-lobby", "#confirm"]).await;
    phone.until_nothing_to_continue().await;
}

#[tokio::test]
async fn an_invite_that_the_host_no_longer_knows_is_explained_where_it_was_pasted() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut host = Pipe::start(&devices[1]);
    let invite = host.host(Settings::default()).await;
    assert_eq!(host.ask(Request::Abandon).await, []);
    host.host(Settings::default()).await;
    phone.open_invite(&invite).await;
    phone.until_text("#invite-problem", "Ask for a new invite").await;
}

#[tokio::test]
async fn a_seat_that_went_to_someone_else_is_explained_on_a_card_until_it_is_opened() {
    let devices = [Device::default(), Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let invite = host.host(Settings::default()).await;
    let phone = Phone::open(&devices[2]).await;
    host.kill().await;
    phone.open_invite(&invite).await;
    phone.sit_unnamed().await;
    phone.read("#join-saved", "1").await;
    phone.kill().await;
    let mut host = Pipe::start(&devices[0]);
    assert_eq!(host.ask(Request::Continue { or_latest: true }).await, []);
    let mut guest = Pipe::start(&devices[1]);
    guest.join(&invite, false).await;
    host.until("the game to begin", |game| game.table.has_started()).await;

    for _ in 0..2 {
        phone.launch(&devices[2]).await;
        phone.until_text("#inbox .match", "No seat was left for you").await;
        phone.kill().await;
    }
    host.kill().await;
    phone.launch(&devices[2]).await;
    phone.read("#inbox .match", "1").await;
    phone.click("#inbox .match").await;
    phone.until_text(".lobby #stopped", "Every seat is taken").await;
    assert!(!phone.has(".player").await);
    phone.click("#back").await;
    phone.read(".home:not(:has(#inbox))", "1").await;
}
