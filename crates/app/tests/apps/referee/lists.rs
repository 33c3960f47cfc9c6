//! The open board, the inbox and the list of games must say what the disk says.

use uttt_api::{GameCard, ListView, Progress, Shelf};
use uttt_protocol::Log;
use uttt_rules::{GameState, initialize_game_manager};
use uttt_store::{GameRow, Status};

use super::pending_logs::PendingLogs;
use crate::{
    fakes::{
        disk::{host_mark_in, is_behind_in},
        phone::Phone,
    },
    violation::{Violation, require},
};

/// Gives the number of cards that it checked.
pub fn check(phone: &Phone, pending_logs: &PendingLogs) -> Result<usize, Violation> {
    let front_end = &phone.front_end;
    let disk = phone.disk.state();
    let disagrees = |what: &str, id: &str| Violation::ListDisagrees(format!("{what}: {id}"));
    if let Some(open) = &front_end.game {
        let is_level = disk.rows.get(&open.id).is_some_and(|row| {
            let log = &disk.logs[&open.id];
            pending_logs.from(log).any(|shown| position(shown, row) == open.state)
        });
        require(is_level, Violation::DeadBoard)?;
    }
    let mut cards = 0;
    let listed = front_end.list.iter().flat_map(|list| &list.games).map(|id| &front_end.cards[id]);
    for card in listed.chain(front_end.inbox.iter().flatten()).chain(&front_end.open_lobbies) {
        let row = disk.rows.get(&card.id).filter(|row| row.status != Status::Deleted);
        require(row.is_some(), disagrees("a deleted game is listed", &card.id))?;
        require(card.summary.is_some(), disagrees("a game is called damaged", &card.id))?;
        cards += 1;
    }
    for card in front_end.inbox.iter().flatten() {
        let waits = !matches!(
            card.status.progress,
            Progress::Lobby | Progress::TheirMove { .. } | Progress::Watching
        );
        require(
            waits || card.unseen || card.messages.unread > 0,
            disagrees("the inbox has what waits for others", &card.id),
        )?;
    }
    for (id, row) in &disk.rows {
        let mut shown = pending_logs.showable(&disk.logs[id], row, false);
        let is_mine = |log: &Log| {
            let table = log.table();
            table.has_started()
                && table.ending().is_none()
                && table.seat_of(&phone.key) == Some(table.state().turn())
        };
        let is_my_move = row.status == Status::Unfinished && !is_behind_in(row) && shown.all(is_mine);
        if is_my_move && let Some(inbox) = &front_end.inbox {
            require(inbox.iter().any(|card| card.id == *id), disagrees("a move is not in the inbox", id))?;
        }
        let is_stopped = |card: &GameCard| card.id == *id && card.status.progress == Progress::Stopped;
        let stands_still = front_end.inbox.iter().flatten().any(is_stopped);
        let is_over = pending_logs
            .showable(&disk.logs[id], row, stands_still)
            .all(|log| log.table().ending().is_some());
        let is_playing = matches!(row.status, Status::Lobby | Status::Unfinished | Status::Watching);
        require(!(is_over && is_playing), disagrees("an ended game is filed as playing", id))?;
        if let Some(list) = front_end.list.as_ref().filter(|list| !list.more && is_whole_shelf(list)) {
            let belongs =
                row.status != Status::Deleted && is_playing == (list.filter.shelf == Shelf::Playing);
            require(list.games.contains(id) == belongs, disagrees("a game is on the wrong shelf", id))?;
        }
    }
    Ok(cards)
}

/// The log's position as players see it. The host has the log's first seat, but may have chosen another mark.
pub fn position(log: &Log, row: &GameRow) -> GameState {
    let host_mark = host_mark_in(row);
    if host_mark == 0 {
        return log.table().state().clone();
    }
    let settings = (0..host_mark).fold(log.header().settings, |settings, _| settings.with_next_first());
    let mut state = initialize_game_manager(settings);
    for tile_id in log.table().clicks() {
        state.click(tile_id).unwrap();
    }
    state
}

fn is_whole_shelf(list: &ListView) -> bool {
    list.filter.rules.is_none() && !list.filter.matches_only
}
