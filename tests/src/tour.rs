//! A walk through every page, for the screenshots and the checks that look at all of them.

use uttt_api::{Action, OfferKind};

use crate::{Device, Phone, Pipe};

/// A short game at the default settings, which X wins under `classic` and `standard` alike.
pub const X_WINS: &str = include_str!("../fixtures/x-wins.txt");

/// Calls `look` with each page's name while it is on screen.
pub async fn tour(phone: &Phone, look: impl AsyncFn(&str)) {
    let leave = async || {
        phone.click("#back").await;
        phone.read(".home", "1").await;
    };
    let (opening, ending) = X_WINS.split_at(3 * 20);
    look("home-empty").await;
    phone.click("#how-to-play").await;
    look("how").await;
    leave().await;

    phone.click("#new-game").await;
    phone.fill("#name-0", "Ana").await;
    phone.fill("#name-1", "Bo").await;
    look("new").await;
    phone.click("#start-local").await;
    phone.play_all(opening).await;
    look("game").await;
    leave().await;
    phone.until_text("#continue", "Ana").await;
    look("home").await;
    phone.click("#continue").await;
    phone.click("#restart").await;
    look("restart").await;
    phone.click("#cancel").await;
    phone.play_all(ending).await;
    look("won").await;
    leave().await;

    phone.start_local(&["#rules-pick"]).await;
    phone.play_all("4 40 43 41 44 42 0 00 01 02 04 03 05 07 06 08").await;
    look("pick").await;
    leave().await;

    for selector in ["#new-game", "#rules-classic", "#more-settings", "#size-4", "#players-4", "#line-6"] {
        phone.click(selector).await;
    }
    look("settings").await;
    phone.click("#start-local").await;
    phone.click("[data-cover='5']").await;
    phone.play_all("55 56 65 57 75 5a a5").await;
    look("large").await;
    phone.click("#overview").await;
    look("large-whole").await;
    leave().await;

    phone.click("#new-game").await;
    phone.click("#new-join").await;
    phone.fill("#own-name", "Ana").await;
    look("join").await;
    leave().await;

    let invite = phone.host(&["#rules-standard", "#more-settings", "#size-3", "#players-2"]).await;
    look("lobby").await;
    let device = Device::default();
    let mut guest = Pipe::start(&device);
    guest.call_me("Bo").await;
    guest.join(&invite, false).await;
    for (tile, moves) in opening.split_whitespace().zip(0..) {
        if moves % 2 == 0 {
            phone.play(tile).await
        } else {
            guest.click(tile).await
        }
        phone.until_moves(moves + 1).await;
    }
    look("match").await;
    guest.act(Action::Offer { kind: OfferKind::Draw }).await;
    phone.read("#question", "1").await;
    look("offer").await;
    phone.click("#more").await;
    look("menu").await;
    phone.click("#resign").await;
    phone.click("#confirm").await;
    phone.read("#ask-rematch", "1").await;
    look("resigned").await;
    leave().await;

    phone.open_invite(&guest.host(uttt_rules::Settings::default()).await).await;
    phone.read("#join-sit", "1").await;
    look("invitation").await;
}
