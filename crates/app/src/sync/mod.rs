//! Fetching and posting the mail of every waiting match, with no game on screen.

pub(crate) mod background_check;
pub(crate) mod round;
