//! A saved game in a few words.

use uttt_api::{GameSummary, SeatView};
use uttt_rules::Owner;
use wasm_bindgen::JsValue;

use crate::text::{t, words};

pub fn seats(game: &GameSummary) -> Vec<SeatView> {
    let seat = |index: usize| SeatView {
        name: game.names.get(index).cloned().unwrap_or_default(),
        computer: game.computers.get(index).copied().flatten(),
        taken: true,
        present: true,
        ..SeatView::default()
    };
    (0..game.state.settings().players().into()).map(seat).collect()
}

fn name(game: &GameSummary, seat: u8) -> String {
    match &seats(game)[usize::from(seat)] {
        SeatView { computer: Some(level), .. } => words().level(*level),
        SeatView { name, .. } => words().player(seat, name),
    }
}

pub fn players(game: &GameSummary) -> String {
    let names = (0..game.state.settings().players())
        .map(|seat| if game.my_seat == Some(seat) { t!("you") } else { name(game, seat) });
    names.reduce(|first, second| t!("versus", first = first, second = second)).unwrap_or_default()
}

pub fn progress(game: &GameSummary) -> String {
    let message = if game.network { "home-network-game" } else { "home-local-game" };
    t!(message, rules = words().settings(game.state.settings()), number = game.state.moves() + 1)
}

/// Whose move it is, or how it ended.
pub fn standing(game: &GameSummary) -> String {
    let turn = game.state.turn();
    match (game.outcome.map(|outcome| outcome.winner).filter(|_| game.started), game.my_seat) {
        (Some(Owner::Tied), _) => t!("result-draw"),
        (Some(Owner::Player(winner)), Some(me)) => {
            if winner == me {
                t!("games-won")
            } else {
                t!("games-lost")
            }
        }
        (Some(Owner::Player(winner)), None) => t!("games-winner", name = name(game, winner)),
        (None, _) if !game.unfinished => t!("games-not-finished"),
        (None, _) if !game.started => t!("status-lobby"),
        (None, Some(me)) if me == turn => t!("status-moves-you"),
        (None, Some(_)) if game.network => t!("matches-their-move"),
        (None, _) => t!("status-moves", name = name(game, turn)),
    }
}

pub fn date(game: &GameSummary) -> String {
    let played = js_sys::Date::new(&JsValue::from_f64(game.played as f64 * 1000.0));
    words().date(played.get_full_year(), played.get_month(), played.get_date())
}
