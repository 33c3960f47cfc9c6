//! The one transaction that brings storage up to date with a loaded game.

use uttt_api::Problem;
use uttt_protocol::{Act, Digest};
use uttt_store::{GameWrite, Status};

use super::{
    noting,
    scene::{Scene, facts},
};
use crate::{
    facts::Dates,
    io::Io,
    notes::Notes,
    stored::{Stored, Written},
};

/// A write that has succeeded, and what the game is to be from now on.
pub(super) struct Commit {
    pub write: GameWrite,
    pub notes: Notes,
    pub dates: Dates,
    pub has_entries: bool,
    pub has_new_status: bool,
    pub rematch: Option<Digest>,
}

/// Writes all that storage lacks, with the game `along`. `None` if it lacks nothing.
pub(super) fn save(
    scene: &Scene<'_>,
    is_stopped: bool,
    written: &Written,
    along: Option<&Stored>,
    io: &mut Io,
) -> Result<Option<Commit>, Problem> {
    let (session, date) = (scene.session, io.now.date);
    let log = session.log();
    let unsaved = written.unsaved_entries(log);
    let has_just_ended =
        unsaved.iter().any(|entry| entry.hash == log.game_hash()) && log.table().ending().is_some();
    let mut notes = noting::up_to_date(scene, has_just_ended, io.now);
    let has_acts = written.lacks_acts(log, session.signed_pending());
    let dates = if has_acts { Dates { last_act: date, ..scene.facts.dates } } else { scene.facts.dates };

    // The rematch is saved with the entry that agrees it, so that no crash can part them.
    let mut rematch = None;
    if !unsaved.is_empty() {
        if is_rematch_followed(scene) {
            rematch = Some(Stored::new(log.next_header(), notes.for_next_game(), date)?);
        }
        // A game that goes on after an undo starts a series of its own.
        notes.next = None;
    }

    let Some(own) = written.write_for(&facts(session, &notes, dates, is_stopped, date)) else {
        return Ok(None);
    };
    let has_newcomer = unsaved.iter().any(|entry| matches!(entry.action.act, Act::Sit { .. }));
    let mut writes = vec![GameWrite { played: has_acts && scene.is_shown || has_newcomer, ..own }];
    for new in rematch.iter().chain(along) {
        // A device that was restored from an old copy may have the rematch already.
        if io.storage(|storage| storage.row(&new.log.id().to_string()))?.is_none() {
            writes.extend(new.write(date));
        }
    }
    io.write(&writes)?;

    let write = writes.swap_remove(0);
    let has_new_status = written.status() != Some(write.row.status);
    if has_just_ended || has_new_status && write.row.status == Status::Finished {
        io.upkeep(|storage| storage.fold_log());
    }
    let rematch = rematch.map(|rematch| rematch.log.id());
    Ok(Some(Commit { write, notes, dates, has_entries: !unsaved.is_empty(), has_new_status, rematch }))
}

/// A spectator goes on to a rematch only while they are looking.
fn is_rematch_followed(scene: &Scene<'_>) -> bool {
    scene.facts.table().rematch_agreed() && (scene.session.seat().is_some() || scene.is_shown)
}
