//! An open connection, and how good a path to its peer it is.

use libp2p::{PeerId, core::ConnectedPoint};
use tokio::time::Instant;
use uttt_address::{self as address, Route};

/// How good a path to a peer is, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PathQuality {
    None,
    /// Relayed, by a circuit that its relay is about to cut.
    Expiring,
    Relayed,
    Direct,
}

pub(crate) struct Connection {
    pub peer: PeerId,
    pub endpoint: ConnectedPoint,
    /// It is ours to open a link on, and none has been tried.
    pub is_spare: bool,
    pub is_opening_link: bool,
    /// The peer had a link when this was made, so it speaks our protocol.
    pub is_upgrade: bool,
    /// Each link has a rate limit of its own, so a peer gets only one on a connection.
    pub has_accepted_link: bool,
    /// When to replace this circuit, ahead of its relay's cut.
    pub renew_at: Option<Instant>,
}

impl Connection {
    pub fn quality(&self) -> PathQuality {
        match self.renew_at {
            _ if !self.endpoint.is_relayed() => PathQuality::Direct,
            Some(at) if at <= Instant::now() => PathQuality::Expiring,
            _ => PathQuality::Relayed,
        }
    }

    pub fn route(&self) -> Route {
        let is_relayed = self.endpoint.is_relayed();
        // Peers dial from the port that they listen on. A caller through a relay has no address.
        if is_relayed && !self.endpoint.is_dialer() {
            return Route { address: None, is_relayed };
        }
        Route { address: Some(address::without_peer(self.endpoint.get_remote_address().clone())), is_relayed }
    }
}
