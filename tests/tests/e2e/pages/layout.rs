//! Every page at every size, in Chromium against the real core.

use std::cell::RefCell;

use serde_json::{Value, json};
use uttt_tests::{Chromium, Device, Phone, tour};
use uttt_words::CATALOGUES;

const SIZES: [(u32, u32); 6] = [(320, 568), (390, 844), (640, 360), (800, 1280), (1280, 720), (360, 640)];
const AXE: &str = "axe.run({resultTypes: ['violations'], ...arguments[0]}).then(result => arguments[1](
    result.violations.map(fault => `${fault.id}: ${fault.nodes.map(node => node.target).join(', ')}`)))";

/// Drawing their frames would take longer than the checks do.
async fn skip_animations(phone: &Chromium) {
    let finish = "document.getAnimations().filter(a => a.effect.getTiming().iterations < Infinity).forEach(a => a.finish())";
    phone.script(finish, Value::Null).await;
    phone.until_still().await;
}

async fn layout_faults(phone: &Chromium, is_text_doubled: bool) -> Vec<String> {
    skip_animations(phone).await;
    serde_json::from_value(
        phone
            .script(
                concat!(include_str!("layout.js"), "return layoutFaults(arguments[0])"),
                json!(is_text_doubled),
            )
            .await,
    )
    .unwrap()
}

/// Of the page on screen, in both themes.
pub async fn faults_at_every_size(phone: &Chromium) -> Vec<String> {
    let axe =
        std::fs::read_to_string(std::env::var("UTTT_AXE").expect("./x test installs axe-core")).unwrap();
    if phone.script("return !window.axe", Value::Null).await == true {
        phone.devtools("Runtime.evaluate", json!({"expression": axe})).await;
    }
    let mut faults = Vec::new();
    // A theme changes nothing but colours.
    let mut themes =
        [("light", json!({})), ("dark", json!({"runOnly": ["color-contrast", "link-in-text-block"]}))];
    for (width, height) in SIZES {
        phone.resize(width, height).await;
        let mut found = layout_faults(phone, false).await;
        for (scheme, rules) in &themes {
            phone.prefer(scheme).await;
            skip_animations(phone).await;
            let broken = phone.0.execute_async(AXE, vec![rules.clone()]).await.unwrap();
            found.extend(broken.as_array().unwrap().iter().map(|fault| format!("{scheme}: {fault}")));
        }
        faults.extend(found.into_iter().map(|fault| format!("at {width}×{height}: {fault}")));
        // The next size starts in the theme that this one ended in.
        themes.reverse();
    }
    faults
}

/// `check` gives the faults of the page on screen.
async fn check_every_page(language: &str, check: impl AsyncFn(&Phone) -> Vec<String>) {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[&format!("--accept-lang={language}")]).await;
    assert_eq!(phone.read("html", "e.lang").await, language);
    let faults = RefCell::new(Vec::new());
    tour(&phone, async |page| {
        let found = check(&phone).await;
        faults.borrow_mut().extend(found.into_iter().map(|fault| format!("{page} {fault}")));
    })
    .await;
    assert!(faults.borrow().is_empty(), "{}", faults.borrow().join("\n"));
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn in_the_longest_language_and_both_themes_nothing_is_clipped_and_axe_finds_nothing() {
    let (longest, _) = CATALOGUES.into_iter().max_by_key(|(_, text)| text.chars().count()).unwrap();
    check_every_page(longest, async |phone| faults_at_every_size(phone).await).await;
}

#[tokio::test]
async fn the_long_words_of_german_fit_the_smallest_phone_and_text_and_zoom_can_be_doubled() {
    check_every_page("de", async |phone| {
        let mut faults = Vec::new();
        // At 200% zoom, a phone has half the pixels each way.
        let screens =
            [(320, 568, ""), (360, 640, "200%"), (640, 360, "200%"), (180, 320, ""), (360, 640, "")];
        for (width, height, text) in screens {
            phone.resize(width, height).await;
            phone.script("document.documentElement.style.fontSize = arguments[0]", json!(text)).await;
            let found = layout_faults(phone, text == "200%" || width == 180).await;
            faults.extend(found.into_iter().map(|fault| format!("at {width} and {text}: {fault}")));
        }
        faults
    })
    .await;
}

#[tokio::test]
async fn the_layout_check_sees_faults() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    assert_eq!(layout_faults(&phone, false).await, [""; 0]);
    for (style, fault) in [
        ("margin-top: -60px", "overlaps"),
        ("width: 60px", "a word is broken"),
        ("width: 500px", "is off the side"),
        ("width: 60px; white-space: nowrap", "text spills"),
    ] {
        phone.read("#new-game", &format!("e.style.cssText = '{style}'")).await;
        let faults = layout_faults(&phone, false).await;
        assert!(faults.iter().any(|found| found.contains(fault)), "{style}: {faults:?}");
    }
}
