//! The kind of mistake that the player has made most often lately. It follows from the reviews of their latest
//! games, and makes those that are missing.

use uttt_api::{Coaching, GameId, GameResult, Grade, Problem, Theme, Weakness};
use uttt_store::Query;

use super::{
    handlers::check_may_help,
    review::{self, Review},
};
use crate::{
    device::Device,
    driver::{Answer, Io, JobId},
    games::Games,
    saved::{FINISHED, labels, queries},
};

const GAMES: u32 = 5;
/// So many are listed, since some will be on other boards, or have ended at once.
const CANDIDATES: u32 = 30;
const FEWEST_CLICKS: u32 = 10;

pub(crate) struct WeaknessSearch {
    /// The latest last.
    candidates: Vec<GameId>,
    /// With the player's mark.
    review: Option<(Review, u8)>,
    games: u32,
    /// One for each mistake, those of the latest game first.
    themes: Vec<Option<Theme>>,
}

impl WeaknessSearch {
    pub fn start(io: &mut Io) -> Result<Self, Problem> {
        let results = [GameResult::Won, GameResult::Drawn, GameResult::Lost];
        let query = Query {
            statuses: FINISHED.into(),
            any_labels: results.into_iter().flat_map(|result| labels::of(None, &[], Some(result))).collect(),
            by_date: true,
            limit: CANDIDATES,
            ..Query::default()
        };
        let mut candidates = io.storage(|storage| queries::ids(storage, &query))?;
        candidates.reverse();
        Ok(Self { candidates, review: None, games: 0, themes: Vec::new() })
    }

    pub fn stop(self, io: &mut Io) {
        if let Some((review, _)) = self.review {
            review.stop(io);
        }
    }

    pub fn awaits_engine(&self) -> bool {
        self.review.is_some()
    }

    /// Goes on to the next game, unless it is reviewing one. It gives the answer after the last.
    pub fn advance(&mut self, games: &Games, io: &mut Io) -> Option<Weakness> {
        if self.awaits_engine() {
            return None;
        }
        match self.candidates.pop() {
            Some(id) if self.games < GAMES => self.look_at(&id, games, io),
            _ => return Some(self.weakness()),
        }
        None
    }

    pub fn think(&mut self, io: &mut Io) {
        if let Some((review, _)) = &mut self.review {
            review.advance(io);
        }
    }

    fn look_at(&mut self, id: &str, games: &Games, io: &mut Io) {
        let Ok(found) = games.find(id, io) else { return };
        let game = found.facts();
        let Some(mark) = game.my_seat().map(|seat| game.marks().of(seat)) else { return };
        let is_long_enough = game.table().state().moves() >= FEWEST_CLICKS;
        if !game.settings().is_usual() || !is_long_enough || check_may_help(&game, games, io).is_err() {
            return;
        }
        match review::kept(&game).filter(|coaching| review::is_current(coaching)) {
            Some(coaching) => self.count(coaching, mark),
            None => self.review = Some((Review::in_background(&game), mark)),
        }
    }

    pub fn on_answer(
        &mut self,
        job: JobId,
        answer: &Answer,
        games: &mut Games,
        device: &Device,
        io: &mut Io,
    ) {
        if let Some((complete, mark)) = self.review.take_if(|(review, _)| review.on_answer(job, answer, io)) {
            self.count(&complete.finish(games, device, io), mark);
        }
    }

    fn count(&mut self, coaching: &Coaching, mark: u8) {
        self.games += 1;
        let own = coaching
            .mistakes
            .iter()
            .filter(|mistake| mistake.seat == mark && mistake.grade >= Grade::Mistake);
        self.themes.extend(own.map(|mistake| mistake.reason.map(|reason| reason.theme())));
    }

    /// Of two kinds that are equally common, it takes the one in the later game.
    fn weakness(&self) -> Weakness {
        let count = |theme: &Theme| self.themes.iter().filter(|other| **other == Some(*theme)).count() as u32;
        let theme = self.themes.iter().rev().flatten().copied().max_by_key(count);
        let count = theme.as_ref().map_or(0, count);
        Weakness { games: self.games, mistakes: self.themes.len() as u32, theme, count }
    }
}
