//! What is particular to the pages in a browser, outside the app. `shell.js` is the other end.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;

use super::{document, window};
use crate::text::t;

#[wasm_bindgen(js_namespace = ["window", "browserShell"])]
extern "C" {
    pub fn subscribe(listener: &JsValue);

    pub fn request(json: &str);

    #[wasm_bindgen(js_name = isServedByPhone)]
    fn shell_is_served_by_phone() -> bool;

    /// Stops any other tab, and reloads this one.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over();

    #[wasm_bindgen(js_name = isFirstVisit)]
    async fn shell_is_first_visit() -> JsValue;

    #[wasm_bindgen(js_name = removeFirstPaint)]
    pub fn remove_first_paint();

    /// At a table, fetches what the page may need once the host has gone.
    #[wasm_bindgen(js_name = onGameBegun)]
    pub fn on_game_begun();

    /// Asks for lasting storage.
    #[wasm_bindgen(js_name = onGameOpened)]
    pub fn on_game_opened();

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

/// Whether a friend's phone served the page. It lasts only as long as they are near.
pub fn is_served_by_phone() -> bool {
    is_web_build() && shell_is_served_by_phone()
}

/// Whether `navigator` has this, such as `share` or `clipboard`.
pub fn has(feature: &str) -> bool {
    Reflect::get(&window().navigator(), &feature.into()).is_ok_and(|found| found.is_truthy())
}

/// Whether this browser is known to have nothing saved.
pub async fn is_first_visit() -> bool {
    is_web_build() && shell_is_first_visit().await.is_truthy()
}

/// Where the Android app is, if the site was published with one.
pub fn app_download() -> Option<String> {
    let url = document().query_selector("meta[name=app-download]").ok()??.get_attribute("content")?;
    url.starts_with("https://").then_some(url)
}

/// Where others can open the pages too. A friend's phone serves them only for a while.
pub fn site_address() -> Option<String> {
    if !is_web_build() || is_served_by_phone() {
        return None;
    }
    let location = window().location();
    Some(location.origin().ok()? + &location.pathname().ok()?)
}

/// Puts news before the tab's title, or with `None`, takes it away.
pub fn show_in_title(news: Option<String>) {
    let name = t!("app-name");
    document().set_title(&news.map_or(name.clone(), |news| format!("● {news} · {name}")));
}
