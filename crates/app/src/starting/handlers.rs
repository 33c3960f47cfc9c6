//! The requests that start a game. Each saves it, and opens it.

use uttt_api::{Code, GameOptions, Level};
use uttt_protocol::{Digest, Name, PlayerKey};

use super::{
    fair_start::FairStart,
    new_game::{self, Host},
};
use crate::{
    device::Device,
    driver::{Handled, Io, NotDone},
    games::{
        Shared,
        handlers::{latest_of_series, open},
        lobbies,
    },
    learning::handlers::{forfeit_star, grant_help},
    saved::{Kind, Metadata, StoredGame},
};

/// How a new match meets its other players.
pub(crate) struct Hosting {
    /// The host's seat, which is its mark.
    pub seat: u8,
    pub online: bool,
    pub challenged: Option<PlayerKey>,
}

pub(crate) fn new_local(
    options: GameOptions,
    names: Vec<Name>,
    fair_start: &mut FairStart,
    shared: &mut Shared,
) -> Handled {
    let Shared { io, .. } = shared;
    let metadata = new_game::local_metadata(options, names)?;
    let opening = fair_start.opening(&metadata.options, io)?;
    let names = metadata.names.clone();
    let game = new_game::on_one_phone(metadata, opening, io)?;
    shared.save_and_show(game)?;
    shared.device.prefs.remember_names(&names, &mut shared.io);
    Ok(())
}

pub(crate) fn next_level(fair_start: &mut FairStart, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let game = games.open_facts(io)?;
    let level = game.next_level().ok_or(Code::WrongKindOfGame)?;
    let mut options = game.options();
    for computer in options.computers.iter_mut().flatten() {
        *computer = level;
    }
    new_local(options, game.names(), fair_start, shared)
}

pub(crate) fn host(
    options: GameOptions,
    hosting: Hosting,
    fair_start: &mut FairStart,
    shared: &mut Shared,
) -> Handled {
    let host = prepare_host(hosting, &mut shared.device, &mut shared.io)?;
    let earlier = host.challenged.map(|opponent| lobbies::meant_for(opponent, shared)).unwrap_or_default();
    let Shared { games, io, .. } = shared;
    let is_same = |id: &&Digest| {
        games.find(&id.to_string(), io).is_ok_and(|lobby| host.already_has(&lobby.facts(), &options))
    };
    if let Some(&same) = earlier.iter().find(is_same) {
        return open(same, shared);
    }
    let opening = fair_start.opening(&options, io)?;
    let lobby = host.new_lobby(options, opening, io)?;
    shared.save_and_show(lobby)?;
    lobbies::discard(earlier, shared);
    Ok(())
}

pub(crate) fn host_again(fair_start: &mut FairStart, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let closed = games.open_facts(io)?;
    if closed.kind() != Kind::Hosted || closed.table().has_started() || closed.phase.is_unfinished() {
        return Err(Code::WrongKindOfGame.into());
    }
    let hosting = Hosting {
        seat: closed.metadata.membership.host_mark,
        // The player may have taken back their consent since.
        online: closed.metadata.routes.online && !device.prefs.online().is_empty(),
        challenged: None,
    };
    host(closed.options(), hosting, fair_start, shared)
}

/// A game has one lobby at a time. An earlier one is opened again if it still fits, and is otherwise closed.
pub(crate) fn move_to_network(hosting: Hosting, shared: &mut Shared) -> Handled {
    check_clock(shared)?;
    let Shared { games, device, io, .. } = shared;
    let game = games.open_facts(io)?;
    new_game::check_in_play_here(&game)?;
    let host = prepare_host(hosting, device, io)?;
    let earlier = game.metadata.lineage.moved_to;
    if let Some(earlier) = earlier
        && let Ok(found) = games.find(&earlier.to_string(), io)
        && host.already_has(&found.facts(), &game.options())
        && game.table().clicks().eq(found.facts().table().clicks())
    {
        return open(earlier, shared);
    }
    let lobby = host.lobby_from(&game, io)?;
    let id = lobby.log.id();
    games.open_mut()?.change_metadata(
        |metadata| metadata.lineage.moved_to = Some(id),
        Some(&lobby),
        device,
        io,
    )?;
    games.show(id, device, io)?;
    lobbies::discard(earlier, shared);
    Ok(())
}

/// The open game's time may have run out since its last tick, and that result comes first.
fn check_clock(shared: &mut Shared) -> Handled {
    shared.games.open_mut()?.commit_or_report(&shared.device, &mut shared.io);
    Ok(())
}

/// Checks that the other players can be reached in the way asked for, and waits for the network.
fn prepare_host(hosting: Hosting, device: &mut Device, io: &mut Io) -> Result<Host, NotDone> {
    let Hosting { seat, online, challenged } = hosting;
    let online = online || device.prefs.puts_every_match_online();
    let mut mailboxes = Vec::new();
    if let Some(key) = challenged {
        let opponent =
            device.people.get(&key).filter(|person| !person.is_blocked).ok_or(Code::NoSuchPerson)?;
        if online {
            mailboxes = device.prefs.online().usable(&opponent.mailboxes);
        }
    }
    if online && mailboxes.is_empty() {
        device.prefs.check_way_online()?;
    }
    let key = device.key_for_match_with(challenged, io)?;
    Ok(Host { key, name: device.prefs.name(), online, mark: seat, challenged, mailboxes })
}

pub(crate) fn restart(shared: &mut Shared) -> Handled {
    check_clock(shared)?;
    let Shared { games, io, .. } = shared;
    let old = games.open_facts(io)?;
    let new = new_game::restart(&old, io)?;
    show_successor(old.log.id(), &new, shared)
}

pub(crate) fn play_again(fair_start: &mut FairStart, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let game = games.open_facts(io)?;
    new_game::check_on_one_phone(&game)?;
    game.outcome().ok_or(Code::NotOver)?;
    let id = latest_of_series(game.log.id(), games, io)?;
    let found = games.find(&id.to_string(), io)?;
    let latest = found.facts();
    if latest.is_match() || latest.phase.is_unfinished() {
        return open(id, shared);
    }
    let opening = fair_start.opening(&latest.options(), io)?;
    let new = new_game::next_in_series(&latest, opening, io)?;
    show_successor(id, &new, shared)
}

/// Saves `new` in one transaction with the fact that it follows `old`. If `old` is unfinished, it is put aside.
fn show_successor(old: Digest, new: &StoredGame, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let old = games.load(old, device, io)?;
    let is_unfinished = old.facts(io.now.date).phase.is_unfinished();
    let hand_over = |metadata: &mut Metadata| {
        metadata.lineage.next = Some(new.log.id());
        metadata.flags.abandoned |= is_unfinished;
    };
    old.change_metadata(hand_over, Some(new), device, io)?;
    Ok(games.show(new.log.id(), device, io)?)
}

pub(crate) fn copy_to_local(shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let game = games.open_facts(io)?;
    if let Some(original) = game.metadata.lineage.moved_from
        && let Ok(original) = games.find(&original.to_string(), io)
    {
        new_game::check_may_copy(&original.facts())?;
    }
    let copy = new_game::copy(&game, io)?;
    forfeit_star(&game.log.id().to_string(), shared)?;
    Ok(shared.save_and_show(copy)?)
}

pub(crate) fn play_from(id: &str, moves: u32, computers: &[Option<Level>], shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let new = new_game::play_from(&games.find(id, io)?.facts(), moves, computers, io)?;
    grant_help(id, shared)?;
    Ok(shared.save_and_show(new)?)
}
