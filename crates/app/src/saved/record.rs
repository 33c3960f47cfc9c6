//! Saved games as records, and records as saved games.

use time::{Date, Month, OffsetDateTime};
use uttt_api::{EndReason, GameId, Level, Problem, TOP_LEVEL};
use uttt_protocol::{Act, Digest, Header, Log, Name, OfferKind, SeatAct};
use uttt_rules::{Owner, PLAYER_NAMES, Record, record::NO_WINNER};

use super::{
    facts::Facts,
    metadata::{ImportOrigin, Metadata, StatedResult},
    stored_game::StoredGame,
};
use crate::{
    driver::{LocalMoment, TimeZone},
    problems,
};

const COMPUTER: &str = "Computer ";
/// As in chess, `[XType "human"]` says that X is a person, whatever their name.
const HUMAN: &str = "human";
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

pub(crate) fn of_game(game: &Facts<'_>, time_zone: TimeZone) -> Record {
    let (table, metadata) = (game.table(), game.metadata);
    let (settings, names) = (game.settings(), game.names());
    let name_of = |seat: u8| names.get(usize::from(seat)).map_or("", Name::as_str);
    let marks = &PLAYER_NAMES[..usize::from(settings.players())];
    let is_as_imported = game.is_as_imported();
    let mut kept = Record { tags: metadata.import.tags.clone(), ..Record::default() };
    let mut record = Record { settings, tags: Vec::new(), moves: table.clicks().collect() };

    for (mark, seat) in marks.iter().zip(0..) {
        let name = match (metadata.options.computer(seat), take_tag(&mut kept, mark)) {
            (Some(level), _) => format!("{COMPUTER}{level}"),
            (None, Some(in_full)) if Name::from(in_full.as_str()).as_str() == name_of(seat) => in_full,
            (None, _) => name_of(seat).to_owned(),
        };
        let passes_for_computer = metadata.options.computer(seat).is_none() && level_in(&name).is_some();
        if passes_for_computer && !is_human(&kept, mark) {
            kept.tags.push((type_tag(mark), HUMAN.to_owned()));
        }
        if !name.is_empty() {
            record.tags.push((mark.to_string(), name));
        }
    }
    // What the record said of its date, clock and ending is true only until the game goes on.
    let [mut date, mut result, mut termination] =
        ["Date", "Result", "Termination"].map(|name| take_tag(&mut kept, name));
    if !is_as_imported {
        date = written_day(time_zone.at(game.timestamps.last_act).day());
        take_tag(&mut kept, "TimeControl");
        result = None;
        termination = None;
    }
    record.tags.extend(date.map(|date| ("Date".to_owned(), date)));
    record.tags.extend(game.log.header().clock.map(|clock| ("TimeControl".to_owned(), clock.to_tag())));
    record.tags.append(&mut kept.tags);
    match game.outcome() {
        Some(outcome) => {
            match outcome.loser {
                Some(_) => record.tags.push(("Result".to_owned(), NO_WINNER.to_owned())),
                None => record.state_result(outcome.winner),
            }
            // An imported record keeps its own words for a result that it only states.
            if metadata.stated_winner(game.log.seq()).is_none() {
                termination = written_reason(outcome.reason).or(termination);
            }
        }
        None => record.tags.extend(result.map(|result| ("Result".to_owned(), result))),
    }
    record.tags.extend(termination.map(|termination| ("Termination".to_owned(), termination)));
    if is_computer_imported_by_release_1(&record, game) {
        record.tags.retain(|(_, value)| value != HUMAN);
    }
    record
}

/// Release 1 imported `Computer 3` as a mere name, though that was no person. Only the game's id shows it.
fn is_computer_imported_by_release_1(record: &Record, game: &Facts<'_>) -> bool {
    if game.metadata.import.imported || !record.tags.iter().any(|(_, value)| value == HUMAN) {
        return false;
    }
    let mut given = in_released_form(record.clone());
    given.tags.retain(|(name, value)| name != "Date" && value != HUMAN);
    older_id(&given) == game.log.id().to_string()
}

fn type_tag(mark: &str) -> String {
    format!("{mark}Type")
}

fn is_human(record: &Record, mark: &str) -> bool {
    record.tag(&type_tag(mark)).is_some_and(|kind| kind.trim().eq_ignore_ascii_case(HUMAN))
}

/// As the releases wrote it, who called a game with only a loser a draw. Ids follow from this form.
pub(crate) fn in_released_form(mut record: Record) -> Record {
    if record.sole_loser().is_some() {
        for (name, value) in &mut record.tags {
            if name == "Result" && value == NO_WINNER {
                *value = "draw".to_owned();
            }
        }
    }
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
/// Each `copy` has another id, for when the one before has been played on.
pub(crate) fn to_game(given: &Record, copy: u32, now: LocalMoment) -> Result<StoredGame, Problem> {
    let as_given = game_with_nonce(given, nonce(given), now)?;
    let exported = in_released_form(of_game(&as_given.facts(now.time), TimeZone::UTC));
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

fn game_with_nonce(record: &Record, nonce: Digest, now: LocalMoment) -> Result<StoredGame, Problem> {
    let mut game = StoredGame::new(Header::new(record.settings, nonce, None), metadata(record), now.time)?;
    for &tile_id in &record.moves {
        let seat = game.log.table().state().turn();
        make(&mut game.log, seat, Act::Click { tile_id })?;
    }
    if game.log.table().ending().is_none() {
        game.metadata.import.stated = end(&mut game.log, record)?;
    }
    game.metadata.import.imported_seq = game.log.seq();
    if let Some(day) = day_of(record) {
        game.timestamps.last_act = now.time_on(day);
    }
    Ok(game)
}

fn metadata(record: &Record) -> Metadata {
    let mut kept = Record { tags: record.tags.clone(), ..Record::default() };
    let mut metadata = Metadata::default();
    for mark in &PLAYER_NAMES[..usize::from(record.settings.players())] {
        let given = take_tag(&mut kept, mark).unwrap_or_default();
        let level = if is_human(record, mark) { None } else { level_in(&given) };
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
    // The log cannot hold a loss on time without a clock. With only a loser, it is stated as a tie.
    let stated = stated.or(record.sole_loser().map(|_| Owner::Tied));
    Ok(stated.map(|winner| StatedResult { winner, seq: log.seq() }))
}

fn make(log: &mut Log, seat: u8, act: Act) -> Result<(), Problem> {
    log.append(SeatAct::unsigned(seat, act)).map(drop).map_err(problems::of_refusal)
}

fn written_day(day: i64) -> Option<String> {
    let date = OffsetDateTime::from_unix_timestamp(day.checked_mul(SECONDS_PER_DAY)?).ok()?.date();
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
    Some(date.midnight().assume_utc().unix_timestamp() / SECONDS_PER_DAY)
}
