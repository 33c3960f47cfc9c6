//! What linked players tell each other besides the log: where they can be reached.

use uttt_mail::Keys;
use uttt_protocol::wire::{MatchMessage, Message};

use super::{reach::Reach, scene::Scene, ways};
use crate::io::Io;

/// An online invite waits this many silences for a relay.
const RELAY_PATIENCE: u32 = 4;

/// Gives the match's reach once the others have been told what is new.
pub(super) fn tell_players(scene: Scene<'_>, io: &mut Io) -> Reach {
    let mut reach = scene.reach.clone();
    if scene.is_host() && scene.is_online() {
        if scene.postal().is_some_and(|postal| postal.status().reached > 0) {
            reach.do_without_relay();
        }
        reach.wait_for_relay(io.now.uptime + RELAY_PATIENCE * scene.around.config.silence);
    }
    let waited = reach.clone();
    let scene = Scene { reach: &waited, ..scene };
    tell_addresses(&scene, &mut reach, io);
    tell_mailboxes(&scene, &mut reach, io);
    reach.set_reminder(!scene.silent_guests().is_empty(), io.now.uptime);
    reach
}

/// The host of an online match tells its guests where it is.
fn tell_addresses(scene: &Scene<'_>, reach: &mut Reach, io: &mut Io) {
    if !scene.is_host() || !scene.is_online() {
        return;
    }
    let Some(addresses) = ways::own_addresses(scene) else { return };
    for &guest in scene.facts.table().seats() {
        if scene.session.is_linked_to(&guest) && reach.tell(guest, &addresses) {
            let body = MatchMessage::Addresses { addresses: addresses.clone() };
            io.send(guest, &Message::Match { id: scene.facts.log.id(), body });
        }
    }
}

/// Players tell each other that they read their mail, and where, before the link is lost.
fn tell_mailboxes(scene: &Scene<'_>, reach: &mut Reach, io: &mut Io) {
    let (Some(postal), Some(identity), Some(_)) =
        (scene.postal(), scene.around.network.identity(), scene.session.seat())
    else {
        return;
    };
    for &player in scene.facts.table().seats() {
        if scene.session.is_linked_to(&player)
            && reach.tell_mailboxes(player, &postal.mailboxes)
            && let Some(keys) = Keys::of(postal.channel, identity)
        {
            let body = MatchMessage::Mailboxes { mailboxes: postal.mailboxes.clone(), author: keys.author() };
            io.send(player, &Message::Match { id: scene.facts.log.id(), body });
        }
    }
}
