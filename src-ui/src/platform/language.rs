use uttt_words::{LANGUAGES, Words, language_of};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use super::{document, window};
use crate::text::init_words;

/// Fetches the player's language from `folder`. If that fails, the pages are in English.
pub async fn load(folder: &str) {
    let language =
        language_of(window().navigator().languages().iter().filter_map(|locale| locale.as_string()));
    // English is built in, and is read only once the core has been given its first requests.
    if language == LANGUAGES[0] {
        return;
    }
    let Some(text) = fetch(&format!("{folder}{language}.ftl")).await else { return };
    init_words(|| Words::with_catalogue(language, text));
    if let Some(page) = document().document_element() {
        page.set_attribute("lang", language).ok();
    }
}

async fn fetch(url: &str) -> Option<String> {
    let response: Response = JsFuture::from(window().fetch_with_str(url)).await.ok()?.unchecked_into();
    if !response.ok() {
        return None;
    }
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}
