//! Carrying a match on under a new invite, for a player who has lost their key.

use uttt_api::Code;

use super::new_game::Host;
use crate::{
    driver::{Handled, LinkSupport, bad_request},
    game::silence::can_carry_on,
    games::{Shared, handlers::open},
    saved::Phase,
};

/// `lost_mark` may be left out where there is only one other player.
pub(crate) fn carry_on(lost_mark: Option<u8>, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    games.open_mut()?.commit_or_report(device, io);
    if !can_carry_on(&games.open().ok_or(Code::NoOpenGame)?.context(device, io)) {
        return Err(Code::WrongKindOfGame.into());
    }
    let key = device.network.require(io)?;
    let old = games.open_facts(io)?;
    if let Some(next) = old.call_off().and_then(|notice| notice.next)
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
        challenged: None,
        mailboxes,
    };
    let lobby = host.lobby_after(&old, lost, io)?;
    games.open_mut()?.call_off(lost, Some(&lobby), device, io)?;
    Ok(games.show(lobby.log.id(), device, io)?)
}
