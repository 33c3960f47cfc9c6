//! Letters through Nostr relays, which are called mailboxes here. It is a state machine: a driver only
//! moves WebSocket text. `docs/mailbox.md` specifies what is written, and the limits.
//!
//! This crate is internal: its items may change in any release.

mod channel;
mod clock;
mod connection;
mod keys;
mod line;
pub mod nostr;
mod office;
mod pace;
pub mod seal;
mod socket;

pub use channel::{Received, Wish};
pub use keys::{ChannelId, Keys};
pub use office::{Manner, Office, Standing, Time};
pub use socket::{MAX_FRAME_BYTES, SocketCall, SocketEvent, SocketId};
