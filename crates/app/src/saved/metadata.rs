//! What this device knows of a game outside its log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uttt_address::Multiaddr;
use uttt_api::{Coaching, Level};
use uttt_protocol::{Author, Digest, Mailbox, Name, PlayerKey, Secret, Signature, Table, is_default};
use uttt_rules::Owner;

use crate::stopwatch::Stopwatch;

/// The names of the fields are stored, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// By seat.
    #[serde(skip_serializing_if = "is_default")]
    pub names: Vec<Name>,
    /// By seat.
    #[serde(skip_serializing_if = "is_default")]
    pub computers: Vec<Option<Level>>,
    /// Whether the next game of the series gets a fair start too.
    #[serde(skip_serializing_if = "is_default")]
    pub fair_start: bool,
    /// It allows no hint and no undo.
    #[serde(skip_serializing_if = "is_default")]
    pub no_help: bool,
    /// It is against the computer, and is known to have had no help from the engine.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unaided: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub review: Option<KeptReview>,
    #[serde(skip_serializing_if = "is_default")]
    pub stopwatch: Option<Stopwatch>,
    /// The players at one phone have paused the clock.
    #[serde(skip_serializing_if = "is_default")]
    pub on_hold: bool,

    /// The key that this device plays a network match with.
    #[serde(skip_serializing_if = "is_default")]
    pub me: Option<PlayerKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub secret: Option<Secret>,
    #[serde(skip_serializing_if = "is_default")]
    pub watch: bool,
    /// Whether the match may use relays.
    #[serde(skip_serializing_if = "is_default")]
    pub online: bool,
    /// Whether it went online later, so that a browser nearby may be playing in it.
    #[serde(skip_serializing_if = "is_default")]
    pub began_nearby: bool,
    /// Where the host was last reached, the latest first.
    #[serde(skip_serializing_if = "is_default")]
    pub addresses: Vec<Multiaddr>,
    /// A host's circuits: those that its invite named, then the latest.
    #[serde(skip_serializing_if = "is_default")]
    pub circuits: Vec<Multiaddr>,
    /// Where each of a host's guests last called from directly, by seat.
    #[serde(skip_serializing_if = "is_default")]
    pub guests: BTreeMap<u8, Multiaddr>,
    #[serde(skip_serializing_if = "is_default")]
    pub post: PostNotes,
    /// The mark that the host's seat is shown with.
    #[serde(skip_serializing_if = "is_default")]
    pub host_mark: u8,
    /// The opponent whom a host's lobby is for.
    #[serde(skip_serializing_if = "is_default")]
    pub challenged: Option<PlayerKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub was_declined: bool,

    /// The player has left it, was turned away, or has put it aside for another.
    #[serde(skip_serializing_if = "is_default")]
    pub abandoned: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub deleted: bool,
    /// The match has ended, and every peer has all that this device did.
    #[serde(skip_serializing_if = "is_default")]
    pub delivered: bool,
    /// It ended while it was not on screen.
    #[serde(skip_serializing_if = "is_default")]
    pub unseen: bool,
    /// The player has yet to be told that their last action no longer applied.
    #[serde(skip_serializing_if = "is_default")]
    pub overtaken: bool,

    /// On one phone, the game that took its place, or that came after it in its series.
    #[serde(skip_serializing_if = "is_default")]
    pub next: Option<Digest>,
    /// The game on this phone that this match takes the place of, once it begins.
    #[serde(skip_serializing_if = "is_default")]
    pub moved_from: Option<Digest>,
    /// The network match that this game is a copy of.
    #[serde(skip_serializing_if = "is_default")]
    pub copied_from: Option<Digest>,
    /// It began by Play from here.
    #[serde(skip_serializing_if = "is_default")]
    pub from_replay: bool,

    #[serde(skip_serializing_if = "is_default")]
    pub imported: bool,
    /// How many entries the import made. Until there are more, the record's date and ending hold.
    #[serde(skip_serializing_if = "is_default")]
    pub imported_seq: u32,
    /// The tags of the record that it came from, but for the names that `names` holds in full.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub stated: Option<Stated>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeptReview {
    /// It holds while the game has these clicks. See [`crate::review::fingerprint`].
    pub of: Digest,
    pub coaching: Coaching,
}

/// A result that a record states, and that neither its board nor an act in the log shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stated {
    pub winner: Owner,
    /// It holds while the log has this many entries.
    pub seq: u32,
}

/// By post there is no greeting, so what a link would tell afresh is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PostNotes {
    #[serde(skip_serializing_if = "is_default")]
    pub mailboxes: Vec<Mailbox>,
    /// Those who are known to play this match by post.
    #[serde(skip_serializing_if = "is_default")]
    pub writers: BTreeMap<PlayerKey, Writer>,
    /// How far each seat is known to have saved.
    #[serde(skip_serializing_if = "is_default")]
    pub acknowledged: Vec<u32>,
    /// Whether a request for a seat may be lying in a mailbox.
    #[serde(skip_serializing_if = "is_default")]
    pub has_asked: bool,
    /// How often this device has left it with no seat, and joined again.
    #[serde(skip_serializing_if = "is_default")]
    pub joins: u32,
    /// The last of this device's acts that a mailbox took.
    #[serde(skip_serializing_if = "is_default")]
    pub posted: Option<Signature>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Writer {
    pub author: Option<Author>,
    /// Of the last letter read, so that a mailbox cannot pass off an earlier one.
    pub counter: u64,
}

impl Notes {
    pub fn computer(&self, seat: u8) -> Option<Level> {
        *self.computers.get(usize::from(seat))?
    }

    pub fn name(&self, seat: u8) -> &str {
        self.names.get(usize::from(seat)).map_or("", Name::as_str)
    }

    /// The one seat that this device's player has, in a network match or against the computer.
    pub fn my_seat(&self, table: &Table) -> Option<u8> {
        if !table.is_local() {
            return table.seat_of(&self.me?);
        }
        let seats = 0..table.state().settings().players();
        let people: Vec<u8> = seats.filter(|&seat| self.computer(seat).is_none()).collect();
        match people[..] {
            [seat] => Some(seat),
            _ => None,
        }
    }

    /// Those for the next game of the same players: who they are and how they meet, but nothing of this game.
    pub fn for_next_game(&self) -> Self {
        Self {
            names: self.names.clone(),
            computers: self.computers.clone(),
            fair_start: self.fair_start,
            no_help: self.no_help,
            is_unaided: self.computers.iter().any(Option::is_some),
            me: self.me,
            secret: self.secret,
            watch: self.watch,
            online: self.online,
            began_nearby: self.began_nearby,
            addresses: self.addresses.clone(),
            circuits: self.circuits.clone(),
            guests: self.guests.clone(),
            post: PostNotes {
                mailboxes: self.post.mailboxes.clone(),
                writers: self.post.writers.keys().map(|key| (*key, Writer::default())).collect(),
                ..PostNotes::default()
            },
            host_mark: self.host_mark,
            ..Self::default()
        }
    }
}
