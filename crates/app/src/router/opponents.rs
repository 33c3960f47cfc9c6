//! The players that this device has met, so that they can be found again with no invite.

use uttt_api::Problem;
use uttt_net::Multiaddr;
use uttt_protocol::PlayerKey;

use super::Router;
use crate::db::Db;

const OPPONENTS: &str = "opponents";
const MAX_OPPONENTS: usize = 16;

/// Each with where it was last reached; the one met last comes first.
pub(super) struct Opponents(Vec<(PlayerKey, Vec<Multiaddr>)>);

impl Opponents {
    pub async fn load(db: &Db) -> Result<Self, Problem> {
        db.preference(OPPONENTS).await.map(Self)
    }

    pub fn addresses(&self) -> impl Iterator<Item = (PlayerKey, Vec<Multiaddr>)> {
        self.0.iter().cloned()
    }

    /// Returns whether anything is new.
    fn meet(&mut self, key: PlayerKey, addresses: Vec<Multiaddr>) -> bool {
        let opponent = (key, addresses);
        if self.0.contains(&opponent) {
            return false;
        }
        self.0.retain(|(known, _)| *known != key);
        self.0.insert(0, opponent);
        self.0.truncate(MAX_OPPONENTS);
        true
    }
}

impl Router {
    /// Notes the open match's players who are linked to this device.
    pub(super) async fn remember_opponents(&mut self) {
        let (Some(network), Some(game)) = (&mut self.network, self.open.and_then(|id| self.games.get(&id)))
        else {
            return;
        };
        let mut is_new = false;
        for key in game.standing.opponents.iter().filter(|_| game.standing.is_seated) {
            let Some(route) = network.linked.get(key) else { continue };
            let as_host =
                game.standing.dial.clone().filter(|(host, _)| host == key).map(|(_, addresses)| addresses);
            is_new |= network
                .opponents
                .meet(*key, as_host.unwrap_or_else(|| route.address.iter().cloned().collect()));
        }
        if is_new {
            // No game depends on this list, so a failed write is not worth a message.
            self.db.set_preference(OPPONENTS, &network.opponents.0).await.ok();
            self.share_opponents();
        }
    }

    pub(super) fn share_opponents(&self) {
        let keys = self.network.iter().flat_map(|network| network.opponents.0.iter().map(|(key, _)| *key));
        self.surroundings.send_modify(|surroundings| surroundings.opponents = keys.collect());
    }
}
