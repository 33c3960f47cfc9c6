//! A rematch begins as soon as this device has signed the last agreement to it, so that its player can move first.
//! Here it is confirmed once that act is in the log, or dropped if the act is overtaken.

use uttt_api::{Code, Problem};
use uttt_protocol::Digest;

use super::Games;
use crate::{device::Device, driver::Io};

/// `changed` may be the rematch, or the match before it.
pub(super) fn settle(
    changed: Digest,
    games: &mut Games,
    device: &mut Device,
    io: &mut Io,
) -> Result<(), Problem> {
    let unconfirmed = games.all().filter_map(|game| Some((game.id(), game.unconfirmed_after()?)));
    let affected: Vec<_> =
        unconfirmed.filter(|&(rematch, before)| changed == rematch || changed == before).collect();
    for (rematch, before) in affected {
        let (next, is_confirmed) = match games.copy_of(before, io) {
            Ok(game) => (game.facts(io.now.date).next_game(), game.log.table().rematch_agreed()),
            // The host's answer will tell.
            Err(problem) if matches!(problem.code, Code::NoSuchGame | Code::GameDamaged) => {
                (Some(rematch), true)
            }
            Err(problem) => return Err(problem),
        };
        if next != Some(rematch) {
            drop_rematch(rematch, next.unwrap_or(before), games, device, io)?;
        } else if is_confirmed {
            games.load(rematch, device, io)?.confirm_rematch(device, io);
        }
    }
    Ok(())
}

fn drop_rematch(
    rematch: Digest,
    instead: Digest,
    games: &mut Games,
    device: &mut Device,
    io: &mut Io,
) -> Result<(), Problem> {
    let has_acts = games.loaded(rematch).is_some_and(|game| game.facts(io.now.date).shown.seq() > 0);
    if games.find(&instead.to_string(), io).is_ok() {
        games.show_instead_of(rematch, instead, device, io);
    }
    io.storage(|storage| storage.delete(&rematch.to_string()))?;
    games.unload(rematch);
    if has_acts {
        io.problem(Code::Overtaken);
    }
    Ok(())
}
