//! The opponents that a player has met: their list, and challenges to and from them.

pub(crate) mod challenges;
pub(crate) mod handlers;
pub(crate) mod list;
