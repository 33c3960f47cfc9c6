//! How far this phone's last act in a match has got, and what the player can do meanwhile.

use uttt_api::{Action, Delivery, LinkStatus, PostView, Role};
use uttt_rules::{Owner, TileId};

use crate::board::Play;

/// The click that the host has yet to confirm, while the host is thought to be there.
pub fn click_in_flight(play: &Play) -> Option<TileId> {
    let table = &play.game.table;
    match (table.pending?, table.network.as_ref()?.link) {
        (Action::Click { tile_id }, LinkStatus::Connected) => Some(tile_id),
        _ => None,
    }
}

/// The match's mailboxes, if it goes on through them while another player's app is closed.
pub fn post(play: &Play) -> Option<PostView> {
    if play.game.table.stopped_by().is_some() { None } else { play.game.table.post }
}

/// Where this phone's last act is in a match by post, for as long as that is the latest news.
pub fn latest(play: &Play) -> Option<Delivery> {
    let table = &play.game.table;
    let delivery = post(play)?.delivery;
    let me = table.my_seat()?;
    if let Some(offer) = &table.offer {
        return (!offer.awaiting.contains(&me)).then_some(delivery);
    }
    let is_news = if delivery == Delivery::Received {
        let is_mine = |tile: &TileId| play.game.state.owner(*tile) == Some(Owner::Player(me));
        table.is_running() && !play.game.is_my_turn() && play.game.clicks.iter().any(is_mine)
    } else {
        !play.game.is_my_turn() || play.game.table.last_offer.is_some()
    };
    is_news.then_some(delivery)
}

/// By post, a player need not wait for their click to be confirmed before they offer or resign.
pub fn can_act(play: &Play) -> bool {
    let table = &play.game.table;
    let is_free = table.pending.is_none() || post(play).is_some() && play.pending_click().is_some();
    table.my_seat().is_some() && is_free && table.stopped_by().is_none()
}

/// The seat of a player who must be there to receive what was done on this phone.
pub fn awaited_seat(play: &Play) -> Option<u8> {
    let table = &play.game.table;
    let network = table.network.as_ref()?;
    if network.stopped_by.is_some() || !table.has_started() || post(play).is_some() {
        return None;
    }
    if table.pending.is_some() {
        return Some(play.host_seat());
    }
    if network.role != Role::Host || network.acknowledged || host_is_to_act(play) {
        return None;
    }
    (0..).zip(&table.seats).find(|(_, view)| !view.present).map(|(seat, _)| seat)
}

/// A guest may leave before acknowledging their own act. Then it is they who wait, and not the host.
fn host_is_to_act(play: &Play) -> bool {
    let host = play.host_seat();
    if let Some(offer) = &play.game.table.offer {
        return offer.awaiting.contains(&host);
    }
    let has_declined = play.game.table.last_offer.is_some_and(|closed| closed.declined_by == Some(host));
    play.game.is_my_turn() && !has_declined
}
