//! What a move looks, sounds and feels like.

use serde_json::{Value, json};
use uttt_tests::{Device, Phone, until};

use crate::AS_ANDROID;

const NOTE_ANIMATIONS: &str = "window.animated = [];
    addEventListener('animationstart', ({target}) => animated.push(target.getAttribute('class')))";

/// Every property that a keyframe or a transition of the styles changes.
const ANIMATED_PROPERTIES: &str = "
    const changed = (rule) => {
        if (rule instanceof CSSKeyframeRule) return [...rule.style];
        const own = rule.style?.transitionProperty ? rule.style.transitionProperty.split(', ') : [];
        return [...own, ...[...(rule.cssRules ?? [])].flatMap(changed)];
    };
    return [...new Set([...document.styleSheets[0].cssRules].flatMap(changed))].filter(name => name != 'none').sort()";

const COUNT_TONES: &str = "window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (time) { tones++; start.call(this, time); }";

async fn until_true(phone: &Phone, condition: &str) {
    let script = format!("return {condition}");
    until(condition, async || (phone.script(&script, Value::Null).await == true).then_some(())).await;
}

#[tokio::test]
async fn motion_shows_where_a_move_sends_and_a_board_being_won_unless_it_is_reduced() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    assert_eq!(phone.script(ANIMATED_PROPERTIES, Value::Null).await, json!(["opacity", "transform"]));
    phone.script(NOTE_ANIMATIONS, Value::Null).await;
    phone.play_all("40 04 41 14 42").await;
    until_true(&phone, "animated.includes('sending from-4 to-2') && animated.includes('owner just-won')")
        .await;
    assert_eq!(phone.each(".sending, .owner", "getComputedStyle(e).pointerEvents").await, ["none"; 2]);

    let reduced = json!({"features": [{"name": "prefers-reduced-motion", "value": "reduce"}]});
    phone.devtools("Emulation.setEmulatedMedia", reduced).await;
    phone.play("24").await;
    let style = "(style => style.animationName + ' ' + style.opacity)(getComputedStyle(e))";
    assert_eq!(phone.read(".sending.to-4", style).await, "none 0");
}

#[tokio::test]
async fn in_classic_a_won_board_has_its_owners_mark_right_across_and_its_cells_still_play() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.start_local(&[]).await;
    phone.play_all("40 04 41 14 42 24").await;
    phone.until_still().await;
    let covers = "e.getBoundingClientRect().width >= e.closest('.inner').clientWidth";
    assert_eq!(phone.read("[data-tile='4'] > .owner .mark.p0", covers).await, "true");
    phone.touch("[data-tile='44']").await;
    phone.until_moves(7).await;
}

#[tokio::test]
async fn a_move_sounds_unless_the_phone_is_silenced_or_sound_is_off() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID]).await;
    phone.script(COUNT_TONES, Value::Null).await;
    phone.start_local(&[]).await;
    let checks = "phoneCalls.filter(call => call.command == 'checkSilentMode').length";
    for (is_silent, tile, count) in [(true, "44", 1), (false, "40", 2)] {
        phone.script("window.phoneAnswer = {silent: arguments[0]}", json!(is_silent)).await;
        phone.play(tile).await;
        until_true(&phone, &format!("{checks} == {count}")).await;
        assert_eq!(phone.script("return tones", Value::Null).await, count - 1);
    }
    phone.click_all(&["#back", "#options", "#option-sound[aria-checked=true]", "#back", "#continue"]).await;
    phone.play("04").await;
    phone.until_still().await;
    assert_eq!(phone.script("return tones", Value::Null).await, 1);
}
