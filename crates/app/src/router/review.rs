//! The engine's help: hints, and the review of a saved game.

use std::time::Duration;

use tokio::sync::watch;
use uttt_api::{Code, Event, GameId, Problem};
use uttt_rules::{GameState, TileId, initialize_game_manager};

use super::Router;
use crate::{
    Emitter,
    game::{Command, Surroundings},
    saved::{Game, UNFINISHED},
    thinker::{self, Thinker},
};

const TIME_PER_POSITION: Duration = Duration::from_millis(120);
/// A very long game gets less for each position.
const TIME_PER_GAME: Duration = Duration::from_secs(30);

impl Router {
    /// Refuses for a network match that is still being played, and for a copy of one.
    pub(super) async fn check_may_help(&self, game: &Game) -> Result<(), Problem> {
        let id = game.notes.copied_from.unwrap_or(game.log.id()).to_string();
        match self.db.call(move |store| store.game(&id)).await? {
            Some(saved) if saved.row.network && UNFINISHED.contains(&saved.row.status) => {
                Err(Code::NoHelpInMatch.into())
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn hint(&self) -> Result<(), Problem> {
        let game = self.open_game().await?;
        self.check_may_help(&game).await?;
        game.log.table().is_local().then_some(()).ok_or(Code::NoHelpInMatch)?;
        self.open_handle()?.command(Command::Hint).await
    }

    pub(super) async fn review(&mut self, id: Option<GameId>) -> Result<(), Problem> {
        self.review.shutdown().await;
        let Some(id) = id else { return Ok(()) };
        let game = self.db.game(id.clone()).await?;
        self.check_may_help(&game).await?;
        let review = Review {
            game: id,
            thinker: self.thinker.clone(),
            events: self.events.clone(),
            surroundings: self.surroundings.subscribe(),
        };
        let (start, clicks) =
            (initialize_game_manager(game.log.header().settings), game.log.table().clicks());
        self.review.spawn(review.run(start, clicks.collect()));
        Ok(())
    }
}

struct Review {
    game: GameId,
    thinker: Thinker,
    events: Emitter,
    surroundings: watch::Receiver<Surroundings>,
}

impl Review {
    async fn run(mut self, mut state: GameState, clicks: Vec<TileId>) {
        let mut states = vec![state.clone()];
        states.extend(clicks.iter().filter_map(|&tile| state.click(tile).ok().map(|_| state.clone())));
        let time = TIME_PER_POSITION.min(TIME_PER_GAME / states.len() as u32);
        // From the end, so that what is proven late in the game helps with the positions before.
        let mut analyses = Vec::new();
        for state in states.iter().rev() {
            self.surroundings.wait_for(|surroundings| !surroundings.is_paused).await.ok();
            let (moves, state) = (state.moves(), state.clone());
            let analysis = self.thinker.think(move |engine, stop| engine.analyse(&state, time, stop));
            let Some(analysis) = analysis.await else { return };
            self.events.emit(Event::Reviewed {
                game: self.game.clone(),
                moves,
                verdict: thinker::verdict(&analysis),
            });
            analyses.push(analysis);
        }
        analyses.reverse();
        let moves =
            uttt_engine::turning_points(&states, &clicks, &analyses).into_iter().map(|index| index as u32);
        self.events.emit(Event::TurningPoints { game: self.game, moves: moves.collect() });
    }
}
