use serde::{Deserialize, Serialize};
use uttt_rules::{Settings, TileId};

use crate::{GameId, Level, Preferences};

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
    /// Starts and opens a local game. `names` and `computers` go by seat.
    NewLocal {
        #[serde(default)]
        settings: Settings,
        #[serde(default)]
        names: Vec<String>,
        #[serde(default)]
        computers: Vec<Option<Level>>,
        /// Opens with a few random, even moves, where the settings have such a start.
        #[serde(default)]
        fair_start: bool,
    },
    /// Starts and opens a network match, with this device in seat 0.
    Host {
        #[serde(default)]
        settings: Settings,
        /// Whether to be reachable through relays too.
        #[serde(default)]
        online: bool,
        #[serde(default)]
        fair_start: bool,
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
    /// Hosts a match from the open local game's position, and gives that game up.
    MoveToNetwork {
        #[serde(default)]
        online: bool,
    },
    /// Asks for `Hint`, in the open local game.
    Hint,
    /// Asks for a page of `Games`: the first, or the one `after` an earlier one.
    Games {
        #[serde(default)]
        finished: bool,
        #[serde(default)]
        after: Option<i64>,
    },
    /// Asks for `Results`.
    Results,
    /// Asks for `Replay`. The open game stays open.
    Replay {
        game: GameId,
    },
    /// Starts `Reviewed` events for a game, or with none, stops them.
    Review {
        #[serde(default)]
        game: Option<GameId>,
    },
    /// Opens a new local game from the position after `moves` clicks of a saved one.
    PlayFrom {
        game: GameId,
        moves: u32,
        #[serde(default)]
        computers: Vec<Option<Level>>,
    },
    /// Saves the games of a record, given as `text` or as a file's `bytes`. Answered with `Imported`.
    Import {
        #[serde(default)]
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bytes: Vec<u8>,
    },
    /// Deletes any game but an unfinished network match. Answered with `Deleted`.
    Delete {
        game: GameId,
    },
    /// Brings back the game deleted last, as long as the app has not been closed.
    Undelete,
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
    /// A hot-seat game.
    pub fn local(settings: Settings) -> Self {
        Self::NewLocal { settings, names: Vec::new(), computers: Vec::new(), fair_start: false }
    }

    /// A match on the local network.
    pub fn host(settings: Settings) -> Self {
        Self::Host { settings, online: false, fair_start: false }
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
    /// Takes back a person's last click in a local game, with the computer's replies.
    Undo,
    Redo,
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
