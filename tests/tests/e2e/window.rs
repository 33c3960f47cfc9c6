//! The real Tauri app.

use uttt_tests::{Device, Window};

use crate::X_WINS;

#[tokio::test]
async fn a_hot_seat_game_is_killed_continued_and_played_to_its_end() {
    let device = Device::default();
    let (before, after) = X_WINS.split_at(3 * 20);
    let app = Window::open(&device).await;
    assert_eq!(
        app.each("main nav button", "e.id + ' ' + e.disabled").await,
        ["how-to-play false", "new-game false", "learn false", "my-games false"]
    );
    app.start_local(&[]).await;
    app.play_all(before).await;
    let seen = (app.board().await, app.text("#status").await, app.hash().await);
    app.kill().await;

    let app = Window::open(&device).await;
    app.until_text("#continue", "Classic · move 21").await;
    app.click("#continue").await;
    assert_eq!((app.board().await, app.text("#status").await, app.hash().await), seen);
    app.play_all(after).await;
    app.until_text("#status", "X wins!").await;
    assert_eq!(app.each(".board.winning.p0", "1").await.len(), 3);
    assert_eq!(device.saved_clicks().await.join(" "), X_WINS.trim());
}

#[tokio::test]
async fn two_apps_play_a_match_by_clicks_and_end_with_equal_hashes() {
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Window::open(&devices[0]), Window::open(&devices[1]));
    let invite = host.host(&["#rules-standard"]).await;
    guest.open_invite(&invite).await;
    guest.until_text("#lobby-rules", "Standard").await;
    guest.sit_unnamed().await;

    for (tile, moves) in X_WINS.split_whitespace().zip(0..) {
        let player = [&host, &guest][moves % 2];
        player.until_moves(moves).await;
        player.play(tile).await;
    }
    host.until_text("#status", "You win!").await;
    guest.until_text("#status", "Your friend wins!").await;
    assert_eq!(host.hash().await.len(), 43);
    assert_eq!((host.hash().await, host.board().await), (guest.hash().await, guest.board().await));
}

#[tokio::test]
async fn a_second_app_on_one_folder_is_told_so_and_can_try_again() {
    let device = Device::default();
    let mut first = device.start(&["play"]);
    first.process.write_line("44").await;
    first.click(1).await;
    let app = Window::open(&device).await;
    app.until_text("#unavailable", "already playing").await;
    first.kill().await;
    // Each request tries the folder again, and those of the launch may not all have had their turn.
    app.script("document.querySelector('#try-again')?.click()", serde_json::Value::Null).await;
    app.until_text("#continue", "move 2").await;
}
