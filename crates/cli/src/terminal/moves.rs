//! Where this device's moves come from: typed lines, or chance.

use uttt_api::{Action, OfferKind};
use uttt_rules::{GameState, record::excerpt};

use crate::input::TooLong;

pub enum Line {
    Action(Action),
    Hint,
    PauseClock,
    Help,
    Quit,
    Unreadable(String),
}

pub fn read(line: Result<String, TooLong>) -> Line {
    let Ok(line) = line else { return Line::Unreadable("…".into()) };
    Line::Action(match line.to_lowercase().as_str() {
        "help" | "?" => return Line::Help,
        "quit" | "exit" => return Line::Quit,
        "hint" => return Line::Hint,
        "pause" => return Line::PauseClock,
        "claim" => Action::Claim,
        "undo" => Action::Undo,
        "redo" => Action::Redo,
        "resign" => Action::Resign,
        "draw" => Action::Offer { kind: OfferKind::Draw },
        "takeback" => Action::Offer { kind: OfferKind::TakeBack },
        "accept" => Action::Accept,
        "decline" => Action::Decline,
        other => match other.parse() {
            Ok(tile_id) => Action::Click { tile_id },
            Err(_) => return Line::Unreadable(excerpt(&line)),
        },
    })
}

pub fn automatic(state: &GameState) -> Option<Action> {
    fastrand::choice(state.legal_clicks()).map(|tile_id| Action::Click { tile_id })
}
