//! What the features let go of when the player moves to another page, and what they fetch for its address.

use uttt_api::Request;

use super::startup::startup;
use crate::{
    client::{Entry, Page, navigator, notices, preferences, requests},
    game::open_game,
    join::joining,
    learning::{learning, topics},
    library::{filter_in_address, game_list, trash},
    platform::{after_paint, browser},
    replay::{replays, shared_game},
};

pub fn on_page_changed(left_entry: &Entry, entry: &Entry) {
    if notices().unavailable.get().is_some() && browser::is_web_build() {
        // A link has been opened in a tab that had given way to another.
        return browser::take_over();
    }
    let (left, entered) = (left_entry.address.page, entry.address.page);
    if left == Page::Game && entered != Page::Game {
        open_game().close();
    }
    if left == Page::Friend && entered != Page::Friend {
        joining().stop();
    }
    if left.shows_replay() && !(entered.shows_replay() && replays().is_shown(entry.address.part(0))) {
        replays().close();
    }
    if left == Page::Shared && entered != Page::Shared {
        shared_game().close();
    }
    // The list lives on under a game that was opened from it, so that Back finds it as it was.
    if !left_entry.passes(Page::Games) || !entry.passes(Page::Games) {
        game_list().hide();
    }
    if entered != Page::Games && entered != Page::Home {
        trash().forget();
    }
    if !browser::is_web_build() {
        // This is a write to the disk, which the new page's own requests should not wait behind.
        after_paint(|| preferences().remember_page(navigator().page()));
    }
    if entered == Page::Home {
        game_list().show_running();
        requests().send(Request::Home);
    }
    if *startup().is_loaded.get() {
        fetch_what_is_addressed();
    }
}

/// After Back, Forward, a reload or a bookmark, nothing but the address says what to show.
pub fn fetch_what_is_addressed() {
    let address = navigator().address();
    let game = address.part(0).to_owned();
    let request = match address.page {
        Page::Game if !open_game().is_open(&game) => Request::Open { game },
        Page::Replay if !replays().is_shown(&game) => Request::Replay { game },
        Page::Friend => return joining().follow_address(address.detail),
        Page::Shared => return shared_game().follow_address(&address.detail),
        Page::Games => {
            if let Some(filter) = filter_in_address(&address.detail) {
                game_list().prefer(filter);
            }
            return game_list().show_my_games();
        }
        page if page.shows_exercises() => return learning().begin(topics(page)),
        _ => return,
    };
    requests().ask(request, move |problem| {
        let Some(problem) = problem else { return };
        notices().report(&problem);
        if navigator().address().is_same_place(&address) {
            navigator().leave_page();
        }
    });
}
