//! Ending a match with no result: making the notice, judging another player's, and passing it on.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use uttt_api::{Alert, Code, Problem, Progress};
use uttt_protocol::{
    CallOff, PlayerKey,
    wire::{MatchMessage, Message},
};

use super::{Game, channel::MatchChannel, context::host_of, days, silence};
use crate::{
    device::Device,
    driver::Io,
    saved::{Stopping, StoredGame},
};

/// An older app never answers, so this is longer than the wait for an act.
const REPEAT: Duration = Duration::from_secs(10);

/// What has been said of the notice on the present links.
#[derive(Default)]
pub(super) struct CallOffLinks {
    /// What each peer has shown that it holds.
    held: BTreeMap<PlayerKey, CallOff>,
    sent: BTreeMap<PlayerKey, CallOff>,
    owed_replies: BTreeSet<PlayerKey>,
    pub repeat_at: Option<Duration>,
}

/// What reading notices may change, for when that cannot be saved.
pub(super) struct BeforeNotices {
    stopping: Stopping,
    unseen: bool,
}

impl Game {
    pub fn end_with_no_result(&mut self, device: &Device, io: &mut Io) -> Result<(), Problem> {
        self.commit(device, io)?;
        if !silence::can_end(&self.context(device, io), io.now) {
            return Err(Code::TooEarlyToEnd.into());
        }
        self.call_off(self.session.shown().table().state().turn(), None, device, io)
    }

    /// Saves the notice in one transaction with `next`, the match that carries this one on.
    pub fn call_off(
        &mut self,
        absent: u8,
        next: Option<&StoredGame>,
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        let identity = self.session.role().identity().ok_or(Code::NoSeat)?;
        let next_id = next.map(|next| next.log.id());
        let earlier = self.metadata.stopping.call_off;
        let notice =
            CallOff::sign(self.session.shown(), identity, absent, next_id, earlier).ok_or(Code::NoSeat)?;
        self.change_metadata(|metadata| metadata.stopping.call_off = Some(notice), next, device, io)
    }

    pub(super) fn is_called_off(&self) -> bool {
        self.metadata.stopping.standing(self.session.shown().table()).is_some()
    }

    pub(super) fn on_call_off_message(&mut self, from: PlayerKey, notice: CallOff, is_reply: bool) {
        if self.session.shown().table().seat_of(&from).is_none() {
            return;
        }
        self.call_off_links.held.insert(from, notice);
        if !is_reply {
            self.call_off_links.owed_replies.insert(from);
        }
    }

    /// Notices are read again each time, since one may come ahead of its position. Call it after the letters' acts.
    pub(super) fn read_call_offs(&mut self, device: &Device, io: &mut Io) -> BeforeNotices {
        let before =
            BeforeNotices { stopping: self.metadata.stopping.clone(), unseen: self.metadata.flags.unseen };
        let mut notices: Vec<CallOff> = self.call_off_links.held.values().copied().collect();
        let (log, table) = (self.session.log(), self.session.shown().table());
        if let Some(channel) = MatchChannel::of(log, &self.metadata, self.screen.is_some(), device) {
            let letters = channel.letters(log);
            let seated = letters.iter().filter(|letter| table.seat_of(&letter.from).is_some());
            notices.extend(seated.filter_map(|letter| letter.news.call_off));
        }
        for notice in notices {
            self.take_call_off(notice, device, io);
        }
        before
    }

    /// The player is not shown an ending that a restart would take back. The next commit reads the notice again.
    pub(super) fn undo_call_offs(&mut self, before: BeforeNotices) {
        self.metadata.stopping = before.stopping;
        self.metadata.flags.unseen = before.unseen;
    }

    fn take_call_off(&mut self, received: CallOff, device: &Device, io: &mut Io) {
        let known = self.metadata.stopping.call_off;
        let Some(mut notice) = received.merged_into(known, self.session.shown()) else { return };
        let me = self.session.seat_in(self.session.shown());
        let is_new = known.is_none_or(|known| known.sig != notice.sig);
        if is_new && me == Some(notice.absent) {
            // The position may have come with the notice, and its turn is then not dated yet.
            self.metadata.clock.began = days::began(&self.context(device, io), io.now);
            self.check_clock(device, io);
            notice.is_refused |= !self.agrees_with(notice, device, io);
        }
        if let Some(me) = me {
            notice.set_heard_by(me);
        }
        // A refusal is a sign of life, so both sides count the week afresh.
        if notice.is_refused
            && (is_new || known.is_some_and(|known| !known.is_refused))
            && let Some(silence) = &mut self.metadata.stopping.silence
        {
            silence.since = silence::moment(device, io.now);
            if me == Some(notice.absent) {
                silence.unawaited_at = silence.since;
            }
        }
        if is_new && notice.stands(self.session.shown().table()) {
            self.metadata.flags.unseen |= me.is_some_and(|me| me != notice.by);
        }
        self.metadata.stopping.call_off = Some(notice);
    }

    /// Whether what a notice says of this device's player can be true, by what this device knows.
    fn agrees_with(&self, notice: CallOff, device: &Device, io: &mut Io) -> bool {
        if let Some(next) = notice.next
            && io.storage(|storage| storage.row(&next.to_string())).is_ok_and(|row| row.is_some())
        {
            return true;
        }
        let table = self.session.shown().table();
        if table.state().turn() != notice.absent {
            return false;
        }
        if self.is_called_off() || table.ending().is_some() {
            return true;
        }
        // Carrying on is for a key that is lost, and this device has it.
        if notice.next.is_some() {
            return false;
        }
        let could_be_claimed = self.session.log().header().clock.is_some() && !self.session.disputes_claims();
        could_be_claimed || silence::may_have_kept_waiting(&self.context(device, io), io.now)
    }

    /// Tells each linked player and spectator who is not known to hold the notice as it is here.
    pub(super) fn pass_on_call_off(&mut self, device: &Device, io: &mut Io) {
        let now = io.now.uptime;
        let table = self.session.shown().table();
        let linked = device.network.links_of(self.key());
        let has_stood_down = self.has_stood_down();
        let links = &mut self.call_off_links;
        let is_repeat_due = links.repeat_at.take_if(|due| *due <= now).is_some();
        let Some(notice) = self.metadata.stopping.call_off.filter(|notice| notice.fits(table)) else {
            links.repeat_at = None;
            return;
        };
        if self.save_at.is_some() || has_stood_down {
            return;
        }
        links.sent.retain(|peer, _| !is_repeat_due && linked.contains_key(peer));
        let id = self.session.log().id();
        let is_seated = self.session.seat_in(self.session.shown()).is_some();
        for &peer in linked.keys() {
            let is_player = table.seat_of(&peer).is_some();
            let is_spectator = host_of(&self.session).is_none() && self.session.is_linked_to(&peer);
            if !is_seated || !is_player && !is_spectator {
                continue;
            }
            let is_held = links.held.get(&peer) == Some(&notice);
            let is_unsent = !is_held && links.sent.insert(peer, notice) != Some(notice);
            if links.owed_replies.remove(&peer) || is_unsent {
                io.send(
                    peer,
                    &Message::Match { id, body: MatchMessage::CallOff { notice, is_reply: is_held } },
                );
            }
            if !is_held && is_player {
                links.repeat_at.get_or_insert(now + REPEAT);
            }
        }
    }

    /// The alert for another player's notice, if the last card did not show it.
    pub(super) fn call_off_alert(&self) -> Option<Alert> {
        let notice = self.metadata.stopping.standing(self.session.shown().table())?;
        let (before, _) = self.card.as_ref()?;
        let is_news = !matches!(before.progress, Progress::NoResult { .. })
            && self.session.seat_in(self.session.shown())? != notice.by;
        is_news.then(|| Alert::NoResult { name: self.metadata.name(notice.by).to_owned() })
    }
}
