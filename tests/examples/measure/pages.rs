//! The UI in Chromium, with its processor slowed four times.

use std::time::Duration;

use serde_json::{Value, json};
use uttt_tests::{Chromium, Device, Phone, X_WINS, until};

use crate::{median, percentile, random_game, settings, storage::device_with};

/// `whenPainted(selector)` sets `elapsed` once a frame with a match has been painted: since the last tap, or the load.
pub const STOPWATCH: &str = "
    window.pressed = window.lifted = 0;
    addEventListener('pointerdown', (event) => (pressed = event.timeStamp), true);
    addEventListener('pointerup', (event) => (lifted = event.timeStamp), true);
    window.onPainted = (selector, then) => {
        const watcher = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            watcher.disconnect();
            // A timer would queue behind the core's answer, and the frame after this one.
            requestAnimationFrame(() => scheduler.postTask(() => then(performance.now()), {priority: 'user-blocking'}));
        });
        watcher.observe(document, {subtree: true, childList: true, attributes: true});
    };
    window.whenPainted = (selector) => {
        window.elapsed = null;
        onPainted(selector, (now) => (elapsed = now - lifted));
    };
    whenPainted('#new-game');";
const BARE_BUTTON: &str = "
    const button = Object.assign(document.createElement('button'), {textContent: 'tap'});
    button.onclick = () => (button.textContent = button.dataset.taps = Number(button.dataset.taps ?? 0) + 1);
    document.body.replaceChildren(button);";
/// The least that a move can be: something is drawn for the press, and the core's answer for the release.
const BUTTON_WITH_CORE: &str = "
    const button = Object.assign(document.createElement('button'), {textContent: 'tap'});
    const {invoke} = __TAURI__.core;
    const show = () => (button.textContent = button.dataset.taps = Number(button.dataset.taps ?? 0) + 1);
    invoke('subscribe', {events: {onmessage: (json) => JSON.parse(json).type == 'pong' && show()}});
    button.onpointerdown = () => (button.textContent = 'pressed');
    button.onclick = () => invoke('request', {json: JSON.stringify({type: 'ping'})});
    document.body.replaceChildren(button);";
/// Longer than a double tap.
const BETWEEN_TAPS: Duration = Duration::from_millis(400);

const ROUNDS: usize = 21;
/// Each change's name, what is tapped, and what shows that it is done. One with no name only leads to the next.
const ROUND_OF_PAGES: [(Option<&str>, &str, &str); 16] = [
    (Some("opening a game"), "#continue", ".game .available"),
    (Some("going back to the main screen"), "#back", "#continue"),
    (Some("opening New game"), "#new-game", "#start-local"),
    (None, "#back", "#continue"),
    (Some("opening How to play"), "#how-to-play", ".hinted"),
    (None, "#back", "#continue"),
    (Some("opening Learn"), "#learn", "#run"),
    (Some("opening a puzzle"), "#run", ".arena .available"),
    (None, "#back", "#run"),
    (None, "#back", "#continue"),
    (Some("opening Settings"), "#options", "#option-sound"),
    (None, "#back", "#continue"),
    (Some("opening My games"), "#my-games", ".saved"),
    (Some("opening a game from there"), ".saved", ".game .available"),
    (None, "#back", ".saved"),
    (None, "#back", "#continue"),
];

pub async fn slow_phone(device: &Device) -> Phone {
    let phone = Phone::open(device).await;
    phone.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": STOPWATCH})).await;
    phone.devtools("Network.enable", json!({})).await;
    phone.devtools("Network.setCacheDisabled", json!({"cacheDisabled": true})).await;
    phone.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4})).await;
    phone.rebuild_view().await;
    phone
}

pub async fn elapsed(phone: &Chromium) -> Duration {
    let milliseconds =
        until("the paint", async || phone.script("return elapsed", Value::Null).await.as_f64()).await;
    Duration::from_secs_f64(milliseconds / 1e3)
}

pub async fn timed_touch(phone: &Phone, target: &str, outcome: &str) -> Duration {
    phone.script("whenPainted(arguments[0])", json!(outcome)).await;
    phone.finger(Some(target)).await;
    // A finger rests for a moment.
    tokio::time::sleep(Duration::from_millis(60)).await;
    phone.finger(None).await;
    // Asking the page anything meanwhile would slow it.
    tokio::time::sleep(BETWEEN_TAPS).await;
    elapsed(phone).await
}

async fn taps(name: &str, choices: &[&str], rules: &str) -> Vec<Duration> {
    let device = Device::default();
    let phone = slow_phone(&device).await;
    phone.start_local(choices).await;
    let mut from_press = Vec::new();
    let mut from_release = Vec::new();
    let mut whole_move = Vec::new();
    for (tile, moves) in random_game(settings(rules), 3).into_iter().zip(1..=60) {
        phone.until_gone(".lingering").await;
        for board in tile.ancestors().collect::<Vec<_>>().into_iter().rev() {
            let cover = format!("[data-cover='{board}']");
            if phone.has(&cover).await {
                timed_touch(&phone, &cover, ".arena").await;
            }
        }
        let cell = format!("button[data-tile='{tile}']");
        phone
            .script("onPainted(arguments[0], (now) => (window.marked = now))", json!(format!("{cell} .mark")))
            .await;
        whole_move.push(timed_touch(&phone, &cell, &format!("[data-moves='{moves}']")).await);
        for (times, start) in [(&mut from_press, "pressed"), (&mut from_release, "lifted")] {
            let ms = phone.script(&format!("return Math.max(0, marked - {start})"), Value::Null).await;
            times.push(Duration::from_secs_f64(ms.as_f64().unwrap() / 1e3));
        }
    }
    report(&format!("release to painted mark on {name}"), &from_release);
    report(&format!("press to painted mark on {name}"), &from_press);
    report(&format!("release to the confirmed move on {name}"), &whole_move);
    whole_move
}

/// What the browser and the machine cost, with no app at all.
async fn bare_taps() -> Vec<Duration> {
    let times = button_taps(BARE_BUTTON).await;
    report("release to paint on a page of one button", &times);
    times
}

async fn button_taps(script: &str) -> Vec<Duration> {
    let device = Device::default();
    let phone = slow_phone(&device).await;
    phone.script(script, Value::Null).await;
    let mut times = Vec::new();
    for taps in 1..=60 {
        times.push(timed_touch(&phone, "button", &format!("[data-taps='{taps}']")).await);
    }
    times
}

pub fn report(what: &str, times: &[Duration]) {
    println!(
        "pages: {what}: {:.0} ms (median), {:.0} ms (95th) of {}",
        median(times),
        percentile(times, 95),
        times.len()
    );
}

fn report_ratio(what: &str, times: &[Duration], bare: &[Duration]) {
    let [median, high] = [50, 95].map(|percent| percentile(times, percent));
    println!(
        "pages: {what}: {median:.0} ms (median), {high:.0} ms (95th) and {:.0} ms (first) of {}; the 95th is {:.1}× that of one button",
        percentile(&times[..1], 50),
        times.len(),
        high / percentile(bare, 95),
    );
}

pub async fn default_taps() {
    let moves = taps("the default board", &[], "{}").await;
    let one_board = ["#more-settings", "#depth-1", "#size-6", "#line-6"];
    let plain_moves = taps("a single board", &one_board, r#"{"depth": 1, "size": 6, "line": 6}"#).await;
    let least = button_taps(BUTTON_WITH_CORE).await;
    let bare = bare_taps().await;
    report_ratio("the confirmed move", &moves, &bare);
    report_ratio("a move that changes only its own cell", &plain_moves, &bare);
    report_ratio("one button that answers the press and asks the core", &least, &bare);
}

/// What a game's page costs with next to no board.
async fn openings_of_nine_cells() -> Vec<Duration> {
    let device = Device::default();
    device.run(&["play", "--depth=1"], b"4\n0\n").await;
    let phone = slow_phone(&device).await;
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        times.push(timed_touch(&phone, "#continue", ".game .available").await);
        timed_touch(&phone, "#back", "#continue").await;
    }
    times
}

/// Goes round the pages, with a game running and one finished.
pub async fn changes() {
    let device = Device::default();
    device.run(&["play"], X_WINS.replace(' ', "\n").as_bytes()).await;
    device.run(&["play"], X_WINS[..3 * 20].replace(' ', "\n").as_bytes()).await;
    let phone = slow_phone(&device).await;
    let mut times = vec![Vec::new(); ROUND_OF_PAGES.len()];
    for _ in 0..ROUNDS {
        for ((_, target, outcome), times) in ROUND_OF_PAGES.iter().zip(&mut times) {
            times.push(timed_touch(&phone, target, outcome).await);
        }
    }
    drop(phone);
    let smallest = openings_of_nine_cells().await;
    let bare = bare_taps().await;
    report_ratio("opening a game of nine cells", &smallest, &bare);
    for ((name, ..), times) in ROUND_OF_PAGES.iter().zip(&times) {
        if let Some(name) = name {
            report_ratio(name, times, &bare);
        }
    }
}

pub async fn all() {
    taps("the largest board", &["#more-settings", "#size-4", "#depth-3"], r#"{"size": 4, "depth": 3}"#).await;

    let device = device_with(10_000).await;
    let phone = slow_phone(&device).await;
    let mut loads = Vec::new();
    let mut lists = Vec::new();
    for _ in 0..7 {
        phone.rebuild_view().await;
        loads.push(elapsed(&phone).await);
        lists.push(timed_touch(&phone, "#my-games", ".saved").await);
        phone.click("#back").await;
        phone.read(".home", "1").await;
    }
    println!("pages: the main screen is usable {:.0} ms after loading starts (median of 7)", median(&loads));
    println!(
        "pages: the list of 10,000 games opens in {:.0} ms (median of 7) and {:.0} ms (worst)",
        median(&lists),
        percentile(&lists, 100)
    );

    let bytes = crate::web::packed("gzip -9c", "v*/{uttt_ui*,boot.js,styles.css}");
    println!("pages: wasm, JS and CSS are {} KB gzipped", bytes / 1000);
}
