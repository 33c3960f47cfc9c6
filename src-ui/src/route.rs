//! Pages and dialogs are entries in the history, so that Android's Back walks through them.

use wasm_bindgen::{JsValue, UnwrapThrowExt};

use crate::bridge::window;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Page {
    #[default]
    Home,
    How,
    Local,
    Host,
    Join,
    /// Whichever game is open.
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    Rules,
    Menu,
    Restart,
    Resign,
    Abandon,
    React,
    Invite,
    Lobby,
    Scan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    pub dialog: Option<Dialog>,
}

impl From<Page> for Route {
    fn from(page: Page) -> Self {
        Self { page, dialog: None }
    }
}

fn history() -> web_sys::History {
    window().history().unwrap_throw()
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let mut parts = hash.trim_start_matches('#').split('/');
        Self {
            page: parts.next().and_then(|page| page.parse().ok()).unwrap_or_default(),
            dialog: parts.next().and_then(|dialog| dialog.parse().ok()),
        }
    }

    /// The history is always the main screen, then at most one page, then at most one dialog.
    fn depth(self) -> i32 {
        i32::from(self.page != Page::Home) + i32::from(self.dialog.is_some())
    }

    /// Moves the history one step towards `target`. Returns false if that step is a walk back,
    /// which ends later with a `popstate`.
    pub fn step_towards(self, target: Self) -> bool {
        let keeps_page = self.page == target.page;
        let back = match () {
            () if target.page == Page::Home && !keeps_page => self.depth(),
            () if self.dialog.is_some() && (target.dialog.is_none() || !keeps_page) => 1,
            () => 0,
        };
        if back > 0 {
            history().go_with_delta(-back).ok();
            return false;
        }
        let next = if keeps_page { target } else { target.page.into() };
        let url = format!("#{}/{}", <&str>::from(next.page), next.dialog.map_or("", <&str>::from));
        let change = if next.depth() > self.depth() {
            web_sys::History::push_state_with_url
        } else {
            web_sys::History::replace_state_with_url
        };
        change(&history(), &JsValue::NULL, "", Some(&url)).is_ok()
    }
}
