//! Notes between opponents, on links and by post: a challenge, its withdrawal, or its refusal.

use std::collections::BTreeMap;

use uttt_address::is_circuit;
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{
    Invite, Mailbox, PlayerKey,
    mail::{Challenge, Letter, Needs, Note, Outgoing, Urgency},
    wire::{Listing, LobbyMessage, Message},
};

use crate::{
    games::Games,
    io::Io,
    people::{About, Known},
    plan::Plan,
    post::Wishes,
    surroundings::Surroundings,
};

#[derive(Default)]
pub(crate) struct Challenges {
    /// Whether a front end shows challenges.
    is_watched: bool,
    /// What is to be said to whom, and whether that may go by post.
    outgoing: BTreeMap<PlayerKey, (Note, bool)>,
    /// Whether a challenge is to go by post once its invite is ready.
    is_preparing: bool,
    /// What each peer has been told on its present link.
    told: BTreeMap<PlayerKey, Note>,
}

impl Challenges {
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    fn is_listening(&self, around: &Surroundings) -> bool {
        self.is_watched && !around.prefs.get().ignore_challenges && around.people.welcome().next().is_some()
    }

    pub fn is_preparing(&self) -> bool {
        self.is_preparing
    }

    pub fn needs_network(&self, around: &Surroundings) -> bool {
        self.is_listening(around)
    }

    pub fn on_link_changed(&mut self, peer: &PlayerKey) {
        self.told.remove(peer);
    }

    /// Works out what is to be said, and says it to those who are linked.
    pub fn update(&mut self, games: &Games, around: &mut Surroundings, io: &mut Io) {
        let mut open = games.challenges(around, io);
        self.outgoing.clear();
        self.is_preparing = open.values().any(|open| open.is_online && open.challenge.is_none());
        for (key, open) in &open {
            if let Some(challenge) = &open.challenge {
                around.people.note(key, |about| about.challenged_to = Some(challenge.game), io);
            }
        }
        for Known { key, about } in around.people.welcome() {
            let mut note = Note { name: around.prefs.name(), challenge: None, declined: about.declined };
            let goes_by_post = match open.remove(key) {
                Some(open) if open.challenge.is_some() => {
                    note.challenge = open.challenge;
                    open.is_online
                }
                // Its invite is not ready, or its lobby may just not be loaded.
                Some(_) => continue,
                None if about.challenged_to.is_some() && !games.has_loaded_all() => continue,
                None if about.challenged_to.is_some() || about.declined.is_some() => true,
                None => continue,
            };
            self.outgoing.insert(*key, (note, goes_by_post));
        }
        for (peer, (note, _)) in &self.outgoing {
            if around.network.links().contains_key(peer) && self.told.get(peer) != Some(note) {
                self.told.insert(*peer, note.clone());
                io.send(*peer, &Message::Lobby(LobbyMessage::Note(note.clone())));
            }
        }
    }

    pub fn add_to_plan(&self, plan: &mut Plan, around: &Surroundings) {
        plan.discover |= self.is_listening(around);
        // A withdrawal is not worth a search: whoever accepts too late finds the lobby closed.
        for (peer, _) in self.outgoing.iter().filter(|(_, (note, _))| note.challenge.is_some()) {
            let known = around.people.get(peer).into_iter().flat_map(|about| about.addresses.iter().cloned());
            plan.add_dial(*peer, known.filter(|at| !around.prefs.online().is_empty() || !is_circuit(at)));
            plan.discover = true;
        }
    }

    pub fn add_wishes(&self, wishes: &mut Wishes, around: &Surroundings) {
        if !around.prefs.allows_relays_unasked() {
            return;
        }
        let online = around.prefs.online();
        for Known { key, about } in around.people.welcome() {
            let note = self.outgoing.get(key).filter(|(_, goes_by_post)| *goes_by_post).map(|(note, _)| note);
            let mailboxes = online.usable(&Mailbox::merged(
                [&about.mailboxes, &online.mailboxes].into_iter().flatten().cloned(),
            ));
            if mailboxes.is_empty() || note.is_none() && !self.is_listening(around) {
                continue;
            }
            let outgoing = note.map(|note| Outgoing {
                letter: Letter::Note(note.clone()),
                needs: Needs::default(),
                urgency: Urgency::Now,
            });
            let members = [(*key, about.author)].into();
            wishes
                .insert(ChannelId::Pair(*key), ChannelPlan { mailboxes, members, is_open: false, outgoing });
        }
    }

    /// The channel shared with `peer` has a new letter, or has taken one.
    pub fn on_mail(&self, peer: PlayerKey, games: &mut Games, around: &mut Surroundings, io: &mut Io) {
        let channel = ChannelId::Pair(peer);
        let is_withdrawing = self.outgoing.get(&peer).is_some_and(|(note, _)| note.challenge.is_none());
        if is_withdrawing && around.post.status(&channel).is_held {
            around.people.note(&peer, |about| about.challenged_to = None, io);
        }
        let last_read = around.people.get(&peer).map_or(u64::MAX, |about| about.counter);
        let fresh =
            around.post.letters(channel).map(|(_, letter)| letter).find(|letter| letter.counter > last_read);
        let Some(received) = fresh.cloned() else { return };
        if let Letter::Note(note) = received.letter {
            hear(peer, note, games, around, io);
        }
        let note_read =
            |about: &mut About| (about.author, about.counter) = (Some(received.author), received.counter);
        around.people.note(&peer, note_read, io);
    }
}

/// A lobby that is meant for one opponent.
pub(crate) struct OpenChallenge {
    /// `None` until its invite is ready.
    pub challenge: Option<Challenge>,
    pub is_online: bool,
}

/// Takes in a note that has come by either way. Those of strangers and of the blocked are ignored.
pub(crate) fn hear(from: PlayerKey, note: Note, games: &mut Games, around: &mut Surroundings, io: &mut Io) {
    if !around.people.knows(&from) {
        return;
    }
    let challenge = note.challenge.filter(|challenge| terms(challenge, from).is_some());
    let game = challenge.as_ref().map(|challenge| challenge.game);
    let take_down = |about: &mut About| {
        if !note.name.as_str().is_empty() {
            about.name = note.name;
        }
        about.challenge = challenge.filter(|_| game != about.answered);
        about.declined.take_if(|declined| Some(*declined) != game);
    };
    around.people.note(&from, take_down, io);
    if let Some(Err(problem)) = note.declined.map(|game| games.close_declined(game, from, around, io)) {
        io.write_failed(problem);
    }
}

/// The invite and the game of a challenge, if it is `from`'s own and says what is to be played.
pub(crate) fn terms(challenge: &Challenge, from: PlayerKey) -> Option<(Invite, Listing)> {
    let invite: Invite = challenge.invite.parse().ok()?;
    let listing = Listing::of_invite(&invite)?;
    (invite.host == from && listing.header.id() == challenge.game).then_some((invite, listing))
}
