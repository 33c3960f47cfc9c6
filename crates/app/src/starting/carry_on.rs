//! Carrying a match on under a new invite, for a player who has lost their key, or after a fork.

use uttt_api::Code;

use super::new_game::Host;
use crate::{
    driver::{Handled, LinkSupport, bad_request},
    game::silence::can_carry_on,
    games::{Shared, handlers::open},
    saved::{Metadata, Phase},
};

/// `lost_mark` may be left out where there is only one other player.
pub(crate) fn carry_on(lost_mark: Option<u8>, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    games.open_mut()?.commit_or_report(device, io);
    if !can_carry_on(&games.open().ok_or(Code::NoOpenGame)?.context(device, io)) {
        return Err(Code::WrongKindOfGame.into());
    }
    device.require_network(io)?;
    let old = games.open_facts(io)?;
    // The others know this player by the old match's key.
    let key = device.keys.held(old.metadata.membership.me).ok_or(Code::NoSeat)?;
    let has_forked = old.metadata.copies.shared_clicks.is_some();
    if let Some(next) = old.call_off().and_then(|notice| notice.next).or(old.metadata.copies.carried_on_in)
        && games.find(&next.to_string(), io).is_ok_and(|found| {
            let next = found.facts();
            next.phase == Phase::Lobby || next.table().has_started()
        })
    {
        return open(next, shared);
    }
    let me = old.my_seat().ok_or(Code::NoSeat)?;
    let players = old.settings().players();
    let lost = match (lost_mark, old.call_off()) {
        // Everyone still has their key.
        _ if has_forked => me,
        (Some(mark), _) if mark < players && mark != old.marks().of(me) => old.marks().reversed().of(mark),
        (None, Some(notice)) => notice.absent,
        (None, None) if players == 2 => 1 - me,
        _ => return Err(bad_request("name the seat of the other player who needs the invite").into()),
    };
    let mailboxes = device.prefs.online().usable(&old.metadata.mail.mailboxes);
    let has_way_online = !mailboxes.is_empty() || !device.prefs.online().is_empty();
    let online = old.metadata.routes.online && has_way_online || device.prefs.puts_every_match_online();
    if !online && device.config.links == LinkSupport::None {
        return Err(Code::NoWayOnline.into());
    }
    let host = Host {
        key,
        name: device.prefs.name(),
        online,
        mark: old.marks().of(me),
        challenged: (has_forked && players == 2).then(|| old.table().seats()[usize::from(1 - me)]),
        mailboxes,
    };
    let lobby = host.lobby_after(&old, lost, io)?;
    if has_forked {
        // A notice is about one position, which the others do not have.
        let note_lobby = |metadata: &mut Metadata| metadata.copies.carried_on_in = Some(lobby.log.id());
        games.open_mut()?.change_metadata(note_lobby, Some(&lobby), device, io)?;
    } else {
        games.open_mut()?.call_off(lost, Some(&lobby), device, io)?;
    }
    Ok(games.show(lobby.log.id(), device, io)?)
}
