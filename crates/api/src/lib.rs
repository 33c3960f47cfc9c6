//! All that a front end can say ([`Request`]) and hear ([`Event`]). In JSON, one to a line, they
//! are also what `uttt pipe` speaks.
//!
//! This crate is internal: its Rust types may change in any release. What programs rely on is the JSON, as
//! `docs/command-line.md` describes it.
//!
//! ```
//! use uttt_api::{Action, Request};
//!
//! let line = r#"{"type":"dispatch","action":{"type":"click","tileId":"44"}}"#;
//! let click = Action::Click { tile_id: "44".parse()? };
//! assert_eq!(serde_json::from_str::<Request>(line)?, Request::dispatch(click));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backup;
mod check;
mod coaching;
mod device;
mod event;
mod history;
mod import;
mod learning;
mod list;
mod mail;
mod messages;
mod options;
mod people;
mod preferences;
mod problem;
mod rating;
mod request;
mod status;
mod stopping;
mod view;

pub use backup::{BACKUP_EXTENSION, BACKUP_PART_BYTES, BackupSummary, MAX_BACKUP_BYTES};
pub use check::{CheckResult, CheckedPart, ConnectionCheck, PartKind};
pub use coaching::{
    COACH_EDITION, Candidate, Coaching, Grade, MOST_VARIATION_CLICKS, MOST_VARIATIONS, Mistake, Reason,
};
pub use device::{Alert, DeviceNeeds, PhoneCall};
pub use event::{Event, Unposted};
pub use history::{GameSummary, Proof, Results, Standing, Verdict};
pub use import::{ImportPreview, ImportReport, NotationChoice};
pub use learning::{Exercise, Judgement, LESSONS, Learning, Rung, Theme, Topic};
pub use list::{Challenged, GameCard, GameResult, ListFilter, ListView, Opponent, Shelf, TurnedAway};
pub use mail::PostView;
pub use messages::{MessageContent, MessageCount, MessageReader, MessageView, MessagesView};
pub use options::GameOptions;
pub use people::{Person, PersonId, SentChallenge};
pub use preferences::{OnlinePreferences, OpponentKind, Preferences};
pub use problem::{Code, Problem};
pub use rating::{RatedGame, Rating, Weakness, level_ratings};
pub use request::{Action, Asked, Request};
pub use status::{Delivery, Due, GameStatus, Hearing, Progress};
pub use stopping::StoppingView;
pub use uttt_rules::{OfferKind, Reaction};
pub use view::*;

/// How strongly the computer plays: 1 to [`TOP_LEVEL`].
pub type Level = u8;
pub const TOP_LEVEL: Level = 6;

/// Any JSON value but `null`, chosen by the front end.
pub type RequestId = serde_json::Value;

/// A game's id: the hash of its header, as text.
pub type GameId = String;
