//! The built site on a static host, in Chromium, with nothing in place of any part.

use std::fs;

use serde_json::{Value, json};
use uttt_tests::{Chromium, Site, Tab, bundle_version, checkout, copy_of_bundle, until};

use crate::{X_WINS, pages::layout::faults_at_every_size};

/// Another page of the same origin takes all the room that is left.
const FILL_STORAGE: &str = "
    const opening = indexedDB.open('another');
    opening.onupgradeneeded = () => opening.result.createObjectStore('rows', {autoIncrement: true});
    const add = (size) => {
        if (size < 1) return arguments[0]();
        const adding = opening.result.transaction('rows', 'readwrite');
        adding.objectStore('rows').add(Uint8Array.from({length: size}, () => Math.random() * 256));
        adding.oncomplete = () => add(size);
        adding.onabort = () => add(size >> 2);
    };
    opening.onsuccess = () => add(1 << 20);";

/// Runs before the core. On a message, the connection in use fails for good, as one does that iOS has dropped.
const DROP_CONNECTIONS: &str = "
    const transaction = IDBDatabase.prototype.transaction;
    let inUse;
    IDBDatabase.prototype.transaction = function (...values) {
        if (this.failure) throw new DOMException('Connection to Indexed Database server lost', this.failure);
        inUse = this;
        return transaction.apply(this, values);
    };
    const drops = new BroadcastChannel('drop');
    drops.onmessage = ({data}) => {
        if (data == 'closed') inUse.close(); else inUse.failure = data;
        drops.postMessage('done');
    };";

pub async fn until_kept_offline(tab: &Tab) {
    let is_kept = "return navigator.serviceWorker.controller?.state == 'activated'";
    until("the service worker", async || (tab.script(is_kept, Value::Null).await == true).then_some(()))
        .await;
}

#[tokio::test]
async fn after_one_visit_and_a_kill_everything_on_one_phone_works_offline() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let (before, after) = X_WINS.split_at(3 * 20);
    browser.visit(&site.url).await;
    let faults = browser.devtools("Page.getAppManifest", json!({})).await["errors"].clone();
    assert_eq!(faults, json!([]));
    browser.start_local(&[]).await;
    until_kept_offline(&browser).await;
    browser.play_all(before).await;
    let seen = (browser.board().await, browser.hash().await);
    site.go_down();

    let browser = browser.killed_and_started().await;
    browser.visit(&site.url).await;
    browser.until_text("#continue", "Classic · move 21").await;
    browser.click("#continue").await;
    assert_eq!((browser.board().await, browser.hash().await), seen);
    browser.play_all(after).await;
    browser.until_text("#status", "X wins!").await;

    browser.click("#back").await;
    browser.start_against_computer(&["#more-settings", "#depth-1"]).await;
    play_the_computer(&browser).await;
    browser.click("#review").await;
    browser.read("#accuracies", "1").await;

    browser.click("#replay-back").await;
    browser.click("#engine").await;
    browser.read(".label.best", "1").await;

    let downloads = tempfile::tempdir().unwrap();
    let allowed = json!({"behavior": "allow", "downloadPath": downloads.path()});
    browser.devtools("Browser.setDownloadBehavior", allowed).await;
    browser.click_all(&["#back", "#back", "#my-games", "#games-finished", "#export-all"]).await;
    let file = downloads.path().join("ultimate-tic-tac-toe.txt");
    let records =
        until("the download", async || fs::read_to_string(&file).ok().filter(|text| !text.is_empty())).await;
    let games = uttt_rules::record::read(records.as_bytes()).unwrap();
    assert_eq!(games.iter().map(|game| game.settings.depth()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(games[0].moves.len(), X_WINS.split_whitespace().count());
    browser.import(&format!("{records}[Rules \"standard\"]\n44 40")).await;
    browser.until_text("#notice", "Game imported · 2 games were already saved").await;

    browser.visit(&site.url).await;
    browser.click_all(&["#learn", "#daily"]).await;
    browser.read(".arena", "1").await;
    browser.reload().await;
    crate::pages::learning::solve(&browser).await;
    browser.until_text("#exercise-about", "1-day streak").await;
    browser.visit(&site.url).await;
    browser.until_text("#learn", "Solved today · 1-day streak").await;
    assert_eq!(browser.violations().await, [""; 0]);
}

/// Takes the first cell that is offered, until the game ends.
pub async fn play_the_computer(tab: &Tab) {
    while tab.read("#review, .mood:not(.waiting) ~ .board .available", "e.id").await != "review" {
        if let Some(tile) = tab.available().await.first() {
            tab.play(tile).await;
        }
    }
    assert!(tab.moves().await >= 5);
}

#[tokio::test]
async fn a_second_tab_is_told_and_can_take_over_and_full_storage_loses_nothing() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let quota = json!({"origin": site.origin, "quotaSize": 10_000_000});
    browser.devtools("Storage.overrideQuotaForOrigin", quota).await;
    browser.visit(&site.url).await;
    browser.start_local(&[]).await;
    browser.play_all("44 40").await;
    let first = browser.0.window().await.unwrap();
    let second = browser.0.new_window(true).await.unwrap().handle;
    browser.0.switch_to_window(second).await.unwrap();
    browser.visit(&site.url).await;
    browser.until_text("#unavailable", "open in another tab").await;
    browser.click_all(&["#take-over", "#continue"]).await;
    browser.play("04").await;
    browser.0.switch_to_window(first).await.unwrap();
    browser.until_text("#unavailable", "open in another tab").await;
    browser.click("#take-over").await;
    browser.until_moves(3).await;

    until_kept_offline(&browser).await;
    browser.0.execute_async(FILL_STORAGE, Vec::new()).await.unwrap();
    browser.click("button[data-tile='41']").await;
    browser.until_text("#notice", "no room left, so that was not saved").await;
    browser.until_moves(3).await;
    browser.until_gone(".pending").await;
    browser.click_all(&["#notice button", "#back", "#my-games"]).await;
    browser.until_text("#storage", "kept only in this browser").await;
    assert_eq!(faults_at_every_size(&browser).await, [""; 0]);

    browser.click_all(&["#back", "#continue"]).await;
    browser.until_moves(3).await;
    browser.click("button[data-tile='41']").await;
    browser.until_text("#notice", "no room left").await;
    browser.devtools("Storage.overrideQuotaForOrigin", json!({"origin": site.origin})).await;
    browser.until_gone("#notice .with-button").await;
    browser.play("41").await;
    browser.reload().await;
    browser.until_moves(4).await;
}

#[tokio::test]
async fn a_dropped_connection_is_opened_again_and_cleared_storage_is_called_that() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let files = copy_of_bundle();
    let core = files.path().join(bundle_version()).join("core.js");
    fs::write(&core, DROP_CONNECTIONS.to_owned() + &fs::read_to_string(&core).unwrap()).unwrap();
    site.publish(files.path());
    browser.visit(&site.url).await;
    browser.start_local(&[]).await;
    browser.play("44").await;
    let drop_connection = "const channel = new BroadcastChannel('drop');
        channel.onmessage = () => arguments[1]();
        channel.postMessage(arguments[0]);";
    for (failure, tile) in [("closed", "40"), ("UnknownError", "04")] {
        browser.0.execute_async(drop_connection, vec![json!(failure)]).await.unwrap();
        browser.play(tile).await;
    }
    assert!(!browser.has("#notice .with-button").await);
    browser.reload().await;
    browser.until_moves(3).await;

    let cleared = json!({"origin": site.origin, "storageTypes": "indexeddb"});
    browser.devtools("Storage.clearDataForOrigin", cleared).await;
    browser.click("button[data-tile='41']").await;
    browser.until_text("#notice", "This site’s data was cleared").await;
    browser.click("#notice .with-button button").await;
    browser.start_local(&[]).await;
    browser.play("44").await;
    browser.reload().await;
    browser.until_moves(1).await;
}

#[tokio::test]
async fn a_long_file_is_imported_and_its_date_is_the_browsers_calendar_day() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    browser.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Pacific/Kiritimati"})).await;
    browser.visit(&site.url).await;
    browser.click("#my-games").await;
    let text: String = (0..1001).map(|number| format!("[X {number}] [Date 2024-12-25] 44 40\n")).collect();
    browser.import(&text).await;
    browser.until_text("#notice", "1001 games imported").await;
    browser.until_text(".row:first-child", "1000 vs O").await;
    browser.until_text(".row:first-child", "Dec 25, 2024").await;
}

#[tokio::test]
async fn a_browser_that_refuses_storage_is_told_what_to_change() {
    let no_cookies = json!({"profile.default_content_setting_values.cookies": 2});
    let (site, browser) = tokio::join!(Site::start(), Chromium::with_preferences(no_cookies));
    browser.visit(&site.url).await;
    browser.until_text("#unavailable", "Allow this site's cookies and data").await;
}

#[tokio::test]
async fn the_storage_suite_passes_with_indexeddb_behind_it() {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    let folder = tempfile::tempdir().unwrap();
    for name in ["conformance.js", "conformance_bg.wasm"] {
        fs::copy(checkout().join("target/conformance").join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("index.html"), "<main></main>").unwrap();
    fs::write(folder.path().join("run.js"), "import load, {run} from './conformance.js'; load().then(run)")
        .unwrap();
    site.publish(folder.path());
    browser.visit(&site.url).await;
    let run = "new Worker('run.js', {type: 'module'}).onmessage = ({data}) => arguments[0](data)";
    assert_eq!(browser.0.execute_async(run, Vec::new()).await.unwrap(), "passed 10 checks and 150 steps");
}
