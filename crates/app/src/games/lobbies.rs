//! This device's open lobbies, of which an opponent or a moved game has only one.

use uttt_api::Problem;
use uttt_protocol::{Digest, PlayerKey};
use uttt_sorted::SortedSet;

use super::Shared;
use crate::saved::Phase;

/// The lobbies that challenge `opponent`, and that nobody has joined.
pub(crate) fn meant_for(opponent: PlayerKey, shared: &mut Shared) -> SortedSet<Digest> {
    let Shared { games, device, io, .. } = shared;
    let mut ids: SortedSet<Digest> = games.all().map(|game| game.id()).collect();
    // The last one that was sent may not be loaded.
    ids.extend(device.people.get(&opponent).and_then(|about| about.challenged_to));
    ids.retain(|id| {
        games.find(&id.to_string(), io).is_ok_and(|found| {
            let lobby = found.facts();
            lobby.challenged() == Some(opponent) && lobby.table().seats().len() == 1
        })
    });
    ids
}

/// Cancels those of `ids` that are still lobbies, and takes them off the lists. Another game has their place.
pub(crate) fn discard(ids: impl IntoIterator<Item = Digest>, shared: &mut Shared) {
    for id in ids {
        if let Err(problem) = discard_one(id, shared) {
            shared.io.write_failed(problem);
        }
    }
}

fn discard_one(id: Digest, shared: &mut Shared) -> Result<(), Problem> {
    let Shared { games, device, io, .. } = shared;
    if !games.find(&id.to_string(), io).is_ok_and(|found| found.facts().phase == Phase::Lobby) {
        return Ok(());
    }
    // Loading it reads its mail, in which the last seat may be taken.
    let lobby = games.load(id, device, io)?;
    if lobby.facts(io.now.date).phase != Phase::Lobby {
        return Ok(());
    }
    lobby.change_metadata(|metadata| metadata.flags.abandoned = true, None, device, io)?;
    games.hide(id, device, io)
}
