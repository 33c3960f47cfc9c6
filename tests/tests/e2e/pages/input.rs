//! Playing by touch and by keyboard, and learning to, in Chromium.

use fantoccini::key::Key;
use serde_json::{Value, json};
use uttt_tests::{Device, Phone, until};

use crate::X_WINS;

fn cell(tile: &str) -> String {
    format!("[data-tile='{tile}']")
}

async fn focused(phone: &Phone) -> Option<String> {
    phone.each(":focus", "e.dataset.tile ?? e.id").await.pop()
}

async fn tab_to(phone: &Phone, id: &str) {
    until(&format!("the focus to reach {id}"), async || {
        phone.press(Key::Tab).await;
        focused(phone).await.filter(|focused| focused == id)
    })
    .await;
}

#[tokio::test]
async fn a_whole_game_is_played_by_touch_with_each_move_previewed_and_confirmed() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    for selector in
        ["#options", "#option-confirm", "#back", "#new-game", "#new-pass-and-play", "#start-local"]
    {
        phone.touch(selector).await;
    }
    phone.finger(Some(&cell("42"))).await;
    phone.read("[data-destination='2']", "1").await;
    assert_eq!(
        phone.each(".cell:has(.mark)", "e.dataset.tile").await,
        ["42"],
        "the mark does not wait for the release"
    );
    phone.finger(None).await;
    phone.read(&format!("{}.pending", cell("42")), "1").await;
    for (tile, moves) in X_WINS.split_whitespace().zip(0..) {
        // A touch that is taken for the bounce of the last has to be made again.
        until("the cell to be chosen", async || {
            phone.touch(&format!("{}:not(.pending)", cell(tile))).await;
            phone.has(&format!("{}.pending", cell(tile))).await.then_some(())
        })
        .await;
        assert_eq!(phone.moves().await, moves);
        phone.touch(&if moves % 2 == 0 { cell(tile) } else { "#confirm-move".into() }).await;
        phone.until_moves(moves + 1).await;
    }
    phone.until_text("#status", "X wins!").await;
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn a_touch_that_is_called_off_or_is_no_move_leaves_no_mark() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    phone.finger(Some(&cell("42"))).await;
    phone.read(".touched .mark", "1").await;
    phone.devtools("Input.dispatchTouchEvent", json!({"type": "touchCancel", "touchPoints": []})).await;
    phone.until_gone(".cell .mark").await;
    phone.play("44").await;
    phone.finger(Some(&cell("88"))).await;
    assert_eq!(phone.each(".cell:has(.mark)", "e.dataset.tile").await, ["44"]);
}

#[tokio::test]
async fn a_double_tap_never_acts_on_what_its_first_tap_brought_up() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    // Taps in one place, at a time by their own clock.
    let tap = async |selector: &str, time: u32| {
        let click = "new MouseEvent('click', {bubbles: true, detail: 1})";
        phone
            .read(
                selector,
                &format!("e.dispatchEvent(Object.defineProperty({click}, 'timeStamp', {{value: {time}}}))"),
            )
            .await;
    };
    phone.start_local(&["#rules-pick"]).await;
    tap("[data-cover='4']", 1000).await;
    tap("[data-tile='44'].available", 1100).await;
    phone.click("#back").await;
    tap("#continue", 2000).await;
    tap(&cell("41"), 2200).await;
    tap(&cell("40"), 3000).await;
    phone.until_moves(2).await;
    assert_eq!(device.saved_clicks().await, ["4", "40"]);
    tap("#undo", 4000).await;
    tap("#undo", 4100).await;
    phone.until_moves(0).await;
}

#[tokio::test]
async fn a_whole_game_is_played_by_keyboard_with_every_move_spoken() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    for id in ["new-game", "new-pass-and-play", "start-local"] {
        tab_to(&phone, id).await;
        phone.press(Key::Enter).await;
    }
    tab_to(&phone, "00").await;
    let place = |tile: &str| {
        let [board, cell] = [0, 1].map(|digit| i32::from(tile.as_bytes()[digit] - b'0'));
        (board / 3 * 3 + cell / 3, board % 3 * 3 + cell % 3)
    };
    for (tile, moves) in X_WINS.split_whitespace().zip(1..) {
        let from = until("the focus to follow", async || {
            phone.each(".available:focus", "e.dataset.tile").await.pop()
        })
        .await;
        let down = place(tile).0 - place(&from).0;
        let right = place(tile).1 - place(&from).1;
        for (steps, back, on) in [(down, Key::Up, Key::Down), (right, Key::Left, Key::Right)] {
            for _ in 0..steps.abs() {
                phone.press(if steps < 0 { back } else { on }).await;
            }
        }
        assert!(phone.read(":focus", "e.ariaLabel").await.contains("available"));
        phone.press(Key::Space).await;
        phone.until_moves(moves).await;
    }
    let said = "X played: board in row 2, column 2; cell in row 3, column 3. That board belongs to X.X wins!";
    phone.until_text("[role=status]#status", said).await;
    assert_eq!(
        phone.read(&cell("73"), "e.ariaLabel").await,
        "board in row 3, column 2; cell in row 2, column 1; O"
    );
}

#[tokio::test]
async fn the_keyboards_focus_outlasts_a_dialog_and_a_page_and_no_step_becomes_a_move() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    let enter = async |id: &str| {
        tab_to(&phone, id).await;
        phone.press(Key::Enter).await;
    };
    enter("new-game").await;
    phone.until_text("h1:focus", "Who").await;
    enter("new-pass-and-play").await;
    enter("start-local").await;
    phone.until_text("h1:focus", "Pass and play").await;
    enter("00").await;
    phone.read("#tile-01:focus", "1").await;

    enter("more").await;
    enter("rules-button").await;
    phone.until_text("dialog h2", "Classic").await;
    phone.press(Key::Escape).await;
    phone.read("#more:focus", "1").await;

    enter("step-earlier").await;
    enter("step-later").await;
    phone.read(".available", "1").await;
    phone.until_still().await;
    assert_eq!(focused(&phone).await.unwrap(), "step-later");
    enter("back").await;
    phone.read(".home h1:focus", "1").await;
}

#[tokio::test]
async fn each_rule_sets_tutorial_can_be_played_through_and_a_wrong_move_tried_again() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#how-to-play", &cell("00")]).await;
    phone.until_text("#lesson", "tap the ringed cell").await;
    phone.click("#try-again").await;
    for rules in ["classic", "standard", "pick"] {
        // It opens on the first, and its summary offers the others.
        if rules != "classic" {
            phone.click(&format!("#rules-{rules}")).await;
        }
        for number in 1..=4 {
            phone.until_text("#lesson", &format!("{number}/4")).await;
            let target = if number == 3 { ".available" } else { ".hinted" };
            phone.play(&phone.read(target, "e.dataset.tile").await).await;
            assert!(!phone.text("#lesson").await.contains("lesson-"));
            assert_eq!(phone.has(".winning-line").await, number == 4);
            phone.click("#next").await;
        }
        assert_eq!(phone.text("#how-summary").await.contains("try Standard"), rules == "classic");
    }
    phone.click("#how-play").await;
    phone.until_text(".new-game #terms", "Winner picks").await;
}

#[tokio::test]
async fn a_free_move_is_announced_and_the_colour_blind_palette_has_no_red_or_green() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#options", "#option-colour-blind", "#back"]).await;
    phone.start_local(&["#rules-standard"]).await;
    phone.play_all("40 04 41 14 42 24").await;
    phone.until_text(".free-move", "Free move!").await;
    let colours = "const style = getComputedStyle(document.body); return ['--available', '--p1-solid'].map(name => style.getPropertyValue(name))";
    assert_eq!(phone.script(colours, Value::Null).await, serde_json::json!(["#b9c2d6", "#d97b00"]));
}

#[tokio::test]
async fn a_finger_clicks_once_as_it_lifts_and_not_after_it_has_slid_away() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    let note_clicks = "window.clicks = []; addEventListener('click', (e) => clicks.push([e.target.closest('button').id, e.isTrusted]), true)";
    phone.script(note_clicks, Value::Null).await;
    phone.finger(Some(&cell("00"))).await;
    let slide = serde_json::json!({"type": "touchMove", "touchPoints": [{"x": 60, "y": 700}]});
    phone.devtools("Input.dispatchTouchEvent", slide).await;
    phone.finger(None).await;
    phone.touch(&cell("44")).await;
    phone.until_moves(1).await;
    phone.until_still().await;
    assert_eq!(phone.script("return clicks", Value::Null).await, serde_json::json!([["tile-44", false]]));
}

#[tokio::test]
async fn the_board_leaves_alt_left_to_the_browser() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    for (is_alt_held, is_left_alone, focus) in [(true, "true", "44"), (false, "false", "43")] {
        let key = format!(
            "new KeyboardEvent('keydown', {{key: 'ArrowLeft', altKey: {is_alt_held}, bubbles: true, cancelable: true}})"
        );
        assert_eq!(
            phone.read(&cell("44"), &format!("(e.focus(), e.dispatchEvent({key}))")).await,
            is_left_alone
        );
        assert_eq!(focused(&phone).await.unwrap(), focus);
    }
}
