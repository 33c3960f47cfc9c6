//! The lists that keep themselves up to date: My games, and what needs the player.

use serde::{Deserialize, Serialize};
use uttt_rules::RuleSet;

use crate::{Delivery, GameId, GameSummary, Level, OfferKind};

/// A saved game as a row of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct GameCard {
    pub id: GameId,
    /// `None` for a damaged game.
    pub summary: Option<GameSummary>,
    pub progress: Progress,
    /// It ended, or turned this device away, while it was not on screen, and has not been opened since.
    pub unseen: bool,
    pub can_delete: bool,
    /// In a match that has mailboxes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
}

/// Where a game stands for this device's player. The first that applies is the one given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Progress {
    /// It no longer replays. It can only be deleted.
    Damaged,
    /// This device asked for a seat or to watch, and is not in the game.
    TurnedAway {
        reason: TurnedAway,
    },
    /// The match stands still, and opening it says why.
    Stopped,
    /// Someone without the invite asks to be let in. `name` may be empty.
    JoinRequest {
        name: String,
        watch: bool,
    },
    /// This device's last action is saved, and the player in `seat` has yet to receive it.
    Saved {
        seat: u8,
    },
    /// The player in seat `by` waits for this device's answer.
    Offer {
        kind: OfferKind,
        by: u8,
    },
    /// This device is watching a match that has not ended.
    Watching,
    /// Seats are still free.
    Lobby,
    YourMove,
    TheirMove,
    /// An unfinished game on this phone.
    OnThisPhone,
    /// It has a result.
    Ended,
    /// Its lobby was closed or left before every seat was taken, so it has no result.
    NeverBegan,
    /// It was restarted, moved to the network or given up, with no result.
    PutAside,
}

/// The names are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TurnedAway {
    TableFull,
    /// The host cancelled, or a seated player left, before the game began.
    LobbyClosed,
    Declined,
    UnknownMatch,
    WrongSecret,
}

/// Which games a list holds. Each part that is given narrows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListFilter {
    pub shelf: Shelf,
    /// Leaves out the games on one phone.
    pub matches_only: bool,
    pub opponent: Option<Opponent>,
    pub rules: Option<RuleSet>,
    pub result: Option<GameResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shelf {
    #[default]
    Playing,
    Finished,
    /// Comes as `Results` events rather than `List`, and is not narrowed.
    Results,
}

/// Anyone who has played a seat other than this device's own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Opponent {
    Person(String),
    Computer(Level),
}

/// Only a game in which this device had one seat is won or lost.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum GameResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListView {
    pub filter: ListFilter,
    /// The whole list as far as it has been asked for, the latest first.
    pub games: Vec<GameId>,
    /// The cards of those among `games` that were not in the event before, or have changed since.
    pub cards: Vec<GameCard>,
    /// Whether there are games beyond these.
    pub more: bool,
    /// What `filter.opponent` can be.
    pub opponents: Vec<Opponent>,
}
