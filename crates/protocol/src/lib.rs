//! A match between peers as a state machine: no sockets, no clock, no disk.
//! `docs/protocol.md` specifies what it says and signs.
//!
//! This crate is internal: its items may change in any release.

mod abridged;
mod act;
mod branch;
mod call_off;
mod clicks;
mod clocks;
mod fault;
mod header;
mod ids;
mod invite;
mod log;
pub mod mail;
mod mailbox;
pub mod messages;
mod name;
mod note;
pub mod packed;
#[cfg(feature = "libp2p")]
mod peer_id;
mod pending;
mod session;
mod table;
mod takeover;
pub mod wire;

pub use abridged::Abridged;
pub use act::{Act, SeatAct};
pub use branch::Branch;
pub use call_off::CallOff;
pub use clocks::Clocks;
pub use fault::Fault;
pub use header::Header;
pub use ids::{Author, Digest, Identity, PlayerKey, Secret, Signature};
pub use invite::{Invite, InviteError};
pub use log::{Entry, Head, Log};
pub use mailbox::Mailbox;
pub use name::{MAX_NAME_CHARS, Name};
pub use pending::Pending;
pub use session::{
    Halt, JoinRequest, Output, RETRY, Role, SavedSession, Session, Unsaved, seats_lacking_hosts_act,
};
pub use table::{ActRefusal, ClosedOffer, Ending, Offer, Table};
pub use takeover::{SignedTakeover, Takeover};
pub use uttt_rules::OfferKind;

/// For fields that are left out of JSON while they have their default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
