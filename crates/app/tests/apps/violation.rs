//! The ways in which an app can fail the simulation.

use uttt_protocol::{Act, Fault};

#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "the values are printed with a failure")]
pub enum Violation {
    DifferentEntriesConfirmed,
    ConfirmedEntryLost,
    AppliedTwice(Act),
    ReleasedBeforeSaved,
    PlayedAfterStandingDown,
    /// The phones of a match neither agree, nor all say that it has forked.
    CopiesUnsettled(String),
    SignedUnasked(Act),
    HonestMatchHalted(Fault),
    AnsweredOutOfTurn,
    Unanswered,
    DeadBoard,
    ListDisagrees(String),
    ResultWithoutGame,
    SocketUnasked,
    NeverRests,
    StillThinking(usize),
    Undelivered(String),
    EndingNeverArrived(String),
    Mistimed(String),
    WrongOptions(String),
    EndedUnfairly(String),
    EndingsDiffer(String),
    FlagDispatched,
    WrongMessage(String),
    FalseStatus(String),
    LostThoughInTime(String),
}

pub type Verdict = Result<(), Violation>;

pub fn require(holds: bool, violation: Violation) -> Verdict {
    if holds { Ok(()) } else { Err(violation) }
}
