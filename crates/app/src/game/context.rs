//! A loaded game in its surroundings: who plays it, and what it has to say to them.

use uttt_address::is_private;
use uttt_api::{Problem, Progress};
use uttt_protocol::{
    Invite, PlayerKey, Role, Secret, Session,
    mail::{self, Challenge, Outgoing, Writer},
    wire::Listing,
};

use super::{
    postal::{self, Postal},
    reach::Reach,
    ways,
};
use crate::{
    challenges::OpenChallenge,
    facts::{Dates, Facts},
    lifecycle::{Contact, Kind, Phase},
    notes::Notes,
    online::for_invite,
    people::Met,
    surroundings::Surroundings,
};

pub(crate) struct Scene<'a> {
    pub facts: Facts<'a>,
    pub(super) session: &'a Session,
    pub(super) reach: &'a Reach,
    pub(super) around: &'a Surroundings,
    pub(super) stopped_by: Option<Problem>,
    pub(super) is_shown: bool,
}

impl<'a> Scene<'a> {
    /// The host, if this device is a guest.
    pub(super) fn host(&self) -> Option<PlayerKey> {
        host_of(self.session)
    }

    pub(super) fn is_watched(&self) -> bool {
        self.is_shown && !self.around.phone.is_paused()
    }

    pub(super) fn is_host(&self) -> bool {
        matches!(self.session.role(), Role::Host { .. })
    }

    /// The other seated players.
    pub(super) fn opponents(&self) -> impl Iterator<Item = PlayerKey> {
        let seats = if self.facts.notes.watch { &[] } else { self.facts.table().seats() };
        seats.iter().copied().filter(|key| Some(*key) != self.facts.notes.me)
    }

    pub(super) fn hears(&self, host: &PlayerKey) -> bool {
        self.session.is_linked_to(host) || self.reach.is_handing_over()
    }

    pub(super) fn is_online(&self) -> bool {
        self.around.prefs.lets_online(self.facts.notes, self.is_shown)
    }

    pub(super) fn postal(&self) -> Option<Postal<'a>> {
        Postal::of(self.facts.log, self.facts.notes, self.is_shown, self.around)
    }

    pub(super) fn reads_mail(&self) -> bool {
        self.facts.phase.is_waiting() || self.facts.phase == Phase::Lingering || self.is_shown
    }

    /// The letter that should be in the mailboxes, if any.
    pub(super) fn outgoing(&self) -> Option<Outgoing> {
        let direct = self.around.network.addresses().unwrap_or_default();
        mail::write(Writer {
            session: self.session,
            letters: &self.postal()?.letters(self.facts.log),
            ignored: self.postal()?.ignored(self.facts.log),
            is_paused: self.around.phone.is_paused(),
            is_shown: self.is_shown,
            joins: self.facts.notes.post.joins,
            listing: self.listing().map(|(_, listing)| listing),
            addresses: for_invite(
                direct,
                &if self.is_host() { ways::ways_through_relays(self) } else { Vec::new() },
            ),
        })
    }

    /// Whether its mail is unread, or something that is due has not been posted.
    pub fn is_post_overdue(&self) -> bool {
        self.reads_mail() && self.postal().is_some_and(|postal| !postal.status().is_settled)
    }

    /// Whether it goes by post, and waits for someone else.
    pub fn awaits_mail(&self) -> bool {
        let is_up_to_player = matches!(self.facts.progress(), Progress::YourMove | Progress::Offer { .. });
        self.postal().is_some() && self.facts.phase.is_waiting() && !is_up_to_player
    }

    pub(super) fn invite(&self) -> Option<Invite> {
        let Role::Host { identity, secret } = self.session.role() else { return None };
        Some(Invite {
            host: identity.key(),
            secret: *secret,
            online: self.is_online(),
            header: Some(self.facts.log.header().clone()),
            addresses: ways::own_addresses(self)?,
            mailboxes: self.postal().map(|postal| postal.mailboxes).unwrap_or_default(),
            host_mark: self.facts.notes.host_mark,
        })
    }

    /// Whether a browser nearby may be coming to this match, or playing in it.
    pub fn serves_site(&self) -> bool {
        let is_open = self.facts.phase.is_waiting() || self.is_shown && self.facts.table().has_started();
        self.is_host() && is_open && (self.is_for_nearby() || self.facts.notes.began_nearby)
    }

    /// A command that puts every match online has asked for its page too.
    fn is_for_nearby(&self) -> bool {
        !self.facts.notes.online || self.around.prefs.puts_every_match_online()
    }

    /// The invite behind a `#`, which a browser never sends to the page's server.
    pub(super) fn link(&self) -> Option<String> {
        let page = match self.around.page.url() {
            Some(own) if self.is_for_nearby() => own,
            _ => self.postal().and(self.around.config.site.clone())?,
        };
        Some(format!("{page}#{}", self.invite()?))
    }

    pub fn challenge(&self) -> Option<(PlayerKey, OpenChallenge)> {
        let opponent = self.facts.challenged()?;
        let challenge =
            self.invite().map(|invite| Challenge { game: self.facts.log.id(), invite: invite.to_string() });
        Some((opponent, OpenChallenge { challenge, is_online: self.is_online() }))
    }

    /// The other players, if they are linked now or the match is going on by post.
    pub fn opponents_met(&self) -> Vec<Met> {
        let (table, postal) = (self.facts.table(), self.postal());
        let mut met = Vec::new();
        for key in self.opponents().filter(|_| self.session.seat_in(self.facts.shown).is_some()) {
            let route = self.around.network.links().get(&key);
            if route.is_none() && (postal.is_none() || !self.facts.phase.is_unfinished()) {
                continue;
            }
            let called_from = route.and_then(|route| route.address.clone());
            met.push(Met {
                key,
                game: self.facts.log.id(),
                name: table.seat_of(&key).map_or("", |seat| self.facts.notes.name(seat)).into(),
                addresses: if self.host() == Some(key) {
                    ways::host_addresses(self)
                } else {
                    called_from.into_iter().collect()
                },
                mailboxes: postal.iter().flat_map(|postal| postal.mailboxes.clone()).collect(),
            });
        }
        met
    }

    /// A host's guests that lack entries and are linked, but have not said hello to this match.
    pub(super) fn silent_guests(&self) -> Vec<PlayerKey> {
        if !self.facts.phase.is_waiting() {
            return Vec::new();
        }
        let behind = self.session.seats_behind().map(|seat| self.facts.table().seats()[usize::from(seat)]);
        behind
            .filter(|key| self.around.network.links().contains_key(key) && !self.session.is_linked_to(key))
            .collect()
    }

    /// Whether someone may be about to act in it, or has yet to hear the last word.
    pub fn is_live(&self) -> bool {
        self.facts.kind() != Kind::OnePhone
            && matches!(self.facts.phase, Phase::Lobby | Phase::Playing | Phase::Undelivered)
    }

    /// Whether a game on this phone is going on.
    pub fn is_played_here(&self) -> bool {
        self.facts.kind() == Kind::OnePhone && self.facts.phase == Phase::Playing && !self.facts.notes.on_hold
    }

    /// A match that this device hosts and that is not over, with its invite's secret.
    pub fn listing(&self) -> Option<(Secret, Listing)> {
        let (Role::Host { secret, .. }, table) = (self.session.role(), self.facts.table()) else {
            return None;
        };
        if table.ending().is_some() {
            return None;
        }
        let header = self.facts.log.header().clone();
        let free_seats = header.settings.players() - table.seats().len() as u8;
        let host_name = self.session.roster().names[0].clone();
        Some((*secret, Listing { header, host_name, free_seats, host_mark: self.facts.notes.host_mark }))
    }

    /// A match is shown only to those nearby, and to known opponents.
    pub fn listing_for(&self, peer: PlayerKey) -> Option<Listing> {
        let route = self.around.network.links().get(&peer)?;
        let is_near =
            !route.is_relayed && (!self.is_online() || route.address.as_ref().is_some_and(is_private));
        if !is_near && !self.around.people.knows(&peer) {
            return None;
        }
        self.listing().map(|(_, listing)| listing)
    }
}

pub(super) fn host_of(session: &Session) -> Option<PlayerKey> {
    match session.role() {
        Role::Guest { .. } => session.log().header().host(),
        Role::Host { .. } | Role::Local => None,
    }
}

/// Apart from the game, so that its other fields can be changed meanwhile.
pub(super) fn facts<'a>(
    session: &'a Session,
    notes: &'a Notes,
    dates: Dates,
    is_stopped: bool,
    date: i64,
) -> Facts<'a> {
    let contact = Contact {
        is_stopped,
        is_delivered: session.is_delivered(),
        seconds_since_last_act: date.saturating_sub(dates.last_act),
    };
    Facts {
        log: session.log(),
        pending: session.signed_pending(),
        shown: session.shown(),
        waits_for_host: session.shown_pending().is_some(),
        delivery: postal::delivery(session, notes),
        notes,
        phase: Phase::of(session.log(), notes, contact),
        dates,
        knock: session.knocks().next(),
        seat_behind: session.seats_behind().next(),
    }
}
