//! Where this device's moves come from: typed lines, or chance.

use uttt_api::{Action, OfferKind};
use uttt_rules::{GameState, record::excerpt};

use crate::input::TooLong;

pub enum Line {
    Action(Action),
    Say(String),
    Messages,
    Hint,
    PauseClock,
    Help,
    Quit,
    Unreadable(String),
}

pub fn read(line: Result<String, TooLong>) -> Line {
    let Ok(line) = line else { return Line::Unreadable("…".into()) };
    let (command, text) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
    if command.eq_ignore_ascii_case("say") {
        return Line::Say(text.to_owned());
    }
    Line::Action(match line.to_lowercase().as_str() {
        "help" | "?" => return Line::Help,
        "quit" | "exit" => return Line::Quit,
        "messages" => return Line::Messages,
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
