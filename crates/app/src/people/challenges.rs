//! Notes between opponents, on links and by post: a challenge, its receipt, its withdrawal, or its refusal.

use uttt_address::is_circuit;
use uttt_api::Problem;
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{
    Digest, Invite, Mailbox, PlayerKey,
    mail::{Challenge, Letter, Needs, Note, Outgoing, Urgency},
    wire::{Listing, LobbyMessage, Message},
};
use uttt_sorted::SortedMap;

use crate::{
    device::{ChannelPlans, Device, KnownPerson, Pairing, PersonInfo},
    driver::{Io, LinkSupport, Plan},
    game::invite::{self, OpenChallenge},
    games::{Games, Shared},
    saved::Metadata,
};

#[derive(Default)]
pub(crate) struct Challenges {
    /// Whether a front end shows challenges.
    is_watched: bool,
    /// What is to be said to whom, and if that goes by post too, how urgently.
    outgoing: SortedMap<PlayerKey, (Note, Option<Urgency>)>,
    /// Whether a challenge is to go by post once its invite is ready.
    is_preparing: bool,
    /// What each peer has been told on its present link.
    told: SortedMap<PlayerKey, Note>,
}

impl Challenges {
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    pub fn is_listening(&self, device: &Device) -> bool {
        self.is_watched && !device.prefs.get().ignore_challenges && device.people.unblocked().next().is_some()
    }

    pub fn is_preparing(&self) -> bool {
        self.is_preparing
    }

    pub fn on_link_changed(&mut self, peer: &PlayerKey) {
        self.told.remove(peer);
    }

    /// Works out what is to be said, and says it to those who are linked.
    pub fn update(&mut self, games: &Games, device: &mut Device, io: &mut Io) {
        let mut open = open_challenges(games, device, io);
        self.outgoing.clear();
        self.is_preparing = open.values().any(|open| open.is_online && open.challenge.is_none());
        for (key, open) in &open {
            if let Some(challenge) = &open.challenge {
                device.people.note(key, |about| about.challenged_to = Some(challenge.game), io);
            }
        }
        let is_listening = self.is_listening(device);
        for KnownPerson { key, about } in device.people.unblocked() {
            let mut note = Note { name: device.prefs.name(), declined: about.declined, ..Note::default() };
            if is_listening {
                note.received = about.challenge.as_ref().map(|challenge| challenge.game);
            }
            let by_post = match open.remove(key) {
                Some(open) if open.challenge.is_some() => {
                    note.challenge = open.challenge;
                    open.is_online.then_some(Urgency::Now)
                }
                // Its invite is not ready, or its lobby may just not be loaded.
                Some(_) => continue,
                None if about.challenged_to.is_some() && !games.waiting.are_challenges_loaded(device) => {
                    continue;
                }
                None if about.challenged_to.is_some() || about.declined.is_some() => Some(Urgency::Now),
                // It waits a little, since an answer would take its place.
                None if note.received.is_some() => about.is_challenge_posted.then_some(Urgency::Courtesy),
                None => continue,
            };
            self.outgoing.insert(*key, (note, by_post));
        }
        for (peer, (note, _)) in &self.outgoing {
            if device.network.links_of(known_as(peer, device)).contains_key(peer)
                && self.told.get(peer) != Some(note)
            {
                self.told.insert(*peer, note.clone());
                io.send(*peer, &Message::Lobby(LobbyMessage::Note(note.clone())));
            }
        }
    }

    pub fn add_to_plan(&self, plan: &mut Plan, device: &Device) {
        plan.discover |= self.is_listening(device);
        // Nobody can dial a browser, so it keeps its link to the phone that serves it.
        if device.config.links == LinkSupport::ToSiteHost && self.is_listening(device) {
            for known in device.people.unblocked() {
                plan.add_dial(known.key, known.about.addresses.clone());
            }
        }
        // A withdrawal is not worth a search: whoever accepts too late finds the lobby closed.
        for (peer, _) in self.outgoing.iter().filter(|(_, (note, _))| note.challenge.is_some()) {
            if !device.network.speaks_for(known_as(peer, device)) {
                continue;
            }
            let known = device.people.get(peer).into_iter().flat_map(|about| about.addresses.iter().cloned());
            plan.add_dial(*peer, known.filter(|at| !device.prefs.online().is_empty() || !is_circuit(at)));
            plan.discover = true;
        }
    }

    pub fn add_channel_plans(&self, plans: &mut ChannelPlans, device: &Device) {
        if !device.prefs.allows_relays_unasked() {
            return;
        }
        let online = device.prefs.online();
        for KnownPerson { key, about } in device.people.unblocked() {
            let note = self.outgoing.get(key).and_then(|(note, by_post)| Some((note, (*by_post)?)));
            let mailboxes = online.usable(&Mailbox::merged(
                [&about.mailboxes, &online.mailboxes].into_iter().flatten().cloned(),
            ));
            if mailboxes.is_empty() || note.is_none() && !self.is_listening(device) {
                continue;
            }
            let mut outgoing = note.map(|(note, urgency)| Outgoing {
                letter: Letter::Note(note.clone()),
                needs: Needs::default(),
                urgency,
            });
            for Pairing { own, author, .. } in about.pairings(&device.keys) {
                // Its slot is now the other device's to write.
                if device.takeovers.has_stood_down(Some(own)) {
                    outgoing = None;
                    continue;
                }
                let plan = ChannelPlan {
                    writer: Some(own),
                    mailboxes: mailboxes.clone(),
                    members: [(*key, author)].into(),
                    // The others are only listened to.
                    outgoing: outgoing.take(),
                    ..ChannelPlan::default()
                };
                plans.insert(ChannelId::Pair { own, other: *key }, plan);
            }
        }
    }

    /// The channel that `own` shares with `peer` has a new letter, or has taken one.
    pub fn on_mail(&self, own: PlayerKey, peer: PlayerKey, shared: &mut Shared) {
        let Shared { device, io, .. } = shared;
        let channel = ChannelId::Pair { own, other: peer };
        let is_withdrawing = known_as(&peer, device) == Some(own)
            && self.outgoing.get(&peer).is_some_and(|(note, _)| note.challenge.is_none());
        if is_withdrawing && device.mailboxes.status(&channel).is_held {
            device.people.note(&peer, |about| about.challenged_to = None, io);
        }
        let pairings = device.people.get(&peer).map(|about| about.pairings(&device.keys)).unwrap_or_default();
        let last_read = pairings.iter().find(|pairing| pairing.own == own).map_or(u64::MAX, |it| it.counter);
        let fresh = device
            .mailboxes
            .letters(channel)
            .map(|(_, letter)| letter)
            .find(|letter| letter.counter > last_read);
        let Some(received) = fresh.cloned() else { return };
        if let Letter::Note(note) = received.letter {
            on_note(peer, own, note, shared);
        }
        let note_read = |about: &mut PersonInfo| {
            about.on_letter_read(Pairing { own, author: Some(received.author), counter: received.counter });
            about.is_challenge_posted = about.challenge.is_some();
        };
        shared.device.people.note(&peer, note_read, &mut shared.io);
    }
}

fn known_as(peer: &PlayerKey, device: &Device) -> Option<PlayerKey> {
    device.keys.known_as(device.people.get(peer)?.known_as)
}

/// For each opponent, the latest lobby that is meant for them.
fn open_challenges(games: &Games, device: &Device, io: &Io) -> SortedMap<PlayerKey, OpenChallenge> {
    let mut contexts: Vec<_> = games.all().map(|game| game.context(device, io)).collect();
    contexts.sort_by_key(|context| context.facts.timestamps.created);
    contexts.iter().filter_map(invite::challenge).collect()
}

/// Takes in a note that has come by either way. Those of strangers and of the blocked are ignored.
pub(crate) fn on_note(from: PlayerKey, to: PlayerKey, note: Note, shared: &mut Shared) {
    if !shared.device.people.knows(&from) {
        return;
    }
    let challenge = note.challenge.filter(|challenge| terms(challenge, from).is_some());
    let game = challenge.as_ref().map(|challenge| challenge.game);
    let Shared { device, io, .. } = shared;
    if known_as(&from, device) != Some(to) {
        // Only a new challenge is worth changing to another key for.
        if game.is_none() || device.people.get(&from).is_some_and(|about| about.answered == game) {
            return;
        }
        device.people.note(&from, |about| about.use_key(to, &device.keys), io);
    }
    let record = |about: &mut PersonInfo| {
        if !note.name.as_str().is_empty() {
            about.name = note.name;
        }
        about.is_challenge_posted &= about.challenge.as_ref().map(|known| known.game) == game;
        about.received = note.received.or(about.received);
        about.challenge = if game == about.answered { None } else { challenge };
        about.declined.take_if(|declined| Some(*declined) != game);
    };
    shared.device.people.note(&from, record, &mut shared.io);
    if let Some(lobby) = note.declined
        && let Err(problem) = close_declined(lobby, from, shared)
    {
        shared.io.write_failed(problem);
    }
}

/// Closes the lobby `id`, if it is meant for `opponent` and they have no seat in it.
fn close_declined(id: Digest, opponent: PlayerKey, shared: &mut Shared) -> Result<(), Problem> {
    let Shared { games, device, io, .. } = shared;
    if games.find(&id.to_string(), io).ok().and_then(|found| found.facts().challenged()) != Some(opponent) {
        return Ok(());
    }
    let close = |metadata: &mut Metadata| {
        metadata.membership.was_declined = true;
        metadata.flags.abandoned = true;
        metadata.flags.unseen = true;
    };
    games.load(id, device, io)?.change_metadata(close, None, device, io)
}

/// The invite and the game of a challenge, if it is `from`'s own and says what is to be played.
pub(crate) fn terms(challenge: &Challenge, from: PlayerKey) -> Option<(Invite, Listing)> {
    let invite: Invite = challenge.invite.parse().ok()?;
    let listing = Listing::of_invite(&invite)?;
    (invite.host == from && listing.header.id() == challenge.game).then_some((invite, listing))
}
