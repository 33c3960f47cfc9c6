//! A game as it is saved: its log and metadata, and all that can be worked out from those alone.

pub(crate) mod convert;
pub(crate) mod facts;
pub(crate) mod labels;
pub(crate) mod lifecycle;
pub(crate) mod marks;
pub(crate) mod metadata;
pub(crate) mod queries;
pub(crate) mod record;
pub(crate) mod stopwatch;
pub(crate) mod stored_game;
