//! Where this device's moves come from: typed lines, or chance.

use uttt_api::{Action, OfferKind, Request};
use uttt_rules::{GameState, record::excerpt};

use crate::input::TooLong;

pub enum Line {
    Action(Action),
    Say(String),
    Messages,
    /// One that is about the whole match.
    Request(Request),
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
        "end" => return Line::Request(Request::EndWithNoResult),
        "carryon" => return Line::Request(Request::CarryOn { seat: None }),
        other if other.starts_with("carryon ") => match other["carryon ".len()..].parse() {
            Ok(seat) => return Line::Request(Request::CarryOn { seat: Some(seat) }),
            Err(_) => return Line::Unreadable(excerpt(&line)),
        },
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
