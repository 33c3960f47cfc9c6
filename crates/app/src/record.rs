//! Saved games as records, and records as saved games.

use uttt_api::{EndReason, Problem};
use uttt_protocol::{Act, Digest, Header, OfferKind, SeatAct};
use uttt_rules::{Owner, PLAYER_NAMES, Record};

use crate::{facts::Facts, notes::Notes, problems, stored::Stored};

pub(crate) fn record(game: &Facts<'_>) -> Record {
    let table = game.table();
    let name = |seat: u8| match game.notes.computer(seat) {
        Some(level) => Some(format!("Computer {level}")),
        None => Some(game.notes.name(seat).to_owned()).filter(|name| !name.is_empty()),
    };
    let mut record = Record {
        settings: table.state().settings(),
        tags: PLAYER_NAMES
            .iter()
            .zip(0..)
            .filter_map(|(mark, seat)| Some((mark.to_string(), name(seat)?)))
            .collect(),
        moves: table.clicks().collect(),
    };
    if let Some(outcome) = game.outcome() {
        record.state_result(outcome.winner);
        let termination = match outcome.reason {
            EndReason::Board => return record,
            EndReason::Resignation { seat } => format!("{} resigned", PLAYER_NAMES[usize::from(seat)]),
            EndReason::Agreement => "draw agreed".to_owned(),
        };
        record.tags.push(("Termination".into(), termination));
    }
    record
}

/// A game on one phone whose id follows from the record, so that importing it twice gives one game. Each
/// `copy` has another id, for when the one before has been played on. `date` is today's.
pub(crate) fn game(record: &Record, copy: u32, date: i64) -> Result<Stored, Problem> {
    let seats = 0..record.settings.players();
    let names = seats.clone().map(|seat| record.tag(PLAYER_NAMES[usize::from(seat)]).unwrap_or("").into());
    let nonce =
        (0..copy).fold(Digest::of(&[record.to_string().as_bytes()]), |nonce, _| Digest::of(&[&nonce.0]));
    let notes = Notes { names: names.collect(), imported: true, ..Notes::default() };
    let mut game = Stored::new(Header::new(record.settings, nonce, None), notes, date)?;
    let mut make = |seat: Option<u8>, act: Act| {
        let seat = seat.unwrap_or(game.log.table().state().turn());
        game.log.append(SeatAct { seat, act, signature: None }).map(drop).map_err(problems::of_refusal)
    };
    record.moves.iter().try_for_each(|&tile_id| make(None, Act::Click { tile_id }))?;

    let termination = record.tag("Termination").unwrap_or("").to_lowercase();
    let has_resigned =
        |seat: &u8| termination == format!("{} resigned", PLAYER_NAMES[usize::from(*seat)].to_lowercase());
    let resigned = match record.stated_result() {
        Some(Owner::Player(winner)) if seats.len() == 2 => Some(1 - winner),
        _ => seats.clone().find(has_resigned),
    };
    // These are refused, and rightly, where the board has decided the game.
    if let Some(seat) = resigned {
        make(Some(seat), Act::Resign).ok();
    } else if record.stated_result() == Some(Owner::Tied) {
        seats.clone().try_for_each(|seat| make(Some(seat), Act::Offer { kind: OfferKind::Draw })).ok();
    }
    Ok(game)
}
