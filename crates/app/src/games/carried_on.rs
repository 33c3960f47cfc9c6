//! What a match that is carried on under a new invite does to the other match, and to the list of people.

use uttt_api::Problem;
use uttt_protocol::Digest;

use super::Games;
use crate::{device::Device, driver::Io, saved::Phase};

/// `changed` may be either match.
pub(super) fn settle(
    changed: Digest,
    games: &mut Games,
    device: &mut Device,
    io: &mut Io,
) -> Result<(), Problem> {
    let Some(facts) = games.loaded(changed).map(|game| game.facts(io.now.date)) else { return Ok(()) };
    if let Some(from) = &facts.metadata.stopping.carried_from
        && from.lost > 0
        && facts.phase.is_unfinished()
        && let Some(old_key) = from.keys.get(usize::from(from.lost))
        && let Some(new_key) = facts.table().seats().get(usize::from(from.lost))
    {
        device.people.change_key(*old_key, *new_key, io);
    }
    // The key was not lost after all, so the game goes on where it was.
    if let Some(next) = facts.metadata.stopping.call_off.and_then(|notice| notice.next)
        && facts.call_off().is_none()
        && games.find(&next.to_string(), io).is_ok_and(|found| {
            let next = found.facts();
            next.phase == Phase::Lobby && next.metadata.stopping.carried_from.is_some()
        })
    {
        let lobby = games.load(next, device, io)?;
        // Loading it reads its mail, in which the last seat may be taken.
        if lobby.facts(io.now.date).phase == Phase::Lobby {
            lobby.change_metadata(|metadata| metadata.flags.abandoned = true, None, device, io)?;
            games.show_instead_of(next, changed, device, io);
        }
    }
    Ok(())
}
