//! Why a match stands still.

use uttt_api::{Code, Problem};
use uttt_protocol::{Ending, Session};

use super::turned_away;
use crate::{
    device::Device,
    problems,
    saved::{Marks, Metadata},
};

/// `obstacle` is a reason that the protocol cannot see.
pub(super) fn of(
    session: &Session,
    metadata: &Metadata,
    obstacle: Option<Code>,
    device: &Device,
) -> Option<Problem> {
    let table = session.shown().table();
    if metadata.membership.was_declined
        && let Some(opponent) = metadata.membership.challenged
    {
        return Some(Problem::from(Code::ChallengeDeclined).with("name", device.people.name(&opponent)));
    }
    if !table.has_started()
        && let Some(Ending::Resigned { seat }) = table.ending()
    {
        let marks = Marks::new(session.log().header().settings, metadata.membership.host_mark);
        return Some(Problem::from(Code::LobbyClosed).with("seat", marks.of(seat)));
    }
    if let Some(notice) = metadata.stopping.standing(table) {
        let marks = Marks::new(session.log().header().settings, metadata.membership.host_mark);
        let code = if notice.next.is_some() { Code::CarriedOn } else { Code::NoResult };
        return Some(Problem::from(code).with("seat", marks.of(notice.by)));
    }
    if let Some(obstacle) = obstacle {
        return Some(obstacle.into());
    }
    if let Some(moves) = session.shared_clicks() {
        return Some(Problem::from(Code::Forked).with("moves", moves));
    }
    if let Some(halt) = session.halt() {
        return Some(problems::of_halt(halt, table.state().moves()));
    }
    if let Some(reason) = metadata.membership.turned_away {
        return Some(turned_away::code(reason).into());
    }
    let has_left = !table.is_local() && metadata.flags.abandoned && session.seat().is_none();
    has_left.then(|| Code::NotInMatch.into())
}
