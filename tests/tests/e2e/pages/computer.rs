//! Playing the computer, and its hints and reviews, in the pages.

use uttt_tests::{Device, Phone, until};

use crate::X_WINS;

#[tokio::test]
async fn a_hint_finds_the_win_and_the_review_marks_a_mistake_to_play_on_from() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    let (most, last) = X_WINS.trim().rsplit_once(' ').unwrap();
    phone.start_local(&["#rules-standard"]).await;
    phone.play_all(most).await;
    phone.click("#hint").await;
    phone.until_text("#status", "X can win with one move").await;
    assert_eq!(phone.read(".hinted", "e.dataset.tile").await, last);
    phone.play(last).await;

    phone.click_all(&["#review", "#coach", ".point"]).await;
    phone.read("#comment", "1").await;
    let moves = phone.moves().await;
    let played = phone.read(".pending", "e.dataset.tile").await;
    assert_eq!(X_WINS.split_whitespace().nth(moves), Some(played.as_str()));
    let better = phone.read(".hinted", "e.dataset.tile").await;
    assert!(better != played && phone.has("#graph path").await);
    phone.click_all(&["#more", "#play-from-here"]).await;
    phone.read("#hint", "1").await;
    phone.play(&better).await;
    assert_eq!(device.saved_clicks().await.len(), moves + 1);
    phone.script("location.hash = 'games/unfinished'", serde_json::Value::Null).await;
    phone.until_text(".saved", "From a replay, does not count").await;
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn a_game_against_the_computer_is_set_up_played_and_counted() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#new-game", "#new-computer", "#game-options", "#more-settings", "#depth-1"]).await;
    phone.set("#seat-0", "6").await;
    phone.set("#seat-1", "").await;
    phone.click_all(&["#options-done", "#start-local"]).await;
    loop {
        let turn = async || {
            phone
                .each(".mood:not(.waiting) ~ .board .available, .over", "e.dataset.tile ?? ''")
                .await
                .into_iter()
                .next()
        };
        match until("its turn or the end", turn).await.as_str() {
            "" => break,
            tile => phone.play(tile).await,
        }
    }
    assert!(!phone.text("#status h2").await.contains("You win"));
    phone.click_all(&["#back", "#my-games", "#games-results"]).await;
    phone.until_text(".results", "(level 6)0 wins").await;
}
