//! A person's action as acts in the log. Undo and Redo step over the computer's turns.

use std::time::Duration;
use uttt_protocol::Header;

use uttt_api::{Action, Code, Problem};
use uttt_protocol::{Act, OfferKind, Session};

use super::{
    clock::TurnClock,
    computer::{can_reopen, can_undo, level_in_turn},
};
use crate::{problems, saved::Metadata};

pub(super) fn apply(
    action: Action,
    session: &mut Session,
    metadata: &Metadata,
    clock: Option<&TurnClock>,
    now: Duration,
) -> Result<(), Problem> {
    let is_computers_turn = |session: &Session| level_in_turn(session.log().table(), metadata).is_some();
    let make = |session: &mut Session, act: Act, used_ms: Option<u32>| {
        session.act_in_time(act, used_ms, now).map_err(problems::of_refusal)
    };
    let (table, used_ms) = (session.shown().table(), clock.map(TurnClock::used_ms));
    let seats = 0..table.state().settings().players();
    match action {
        Action::Undo | Action::Redo if metadata.options.no_help => Err(Code::NoHelpInGame.into()),
        Action::Offer { kind: OfferKind::TakeBack } if metadata.options.no_help => {
            Err(Code::NoHelpInGame.into())
        }
        // An older app does not know of the option, and may still ask.
        Action::Accept if metadata.options.no_help && is_take_back_offered(session) => {
            Err(Code::NoHelpInGame.into())
        }
        Action::Undo if table.is_local() => {
            if !can_undo(session.log(), metadata) {
                return Err(Code::NothingToTakeBack.into());
            }
            if can_reopen(session.log(), metadata) {
                return make(session, Act::Reopen, None);
            }

            // The turn that it cuts short is paid for. A game that began under the older rule cannot say so.
            let is_charged = session.log().header().version >= Header::TIMED_VERSION;
            make(session, Act::Undo, if is_charged { used_ms } else { None })?;
            while is_computers_turn(session) {
                make(session, Act::Undo, None)?;
            }
            Ok(())
        }
        Action::Redo => {
            let tile_id = table.next_to_redo().ok_or(Code::NothingToRedo)?;
            make(session, Act::Click { tile_id }, used_ms)?;
            while let Some(tile_id) = session.log().table().next_to_redo()
                && is_computers_turn(session)
            {
                make(session, Act::Click { tile_id }, used_ms.and(Some(0)))?;
            }
            Ok(())
        }
        _ if metadata.stated_winner(session.log().seq()).is_some() => Err(Code::GameOver.into()),
        Action::ResignFor { seat } if metadata.options.computer(seat).is_some() => Err(Code::NoSeat.into()),
        Action::ResignFor { seat } => session.act_for(seat, Act::Resign).map_err(problems::of_refusal),
        Action::AgreeDraw if metadata.options.has_computer() => Err(Code::WrongKindOfGame.into()),
        Action::AgreeDraw => {
            for seat in seats {
                session.act_for(seat, Act::Offer { kind: OfferKind::Draw }).map_err(problems::of_refusal)?;
            }
            Ok(())
        }

        _ if is_computers_turn(session) && table.ending().is_none() => Err(Code::NotYourTurn.into()),
        Action::Click { tile_id } => make(session, Act::Click { tile_id }, used_ms),
        Action::Resign => make(session, Act::Resign, None),
        Action::Offer { kind } => make(session, Act::Offer { kind }, None),
        Action::Accept => make(session, Act::Accept, None),
        Action::Decline => make(session, Act::Decline, None),
        Action::Undo => make(session, Act::Undo, None),
        Action::Claim => make(session, Act::Claim, None),
        Action::Flag | Action::Dispute => Err(Code::WrongKindOfGame.into()),
    }
}

fn is_take_back_offered(session: &Session) -> bool {
    session.shown().table().offer().is_some_and(|offer| offer.kind == OfferKind::TakeBack)
}
