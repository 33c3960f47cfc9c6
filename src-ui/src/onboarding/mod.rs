//! The questions that come before a first match: the player's name, and their consent to going online.

mod consent;
mod name;

pub use consent::{ConsentSheet, consent};
pub use name::{MAX_NAME_LENGTH, NameSheet, OwnName};
use uttt_api::Request;
use yew::prelude::*;

use self::name::name_prompt;
use crate::{client::requests, platform::browser};

/// Hosts a match once the questions are answered. `request` is told whether the match is online.
pub fn host(wants_online: bool, request: impl FnOnce(bool) -> Request) {
    // Nobody nearby can dial a browser.
    let online = wants_online || browser::is_web_build();
    let request = request(online);
    name_prompt().then(move || send_hosting(request, online));
}

/// Sends a request that opens a lobby. One that is online waits for the player's consent.
pub fn send_hosting(request: Request, is_online: bool) {
    if is_online {
        consent().then(move || requests().send_once(request));
    } else {
        requests().send_once(request);
    }
}

/// Sends a request that takes a seat, once the player has been asked for their name.
pub fn sends_with_name(request: Request) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let request = request.clone();
        name_prompt().then(move || requests().send_once(request));
    })
}

/// Sends a request that may contact public nodes, once the player has agreed to that.
pub fn sends_with_consent(request: Request) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        let request = request.clone();
        consent().then(move || requests().send_once(request));
    })
}
