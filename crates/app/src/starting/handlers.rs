//! Starting games, and opening saved ones.

use uttt_api::{Code, Event, HostOptions, Level, LocalOptions, Problem};
use uttt_protocol::Digest;

use super::{Outcome, helping::take_help, parse_id, parse_person};
use crate::{
    library,
    notes::Notes,
    parts::Parts,
    preferences::note_names,
    requests::{NotDone, bad_request},
    starting::{self, Host},
    stored::Stored,
};

/// Ends the walk along a series whose notes are damaged into a circle.
const LONGEST_SERIES: usize = 1000;

pub(crate) fn home(parts: &mut Parts) {
    let Parts { library, games, around, io, .. } = parts;
    let unfinished = library.recent.unfinished(games, io).unwrap_or_else(|problem| {
        io.problem(problem);
        None
    });
    io.emit(Event::Home {
        unfinished: unfinished.map(|game| Box::new(game.facts().summary())),
        preferences: around.prefs.get().clone(),
        open: games.open().map(|game| game.id().to_string()),
    });
}

pub(super) fn open(id: Digest, parts: &mut Parts) -> Outcome {
    let game = parts.games.load(id, &mut parts.around, &mut parts.io)?;
    if game.facts(parts.io.now.date).notes.deleted {
        return Err(Code::NoSuchGame.into());
    }
    if game.is_match() {
        parts.around.network.require(&mut parts.io)?;
    }
    Ok(put_on_screen(id, parts)?)
}

pub(crate) fn put_on_screen(id: Digest, parts: &mut Parts) -> Result<(), Problem> {
    let Parts { games, lobby, library, around, io, .. } = parts;
    games.show(id, around, io)?;
    library.recent.on_shown(id, io);
    lobby.stop_browsing();
    lobby.forget_invite();
    // After a crash the way back is Continue, not the page that led here.
    around.prefs.change(io, |preferences| preferences.page.clear());
    Ok(())
}

pub(super) fn save_and_show(mut game: Stored, parts: &mut Parts) -> Outcome {
    let id = game.log.id();
    game.save(&mut parts.io)?;
    parts.games.put(game, &mut parts.around, &mut parts.io)?;
    Ok(put_on_screen(id, parts)?)
}

/// Saves `new` together with the note that it comes after `old`.
fn follow_on(old: Digest, new: &Stored, puts_old_aside: bool, parts: &mut Parts) -> Outcome {
    let Parts { games, around, io, .. } = parts;
    let hand_over = |notes: &mut Notes| {
        notes.next = Some(new.log.id());
        notes.abandoned |= puts_old_aside;
    };
    games.load(old, around, io)?.change_notes(hand_over, Some(new), around, io)?;
    Ok(put_on_screen(new.log.id(), parts)?)
}

pub(super) fn continue_game(or_latest: bool, parts: &mut Parts) -> Outcome {
    if or_latest && let Some(lobby) = parts.library.recent.posted_lobby(&parts.games, &mut parts.io) {
        return open(lobby, parts);
    }
    let id = match parts.library.recent.unfinished(&parts.games, &mut parts.io)? {
        Some(game) => game.facts().log.id(),
        None if or_latest => parse_id(&parts.io.storage(library::latest)?.ok_or(Code::NothingToContinue)?)?,
        None => return Err(Code::NothingToContinue.into()),
    };
    open(id, parts)
}

pub(super) fn new_on_one_phone(options: &LocalOptions, parts: &mut Parts) -> Outcome {
    let LocalOptions { settings, fair_start, clock, no_help, .. } = *options;
    let notes =
        Notes { fair_start, no_help, ..starting::players(settings, &options.names, &options.computers)? };
    let (opening, names) =
        (parts.fair_start.opening(settings, fair_start, &mut parts.io)?, notes.names.clone());
    save_and_show(starting::on_one_phone(settings, opening, clock, notes, &mut parts.io)?, parts)?;
    parts.around.prefs.change(&mut parts.io, |preferences| {
        preferences.settings = settings;
        note_names(&mut preferences.known_names, &names);
    });
    Ok(())
}

fn as_host(options: &HostOptions, parts: &mut Parts) -> Result<Host, NotDone> {
    let Parts { around, io, .. } = parts;
    let challenged = options.opponent.as_deref().map(parse_person).transpose()?;
    if challenged.is_some_and(|key| !around.people.knows(&key)) {
        return Err(Code::NoSuchPerson.into());
    }
    let online = options.online || around.prefs.puts_every_match_online();
    let theirs = challenged.and_then(|key| around.people.get(&key)).filter(|_| online);
    let mailboxes = theirs.map(|about| around.prefs.online().usable(&about.mailboxes)).unwrap_or_default();
    if online && mailboxes.is_empty() {
        around.prefs.check_way_online()?;
    }
    let key = around.network.require(io)?;
    Ok(Host {
        key,
        name: around.prefs.name(),
        online,
        mark: options.seat,
        clock: options.clock,
        challenged,
        mailboxes,
    })
}

pub(super) fn host(options: &HostOptions, parts: &mut Parts) -> Outcome {
    let (host, settings) = (as_host(options, parts)?, options.settings);
    let opening = parts.fair_start.opening(settings, options.fair_start, &mut parts.io)?;
    save_and_show(host.lobby(settings, opening, &mut parts.io)?, parts)?;
    parts.around.prefs.change(&mut parts.io, |preferences| preferences.settings = settings);
    Ok(())
}

pub(super) fn move_to_network(options: &HostOptions, parts: &mut Parts) -> Outcome {
    if options.opponent.is_some() {
        return Err(bad_request("a challenge starts a new game").into());
    }
    let game = parts.games.open_facts(&parts.io)?;
    starting::check_on_one_phone(&game)?;
    if game.outcome().is_some() {
        return Err(Code::GameOver.into());
    }
    let lobby = as_host(options, parts)?.lobby_from(&parts.games.open_facts(&parts.io)?, &mut parts.io)?;
    save_and_show(lobby, parts)
}

pub(super) fn restart(parts: &mut Parts) -> Outcome {
    let old = parts.games.open_facts(&parts.io)?;
    let new = starting::restart(&old, &mut parts.io)?;
    follow_on(old.log.id(), &new, old.phase.is_unfinished(), parts)
}

pub(super) fn play_again(parts: &mut Parts) -> Outcome {
    let game = parts.games.open_facts(&parts.io)?;
    starting::check_on_one_phone(&game)?;
    game.outcome().ok_or(Code::NotOver)?;
    let id = latest_of_series(game.log.id(), parts)?;
    let Parts { games, fair_start, io, .. } = parts;
    let found = games.find(&id.to_string(), io)?;
    let latest = found.facts();
    if latest.is_match() || latest.phase.is_unfinished() {
        return open(id, parts);
    }
    let opening = fair_start.opening(latest.log.header().settings, latest.notes.fair_start, io)?;
    let new = starting::next_in_series(&latest, opening, io)?;
    follow_on(id, &new, false, parts)
}

/// The last game that is still saved, among `id` and those that came after it.
pub(super) fn latest_of_series(id: Digest, parts: &mut Parts) -> Result<Digest, Problem> {
    let mut latest = id;
    let mut next = parts.games.find(&id.to_string(), &mut parts.io)?.facts().next_game();
    for _ in 0..LONGEST_SERIES {
        let Some(id) = next else { break };
        let Ok(found) = parts.games.find(&id.to_string(), &mut parts.io) else { break };
        latest = id;
        next = found.facts().next_game();
    }
    Ok(latest)
}

pub(super) fn copy_to_this_phone(parts: &mut Parts) -> Outcome {
    let copy = starting::copy(&parts.games.open_facts(&parts.io)?, &mut parts.io)?;
    save_and_show(copy, parts)
}

pub(super) fn play_from(id: &str, moves: u32, computers: &[Option<Level>], parts: &mut Parts) -> Outcome {
    take_help(id, parts)?;
    let found = parts.games.find(id, &mut parts.io)?;
    let new = starting::play_from(&found.facts(), moves, computers, &mut parts.io)?;
    save_and_show(new, parts)
}
