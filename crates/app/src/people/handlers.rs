//! The requests about an opponent.

use uttt_api::Code;
use uttt_protocol::{Digest, PlayerKey};

use super::{
    challenges::{self, Challenges},
    list::PeopleList,
};
use crate::{
    device::{KnownPerson, PersonInfo},
    driver::Handled,
    games::{Shared, lobbies},
    joining::{handlers::join, lobby::FoundLobby},
};

pub(crate) fn parse_person(id: &str) -> Result<PlayerKey, Code> {
    id.parse().map_err(|_| Code::NoSuchPerson)
}

pub(crate) fn watch(list: &mut PeopleList, challenges: &mut Challenges, shared: &mut Shared) -> Handled {
    let Shared { device, io, .. } = shared;
    list.watch();
    challenges.watch();
    if !device.people.all().is_empty() {
        device.keys.load(io)?;
    }
    Ok(())
}

pub(crate) fn answer_challenge(game: Digest, accept: bool, shared: &mut Shared) -> Handled {
    let Shared { device, io, .. } = shared;
    let challenged_by = |known: &KnownPerson| {
        let challenge = known.about.challenge.as_ref().filter(|challenge| challenge.game == game)?;
        let (invite, mut listing) = challenges::terms(challenge, known.key)?;
        listing.host_name = known.about.name.clone();
        Some((invite, listing))
    };
    let (mut invite, listing) =
        device.people.unblocked().find_map(challenged_by).ok_or(Code::ChallengeGone)?;
    let challenger = invite.host;
    let answer = |about: &mut PersonInfo| {
        about.challenge = None;
        about.answered = Some(game);
        about.declined = (!accept).then_some(game);
    };
    if !accept {
        return Ok(device.people.change(&challenger, answer, io)?);
    }
    // Someone who has not agreed to play online, and got this nearby, plays it nearby.
    let shares_mailboxes = device.people.get(&challenger).is_some_and(|about| !about.mailboxes.is_empty());
    invite.online &= !device.prefs.online().is_empty() || shares_mailboxes;
    join(game, Some(FoundLobby { listing, invite: Some(invite) }), false, shared)?;
    shared.device.people.note(&challenger, answer, &mut shared.io);
    // If two challenges crossed, this is now the one game.
    lobbies::discard(lobbies::meant_for(challenger, shared), shared);
    Ok(())
}

pub(crate) fn block(person: PlayerKey, is_blocked: bool, shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    let block = |about: &mut PersonInfo| {
        about.is_blocked = is_blocked;
        if is_blocked {
            about.challenge = None;
        }
    };
    device.people.change(&person, block, io)?;
    // Their offers go from the cards, or come back.
    games.each_match(|game| game.commit_or_report(device, io));
    Ok(())
}
