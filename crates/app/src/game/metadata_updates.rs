//! What a match records in its metadata, from its session, its links and its mail.

use super::timing;
use uttt_address::{Multiaddr, is_circuit};
use uttt_protocol::{Ending, Mailbox, Role, Session};

use super::{addresses, context::GameContext, copies, silence, turned_away};
use crate::{
    device::Device,
    driver::{CIRCUITS_IN_INVITE, Now, worth_keeping},
    saved::Metadata,
};

const ADDRESSES_WHEN_DONE: usize = 2;

/// The metadata as it should be saved now. `has_just_ended` is whether the ending is not saved yet.
pub(super) fn up_to_date(context: &GameContext<'_>, has_just_ended: bool, now: Now) -> Metadata {
    let (session, table) = (context.session, context.facts.table());
    let mut metadata = context.facts.metadata.clone();
    metadata.names.clone_from(&session.roster().names);
    let is_called_off = context.facts.call_off().is_some();
    // If the match goes on after all, the turn has not begun afresh.
    if !is_called_off {
        metadata.clock = timing::up_to_date(context, now);
    }
    match session.role() {
        Role::Local => return metadata,
        Role::Host { .. } => record_addresses(&mut metadata, context),
        Role::Guest { secret, .. } => metadata.membership.secret = *secret,
    }
    record_mail(&mut metadata, context);
    copies::record(&mut metadata, context);
    // A request for a seat can arrive after its sender has settled for watching.
    metadata.membership.watch &= session.seat().is_none();
    metadata.membership.admitted = session.admitted();
    turned_away::record(&mut metadata, session);
    metadata.stopping.silence = silence::up_to_date(context, now);
    let is_over = table.ending().is_some() || metadata.flags.abandoned || is_called_off;
    metadata.flags.delivered =
        is_over && session.is_delivered() && !metadata.stopping.awaits_others(table, context.facts.my_seat());
    if metadata.flags.delivered && context.facts.phase.is_done() {
        forget_deliveries(&mut metadata, context);
    }
    metadata.flags.unseen |= has_just_ended && is_news(session) && !metadata.flags.abandoned;
    metadata.flags.unseen &= is_over && !context.is_watched();
    // An ending that was shown ahead of the host's word may not stand.
    metadata.flags.deleted &= is_over || session.seat().is_none();
    metadata
}

/// Every finished match counts towards the size of a backup, so it keeps only what a rematch would need.
fn forget_deliveries(metadata: &mut Metadata, context: &GameContext<'_>) {
    metadata.mail.posted = None;
    metadata.mail.acknowledged.clear();
    if !context.reads_mail() {
        metadata.mail.writers.values_mut().for_each(|writer| *writer = Default::default());
        metadata.routes.addresses.truncate(ADDRESSES_WHEN_DONE);
        metadata.routes.circuits.truncate(ADDRESSES_WHEN_DONE);
    }
}

/// Whether the ending is one that this device's player has a stake in, and did not bring about.
fn is_news(session: &Session) -> bool {
    session
        .seat_in(session.shown())
        .is_some_and(|seat| session.shown().table().ending() != Some(Ending::Resigned { seat }))
}

fn record_addresses(metadata: &mut Metadata, context: &GameContext<'_>) {
    for (key, seat) in context.facts.table().seats().iter().zip(0..) {
        if let Some(route) = context.usable_links().get(key)
            && !route.is_relayed
            && let Some(address) = &route.address
        {
            metadata.routes.guests.insert(seat, address.clone());
        }
    }
    if context.is_online() && (context.is_shown || context.facts.phase.is_waiting()) {
        let (invited, later) =
            metadata.routes.circuits.split_at(metadata.routes.circuits.len().min(CIRCUITS_IN_INVITE));
        metadata.routes.circuits = worth_keeping([invited, &addresses::circuits(context), later].concat());
    }
}

fn record_mail(metadata: &mut Metadata, context: &GameContext<'_>) {
    let session = context.session;
    metadata.mail.has_asked = session.has_asked_by_post();
    metadata.mail.preview = session.preview().to_vec();
    // While links do all the work, an acknowledgement is not worth a write.
    let is_away =
        context.facts.phase.is_waiting() && !context.is_linked_to_all() && session.acknowledged().len() > 1;
    if context.is_host() && (is_away || !metadata.mail.mailboxes.is_empty()) {
        metadata.mail.acknowledged = session.acknowledged().to_vec();
    }
    let Some(channel) = context.channel() else { return };
    channel.record_writers(session.log(), &mut metadata.mail);
    let letters = channel.letters(session.log());
    if let Some(letter) = letters.iter().find(|letter| letter.is_fresh && Some(letter.from) == context.host())
    {
        host_is_at(metadata, letter.news.addresses.iter().cloned());
    }
}

/// The mailboxes that the match should have now. Players who name the same new one can move there.
pub(super) fn mailboxes(context: &GameContext<'_>) -> Vec<Mailbox> {
    let (kept, prefs) = (&context.facts.metadata.mail.mailboxes, &context.device.prefs);
    let may_add =
        context.is_online() && (context.is_shown || kept.is_empty()) && context.facts.phase.is_waiting();
    let (first, last): (&[Mailbox], &[Mailbox]) = match (may_add, context.is_host()) {
        (true, true) => (&prefs.online().own_mailboxes, &prefs.online().mailboxes),
        (true, false) if !kept.is_empty() || prefs.puts_every_match_online() => {
            (&prefs.online().own_mailboxes, &[])
        }
        _ => (&[], &[]),
    };
    let new = first.iter().filter(|mailbox| !kept.contains(mailbox));
    Mailbox::merged(new.chain(kept).chain(last).cloned())
}

pub(super) fn host_posts_to(metadata: &mut Metadata, mailboxes: Vec<Mailbox>, device: &Device) {
    metadata.routes.online |= !device.prefs.online().is_empty();
    metadata.mail.mailboxes = Mailbox::merged(mailboxes.into_iter().chain(metadata.mail.mailboxes.clone()));
}

pub(super) fn host_is_at(metadata: &mut Metadata, addresses: impl IntoIterator<Item = Multiaddr>) {
    metadata.routes.addresses = worth_keeping(addresses.into_iter().chain(metadata.routes.addresses.clone()));
}

pub(super) fn host_has_moved(metadata: &mut Metadata, addresses: Vec<Multiaddr>, device: &Device) {
    // Otherwise the player is asked, once the host can no longer be reached nearby.
    metadata.routes.online |= addresses.iter().any(is_circuit) && !device.prefs.online().is_empty();
    host_is_at(metadata, addresses);
}
