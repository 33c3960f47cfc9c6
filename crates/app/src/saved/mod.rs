//! A game as it is saved: its log and metadata, and all that can be worked out from those alone.

mod facts;
pub(crate) mod labels;
pub(crate) mod lifecycle;
mod marks;
mod metadata;
pub(crate) mod queries;
pub(crate) mod record;
mod stopwatch;
mod stored_game;

pub(crate) use self::{
    facts::{Facts, Timestamps},
    lifecycle::{Circumstances, FINISHED, Kind, PLAYING, Phase, WAITING},
    marks::Marks,
    metadata::{KeptReview, MailState, Membership, Metadata, TurnStart},
    stopwatch::Stopwatch,
    stored_game::{OnDisk, StoredGame, parse},
};
