//! A game's options reach the games that follow from it, and stay apart from the draft in New game.

use serde_json::json;
use uttt_rules::Settings;
use uttt_tests::{Device, Phone};

#[tokio::test]
async fn the_ladder_neither_takes_from_the_draft_nor_changes_it() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.draft("#new-pass-and-play", &["#fair-start", "#more-settings", "#size-4", "#players-3"]).await;
    phone.click_all(&["#back", "#learn", "#level-1"]).await;
    phone.beat_the_computer(Settings::default()).await;
    phone.click("#play-level").await;
    phone.until_text(".game > .players", "Casual").await;
    phone.read(".mood:not(.waiting)", "1").await;
    let has_computer_begun = phone.has(".cell.last.p1").await;
    assert_eq!(phone.moves().await, usize::from(has_computer_begun), "the next level has no random opening");

    phone.kill().await;
    phone.launch(&device).await;
    phone.start_local(&[]).await;
    assert_eq!(phone.text("#terms").await, "Classic · 4×4, 3 in a row · 3 players");
    assert!(!phone.text(".players").await.contains("Casual"));
    phone
        .click_all(&["#back", "#new-game", "#game-options", "#more-settings", "#size-3", "#players-2"])
        .await;
    phone.read("#fair-start[aria-checked=true]", "1").await;
}

#[tokio::test]
async fn a_series_with_no_help_keeps_its_score_and_its_ban_on_two_phones() {
    for host_mark in [0, 1] {
        let devices = [Device::default(), Device::default()];
        let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
        host.start_local(&["#no-help", "#more-settings", "#depth-1"]).await;
        host.play_all("0 3 1 4 2").await;
        host.click("#play-again").await;
        host.until_moves(0).await;
        host.play("4").await;
        host.click_all(&["#more", "#move", &format!("#mark-{host_mark}"), "#where-nearby", "#name-skip"])
            .await;
        guest.open_invite(&host.read("#invite-link", "e.value").await).await;
        guest.until_text("#lobby-rules", "No hints or undo").await;
        guest.sit_unnamed().await;

        // Each makes a move, so that each has one to take back.
        let [x, o] = if host_mark == 0 { [&host, &guest] } else { [&guest, &host] };
        for (phone, tile) in [(x, "0"), (o, "1")] {
            phone.until_text("#status", "Your move").await;
            phone.play(tile).await;
        }
        for phone in [x, o] {
            phone.until_moves(3).await;
            assert_eq!(
                [phone.text(".player.p0 .wins").await, phone.text(".player.p1 .wins").await],
                ["1", "0"]
            );
            phone.click("#more").await;
            phone.read("#ask-draw", "1").await;
            assert!(!phone.has("#ask-take-back").await);
            let take_back = json!({"type": "dispatch", "action": {"type": "offer", "kind": "takeBack"}});
            assert_eq!(phone.refusal_of(take_back).await, "noHelpInGame");
        }
    }
}
