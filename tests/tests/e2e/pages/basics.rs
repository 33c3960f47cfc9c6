//! The main ways through the pages: setting a game up, playing it, going back, joining and a whole match.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use uttt_api::{Action, OfferKind, Reaction, Request};
use uttt_tests::{Device, Phone, Pipe};

use crate::{X_WINS, settings};

fn differing(old: &BTreeMap<String, String>, new: &BTreeMap<String, String>) -> BTreeSet<String> {
    new.iter().filter(|(tile, value)| old[*tile] != **value).map(|(tile, _)| tile.clone()).collect()
}

#[tokio::test]
async fn a_move_renders_only_the_tiles_whose_data_changed() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    for tile in X_WINS.split_whitespace() {
        let looks = phone.board().await;
        let renders = phone.by_tile("e.dataset.renders").await;
        phone.play(tile).await;
        let rendered = differing(&renders, &phone.by_tile("e.dataset.renders").await);
        assert!(rendered.contains(tile));
        assert_eq!(rendered, differing(&looks, &phone.board().await), "after {tile}");
    }
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn settings_show_what_was_dropped_and_adjusted_and_are_remembered() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone
        .click_all(&[
            "#new-game",
            "#new-pass-and-play",
            "#game-options",
            "#rules-pick",
            "#more-settings",
            "#line-5",
        ])
        .await;
    phone.until_text(".remark", "“In a row to win” cannot be 5 here: the most is 3.").await;
    phone.click("#depth-3").await;
    phone.click("#size-5").await;
    phone.until_text(".remark", "“Levels of boards” changed to 2 to fit.").await;
    phone.click_all(&["#options-done", "#start-local"]).await;
    phone.click("main.game #back").await;
    phone.start_local(&[]).await;
    assert_eq!(phone.text("#terms").await, "Winner picks · 5×5, 3 in a row");
}

#[tokio::test]
async fn a_series_keeps_names_and_score_and_passes_the_first_move_on() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &["#more-settings", "#depth-1"]).await;
    phone.fill("#name-0", "<i>Ana</i>").await;
    phone.click("#start-local").await;
    phone.play_all("0 3 1 4 2").await;
    phone.until_text("#status", "<i>Ana</i> wins!").await;
    assert!(phone.has(".winning-line").await);
    phone.click("#play-again").await;
    phone.until_text("#status", "O to move").await;
    phone.play("4").await;
    phone.click_all(&["#more", "#restart"]).await;
    phone.click("#confirm").await;
    phone.until_moves(0).await;
    assert_eq!(phone.each(".wins", "e.textContent").await, ["1", "0"]);
    phone.until_text("#status", "O to move").await;
}

#[tokio::test]
async fn picking_is_plain_and_a_refused_tap_says_why() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#rules-pick"]).await;
    phone.until_text("#status", "X picks a board").await;
    assert_eq!(phone.available().await.join(""), "012345678");
    phone.play("4").await;
    phone.click("[data-tile='00']").await;
    phone.until_text("#notice", "Finish the board with the dots first.").await;
    phone.play_all("40 43 41 44 42").await;
    phone.until_text("#status", "O picks a board").await;
    assert_eq!(phone.available().await.join(""), "01235678");
}

#[tokio::test]
async fn the_largest_board_zooms_to_cells_that_a_finger_can_hit() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#more-settings", "#size-4", "#depth-3"]).await;
    phone.click("[data-cover='5']").await;
    phone.click("[data-cover='5a']").await;
    phone.play_all("5af af0").await;
    phone.read("[data-tile='f00']", "1").await;
    assert_eq!(phone.available().await.len(), 16);
    assert!(phone.read("[data-tile='f00']", "e.clientWidth").await.parse::<u32>().unwrap() >= 48);
}

#[tokio::test]
async fn back_closes_a_dialog_and_then_leaves_the_game_saved() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    phone.play("44").await;
    phone.click_all(&["#more", "#restart"]).await;
    phone.read("dialog[open]", "1").await;
    phone.go_back().await;
    phone.until_gone("dialog").await;
    assert_eq!(phone.moves().await, 1);
    phone.go_back().await;
    phone.until_text("#continue", "move 2").await;
    phone.go_back().await;
    assert_eq!(phone.0.current_url().await.unwrap().as_str(), "about:blank");
}

#[tokio::test]
async fn an_address_that_is_typed_just_before_back_is_kept() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    let relay = "/ip4/127.0.0.1/tcp/1/p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
    phone.click_all(&["#options", "#advanced"]).await;
    phone.fill("#option-relays", relay).await;
    phone.go_back().await;
    phone.click("#options").await;
    assert_eq!(phone.read("#option-relays", "e.value").await, relay);
}

#[tokio::test]
async fn a_rebuilt_view_returns_to_its_draft_and_to_its_game() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &["#rules-standard"]).await;
    phone.rebuild_view().await;
    phone.until_text(".new-game #terms", "Standard").await;
    phone.click("#start-local").await;
    phone.play_all("44 40").await;
    let board = phone.board().await;
    phone.rebuild_view().await;
    assert_eq!(phone.board().await, board);
}

#[tokio::test]
async fn a_bad_invite_says_what_is_wrong_and_a_good_one_shows_the_rules() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let invite = host.host(settings(json!({"rules": "pick"}))).await;
    let phone = Phone::open(&devices[1]).await;
    phone.open_invite(&invite[..60]).await;
    phone.until_text("#invite-problem", "cut short").await;
    phone.fill("#invite-text", &format!("Play me! {invite}.")).await;
    phone.click("#join-open").await;
    phone.until_text("#lobby-rules", "Winner picks").await;
    phone.sit_unnamed().await;
    // "Connected" comes before the seat does, and a guest that has no seat yet is still "Connecting".
    phone.until_text("#status", "Your friend picks a board").await;
    phone.until_text("#link", "Connected").await;
    host.kill().await;
    phone.until_text("#link", "Reconnecting").await;
}

#[tokio::test]
async fn a_match_is_played_through_offers_reactions_and_a_rematch() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    guest.call_me("<img src=x>").await;
    guest.join(&phone.host(&[]).await, false).await;
    phone.play("44").await;
    phone.click_all(&["#more", "#ask-take-back"]).await;
    guest.until("the offer", |game| game.table.offer.is_some()).await;
    guest.act(Action::Accept).await;
    phone.until_moves(0).await;

    guest.ask(Request::React { reaction: Reaction::Nice }).await;
    phone.until_text(".bubble", "Nice move!").await;
    phone.click_all(&["#messages", "#messages-turn-off"]).await;
    phone.until_text(".sheet", "Messages are off").await;
    phone.click("#close").await;
    phone.until_gone(".bubble").await;
    guest.until("its answer to be confirmed", |game| game.table.pending.is_none()).await;
    guest.ask(Request::React { reaction: Reaction::Oops }).await;
    guest.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.until_text("#question", "<img src=x> offers a draw").await;
    assert!(!phone.has(".bubble, main img").await);
    phone.click("#decline").await;

    phone.click_all(&["#more", "#resign", "#confirm", "#ask-rematch"]).await;
    phone.until_text("#status", "You resigned").await;
    guest.until("the rematch", |game| game.table.outcome.is_some() && game.table.offer.is_some()).await;
    guest.act(Action::Accept).await;
    phone.until_text("#status", "<img src=x> to move").await;
    assert_eq!(phone.each(".wins", "e.textContent").await, ["0", "1"]);

    phone.click("#back").await;
    phone.until_text(".match", "Waiting for their move").await;
    guest.click("00").await;
    phone.until_text(".match", "Your move").await;
    phone.click_all(&[".match", "#more", "#resign"]).await;
    phone.until_text("#counts-as", "a loss for you").await;
    phone.click("#confirm").await;
    phone.until_text("#status", "You resigned").await;
    phone.click("#back").await;
    phone.until_nothing_to_continue().await;
    guest.until("the end", |game| game.table.outcome.is_some()).await;
}
