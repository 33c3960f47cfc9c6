use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TileId};

use crate::{GameId, Preferences};

/// Requests are carried out in order. One game at a time is open, and a request with no `game` is
/// about that one. Any request can be answered with [`crate::Event::Problem`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Request {
    /// Asks for `Home`.
    Home,
    /// Keeps preferences, to be written at the next pause, new game or exit.
    Remember {
        preferences: Preferences,
    },
    /// Starts and opens a hot-seat game. `names` go by seat.
    NewLocal {
        #[serde(default)]
        settings: Settings,
        #[serde(default)]
        names: Vec<String>,
    },
    /// Starts and opens a network match, with this device in seat 0.
    Host {
        #[serde(default)]
        settings: Settings,
        /// Whether to be reachable through relays too.
        #[serde(default)]
        online: bool,
    },
    /// Lets the open match use relays from now on.
    GoOnline,
    /// Opens the unfinished game played last; with `or_latest`, failing that, the latest of any kind.
    Continue {
        #[serde(default)]
        or_latest: bool,
    },
    /// Opens a saved game, or sends the open one's snapshot again.
    Open {
        game: GameId,
    },
    /// Leaves the open game, saved. A network match goes on syncing.
    Close,
    Dispatch {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
        action: Action,
    },
    /// Starts the open local game over. The old attempt is kept, but not continued.
    Restart,
    /// Starts the next local game of the series, with the first move passed on.
    PlayAgain,
    /// Gives the open game up for good. The other players learn of it when they are next reached.
    Abandon,
    /// Opens a hot-seat copy of the open game's position.
    CopyToLocal,
    /// Starts or stops looking for games nearby, which come as `Nearby`, along with `Matches`.
    Browse {
        on: bool,
    },
    /// Looks up the game of the invite in `text`, which comes as `Invitation`. Empty text stops looking.
    Inspect {
        text: String,
        /// Refuses an invite that names relays, so that the player can be asked first.
        #[serde(default)]
        lan_only: bool,
    },
    /// Joins and opens a game from `Nearby` or `Invitation`.
    Join {
        game: GameId,
        #[serde(default)]
        watch: bool,
    },
    /// Answers one of the open match's `knocks`.
    Admit {
        peer: String,
        accept: bool,
    },
    React {
        reaction: Reaction,
    },
    /// Asks for `Record`: of `game`, else of the open game, else of the latest.
    Export {
        #[serde(default)]
        game: Option<GameId>,
    },
    /// Answered with `Pong`, after the events of all earlier requests.
    Ping,
    /// The app is leaving the screen. Answered with `Flushed`.
    Pause,
    /// The app is back: listen, discover and dial again.
    Resume,
}

impl Request {
    /// A match on the local network.
    pub fn host(settings: Settings) -> Self {
        Self::Host { settings, online: false }
    }

    pub fn inspect(text: impl Into<String>) -> Self {
        Self::Inspect { text: text.into(), lan_only: false }
    }

    /// An action in the open game.
    pub fn dispatch(action: Action) -> Self {
        Self::Dispatch { game: None, action }
    }
}

/// What a player can do to a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Action {
    Click {
        tile_id: TileId,
    },
    Resign,
    Offer {
        kind: OfferKind,
    },
    Accept,
    /// Turns the open offer down, or withdraws it.
    Decline,
    /// Takes back the last click of a local game.
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum OfferKind {
    Draw,
    TakeBack,
    Rematch,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Reaction {
    Hello,
    Nice,
    Oops,
    Thinking,
    GoodGame,
}
