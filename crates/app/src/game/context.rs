//! What a game's task and the router know of each other.

use std::{collections::BTreeSet, time::Duration};

use tokio::sync::{mpsc, watch};
use uttt_net::{Multiaddr, PeerId, Sender};
use uttt_protocol::{Digest, Identity, Name, PlayerKey, Secret, wire::Listing};

use crate::{Emitter, OnlineConfig, db::Db, thinker::Thinker};

/// What a game needs from the router.
pub(crate) struct Context {
    pub db: Db,
    pub events: Emitter,
    pub reports: mpsc::UnboundedSender<(Digest, Report)>,
    pub surroundings: watch::Receiver<Surroundings>,
    /// Present for a network match.
    pub network: Option<(Identity, Sender)>,
    pub name: Name,
    pub silence: Duration,
    pub thinker: Thinker,
    pub computer_pace: Duration,
}

/// What every match sees of this device's place in the world.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    /// Where others can dial this device. `None` until that is known.
    pub addresses: Option<Vec<Multiaddr>>,
    /// Where they can through relays.
    pub circuits: Vec<Multiaddr>,
    pub relays_reached: BTreeSet<PeerId>,
    pub online: OnlineConfig,
    pub opponents: BTreeSet<PlayerKey>,
    pub is_paused: bool,
}

pub(crate) enum Report {
    Standing(Box<Standing>),
    /// The rematch with this id has been agreed and saved.
    Rematch(Digest),
}

/// What the router needs to know of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Standing {
    /// A match that this device hosts and that is not over, with its invite's secret.
    pub hosted: Option<(Secret, Listing)>,
    /// A guest's host, while there is reason to reach it.
    pub dial: Option<(PlayerKey, Vec<Multiaddr>)>,
    /// An online match that is in use: its secret, and for a host the circuits to hold again.
    pub online: Option<(Secret, Vec<Multiaddr>)>,
    /// The other seated players.
    pub opponents: Vec<PlayerKey>,
    /// How many entries the log has.
    pub seq: u32,
    pub is_seated: bool,
    /// A network match with moves still to come, or a last word still to be heard.
    pub is_live: bool,
    pub needs_discovery: bool,
    /// Nobody is waiting for it, so it may be unloaded.
    pub is_idle: bool,
    pub is_stopped: bool,
}
