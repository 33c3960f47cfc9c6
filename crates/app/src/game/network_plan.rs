//! What a loaded game needs of the network.

use uttt_protocol::Act;

use super::{addresses, context::GameContext, copies};
use crate::{
    driver::{Plan, worth_keeping},
    saved::{Kind, Phase},
};

/// `may_search` is whether a lost host is worth a walk through Kademlia.
pub(crate) fn add(context: &GameContext<'_>, plan: &mut Plan, may_search: bool) {
    let (metadata, phase) = (context.facts.metadata, context.facts.phase);
    // A finished match on screen stays linked, for a rematch.
    if context.facts.kind() == Kind::OnePhone || !(phase.is_waiting() || context.is_shown) {
        return;
    }
    // A link under this key would draw the others away from the device that has taken over.
    if context.device.takeovers.has_stood_down(metadata.membership.me) {
        return;
    }
    if !context.device.network.speaks_for(context.key()) {
        return;
    }
    plan.keep.extend(context.opponents());
    let secret = if context.is_online() { metadata.membership.secret } else { None };
    if let Some(host) = context.host() {
        if context.stopped_by.is_some() && phase != Phase::Undelivered && !context.has_forked() {
            return;
        }
        plan.add_dial(host, addresses::host_addresses(context));
        plan.discover |= !context.session.is_linked_to(&host);
        if may_search && let Some(secret) = secret {
            plan.find.get_or_insert_with(host, || secret);
        }
        return;
    }
    if phase == Phase::Stopped && !context.has_forked() {
        return;
    }
    let is_someone_away = context.opponents().any(|guest| !context.session.is_linked_to(&guest));
    let is_listed = context.is_shown && phase.is_unfinished();
    plan.discover |= is_listed || phase == Phase::Lobby || phase.is_waiting() && is_someone_away;
    if let Some(secret) = secret {
        plan.publish.insert(secret);
        plan.add_relays(
            metadata.routes.circuits.iter().chain(&context.device.prefs.online().relays).cloned(),
        );
    }
    if context.is_shown
        && let Some(channel) = context.channel()
    {
        for letter in channel.letters(context.facts.log) {
            if context.facts.table().seat_of(&letter.from).is_some() && !letter.news.addresses.is_empty() {
                plan.add_dial(letter.from, worth_keeping(letter.news.addresses.iter().cloned()));
            }
        }
    }
    // The guests of a host that has been restored may be calling its old device, or think the match done.
    if copies::is_unchecked(metadata, context.device) || metadata.copies.behind.is_some() {
        for (seat, guest) in (0..).zip(context.facts.log.table().seats()).skip(1) {
            plan.add_dial(*guest, metadata.routes.guests.get(&seat).cloned());
        }
    }
    // A guest that thinks the match done no longer calls.
    if phase == Phase::Undelivered || is_dispute_undelivered(context) {
        let notice = context.facts.call_off();
        let unaware = notice.iter().flat_map(|notice| notice.seats_unaware(context.facts.table()));
        for seat in context.session.seats_behind().chain(unaware) {
            plan.add_dial(
                context.facts.table().seats()[usize::from(seat)],
                metadata.routes.guests.get(&seat).cloned(),
            );
        }
    }
}

/// Whoever lacks it has seen a claim end the match.
fn is_dispute_undelivered(context: &GameContext<'_>) -> bool {
    let had_by_all = context.facts.acknowledged.iter().skip(1).min().copied().unwrap_or(0);
    context.facts.log.entries().iter().skip(had_by_all as usize).any(|entry| entry.action.act == Act::Dispute)
}
