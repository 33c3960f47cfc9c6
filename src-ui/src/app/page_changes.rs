//! What the features let go of when the player moves to another page.

use uttt_api::Request;

use crate::{
    client::{Page, navigator, preferences, requests},
    game::open_game,
    join::joining,
    library::{game_list, trash},
    platform::{after_paint, browser},
    replay::{replays, shared_game},
};

/// Such a page is reached with Forward, or by loading again.
pub fn has_nothing_to_show(page: Page) -> bool {
    page.shows_game() && open_game().manager.get().is_none()
        || page.is_within(Page::Replay) && replays().shown.get().is_none()
        || page == Page::Shared && !shared_game().is_open()
}

pub fn on_page_changed(left: Page, entered: Page) {
    if left.shows_game() && !entered.shows_game() {
        open_game().close();
    }
    if left == Page::Friend {
        joining().stop();
        browser::forget_invite();
    }
    if left.is_within(Page::Replay) && !entered.is_within(Page::Replay) {
        replays().close();
    }
    if left == Page::Shared {
        shared_game().close();
    }
    // The list lives on under a game that was opened from it, so that Back finds it as it was.
    if !left.is_within(Page::Games) || !entered.is_within(Page::Games) {
        game_list().hide();
    }
    if entered != Page::Games && entered != Page::Home {
        trash().forget();
    }
    if has_nothing_to_show(entered) {
        return navigator().leave_page();
    }
    if !browser::is_web_build() {
        // This is a write to the disk, which the new page's own requests should not wait behind.
        after_paint(|| preferences().remember_page(navigator().page()));
    }
    if entered == Page::Home {
        game_list().show_running();
        requests().send(Request::Home);
    }
}
