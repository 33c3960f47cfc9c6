//! The requests for the engine's help, and whether a game allows them.

use uttt_api::{Code, Event, Problem};
use uttt_rules::GameState;

use super::{
    Learning,
    analysis::AnalysisBoard,
    review::{self, Review},
};
use crate::{
    device::Device,
    driver::{call::Handled, io::Io},
    game::computer::check_hint_is_due,
    games::Games,
    saved::facts::Facts,
};

/// Refuses for a game that is still being played, if it is a match, a copy of one, or set to allow no help.
fn check_may_help(game: &Facts<'_>, games: &Games, io: &mut Io) -> Result<(), Problem> {
    let original = game.metadata.lineage.copied_from.and_then(|id| games.find(&id.to_string(), io).ok());
    if game.is_match_in_play() || original.is_some_and(|original| original.facts().is_match_in_play()) {
        return Err(Code::NoHelpInMatch.into());
    }
    if game.metadata.options.no_help && game.phase.is_unfinished() {
        return Err(Code::NoHelpInGame.into());
    }
    Ok(())
}

/// Checks that the game allows help, and records that it had some: it can then earn no star.
pub(crate) fn take_help(id: &str, games: &mut Games, device: &Device, io: &mut Io) -> Result<(), Problem> {
    let found = games.find(id, io)?;
    let game = found.facts();
    check_may_help(&game, games, io)?;
    if !game.metadata.help.is_unaided || !game.phase.is_unfinished() {
        return Ok(());
    }
    games.annotate(game.log.id(), |metadata| metadata.help.is_unaided = false, device, io)
}

pub(crate) fn hint(games: &mut Games, device: &Device, io: &mut Io) -> Handled {
    let game = games.open_facts(io)?;
    if game.is_match() {
        return Err(Code::NoHelpInMatch.into());
    }
    check_may_help(&game, games, io)?;
    check_hint_is_due(&game)?;
    take_help(&game.log.id().to_string(), games, device, io)?;
    games.open_mut()?.ask_for_hint(device, io);
    Ok(())
}

pub(crate) fn coach(
    id: &str,
    only_kept: bool,
    learning: &mut Learning,
    games: &mut Games,
    device: &Device,
    io: &mut Io,
) -> Handled {
    let kept = review::kept(&games.find(id, io)?.facts()).cloned();
    if let Some(coaching) = kept {
        io.emit(Event::Coached { game: id.to_owned(), coaching });
    } else if !only_kept {
        stop_coaching(learning, io);
        take_help(id, games, device, io)?;
        learning.review = Some(Review::of(&games.find(id, io)?.facts()));
    }
    Ok(())
}

pub(crate) fn stop_coaching(learning: &mut Learning, io: &mut Io) {
    if let Some(review) = learning.review.take() {
        review.stop(io);
    }
}

pub(crate) fn analyse(
    position: Option<&GameState>,
    game: Option<&str>,
    learning: &mut Learning,
    games: &mut Games,
    device: &Device,
    io: &mut Io,
) -> Handled {
    if let Some(analysis) = learning.analysis.take() {
        analysis.stop(io);
    }
    let Some(position) = position else { return Ok(()) };
    if let Some(id) = game {
        take_help(id, games, device, io)?;
    }
    learning.analysis = Some(AnalysisBoard::of(position.clone()));
    Ok(())
}
