//! What this device knows of a game outside its log.
//!
//! It is stored as one flat JSON object, without the fields that have their default. Their stored names never change.

use std::collections::BTreeMap;
use uttt_protocol::SeatAct;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use uttt_address::Multiaddr;
use uttt_api::{Coaching, GameOptions, TurnedAway};
use uttt_protocol::{Author, Digest, Mailbox, Name, PlayerKey, Secret, Signature, Table, is_default};
use uttt_rules::{Owner, Settings, TileId};

use super::{copies::Copies, messages::MessageState, stopping::Stopping, stopwatch::Stopwatch};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Metadata {
    /// By seat.
    #[serde(skip_serializing_if = "is_default")]
    pub names: Vec<Name>,
    /// The settings and the clock are stored in the header instead. `Facts::options` gives the whole.
    #[serde(flatten, serialize_with = "write_options")]
    pub options: GameOptions,
    #[serde(flatten)]
    pub help: Help,
    #[serde(flatten)]
    pub clock: ClockState,
    #[serde(flatten)]
    pub membership: Membership,
    #[serde(flatten)]
    pub routes: Routes,
    #[serde(rename = "post", skip_serializing_if = "is_default")]
    pub mail: MailState,
    #[serde(skip_serializing_if = "is_default")]
    pub copies: Copies,
    #[serde(skip_serializing_if = "is_default")]
    pub messages: MessageState,
    #[serde(flatten)]
    pub flags: Flags,
    #[serde(flatten)]
    pub stopping: Stopping,
    #[serde(flatten)]
    pub lineage: Lineage,
    #[serde(flatten)]
    pub import: ImportOrigin,
}

/// How the game has been studied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Help {
    /// It is against the computer, and is known to have had no help from the engine.
    #[serde(skip_serializing_if = "is_default")]
    pub is_unaided: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub review: Option<KeptReview>,
    /// The lines that the player has tried in its replay, each from the empty board.
    #[serde(skip_serializing_if = "is_default")]
    pub variations: Vec<Vec<TileId>>,
}

/// The turn in play of a timed game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ClockState {
    #[serde(skip_serializing_if = "is_default")]
    pub stopwatch: Option<Stopwatch>,
    /// On one phone, the whole seconds that the running stopwatch had counted. A kill or a reload gives none of them back.
    #[serde(skip_serializing_if = "is_default")]
    pub seconds_used: u32,
    /// The players at one phone have paused the clock.
    #[serde(rename = "on_hold", skip_serializing_if = "is_default")]
    pub is_paused: bool,
    /// The player has claimed the game, and not moved since.
    #[serde(skip_serializing_if = "is_default")]
    pub has_claimed: bool,
    /// They have not seen that claim fail, and so may have left thinking that they had won. It excuses them once.
    #[serde(skip_serializing_if = "is_default")]
    pub thinks_won: bool,
    /// With days for each move, the start of the latest turn that has begun.
    #[serde(skip_serializing_if = "is_default")]
    pub began: Option<TurnStart>,
    /// With days for each move, the player's last click came after them.
    #[serde(skip_serializing_if = "is_default")]
    pub moved_late: bool,
}

/// Both dates are in seconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TurnStart {
    /// The table's count of turns.
    pub turn: u32,
    /// And its count of disputes.
    pub disputes: u32,
    pub by_phone: i64,
    pub by_mailboxes: Option<i64>,
}

/// This device's place in a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Membership {
    /// The key that it plays with.
    #[serde(skip_serializing_if = "is_default")]
    pub me: Option<PlayerKey>,
    /// The invite's.
    #[serde(skip_serializing_if = "is_default")]
    pub secret: Option<Secret>,
    #[serde(skip_serializing_if = "is_default")]
    pub watch: bool,
    /// The mark that the host's seat is shown with.
    #[serde(skip_serializing_if = "is_default")]
    pub host_mark: u8,
    /// The opponent whom a host's lobby is for.
    #[serde(skip_serializing_if = "is_default")]
    pub challenged: Option<PlayerKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub was_declined: bool,
    /// Why this device got no seat, or was not let in to watch.
    #[serde(skip_serializing_if = "is_default")]
    pub turned_away: Option<TurnedAway>,
    /// Those whom a host has let in without the invite. They may watch the whole series.
    #[serde(skip_serializing_if = "is_default")]
    pub admitted: Vec<PlayerKey>,
}

/// How the phones of a match link to each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Routes {
    /// Whether the match may use relays and mailboxes.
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
    #[serde(deserialize_with = "read_by_seat", skip_serializing_if = "is_default")]
    pub guests: BTreeMap<u8, Multiaddr>,
}

/// What has become of a game, beyond what its log shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Flags {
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
}

/// The games that this one came from, and led to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lineage {
    /// On one phone, the game that took its place, or that came after it in its series.
    #[serde(skip_serializing_if = "is_default")]
    pub next: Option<Digest>,
    /// The game on this phone that this match takes the place of, once it begins.
    #[serde(skip_serializing_if = "is_default")]
    pub moved_from: Option<Digest>,
    /// The lobby that was last made from this game.
    #[serde(skip_serializing_if = "is_default")]
    pub moved_to: Option<Digest>,
    /// The match that this game is a copy of.
    #[serde(skip_serializing_if = "is_default")]
    pub copied_from: Option<Digest>,
    /// It began by Play from here.
    #[serde(skip_serializing_if = "is_default")]
    pub from_replay: bool,
    /// It is a copy of, or was played on from, a game with a fair start.
    #[serde(skip_serializing_if = "is_default")]
    pub from_fair_start: bool,
    /// The match that this is the rematch of, while its log lacks this device's agreement to that.
    #[serde(skip_serializing_if = "is_default")]
    pub unconfirmed_after: Option<Digest>,
    /// How many of the draws in the header's score were games that had only a loser.
    #[serde(skip_serializing_if = "is_default")]
    pub false_draws: u32,
}

/// What is kept of the record that a game was imported from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ImportOrigin {
    #[serde(skip_serializing_if = "is_default")]
    pub imported: bool,
    /// How many entries the import made. Until there are more, the record's date and ending hold.
    #[serde(skip_serializing_if = "is_default")]
    pub imported_seq: u32,
    /// The record's tags, but for the names that `names` holds in full.
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Vec<(String, String)>,
    #[serde(skip_serializing_if = "is_default")]
    pub stated: Option<StatedResult>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeptReview {
    /// The hash of the clicks that were reviewed. The review holds while the game has those.
    pub of: Digest,
    pub coaching: Coaching,
}

/// A result that a record states, and that neither its board nor an act in the log shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StatedResult {
    pub winner: Owner,
    /// It holds while the log has this many entries.
    pub seq: u32,
}

/// By post there is no greeting, so what a link would tell afresh is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MailState {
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
    /// Other guests' acts that have been read, and follow the pending ones.
    #[serde(skip_serializing_if = "is_default")]
    pub preview: Vec<SeatAct>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Writer {
    pub author: Option<Author>,
    /// Of the last letter read, so that a mailbox cannot pass off an earlier one.
    pub counter: u64,
}

impl Metadata {
    pub fn new(options: GameOptions, names: Vec<Name>) -> Self {
        let help = Help { is_unaided: options.has_computer(), ..Help::default() };
        Self { names, options, help, ..Self::default() }
    }

    pub fn name(&self, seat: u8) -> &str {
        self.names.get(usize::from(seat)).map_or("", Name::as_str)
    }

    /// The one seat that this device's player has, in a network match or against the computer.
    pub fn my_seat(&self, table: &Table) -> Option<u8> {
        if !table.is_local() {
            return table.seat_of(&self.membership.me?);
        }
        let seats = 0..table.state().settings().players();
        let people: Vec<u8> = seats.filter(|&seat| self.options.computer(seat).is_none()).collect();
        match people[..] {
            [seat] => Some(seat),
            _ => None,
        }
    }

    /// The winner that an imported record states, for as long as the log ends where the record did.
    pub fn stated_winner(&self, seq: u32) -> Option<Owner> {
        self.import.stated.filter(|stated| stated.seq == seq).map(|stated| stated.winner)
    }

    /// That of the next game of the same players: its options, who they are and how they meet.
    pub fn for_next_game(&self) -> Self {
        Self {
            membership: Membership {
                challenged: None,
                was_declined: false,
                turned_away: None,
                ..self.membership.clone()
            },
            routes: self.routes.clone(),
            copies: self.copies.for_next_game(),
            mail: MailState {
                mailboxes: self.mail.mailboxes.clone(),
                writers: self.mail.writers.keys().map(|key| (*key, Writer::default())).collect(),
                ..MailState::default()
            },
            lineage: Lineage { false_draws: self.lineage.false_draws, ..Lineage::default() },
            ..Self::new(self.options.clone(), self.names.clone())
        }
    }
}

/// Leaves out what the header holds, and what has its default.
fn write_options<S: Serializer>(options: &GameOptions, serializer: S) -> Result<S::Ok, S::Error> {
    let rest = GameOptions { settings: Settings::default(), clock: None, ..options.clone() };
    if is_default(&rest) {
        return serializer.serialize_unit();
    }
    let defaults = serde_json::to_value(GameOptions::default()).map_err(ser::Error::custom)?;
    let rest = serde_json::to_value(rest).map_err(ser::Error::custom)?;
    let fields = rest.as_object().into_iter().flatten();
    let chosen = fields.filter(|(name, value)| defaults[name] != **value);
    serializer.collect_map(chosen.map(|(name, value)| (stored_name(name), value)))
}

/// These two have other names in storage than in the API. `GameOptions` reads both.
fn stored_name(option: &str) -> &str {
    match option {
        "fairStart" => "fair_start",
        "noHelp" => "no_help",
        other => other,
    }
}

/// JSON's keys are text, and serde does not turn them back into numbers inside a flattened struct.
fn read_by_seat<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<u8, Multiaddr>, D::Error> {
    serde_json::from_value(serde_json::Value::deserialize(deserializer)?).map_err(de::Error::custom)
}
