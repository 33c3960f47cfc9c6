//! The first requests, and where the player lands: at a launch, after a restart of the core, or by a link.

use std::cell::{Cell, RefCell};

use uttt_api::{GameId, GameSummary, Preferences, Problem, Request};

use super::page_changes::fetch_what_is_addressed;
use crate::{
    analysis::analysis,
    backup::backups,
    client::{Dialog, Page, Store, navigator, notices, preferences, requests, singleton, updates},
    game::open_game,
    home::home,
    join::joining,
    learning::learning,
    library::{game_list, importer},
    people::people,
    platform::{
        browser,
        files::Source,
        links::{holds_game_link, holds_invite, is_shared_file, linked_game},
    },
    replay::{replays, shared_game},
};

#[derive(Default)]
pub struct Startup {
    pub is_loaded: Store<bool>,
    has_heard_from_core: Cell<bool>,
    /// Text that was shared to the app before the page had loaded.
    incoming: RefCell<Option<String>>,
}

pub fn startup() -> &'static Startup {
    singleton()
}

/// The games, the challenges and the streak come first, so that the main screen is drawn once, whole.
pub fn load() {
    requests().send_once(Request::WatchInbox);
    requests().send_once(Request::WatchPeople);
    learning().watch();
    if navigator().page() == Page::Home {
        game_list().show_running();
    }
    requests().send_once(Request::Home);
}

pub fn on_home(unfinished: Option<Box<GameSummary>>, saved: Preferences, open: Option<GameId>) {
    // Only the page's name is saved, and Practice would need its theme too.
    let last_page = match saved.page.parse().unwrap_or_default() {
        Page::Practice => Page::Progress,
        page => page,
    };
    home().unfinished.set(unfinished);
    // Elsewhere the player may be typing a name, which the core would tidy under their fingers.
    if navigator().page() == Page::Home || !*startup().is_loaded.get() {
        preferences().on_received(saved);
    }
    // The first request for it may have come while the data folder was in use.
    if navigator().page() == Page::Home {
        game_list().show_running();
    }
    notices().unavailable.set(None);
    // The site's other files would slow the core's download.
    if !startup().has_heard_from_core.replace(true) && browser::is_web_build() {
        updates().watch();
    }
    if !startup().is_loaded.update(|is_loaded| std::mem::replace(is_loaded, true)) {
        on_loaded(open, last_page);
    }
}

fn on_loaded(open: Option<GameId>, last_page: Page) {
    if let Some(text) = startup().incoming.take() {
        open_game().close();
        // The text may open only a dialog, over this page.
        if navigator().page().shows_exercises() {
            fetch_what_is_addressed();
        }
        return on_incoming(text);
    }
    if let Some(game) = open {
        return requests().send(Request::Open { game });
    }
    // What the player was being asked to agree to went with the page.
    if navigator().dialog() == Some(Dialog::Consent) {
        navigator().show_dialog(None);
    }
    fetch_what_is_addressed();
    // After a cold start a game comes back through Continue, and Friend looks around only when asked to.
    // In a browser, the address says where to be.
    let can_resume = !last_page.is_of_saved_game() && ![Page::Friend, Page::Shared].contains(&last_page);
    if navigator().page() == Page::Home && can_resume && !browser::is_web_build() {
        navigator().open(last_page.parent());
        navigator().open(last_page);
    }
}

/// With nothing saved, the first pages need nothing from the core. Requests wait while that is downloaded.
pub fn begin_first_visit() {
    startup().is_loaded.set(true);
    fetch_what_is_addressed();
}

/// The core has forgotten what was open and watched.
pub fn on_restarted(problem: &Problem) {
    notices().report(problem);
    load();
    game_list().show_again();
    replays().stop_review();
    learning().fetch();
    analysis().is_engine_on.set(Some(false));
    match navigator().page() {
        Page::Friend => joining().start(),
        Page::Progress => learning().find_weakness(),
        _ => {}
    }
    let open = open_game().manager.update(Option::take);
    if let Some(open) = open {
        open_linked(open.id());
    }
}

pub fn on_incoming(text: String) {
    if !*startup().is_loaded.get() {
        startup().incoming.replace(Some(text));
    } else if let Some(game) = linked_game(&text) {
        open_linked(game.to_owned());
    } else if is_shared_file(&text) {
        backups().read(Source::Shared);
    } else if holds_game_link(&text) {
        shared_game().open(&text);
    } else if holds_invite(&text) {
        joining().open_invite(text);
    } else {
        importer().open_with(text);
    }
}

/// Opens a game from outside the lists: a notification has been tapped, or the core has started again.
fn open_linked(game: GameId) {
    if people().is_challenge(&game) {
        return navigator().open(Page::Home);
    }
    navigator().show_dialog(None);
    requests().ask(Request::Open { game }, move |problem| {
        let Some(problem) = problem else { return };
        notices().report(&problem);
        if navigator().page() == Page::Game && open_game().manager.get().is_none() {
            navigator().leave_page();
        }
    });
}
