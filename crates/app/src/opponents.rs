//! The players that this device has met, so that they can be found again with no invite.

use uttt_address::Multiaddr;
use uttt_api::Problem;
use uttt_protocol::PlayerKey;

use crate::io::Io;

const KEY: &str = "opponents";
const MAX_OPPONENTS: usize = 16;

/// Each with where it was last reached; the one met last comes first.
pub(crate) struct Opponents(Vec<(PlayerKey, Vec<Multiaddr>)>);

impl Opponents {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        io.recall(KEY).map(Self)
    }

    pub fn knows(&self, key: &PlayerKey) -> bool {
        self.0.iter().any(|(known, _)| known == key)
    }

    pub fn addresses(&self) -> impl Iterator<Item = (PlayerKey, Vec<Multiaddr>)> {
        self.0.iter().cloned()
    }

    pub fn meet(&mut self, key: PlayerKey, addresses: Vec<Multiaddr>, io: &mut Io) {
        let opponent = (key, addresses);
        if self.0.contains(&opponent) {
            return;
        }
        self.0.retain(|(known, _)| *known != key);
        self.0.insert(0, opponent);
        self.0.truncate(MAX_OPPONENTS);
        io.jot(KEY, &self.0);
    }
}
