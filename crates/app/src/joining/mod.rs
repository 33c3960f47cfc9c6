//! Finding someone else's match, and joining it.

pub(crate) mod handlers;
pub(crate) mod lobby;
