//! A match that has forked is put aside once its players have begun another from the position that they share.

use uttt_api::Problem;
use uttt_protocol::Digest;
use uttt_sorted::SortedSet;

use super::Games;
use crate::{
    device::Device,
    driver::Io,
    saved::{Facts, Phase},
};

/// `changed` may be the new match.
pub(super) fn settle(
    changed: Digest,
    games: &mut Games,
    device: &mut Device,
    io: &mut Io,
) -> Result<(), Problem> {
    let date = io.now.date;
    let Some(new) = games.loaded(changed).filter(|game| game.is_match()).map(|game| game.facts(date)) else {
        return Ok(());
    };
    if new.phase != Phase::Playing || new.log.seq() >= u32::from(new.log.header().settings.players()) {
        return Ok(());
    }
    let forked =
        games.all().filter(|game| game.has_forked()).find(|old| is_carried_on_in(&old.facts(date), &new));
    let Some(old) = forked.map(|game| game.id()) else { return Ok(()) };
    games.load(old, device, io)?.change_metadata(
        |metadata| metadata.flags.abandoned = true,
        None,
        device,
        io,
    )?;
    games.show_instead_of(old, changed, device, io);
    Ok(())
}

fn is_carried_on_in(old: &Facts<'_>, new: &Facts<'_>) -> bool {
    let players = |facts: &Facts<'_>| facts.table().seats().iter().copied().collect::<SortedSet<_>>();
    let opening = &new.log.header().opening;
    old.phase.is_unfinished()
        && players(old) == players(new)
        && old.metadata.copies.shared_clicks.is_some_and(|shared| (shared > 0) != opening.is_empty())
        && old.table().clicks().take(opening.len()).eq(opening.iter().copied())
}
