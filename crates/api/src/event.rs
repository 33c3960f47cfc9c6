use serde::{Deserialize, Serialize};
use uttt_rules::{GameState, Patch, TileId};

use crate::{
    Alert, BackupSummary, Candidate, ClockView, Coaching, ConnectionCheck, DeviceNeeds, Exercise, GameCard,
    GameId, GameSummary, GameView, ImportPreview, ImportReport, Judgement, Learning, ListView, LobbyView,
    Person, Preferences, Problem, Reaction, RequestId, Results, Standing, TableView, Topic, Verdict,
    Weakness,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Home {
        /// What Continue would open.
        unfinished: Option<Box<GameSummary>>,
        preferences: Preferences,
        /// The open game: a page that was rebuilt while the app lived on returns to it.
        open: Option<GameId>,
        /// Whether any game has ever been opened.
        #[serde(default)]
        has_played: bool,
    },
    /// The snapshot of the game that is now open. `Updated` events follow it. By post it comes again if
    /// moves that were shown ahead of the host's word are overtaken.
    Opened {
        game: Box<GameView>,
    },
    /// What has been saved since: a patch for each entry that changed the board, and the table now.
    Updated {
        game: GameId,
        patches: Vec<Patch>,
        table: Box<TableView>,
    },
    Reaction {
        game: GameId,
        seat: u8,
        reaction: Reaction,
    },
    /// Another player's message in the open game. Each comes once, in order, when that game is first on screen with it.
    /// A quick reply comes as `Reaction` instead.
    Message {
        game: GameId,
        seat: u8,
        text: String,
    },
    /// The earliest first, without those of people who are muted.
    Messages {
        game: GameId,
        messages: Vec<crate::MessageView>,
        /// Whether there are earlier ones.
        more: bool,
    },
    Nearby {
        games: Vec<LobbyView>,
    },
    /// The game that an invite is to; `None` while its host is being reached.
    Invitation {
        lobby: Option<LobbyView>,
    },
    /// The one met last comes first.
    People {
        people: Vec<Person>,
    },
    Synced {
        /// The matches that need the player.
        games: Vec<GameCard>,
        /// Those of them in which the mail brought something new.
        news: Vec<GameId>,
        /// The matches whose mail could not be read.
        failed: Vec<GameId>,
        /// The matches whose mailboxes answered, but have not taken what is due.
        #[serde(default)]
        unposted: Vec<Unposted>,
    },
    Record {
        game: GameId,
        text: String,
    },
    /// The link that opens the game's replay is the site's address, a `#` and `fragment`.
    GameLink {
        game: GameId,
        /// `None` if this build knows of no site.
        site: Option<String>,
        fragment: String,
    },
    /// The records of many games, the earliest first. There is one for each file that can be imported at once.
    Records {
        text: String,
    },
    /// For the position after `moves` clicks. It does not come if the position changes first.
    Hint {
        game: GameId,
        moves: u32,
        verdict: Verdict,
    },
    Inbox {
        /// The matches that need the player, the latest first: a move, an offer, a claim, a request to join, a match
        /// that has stopped, or an ending that they have not seen.
        games: Vec<GameCard>,
        /// The open lobbies, which wait for others.
        lobbies: Vec<GameCard>,
    },
    List {
        list: Box<ListView>,
    },
    Results {
        /// The one met last comes first.
        opponents: Vec<Results>,
        /// The people who have played each other on this phone. Whoever is ahead comes first.
        standings: Vec<Standing>,
    },
    Replay {
        game: Box<GameSummary>,
        clicks: Vec<TileId>,
        /// As the last click left them.
        clocks: Option<ClockView>,
        /// As `KeepVariations` left them.
        variations: Vec<Vec<TileId>>,
    },
    /// The coach has looked at the position after `moves` clicks. These come from the last position to the first.
    Reviewed {
        game: GameId,
        moves: u32,
        verdict: Verdict,
    },
    Coached {
        game: GameId,
        coaching: Coaching,
    },
    /// The best three clicks, the best first. They come again as the search deepens, for a few seconds.
    Candidates {
        position: GameState,
        depth: u32,
        candidates: Vec<Candidate>,
        /// Whether no more will come for it.
        is_last: bool,
    },
    Learning {
        learning: Learning,
    },
    /// `None` if the topic has no such exercise, or none left.
    Exercise {
        topic: Topic,
        exercise: Option<Box<Exercise>>,
    },
    Judged {
        answer: Vec<TileId>,
        judgement: Judgement,
    },
    Weakness {
        weakness: Weakness,
    },
    /// How many of the games of `ReadRecords` are ready.
    Reading {
        done: u32,
        total: u32,
    },
    RecordsRead {
        preview: Box<ImportPreview>,
    },
    RecordsSaved {
        report: ImportReport,
    },
    /// The next bytes of a backup's file, in base64.
    BackupPart {
        data: String,
    },
    /// How far making, reading or restoring a backup has got.
    BackupProgress {
        done: u32,
        total: u32,
    },
    BackedUp {
        summary: BackupSummary,
    },
    BackupRead {
        summary: BackupSummary,
    },
    BackupRestored {
        summary: BackupSummary,
    },
    Deleted {
        game: GameId,
    },
    /// Comes when they change, and again after a pause or a resume unless nothing is needed.
    Device {
        needs: DeviceNeeds,
    },
    /// For a shell that can check the mailboxes while the app is closed: whether that is of any use.
    BackgroundChecks {
        wanted: bool,
    },
    /// About any match, open or not. Comes only while the app is paused.
    Alert {
        alert: Alert,
    },
    /// From a shell: the app was opened with this link, or this text was shared to it.
    Incoming {
        text: String,
    },
    /// All that a check has found so far. In the last one, no part is still being checked.
    ConnectionChecked {
        check: ConnectionCheck,
    },
    /// What the network has been doing, for a bug report. It holds addresses, but no secret, key or invite.
    ConnectionReport {
        text: String,
    },
    /// Comes after the events of the request that had this `id`, with the reason if it was refused.
    Done {
        id: RequestId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        problem: Option<Problem>,
    },
    Pong,
    /// Everything is on disk.
    Flushed,
    /// A request was refused, or something needs saying.
    Problem {
        problem: Problem,
    },
    /// The data folder cannot be used, so nothing can be done. Any request tries again.
    Unavailable {
        problem: Problem,
    },
    /// From a browser: a write failed, so the app has started again from what is saved. No game is open,
    /// and no list is being watched.
    Restarted {
        problem: Problem,
    },
    /// From a browser: after a failed write, its storage takes writes again.
    Writable,
}

/// A match whose letter is still to be posted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unposted {
    pub game: GameId,
    /// A mailbox's own reason, if all refused it. With none, it waits for their limits on the rate.
    pub refusal: Option<String>,
}
