use serde::{Deserialize, Serialize};

/// Why a peer's message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    UnknownMatch,
    WrongSecret,
    Declined,
    TableFull,
    /// The sender must say hello first.
    NotGreeted,
    /// Another entry took the number. The sender signs again if its act still applies.
    Overtaken,
    NotYourSeat,
    NotYourTurn,
    IllegalAct,
    BadSignature,
    WrongPatch,
    WrongHash,
    /// The two logs hold different entries at one number.
    Diverged,
    BadHeader,
    NewerVersion,
    Malformed,
    TooLarge,
    TooFast,
    /// A reason from a later version.
    #[serde(other)]
    Other,
}

impl Fault {
    /// Whether it means that the two sides no longer agree on the game itself.
    pub(crate) fn is_disagreement(self) -> bool {
        use Fault::*;
        matches!(
            self,
            NotYourSeat | NotYourTurn | IllegalAct | BadSignature | WrongPatch | WrongHash | Diverged
        )
    }

    /// Whether it means that the host will not have this guest.
    pub fn is_turning_away(self) -> bool {
        matches!(self, Self::UnknownMatch | Self::WrongSecret | Self::Declined | Self::TableFull)
    }
}
