//! The one transaction that brings storage up to date with a loaded game.

use crate::saved::{Facts, PLAYING};
use uttt_api::Problem;
use uttt_protocol::{Act, Digest};
use uttt_store::{GameWrite, Status};

use super::{
    context::{GameContext, facts_of},
    metadata_updates,
};
use crate::{
    driver::Io,
    saved::{Metadata, OnDisk, StoredGame, Timestamps},
};

/// A write that has succeeded, and what the game is to be from now on.
pub(super) struct Saved {
    pub write: GameWrite,
    pub metadata: Metadata,
    pub timestamps: Timestamps,
    pub has_acts: bool,
    pub has_new_status: bool,
    pub rematch: Option<Digest>,
}

/// Writes all that storage lacks, with the game `along`. `None` if it lacks nothing.
pub(super) fn save(
    context: &GameContext<'_>,
    is_stopped: bool,
    on_disk: &OnDisk,
    along: Option<&StoredGame>,
    io: &mut Io,
) -> Result<Option<Saved>, Problem> {
    let (session, date) = (context.session, io.now.date);

    let unsaved_acts = session.unsaved();
    let has_acts = unsaved_acts.is_some();
    let unsaved = unsaved_acts.map_or(&[][..], |unsaved| unsaved.entries);
    let was_playing = on_disk.status().is_some_and(|status| PLAYING.contains(&status));
    let has_just_ended = was_playing && session.shown().table().ending().is_some();
    let mut metadata = metadata_updates::up_to_date(context, has_just_ended, io.now);
    let is_just_called_off = was_playing && context.facts.call_off().is_some();
    let timestamps = if has_acts || is_just_called_off {
        Timestamps { last_act: date, ..context.facts.timestamps }
    } else {
        context.facts.timestamps
    };

    // The rematch is saved with the act that agrees it, so that no crash can part them.
    let mut rematch = None;
    if has_acts && is_rematch_followed(context) {
        rematch = Some(rematch_of(&context.facts, &metadata, date)?);
    }
    if !unsaved.is_empty() {
        // A game that goes on after an undo starts a series of its own.
        metadata.lineage.next = None;
    }

    let message_pages = metadata.messages.take_pages();
    let Some(mut own) =
        on_disk.write_for(&facts_of(session, &metadata, timestamps, is_stopped, date), unsaved)
    else {
        return Ok(None);
    };
    on_disk.add_message_pages(&mut own, message_pages);
    let has_newcomer = unsaved.iter().any(|entry| matches!(entry.action.act, Act::Sit { .. }));
    let mut writes = vec![GameWrite { played: has_acts && context.is_shown || has_newcomer, ..own }];
    for new in rematch.iter().chain(along) {
        // A device that was restored from an old copy may have the rematch already.
        if io.storage(|storage| storage.row(&new.log.id().to_string()))?.is_none() {
            writes.extend(new.write(date));
        }
    }
    io.write(&writes)?;

    let write = writes.swap_remove(0);
    let has_new_status =
        on_disk.row().is_none_or(|old| old.status != write.row.status || old.result != write.row.result);
    if has_just_ended || has_new_status && write.row.status == Status::Finished {
        io.best_effort(|storage| storage.checkpoint());
    }
    let rematch = rematch.map(|rematch| rematch.log.id());
    Ok(Some(Saved { write, metadata, timestamps, has_acts, has_new_status, rematch }))
}

fn rematch_of(facts: &Facts<'_>, metadata: &Metadata, date: i64) -> Result<StoredGame, Problem> {
    let mut next = metadata.for_next_game();
    next.lineage.false_draws += u32::from(facts.shown.passes_on_false_draw());
    if !facts.log.table().rematch_agreed() {
        next.lineage.unconfirmed_after = Some(facts.log.id());
    }
    StoredGame::new(facts.shown.next_header(), next, date)
}

/// A spectator goes on to a rematch only while they are looking.
fn is_rematch_followed(context: &GameContext<'_>) -> bool {
    context.facts.table().rematch_agreed() && (context.session.seat().is_some() || context.is_shown)
}
