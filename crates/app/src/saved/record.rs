//! Saved games as records, and records as saved games.

use time::{Date, Month, OffsetDateTime};
use uttt_api::{EndReason, GameId, Level, Problem, TOP_LEVEL};
use uttt_protocol::{Act, Digest, Header, Log, Name, OfferKind, SeatAct};
use uttt_rules::{Owner, PLAYER_NAMES, Record};

use super::{
    facts::Facts,
    metadata::{ImportOrigin, Metadata, StatedResult},
    stored_game::StoredGame,
};
use crate::problems;

const COMPUTER: &str = "Computer ";
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

pub(crate) fn of_game(game: &Facts<'_>) -> Record {
    let (table, metadata) = (game.table(), game.metadata);
    let (settings, names) = (game.settings(), game.names());
    let name_of = |seat: u8| names.get(usize::from(seat)).map_or("", Name::as_str);
    let marks = &PLAYER_NAMES[..usize::from(settings.players())];
    let is_as_imported = metadata.import.imported && metadata.import.imported_seq == game.log.seq();
    let mut kept = Record { tags: metadata.import.tags.clone(), ..Record::default() };
    let mut record = Record { settings, tags: Vec::new(), moves: table.clicks().collect() };

    for (mark, seat) in marks.iter().zip(0..) {
        let name = match (metadata.options.computer(seat), take_tag(&mut kept, mark)) {
            (Some(level), _) => format!("{COMPUTER}{level}"),
            (None, Some(in_full)) if Name::from(in_full.as_str()).as_str() == name_of(seat) => in_full,
            (None, _) => name_of(seat).to_owned(),
        };
        if !name.is_empty() {
            record.tags.push((mark.to_string(), name));
        }
    }
    // What the record said of its date and ending is true only until the game goes on.
    let [mut date, mut result, mut termination] =
        ["Date", "Result", "Termination"].map(|name| take_tag(&mut kept, name));
    if !is_as_imported {
        date = written_day(game.timestamps.last_act);
        result = None;
        termination = None;
    }
    record.tags.extend(date.map(|date| ("Date".to_owned(), date)));
    record.tags.extend(game.log.header().clock.map(|clock| ("TimeControl".to_owned(), clock.to_tag())));
    record.tags.append(&mut kept.tags);
    match game.outcome() {
        Some(outcome) => {
            record.state_result(outcome.winner);
            // An imported record keeps its own words for a result that it only states.
            if metadata.stated_winner(game.log.seq()).is_none() {
                termination = written_reason(outcome.reason).or(termination);
            }
        }
        None => record.tags.extend(result.map(|result| ("Result".to_owned(), result))),
    }
    record.tags.extend(termination.map(|termination| ("Termination".to_owned(), termination)));
    record
}

fn take_tag(record: &mut Record, name: &str) -> Option<String> {
    let index = record.tags.iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name))?;
    Some(record.tags.remove(index).1)
}

fn written_reason(reason: EndReason) -> Option<String> {
    match reason {
        EndReason::Board | EndReason::Stated => None,
        EndReason::Time { seat, .. } => Some(format!("{} lost on time", PLAYER_NAMES[usize::from(seat)])),
        EndReason::Resignation { seat } => Some(format!("{} resigned", PLAYER_NAMES[usize::from(seat)])),
        EndReason::Agreement => Some("draw agreed".to_owned()),
    }
}

/// A game on one phone whose id follows from its own export, so that a record and that export give one game.
/// Each `copy` has another id, for when the one before has been played on. `now` is in seconds since 1970.
pub(crate) fn to_game(given: &Record, copy: u32, now: i64) -> Result<StoredGame, Problem> {
    let as_given = game_with_nonce(given, nonce(given), now)?;
    let exported = of_game(&as_given.facts(now));
    if copy == 0 && exported == *given {
        return Ok(as_given);
    }
    game_with_nonce(given, (0..copy).fold(nonce(&exported), |nonce, _| Digest::of(&[&nonce.0])), now)
}

/// The id that a database of version 1 has for an import of this record.
pub(crate) fn older_id(record: &Record) -> GameId {
    Header::new(record.settings, nonce(record), None).id().to_string()
}

fn nonce(record: &Record) -> Digest {
    Digest::of(&[record.to_string().as_bytes()])
}

fn game_with_nonce(record: &Record, nonce: Digest, now: i64) -> Result<StoredGame, Problem> {
    let mut game = StoredGame::new(Header::new(record.settings, nonce, None), metadata(record), now)?;
    for &tile_id in &record.moves {
        let seat = game.log.table().state().turn();
        make(&mut game.log, seat, Act::Click { tile_id })?;
    }
    if game.log.table().ending().is_none() {
        game.metadata.import.stated = end(&mut game.log, record)?;
    }
    game.metadata.import.imported_seq = game.log.seq();
    if let Some(day) = day_of(record)
        && day != day_at(now)
    {
        // Noon is on that day in nearly every time zone.
        game.timestamps.last_act = day * SECONDS_PER_DAY + SECONDS_PER_DAY / 2;
    }
    Ok(game)
}

fn metadata(record: &Record) -> Metadata {
    let mut kept = Record { tags: record.tags.clone(), ..Record::default() };
    let mut metadata = Metadata::default();
    for mark in &PLAYER_NAMES[..usize::from(record.settings.players())] {
        let given = take_tag(&mut kept, mark).unwrap_or_default();
        let level = level_in(&given);
        let name = if level.is_some() { Name::default() } else { Name::from(given.as_str()) };
        if level.is_none() && name.as_str() != given.trim() {
            kept.tags.push((mark.to_string(), given));
        }
        metadata.names.push(name);
        metadata.options.computers.push(level);
    }
    if metadata.options.computers.iter().all(Option::is_none) {
        metadata.options.computers.clear();
    }
    metadata.import = ImportOrigin { imported: true, tags: kept.tags, ..ImportOrigin::default() };
    metadata
}

fn level_in(name: &str) -> Option<Level> {
    (1..=TOP_LEVEL).find(|level| name.trim().eq_ignore_ascii_case(&format!("{COMPUTER}{level}")))
}

/// Ends the game with the acts that the record names, if they give its result. Any other result is only stated.
fn end(log: &mut Log, record: &Record) -> Result<Option<StatedResult>, Problem> {
    let (players, stated) = (record.settings.players(), record.stated_result());
    if let Some(seat) = record.resigned() {
        let winner = if players == 2 { Owner::Player(1 - seat) } else { Owner::Tied };
        if stated.is_none_or(|stated| stated == winner) {
            make(log, seat, Act::Resign)?;
            return Ok(None);
        }
    }
    if record.is_agreed_draw() && stated == Some(Owner::Tied) {
        (0..players).try_for_each(|seat| make(log, seat, Act::Offer { kind: OfferKind::Draw }))?;
        return Ok(None);
    }
    Ok(stated.map(|winner| StatedResult { winner, seq: log.seq() }))
}

fn make(log: &mut Log, seat: u8, act: Act) -> Result<(), Problem> {
    log.append(SeatAct::unsigned(seat, act)).map(drop).map_err(problems::of_refusal)
}

/// In days since 1970.
pub(crate) fn day_at(time: i64) -> i64 {
    time.div_euclid(SECONDS_PER_DAY)
}

fn written_day(time: i64) -> Option<String> {
    let date = OffsetDateTime::from_unix_timestamp(time).ok()?.date();
    Some(format!("{:04}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day()))
}

/// The `Date` tag in days since 1970. Only forms that have one meaning are read, so `01/02/2026` is not.
pub(crate) fn day_of(record: &Record) -> Option<i64> {
    let text = record.tag("Date")?.trim().split([' ', 'T']).next()?;
    let [year, month, day] = match text.split(['-', '.', '/']).collect::<Vec<_>>()[..] {
        [year, month, day] if year.len() == 4 => [year, month, day],
        [day, month, year] if year.len() == 4 && text.contains('.') => [year, month, day],
        _ => return None,
    };
    let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
    let date = Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()?;
    Some(day_at(date.midnight().assume_utc().unix_timestamp()))
}
