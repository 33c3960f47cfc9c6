//! What the game page shows and says, in Chromium.

use serde_json::{Value, json};
use uttt_api::{Action, OfferKind};
use uttt_rules::Settings;
use uttt_tests::{Device, Phone, Pipe};

use crate::X_WINS;

/// How many cells are drawn with a dot, and how many of those are filled in too.
async fn dots(phone: &Phone) -> (usize, usize) {
    let dotted = "getComputedStyle(e, '::before').content != 'none'";
    let fill = |of: &str| format!("getComputedStyle({of}).backgroundColor");
    let plain = "document.querySelector('.arena').appendChild(Object.assign(document.createElement('i'), {className: 'cell'}))";
    let plain = phone
        .script(
            &format!("const cell = {plain}, fill = {}; cell.remove(); return fill", fill("cell")),
            Value::Null,
        )
        .await;
    let filled = format!("{dotted} && {} != {plain}", fill("e"));
    let count =
        async |test: &str| phone.each(".cell", test).await.iter().filter(|holds| *holds == "true").count();
    (count(dotted).await, count(&filled).await)
}

#[tokio::test]
async fn a_live_match_is_stepped_through_and_a_new_move_does_not_pull_the_board_forward() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    guest.join(&phone.host(&[]).await, false).await;
    phone.read(".mood:not(.waiting)", "1").await;
    assert_eq!(dots(&phone).await, (81, 0), "a free move is calm");
    phone.play("44").await;
    assert_eq!(dots(&phone).await, (0, 0), "dots are for the player who may move");
    assert!(!phone.text("#status").await.contains("dots"));
    guest.click("40").await;
    phone.until_text("#status", "Play in the board with the dots").await;
    assert_eq!(dots(&phone).await, (9, 9));
    phone.play("01").await;

    phone.until_moves(3).await;
    phone.click_all(&["#step-earlier", "#step-earlier"]).await;
    phone.until_text("#status", "After move 1 of 3").await;
    guest.click("14").await;
    phone.until_text("#status", "After move 1 of 4").await;
    phone.until_text("#status", "Your move").await;
    assert_eq!(phone.each(".cell:is(.p0, .p1)", "e.dataset.tile").await, ["44"]);
    phone.click("#step-later").await;
    phone.read("[data-tile='40'].p1.last", "1").await;

    // That cell is free in the position shown, and in the present one.
    phone.click("[data-tile='42']").await;
    phone.read("[data-tile='14'].last", "1").await;
    assert_eq!(phone.requests("dispatch").await.len(), 2, "a tap on the past is no move");

    phone.click("#step-earlier").await;
    guest.act(Action::Resign).await;
    phone.read(".ending", "1").await;
    assert!(phone.has("[data-tile='14'].last").await, "a result stands under the last position");
}

#[tokio::test]
async fn an_ending_dims_the_other_boards_and_a_loss_is_not_celebrated() {
    for (is_host, card, confetti) in [(true, "won", true), (false, "lost", false)] {
        let devices = [Device::default(), Device::default()];
        let phone = Phone::open(&devices[0]).await;
        let mut other = Pipe::start(&devices[1]);
        if is_host {
            other.join(&phone.host(&[]).await, false).await;
        } else {
            phone.open_invite(&other.host(Settings::default()).await).await;
            phone.sit_unnamed().await;
        }
        for (tile, moves) in X_WINS.split_whitespace().zip(0..) {
            if (moves % 2 == 0) == is_host {
                phone.play(tile).await
            } else {
                other.click(tile).await
            }
            phone.until_moves(moves + 1).await;
        }
        phone.read(&format!(".ending.{card} #ask-rematch"), "1").await;
        assert_eq!(phone.has(".confetti").await, confetti);
        phone.until_still().await;
        let strengths = phone.each(".inner", "getComputedStyle(e).opacity").await;
        assert_eq!(strengths.iter().filter(|opacity| *opacity == "1").count(), 3);
    }
}

#[tokio::test]
async fn on_a_large_board_a_move_is_shown_before_the_view_follows_and_the_overview_marks_it() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&["#more-settings", "#depth-3"]).await;
    phone.click("[data-cover='4']").await;
    let watch = "window.wasShown = false;
        new MutationObserver(() => (wasShown ||= !!document.querySelector('[data-tile=\"401\"].last')))
            .observe(document, {subtree: true, childList: true, attributes: true})";
    phone.script(watch, Value::Null).await;
    phone.play("401").await;
    phone.read("[data-tile='010'].available", "1").await;
    assert_eq!(phone.script("return wasShown", Value::Null).await, true);
    phone.play_all("012 120").await;
    assert_eq!(phone.each("#overview circle", "e.getAttribute('class')").await, ["p1", "p0"]);

    phone.click_all(&["#more", "#resign", "#resign-0"]).await;
    phone.read(".ending", "1").await;
    phone.click_all(&["[data-cover='4']", "#overview"]).await;
    phone.read(".outer[data-tile='']", "1").await;
}

#[tokio::test]
async fn a_tap_on_a_message_never_reaches_what_lies_under_it() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    phone.play_all("44 40").await;
    phone.click("[data-tile='88']").await;
    phone.until_text("#notice", "dots").await;
    phone.until_still().await;
    let covers_a_button = "(box => [...document.querySelectorAll('.actions button')].some(button => \
        button.getBoundingClientRect().top < box.bottom))(e.getBoundingClientRect())";
    assert_eq!(phone.read("#notice", covers_a_button).await, "false");
    phone.touch(".notice").await;
    phone.until_gone(".notice").await;
    assert_eq!((phone.moves().await, phone.requests("dispatch").await.len()), (2, 2));
}

#[tokio::test]
async fn a_picked_board_that_waits_to_be_confirmed_is_marked_in_a_game_and_in_the_tutorial() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#options", "#option-confirm", "#back", "#how-to-play", "#skip", "#rules-pick"]).await;
    for is_tutorial in [true, false] {
        let shadow = "getComputedStyle(e).boxShadow";
        let before = phone.read("[data-tile='4'].available", shadow).await;
        phone.click("[data-cover='4']").await;
        assert_ne!(phone.read("[data-tile='4'].pending", shadow).await, before);
        phone.click("#confirm-move").await;
        phone.until_moves(1).await;
        if is_tutorial {
            phone.click("#back").await;
            phone.start_local(&["#rules-pick"]).await;
        }
    }
}

#[tokio::test]
async fn choices_outlast_a_second_tap_another_kind_of_game_and_the_tutorial() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone
        .click_all(&[
            "#new-game",
            "#new-computer",
            "#game-options",
            "#more-settings",
            "#size-4",
            "#players-3",
        ])
        .await;
    phone.set("#seat-0", "6").await;
    phone.set("#seat-1", "").await;
    let levels = async || phone.each("select[id^=seat-]", "e.value").await;
    let chosen = levels().await;
    assert_eq!(chosen[..2], ["6", ""]);
    phone
        .click_all(&[
            "#options-done",
            "#new-computer",
            "#new-pass-and-play",
            "#new-computer",
            "#game-options",
        ])
        .await;
    phone.read("#seat-0", "1").await;
    assert_eq!(levels().await, chosen);

    phone
        .click_all(&[
            "#options-done",
            "#back",
            "#how-to-play",
            "#skip",
            "#rules-standard",
            "#skip",
            "#how-play",
            "#game-options",
        ])
        .await;
    phone.read("#rules-standard[aria-checked=true]", "1").await;
    assert_eq!(levels().await, chosen);
    phone.click_all(&["#options-done", "#start-local"]).await;
    phone.until_text(".game #terms", "Standard · 4×4").await;
}

#[tokio::test]
async fn only_the_game_that_is_solved_is_said_to_be_and_a_hint_in_a_lost_one_still_helps() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    for (choices, is_solved) in [(&[][..], true), (&["#more-settings", "#size-5"], false)] {
        phone.start_local(choices).await;
        phone.click_all(&["#more", "#rules-button"]).await;
        phone.until_text("dialog", "stays playable").await;
        assert_eq!(phone.text("dialog").await.contains("whoever starts wins"), is_solved);
        phone.click_all(&["#close", "main.game #back"]).await;
    }
    phone.start_local(&["#more-settings", "#size-3", "#depth-1"]).await;
    phone.play_all("4 1 0").await;
    phone.click("#hint").await;
    phone.until_text("#status", "your best try").await;
    assert!(phone.has(".hinted").await);
    assert_eq!(phone.script("return violations", Value::Null).await, json!([]));
}

#[tokio::test]
async fn a_result_keeps_its_score_and_share_beside_a_rematch_offer_and_more_has_only_what_can_be_done() {
    let devices = [Device::default(), Device::default()];
    let phone = Phone::open(&devices[0]).await;
    let mut guest = Pipe::start(&devices[1]);
    guest.join(&phone.host(&[]).await, false).await;
    phone.resize(320, 568).await;
    phone.play("44").await;
    guest.until_moves(1).await;
    guest.act(Action::Resign).await;
    guest.until("the end", |game| game.table.outcome.is_some() && game.table.pending.is_none()).await;
    guest.act(Action::Offer { kind: OfferKind::Rematch }).await;
    phone.read("#accept", "1").await;
    phone.until_still().await;

    let is_seen = "(box => box.height > 0 && box.bottom <= innerHeight)(e.getBoundingClientRect())";
    assert_eq!(phone.each("#status h2, .score, #accept, #share, #more", is_seen).await, ["true"; 5]);
    assert_eq!(phone.each("#status h2, .score .wins", "e.textContent").await, ["You win!", "1", "0"]);
    phone.click("#more").await;
    phone.read(".menu", "1").await;
    assert_eq!(phone.each(".menu button", "e.id").await, ["rules-button", "share-record", "copy-to-local"]);
}

#[tokio::test]
async fn a_replay_names_places_by_the_coordinates_on_its_board_and_a_game_has_only_steps() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    phone.play_all("35 52").await;
    assert!(!phone.has(".axis, [data-move]").await);
    phone.click_all(&["#more", "#resign", "#resign-0", "#review"]).await;
    phone.read(".replay", "1").await;
    assert_eq!(phone.each("[data-move] > :is(small, span)", "e.textContent").await, ["1", "c5", "2", "i4"]);
    let labels_in_line = "(cell => [...document.querySelectorAll('.axis span')].filter(label => {
        const box = label.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
        return (x > cell.left && x < cell.right) || (y > cell.top && y < cell.bottom);
    }).map(label => label.textContent))(e.getBoundingClientRect())";
    assert_eq!(phone.read("[data-tile='35']", labels_in_line).await, "5,c");
}
