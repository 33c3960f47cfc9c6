//! Saved games that are not being played: replays, records and deleting.

use uttt_api::{Code, Event, GameId, ImportReport};

use super::Outcome;
use crate::{library, parts::Parts, record, requests::NotDone};

pub(super) fn replay(id: &str, parts: &mut Parts) -> Outcome {
    let found = parts.games.find(id, &mut parts.io)?;
    let facts = found.facts();
    parts.io.emit(Event::Replay {
        game: Box::new(facts.summary()),
        clicks: facts.shown.table().clicks().collect(),
    });
    // The open game's clocks are told as they run.
    if parts.games.open().is_none_or(|open| open.id() != facts.log.id() || facts.outcome().is_some())
        && let Some(clocks) = facts.clocks_of(facts.log)
    {
        parts.io.emit(Event::Clocks { game: id.to_owned(), clocks });
    }
    Ok(())
}

pub(super) fn export(id: Option<&str>, parts: &mut Parts) -> Outcome {
    let Parts { games, io, .. } = parts;
    let game = match (id, games.open()) {
        (Some(id), _) => id.to_owned(),
        (None, Some(open)) => open.id().to_string(),
        (None, None) => io.storage(library::latest)?.ok_or(Code::NoSuchGame)?,
    };
    let text = record::record(&games.find(&game, io)?.facts()).to_string();
    io.emit(Event::Record { game, text });
    Ok(())
}

pub(super) fn export_link(id: &str, parts: &mut Parts) -> Outcome {
    let record = record::record(&parts.games.find(id, &mut parts.io)?.facts());
    let text = record.uttt_ai_link().ok_or(Code::WrongKindOfGame)?;
    parts.io.emit(Event::Record { game: id.to_owned(), text });
    Ok(())
}

fn given<'a>(text: &'a str, bytes: &'a [u8]) -> &'a [u8] {
    if bytes.is_empty() { text.as_bytes() } else { bytes }
}

pub(super) fn import(text: &str, bytes: &[u8], parts: &mut Parts) -> Outcome {
    parts.library.import.begin(given(text, bytes), false, &mut parts.io);
    let (_, games) = save_what_was_read(parts)?;
    parts.io.emit(Event::Imported { games });
    Ok(())
}

pub(super) fn read_records(text: &str, bytes: &[u8], parts: &mut Parts) -> Outcome {
    let Parts { library, games, io, .. } = parts;
    library.import.begin(given(text, bytes), true, io);
    let preview = Box::new(library.import.preview(games, io)?);
    io.emit(Event::RecordsRead { preview });
    Ok(())
}

pub(super) fn save_records(parts: &mut Parts) -> Outcome {
    let (report, _) = save_what_was_read(parts)?;
    parts.io.emit(Event::RecordsSaved { report });
    Ok(())
}

fn save_what_was_read(parts: &mut Parts) -> Result<(ImportReport, Vec<GameId>), NotDone> {
    let saved = parts.library.import.save(&parts.games, &mut parts.io);
    if !matches!(saved, Err(NotDone::Waiting)) {
        parts.library.lists.look_again();
    }
    saved
}

pub(super) fn delete(id: &str, parts: &mut Parts) -> Outcome {
    let Parts { library, games, around, io, .. } = parts;
    library.trash.delete(id, games, around, io)?;
    library.lists.on_changed(id);
    library.roll.count_again();
    io.emit(Event::Deleted { game: id.to_owned() });
    Ok(())
}

pub(super) fn restore(id: Option<&str>, parts: &mut Parts) -> Outcome {
    let Parts { library, games, around, io, .. } = parts;
    let id = library.trash.restore(id, games, around, io)?;
    library.lists.on_changed(&id);
    library.roll.count_again();
    Ok(())
}
