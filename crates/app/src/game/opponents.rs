//! What a match teaches this device about the people in it.

use super::{addresses, context::GameContext};
use crate::device::Met;

/// The other players, if they are linked now or the match is going on by post.
pub(crate) fn met(context: &GameContext<'_>) -> Vec<Met> {
    let facts = &context.facts;
    if context.session.seat_in(&facts.shown).is_none() {
        return Vec::new();
    }
    let channel = context.channel();
    let mut met = Vec::new();
    for key in context.opponents() {
        let route = context.usable_links().get(&key);
        if route.is_none() && (channel.is_none() || !facts.phase.is_unfinished()) {
            continue;
        }
        let addresses = if context.host() == Some(key) {
            addresses::host_addresses(context)
        } else {
            route.and_then(|route| route.address.clone()).into_iter().collect()
        };
        met.push(Met {
            key,
            known_as: context.key(),
            game: facts.log.id(),
            name: facts.table().seat_of(&key).map_or("", |seat| facts.metadata.name(seat)).into(),
            addresses,
            mailboxes: channel.iter().flat_map(|channel| channel.mailboxes.clone()).collect(),
        });
    }
    met
}
