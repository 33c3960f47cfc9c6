//! A game that was moved to the network is put aside once its match begins, unless it has gone on here.

use uttt_api::Problem;
use uttt_protocol::Digest;

use super::Games;
use crate::{device::Device, driver::Io, saved::Metadata};

/// `id` may be the match.
pub(super) fn settle(id: Digest, games: &mut Games, device: &mut Device, io: &mut Io) -> Result<(), Problem> {
    let Some(moved) = games.loaded(id).map(|game| game.facts(io.now.date)) else {
        return Ok(());
    };
    let Some(original) = moved.metadata.lineage.moved_from else { return Ok(()) };
    if !moved.table().has_started() {
        return Ok(());
    }
    let opening = moved.log.header().opening.clone();
    let is_as_it_was = games.find(&original.to_string(), io).is_ok_and(|found| {
        let facts = found.facts();
        facts.phase.is_unfinished() && facts.table().clicks().eq(opening)
    });
    if is_as_it_was {
        let put_aside = |metadata: &mut Metadata| {
            metadata.flags.abandoned = true;
            metadata.lineage.next = Some(id);
        };
        games.load(original, device, io)?.change_metadata(put_aside, None, device, io)?;
        games.show_instead_of(original, id, device, io);
    }
    let forget_original = |metadata: &mut Metadata| metadata.lineage.moved_from = None;
    games.load(id, device, io)?.change_metadata(forget_original, None, device, io)
}
