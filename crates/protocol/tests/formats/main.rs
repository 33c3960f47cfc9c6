//! What other versions and other programs rely on.

mod exchange;
mod invites;
