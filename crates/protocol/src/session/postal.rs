//! What [`crate::post`] may know of a session, and do to it.

use std::time::Duration;

use super::{Output, Role, Session};
use crate::{Act, Entry, Fault, Head, Log, Name, PlayerKey, SeatAct, pending::MOST_AHEAD};

impl Session {
    /// By post, a guest may act again before the host has confirmed its last act.
    pub fn set_by_post(&mut self, is_by_post: bool, now: Duration) {
        if self.is_by_post != is_by_post {
            self.is_by_post = is_by_post;
            self.glimpsed.clear();
            self.settle(now);
        }
    }

    pub fn is_by_post(&self) -> bool {
        self.is_by_post
    }

    /// With no greeting to learn them from, these two are saved, and given back before any input.
    pub fn restore_mail_state(&mut self, acknowledged: &[u32], has_asked_by_post: bool) {
        for (known, &saved) in self.acknowledged.iter_mut().zip(acknowledged) {
            *known = saved.min(self.log.seq()).max(*known);
        }
        self.has_asked_by_post = has_asked_by_post;
    }

    /// How far each seat is known to have saved.
    pub fn acknowledged(&self) -> &[u32] {
        &self.acknowledged[..self.log.table().seats().len()]
    }

    pub fn has_asked_by_post(&self) -> bool {
        self.has_asked_by_post
    }

    /// Whether every other player holds this device's last act.
    pub fn is_last_act_received(&self) -> bool {
        if !self.is_host() {
            return self.pending.is_none();
        }
        let last =
            self.log.entries().iter().rfind(|entry| entry.action.seat == 0).map_or(0, |entry| entry.seq);
        self.acknowledged().iter().skip(1).all(|&seq| seq >= last)
    }

    pub(crate) fn is_host(&self) -> bool {
        matches!(self.role, Role::Host { .. })
    }

    pub(crate) fn key(&self) -> Option<PlayerKey> {
        self.identity().map(|identity| identity.key())
    }

    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn is_leaving_unseated(&self) -> bool {
        self.is_leaving && self.is_unseated_guest()
    }

    pub(crate) fn takes_part(&self) -> bool {
        self.halt.is_none() && !self.has_left()
    }

    /// A player whose letter shows another history stops the match, as on a link.
    pub(crate) fn take_head(&mut self, from: PlayerKey, head: Head) {
        if self.check_head(head).is_err() {
            return self.stop(Fault::Diverged, false);
        }
        if let Some(seat) = self.log.table().seat_of(&from).filter(|_| head.seq <= self.log.seq()) {
            let acknowledged = &mut self.acknowledged[usize::from(seat)];
            *acknowledged = head.seq.max(*acknowledged);
        }
    }

    pub(crate) fn send_again_from(&mut self, seat: u8, seq: u32) {
        let acknowledged = &mut self.acknowledged[usize::from(seat)];
        *acknowledged = seq.min(*acknowledged);
    }

    pub(crate) fn take_posted_entries(&mut self, from: PlayerKey, entries: Vec<Entry>) -> Result<(), Fault> {
        let entries = if self.is_host() { self.vouched_for(from, entries) } else { entries };
        self.append_entries(entries)?;
        self.send_pending();
        Ok(())
    }

    pub(crate) fn order_posted(&mut self, action: &SeatAct) -> Result<(), Fault> {
        self.log.check_signature(action)?;
        Ok(self.order(action.clone())?)
    }

    pub(crate) fn take_name(&mut self, seat: u8, name: &Name) {
        if let (Some(known), false) = (self.roster.names.get_mut(usize::from(seat)), name.as_str().is_empty())
        {
            known.clone_from(name);
        }
    }

    /// Its request for a seat may still be on its way by a link, and must find no welcome.
    pub(crate) fn see_off(&mut self, guest: PlayerKey) {
        self.give_up_on(guest);
    }

    pub(crate) fn take_farewell(&mut self) {
        self.has_asked_by_post = false;
    }

    pub(crate) fn turn_away(&mut self) {
        self.drop_pending();
        self.stop(Fault::TableFull, true);
    }

    /// Lets go of a request for a seat that followed one which no longer stands.
    pub(crate) fn ask_afresh(&mut self) {
        let Some(pending) = self.pending.as_ref().filter(|_| !self.is_leaving) else { return };
        let is_own_play =
            |action: &&SeatAct| action.seat == pending.action.seat && !matches!(action.act, Act::Sit { .. });
        let lapsed = pending.run().find(is_own_play).map(|action| action.act);
        self.drop_pending();
        self.outputs.extend(lapsed.map(Output::Lapsed));
    }

    /// `next` gives an act of another guest that follows a log.
    pub(crate) fn glimpse(&mut self, mut next: impl FnMut(&Log) -> Option<SeatAct>) {
        self.glimpsed.clear();
        let mut tip = self.tip().into_owned();
        let (was_over, mut length) = (self.log.table().ending().is_some(), self.ahead().count());
        // Room is left for a turn of this device's own.
        while length < MOST_AHEAD - 2
            && let Some(action) = next(&tip)
            && tip.append(action.clone()).is_ok()
            && tip.table().ending().is_some() == was_over
            && !tip.table().rematch_agreed()
        {
            self.glimpsed.push(action);
            length += 1;
        }
    }

    pub(crate) fn ask_for_seat_by_post(&mut self) {
        if self.wants_seat() && self.links.is_empty() {
            self.sit();
        }
    }
}
