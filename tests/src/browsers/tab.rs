//! The pages as a player meets them, in any browser or web view.

use std::{collections::BTreeMap, sync::atomic::AtomicBool};

use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use uttt_engine::{Engine, Limits};
use uttt_rules::{Settings, initialize_game_manager};

use crate::{lab::Host, process::Process, wait::until};

pub struct Tab(pub Client);

impl Tab {
    /// Through the WebDriver server `driver`, which is on `host` if that is in the lab.
    pub(crate) async fn connect(
        driver: &Process,
        host: Option<&Host>,
        port: u16,
        capabilities: Value,
    ) -> Self {
        until("the WebDriver server", async || driver.sees_listener_at(port).then_some(())).await;
        if let Some(host) = host {
            host.forward(port).await;
        }
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities.as_object().unwrap().clone());
        Self(builder.connect(&format!("http://127.0.0.1:{port}")).await.unwrap())
    }

    /// Opens an address, and waits for the pages to be drawn.
    pub async fn visit(&self, url: &str) {
        self.0.goto("about:blank").await.unwrap();
        self.0.goto(url).await.unwrap();
        self.read("main", "1").await;
    }

    /// Runs the body of a function, which gets `argument` as `arguments[0]`.
    pub async fn script(&self, body: &str, argument: Value) -> Value {
        self.0.execute(body, vec![argument]).await.unwrap()
    }

    /// An expression over `e`, for each element that matches now.
    pub async fn each(&self, selector: &str, expression: &str) -> Vec<String> {
        let body =
            format!("return [...document.querySelectorAll(arguments[0])].map(e => String({expression}))");
        serde_json::from_value(self.script(&body, json!(selector)).await).unwrap()
    }

    pub async fn has(&self, selector: &str) -> bool {
        !self.each(selector, "1").await.is_empty()
    }

    /// An expression over `e`, the first element that matches, once there is one.
    pub async fn read(&self, selector: &str, expression: &str) -> String {
        until(selector, async || self.each(selector, expression).await.into_iter().next()).await
    }

    pub async fn text(&self, selector: &str) -> String {
        self.read(selector, "e.textContent").await
    }

    pub async fn until_text(&self, selector: &str, part: &str) {
        let shows =
            async || self.each(selector, "e.textContent").await.into_iter().find(|text| text.contains(part));
        until(&format!("{selector} to say {part:?}"), shows).await;
    }

    pub async fn until_gone(&self, selector: &str) {
        until(&format!("{selector} to go"), async || (!self.has(selector).await).then_some(())).await;
    }

    /// Clicks an element once it is there, enabled and at rest.
    pub async fn click(&self, selector: &str) {
        let enabled = format!("{selector}:not(:disabled)");
        until(&format!("{selector} to take a click"), async || {
            let is_moving =
                self.each(&enabled, "e.closest('dialog, .question')?.getAnimations().length > 0").await;
            is_moving.first().filter(|is_moving| *is_moving == "false")?;
            // A click that is taken for the bounce of a double tap has to be made again.
            self.script(
                "addEventListener('click', (e) => (window.lastClick = e), {capture: true, once: true})",
                Value::Null,
            )
            .await;
            self.0.find(Locator::Css(&enabled)).await.ok()?.click().await.ok()?;
            (self.script("return window.lastClick?.defaultPrevented", Value::Null).await != true)
                .then_some(())
        })
        .await;
    }

    pub async fn click_all(&self, selectors: &[&str]) {
        for selector in selectors {
            self.click(selector).await;
        }
    }

    /// Sets a slider or a list, as a finger would.
    pub async fn set(&self, selector: &str, value: &str) {
        let events = "['input', 'change'].map(name => e.dispatchEvent(new Event(name, {bubbles: true})))";
        self.read(selector, &format!("(e.value = {}, {events})", json!(value))).await;
    }

    pub async fn fill(&self, selector: &str, text: &str) {
        let field = until(selector, async || self.0.find(Locator::Css(selector)).await.ok()).await;
        // WebDriver's own way of clearing tells the page nothing, which then puts the old text back.
        self.read(selector, "(e.value = '', e.dispatchEvent(new Event('input', {bubbles: true})))").await;
        field.send_keys(text).await.unwrap();
    }

    pub async fn moves(&self) -> usize {
        self.read(".mood", "e.dataset.moves").await.parse().unwrap()
    }

    pub async fn until_moves(&self, moves: usize) {
        self.read(&format!(".mood[data-moves='{moves}']"), "1").await;
    }

    /// Clicks a tile, and waits for the move to be saved.
    pub async fn play(&self, tile: &str) {
        let before = self.moves().await;
        let target = format!(":is(button[data-tile='{tile}'], [data-cover='{tile}'])");
        // A click that is taken for the bounce of a double tap has to be made again.
        until(&format!("{tile} to be played"), async || {
            if self.moves().await > before  {
                return Some(());
            }
            if self
                .has(&format!(
                    ".mood[data-moves='{before}']:not(.waiting, .lingering) ~ .board:not(:has(.pending)) {target}"
                ))
                .await
            {
                self.0.find(Locator::Css(&target)).await.ok()?.click().await.ok();
            }
            None
        })
        .await;
    }

    pub async fn play_all(&self, tiles: &str) {
        for tile in tiles.split_whitespace() {
            self.play(tile).await;
        }
    }

    /// Plays X well from the empty board, and again after a game that it does not win.
    pub async fn beat_the_computer(&self, settings: Settings) {
        let mut engine = Engine::new(1);
        let mut state = initialize_game_manager(settings);
        loop {
            match self
                .read(".ending, .mood:not(.waiting) ~ .board:not(:has(.pending)) .available", "e.className")
                .await
            {
                class if class.contains("won") => return,
                class if class.contains("ending") => {
                    self.click("#play-again").await;
                    self.until_gone(".ending").await;
                    state = initialize_game_manager(state.settings().with_next_first());
                }
                _ if self.has(".ending, .waiting").await => {}
                _ => {
                    if let Some(reply) = self.each(".cell.last", "e.dataset.tile").await.pop() {
                        state.click(reply.parse().unwrap()).unwrap();
                    }
                    let best =
                        engine.analyse(&state, Limits::nodes(50_000), &AtomicBool::new(false)).best.unwrap();
                    self.play(&best.to_string()).await;
                    state.click(best).unwrap();
                }
            }
        }
    }

    /// Waits until the analysis board's engine has no more to say.
    pub async fn until_engine_rests(&self) {
        self.read("#candidates[aria-busy=false]", "1").await;
    }

    pub async fn available(&self) -> Vec<String> {
        self.each("[data-tile].available", "e.dataset.tile").await
    }

    /// Each tile's classes, which say its owner and whether it is available, last or winning.
    pub async fn board(&self) -> BTreeMap<String, String> {
        self.by_tile("e.className").await
    }

    pub async fn by_tile(&self, expression: &str) -> BTreeMap<String, String> {
        self.read("[data-tile]", "1").await;
        let tiles = self.each("[data-tile]", &format!("e.dataset.tile + '=' + {expression}")).await;
        tiles
            .iter()
            .map(|tile| tile.split_once('=').unwrap())
            .map(|(id, value)| (id.into(), value.into()))
            .collect()
    }

    pub async fn hash(&self) -> String {
        self.read("#status", "e.dataset.hash").await
    }

    /// Opens New game on one of its three choices, and clicks `options` in its sheet.
    pub async fn draft(&self, choice: &str, options: &[&str]) {
        self.click_all(&["#new-game", choice]).await;
        if !options.is_empty() {
            self.set_options(options).await;
        }
    }

    pub async fn set_options(&self, options: &[&str]) {
        self.click_all(&[&["#game-options"], options, &["#options-done"]].concat()).await;
        self.until_gone("dialog").await;
    }

    /// Pass and play.
    pub async fn start_local(&self, options: &[&str]) {
        self.draft("#new-pass-and-play", options).await;
        self.click("#start-local").await;
        self.read(".arena", "1").await;
    }

    pub async fn start_against_computer(&self, options: &[&str]) {
        self.draft("#new-computer", options).await;
        self.click("#start-local").await;
        self.read(".arena", "1").await;
    }

    /// Waits until the main screen lists no game.
    pub async fn until_nothing_to_continue(&self) {
        self.read(".home:not(:has(#continue)) #welcome", "1").await;
    }

    /// Nearby. Returns the invite.
    pub async fn host(&self, options: &[&str]) -> String {
        self.draft("#new-friend", options).await;
        self.click("#invite-nearby").await;
        self.read("#invite-link", "e.value").await
    }

    /// Takes a seat in the game whose rules are shown, on a phone that has no name and gives none.
    pub async fn sit_unnamed(&self) {
        self.click_all(&["#join-sit", "#name-skip"]).await;
    }

    /// From the main screen and back. It must come before any consent, or public hosts would be contacted.
    pub async fn use_only(&self, mailboxes: &[&str], relays: &[&str]) {
        self.click_all(&["#options", "#advanced", "#option-own-only"]).await;
        self.read("#option-own-only[aria-checked=true]", "1").await;
        self.set("#option-mailboxes", &mailboxes.join("\n")).await;
        if !relays.is_empty() {
            self.set("#option-relays", &relays.join("\n")).await;
        }
        self.click("#back").await;
    }

    /// Agrees to online play for the first time, and hosts under `name`. Returns the invite.
    pub async fn host_online(&self, name: &str, options: &[&str]) -> String {
        self.draft("#new-friend", options).await;
        self.fill("#own-name", name).await;
        self.click_all(&["#invite-online", "#consent-agree"]).await;
        self.read("#invite-link", "e.value").await
    }

    /// Agrees to online play for the first time, and takes a seat under `name`.
    pub async fn join_online(&self, name: &str, invite: &str) {
        self.open_invite(invite).await;
        self.click_all(&["#consent-agree", "#join-sit"]).await;
        self.give_name(name).await;
    }

    /// Answers the question that comes before the first match.
    pub async fn give_name(&self, name: &str) {
        self.fill("#first-name", name).await;
        self.click("#name-save").await;
    }

    /// Pastes an invite on the Friend page.
    pub async fn open_invite(&self, invite: &str) {
        self.click("#new-game").await;
        self.click("#new-friend").await;
        self.fill("#invite-text", invite).await;
        self.click("#join-open").await;
    }

    /// Pastes records into My games, and saves them once they have been read.
    pub async fn import(&self, records: &str) {
        self.click("#import").await;
        self.set("#record-text", records).await;
        self.click_all(&["#import-text", "#import-save"]).await;
    }

    pub async fn choose_file(&self, selector: &str, file: &std::path::Path) {
        self.read(selector, "1").await;
        let input = self.0.find(fantoccini::Locator::Css(selector)).await.unwrap();
        input.send_keys(file.to_str().unwrap()).await.unwrap();
    }

    /// Picks the option with this text.
    pub async fn choose(&self, selector: &str, option: &str) {
        self.until_text(&format!("{selector} option"), option).await;
        self.set(selector, option).await;
    }

    /// The history follows a page once that is painted, which is as soon as a player could act on it.
    async fn until_painted(&self) {
        let script = "const done = () => setTimeout(arguments[0]); document.hidden ? done() : requestAnimationFrame(done)";
        self.0.execute_async(script, Vec::new()).await.unwrap();
    }

    /// With the browser's own button, as are the next two.
    pub async fn go_back(&self) {
        self.until_painted().await;
        self.0.back().await.unwrap();
    }

    pub async fn go_forward(&self) {
        self.until_painted().await;
        self.0.forward().await.unwrap();
    }

    pub async fn reload(&self) {
        self.until_painted().await;
        self.0.refresh().await.unwrap();
    }

    /// Waits until nothing that ends is still moving.
    pub async fn until_still(&self) {
        let is_still =
            "return document.getAnimations().every(a => a.effect.getTiming().iterations == Infinity)";
        until("animations to end", async || (self.script(is_still, Value::Null).await == true).then_some(()))
            .await;
    }

    /// The text of the QR code on screen, as a camera would read it.
    pub async fn scan_screen(&self) -> String {
        let (width, grey) = brightness(&self.screenshot().await);
        let mut picture = rqrr::PreparedImage::prepare_from_greyscale(width, grey.len() / width, |x, y| {
            grey[y * width + x]
        });
        picture.detect_grids()[0].decode().unwrap().1
    }

    /// Waits for the address to end so, from its `#` on.
    pub async fn until_address(&self, hash: &str) {
        let is_there = async || (self.address().await == hash).then_some(());
        until(&format!("the address {hash}"), is_there).await;
    }

    pub async fn address(&self) -> String {
        self.until_painted().await;
        self.script("return location.hash", Value::Null).await.as_str().unwrap().to_owned()
    }

    /// The main screen's markup, as the site shows it until the pages have loaded. It has nothing that a page of the
    /// real ones could be taken for.
    pub async fn main_screen_as_first_paint(&self) -> String {
        self.read("#welcome", "1").await;
        let markup = self.read(".home", "e.innerHTML").await.replace(" id=", " data-for=");
        format!("<div id=\"first-paint\"><div class=\"home\">{markup}</div></div>\n")
    }

    /// A PNG.
    pub async fn screenshot(&self) -> Vec<u8> {
        self.until_still().await;
        self.0.screenshot().await.unwrap()
    }
}

/// A PNG's width, and how bright each of its pixels is.
pub fn brightness(png: &[u8]) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width as usize, pixels.chunks(frame.color_type.samples()).map(|pixel| pixel[1]).collect())
}
