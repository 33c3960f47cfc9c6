//! This version of the pages, and a newer one of the site. `updates.js` is the other end.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::{Page, Store, navigator, notices, singleton};
use crate::text::t;

#[wasm_bindgen(js_namespace = ["window", "siteUpdates"])]
extern "C" {
    /// `on_ready` is told whether the newer version was there before this page was loaded.
    #[wasm_bindgen(js_name = watch)]
    fn watch_for_update(on_ready: JsValue);

    /// Reloads with the newest version. It returns only if there is no newer one.
    #[wasm_bindgen(catch, js_name = take)]
    async fn take_update() -> Result<JsValue, JsValue>;
}

#[derive(Default)]
pub struct Updates {
    /// Whether a newer version has been downloaded.
    pub is_ready: Store<bool>,
    build: OnceCell<String>,
}

pub fn updates() -> &'static Updates {
    singleton()
}

impl Updates {
    /// The site's folder is named for its contents.
    pub fn set_build(&self, folder: &str) {
        let name = folder.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        self.build.get_or_init(|| name.trim_start_matches('v').to_owned());
    }

    pub fn version(&self) -> String {
        let number = option_env!("UTTT_VERSION").filter(|given| !given.is_empty());
        let build = self.build.get().cloned().unwrap_or_default();
        t!("options-version", version = number.unwrap_or(env!("CARGO_PKG_VERSION")), build = build)
    }

    /// Keeps the site for offline use. A version that was waiting is taken if the visit begins on the main screen.
    pub fn watch(&'static self) {
        let on_ready = Closure::<dyn Fn(bool)>::new(move |was_waiting| {
            if was_waiting && *navigator().route.get() == Page::Home.into() {
                self.take();
            } else {
                self.is_ready.set(true);
            }
        });
        watch_for_update(on_ready.into_js_value());
    }

    pub fn take(&self) {
        spawn_local(async {
            let is_reached = take_update().await.is_ok();
            notices().say(if is_reached { t!("update-none") } else { t!("update-failed") });
        });
    }
}
