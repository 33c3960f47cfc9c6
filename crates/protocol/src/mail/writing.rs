//! What a session has to say by post, if anything. While a link does the work, that is nothing.

use super::TurnDate;
use crate::wire::TurnTime;
use multiaddr::Multiaddr;

use super::{Arrived, Letter, Needs, News, Outgoing, Urgency};
use crate::{Abridged, Branch, Pending, PlayerKey, Role, Session, Takeover, wire::Listing};

/// A longer backlog goes in turns.
const MAX_ENTRIES: usize = 16;
/// Of farewells, and of the ignored.
const MAX_UNSEATED: usize = 4;

pub struct Writer<'a> {
    pub session: &'a Session,
    /// The others' latest letters.
    pub letters: &'a [Arrived<'a>],
    /// Writers whose letters are left out of those.
    pub ignored: Vec<PlayerKey>,
    /// A paused app may be stopped at any moment, so its links are not counted on.
    pub is_paused: bool,
    /// Whether the match is on screen, so that a link would be welcome.
    pub is_shown: bool,
    pub call_off: Option<crate::CallOff>,
    pub joins: u32,
    pub listing: Option<Listing>,
    /// This device's clock, if the others would guess it wrong.
    pub clock: Option<TurnTime>,
    pub began: Option<TurnDate>,
    pub addresses: Vec<Multiaddr>,
    pub takeover: Takeover,
    /// Whether a mailbox has given back a letter of this player's from before that takeover.
    pub is_takeover_news: bool,
    /// The letter of a later copy of this player, which this one's takes the place of.
    pub later_letter: Option<&'a News>,
    /// Whether a letter is wanted for messages, which the caller adds, even if the match has nothing to say.
    pub carries_messages: bool,
}

pub fn write(writer: Writer<'_>) -> Option<Outgoing> {
    if writer.session.replica.has_forked() {
        return Some(writer.about_fork());
    }
    if !writer.session.is_active() {
        return None;
    }
    let log = writer.session.log();
    let mut news = News { takeover: writer.takeover, ..News::at(log.head()) };
    let due = match writer.session.role() {
        Role::Local => return None,
        Role::Host { .. } => writer.as_host(&mut news),
        Role::Guest { .. } => writer.as_guest(&mut news),
    };
    let due = writer.for_other_copies(due);
    if log.table().has_started() && log.table().ending().is_some() || log.unsigned_until() > 0 {
        news.abridged = Some(Abridged::of(log));
    }
    news.call_off = writer.call_off;
    let due = match news.call_off {
        Some(_) => Some((due.map(|(needs, _)| needs).unwrap_or_default(), Urgency::Now)),
        None => due,
    };
    news.clock = writer.clock;
    news.began = writer.began;
    let (needs, urgency) = match (due, news.clock) {
        (due, Some(_)) => (due.map(|(needs, _)| needs).unwrap_or_default(), Urgency::Now),
        (None, None) if writer.carries_messages => (Needs::default(), Urgency::IfStaying),
        (due, None) => due?,
    };
    let readers = address_readers(writer.session);
    if !readers.is_empty() {
        news.addresses = writer.addresses;
        news.address_readers = Some(readers);
    }
    Some(Outgoing { letter: Letter::News(Box::new(news)), needs, urgency })
}

/// Links run only between the host and each guest.
fn address_readers(session: &Session) -> Vec<PlayerKey> {
    let seats = session.log().table().seats().iter().copied();
    if session.seat() == Some(0) { seats.skip(1).collect() } else { seats.take(1).collect() }
}

impl Writer<'_> {
    /// A reader can check a head only if its own log reaches it, so this gives one that the shortest log does.
    fn about_fork(&self) -> Outgoing {
        let log = self.session.log();
        let seated = self.letters.iter().filter(|letter| log.table().seat_of(&letter.from).is_some());
        let differing = seated.map(|letter| letter.news.head).filter(|head| log.check_head(*head).is_err());
        let shortest = differing.map(|head| head.seq).min();
        let head = shortest.and_then(|seq| log.entry(seq)).map_or(log.head(), |entry| entry.head());
        let news = News {
            branch: Some(Branch::of(log, self.session.shared_clicks())),
            abridged: (log.unsigned_until() > 0).then(|| Abridged::of(log)),
            takeover: self.takeover,
            ..News::at(head)
        };
        let needs = Needs { log: true, ..Needs::default() };
        Outgoing { letter: Letter::News(Box::new(news)), needs, urgency: Urgency::Now }
    }

    /// Adds what only another copy of a player would want: word of a takeover, and how far a link took the match.
    fn for_other_copies(&self, due: Option<(Needs, Urgency)>) -> Option<(Needs, Urgency)> {
        let session = self.session;
        if session.seat().is_none() {
            return due;
        }
        let is_on_links = session.replica.counterparts().iter().all(|key| self.counts_on_link_to(key));
        let head = session.log().table().has_started() && !is_on_links;
        let urgency = if self.is_takeover_news {
            Urgency::Now
        } else if head || self.takeover != Takeover::default() {
            Urgency::Courtesy
        } else {
            return due;
        };
        let (needs, due_urgency) = due.unwrap_or((Needs::default(), urgency));
        // Addresses alone are not worth a letter from an app that is leaving.
        let addresses = needs.addresses && !(due_urgency == Urgency::IfStaying && self.is_paused);
        Some((Needs { head, addresses, ..needs }, urgency.max(due_urgency)))
    }

    fn as_host(&self, news: &mut News) -> Option<(Needs, Urgency)> {
        let session = self.session;
        let table = session.log().table();
        let is_away = |seat: &u8| !self.counts_on_link_to(&table.seats()[usize::from(*seat)]);
        let is_anyone_away = (1..table.seats().len() as u8).any(|seat| is_away(&seat));
        let behind =
            session.seats_behind().filter(is_away).map(|seat| session.acknowledged()[usize::from(seat)]);
        // Anyone may be about to join a lobby.
        let after = if table.has_started() { behind.min() } else { Some(0) };
        self.add_entries(news, after);
        // The guests may have yet to read those entries, and can then send back all that lies before them.
        // One who has been restored too needs this copy's own entries first.
        let is_further_behind =
            |letter: &Arrived<'_>| letter.news.is_stuck && letter.news.head.seq < news.head.seq;
        if let Some(later) = self.later_letter.filter(|later| !later.entries.is_empty())
            && !self.letters.iter().any(is_further_behind)
        {
            news.after = later.after;
            news.entries.clone_from(&later.entries);
        }
        news.names.clone_from(&session.roster().names);
        news.seats = table.seats().to_vec();
        let (seated, unseated): (Vec<&Arrived<'_>>, Vec<_>) =
            self.letters.iter().partition(|letter| table.seat_of(&letter.from).is_some());
        news.is_stuck =
            session.replica.is_behind() || seated.iter().any(|letter| letter.news.head.seq > news.head.seq);
        if table.has_free_seat() {
            news.listing.clone_from(&self.listing);
            let goodbyes = unseated.iter().filter_map(|letter| Some((letter.from, letter.news.goodbye?)));
            news.farewells = goodbyes.take(MAX_UNSEATED).collect();
            let too_early =
                unseated.iter().map(|letter| letter.from).filter(|key| !session.may_sit_next(*key));
            news.ignored = self.ignored.iter().copied().chain(too_early).take(MAX_UNSEATED).collect();
        }

        let had_lobby = session.log().header().seats.len() < table.seats().len();
        let needs = Needs {
            log: after.is_some() || news.is_stuck,
            head: false,
            // The letter of its lobby would go on inviting.
            seats: had_lobby,
            addresses: self.is_shown && table.ending().is_none() && is_anyone_away,
            ..Needs::default()
        };
        let urgency = match needs {
            Needs { log: true, .. } if news.is_stuck || !self.is_about_to_act() => Urgency::Now,
            Needs { log: true, .. } if !session.is_last_act_received() => Urgency::Soon,
            Needs { log: true, .. } | Needs { seats: true, .. } => Urgency::Courtesy,
            Needs { addresses: true, .. } => Urgency::IfStaying,
            _ => return None,
        };
        Some((needs, urgency))
    }

    fn as_guest(&self, news: &mut News) -> Option<(Needs, Urgency)> {
        let session = self.session;
        let replica = &session.replica;
        let seq = news.head.seq;
        let host = session.log().header().host()?;
        let needs = Needs { log: true, ..Needs::default() };
        news.names = vec![replica.name.clone()];
        if replica.is_leaving && replica.seat().is_none() {
            news.goodbye = Some(self.joins);
            return session.has_asked_by_post().then_some((needs, Urgency::Now));
        }
        if replica.seat().is_none() {
            news.returns = self.joins;
        }
        let pending = session.signed_pending();
        // On a link, a guest can submit only acts of its own.
        let is_served = match pending {
            Some(pending) => pending.next_if_own().is_some() && self.counts_on_link_to(&host),
            None => session.is_linked_to(&host),
        };
        if is_served {
            return None;
        }
        news.ahead = pending.into_iter().flat_map(Pending::run).cloned().collect();
        let hosts = self.letters.iter().find(|letter| letter.from == host).map(|letter| letter.news);
        // A host that is stuck may be a copy from before this guest sat down.
        let hosts = hosts.filter(|hosts| {
            hosts.is_stuck && replica.seat().is_some()
                || replica.key().is_some_and(|me| hosts.seats.contains(&me))
        });
        let host_lacks =
            hosts.filter(|hosts| hosts.is_stuck && hosts.head.seq < seq).map(|hosts| hosts.head.seq);
        self.add_entries(news, host_lacks);
        news.is_stuck = replica.is_behind() || hosts.is_some_and(|hosts| hosts.after > seq);
        let is_behind = news.is_stuck || hosts.is_some_and(|hosts| hosts.head.seq > seq);
        let owes_receipt = hosts.is_some_and(|hosts| hosts.after < seq && hosts.head.seq == seq);

        let urgency = if is_behind || host_lacks.is_some() {
            Urgency::Now
        } else if pending.is_some() {
            if self.is_about_to_act() { Urgency::Soon } else { Urgency::Now }
        } else if owes_receipt {
            // The host cannot let go of a finished match without it. A rematch may be about to be offered.
            if session.log().table().ending().is_some() { Urgency::Soon } else { Urgency::Courtesy }
        } else {
            return None;
        };
        Some((needs, urgency))
    }

    fn counts_on_link_to(&self, peer: &PlayerKey) -> bool {
        self.session.is_linked_to(peer) && !self.is_paused
    }

    /// Whether the player has a click to make, and no offer that waits for an answer.
    fn is_about_to_act(&self) -> bool {
        let shown = self.session.shown();
        let has_offered =
            shown.table().offer().is_some_and(|offer| Some(offer.by) == self.session.seat_in(shown));
        self.session.is_to_move_in(shown) && !has_offered
    }

    fn add_entries(&self, news: &mut News, after: Option<u32>) {
        let Some(after) = after else { return };
        if after < self.session.log().unsigned_until() {
            return;
        }
        let lacking = self.session.log().entries().iter().skip(after as usize);
        news.after = after;
        news.entries = lacking.take(MAX_ENTRIES).map(|entry| entry.action.clone()).collect();
    }
}
