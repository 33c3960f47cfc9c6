//! The inner crates' errors, as the codes that front ends hear.

use std::path::Path;
use uttt_rules::record::link::LinkError;

use uttt_api::{Code, Problem};
use uttt_protocol::{ActRefusal, Fault, Halt, InviteError};
use uttt_rules::{PLAYER_NAMES, Refusal, record::RecordError};
use uttt_store::{Rescue, StoreError};

pub fn of_store(error: StoreError, folder: &Path) -> Problem {
    let is_in_browser = folder.as_os_str().is_empty();
    let problem: Problem = match error {
        StoreError::InUse if is_in_browser => Code::OtherTab.into(),
        StoreError::Newer(_) if is_in_browser => Code::BrowserNewer.into(),
        StoreError::DiskFull if is_in_browser => Code::BrowserFull.into(),
        StoreError::Unwritable(detail) if is_in_browser => {
            Problem::from(Code::BrowserRefuses).with("detail", detail)
        }
        StoreError::Cleared => Code::BrowserCleared.into(),
        StoreError::Disconnected => Code::BrowserDisconnected.into(),
        StoreError::InUse => Code::FolderInUse.into(),
        StoreError::Newer(_) => Code::DatabaseNewer.into(),
        StoreError::Damaged => Code::DatabaseDamaged.into(),
        StoreError::GameDamaged => Code::GameDamaged.into(),
        StoreError::DiskFull => Code::DiskFull.into(),
        StoreError::Unwritable(detail) => Problem::from(Code::Unwritable).with("detail", detail),
    };
    problem.with("path", folder.display())
}

pub(crate) fn of_rescue(rescue: &Rescue) -> Problem {
    let lost = if rescue.maybe_more { "unknown".to_owned() } else { rescue.lost.to_string() };
    Problem::from(Code::DatabaseKeptAside)
        .with("path", rescue.kept.display())
        .with("saved", rescue.saved)
        .with("lost", lost)
}

pub(crate) fn of_refusal(refusal: ActRefusal) -> Problem {
    let code = match refusal {
        ActRefusal::Rules(refusal) => return refusal.into(),
        ActRefusal::NoSeat | ActRefusal::AlreadySeated => Code::NoSeat,
        ActRefusal::NotYourTurn => Code::NotYourTurn,
        ActRefusal::NotStarted => Code::NotStarted,
        ActRefusal::TableFull => Code::TableFull,
        ActRefusal::NotOver => Code::NotOver,
        ActRefusal::OfferOpen => Code::OfferOpen,
        ActRefusal::NoOffer => Code::NoOffer,
        ActRefusal::TooManyOffers => Code::TooManyOffers,
        ActRefusal::NothingToTakeBack => Code::NothingToTakeBack,
        ActRefusal::WrongKindOfGame => Code::WrongKindOfGame,
        ActRefusal::WrongTime => Code::GameOver,
        ActRefusal::Busy => Code::Busy,
        ActRefusal::Halted => Code::MatchStopped,
    };
    code.into()
}

/// `moves` is how many clicks the two sides agreed on.
pub(crate) fn of_halt(Halt { fault, reported }: Halt, moves: u32) -> Problem {
    let code = match fault {
        Fault::UnknownMatch => Code::UnknownMatch,
        Fault::WrongSecret => Code::WrongSecret,
        Fault::Declined => Code::Declined,
        Fault::TableFull if reported => Code::TableFull,
        Fault::NewerVersion => Code::PeerNewer,
        _ => {
            let name = serde_json::to_value(fault).unwrap_or_default();
            return Problem::from(if reported { Code::PeerRefused } else { Code::PeerFault })
                .with("fault", name.as_str().unwrap_or_default())
                .with("moves", moves);
        }
    };
    code.into()
}

pub(crate) fn of_invite(error: InviteError) -> Code {
    match error {
        InviteError::NotAnInvite => Code::NotAnInvite,
        InviteError::TooLong => Code::InviteTooLong,
        InviteError::CutShort => Code::InviteCutShort,
        InviteError::Damaged => Code::InviteDamaged,
        InviteError::NewerVersion => Code::InviteNewer,
    }
}

pub(crate) fn of_record(error: RecordError) -> Problem {
    let at = |code: Code, line: usize, text: &dyn ToString| {
        Problem::from(code).with("line", line).with("text", text.to_string())
    };
    let illegal = |line: usize, number: usize, text: &dyn ToString, reason: Refusal| {
        let Problem { code, values } = reason.into();
        let mut problem = at(Code::RecordIllegalMove, line, text).with("number", number);
        problem.values.extend(values);
        problem.with("reason", <&str>::from(code))
    };
    match error {
        RecordError::TooLarge => Code::RecordTooLarge.into(),
        RecordError::BadTag { line, text } => at(Code::RecordBadTag, line, &text),
        RecordError::ConflictingTag { line, key } => at(Code::RecordBadSetting, line, &key),
        RecordError::BadSetting { line, reason } => at(Code::RecordBadSetting, line, &reason.change),
        RecordError::UnreadableMove { line, number, text, notation } => {
            at(Code::RecordUnreadableMove, line, &text)
                .with("number", number)
                .with("example", notation.example())
        }
        RecordError::IllegalMove { line, number, tile, reason } => illegal(line, number, &tile, reason),
        RecordError::IllegalForeignMove { line, number, text, reason, notation, .. } => {
            let problem = illegal(line, number, &text, reason);
            match reason {
                Refusal::WrongBoard { board } | Refusal::BoardClosed { board } => {
                    problem.with("board", notation.board_name(board))
                }
                _ => problem,
            }
        }
        RecordError::OutOfTurn { line, number, text, turn } => at(Code::RecordOutOfTurn, line, &text)
            .with("number", number)
            .with("mark", PLAYER_NAMES[usize::from(turn)]),
        RecordError::UnclosedVariation { line } => at(Code::RecordUnclosedVariation, line, &""),
        RecordError::RepeatedTag { line, name } => at(Code::RecordRepeatedTag, line, &name),
        RecordError::MisspeltSetting { line, name, key } => {
            at(Code::RecordMisspeltSetting, line, &name).with("key", key)
        }
        RecordError::UnreadableResult { line, text } => at(Code::RecordUnreadableResult, line, &text),
        RecordError::ConflictingResult { line, text } => at(Code::RecordConflictingResult, line, &text),
        RecordError::AmbiguousResult { line } => at(Code::RecordAmbiguousResult, line, &""),
        RecordError::UnclosedComment { line } => at(Code::RecordUnclosedComment, line, &""),
        RecordError::Position { line } => at(Code::RecordPosition, line, &""),
        RecordError::GameTooLong { line } => at(Code::RecordGameTooLong, line, &""),
        RecordError::BadLink { reason: LinkError::Damaged, .. } => Code::GameLinkDamaged.into(),
        RecordError::BadLink { reason: LinkError::Newer, .. } => Code::GameLinkNewer.into(),
        RecordError::NotText => Code::RecordNotText.into(),
        RecordError::NoGames => Code::RecordEmpty.into(),
    }
}
