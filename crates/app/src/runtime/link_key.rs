//! Which key links are made with, on a device that holds several. libp2p speaks for one at a time.
//!
//! The match on screen decides. With none, the keys that have no other way to their opponents take turns.

use std::time::Duration;

use uttt_protocol::PlayerKey;
use uttt_sorted::SortedSet;

use super::{peers, state::State};
use crate::{
    driver::{LinkSupport, NetEvent},
    games::Shared,
    saved::Phase,
};

const TURN: Duration = Duration::from_secs(30);

pub(super) fn update(state: &mut State) {
    let device = &state.shared.device;
    if device.keys.all().count() < 2
        || device.config.links == LinkSupport::None
        || device.network.is_starting()
    {
        state.link_turn_ends = None;
        return;
    }
    let Some(key) = choose(state).filter(|key| Some(*key) != state.shared.device.network.key()) else {
        return;
    };
    let linked: Vec<PlayerKey> = state.shared.device.network.links().keys().copied().collect();
    for peer in linked {
        peers::on_net_event(NetEvent::Unlinked(peer), state);
    }
    let Shared { device, io, .. } = &mut state.shared;
    device.network.change_key(key, &mut device.keys, io);
}

/// `None` if any will do. It also sets when the turn of the present key ends.
fn choose(state: &mut State) -> Option<PlayerKey> {
    let turn_ends = state.link_turn_ends.take();
    let Shared { games, device, io, .. } = &state.shared;
    let on_screen = games.open().and_then(|game| device.keys.held(game.key()));
    if on_screen.is_some() || state.lobby.is_searching() {
        return on_screen;
    }
    let Claims { timed, without_mail, with_mail } = Claims::of(state);
    let sharing = if timed.is_empty() { without_mail } else { timed };
    let present = device.network.key();
    if sharing.len() < 2 {
        let wanted = if sharing.is_empty() { with_mail } else { sharing };
        return present.filter(|key| wanted.contains(key)).or(wanted.first().copied());
    }
    let now = io.now.uptime;
    let turn_ends = turn_ends.unwrap_or(now + TURN);
    if present.is_some_and(|key| sharing.contains(&key)) && now < turn_ends {
        state.link_turn_ends = Some(turn_ends);
        return present;
    }
    state.link_turn_ends = Some(now + TURN);
    sharing.iter().find(|key| Some(**key) > present).or(sharing.first()).copied()
}

/// The keys that have a use for links, by how much.
#[derive(Default)]
struct Claims {
    timed: SortedSet<PlayerKey>,
    without_mail: SortedSet<PlayerKey>,
    with_mail: SortedSet<PlayerKey>,
}

impl Claims {
    fn of(state: &State) -> Self {
        let Shared { games, device, io, .. } = &state.shared;
        let mut claims = Self::default();
        for game in games.all() {
            let facts = game.facts(io.now.date);
            let key = device.keys.held(game.key());
            if facts.phase == Phase::Playing && facts.log.header().clock.is_some() {
                claims.timed.extend(key);
            } else if facts.phase.is_waiting() {
                claims.add(key, !facts.metadata.mail.mailboxes.is_empty());
            }
        }
        if state.challenges.is_listening(device) {
            for known in device.people.unblocked() {
                for key in known.about.own_keys(&device.keys) {
                    claims.add(Some(key), !known.about.mailboxes.is_empty());
                }
            }
        }
        claims
    }

    fn add(&mut self, key: Option<PlayerKey>, has_mail: bool) {
        let keys = if has_mail { &mut self.with_mail } else { &mut self.without_mail };
        keys.extend(key);
    }
}
