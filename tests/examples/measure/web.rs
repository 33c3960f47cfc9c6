//! The site in Chromium, on a slow processor and a slow link.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::Duration,
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{Settings, initialize_game_manager};
use uttt_tests::{Chromium, Device, Pipe, Process, bundle, until};

use crate::{
    link::{ROUND_TRIP, through_proxy},
    median,
    pages::{STOPWATCH, elapsed},
    proxy::Proxy,
    random_game, settings,
};

const BITS_PER_SECOND: f64 = 10e6;
const RUNS: usize = 5;
const BEFORE_FIRST_MOVE: &str =
    "index.html v*/{boot.js,shell.js,core.js,icon.svg,styles.css,uttt_ui*,uttt_web.js,uttt_web_bg.wasm}";
/// A page from a phone has no service worker. This guest answers each question the moment that it is asked.
const QUICK_GUEST: &str = "
    delete Navigator.prototype.serviceWorker;
    const tapped = new WeakSet();
    new MutationObserver(() => {
        const button = document.querySelector('#name-skip, #join-sit');
        if (button && !tapped.has(button)) tapped.add(button), setTimeout(() => button.click());
    }).observe(document, {subtree: true, childList: true});
    whenPainted('.arena');";
const TIMED_MOVE: &str = "
    const [[tile, moves], done] = arguments, mood = document.querySelector('.mood'), start = performance.now();
    const watcher = new MutationObserver(() => mood.dataset.moves == moves && !document.querySelector('#status.unconfirmed') && (watcher.disconnect(), done(performance.now() - start)));
    watcher.observe(document.querySelector('main'), {subtree: true, attributeFilter: ['data-moves', 'class']});
    // With no count and no place, it would pass for the keyboard's.
    document.getElementById(`tile-${tile}`).dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1, clientX: 20 * moves}));";
/// In place of `boot.js`: the least that a main screen can be, with none of the pages' code.
const ONE_BUTTON_AT_HOME: &str = "
    browserShell.subscribe((json) => {
        if (JSON.parse(json).type != 'home') return;
        document.getElementById('app').innerHTML = '<main><button id=new-game>New game</button></main>';
        siteUpdates.watch(() => {});
    });
    browserShell.request(JSON.stringify({type: 'home'}));";
const STOP_THREE_PARTS_IN_FOUR: &str = "
import os, signal, sys, time
while True:
    for sign, seconds in (signal.SIGSTOP, 0.003), (signal.SIGCONT, 0.001):
        os.killpg(int(sys.argv[1]), sign)
        time.sleep(seconds)";

/// What is slowed four times. DevTools cannot slow a worker.
#[derive(Clone, Copy, Debug)]
enum Slowed {
    Page,
    WholeBrowser,
}

async fn slow_browser(slowed: Slowed) -> (Option<Process>, Chromium) {
    let browser = Chromium::start(&[]).await;
    browser.on_every_page(STOPWATCH).await;
    if let Slowed::Page = slowed {
        browser.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4})).await;
        return (None, browser);
    }
    let arguments = ["-c", STOP_THREE_PARTS_IN_FOUR, &browser.group().to_string()];
    (Some(Process::spawn(Command::new("python3").args(arguments))), browser)
}

/// A host that serves the bundle behind a slow link.
struct Table {
    host: Pipe,
    page: String,
    invite: String,
    _device: Device,
}

impl Table {
    async fn open(round_trip: Duration) -> Self {
        Self::serving(&bundle(), round_trip).await
    }

    async fn serving(site: &Path, round_trip: Duration) -> Self {
        let device = Device::default().with(&[&format!("--web={}", site.display())]);
        let mut host = Pipe::start(&device);
        let invite = host.host(Settings::default()).await;

        let port = url::Url::parse(&host.invite_url().await).unwrap().port().unwrap();
        let proxy = Proxy::limited(port, round_trip, BITS_PER_SECOND).address.to_string();
        let page = format!("http://127.0.0.1:{}/", proxy.rsplit('/').next().unwrap());
        Self { host, page, invite, _device: device }
    }

    async fn seat(&self, browser: &Chromium) -> Duration {
        browser.on_every_page(&format!("{{{QUICK_GUEST}}}")).await;
        browser.0.goto(&format!("{}#{}", self.page, self.invite)).await.unwrap();
        elapsed(browser).await
    }
}

/// The size of some of the bundle's files, each through `packer`.
pub fn packed(packer: &str, files: &str) -> usize {
    let script = format!("for file in {files}; do {packer} $file; done");
    let output =
        std::process::Command::new("bash").args(["-ec", &script]).current_dir(bundle()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout.len()
}

/// A copy of the site that acts as a published one, though a phone's server compresses and serves it. That
/// server marks the page at `<html`, and so passes over a tag in capitals.
fn unmarked_site(site: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    let mut cp = std::process::Command::new("cp");
    assert!(cp.arg("-R").arg(site.join(".")).arg(copy.path()).status().unwrap().success());
    let copies_of_page = fs::read_dir(&copy).unwrap().map(|entry| entry.unwrap().path().join("page.txt"));
    for page in copies_of_page.chain([copy.path().join("index.html")]).filter(|page| page.exists()) {
        fs::write(&page, fs::read_to_string(&page).unwrap().replace("<html", "<HTML")).unwrap();
    }
    copy
}

fn site_without_pages() -> TempDir {
    let site = unmarked_site(&bundle());
    let mut entries = fs::read_dir(&site).unwrap().map(|entry| entry.unwrap().path());
    let folder = entries.find(|path| path.join("boot.js").exists()).unwrap();
    fs::write(folder.join("boot.js"), ONE_BUTTON_AT_HOME).unwrap();
    fs::write(folder.join("uttt_ui.js"), "").unwrap();
    site
}

fn release_2() -> PathBuf {
    std::env::var_os("UTTT_RELEASE_2_SITE").expect("./x bench builds release 2's site").into()
}

const VISIT_MEASURES: [&str; 4] = [
    "the first paint",
    "a usable main screen",
    "the same on a later visit",
    "from the table's link to a seat",
];

/// The first paint, and the usable main screen on a first visit and on a later one.
async fn visit_twice(published: &Path, slowed: Slowed) -> [Duration; 3] {
    let table = Table::serving(published, ROUND_TRIP).await;
    let (_brake, browser) = slow_browser(slowed).await;
    browser.0.goto(&table.page).await.unwrap();
    let first = elapsed(&browser).await;
    let first_paint = "return performance.getEntriesByName('first-contentful-paint')[0]?.startTime";
    let painted = until("the paint", async || browser.script(first_paint, Value::Null).await.as_f64()).await;
    let is_kept = "return navigator.serviceWorker.controller?.state == 'activated'";
    until("the worker", async || (browser.script(is_kept, Value::Null).await == true).then_some(())).await;
    browser.visit(&table.page).await;
    let later = elapsed(&browser).await;
    assert!(!browser.has("[data-served-by-phone]").await);
    [Duration::from_secs_f64(painted / 1e3), first, later]
}

/// The time of each of [`VISIT_MEASURES`].
async fn visit(site: &Path, slowed: Slowed) -> [Duration; 4] {
    let [painted, first, later] = visit_twice(unmarked_site(site).path(), slowed).await;
    let table = Table::serving(site, Duration::from_millis(10)).await;
    let (_brake, browser) = slow_browser(slowed).await;
    [painted, first, later, table.seat(&browser).await]
}

async fn visits(slowed: Slowed) {
    let mut ours = Vec::new();
    let mut released = Vec::new();
    let mut later_without_pages = Vec::new();
    for _ in 0..RUNS {
        ours.push(visit(&bundle(), slowed).await);
        released.push(visit(&release_2(), slowed).await);
        let [.., later] = visit_twice(site_without_pages().path(), slowed).await;
        later_without_pages.push(later);
    }
    let report = |name: &str, ours: &[Duration], released: &[Duration]| {
        let (ours, released) = (median(ours), median(released));
        println!(
            "web, {slowed:?} slowed: {name}, {ours:.0} ms against release 2's {released:.0}, {:.2}×",
            ours / released
        );
    };
    let column = |runs: &[[Duration; 4]], index: usize| runs.iter().map(|run| run[index]).collect::<Vec<_>>();
    for (index, name) in VISIT_MEASURES.iter().enumerate() {
        report(name, &column(&ours, index), &column(&released, index));
    }
    let released_later: Vec<Duration> = released.iter().map(|[_, _, later, _]| *later).collect();
    report("a later visit to one button and the core", &later_without_pages, &released_later);
}

/// In milliseconds.
async fn guests_move(site: &Path) -> f64 {
    let mut table = Table::serving(site, ROUND_TRIP).await;
    let (_, browser) = slow_browser(Slowed::Page).await;
    table.seat(&browser).await;
    let mut times = Vec::new();
    for (tile, moves) in random_game(Settings::default(), 0).into_iter().zip(1..) {
        if moves % 2 == 1 {
            table.host.click(&tile.to_string()).await;
            continue;
        }
        browser.until_moves(moves - 1).await;
        // Nobody answers a move while it is still being drawn.
        browser.until_still().await;
        let time = browser.0.execute_async(TIMED_MOVE, vec![json!([tile, moves])]).await.unwrap();
        times.push(Duration::from_secs_f64(time.as_f64().unwrap() / 1e3));
    }
    median(&times)
}

pub async fn moves() {
    let ours = guests_move(&bundle()).await;
    let released = guests_move(&release_2()).await;
    let native = median(&through_proxy(ROUND_TRIP, 0).await.0);
    println!(
        "web: a guest's move {ours:.1} ms, in release 2's site {released:.1}, natively {native:.1}; the excess is {:.2}×",
        (ours - native) / (released - native)
    );
}

async fn engine() {
    let table = Table::open(Duration::ZERO).await;
    let browser = Chromium::start(&[]).await;
    browser.visit(&table.page).await;
    let pace = "const jobs = window.jobs ??= new Worker(
            new URL('jobs.js', document.querySelector('script').src), {type: 'module'});
        jobs.onmessage = ({data}) => arguments[1](data);
        jobs.postMessage(['pace', arguments[0]]);";
    let mut state = initialize_game_manager(settings(r#"{"rules": "standard"}"#));
    let mut engine = Engine::new(0);
    let mut in_browser = 0.0;
    let mut native = 0.0;
    for tile in random_game(state.settings(), 0).into_iter().take(6) {
        state.click(tile).unwrap();
        let json = json!(serde_json::to_string(&state).unwrap());
        in_browser += browser.0.execute_async(pace, vec![json]).await.unwrap().as_f64().unwrap() / 6e6;
        let second = Limits::time(Duration::from_secs(1));
        native += engine.think(&state, Level::STRONGEST, second, &AtomicBool::new(false)).nodes as f64 / 6e6;
    }
    println!(
        "web: {in_browser:.2} million positions a second, natively {native:.2}; ratio {:.2}",
        in_browser / native
    );
}

pub async fn all() {
    let [gzip, brotli] = ["gzip -9c", "brotli -c"].map(|packer| packed(packer, BEFORE_FIRST_MOVE) / 1000);
    println!("web: before the first move, {gzip} KB with gzip and {brotli} KB with Brotli");
    visits(Slowed::Page).await;
    visits(Slowed::WholeBrowser).await;
    engine().await;
}
