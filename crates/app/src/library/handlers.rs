//! The requests about saved games that are not being played: replays, records and deleting.

use uttt_api::{Code, Event, Problem};
use uttt_rules::record::link;

use super::Library;
use crate::{
    driver::{Handled, NotDone},
    games::Shared,
    saved::{queries, record},
};

pub(crate) fn replay(id: &str, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let found = games.find(id, io)?;
    let facts = found.facts();
    io.emit(Event::Replay {
        game: Box::new(facts.summary()),
        clicks: facts.shown.table().clicks().collect(),
        clocks: facts.clocks(),
        variations: facts.metadata.help.variations.clone(),
    });
    Ok(())
}

pub(crate) fn export(id: Option<&str>, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let game = match (id, games.open()) {
        (Some(id), _) => id.to_owned(),
        (None, Some(open)) => open.id().to_string(),
        (None, None) => io.storage(queries::latest)?.ok_or(Code::NoSuchGame)?,
    };
    let text = record::of_game(&games.find(&game, io)?.facts(), io.time_zone).to_string();
    io.emit(Event::Record { game, text });
    Ok(())
}

pub(crate) fn export_link(id: &str, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let record = record::of_game(&games.find(id, io)?.facts(), io.time_zone);
    let text = record.uttt_ai_link().ok_or(Code::WrongKindOfGame)?;
    io.emit(Event::Record { game: id.to_owned(), text });
    Ok(())
}

pub(crate) fn share_game(id: &str, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let record = record::of_game(&games.find(id, io)?.facts(), io.time_zone);
    let fragment = link::to_fragment(&record).map_err(Problem::from)?;
    io.emit(Event::GameLink { game: id.to_owned(), site: device.config.site.clone(), fragment });
    Ok(())
}

pub(crate) fn read_records(text: &str, bytes: &[u8], library: &mut Library, shared: &mut Shared) -> Handled {
    library.import.begin(if bytes.is_empty() { text.as_bytes() } else { bytes }, &mut shared.io);
    send_preview(library, shared)
}

pub(crate) fn choose_notation(notation: &str, library: &mut Library, shared: &mut Shared) -> Handled {
    library.import.choose(notation, &mut shared.io)?;
    send_preview(library, shared)
}

fn send_preview(library: &mut Library, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let preview = Box::new(library.import.preview(games, io)?);
    io.emit(Event::RecordsRead { preview });
    Ok(())
}

pub(crate) fn save_records(library: &mut Library, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let saved = library.import.save(games, io);
    if !matches!(saved, Err(NotDone::Waiting)) {
        library.lists.mark_stale();
    }
    io.emit(Event::RecordsSaved { report: saved? });
    Ok(())
}

pub(crate) fn delete(id: &str, library: &mut Library, shared: &mut Shared) -> Handled {
    library.trash.delete(id, shared)?;
    library.lists.on_changed(id);
    shared.io.emit(Event::Deleted { game: id.to_owned() });
    Ok(())
}

/// Whether it is a game on one phone in which nothing has been done.
pub(crate) fn is_blank(id: &str, shared: &mut Shared) -> Result<bool, Problem> {
    let found = shared.games.find(id, &mut shared.io)?;
    let game = found.facts();
    Ok(!game.is_match() && game.log.seq() == 0 && game.log.header().opening.is_empty())
}

pub(crate) fn restore(id: &str, library: &mut Library, shared: &mut Shared) -> Handled {
    library.trash.restore(id, shared)?;
    library.lists.on_changed(id);
    Ok(())
}
