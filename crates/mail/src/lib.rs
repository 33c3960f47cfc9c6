//! Letters through Nostr relays, which are called mailboxes here. It is a state machine: a driver only
//! moves WebSocket text. `docs/mailbox.md` specifies what is written, and the limits.
//!
//! This crate is internal: its items may change in any release.

mod channel;
mod check;
mod client;
mod clock;
mod connection;
mod keys;
mod mailbox_client;
pub mod nostr;
pub mod private;
mod rate_limit;
pub mod seal;
mod socket;
mod status;
mod subscriptions;

pub use channel::{ChannelPlan, Received};
pub use check::{CheckFailure, MailboxCheck};
pub use client::{MailClient, Mode, Time};
pub use keys::{ChannelId, Keys};
pub use socket::{MAX_FRAME_BYTES, SocketCall, SocketEvent, SocketId};
pub use status::{ChannelStatus, Trouble};
