//! The messages between peers. Readers ignore fields that they do not know.

use multiaddr::Multiaddr;
use serde::{Deserialize, Serialize};
pub use uttt_rules::Reaction;

use crate::messages::{MessageSupport, SignedBatch};
use crate::{
    Abridged, Author, Branch, Digest, Entry, Fault, Head, Header, Invite, Mailbox, Name, SeatAct, Secret,
    SignedTakeover, note::Note,
};

/// The libp2p protocol name.
pub const PROTOCOL: &str = "/uttt/1";
pub const MAX_MESSAGE_BYTES: usize = 64 << 10;
/// How many entries may be on their way to a peer, unacknowledged.
pub const MAX_ENTRIES: u32 = 64;
pub const MAX_LISTINGS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Message {
    Match {
        #[serde(rename = "match")]
        id: Digest,
        #[serde(flatten)]
        body: MatchMessage,
    },
    Lobby(LobbyMessage),
}

/// The last word to a peer that has broken a link's limit.
pub fn rejection(reason: Fault) -> Vec<u8> {
    Message::Lobby(LobbyMessage::Rejected { reason }).encode()
}

/// What peers say before they share a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum LobbyMessage {
    /// Asks for the games that the peer shows on its local network.
    List,
    Listings {
        listings: Vec<Listing>,
    },
    /// Asks for the game that an invite is to.
    Find {
        secret: Secret,
    },
    Found {
        secret: Secret,
        listing: Option<Listing>,
    },
    /// A challenge to someone who has been played before, or the answer to one.
    Note(Note),
    /// The last message could not be read, or broke a limit.
    Rejected {
        reason: Fault,
    },
    /// A message of a later version, which is ignored.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub header: Header,
    pub host_name: Name,
    pub free_seats: u8,
    /// The mark that the host's seat is shown with.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub host_mark: u8,
    /// Whether take-backs are ruled out.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub no_help: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum MatchMessage {
    /// A guest's first message on every connection.
    Hello {
        /// New on each connection. The `Welcome` repeats it, so that an old one is not taken for it.
        visit: u32,
        head: Head,
        name: Name,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        secret: Option<Secret>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        watch: bool,
        #[serde(flatten)]
        support: MessageSupport,
    },
    /// The host has been asked whether to let the guest in.
    Waiting,
    /// Answers `Hello`, and is sent again when the roster changes.
    Welcome {
        visit: u32,
        head: Head,
        roster: Roster,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        secret: Option<Secret>,
        #[serde(flatten)]
        support: MessageSupport,
    },
    /// A guest's act, signed to become entry `seq`.
    Submit {
        seq: u32,
        #[serde(flatten)]
        action: SeatAct,
    },
    Entries {
        entries: Vec<Entry>,
    },
    /// Acknowledges everything up to here as saved.
    Head(Head),
    Refused {
        reason: Fault,
    },
    React {
        seat: u8,
        reaction: Reaction,
    },
    /// What a seated player has written, and has received. It is for seated players only.
    Messages(SignedBatch),
    /// The match has ended with no result. The receiver sends back what it then holds, unless this `is_reply`.
    #[serde(rename_all = "camelCase")]
    CallOff {
        notice: crate::CallOff,
        #[serde(default, skip_serializing_if = "crate::is_default")]
        is_reply: bool,
    },
    /// Where the host can be reached now. It is for the guest's dialler, and no part of the match.
    Addresses {
        addresses: Vec<Multiaddr>,
    },
    /// Says that the sender plays this match by post too: where, and under which key.
    Mailboxes {
        mailboxes: Vec<Mailbox>,
        author: Author,
    },
    /// How the clock of the turn in play stands, where the receiver would guess wrong.
    Clock(TurnTime),
    /// Takes the place of entries that the sender has kept without their signatures.
    Abridged {
        log: Abridged,
    },
    /// The sender's side of a match that has forked.
    Branch(Branch),
    /// The latest takeover of the sender's key, or of the receiver's.
    Takeover(SignedTakeover),
    /// A message of a later version, which is ignored.
    #[serde(other)]
    Unknown,
}

/// The word of the phone in turn on its own clock, or the host's on anyone's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnTime {
    /// How often the position has changed, the opening included.
    pub turn: u32,
    /// The time that the turn has taken. `None` while it waits for its player to look.
    pub ms: Option<u32>,
}

/// Who is at the table. It is the host's word, and outside the log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub names: Vec<Name>,
    pub present: Vec<bool>,
    pub spectators: u8,
}

impl Listing {
    /// All that an invite says of its game, if it says what is to be played.
    pub fn of_invite(invite: &Invite) -> Option<Self> {
        let header = invite.header.clone()?;
        let free_seats = header.settings.players() - 1;
        Some(Self {
            header,
            host_name: Name::default(),
            free_seats,
            host_mark: invite.host_mark,
            no_help: invite.no_help,
        })
    }
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("messages hold only strings, numbers and lists")
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MAX_MESSAGE_BYTES {
            return Err(Fault::TooLarge);
        }
        #[derive(Deserialize)]
        struct Envelope {
            r#match: Option<Digest>,
        }
        // Trying each kind in turn would take a broken message for one of a later version.
        let message = serde_json::from_slice(bytes).and_then(|envelope: Envelope| match envelope.r#match {
            Some(id) => serde_json::from_slice(bytes).map(|body| Self::Match { id, body }),
            None => serde_json::from_slice(bytes).map(Self::Lobby),
        });
        message.map_err(|_| Fault::Malformed)
    }
}
