//! The open board, the inbox and the list of games must say what the disk says.

use uttt_api::{GameCard, ListView, Progress, Shelf, TurnedAway};
use uttt_protocol::{Log, PlayerKey};
use uttt_rules::{GameState, initialize_game_manager};
use uttt_store::{GameRow, Status};

use super::pending_logs::PendingLogs;
use crate::{
    fakes::{
        disk::{host_mark_in, pending_in},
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
            pending_logs.ahead_of(log, phone).chain([log]).any(|shown| position(shown, row) == open.state)
        });
        require(is_level, Violation::DeadBoard)?;
    }
    let mut cards = 0;
    let listed = front_end.list.iter().flat_map(|list| &list.games).map(|id| &front_end.cards[id]);
    for card in listed.chain(front_end.inbox.iter().flatten()) {
        let row = disk.rows.get(&card.id).filter(|row| row.status != Status::Deleted);
        let row = row.ok_or_else(|| disagrees("a deleted game is listed", &card.id))?;
        let log = &disk.logs[&card.id];
        let is_true_ahead = |ahead: &Log| {
            let waits = pending_in(row).is_some_and(|pending| pending.seq > ahead.seq());
            check_card(card, ahead, row, waits, phone.key).is_ok()
        };
        if !pending_logs.ahead_of(log, phone).any(is_true_ahead) {
            check_card(card, log, row, row.pending.is_some(), phone.key)
                .map_err(|what| disagrees(what, &card.id))?;
        }
        cards += 1;
    }
    for (id, row) in &disk.rows {
        let table = disk.logs[id].table();
        let is_my_move = row.status == Status::Unfinished
            && row.pending.is_none()
            && table.has_started()
            && table.seat_of(&phone.key) == Some(table.state().turn());
        if is_my_move && let Some(inbox) = &front_end.inbox {
            require(inbox.iter().any(|card| card.id == *id), disagrees("a move is not in the inbox", id))?;
        }
        let is_over = table.ending().is_some();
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
fn position(log: &Log, row: &GameRow) -> GameState {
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

/// `waits` is whether the device has a pending act that `log` lacks.
fn check_card(
    card: &GameCard,
    log: &Log,
    row: &GameRow,
    waits: bool,
    me: PlayerKey,
) -> Result<(), &'static str> {
    let summary = card.summary.as_ref().ok_or("it is damaged")?;
    let table = log.table();
    let seat = table.seat_of(&me);
    let has_ended = table.ending().is_some();
    let is_running = table.has_started() && !has_ended && !waits;
    let awaits_me = table.offer().zip(seat).is_some_and(|(offer, seat)| !offer.agreed[usize::from(seat)]);
    let is_true = match card.progress {
        Progress::YourMove => is_running && !awaits_me && seat == Some(table.state().turn()),
        Progress::TheirMove => is_running && !awaits_me && seat != Some(table.state().turn()),
        Progress::Offer { .. } => awaits_me && !waits,
        Progress::Saved { .. } => row.pending.is_some() || row.status == Status::Settling,
        Progress::Lobby => table.has_free_seat(),
        Progress::Watching => !has_ended && seat.is_none(),
        Progress::OnThisPhone => table.is_local() && !has_ended,
        Progress::Ended => table.has_started() && (has_ended || table.is_local()),
        Progress::NeverBegan => !table.has_started() && summary.outcome.is_none(),
        Progress::PutAside | Progress::Stopped => !has_ended,
        Progress::JoinRequest { .. } => log.header().host() == Some(me),
        Progress::TurnedAway { reason: TurnedAway::LobbyClosed } => {
            seat.is_none() && has_ended && !table.has_started()
        }
        Progress::TurnedAway { .. } => seat.is_none(),
        Progress::Damaged => false,
    };
    if summary.state != position(log, row) {
        return Err("its position is not the log's");
    }
    if is_true { Ok(()) } else { Err("its progress is not the log's") }
}
