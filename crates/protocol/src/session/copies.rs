//! What a session does because one player may be on two devices, or on an old copy of one: it notices that it is
//! behind, catches up, and tells the others of a fork.

use std::time::Duration;

use super::{
    Session,
    replica::{Replica, Verdict},
};
use crate::{Abridged, Act, Branch, Fault, PlayerKey, wire::MatchMessage};

#[derive(Default)]
pub(crate) struct CopyState {
    /// The longest log that this device has heard of.
    pub known_seq: u32,
    /// Whether this device has been restored, and has not compared logs with anyone since.
    pub is_unchecked: bool,
    /// After a fork, how many clicks every branch that has been heard of shares with this one.
    shared_clicks: Option<u32>,
}

impl Session {
    /// Gives back what was saved, before any input. An unchecked host holds its acts back from the start.
    pub fn restore_copy_state(&mut self, behind: Option<u32>, is_unchecked: bool, now: Duration) {
        self.replica.copies.known_seq = behind.unwrap_or(0);
        self.replica.copies.is_unchecked = is_unchecked;
        if is_unchecked {
            self.set_awaiting_mail(true, now);
        }
    }

    /// A fork that has been told is for good. Call it before any input, with the saved [`Self::shared_clicks`].
    pub fn restore_fork(&mut self, shared_clicks: u32, now: Duration) {
        self.replica.stop(Fault::Diverged, false);
        self.replica.copies.shared_clicks = Some(shared_clicks);
        self.after_input(now);
    }

    pub fn set_unchecked(&mut self, is_unchecked: bool) {
        self.replica.copies.is_unchecked = is_unchecked;
    }

    /// How far the match is known to have got, if this device lacks some of that.
    pub fn behind(&self) -> Option<u32> {
        // After a fork, the longer log is of another branch.
        (self.replica.is_behind() && !self.replica.has_forked()).then_some(self.replica.copies.known_seq)
    }

    /// Another device has taken over this one's key. It signs and says nothing more.
    pub fn stand_down(&mut self, now: Duration) {
        // The others must not count on their links to this device, and these make them greet afresh.
        let reason = if self.host().is_some() { Fault::NotGreeted } else { Fault::UnknownMatch };
        if self.host().is_some() || self.log().table().ending().is_none() {
            for peer in self.replica.greeted_peers() {
                self.replica.send(peer, MatchMessage::Refused { reason });
            }
        }
        self.replica.peers.clear();
        self.replica.stop(Fault::Other, false);
        self.after_input(now);
    }

    /// If the match has forked, and another player has said how: the number of clicks that all have in common.
    pub fn shared_clicks(&self) -> Option<u32> {
        self.replica.copies.shared_clicks
    }
}

impl Replica {
    pub fn is_behind(&self) -> bool {
        self.copies.known_seq > self.log().seq()
    }

    pub fn has_forked(&self) -> bool {
        self.halt().is_some_and(|halt| halt.fault == Fault::Diverged)
    }

    /// The players whose logs this device compares with its own: its host, or its guests.
    pub fn counterparts(&self) -> &[PlayerKey] {
        let seats = self.log().table().seats();
        match self.seat() {
            None => &[],
            Some(0) => &seats[1..],
            Some(_) => &seats[..1],
        }
    }

    /// A counterpart says that its log goes as far as `seq`.
    pub fn hear_of(&mut self, seq: u32) {
        // A guest could otherwise keep its host from moving while the host's clock runs.
        let is_believed =
            self.seat() != Some(0) || self.log().header().clock.is_none() || self.copies.is_unchecked;
        if is_believed {
            self.copies.known_seq = self.copies.known_seq.max(seq);
        }
    }

    /// Once every counterpart is linked, nobody else can have more.
    pub(super) fn compare_with_peers(&mut self) {
        let heard: Vec<Option<u32>> =
            self.counterparts().iter().map(|key| self.peers.get(key)?.heard).collect();
        if !heard.is_empty() && heard.iter().all(Option::is_some) {
            self.copies.known_seq = 0;
        }
        if let Some(longest) = heard.into_iter().flatten().max() {
            self.hear_of(longest);
        }
    }

    pub fn hear_branch(&mut self, from: PlayerKey, branch: &Branch) {
        if !self.counterparts().contains(&from) {
            return;
        }
        self.stop(Fault::Diverged, true);
        let shared = branch.clicks_shared_with(self.log());
        if self.has_forked() && self.copies.shared_clicks.is_none_or(|known| shared < known) {
            self.copies.shared_clicks = Some(shared);
            for counterpart in self.counterparts().to_vec() {
                self.send_branch(counterpart);
            }
        }
    }

    pub(super) fn send_branch(&mut self, to: PlayerKey) {
        if self.has_forked() && self.counterparts().contains(&to) {
            self.send(to, MatchMessage::Branch(Branch::of(self.log(), self.copies.shared_clicks)));
        }
    }

    pub(super) fn receive_abridged(&mut self, from: PlayerKey, abridged: &Abridged) -> Verdict {
        self.append_abridged(from, abridged)?;
        self.send_head(from);
        Ok(())
    }

    /// Verifies and appends what is new in it.
    pub fn append_abridged(&mut self, from: PlayerKey, abridged: &Abridged) -> Verdict {
        let theirs = abridged.verify(self.log())?;
        let mut pairs = self.log().entries().iter().zip(theirs.entries());
        if pairs
            .any(|(one, other)| one.action.seat != other.action.seat || one.action.act != other.action.act)
        {
            return Err(Fault::Diverged);
        }
        theirs.check_head(self.log().head())?;
        let new = theirs.entries().get(self.log().seq() as usize..).unwrap_or_default();
        let seats_another =
            new.iter().any(|entry| matches!(entry.action.act, Act::Sit { key } if key != from));
        if seats_another && self.seat() == Some(0) && self.key() != Some(from) {
            return Err(Fault::NotYourSeat);
        }
        if self.log().seq() < theirs.unsigned_until() {
            self.skip_to_end_of(&theirs)?;
        } else {
            self.append_entries(new.to_vec())?;
        }
        self.hear_head(from, theirs.head())
    }
}
