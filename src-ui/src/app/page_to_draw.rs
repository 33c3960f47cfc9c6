//! A page that needs the core's answer is drawn once, with it, and not first empty and then full.

use uttt_api::Shelf;
use yew::prelude::*;

use crate::{
    client::{Page, navigator, use_select},
    learning::{Practice, learning},
    library::game_list,
    widgets::use_overdue,
};

/// The page before stays for up to this long, which still feels like an answer to the tap.
const HOLD_MS: u32 = 100;

#[hook]
pub fn use_page_to_draw(is_loaded: bool) -> Page {
    let page = *use_select(&navigator().route, |route| route.page);
    let has_exercise = *use_select(&learning().practice, |practice| *practice != Practice::Loading);
    let has_list = *use_select(&game_list().listing, Option::is_some);
    let is_ready = match page {
        Page::Games => has_list || game_list().filter.get().shelf == Shelf::Results,
        _ => has_exercise || !page.shows_exercises(),
    };
    let drawn = use_mut_ref(|| None);
    // Exercises share their state, so one that is left has nothing more to show.
    let can_stay = |before: &Page| *before != page && !(before.shows_exercises() && page.shows_exercises());
    let before = if is_ready { None } else { drawn.borrow().filter(can_stay) };
    let is_overdue = use_overdue(before.is_some(), HOLD_MS);
    let to_draw = if is_overdue { page } else { before.unwrap_or(page) };
    *drawn.borrow_mut() = is_loaded.then_some(to_draw);
    to_draw
}
