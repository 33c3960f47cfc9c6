//! A game as it is saved: its log and metadata, and all that can be worked out from those alone.

mod copies;
mod facts;
pub(crate) mod labels;
pub(crate) mod lifecycle;
mod marks;
pub(crate) mod messages;
mod metadata;
pub(crate) mod queries;
pub(crate) mod record;
mod stopping;
mod stopwatch;
mod stored_game;

pub(crate) use self::{
    facts::{Facts, Timestamps},
    lifecycle::{Circumstances, FINISHED, Kind, PLAYING, Phase, WAITING},
    marks::Marks,
    metadata::{ClockState, KeptReview, MailState, Membership, Metadata, TurnStart},
    stopping::{CarriedFrom, Moment, Silence},
    stopwatch::Stopwatch,
    stored_game::{OnDisk, StoredGame, parse},
};
