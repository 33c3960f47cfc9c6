//! Between what a player asks for and what the log holds.

use uttt_api::{Action, Code, Problem};
use uttt_protocol::Act;

pub(super) fn act(action: Action) -> Result<Act, Problem> {
    Ok(match action {
        Action::Click { tile_id } => Act::Click { tile_id },
        Action::Resign => Act::Resign,
        Action::Offer { kind } => Act::Offer { kind },
        Action::Accept => Act::Accept,
        Action::Decline => Act::Decline,
        Action::Undo => Act::Undo,
        Action::Claim => Act::Claim,
        Action::Redo | Action::ResignFor { .. } | Action::AgreeDraw | Action::Flag => {
            return Err(Code::WrongKindOfGame.into());
        }
    })
}

pub(super) fn action(act: Act) -> Option<Action> {
    Some(match act {
        Act::Sit { .. } => return None,
        Act::Click { tile_id } => Action::Click { tile_id },
        Act::Resign => Action::Resign,
        Act::Offer { kind } => Action::Offer { kind },
        Act::Accept => Action::Accept,
        Act::Decline => Action::Decline,
        Act::Undo => Action::Undo,
        Act::Flag => Action::Flag,
        Act::Claim => Action::Claim,
    })
}
