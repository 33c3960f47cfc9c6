//! A saved game in a few words.

use uttt_api::{GameCard, GameSummary, Level, Progress, SeatView, Standing};
use uttt_rules::Owner;

use crate::{
    game::title,
    text::{t, words},
};

pub fn seats(game: &GameSummary) -> Vec<SeatView> {
    let seat = |index: usize| SeatView {
        name: game.names.get(index).cloned().unwrap_or_default(),
        computer: game.computers.get(index).copied().flatten(),
        taken: true,
        mine: game.my_seat == Some(index as u8),
        present: true,
        ..SeatView::default()
    };
    (0..game.state.settings().players().into()).map(seat).collect()
}

pub fn name(game: &GameSummary, seat: u8) -> String {
    let index = usize::from(seat);
    match game.computers.get(index) {
        Some(Some(level)) => words().character(*level),
        _ => words().player(seat, game.names.get(index).map_or("", String::as_str)),
    }
}

pub fn players(game: &GameSummary) -> String {
    if !game.started && game.my_seat.is_none() && game.names.iter().all(String::is_empty) {
        return t!("join-game");
    }
    let names = (0..game.state.settings().players()).map(|seat| {
        let is_named = game.names.get(usize::from(seat)).is_some_and(|name| !name.is_empty());
        match game.my_seat {
            Some(me) if me == seat => t!("you"),
            // The seat may still be free.
            _ if !game.started && !is_named => "?".to_owned(),
            _ => name(game, seat),
        }
    });
    names.reduce(|first, second| t!("versus", first = first, second = second)).unwrap_or_default()
}

/// Who the game is against. With no one seat of the player's own, everyone at the table.
pub fn opponents(game: &GameSummary) -> String {
    let is_nameless = game.names.iter().all(String::is_empty);
    match game.my_seat {
        Some(me) => title::against(&seats(game), me, game.started),
        None if is_nameless && !game.network && game.computers.iter().all(Option::is_none) => {
            t!("new-pass-and-play")
        }
        None => players(game),
    }
}

/// The level of the first computer at the table.
pub fn character(game: &GameSummary) -> Option<Level> {
    game.computers.iter().flatten().next().copied()
}

pub fn title(card: &GameCard) -> String {
    challenge_title(card).or(card.summary.as_ref().map(players)).unwrap_or_else(|| t!("games-damaged"))
}

pub fn challenge_title(card: &GameCard) -> Option<String> {
    card.challenged.as_ref().map(|opponent| t!("challenge-sent", name = words().someone(&opponent.name)))
}

/// What the game is waiting for or how it ended, and where this phone's last act is. `today` is in seconds since 1970.
pub fn status(card: &GameCard, today: i64) -> String {
    let status = &card.status;
    let trouble = words().trouble(status);
    // They may have moved, for all that this phone knows.
    let is_unknown = trouble.is_some() && matches!(status.progress, Progress::TheirMove { .. });
    let state = (!is_unknown).then(|| state_of_play(card));
    let delivery = if status.progress.is_up_to_player() { None } else { status.delivery };
    let unread = (card.messages.unread > 0).then(|| t!("messages-unread", count = card.messages.unread));
    let parts = [
        unread,
        state,
        words().time_left(status, today),
        trouble,
        delivery.map(|delivery| words().delivery(delivery)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn state_of_play(card: &GameCard) -> String {
    let Some(game) = &card.summary else { return t!("games-damaged-about") };
    match &card.status.progress {
        Progress::Damaged => t!("games-damaged-about"),
        Progress::TurnedAway { reason } => words().turned_away(*reason),
        Progress::Stopped => t!("status-stopped"),
        Progress::CatchingUp => t!("status-catching-up"),
        Progress::JoinRequest { name, watch } => words().join_request(name, *watch),
        Progress::CanClaim { seat } => t!("claim-about", name = name(game, *seat)),
        Progress::Offer { kind, by } => t!(&format!("offer-{}", <&str>::from(kind)), name = name(game, *by)),
        Progress::Watching => t!("watching"),
        Progress::Lobby if game.my_seat.is_none() => t!("games-asked"),
        Progress::Lobby if card.challenged.is_some() => t!("challenge-unanswered"),
        Progress::Lobby => t!("status-lobby"),
        Progress::YourMove => t!("status-moves-you"),
        Progress::TheirMove { .. } if game.state.settings().players() == 2 => t!("matches-their-move"),
        Progress::TheirMove { seat } => t!("games-waiting-for", name = name(game, *seat)),
        Progress::OnThisPhone if game.my_seat == Some(game.state.turn()) => t!("status-moves-you"),
        Progress::OnThisPhone => t!("status-moves", name = name(game, game.state.turn())),
        Progress::NoResult { by, carried_on: false } if card.unseen => t!("ended-by", name = name(game, *by)),
        Progress::NoResult { carried_on: false, .. } => t!("no-result"),
        Progress::NoResult { carried_on: true, .. } => t!("games-carried-on"),
        Progress::NeverBegan if card.challenged.as_ref().is_some_and(|opponent| opponent.has_declined) => {
            t!("challenge-refused")
        }
        Progress::NeverBegan => t!("games-never-began"),
        Progress::Ended | Progress::PutAside => result(game).unwrap_or_else(|| t!("games-not-finished")),
    }
}

pub fn result(game: &GameSummary) -> Option<String> {
    if let Some(loser) = game.outcome?.loser {
        return Some(if game.my_seat == Some(loser) {
            t!("games-lost")
        } else {
            t!("games-loser", name = name(game, loser))
        });
    }
    Some(match (game.outcome?.winner, game.my_seat) {
        (Owner::Tied, _) => t!("result-draw"),
        (Owner::Player(winner), Some(me)) if winner == me => t!("games-won"),
        (Owner::Player(_), Some(_)) => t!("games-lost"),
        (Owner::Player(winner), None) => t!("games-winner", name = name(game, winner)),
    })
}

/// The rules and the clock.
fn terms(game: &GameSummary) -> String {
    words().terms(game.state.settings(), game.clock)
}

/// The terms, and how far the game has come.
pub fn progress(game: &GameSummary) -> String {
    if !game.started {
        terms(game)
    } else if game.outcome.is_some() {
        format!("{} · {}", terms(game), t!("import-moves", count = game.state.moves()))
    } else {
        t!("home-progress", rules = terms(game), number = game.state.moves() + 1)
    }
}

/// This phone's results against someone.
pub fn score(wins: u32, draws: u32, losses: u32) -> String {
    [t!("wins", count = wins), t!("draws", count = draws), t!("losses", count = losses)].join(" · ")
}

/// The place of each, from 1. A win is two points and a draw one, and equal points share a place.
/// Nobody has one until someone has a point.
pub fn ranks(people: &[Standing]) -> Vec<Option<usize>> {
    let points = |person: &Standing| 2 * person.wins + person.draws;
    let has_leader = people.iter().any(|person| points(person) > 0);
    let rank = |person: &Standing| 1 + people.iter().filter(|other| points(other) > points(person)).count();
    people.iter().map(|person| has_leader.then(|| rank(person))).collect()
}
