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

/// All but the open one. A game that cannot be read or deleted now simply stays.
pub(crate) fn delete_blank_games(library: &mut Library, shared: &mut Shared) {
    let Shared { games, io, .. } = shared;
    let open = games.open().map(|game| game.id().to_string());
    let mut blank = io.storage(queries::latest_with_no_acts).unwrap_or_default();
    blank.retain(|id| Some(id) != open.as_ref() && games.find(id, io).is_ok_and(|it| it.facts().is_blank()));
    for id in blank {
        drop(delete(&id, library, shared));
    }
}

pub(crate) fn restore(id: &str, library: &mut Library, shared: &mut Shared) -> Handled {
    library.trash.restore(id, shared)?;
    library.lists.on_changed(id);
    Ok(())
}
