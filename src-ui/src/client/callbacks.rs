//! What most buttons do.

use uttt_api::Request;
use yew::prelude::*;

use super::{
    navigator::navigator,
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
