//! What linked players tell each other besides the log: where they can be reached, and how the clock stands.

use super::clock::TurnClock;
use uttt_mail::Keys;
use uttt_protocol::wire::{MatchMessage, Message};

use super::{addresses, context::GameContext, link_state::LinkState, silence};
use crate::driver::Io;

/// An online invite waits this many silences for a relay.
const RELAY_TIMEOUT: u32 = 4;

/// Gives the match's link state once the others have been told what is new.
pub(super) fn tell_players(context: GameContext<'_>, io: &mut Io) -> LinkState {
    let mut links = context.links.clone();
    if context.is_host() && context.is_online() {
        if context.channel().is_some_and(|channel| channel.status().reached > 0) {
            links.do_without_relay();
        }
        links.wait_for_relay(io.now.uptime + RELAY_TIMEOUT * context.device.config.silence);
    }
    let waited = links.clone();
    let context = GameContext { links: &waited, ..context };
    links.hearing_since =
        silence::hears_others(&context).then(|| links.hearing_since.unwrap_or(io.now.uptime));
    tell_addresses(&context, &mut links, io);
    tell_mailboxes(&context, &mut links, io);
    tell_clock(&context, &mut links, io);
    links.set_reminder(!context.silent_guests().is_empty(), io.now.uptime);
    links
}

/// The host of an online match tells its guests where it is.
fn tell_addresses(context: &GameContext<'_>, links: &mut LinkState, io: &mut Io) {
    if !context.is_host() || !context.is_online() {
        return;
    }
    let Some(addresses) = addresses::own_addresses(context) else { return };
    for &guest in context.facts.table().seats() {
        if context.session.is_linked_to(&guest) && links.tell(guest, &addresses) {
            let body = MatchMessage::Addresses { addresses: addresses.clone() };
            io.send(guest, &Message::Match { id: context.facts.log.id(), body });
        }
    }
}

/// Players tell each other that they read their mail, and where, before the link is lost.
fn tell_mailboxes(context: &GameContext<'_>, links: &mut LinkState, io: &mut Io) {
    let Some(channel) = context.channel() else { return };
    let Some(identity) = context.key().and_then(|key| context.device.keys.get(&key)) else { return };
    if context.session.seat().is_none() {
        return;
    }
    for &player in context.facts.table().seats() {
        if context.session.is_linked_to(&player)
            && links.tell_mailboxes(player, &channel.mailboxes)
            && let Some(keys) = Keys::of(channel.id, identity)
        {
            let body =
                MatchMessage::Mailboxes { mailboxes: channel.mailboxes.clone(), author: keys.author() };
            io.send(player, &Message::Match { id: context.facts.log.id(), body });
        }
    }
}

/// A guest tells its host of its own clock, and the host tells everyone else, spectators too.
fn tell_clock(context: &GameContext<'_>, links: &mut LinkState, io: &mut Io) {
    let Some(clock) = TurnClock::of(context, io.now) else { return };
    if context.facts.pending.is_some() || !clock.is_mine && !context.is_host() {
        return;
    }
    let in_turn = context.facts.table().seats().get(usize::from(clock.seat));
    for peer in context.device.network.links().keys().filter(|peer| Some(*peer) != in_turn) {
        if context.session.is_level_with(peer) && links.tell_clock(*peer, clock.turn_time(), io.now.uptime) {
            io.send(
                *peer,
                &Message::Match { id: context.facts.log.id(), body: MatchMessage::Clock(clock.turn_time()) },
            );
        }
    }
}
