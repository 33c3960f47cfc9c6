//! The servers that an app talks to: relays, mailboxes, IPFS nodes and the site's host.

mod gate;
mod kubo;
mod mailbox;
mod relay;
mod site;
mod stand_in;
mod tls;

pub use gate::Gate;
pub use kubo::Kubo;
pub use mailbox::{Kind, Mailbox};
pub use relay::Relay;
pub use site::Site;
pub(crate) use site::file_response;
pub use stand_in::{Habit, StandIn};

pub use tls::{Authority, TlsFront};
