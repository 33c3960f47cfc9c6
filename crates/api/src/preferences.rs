use serde::{Deserialize, Serialize};

use crate::{GameOptions, Level};

/// What is remembered between games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// What the New game form holds.
    #[serde(flatten)]
    pub draft: GameOptions,
    /// The names for hot-seat games, by seat.
    pub names: Vec<String>,
    /// The name that other devices see.
    pub name: String,
    /// The player has been asked for that name, and may have given none.
    pub was_asked_name: bool,
    /// The seat, and so the mark, that the player last chose to host with.
    pub host_seat: u8,
    /// The page that a front end was on, in its own terms.
    pub page: String,
    /// Whether the far player's part of the page is turned to them.
    pub face_to_face: bool,
    /// The names that have played on this phone, the latest first.
    pub known_names: Vec<String>,
    /// Where earlier versions put the draft's `computers` while it was for people alone.
    pub last_computers: Vec<Option<Level>>,
    /// Which of its three choices New game opens on.
    pub plays_against: OpponentKind,
    /// Whether a move takes a second tap.
    pub confirm_moves: bool,
    pub sound: bool,
    pub colour_blind: bool,
    /// Whether everyone is muted.
    #[serde(rename = "muteReactions")]
    pub messages_off: bool,
    /// Whether to leave the network alone rather than listen for challenges.
    pub ignore_challenges: bool,
    pub online: OnlinePreferences,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            draft: GameOptions::default(),
            names: Vec::new(),
            name: String::new(),
            was_asked_name: false,
            host_seat: 0,
            page: String::new(),
            face_to_face: false,
            known_names: Vec::new(),
            last_computers: Vec::new(),
            plays_against: OpponentKind::default(),
            confirm_moves: false,
            sound: true,
            colour_blind: false,
            messages_off: false,
            ignore_challenges: false,
            online: OnlinePreferences::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OpponentKind {
    #[default]
    Computer,
    Friend,
    PassAndPlay,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct OnlinePreferences {
    /// The player has been told what going online shows to others. Until then the rest is not used.
    pub agreed: bool,
    /// The same for mailboxes. Saved preferences may have `agreed` alone, from before there were any.
    pub agreed_to_mailboxes: bool,
    /// The player has taken that back, so not even the relays of saved matches are used.
    pub withdrawn: bool,
    /// Whether the last invite was an online one.
    pub chosen: bool,
    /// The player's own relays, as multiaddrs.
    pub relays: Vec<String>,
    /// The player's own mailboxes, as `wss://` or `ws://` addresses. The public ones are used too, unless
    /// `own_relays_only` is set or there are `bootstrap` nodes.
    pub mailboxes: Vec<String>,
    /// Whether the closed app leaves the mailboxes alone.
    #[serde(rename = "noBackgroundLooks")]
    pub no_background_checks: bool,
    /// Use only the player's own relays and mailboxes, and never Kademlia.
    pub own_relays_only: bool,
    /// The nodes to join Kademlia through. Empty for those of the public IPFS network.
    pub bootstrap: Vec<String>,
}
