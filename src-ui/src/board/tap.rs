//! What a tap on a tile means.

use uttt_api::{Code, Problem};
use uttt_rules::{Refusal, RuleSet, TileId};

use super::play::{Mode, Play};
use crate::text::{t, words};

#[derive(Debug, PartialEq, Eq)]
pub enum Tap {
    Ignored,
    Zoom,
    /// The board does not show the position that a move would be made in, so the tap only brings that back.
    ReturnToPresent,
    /// With the words that say why.
    Refused(String),
    /// The move waits for a second tap.
    Select,
    Move,
}

pub fn interpret(play: &Play, tile: TileId, is_double_tap: bool, confirms_moves: bool) -> Tap {
    // A double tap on the cell just played needs no explaining.
    let is_repeat = is_double_tap && play.game.state.last_move() == Some(tile);
    if is_repeat || play.input.unanswered.is_some() {
        Tap::Ignored
    } else if play.zooms_to(tile) {
        Tap::Zoom
    } else if play.mode == Mode::ReadOnly {
        Tap::Ignored
    } else if play.viewport.past.is_some() || play.viewport.lingering.is_some() {
        Tap::ReturnToPresent
    } else if let Some(text) = refusal(play, tile) {
        Tap::Refused(text)
    } else if confirms_moves && play.mode != Mode::Study && play.input.selected != Some(tile) {
        Tap::Select
    } else {
        Tap::Move
    }
}

fn refusal(play: &Play, tile: TileId) -> Option<String> {
    let (game, table) = (&play.game, &play.game.table);
    let code = match game.state.check_click(tile) {
        _ if table.outcome.is_some() && play.mode != Mode::Study => Code::GameOver,
        _ if table.stopped_by().is_some() => Code::MatchStopped,
        _ if table.status.progress == uttt_api::Progress::CatchingUp => Code::CatchingUp,
        _ if table.network.is_some() && table.my_seat().is_none() => Code::NoSeat,

        _ if !game.is_my_turn() && play.mode != Mode::Study => Code::NotYourTurn,
        Ok(()) => return None,
        // The page shows no ids, so these two have words of their own.
        Err(Refusal::WrongBoard { .. }) if game.state.settings().rules() == RuleSet::Pick => {
            return Some(t!("tap-wrong-board-pick"));
        }
        Err(Refusal::WrongBoard { .. }) => return Some(t!("tap-wrong-board")),
        Err(Refusal::BoardClosed { .. }) => return Some(t!("tap-board-closed")),
        Err(refusal) => Problem::from(refusal).code,
    };
    Some(words().problem(&code.into()))
}
