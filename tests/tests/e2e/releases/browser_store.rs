//! Today's site opens what release 2's site stored in a browser.

use std::{collections::VecDeque, fs};

use serde_json::{Value, json};
use tempfile::TempDir;
use uttt_tests::{
    Chromium, Habit, Kind, Mailbox, Script, Site, StandIn, Tab, Transport, bundle_version, copy_of_bundle,
};

use super::{
    read,
    recording::{DATE, MAILBOX_PORT, Recording},
};

const HER_MOVE: &str = "hosted, second of a series, her move";
const FILL_DATABASE: &str = "
    const [rows, done] = arguments;
    const opening = indexedDB.open('uttt', 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore('rows');
        const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
        for (const [key, row] of Object.entries(rows)) store.put(typeof row == 'string' ? bytes(row) : row, key);
    };
    opening.onsuccess = () => done(opening.result.close());";

/// The site on a static host, and a browser that has the stored rows and is on an empty page there.
struct Visit {
    site: Site,
    browser: Chromium,
    /// The script that runs the core, from the site's root.
    shell: String,
    _files: TempDir,
}

impl Visit {
    /// The core's clock is set to [`DATE`], and its calls to the saved mailbox go to `mailbox_url`.
    async fn start(mailbox_url: &str) -> Self {
        let files = copy_of_bundle();
        let root = files.path();
        fs::write(root.join("empty.html"), "<main></main>").unwrap();
        let version = bundle_version();
        let prepend = |script: &str, code: String| {
            let path = root.join(&version).join(script);
            fs::write(&path, code + &fs::read_to_string(&path).unwrap()).unwrap();
        };
        prepend("core.js", format!("Date.now = () => {DATE}000 + Math.floor(performance.now());"));
        // Release 2 dated its records in UTC.
        prepend("core.js", "Date.prototype.getTimezoneOffset = () => 0;".to_owned());
        // The page owns the core's sockets.
        let redirect = format!(
            "self.WebSocket = class extends WebSocket {{
                constructor(url) {{ super(url.replace('ws://127.0.0.1:{MAILBOX_PORT}', '{mailbox_url}')); }}
            }};"
        );
        prepend("shell.js", redirect);
        let shell = format!("{version}/shell.js");

        let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
        site.publish(root);
        browser.visit(&format!("{}empty.html", site.url)).await;
        browser.0.execute_async(FILL_DATABASE, vec![read("release-2/browser/rows.json")]).await.unwrap();
        Self { site, browser, shell, _files: files }
    }
}

/// The site's core, spoken to as its pages speak to it.
struct Worker<'a> {
    tab: &'a Tab,
    events: VecDeque<String>,
}

impl<'a> Worker<'a> {
    async fn start(tab: &'a Tab, shell: &str) -> Self {
        let start = "window.events = [];
            const script = Object.assign(document.createElement('script'), {src: arguments[0]});
            document.head.append(script);
            return new Promise((loaded) => script.onload = loaded).then(() => browserShell.subscribe((json) => {
                events.push(json);
                dispatchEvent(new Event('told'));
            }));";
        tab.script(start, json!(shell)).await;
        Self { tab, events: VecDeque::new() }
    }
}

impl Transport for Worker<'_> {
    async fn send(&mut self, request: &str) {
        self.tab.script("browserShell.request(arguments[0])", json!(request)).await;
    }

    async fn receive(&mut self) -> String {
        let take = "if (events.length > 0) return events.splice(0);
            return new Promise((done) => addEventListener('told', () => done([]), {once: true}));";
        loop {
            if let Some(event) = self.events.pop_front() {
                return event;
            }
            self.events = serde_json::from_value(self.tab.script(take, Value::Null).await).unwrap();
        }
    }
}

#[tokio::test]
async fn the_core_shows_all_that_it_showed() {
    let mailbox = StandIn::start(Habit::Silent).await;
    let visit = Visit::start(&mailbox.url).await;
    let worker = Worker::start(&visit.browser, &visit.shell).await;
    Recording::of("browser").assert_shown_by(&mut Script::over(worker)).await;
}

#[tokio::test]
async fn the_pages_list_the_games_and_play_on_in_a_match() {
    let mailbox = Mailbox::start(Kind::Sqlite).await;
    let Visit { site, browser, _files, .. } = Visit::start(&mailbox.url()).await;
    let recording = Recording::of("browser");
    browser.visit(&site.url).await;
    browser.until_text("#learn", "Solved today · 3-day streak").await;
    browser.click("#continue").await;
    assert_eq!(browser.hash().await, recording.games["one phone, clock running"]["table"]["hash"]);

    browser.click("#back").await;
    let inbox = recording.lists["inbox"].as_array().unwrap();
    let place = inbox.iter().position(|game| game == recording.id(HER_MOVE)).unwrap();
    browser.until_text("#inbox .match", "Game stopped").await;
    browser.click(&format!("#inbox li:nth-child({} of :has(.match)) .match", place + 1)).await;
    browser.until_moves(3).await;
    assert_eq!(browser.hash().await, recording.games[HER_MOVE]["table"]["hash"]);
    browser.click_all(&["button[data-tile='4']", "#confirm-move"]).await;
    browser.until_moves(4).await;
    browser.until_text(".delivery", "Sent").await;
    assert_eq!(browser.violations().await, [""; 0]);
}
