//! A guest that gets no place at the table. The reason is saved, since the host says it only once.

use uttt_api::{Code, TurnedAway};
use uttt_protocol::{Fault, Session};

use crate::saved::Metadata;

/// Puts such a guest out of the match, which is news until its player has seen it.
pub(super) fn record(metadata: &mut Metadata, session: &Session) {
    if session.seat().is_some() {
        metadata.membership.turned_away = None;
        return;
    }
    // Someone who has left needs no reason.
    if metadata.flags.abandoned {
        return;
    }
    let Some(reason) = reason(session, metadata.membership.watch) else { return };
    metadata.membership.turned_away = Some(reason);
    metadata.flags.abandoned = true;
    metadata.flags.unseen |= !metadata.membership.watch;
}

fn reason(session: &Session, only_watches: bool) -> Option<TurnedAway> {
    let table = session.log().table();
    if !only_watches && !table.has_started() && table.ending().is_some() {
        return Some(TurnedAway::LobbyClosed);
    }
    match session.halt()?.fault {
        Fault::TableFull => Some(TurnedAway::TableFull),
        Fault::Declined => Some(TurnedAway::Declined),
        Fault::UnknownMatch => Some(TurnedAway::UnknownMatch),
        Fault::WrongSecret => Some(TurnedAway::WrongSecret),
        _ => None,
    }
}

pub(super) fn code(reason: TurnedAway) -> Code {
    match reason {
        TurnedAway::TableFull => Code::TableFull,
        TurnedAway::LobbyClosed => Code::LobbyClosed,
        TurnedAway::Declined => Code::Declined,
        TurnedAway::UnknownMatch => Code::UnknownMatch,
        TurnedAway::WrongSecret => Code::WrongSecret,
    }
}
