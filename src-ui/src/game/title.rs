//! A game is titled by its opponent.

use uttt_api::{SeatView, TableView};

use crate::text::{t, words};

/// The players of every seat but `me`.
pub fn against(seats: &[SeatView], me: u8, has_started: bool) -> String {
    let others = || (0..).zip(seats).filter(|(seat, _)| *seat != me);
    let is_nameless = others().all(|(_, view)| view.name.is_empty() && view.computer.is_none());
    if is_nameless {
        return if has_started { t!("title-friends", count = others().count()) } else { t!("title-invite") };
    }
    let name = |(seat, view): (u8, &SeatView)| match view.computer {
        Some(level) => words().character(level),
        None => words().player(seat, &view.name),
    };
    others().map(name).collect::<Vec<_>>().join(", ")
}

pub fn title(table: &TableView) -> String {
    let is_nameless = table.seats.iter().all(|view| view.name.is_empty() && view.computer.is_none());
    let are_all_here = table.seats.iter().all(|view| view.mine);
    let name = |seat: u8| words().seat(table, seat);
    match table.my_seat() {
        Some(me) => against(&table.seats, me, table.has_started()),
        None if are_all_here && (is_nameless || table.seats.len() > 2) => t!("new-pass-and-play"),
        None if table.seats.len() == 2 => t!("versus", first = name(0), second = name(1)),
        None => t!("summary-players", players = table.seats.len()),
    }
}
