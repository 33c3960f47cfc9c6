//! A loaded game together with its device, borrowed. The view, the invite, the mail and the plan are worked out from it.

use std::borrow::Cow;

use uttt_address::Route;
use uttt_api::Problem;
use uttt_protocol::{Fault, PlayerKey, Role, Session};
use uttt_sorted::SortedMap;

use super::{channel::MatchChannel, link_state::LinkState, messages::MessageExchange};
use crate::{
    device::Device,
    saved::{Circumstances, Facts, Kind, Metadata, Phase, Timestamps},
};

pub(crate) struct GameContext<'a> {
    pub facts: Facts<'a>,
    pub(super) session: &'a Session,
    pub(super) links: &'a LinkState,
    pub(super) messages: &'a MessageExchange,
    pub(super) device: &'a Device,
    pub(super) stopped_by: Option<Problem>,
    pub(super) is_shown: bool,
}

impl<'a> GameContext<'a> {
    /// The host, if this device is a guest.
    pub(super) fn host(&self) -> Option<PlayerKey> {
        host_of(self.session)
    }

    /// The key that this device plays it with.
    pub(super) fn key(&self) -> Option<PlayerKey> {
        self.facts.metadata.membership.me
    }

    /// The device's links, unless they are made with another key.
    pub(super) fn usable_links(&self) -> &'a SortedMap<PlayerKey, Route> {
        self.device.network.links_of(self.key())
    }

    pub(super) fn is_watched(&self) -> bool {
        self.is_shown && !self.device.activity.is_paused()
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.session.role(), Role::Host { .. })
    }

    /// The other seated players.
    pub(super) fn opponents(&self) -> impl Iterator<Item = PlayerKey> {
        let seats = if self.facts.metadata.membership.watch { &[] } else { self.facts.log.table().seats() };
        seats.iter().copied().filter(|key| Some(*key) != self.facts.metadata.membership.me)
    }

    pub(super) fn is_linked_to_host(&self, host: &PlayerKey) -> bool {
        self.session.is_linked_to(host) || self.links.is_handing_over()
    }

    /// Whether it has a link to the host, or as the host to each guest, of whom there is at least one.
    pub(super) fn is_linked_to_all(&self) -> bool {
        match self.host() {
            Some(host) => self.is_linked_to_host(&host),
            None => {
                self.opponents().next().is_some()
                    && self.opponents().all(|guest| self.session.is_linked_to(&guest))
            }
        }
    }

    /// Whether links lead from here to the player in `seat`, through the host if need be.
    pub(super) fn reaches(&self, seat: u8) -> bool {
        let hears_roster = self.host().is_none_or(|host| self.is_linked_to_host(&host));
        hears_roster && self.session.roster().present.get(usize::from(seat)) == Some(&true)
    }

    /// Whether mailboxes lead there.
    pub(super) fn posts_to(&self, seat: u8) -> bool {
        self.channel().is_some() && self.facts.reads_mail(seat)
    }

    pub(super) fn is_online(&self) -> bool {
        self.device.prefs.lets_online(self.facts.metadata, self.is_shown)
    }

    pub(super) fn channel(&self) -> Option<MatchChannel<'a>> {
        MatchChannel::of(self.facts.log, self.facts.metadata, self.is_shown, self.device)
    }

    /// The other players must be told so, and can say which position they all share.
    pub(super) fn has_forked(&self) -> bool {
        self.session.halt().is_some_and(|halt| halt.fault == Fault::Diverged)
    }

    pub(super) fn reads_mail(&self) -> bool {
        self.facts.phase.is_waiting()
            || self.facts.phase == Phase::Lingering
            || self.is_shown
            || self.has_forked()
    }

    /// A host's guests that lack entries and are linked, but have not said hello to this match.
    pub(super) fn silent_guests(&self) -> Vec<PlayerKey> {
        if !self.facts.phase.is_waiting() {
            return Vec::new();
        }
        let behind = self.session.seats_behind().map(|seat| self.facts.table().seats()[usize::from(seat)]);
        behind
            .filter(|key| self.usable_links().contains_key(key) && !self.session.is_linked_to(key))
            .collect()
    }

    /// Whether someone may be about to act in it, or has yet to hear the last word.
    pub fn is_live(&self) -> bool {
        self.facts.kind() != Kind::OnePhone
            && matches!(self.facts.phase, Phase::Lobby | Phase::Playing | Phase::Undelivered)
    }

    /// Whether a game on this phone is going on.
    pub fn is_played_here(&self) -> bool {
        self.facts.kind() == Kind::OnePhone
            && self.facts.phase == Phase::Playing
            && !self.facts.metadata.clock.is_paused
    }
}

pub(super) fn host_of(session: &Session) -> Option<PlayerKey> {
    match session.role() {
        Role::Guest { .. } => session.log().header().host(),
        Role::Host { .. } | Role::Local => None,
    }
}

/// Apart from the game, so that its other fields can be changed meanwhile.
pub(super) fn facts_of<'a>(
    session: &'a Session,
    metadata: &'a Metadata,
    timestamps: Timestamps,
    is_stopped: bool,
    date: i64,
) -> Facts<'a> {
    let circumstances = Circumstances {
        is_stopped,
        is_delivered: session.is_delivered(),
        seconds_since_last_act: date.saturating_sub(timestamps.last_act),
    };
    Facts {
        log: session.log(),
        pending: session.signed_pending(),
        shown: Cow::Borrowed(session.shown()),
        acknowledged: session.acknowledged(),
        metadata,
        phase: Phase::of(session.shown(), metadata, circumstances),
        timestamps,
        join_request: session.join_requests().next(),
    }
}
