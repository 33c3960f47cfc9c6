//! What most buttons do.

use uttt_api::Request;
use yew::prelude::*;

use super::{
    navigator::navigator,
    preferences::preferences,
    requests::requests,
    route::{Dialog, Page},
};

/// Closes any dialog, and sends `request`.
pub fn sends(request: Request) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        navigator().show_dialog(None);
        requests().send_once(request.clone());
    })
}

pub fn opens(page: Page) -> Callback<MouseEvent> {
    Callback::from(move |_| navigator().open(page))
}

pub fn shows(dialog: Dialog) -> Callback<MouseEvent> {
    Callback::from(move |_| navigator().show_dialog(Some(dialog)))
}

pub fn closes_dialog<E>() -> Callback<E> {
    Callback::from(|_| navigator().show_dialog(None))
}

/// Opens New game on the choice that was made last.
pub fn opens_new_game() -> Callback<MouseEvent> {
    Callback::from(|_| {
        let page = preferences().current.get().plays_against.into();
        navigator().open(page);
    })
}
