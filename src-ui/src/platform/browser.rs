//! What is particular to the pages in a browser, outside the app. `shell.js` is the other end.

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

use super::{
    document,
    links::{holds_game_link, holds_invite},
    window,
};
use crate::text::t;

/// These last as long as the tab, so that a reload comes back to them.
const INVITE: &str = "invite";
const AWAITING_CONSENT: &str = "invite awaiting consent";
const GAME: &str = "game";
const GAME_LINK: &str = "game link";

#[wasm_bindgen(js_namespace = ["window", "browserShell"])]
extern "C" {
    pub fn subscribe(listener: &JsValue);

    pub fn request(json: &str);

    #[wasm_bindgen(js_name = isServedByPhone)]
    fn shell_is_served_by_phone() -> bool;

    /// Stops any other tab, and reloads this one.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over();

    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline();

    #[wasm_bindgen(js_name = keepStorage)]
    fn keep_storage();

    #[wasm_bindgen(catch, js_name = takeStorageWarning)]
    pub async fn take_storage_warning() -> Result<JsValue, JsValue>;

    #[wasm_bindgen(js_name = keepScreenOn)]
    pub fn keep_screen_on(is_wanted: bool);

    #[wasm_bindgen(js_name = saveFile)]
    pub fn save_file(name: &str, text: &str);
}

/// Whether the pages run in a browser, and not in the app.
pub fn is_web_build() -> bool {
    Reflect::has(&window(), &"browserShell".into()).unwrap_or_default()
}

/// Whether a friend's phone served the page. It lasts only as long as their match.
pub fn is_served_by_phone() -> bool {
    is_web_build() && shell_is_served_by_phone()
}

/// Whether `navigator` has this, such as `share` or `clipboard`.
pub fn has(feature: &str) -> bool {
    Reflect::get(&window().navigator(), &feature.into()).is_ok_and(|found| found.is_truthy())
}

/// An address that was typed or tapped has no history under it, so it leads to the main screen, or to its invite or game.
pub fn adopt_address() {
    let is_from_outside = || {
        let is_ours =
            window().history().and_then(|history| history.state()).is_ok_and(|state| state.is_truthy());
        !is_ours && window().location().hash().is_ok_and(|hash| !hash.is_empty())
    };
    EventListener::new(&window(), "hashchange", move |_| {
        if is_from_outside() {
            take_over();
        }
    })
    .forget();
    if !is_from_outside() {
        return;
    }
    let location = window().location();
    let hash = location.hash().unwrap_or_default();
    // Some messengers escape the link once more.
    let text = js_sys::decode_uri_component(&hash).map_or(hash, String::from);
    remember(INVITE, text.strip_prefix('#').filter(|text| holds_invite(text)));
    set_game_link(Some(text.as_str()).filter(|text| holds_game_link(text)));
    let bare = location.pathname().unwrap_or_default();
    drop(
        window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&bare))),
    );
}

/// The invite that this tab was opened with, until the player leaves the Friend page.
pub fn invite() -> Option<String> {
    recall(INVITE)
}

/// An invite that cannot be looked up until the player agrees to online play. The app's web view keeps it too.
pub fn invite_awaiting_consent() -> Option<String> {
    recall(AWAITING_CONSENT)
}

pub fn set_invite_awaiting_consent(invite: Option<&str>) {
    remember(AWAITING_CONSENT, invite);
}

pub fn forget_invite() {
    remember(INVITE, None);
    remember(AWAITING_CONSENT, None);
}

/// The link whose replay is on screen, or is about to be.
pub fn game_link() -> Option<String> {
    recall(GAME_LINK)
}

pub fn set_game_link(link: Option<&str>) {
    remember(GAME_LINK, link);
}

/// Where others can open the pages too. A friend's phone serves them only for a while.
pub fn site_address() -> Option<String> {
    if !is_web_build() || is_served_by_phone() {
        return None;
    }
    let location = window().location();
    Some(location.origin().ok()? + &location.pathname().ok()?)
}

pub fn last_game() -> Option<String> {
    recall(GAME)
}

pub fn on_game_opened(id: &str) {
    // Firefox asks the player, so this waits until there is something to keep.
    if last_game().is_none() {
        keep_storage();
    }
    remember(GAME, Some(id));
}

/// Puts news before the tab's title, or with `None`, takes it away.
pub fn show_in_title(news: Option<String>) {
    let name = t!("app-name");
    document().set_title(&news.map_or(name.clone(), |news| format!("● {news} · {name}")));
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}

fn recall(key: &str) -> Option<String> {
    tab_storage()?.get_item(key).ok()?
}

/// Where this is refused, so is the database, and the page says that.
fn remember(key: &str, value: Option<&str>) {
    let Some(storage) = tab_storage() else { return };
    drop(match value {
        Some(value) => storage.set_item(key, value),
        None => storage.remove_item(key),
    });
}
