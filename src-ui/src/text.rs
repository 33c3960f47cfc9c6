use std::cell::OnceCell;

use uttt_words::{ENGLISH, LANGUAGES, Words, language_of};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use crate::bridge::window;

thread_local! {
    static WORDS: OnceCell<&'static Words> = const { OnceCell::new() };
}

/// Fetches the player's language from `folder`. If that fails, the pages are in English.
pub async fn load(folder: &str) {
    let language =
        language_of(window().navigator().languages().iter().filter_map(|locale| locale.as_string()));
    if language != LANGUAGES[0]
        && let Some(text) = fetch(&format!("{folder}{language}.ftl")).await
    {
        keep(|| Words::with_catalogue(language, text));
    }
}

async fn fetch(url: &str) -> Option<String> {
    let response: Response = JsFuture::from(window().fetch_with_str(url)).await.ok()?.unchecked_into();
    if !response.ok() {
        return None;
    }
    JsFuture::from(response.text().ok()?).await.ok()?.as_string()
}

fn keep(first: impl FnOnce() -> Words) -> &'static Words {
    WORDS.with(|words| *words.get_or_init(|| Box::leak(Box::new(first()))))
}

pub fn words() -> &'static Words {
    keep(|| Words::with_catalogue(LANGUAGES[0], ENGLISH.to_owned()))
}

/// A message from the catalogue: `t!("status-moves", name = name)`.
macro_rules! t {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::words().with($id, [$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use t;
