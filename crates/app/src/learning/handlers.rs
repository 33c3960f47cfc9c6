//! The requests that study a game, and whether it allows them. Those for exercises go straight to the `Learner`.

use uttt_api::{Code, Event, MOST_VARIATION_CLICKS, MOST_VARIATIONS, Problem};
use uttt_protocol::Digest;
use uttt_rules::{GameState, Record, TileId};

use super::{
    Learning,
    analysis::AnalysisBoard,
    review::{self, Review},
    weakness::WeaknessSearch,
};
use crate::{
    driver::{Handled, Io, bad_request},
    game::computer::check_hint_is_due,
    games::{Games, Shared},
    saved::Facts,
};

/// Refuses if the game, or another that has its moves, is still being played as a match or with no help.
pub(super) fn check_may_help(game: &Facts<'_>, games: &Games, io: &mut Io) -> Result<(), Problem> {
    check_alone(game)?;
    let lineage = &game.metadata.lineage;
    let mut find = |id: Option<Digest>| games.find(&id?.to_string(), io).ok();
    for original in [find(lineage.copied_from), find(lineage.moved_from)].iter().flatten() {
        check_alone(&original.facts())?;
    }
    // A game that has been moved to two phones is put aside here, but goes on there.
    if find(lineage.next).is_some_and(|next| next.facts().is_match_in_play()) {
        return Err(Code::NoHelpInMatch.into());
    }
    Ok(())
}

fn check_alone(game: &Facts<'_>) -> Result<(), Problem> {
    if game.is_match_in_play() {
        return Err(Code::NoHelpInMatch.into());
    }
    if game.metadata.options.no_help && game.phase.is_unfinished() {
        return Err(Code::NoHelpInGame.into());
    }
    Ok(())
}

/// Checks that the game allows help, and records that it had some: it can then earn no star.
pub(crate) fn grant_help(id: &str, shared: &mut Shared) -> Result<(), Problem> {
    let Shared { games, io, .. } = shared;
    check_may_help(&games.find(id, io)?.facts(), games, io)?;
    forfeit_star(id, shared)
}

/// The game's position has been studied, so it can earn no star. Nor can the game that a lobby was made from.
pub(crate) fn forfeit_star(id: &str, shared: &mut Shared) -> Result<(), Problem> {
    let Shared { games, device, io, .. } = shared;
    let moved_from = games.find(id, io)?.facts().metadata.lineage.moved_from;
    let id = moved_from.map_or(id.to_owned(), |original| original.to_string());
    let Ok(found) = games.find(&id, io) else { return Ok(()) };
    let game = found.facts();
    if !game.metadata.help.is_unaided || !game.phase.is_unfinished() {
        return Ok(());
    }
    games.annotate(game.log.id(), |metadata| metadata.help.is_unaided = false, device, io)
}

pub(crate) fn hint(shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let game = games.open_facts(io)?;
    if game.is_match() {
        return Err(Code::NoHelpInMatch.into());
    }
    check_may_help(&game, games, io)?;
    check_hint_is_due(&game)?;
    grant_help(&game.log.id().to_string(), shared)?;
    shared.games.open_mut()?.ask_for_hint(&shared.device, &mut shared.io);
    Ok(())
}

pub(crate) fn coach(id: &str, only_kept: bool, learning: &mut Learning, shared: &mut Shared) -> Handled {
    let Shared { games, io, .. } = shared;
    let kept = review::kept(&games.find(id, io)?.facts()).cloned();
    if let Some(coaching) = kept.filter(|coaching| only_kept || review::is_current(coaching)) {
        io.emit(Event::Coached { game: id.to_owned(), coaching });
    } else if !only_kept {
        stop_coaching(learning, io);
        grant_help(id, shared)?;
        learning.review = Some(Review::of(&shared.games.find(id, &mut shared.io)?.facts()));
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
    shared: &mut Shared,
) -> Handled {
    if let Some(analysis) = learning.analysis.take() {
        analysis.stop(&mut shared.io);
    }
    let Some(position) = position else { return Ok(()) };
    if let Some(id) = game {
        grant_help(id, shared)?;
    }
    learning.analysis = Some(AnalysisBoard::of(position.clone()));
    Ok(())
}

pub(crate) fn keep_variations(id: &str, variations: &[Vec<TileId>], shared: &mut Shared) -> Handled {
    let Shared { games, device, io, .. } = shared;
    if variations.len() > MOST_VARIATIONS
        || variations.iter().map(Vec::len).sum::<usize>() > MOST_VARIATION_CLICKS
    {
        return Err(bad_request("a game keeps up to 200 variations, with 20,000 clicks in all").into());
    }
    let found = games.find(id, io)?;
    let (game, settings) = (found.facts().log.id(), found.facts().settings());
    for line in variations {
        Record { settings, tags: Vec::new(), moves: line.clone() }.replay().map_err(bad_request)?;
    }
    Ok(games.annotate(game, |metadata| metadata.help.variations = variations.to_vec(), device, io)?)
}

/// One that is under way will answer.
pub(crate) fn find_weakness(learning: &mut Learning, io: &mut Io) -> Handled {
    if learning.weakness.is_none() {
        learning.weakness = Some(WeaknessSearch::start(io)?);
    }
    Ok(())
}

pub(crate) fn stop_finding_weakness(learning: &mut Learning, io: &mut Io) {
    if let Some(search) = learning.weakness.take() {
        search.stop(io);
    }
}
