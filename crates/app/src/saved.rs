//! A game as the store's bytes, and back.

use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uttt_api::{Code, EndReason, GameSummary, Level, Outcome, Problem};
use uttt_net::Multiaddr;
use uttt_protocol::{Digest, Ending, Entry, Header, Log, Name, Pending, PlayerKey, Secret, Table};
use uttt_store::{GameRow, GameWrite, SavedGame, Status};

pub(crate) const ANY_STATUS: &[Status] = &[
    Status::Lobby,
    Status::Unfinished,
    Status::Settling,
    Status::Finished,
    Status::Abandoned,
    Status::Watched,
];

pub(crate) const UNFINISHED: &[Status] = &[Status::Lobby, Status::Unfinished];
pub(crate) const FINISHED: &[Status] =
    &[Status::Settling, Status::Finished, Status::Abandoned, Status::Watched];

/// A match that has rested for longer is no reason to call a relay unasked.
const RECENT: Duration = Duration::from_secs(3 * 24 * 60 * 60);

/// What this device knows of a game outside its log.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// By seat.
    pub names: Vec<Name>,
    /// The key that this device plays a network match with.
    pub me: Option<PlayerKey>,
    pub secret: Option<Secret>,
    /// Where the host was last reached, the latest first.
    pub addresses: Vec<Multiaddr>,
    /// Whether the match may use relays.
    pub online: bool,
    /// A host's circuits: those that its invite named, then the latest.
    pub circuits: Vec<Multiaddr>,
    pub watch: bool,
    pub abandoned: bool,
    /// By seat.
    pub computers: Vec<Option<Level>>,
    /// Whether the next game of the series gets a fair start too.
    pub fair_start: bool,
    /// The network match that this local game is a copy of.
    pub copied_from: Option<Digest>,
}

impl Notes {
    pub fn computer(&self, seat: u8) -> Option<Level> {
        *self.computers.get(usize::from(seat))?
    }

    /// The one seat that this device's player has, in a network match or against the computer.
    pub fn my_seat(&self, table: &Table) -> Option<u8> {
        let mut people =
            (0..table.state().settings().players()).filter(|&seat| self.computer(seat).is_none());
        if table.is_local() {
            people.next().filter(|_| people.next().is_none())
        } else {
            table.seat_of(&self.me?)
        }
    }
}

pub(crate) struct Game {
    pub log: Log,
    pub pending: Option<Pending>,
    pub notes: Notes,
    pub status: Status,
    /// In seconds since 1970.
    pub played: i64,
}

impl Game {
    pub fn new(header: Header, notes: Notes) -> Result<Self, Problem> {
        let log = Log::new(header).map_err(|_| Code::GameDamaged)?;
        Ok(Self { status: status(&log, &notes, true), log, pending: None, notes, played: 0 })
    }

    /// Replays the saved log, which also shows that none of it has changed.
    pub fn decode(SavedGame { row, entries, updated, .. }: SavedGame) -> Result<Self, Problem> {
        fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Code> {
            serde_json::from_slice(bytes).map_err(|_| Code::GameDamaged)
        }
        let entries = entries.iter().map(|entry| parse(entry)).collect::<Result<Vec<Entry>, _>>()?;
        let log =
            Log::restore(parse(&row.header)?, entries).ok().filter(|log| log.id().to_string() == row.id);
        Ok(Self {
            log: log.ok_or(Code::GameDamaged)?,
            pending: row.pending.as_deref().map(parse).transpose()?,
            notes: parse(&row.notes)?,
            status: row.status,
            played: updated,
        })
    }

    pub fn is_recent(&self) -> bool {
        (UNIX_EPOCH + Duration::from_secs(self.played.max(0) as u64)).elapsed().unwrap_or_default() < RECENT
    }

    /// The write that saves all of this game, as a new one.
    pub fn write_whole(&self) -> GameWrite {
        GameWrite {
            entries: self.log.entries().iter().map(|entry| (entry.seq, json(entry))).collect(),
            ..self.write()
        }
    }

    /// The write that saves all of this game but its entries.
    pub fn write(&self) -> GameWrite {
        GameWrite {
            row: row(&self.log, self.pending.as_ref(), &self.notes, self.status),
            entries: Vec::new(),
            played: true,
        }
    }

    pub fn summary(&self) -> GameSummary {
        let table = self.log.table();
        GameSummary {
            id: self.log.id().to_string(),
            network: !table.is_local(),
            state: table.state().clone(),
            names: self.notes.names.iter().map(|name| name.as_str().to_owned()).collect(),
            computers: self.notes.computers.clone(),
            my_seat: self.notes.my_seat(table),
            unfinished: UNFINISHED.contains(&self.status),
            started: table.has_started(),
            outcome: outcome(table),
            played: self.played,
        }
    }
}

pub(crate) fn row(log: &Log, pending: Option<&Pending>, notes: &Notes, status: Status) -> GameRow {
    GameRow {
        id: log.id().to_string(),
        network: !log.table().is_local(),
        status,
        header: json(log.header()),
        pending: pending.map(json),
        notes: json(notes),
        result: result(log.table(), notes),
    }
}

fn result(table: &Table, notes: &Notes) -> Option<(String, u8)> {
    let me =
        notes.my_seat(table).filter(|_| table.state().settings().players() == 2 && table.has_started())?;
    let opponent = match notes.computer(1 - me) {
        Some(level) => format!("level {level}"),
        None => table.seats().get(usize::from(1 - me))?.to_string(),
    };
    Some((opponent, table.winner()?.player().map_or(1, |winner| if winner == me { 2 } else { 0 })))
}

/// `is_settled` is whether no peer has anything left to hear from this device.
pub(crate) fn status(log: &Log, notes: &Notes, is_settled: bool) -> Status {
    let table = log.table();
    let is_over = table.ending().is_some();
    match () {
        () if notes.watch => Status::Watched,
        () if (is_over || notes.abandoned) && !is_settled => Status::Settling,
        () if is_over && table.has_started() => Status::Finished,
        () if is_over || notes.abandoned => Status::Abandoned,
        () if table.seats().len() == 1 && log.header().host() == notes.me => Status::Lobby,
        () => Status::Unfinished,
    }
}

pub(crate) fn outcome(table: &Table) -> Option<Outcome> {
    let reason = match table.ending()? {
        Ending::Board(_) => EndReason::Board,
        Ending::Resigned { seat } => EndReason::Resignation { seat },
        Ending::DrawAgreed => EndReason::Agreement,
    };
    Some(Outcome { winner: table.winner()?, reason })
}

pub(crate) fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("saved values hold only strings, numbers and lists")
}
