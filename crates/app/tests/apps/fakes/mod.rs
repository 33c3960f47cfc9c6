//! What stands in for a phone and for all that is around its core.

pub mod disk;
pub mod front_end;
pub mod mailboxes;
pub mod phone;
