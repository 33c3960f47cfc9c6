//! The engine's help: hints, reviews and analysis, where a game allows them.

use uttt_api::{Code, Event, Problem};
use uttt_rules::GameState;

use super::Outcome;
use crate::{
    facts::Facts,
    game::check_hint_is_due,
    games::Games,
    io::Io,
    parts::Parts,
    review::{self, Ending, Review},
    study::Study,
};

/// Refuses for a game that is still being played, if it is a match, a copy of one, or set to allow no help.
fn check_may_help(game: &Facts<'_>, games: &Games, io: &mut Io) -> Result<(), Problem> {
    let original = game.notes.copied_from.and_then(|id| games.find(&id.to_string(), io).ok());
    if game.is_match_in_play() || original.is_some_and(|original| original.facts().is_match_in_play()) {
        return Err(Code::NoHelpInMatch.into());
    }
    if game.notes.no_help && game.phase.is_unfinished() {
        return Err(Code::NoHelpInGame.into());
    }
    Ok(())
}

/// The same. A game against the computer that is helped before its end earns no star.
pub(super) fn take_help(id: &str, parts: &mut Parts) -> Result<(), Problem> {
    let Parts { games, around, io, .. } = parts;
    let found = games.find(id, io)?;
    let game = found.facts();
    check_may_help(&game, games, io)?;
    if !game.notes.is_unaided || !game.phase.is_unfinished() {
        return Ok(());
    }
    games.annotate(game.log.id(), |notes| notes.is_unaided = false, around, io)
}

pub(super) fn hint(parts: &mut Parts) -> Outcome {
    let game = parts.games.open_facts(&parts.io)?;
    if game.is_match() {
        return Err(Code::NoHelpInMatch.into());
    }
    check_may_help(&game, &parts.games, &mut parts.io)?;
    check_hint_is_due(&game)?;
    take_help(&game.log.id().to_string(), parts)?;
    parts.games.open_mut()?.ask_for_hint(&parts.around, &mut parts.io);
    Ok(())
}

pub(super) fn review(id: Option<&str>, ending: Ending, parts: &mut Parts) -> Outcome {
    if let Some(running) = parts.review.take() {
        running.stop(&mut parts.io);
    }
    let Some(id) = id else { return Ok(()) };
    take_help(id, parts)?;
    parts.review = Some(Review::of(&parts.games.find(id, &mut parts.io)?.facts(), ending));
    Ok(())
}

pub(super) fn coach(id: &str, only_kept: bool, parts: &mut Parts) -> Outcome {
    let kept = review::kept(&parts.games.find(id, &mut parts.io)?.facts()).cloned();
    match kept {
        Some(coaching) => parts.io.emit(Event::Coached { game: id.to_owned(), coaching }),
        None if only_kept => {}
        None => review(Some(id), Ending::Coaching, parts)?,
    }
    Ok(())
}

pub(super) fn analyse(position: Option<&GameState>, game: Option<&str>, parts: &mut Parts) -> Outcome {
    if let Some(running) = parts.study.take() {
        running.stop(&mut parts.io);
    }
    let Some(position) = position else { return Ok(()) };
    if let Some(id) = game {
        take_help(id, parts)?;
    }
    parts.study = Some(Study::of(position.clone()));
    Ok(())
}
