//! A person's action as acts in the log. Undo and Redo step over the computer's turns.

use std::time::Duration;

use uttt_api::{Action, Code, Problem};
use uttt_protocol::{Act, Session};

use super::computer::{can_undo, level_in_turn};
use crate::{convert, notes::Notes, problems};

pub(super) fn take(
    action: Action,
    session: &mut Session,
    notes: &Notes,
    now: Duration,
) -> Result<(), Problem> {
    let is_computers_turn = |session: &Session| level_in_turn(session.log().table(), notes).is_some();
    let make = |session: &mut Session, act: Act| session.act(act, now).map_err(problems::of_refusal);
    let table = session.log().table();
    match action {
        Action::Undo if table.is_local() => {
            if !can_undo(table, notes) {
                return Err(Code::NothingToTakeBack.into());
            }
            make(session, Act::Undo)?;
            while is_computers_turn(session) {
                make(session, Act::Undo)?;
            }
            Ok(())
        }
        Action::Redo => {
            let tile_id = table.next_to_redo().ok_or(Code::NothingToRedo)?;
            make(session, Act::Click { tile_id })?;
            while let Some(tile_id) = session.log().table().next_to_redo()
                && is_computers_turn(session)
            {
                make(session, Act::Click { tile_id })?;
            }
            Ok(())
        }
        _ if notes.stated.is_some_and(|stated| stated.seq == session.log().seq()) => {
            Err(Code::GameOver.into())
        }
        _ if is_computers_turn(session) && table.ending().is_none() => Err(Code::NotYourTurn.into()),
        _ => make(session, convert::act(action)?),
    }
}
