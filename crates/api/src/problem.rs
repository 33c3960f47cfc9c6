use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uttt_rules::Refusal;

/// An error as a code with values. The words for it are the front end's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub code: Code,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, String>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    // A click that the rules refuse. `WrongBoard` and `BoardClosed` carry `board`.
    GameOver,
    NoSuchTile,
    NotACell,
    MustPickBoard,
    WrongBoard,
    CellTaken,
    BoardClosed,

    // An action that the table refuses.
    NoSeat,
    NotYourTurn,
    NotStarted,
    NotOver,
    OfferOpen,
    NoOffer,
    TooManyOffers,
    NothingToTakeBack,
    WrongKindOfGame,
    Busy,
    MatchStopped,
    /// The action crossed another player's, and no longer applied.
    Overtaken,
    NothingToRedo,
    /// The engine does not help with a network match that is still being played.
    NoHelpInMatch,

    // Saving. These carry `path`, but for `GameDamaged`, which carries `game`. `Unwritable` carries `detail`
    // too, and `DatabaseKeptAside` how many games were `saved` and `lost`.
    FolderInUse,
    DiskFull,
    Unwritable,
    DatabaseNewer,
    DatabaseDamaged,
    DatabaseKeptAside,
    GameDamaged,

    // Requests. `BadRequest` carries `detail`.
    BadRequest,
    NoSuchGame,
    NoOpenGame,
    NothingToContinue,
    /// An unfinished network match must be abandoned first.
    StillPlaying,

    // Records. Those about a place carry `line` and `text`; those about a move, its `number` too.
    RecordTooLarge,
    RecordEmpty,
    RecordNotText,
    RecordIsBackup,
    GameLinkDamaged,
    GameLinkNewer,
    RecordBadTag,
    RecordBadSetting,
    RecordUnreadableMove,
    RecordOutOfTurn,
    /// Carries `reason` too: the code of the refusal in kebab case, and that one's values.
    RecordIllegalMove,
    RecordRepeatedTag,
    /// Carries `key` too: the setting that seems meant.
    RecordMisspeltSetting,
    RecordUnreadableResult,
    RecordConflictingResult,
    /// A result stands between two games, and could be either's.
    RecordAmbiguousResult,
    RecordUnclosedComment,
    RecordUnclosedVariation,
    /// A position, without the moves that led to it.
    RecordPosition,
    RecordGameTooLong,

    // Backups.
    NotABackup,
    BackupCutShort,
    BackupDamaged,
    BackupNewer,
    BackupTooLarge,
    /// The device would hold more keys than it may.
    BackupTooManyKeys,

    // Invites.
    NotAnInvite,
    InviteTooLong,
    InviteCutShort,
    InviteDamaged,
    InviteNewer,
    InviteExpired,
    OwnInvite,
    /// The invite names relays, and `lan_only` was set.
    OnlineInvite,

    // The network. `BadAddress`, `BadNodeAddress` and `CannotListen` carry `detail`.
    BadAddress,
    BadNodeAddress,
    /// Online play has been asked for with no relay and no bootstrap node to use.
    NoWayOnline,
    CannotListen,
    PeerNewer,
    UnknownMatch,
    WrongSecret,
    Declined,
    TableFull,
    /// The match was saved with a key that this device does not have.
    SeatLost,
    /// Another device with the same key was restored later, and plays in this one's place.
    SeatsMoved,
    /// The match has gone on from the position that this device has.
    CatchingUp,
    /// The players have different moves. Carries `moves`, the number that they have in common.
    Forked,
    /// The other device failed our checks. Carries `fault` and `moves`.
    PeerFault,
    /// The other device says that we failed its checks. Carries `fault` and `moves`.
    PeerRefused,
    /// A relay's reservation cannot be used, because this device's clock is ahead of the relay's.
    ClockWrong,

    /// The player in `seat` left before every seat was taken, which ends a match with no result.
    LobbyClosed,
    /// The player in `seat` has ended the match with no result.
    NoResult,
    /// The same, and they carry the game on with a new invite.
    CarriedOn,
    /// This device's player is not waiting for a move, or has not waited long enough.
    TooEarlyToEnd,
    /// This device left the match, or was turned away, before it had a seat. It may `Join` again.
    NotInMatch,

    /// Carries `detail`.
    BadMailbox,
    NoSuchPerson,
    /// The opponent declined, which closed the lobby. Carries `name`, which may be empty.
    ChallengeDeclined,
    /// The challenge was withdrawn, or has been answered already.
    ChallengeGone,

    /// The game was set to allow no hint and no undo.
    NoHelpInGame,
    /// The other player still has time or grace, or this device cannot be sure that they have not moved.
    TooEarlyToClaim,
    /// A reaction reaches an older app only over a link.
    NotLinked,
    /// Days for each move need a match between phones.
    DaysOnOnePhone,

    // Messages. All but the first two carry `limit`.
    MessageEmpty,
    MessagesTooFast,
    MessageTooLong,
    TooManyMessages,
    /// Too many have yet to be received.
    MessagesWaiting,

    // In a browser. `BrowserRefuses` carries `detail`.
    BrowserFull,
    BrowserRefuses,
    /// The games were saved by a later version of the site.
    BrowserNewer,
    BrowserCleared,
    BrowserDisconnected,
    /// Some of what it stores cannot be read, and is passed over.
    BrowserDamaged,
    OtherTab,
    /// A part of the site could not be loaded.
    PartMissing,
    /// The invite has no mailboxes, and this browser has no other way to its host.
    InviteNotByPost,
    /// Watching needs a link to the host, and one of the two is a browser that can have none.
    CannotWatch,
}

impl Problem {
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.insert(name.to_owned(), value.to_string());
        self
    }
}

impl Code {
    /// Whether something came from a newer version than this.
    pub fn asks_for_update(self) -> bool {
        matches!(
            self,
            Self::BackupNewer
                | Self::BrowserNewer
                | Self::GameLinkNewer
                | Self::InviteNewer
                | Self::PeerNewer
        )
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self { code, values: BTreeMap::new() }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::GameOver => Code::GameOver.into(),
            Refusal::NoSuchTile => Code::NoSuchTile.into(),
            Refusal::NotACell => Code::NotACell.into(),
            Refusal::MustPickBoard => Code::MustPickBoard.into(),
            Refusal::CellTaken => Code::CellTaken.into(),
            Refusal::WrongBoard { board } => Self::from(Code::WrongBoard).with("board", board),
            Refusal::BoardClosed { board } => Self::from(Code::BoardClosed).with("board", board),
        }
    }
}
