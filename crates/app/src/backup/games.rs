//! Games in a backup's frames, and which copy holds where the device has the same game.

use serde::{Deserialize, Serialize};
use uttt_api::{Code, MOST_VARIATION_CLICKS, MOST_VARIATIONS};
use uttt_protocol::{Act, Header, Log, packed};
use uttt_store::{GameRow, GameWrite, SavedGame, Status};

use crate::{
    device::keys::Keys,
    driver::json,
    saved::{Metadata, StoredGame, parse},
};

pub(super) const GAMES_PER_FRAME: usize = 100;
const MAX_PIECES: usize = 20_000;
const MAX_LABEL_BYTES: usize = 4096;

/// In postcard's encoding, so the fields' order never changes. The pieces of its log follow it. Its id is the
/// hash of its header.
#[derive(Serialize, Deserialize)]
struct Row<'a> {
    status: Status,
    header: &'a [u8],
    pending: Option<&'a [u8]>,
    metadata: &'a [u8],
    result: Option<(&'a str, u8)>,
    unseen: bool,
    /// With a line feed after each.
    labels: &'a str,
    created: i64,
    updated: i64,
    pieces: usize,
}

/// Appends a game to a frame's contents, and gives how many entries had to be replayed. `None` if it is damaged.
pub(super) fn write(mut game: SavedGame, frame: &mut Vec<u8>) -> Option<usize> {
    let mut cost = 0;
    // A game in play is stored an entry at a time, as JSON, which is many times the size.
    let is_entry = |piece: &[u8]| piece.starts_with(b"{");
    if game.entries.iter().any(|piece| is_entry(piece)) {
        let log = StoredGame::decode(game.clone()).ok()?.log;
        cost = log.entries().len();
        game.entries.retain(|piece| !is_entry(piece) && !packed::is_packed(piece));
        game.entries.insert(0, packed::pack(&log));
    }
    let SavedGame { row, entries, .. } = game;
    let labels: String = row.labels.iter().flat_map(|label| [label, "\n"]).collect();
    if parse::<Header>(&row.header)?.id().to_string() != row.id || labels.len() > MAX_LABEL_BYTES {
        return None;
    }
    let written = Row {
        status: row.status,
        header: &row.header,
        pending: row.pending.as_deref(),
        metadata: &row.metadata,
        result: row.result.as_ref().map(|(opponent, points)| (opponent.as_str(), *points)),
        unseen: row.unseen,
        labels: &labels,
        created: row.created,
        updated: row.updated,
        pieces: entries.len(),
    };
    frame.extend(postcard::to_allocvec(&written).ok()?);
    for piece in &entries {
        frame.extend(postcard::to_allocvec(piece).ok()?);
    }
    Some(cost)
}

pub(super) fn read_frame(mut frame: &[u8]) -> Result<Vec<SavedGame>, Code> {
    let mut games = Vec::new();
    while !frame.is_empty() && games.len() < GAMES_PER_FRAME {
        games.push(read(&mut frame).ok_or(Code::BackupDamaged)?);
    }
    if frame.is_empty() { Ok(games) } else { Err(Code::BackupDamaged) }
}

fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

/// Its log is not replayed here. That is done whenever a game is read from storage.
fn read(bytes: &mut &[u8]) -> Option<SavedGame> {
    let read: Row<'_> = take(bytes)?;
    let has_bad_labels =
        read.labels.len() > MAX_LABEL_BYTES || read.labels.contains(|c: char| c.is_control() && c != '\n');
    if has_bad_labels || read.pieces > MAX_PIECES {
        return None;
    }
    let entries =
        (0..read.pieces).map(|_| take::<&[u8]>(bytes).map(<[u8]>::to_vec)).collect::<Option<_>>()?;
    let header: Header = parse(read.header)?;
    let row = GameRow {
        id: header.id().to_string(),
        network: header.host().is_some(),
        status: read.status,
        header: read.header.to_vec(),
        pending: read.pending.map(<[u8]>::to_vec),
        metadata: read.metadata.to_vec(),
        result: read.result.map(|(opponent, points)| (opponent.to_owned(), points)),
        unseen: read.unseen,
        labels: read.labels.lines().map(str::to_owned).collect(),
        created: read.created,
        updated: read.updated,
    };
    Some(SavedGame { row, entries, order: 0 })
}

pub(super) fn into_write(game: SavedGame) -> GameWrite {
    GameWrite {
        row: game.row,
        entries: (1..).zip(game.entries).collect(),
        played: false,
        replaces_entries: true,
    }
}

/// What the device is to have of a game that both hold, unless that is what it has. Also gives how many entries had
/// to be replayed.
pub(super) fn merge(
    backup: SavedGame,
    here: SavedGame,
    keys: &Keys,
    date: i64,
) -> (Option<SavedGame>, usize) {
    // What the player deleted elsewhere does not hide what they have kept here.
    if backup.row.status == Status::Deleted || here.row.status == Status::Deleted {
        return (None, 0);
    }
    match supersedes(&backup, &here, keys, date) {
        (true, cost) => (Some(with_variations_of(&backup, &here).unwrap_or(backup)), cost),
        (false, cost) => (with_variations_of(&here, &backup), cost),
    }
}

/// `None` if `game` has all of `other`'s already, or no room for them.
fn with_variations_of(game: &SavedGame, other: &SavedGame) -> Option<SavedGame> {
    if game.row.metadata == other.row.metadata {
        return None;
    }
    let theirs = serde_json::from_slice::<Metadata>(&other.row.metadata).ok()?.help.variations;
    let mut metadata: Metadata = serde_json::from_slice(&game.row.metadata).ok()?;
    let ours = &mut metadata.help.variations;
    let had = ours.len();
    for line in theirs {
        let clicks = line.len() + ours.iter().map(Vec::len).sum::<usize>();
        let has_room = ours.len() < MOST_VARIATIONS && clicks <= MOST_VARIATION_CLICKS;
        if has_room && !ours.iter().any(|kept| kept.starts_with(&line)) {
            ours.push(line);
        }
    }
    (ours.len() > had)
        .then(|| SavedGame { row: GameRow { metadata: json(&metadata), ..game.row.clone() }, ..game.clone() })
}

/// Whether the backup's copy of a game is to take the place of the device's, which it does only if nothing is
/// lost by that. `keys` are those of the device alone. Also gives how many entries had to be replayed.
fn supersedes(backup: &SavedGame, here: &SavedGame, keys: &Keys, date: i64) -> (bool, usize) {
    let is_same = backup.entries == here.entries && backup.row.pending == here.row.pending;
    if is_same && (!here.row.network || backup.row.metadata == here.row.metadata) {
        return (false, 0);
    }
    let Ok(backup) = StoredGame::decode(backup.clone()) else { return (false, 0) };
    let cost = 2 * backup.log.entries().len();
    let Ok(here) = StoredGame::decode(here.clone()) else { return (true, cost) };
    if backup.metadata.membership.me != here.metadata.membership.me {
        // The two were at one table. A seat of this device's own is never given up.
        let is_seated = |game: &StoredGame| game.facts(date).my_seat().is_some();
        let has_own_seat = is_seated(&here) && keys.held(here.metadata.membership.me).is_some();
        return (is_seated(&backup) && !has_own_seat, cost);
    }
    let (ours, theirs) = (here.facts(date).shown, backup.facts(date).shown);
    let length = |game: &StoredGame, shown: &Log| [game.log.seq(), shown.seq(), game.metadata.messages.total];
    let (our_length, their_length) = (length(&here, &ours), length(&backup, &theirs));
    let holds_all = acts(&theirs).starts_with(&acts(&ours))
        && has_all_messages(&backup, &here)
        && their_length.iter().zip(&our_length).all(|(theirs, ours)| theirs >= ours);
    let was_ended_here =
        here.metadata.flags.abandoned || here.metadata.stopping.standing(ours.table()).is_some();
    (holds_all && their_length != our_length && !was_ended_here, cost)
}

fn has_all_messages(game: &StoredGame, of: &StoredGame) -> bool {
    let mut held = game.metadata.messages.history(game.on_disk.message_pages());
    of.metadata
        .messages
        .history(of.on_disk.message_pages())
        .all(|wanted| held.any(|message| message == wanted))
}

fn acts(log: &Log) -> Vec<(u8, Act)> {
    log.entries().iter().map(|entry| (entry.action.seat, entry.action.act)).collect()
}
