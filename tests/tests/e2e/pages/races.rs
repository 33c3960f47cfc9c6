//! Impatient fingers and slow answers: no race is visible.

use serde_json::json;
use uttt_api::{Action, OfferKind};
use uttt_rules::Settings;
use uttt_tests::{Device, Phone, Pipe, until};

/// Presses a button twice before the core is heard from.
async fn press_twice(phone: &Phone, selector: &str) {
    phone.read(selector, "1").await;
    phone.hold_events().await;
    phone.read(selector, "(e.click(), e.click())").await;
    phone.until_held("opened").await;
    phone.release_events().await;
}

#[tokio::test]
async fn a_second_press_before_the_answer_makes_no_second_game_and_no_error() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    phone.draft("#new-pass-and-play", &["#more-settings", "#depth-1"]).await;
    press_twice(&phone, "#start-local").await;
    phone.play_all("0 3 1 4 2").await;
    press_twice(&phone, "#play-again").await;
    phone.until_text("#status", "O to move").await;
    phone.click_all(&["#back", "#new-game", "#new-friend"]).await;
    phone.fill("#own-name", "Ann").await;
    press_twice(&phone, "#invite-nearby").await;
    phone.click(".lobby #back").await;

    let mut host = Pipe::start(&devices[1]);
    phone.open_invite(&host.host(Settings::default()).await).await;
    press_twice(&phone, "#join-sit").await;
    phone.until_text("#status", "Your friend's move").await;
    for kind in ["newLocal", "playAgain", "host", "join"] {
        assert_eq!(phone.requests(kind).await.len(), 1, "{kind}");
    }
    assert_eq!(phone.text("#notice").await, "");
}

#[tokio::test]
async fn a_double_tap_that_the_core_outruns_counts_once_too() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[crate::AS_ANDROID]).await;
    phone.click("#my-games").await;
    phone.import("44 40").await;
    let tap = async |time: u32| {
        let click = "new MouseEvent('click', {bubbles: true, detail: 1})";
        let at_time =
            format!("e.dispatchEvent(Object.defineProperty({click}, 'timeStamp', {{value: {time}}}))");
        phone.read("#share-picture", &at_time).await;
    };
    phone.click("#share").await;
    tap(1_000_000).await;
    phone.shared_picture().await;
    tap(1_000_200).await;
    phone.click_all(&["#close", "#replay-continue"]).await;
    phone.read("#hint", "1").await;
    let shares = "return phoneCalls.filter(call => call.command == 'sharePicture').length";
    assert_eq!(phone.script(shares, json!(null)).await, 1);
}

#[tokio::test]
async fn a_back_that_overtakes_the_paint_counts_and_leaves_the_history_in_order() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#learn").await;
    assert_eq!(phone.address().await, "#learn");
    let hold_frames = "window.frame = requestAnimationFrame, window.held = [];
        window.requestAnimationFrame = (act) => held.push(act);
        e.click(), history.back()";
    phone.read("#analysis", &format!("(() => {{ {hold_frames} }})()")).await;
    phone.read(".home", "1").await;
    phone
        .script("window.requestAnimationFrame = frame; held.forEach((act) => frame(act))", json!(null))
        .await;
    assert_eq!(phone.address().await, "");
    phone.go_forward().await;
    phone.read(".learn", "1").await;
}

#[tokio::test]
async fn a_page_whose_answer_is_slow_opens_without_it() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#learn").await;
    phone.read("#run", "1").await;
    phone.hold_events().await;
    phone.click("#run").await;
    phone.read(".practice .searching", "1").await;
    phone.release_events().await;
    phone.read(".arena .available", "1").await;
    assert_eq!(phone.requests("practise").await.len(), 1);
}

#[tokio::test]
async fn back_just_as_a_rematch_opens_leaves_no_dead_board() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    guest.join(&phone.host(&[]).await, false).await;
    phone.click_all(&["#more", "#resign", "#confirm", "#ask-rematch"]).await;
    phone.read("#withdraw", "1").await;
    guest
        .until("the offer", |game| game.table.offer.as_ref().is_some_and(|o| o.kind == OfferKind::Rematch))
        .await;
    phone.hold_events().await;
    guest.act(Action::Accept).await;
    phone.until_held("opened").await;
    phone.go_back().await;
    phone.read(".home", "1").await;
    phone.release_events().await;

    guest.click("44").await;
    phone.until_text(".home #continue", "Your move").await;
    phone.click("#continue").await;
    phone.play("40").await;
    guest.until_moves(2).await;
}

#[tokio::test]
async fn typing_sends_only_the_field_that_changed_and_outlives_a_kill() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#new-game", "#new-friend"]).await;
    phone.hold_events().await;
    phone.fill("#own-name", "Ann Lee").await;
    assert_eq!(phone.read("#own-name", "e.value").await, "Ann Lee");
    let is_last =
        async || phone.requests("prefer").await.pop().filter(|last| last["changes"]["name"] == "Ann Lee");
    assert_eq!(until("the whole name", is_last).await["changes"], json!({"name": "Ann Lee"}));
    phone.release_events().await;
    phone.click("#invite-nearby").await;
    phone.read("#invite-link", "1").await;
    phone.kill().await;
    phone.launch(&device).await;
    phone.click_all(&["#new-game", "#new-friend"]).await;
    assert_eq!(phone.read("#own-name", "e.value").await, "Ann Lee");
}
