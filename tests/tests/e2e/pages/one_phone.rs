//! People who share a phone, in Chromium.

use uttt_tests::{Device, Phone};

use crate::X_WINS;

const IS_TURNED: &str = "getComputedStyle(e).rotate == '180deg'";

#[tokio::test]
async fn names_are_offered_again_and_their_games_add_up_to_a_table() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &[]).await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", "<b>Bo</b>").await;
    phone.click("#start-local").await;
    phone.play("44").await;
    phone.click_all(&["#more", "#resign", "#resign-0"]).await;
    phone.until_text("#status", "Ana resigned").await;
    phone.click("#play-again").await;
    phone.until_moves(0).await;
    phone.play("44").await;
    phone.click_all(&["#more", "#agree-draw", "#confirm"]).await;
    phone.until_text(".ending.drawn", "The players agreed to it").await;
    phone.kill().await;

    phone.launch(&device).await;
    phone.click_all(&["#my-games", "#games-results"]).await;
    phone.read("#standings", "1").await;
    let rows =
        phone.each("#standings tbody tr", "[...e.children].map(cell => cell.textContent).join(' ')").await;
    assert_eq!(rows, ["1 <b>Bo</b> 1 1 0", "2 Ana 0 1 1"]);

    phone.click_all(&["#back", "#new-game"]).await;
    phone.fill("#name-1", "").await;
    phone.fill("#name-0", "").await;
    phone.click(".known-name").await;
    phone.until_text(".known-name", "<b>Bo</b>").await;
    phone.until_gone(".known-name + .known-name").await;
    phone.click_all(&[".known-name", "#start-local"]).await;
    phone.until_text(".player.far", "<b>Bo</b>").await;
}

#[tokio::test]
async fn a_game_with_no_help_offers_none_even_after_a_restart_of_the_app() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_against_computer(&["#no-help"]).await;
    phone.play("44").await;
    phone.until_moves(2).await;
    phone.kill().await;
    phone.launch(&device).await;
    phone.click("#continue").await;
    phone.read(".actions #resign", "1").await;
    assert!(!phone.has("#hint, #undo, #redo").await);
    phone.click("#more").await;
    phone.read("#move", "1").await;
    assert!(!phone.has("#restart, #redo").await);
    phone.click_all(&["#close", "#resign", "#confirm"]).await;
    phone.until_text(".ending.lost", "You resigned").await;
}

#[tokio::test]
async fn face_to_face_the_far_players_bar_controls_and_questions_are_turned_to_them() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#face-to-face"]).await;
    assert_eq!(phone.each(".far-side, .player", IS_TURNED).await, ["true", "false", "true"]);
    phone.play_all("44 40").await;
    phone.click("#far-undo").await;
    phone.until_moves(1).await;
    phone.until_text(".far-side", "O to move").await;
    for (menu, is_turned) in [("#far-more", "true"), ("#more", "false")] {
        phone.click(menu).await;
        assert_eq!(phone.read("dialog[open]", IS_TURNED).await, is_turned);
        phone.click("#close").await;
        phone.until_gone("dialog").await;
    }
    phone.click_all(&["#more", "#resign", "#resign-0"]).await;
    phone.read(".score", "1").await;
    assert_eq!(phone.each(".score .player", IS_TURNED).await, ["false", "false"]);
    phone.click("#undo").await;
    phone.until_gone(".score").await;
    phone.click_all(&["#more", "#side-by-side"]).await;
    phone.until_gone(".far-side").await;
    assert_eq!(phone.each(".player", IS_TURNED).await, ["false", "false"]);
}

#[tokio::test]
async fn a_local_game_is_moved_to_the_network_and_finished_on_two_phones() {
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    let (opening, ending) = X_WINS.split_at(3 * 20);
    host.start_local(&[]).await;
    host.play_all(opening).await;
    host.click_all(&["#undo", "#more", "#redo", "#more", "#move", "#where-nearby", "#name-skip"]).await;
    guest.open_invite(&host.read("#invite-link", "e.value").await).await;
    guest.until_text("#lobby-opening", "at move 21").await;
    guest.sit_unnamed().await;
    for (tile, phone) in ending.split_whitespace().zip([&host, &guest, &host]) {
        phone.read(".mood:not(.waiting)", "1").await;
        phone.play(tile).await;
    }
    guest.until_text("#status", "wins!").await;
    assert_eq!(host.hash().await, guest.hash().await);
    host.click("#back").await;
    host.until_nothing_to_continue().await;
}

#[tokio::test]
async fn two_people_who_give_one_name_are_told_apart_and_a_draw_ranks_them_alike() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &[]).await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", " ana").await;
    phone.click("#start-local").await;
    phone.until_text(".game h1", "Ana vs ana 2").await;
    phone.play("44").await;
    phone.click_all(&["#more", "#agree-draw", "#confirm", "#back", "#my-games", "#games-results"]).await;
    phone.read("#standings", "1").await;
    assert_eq!(phone.each("#standings .leader td:first-child", "e.textContent").await, ["1", "1"]);
}

#[tokio::test]
async fn face_to_face_the_far_side_is_told_of_a_pause() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#face-to-face", "#clock-600"]).await;
    phone.play("44").await;
    phone.click("#clock-pause").await;
    phone.until_text(".far-side", "Paused").await;
    assert_eq!(super::layout::faults_at_every_size(&phone).await, [""; 0]);
}
