//! What a loaded game needs of the network.

use super::{scene::Scene, ways};
use crate::{
    lifecycle::{Kind, Phase},
    online::worth_keeping,
    plan::Plan,
};

/// `may_search` is whether a lost host is worth a walk through Kademlia.
pub(crate) fn add_to_plan(scene: &Scene<'_>, plan: &mut Plan, may_search: bool) {
    let (notes, phase) = (scene.facts.notes, scene.facts.phase);
    // A finished match on screen stays linked, for a rematch.
    if scene.facts.kind() == Kind::OnePhone || !(phase.is_waiting() || scene.is_shown) {
        return;
    }
    plan.keep.extend(scene.opponents());
    let secret = if scene.is_online() { notes.secret } else { None };
    if let Some(host) = scene.host() {
        if scene.stopped_by.is_some() && phase != Phase::Undelivered {
            return;
        }
        plan.add_dial(host, ways::host_addresses(scene));
        plan.discover |= !scene.session.is_linked_to(&host);
        if let (Some(secret), true) = (secret, may_search) {
            plan.find.entry(host).or_insert(secret);
        }
        return;
    }
    if phase == Phase::Stopped {
        return;
    }
    let is_someone_away = scene.opponents().any(|guest| !scene.session.is_linked_to(&guest));
    let is_listed = scene.is_shown && phase.is_unfinished();
    plan.discover |= is_listed || phase == Phase::Lobby || phase.is_waiting() && is_someone_away;
    if let Some(secret) = secret {
        plan.publish.insert(secret);
        plan.add_relays(notes.circuits.iter().chain(&scene.around.prefs.online().relays).cloned());
    }
    if let (Some(postal), true) = (scene.postal(), scene.is_shown) {
        for letter in postal.letters(scene.facts.log) {
            if scene.facts.table().seat_of(&letter.from).is_some() && !letter.news.addresses.is_empty() {
                plan.add_dial(letter.from, worth_keeping(letter.news.addresses.iter().cloned()));
            }
        }
    }
    // A guest that thinks the match done no longer calls.
    if phase == Phase::Undelivered {
        for seat in scene.session.seats_behind() {
            plan.add_dial(scene.facts.table().seats()[usize::from(seat)], notes.guests.get(&seat).cloned());
        }
    }
}
