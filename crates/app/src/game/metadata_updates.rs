//! What a match's notes take down from its session, its links and its mail.

use uttt_address::{Multiaddr, is_circuit};
use uttt_protocol::{Ending, Mailbox, Role, Session};

use super::{scene::Scene, timing::Timing, ways};
use crate::{
    driver::Now,
    notes::Notes,
    online::{CIRCUITS_IN_INVITE, worth_keeping},
    surroundings::Surroundings,
};

/// The notes as they should be saved now. `has_just_ended` is whether the ending is not saved yet.
pub(super) fn up_to_date(scene: &Scene<'_>, has_just_ended: bool, now: Now) -> Notes {
    let (session, table) = (scene.session, scene.facts.table());
    let mut notes = scene.facts.notes.clone();
    notes.names.clone_from(&session.roster().names);
    notes.stopwatch = Timing::of(scene, now).map(|timing| timing.stopwatch);
    match session.role() {
        Role::Local => return notes,
        Role::Host { .. } => note_addresses(&mut notes, scene),
        Role::Guest { secret, .. } => notes.secret = *secret,
    }
    note_post(&mut notes, scene);
    // A request for a seat can arrive after its sender has settled for watching.
    notes.watch &= session.seat().is_none();
    let is_turned_away = session.halt().is_some_and(|halt| halt.fault.is_turning_away());
    notes.abandoned |= is_turned_away && session.seat().is_none();
    notes.delivered = (table.ending().is_some() || notes.abandoned) && session.is_delivered();
    notes.unseen |= has_just_ended && is_news(session) && !notes.abandoned;
    notes.unseen &= !scene.is_watched();
    notes
}

/// Whether the ending is one that this device's player has a stake in, and did not bring about.
fn is_news(session: &Session) -> bool {
    session.seat().is_some_and(|seat| session.log().table().ending() != Some(Ending::Resigned { seat }))
}

fn note_addresses(notes: &mut Notes, scene: &Scene<'_>) {
    for (key, seat) in scene.facts.table().seats().iter().zip(0..) {
        if let Some(route) = scene.around.network.links().get(key)
            && let (Some(address), false) = (&route.address, route.is_relayed)
        {
            notes.guests.insert(seat, address.clone());
        }
    }
    if scene.is_online() && (scene.is_shown || scene.facts.phase.is_waiting()) {
        let (invited, later) = notes.circuits.split_at(notes.circuits.len().min(CIRCUITS_IN_INVITE));
        notes.circuits = worth_keeping([invited, &ways::circuits(scene), later].concat());
    }
}

fn note_post(notes: &mut Notes, scene: &Scene<'_>) {
    let session = scene.session;
    notes.post.has_asked = session.has_asked_by_post();
    if scene.is_host() && !notes.post.mailboxes.is_empty() {
        notes.post.acknowledged = session.acknowledged().to_vec();
    }
    let Some(postal) = scene.postal() else { return };
    postal.note_writers(session.log(), &mut notes.post);
    let letters = postal.letters(session.log());
    if let Some(letter) = letters.iter().find(|letter| letter.is_fresh && Some(letter.from) == scene.host()) {
        host_is_at(notes, letter.news.addresses.iter().cloned());
    }
}

/// The mailboxes that the match should have now. Players who name the same new one can move there.
pub(super) fn mailboxes(scene: &Scene<'_>) -> Vec<Mailbox> {
    let (kept, prefs) = (&scene.facts.notes.post.mailboxes, &scene.around.prefs);
    let may_add = scene.is_online() && (scene.is_shown || kept.is_empty()) && scene.facts.phase.is_waiting();
    let (first, last): (&[Mailbox], &[Mailbox]) = match (may_add, scene.is_host()) {
        (true, true) => (&prefs.online().own_mailboxes, &prefs.online().mailboxes),
        (true, false) if !kept.is_empty() || prefs.puts_every_match_online() => {
            (&prefs.online().own_mailboxes, &[])
        }
        _ => (&[], &[]),
    };
    let new = first.iter().filter(|mailbox| !kept.contains(mailbox));
    Mailbox::merged(new.chain(kept).chain(last).cloned())
}

pub(super) fn host_posts_to(notes: &mut Notes, mailboxes: Vec<Mailbox>, around: &Surroundings) {
    notes.online |= !around.prefs.online().is_empty();
    notes.post.mailboxes = Mailbox::merged(mailboxes.into_iter().chain(notes.post.mailboxes.clone()));
}

pub(super) fn host_is_at(notes: &mut Notes, addresses: impl IntoIterator<Item = Multiaddr>) {
    notes.addresses = worth_keeping(addresses.into_iter().chain(notes.addresses.clone()));
}

pub(super) fn host_has_moved(notes: &mut Notes, addresses: Vec<Multiaddr>, around: &Surroundings) {
    // Otherwise the player is asked, once the host can no longer be reached nearby.
    notes.online |= addresses.iter().any(is_circuit) && !around.prefs.online().is_empty();
    host_is_at(notes, addresses);
}
