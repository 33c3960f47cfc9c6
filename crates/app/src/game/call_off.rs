//! Ending a match with no result: making the notice, judging another player's, and passing it on.

use std::time::Duration;

use uttt_protocol::{
    CallOff, Digest, PlayerKey,
    wire::{MatchMessage, Message},
};
use uttt_sorted::{SortedMap, SortedSet};

use super::{channel::MatchChannel, context::host_of, days, model::GameModel, silence, timing};
use crate::{device::Device, driver::Io};

/// An older app never answers, so this is longer than the wait for an act.
const REPEAT: Duration = Duration::from_secs(10);

/// What has been said of the notice on the present links.
#[derive(Default)]
pub(super) struct CallOffLinks {
    /// What each peer has shown that it holds.
    held: SortedMap<PlayerKey, CallOff>,
    sent: SortedMap<PlayerKey, CallOff>,
    owed_replies: SortedSet<PlayerKey>,
    pub repeat_at: Option<Duration>,
}

impl CallOffLinks {
    pub fn on_message(&mut self, game: &GameModel, from: PlayerKey, notice: CallOff, is_reply: bool) {
        if game.session.shown().table().seat_of(&from).is_none() {
            return;
        }
        self.held.insert(from, notice);
        if !is_reply {
            self.owed_replies.insert(from);
        }
    }

    /// Notices are read again each time, since one may come ahead of its position. Call it after the letters' acts.
    pub fn read_notices(&self, game: &mut GameModel, device: &Device, io: &mut Io) {
        let mut notices: Vec<CallOff> = self.held.values().copied().collect();
        let (log, table) = (game.session.log(), game.session.shown().table());
        if let Some(channel) = MatchChannel::of(log, &game.metadata, game.screen.is_some(), device) {
            let letters = channel.letters(log);
            let seated = letters.iter().filter(|letter| table.seat_of(&letter.from).is_some());
            notices.extend(seated.filter_map(|letter| letter.news.call_off));
        }
        for notice in notices {
            take_call_off(game, notice, device, io);
        }
    }

    /// Tells each linked player and spectator who is not known to hold the notice as it is here.
    pub fn pass_on(&mut self, game: &GameModel, device: &Device, io: &mut Io) {
        let now = io.now.uptime;
        let table = game.session.shown().table();
        let linked = device.network.links_of(game.key());
        let is_repeat_due = self.repeat_at.take_if(|due| *due <= now).is_some();
        let Some(notice) = game.metadata.stopping.call_off.filter(|notice| notice.fits(table)) else {
            self.repeat_at = None;
            return;
        };
        if game.save_at.is_some() || game.has_stood_down() {
            return;
        }
        self.sent.retain(|peer, _| !is_repeat_due && linked.contains_key(peer));
        let id = game.session.log().id();
        let is_seated = game.session.seat_in(game.session.shown()).is_some();
        for &peer in linked.keys() {
            let is_player = table.seat_of(&peer).is_some();
            let is_spectator = host_of(&game.session).is_none() && game.session.is_linked_to(&peer);
            if !is_seated || !is_player && !is_spectator {
                continue;
            }
            let is_held = self.held.get(&peer) == Some(&notice);
            let is_unsent = !is_held && self.sent.insert(peer, notice) != Some(notice);
            if self.owed_replies.remove(&peer) || is_unsent {
                io.send(
                    peer,
                    &Message::Match { id, body: MatchMessage::CallOff { notice, is_reply: is_held } },
                );
            }
            if !is_held && is_player {
                self.repeat_at.get_or_insert(now + REPEAT);
            }
        }
    }
}

/// This device's notice. `next` is the match that carries this one on.
pub(super) fn sign(game: &GameModel, absent: u8, next: Option<Digest>) -> Option<CallOff> {
    let identity = game.session.role().identity()?;
    CallOff::sign(game.session.shown(), identity, absent, next, game.metadata.stopping.call_off)
}

fn take_call_off(game: &mut GameModel, received: CallOff, device: &Device, io: &mut Io) {
    let known = game.metadata.stopping.call_off;
    let Some(mut notice) = received.merged_into(known, game.session.shown()) else { return };
    let me = game.session.seat_in(game.session.shown());
    let is_new = known.is_none_or(|known| known.sig != notice.sig);
    if is_new && me == Some(notice.absent) {
        // The position may have come with the notice, and its turn is then not dated yet.
        game.metadata.clock.began = days::began(&game.context(device, io), io.now);
        timing::check_clock(game, device, io);
        notice.is_refused |= !agrees_with(game, notice, device, io);
    }
    if let Some(me) = me {
        notice.set_heard_by(me);
    }
    // A refusal is a sign of life, so both sides count the week afresh.
    if notice.is_refused
        && (is_new || known.is_some_and(|known| !known.is_refused))
        && let Some(silence) = &mut game.metadata.stopping.silence
    {
        silence.since = silence::moment(device, io.now);
        if me == Some(notice.absent) {
            silence.unawaited_at = silence.since;
        }
    }
    if is_new && notice.stands(game.session.shown().table()) {
        game.metadata.flags.unseen |= me.is_some_and(|me| me != notice.by);
    }
    game.metadata.stopping.call_off = Some(notice);
}

/// Whether what a notice says of this device's player can be true, by what this device knows.
fn agrees_with(game: &GameModel, notice: CallOff, device: &Device, io: &mut Io) -> bool {
    if let Some(next) = notice.next
        && io.storage(|storage| storage.row(&next.to_string())).is_ok_and(|row| row.is_some())
    {
        return true;
    }
    let table = game.session.shown().table();
    if table.state().turn() != notice.absent {
        return false;
    }
    if game.is_called_off() || table.ending().is_some() {
        return true;
    }
    // Carrying on is for a key that is lost, and this device has it.
    if notice.next.is_some() {
        return false;
    }
    let could_be_claimed = game.session.log().header().clock.is_some() && !game.session.disputes_claims();
    could_be_claimed || silence::may_have_kept_waiting(&game.context(device, io), io.now)
}
