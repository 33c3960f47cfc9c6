//! Back, Forward, a reload and a bookmark do what they do on any site.

use uttt_tests::{Chromium, Device, Kind, Mailbox, Site};

use super::by_post::visitor;
use crate::X_WINS;

#[tokio::test]
async fn a_game_and_its_review_come_back_by_every_way() {
    let (site, tab) = tokio::join!(Site::start(), Chromium::start(&[]));
    tab.visit(&site.url).await;
    tab.start_local(&[]).await;
    tab.play_all(X_WINS).await;
    let (game, last) = (tab.address().await, tab.moves().await);
    let replay = |moves: usize| format!("{}/{moves}", game.replace("#game/", "#replay/"));
    tab.go_back().await;
    tab.read("main.home", "1").await;
    tab.go_forward().await;
    tab.until_text("#status", "wins").await;

    tab.click("#review").await;
    tab.read("#accuracies", "1").await;
    tab.click_all(&["#replay-back", "#replay-back"]).await;
    tab.until_address(&replay(last - 2)).await;
    tab.reload().await;
    tab.until_moves(last - 2).await;
    tab.read("#accuracies, #coach", "1").await;
    tab.go_back().await;
    tab.until_text("#status", "wins").await;
    assert_eq!((tab.address().await, tab.moves().await), (game.clone(), last));
    tab.go_forward().await;
    tab.until_moves(last - 2).await;

    tab.visit(&format!("{}{}", site.url, replay(3))).await;
    tab.until_moves(3).await;
    tab.click("#back").await;
    tab.read("main.home", "1").await;

    tab.visit(&format!("{}#game/gone", site.url)).await;
    tab.read("main.home", "1").await;
    tab.read("#notice .notice", "1").await;
    assert_eq!(tab.address().await, "");
}

#[tokio::test]
async fn the_analysis_board_the_tutorial_and_a_shelf_outlast_a_reload() {
    let (site, tab) = tokio::join!(Site::start(), Chromium::start(&[]));
    tab.visit(&site.url).await;
    tab.click_all(&["#learn", "#analysis"]).await;
    tab.play_all("44 40 04").await;
    tab.click("#replay-back").await;
    tab.until_address("#analysis/classic/44.40.04/2").await;
    let board = tab.board().await;
    tab.reload().await;
    tab.until_moves(2).await;
    assert_eq!(tab.board().await, board);
    // An address that is typed may hold anything.
    tab.0.goto(&format!("{}#analysis/standard/44.88.40/9", site.url)).await.unwrap();
    tab.until_address("#analysis/standard/44/1").await;

    tab.visit(&site.url).await;
    tab.click("#how-to-play").await;
    tab.play("42").await;
    tab.click("#next").await;
    tab.until_address("#how/classic/2").await;
    tab.reload().await;
    tab.until_text("#lesson", "2/4").await;

    tab.click_all(&["#back", "#my-games", "#games-results"]).await;
    tab.until_address("#games/results").await;
    tab.reload().await;
    tab.read("#games-results[aria-checked=true]", "1").await;
}

#[tokio::test]
async fn an_invite_is_in_the_address_until_the_seat_is_taken() {
    let (site, mailbox) = tokio::join!(Site::start(), Mailbox::start(Kind::Sdk));
    let host = Device::default().with(&[&mailbox.flag()]);
    let invite = format!("#{}", host.host_by_post(&[]).await);
    let tab = visitor(&site, &mailbox, &[]).await;
    tab.visit(&format!("{}{invite}", site.url)).await;
    tab.read("#consent-agree", "1").await;
    assert_eq!(tab.address().await, invite);
    tab.click("#consent-agree").await;
    tab.read("#join-sit", "1").await;
    tab.reload().await;
    tab.click("#join-sit").await;
    assert_eq!(tab.address().await, invite);
    tab.give_name("Bo").await;
    tab.read(".delivery", "1").await;
    assert!(tab.address().await.starts_with("#game/"));
    tab.go_back().await;
    assert_eq!(tab.0.current_url().await.unwrap().as_str(), "about:blank");
}
