//! What the player does about an opponent.

use uttt_api::Code;
use uttt_protocol::{Digest, PlayerKey};

use super::{Outcome, joining::join_found};
use crate::{challenges, lobby::Found, parts::Parts, people::About};

pub(super) fn parse_person(id: &str) -> Result<PlayerKey, Code> {
    id.parse().map_err(|_| Code::NoSuchPerson)
}

pub(super) fn watch(parts: &mut Parts) -> Outcome {
    parts.library.roll.watch();
    parts.challenges.watch();
    if !parts.around.people.all().is_empty() {
        parts.around.network.load_identity(&mut parts.io)?;
    }
    Ok(())
}

pub(super) fn answer_challenge(game: Digest, accept: bool, parts: &mut Parts) -> Outcome {
    let mut open = parts.around.people.welcome().filter_map(|known| {
        let challenge = known.about.challenge.as_ref().filter(|challenge| challenge.game == game)?;
        Some((known.about.name.clone(), challenges::terms(challenge, known.key)?))
    });
    let (name, (mut invite, mut listing)) = open.next().ok_or(Code::ChallengeGone)?;
    drop(open);
    let challenger = invite.host;
    let answer = |about: &mut About| {
        about.challenge = None;
        about.answered = Some(game);
        about.declined = (!accept).then_some(game);
    };
    if !accept {
        return Ok(parts.around.people.change(&challenger, answer, &mut parts.io)?);
    }
    // Someone who has not agreed to play online, and got this nearby, plays it nearby.
    let shares_mailboxes =
        parts.around.people.get(&challenger).is_some_and(|about| !about.mailboxes.is_empty());
    invite.online &= !parts.around.prefs.online().is_empty() || shares_mailboxes;
    listing.host_name = name;
    join_found(game, Some(Found { listing, invite: Some(invite) }), false, parts)?;
    parts.around.people.note(&challenger, answer, &mut parts.io);
    Ok(())
}

pub(super) fn block(person: PlayerKey, is_blocked: bool, parts: &mut Parts) -> Outcome {
    let block = |about: &mut About| {
        about.is_blocked = is_blocked;
        about.challenge.take_if(|_| is_blocked);
    };
    Ok(parts.around.people.change(&person, block, &mut parts.io)?)
}
