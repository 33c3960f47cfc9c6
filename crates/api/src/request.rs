use serde::{Deserialize, Serialize};
use uttt_rules::{GameState, OfferKind, Reaction, Settings, TileId};

use crate::{GameId, GameOptions, Level, ListFilter, PersonId, RequestId, Topic};

/// A request with an `id` beside its `type`. It is answered with exactly one [`crate::Event::Done`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Asked {
    pub id: RequestId,
    #[serde(flatten)]
    pub request: Request,
}

/// Requests are carried out in order. One game at a time is open, and a request with no `game` is
/// about that one. One that is refused is answered with [`crate::Event::Problem`], unless it is [`Asked`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Asks for `Home`.
    Home,
    /// Replaces the fields of the preferences that `changes` has, and saves them.
    Prefer {
        changes: serde_json::Map<String, serde_json::Value>,
    },
    /// Starts and opens a game on one phone.
    NewLocal {
        #[serde(flatten)]
        options: GameOptions,
        /// By seat.
        #[serde(default)]
        names: Vec<String>,
        /// Whether to delete the earlier games on this phone that were started, and never played in.
        #[serde(default)]
        replaces_blank: bool,
    },
    /// Starts and opens a match between phones, with this device as its host.
    Host {
        #[serde(flatten)]
        options: GameOptions,
        /// The host's seat, which is its mark.
        #[serde(default)]
        seat: u8,
        /// Whether to be reachable through relays and mailboxes too.
        #[serde(default)]
        online: bool,
        /// Whom to challenge. They are sent the invite, nearby or by post.
        #[serde(default)]
        opponent: Option<PersonId>,
    },
    /// Opens a new lobby, for anyone, in place of the open one that has closed. It has the same options and
    /// seat, and is online if that one was.
    HostAgain,
    /// Lets the open match use relays and mailboxes from now on.
    GoOnline,
    /// Plays on from this device after [`crate::Code::SeatsMoved`]. The other device stands down once it learns so.
    TakeSeatsBack,
    /// Opens the unfinished game that was on screen last; with `or_latest`, failing that, the latest of any kind.
    /// That flag also lets it be a lobby with mailboxes, since someone may have joined by post.
    Continue {
        #[serde(default)]
        or_latest: bool,
    },
    /// Opens a saved game, or sends the open one's snapshot again.
    Open {
        game: GameId,
    },
    /// Leaves the open game, saved. A network match goes on syncing.
    Close,
    Dispatch {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
        action: Action,
    },
    /// Stops or starts the open local game's clock. A click starts it too.
    PauseClock {
        paused: bool,
    },
    /// Starts the open local game over. The old attempt is kept, but not continued. A game that is over, or
    /// allows no help, refuses.
    Restart,
    /// Starts the next local game of the series, with the first move passed on. If the series has gone
    /// on already, opens its latest game; so does offering a rematch that has been agreed.
    PlayAgain,
    /// Starts a game with the options of the open one, against the level in [`crate::TableView::next_level`].
    NextLevel,
    /// Gives the open game up for good. The other players learn of it when they are next reached.
    /// If it is a lobby that was made by `MoveToNetwork`, the local game opens again.
    Abandon,
    /// Ends the open match with no result, after a week of waiting for a move or in place of a claim. A move that
    /// crosses this, or the word of the other player's phone that it is too early, lets the match go on.
    EndWithNoResult,
    /// Ends the open match with no result, and hosts one that goes on from its position, for a player who has lost
    /// their key. If that has been done already, it opens the new match. After [`crate::Code::Forked`], the new match
    /// begins at the last position that the players share, and each keeps their seat.
    CarryOn {
        /// That player's. It is needed only with three or four players.
        #[serde(default)]
        seat: Option<u8>,
    },
    /// Opens a hot-seat copy of the open game's position.
    CopyToLocal,
    /// Hosts a match from the open local game's position, with its options and the score of its series. That game
    /// is kept until the match begins. It has one lobby at a time.
    MoveToNetwork {
        #[serde(default)]
        seat: u8,
        #[serde(default)]
        online: bool,
    },
    /// Asks for `Hint`, in the open local game.
    Hint,
    /// Asks for `Inbox`, now and whenever it changes.
    WatchInbox,
    /// Asks for the start of a `List`, now and whenever it changes. One list is shown at a time.
    ShowList {
        #[serde(default)]
        filter: ListFilter,
    },
    /// Makes the list that is shown a page longer.
    ShowMore,
    HideList,
    /// Asks for `Replay`. The open game stays open.
    Replay {
        game: GameId,
    },
    /// Asks for `Coached`. If no review of the game by this edition of the coach is kept, one is made, with `Reviewed`
    /// events as it goes. With no game, it stops that.
    Coach {
        #[serde(default)]
        game: Option<GameId>,
        /// Does nothing unless a review is kept, by any edition.
        #[serde(default)]
        only_kept: bool,
    },
    /// Saves the lines that have been tried in a game's replay, in place of those that it had.
    KeepVariations {
        game: GameId,
        /// Each is whole, from the empty board.
        variations: Vec<Vec<TileId>>,
    },
    /// Asks for `Weakness`, which comes once the player's latest games have been reviewed.
    FindWeakness {
        /// Gives that up instead, and frees the engine. The reviews that are complete are kept.
        #[serde(default)]
        stop: bool,
    },
    /// Starts `Candidates` events for a position, or with none, stops them.
    Analyse {
        #[serde(default)]
        position: Option<GameState>,
        /// The saved game that it comes from, which must allow help.
        #[serde(default)]
        game: Option<GameId>,
    },
    /// Asks for `Learning`, now and whenever it changes.
    WatchLearning {
        /// How far the player's time zone is ahead of UTC. It tells when their day ends.
        #[serde(default)]
        utc_offset_minutes: i16,
    },
    /// Asks for `Exercise`, which may come after the request is done.
    Practise {
        topic: Topic,
    },
    /// Asks for `Judged`, which may come after the request is done.
    Judge {
        /// In the last exercise: the right clicks so far, with their replies, and then the one to judge.
        answer: Vec<TileId>,
    },
    /// Says that the last exercise has been solved, or that the player went wrong or took help in it.
    Attempted {
        solved: bool,
    },
    /// Opens a new local game from the position after `moves` clicks of a saved one.
    PlayFrom {
        game: GameId,
        moves: u32,
        #[serde(default)]
        computers: Vec<Option<Level>>,
    },
    /// Reads records, given as `text` or as a file's `bytes`, and saves nothing. Answered with `Reading` as it goes,
    /// and then with `RecordsRead`.
    ReadRecords {
        #[serde(default)]
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bytes: Vec<u8>,
    },
    /// Reads the last records again, taking those that are legal in two notations in this one. Answered as `ReadRecords` is.
    ChooseNotation {
        notation: String,
    },
    /// Saves the games that were read last. Answered with `RecordsSaved`.
    SaveRecords,
    /// Deletes any game but an unfinished network match. Answered with `Deleted`. An ending that the
    /// other players have not had is still delivered.
    Delete {
        game: GameId,
    },
    /// Brings back any of the 32 games deleted last, as long as the app has not been closed.
    Restore {
        game: GameId,
    },
    /// Starts or stops looking for games nearby, which come as `Nearby`.
    Browse {
        on: bool,
    },
    /// Looks up the game of the invite in `text`, which comes as `Invitation`. Empty text stops looking.
    Inspect {
        text: String,
        /// Refuses an invite that names relays, so that the player can be asked first.
        #[serde(default)]
        lan_only: bool,
    },
    /// Joins and opens a game from `Nearby` or `Invitation`, or asks again to join a saved one.
    Join {
        game: GameId,
        #[serde(default)]
        watch: bool,
    },
    /// Answers one of the open match's join requests.
    Admit {
        peer: String,
        accept: bool,
    },
    /// Asks for `People`, now and whenever they change. From then on the app listens for their challenges,
    /// unless the preferences say not to.
    WatchPeople,
    /// Accepting joins the match and opens it.
    AnswerChallenge {
        game: GameId,
        accept: bool,
    },
    /// Takes someone off the list until they are played again. Their games stay.
    Forget {
        person: PersonId,
    },
    /// Someone who is blocked cannot challenge this device, or see or join its lobbies.
    Block {
        person: PersonId,
        blocked: bool,
    },
    /// Reads the mail of every match that is waiting, and posts what is due. Answered with `Synced`.
    Sync,
    /// Sends a message to the other players of the open match.
    Say {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        game: Option<GameId>,
        text: String,
    },
    /// Sends a quick reply. That is a message too, but spectators and older apps also get it, over a link.
    React {
        reaction: Reaction,
    },
    /// Asks for the open match's `Messages`: all of them, or that many of the latest.
    Messages {
        #[serde(default)]
        latest: Option<u32>,
    },
    /// The messages of someone who is muted are kept, but neither shown nor announced.
    Mute {
        person: PersonId,
        muted: bool,
    },
    /// Asks for `Record`: of `game`, else of the open game, else of the latest.
    Export {
        #[serde(default)]
        game: Option<GameId>,
    },
    /// Asks for a `Record` whose text is a uttt.ai link. That needs the usual board and `standard` rules.
    ExportLink {
        game: GameId,
    },
    /// Asks for `GameLink`.
    ShareGame {
        game: GameId,
    },
    /// Asks for `Records`, of every saved game.
    ExportAll,
    /// Asks for a backup's file, as `BackupPart` events, and then for `BackedUp`.
    BackUp,
    /// Gives a part of a backup's file, and saves nothing. The last is answered with `BackupRead`.
    ReadBackup {
        /// In base64.
        data: String,
        /// Where in the file it starts. At 0, any earlier file is dropped.
        #[serde(default)]
        offset: u32,
        /// Whether another part follows.
        #[serde(default)]
        more: bool,
    },
    /// Merges the backup that was read last into what the device has. Answered with `BackupRestored`.
    RestoreBackup,
    /// Starts a check of the mailboxes, relays and local network, which `ConnectionChecked` follows.
    CheckConnection,
    /// Asks for `ConnectionReport`.
    ConnectionReport,
    /// Answered with `Pong`, after the events of all earlier requests.
    Ping,
    /// The app is leaving the screen. Answered with `Flushed`.
    Pause,
    /// The app is back: listen, discover and dial again.
    Resume,
}

impl Request {
    pub fn with_id(self, id: impl Into<RequestId>) -> Asked {
        Asked { id: id.into(), request: self }
    }

    /// A hot-seat game.
    pub fn local(settings: Settings) -> Self {
        Self::NewLocal { options: settings.into(), names: Vec::new(), replaces_blank: false }
    }

    /// A match on the local network.
    pub fn host(settings: Settings) -> Self {
        Self::Host { options: settings.into(), seat: 0, online: false, opponent: None }
    }

    pub fn inspect(text: impl Into<String>) -> Self {
        Self::Inspect { text: text.into(), lan_only: false }
    }

    /// An action in the open game.
    pub fn dispatch(action: Action) -> Self {
        Self::Dispatch { game: None, action }
    }
}

/// What a player can do to a game.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames,
)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Click {
        tile_id: TileId,
    },
    Resign,
    Offer {
        kind: OfferKind,
    },
    Accept,
    /// Turns the open offer down, or withdraws it.
    Decline,
    /// Takes back a person's last click in a local game, with the computer's replies.
    Undo,
    Redo,
    /// In a local game, resigns for a person's seat, in turn or not.
    ResignFor {
        seat: u8,
    },
    /// Ends a local game between people as a draw.
    AgreeDraw,
    /// Takes a timed match from a player whose time and grace have passed in silence.
    Claim,
    /// The app makes it for a player whose time is out. It cannot be dispatched.
    Flag,
    /// The app makes it for a player who was claimed against through no fault of theirs. It cannot be dispatched.
    Dispute,
}
