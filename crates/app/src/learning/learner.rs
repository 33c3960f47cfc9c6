//! Keeps the player's progress up to date, and tells the front end of it.

use std::time::Duration;

use uttt_api::{Event, Learning, Problem, Topic};
use uttt_protocol::Digest;
use uttt_rules::{RuleSet, TileId};

use super::{
    computer_game::ComputerGame, ladder, practice::Practice, progress::Progress, ratings::GameScore,
    saved_results::SavedResults, streak::LocalTime,
};
use crate::{
    driver::{Answer, Io, JobId, bad_request, json},
    games::Games,
    saved::Facts,
};

const MOST_OFFSET_MINUTES: u16 = 24 * 60;

/// What the view depends on, besides the progress.
#[derive(Clone, Copy, PartialEq)]
struct Occasion {
    day: i64,
    starred: Option<Digest>,
    rated: Option<Digest>,
}

#[derive(Default)]
pub(crate) struct Learner {
    progress: Progress,
    /// `None` until a front end watches.
    utc_offset_minutes: Option<i16>,
    practice: Practice,
    saved_results: Option<SavedResults>,
    /// When the front end was last told, unless the progress has changed since.
    told: Option<Occasion>,
    midnight: Option<Duration>,
}

impl Learner {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self { progress: io.load_value(Progress::KEY)?, ..Self::default() })
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Takes on progress that storage has already.
    pub fn set_saved(&mut self, progress: Progress, io: &mut Io) {
        self.progress = progress;
        self.told = None;
        self.saved_results = None;
        self.look_for_saved_results(io);
    }

    fn look_for_saved_results(&mut self, io: &mut Io) {
        if !self.progress.ratings.has_counted_saved_games && self.saved_results.is_none() {
            self.saved_results = SavedResults::list(io).filter(|results| !results.is_done());
        }
    }

    fn now(&self, io: &Io) -> LocalTime {
        LocalTime { date: io.now.date, utc_offset_minutes: self.utc_offset_minutes.unwrap_or_default() }
    }

    pub fn deadline(&self) -> Option<Duration> {
        if self.saved_results.is_some() { Some(Duration::ZERO) } else { self.midnight }
    }

    pub fn watch(&mut self, utc_offset_minutes: i16, io: &mut Io) -> Result<(), Problem> {
        if utc_offset_minutes.unsigned_abs() > MOST_OFFSET_MINUTES {
            return Err(bad_request("a time zone is within a day of UTC"));
        }
        if self.utc_offset_minutes.replace(utc_offset_minutes).is_none() {
            self.look_for_saved_results(io);
        }
        self.told = None;
        Ok(())
    }

    pub fn practise(&mut self, topic: &Topic, games: &Games, io: &mut Io) {
        self.practice.begin(topic, &self.progress, self.now(io), games, io);
    }

    pub fn judge(&mut self, answer: &[TileId], io: &mut Io) -> Result<(), Problem> {
        self.practice.judge(answer, io)
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        self.practice.on_answer(job, answer, io);
    }

    pub fn attempted(&mut self, is_solved: bool, io: &mut Io) -> Result<(), Problem> {
        if let Some(progress) = self.practice.progress_after(is_solved, &self.progress, self.now(io).day()) {
            io.storage(|storage| storage.set_preference(Progress::KEY, &json(&progress)))?;
            self.practice.on_attempt_counted();
            self.progress = progress;
            self.told = None;
        }
        Ok(())
    }

    /// Does a slice of the long work, if there is any.
    pub fn tick(&mut self, games: &Games, io: &mut Io) {
        let Some(results) = &mut self.saved_results else { return };
        results.add_some(&mut self.progress.ratings, games, io);
        if results.is_done() {
            self.saved_results = None;
            self.progress.ratings.has_counted_saved_games = true;
            self.save(io);
        }
    }

    fn save(&mut self, io: &mut Io) {
        io.save_value(Progress::KEY, &self.progress);
        self.told = None;
    }

    /// Counts the open game if it has ended, and tells whoever watches what has changed.
    pub fn update(&mut self, games: &Games, io: &mut Io) {
        let now = self.now(io);
        let mut occasion = Occasion { day: now.day(), starred: None, rated: None };
        if let Some(open) = games.open() {
            self.count(&open.facts(io.now.date), &mut occasion, io);
        }
        if self.utc_offset_minutes.is_none() {
            return;
        }
        self.midnight = Some(io.now.uptime + now.until_midnight());
        if self.told.replace(occasion) != Some(occasion) {
            let learning = self.view(occasion, now, io);
            io.emit(Event::Learning { learning });
        }
    }

    fn count(&mut self, game: &Facts<'_>, occasion: &mut Occasion, io: &mut Io) {
        let rung = ComputerGame::of(game).as_ref().and_then(ladder::climbed_in);
        let score = GameScore::of(game);
        let has_climbed = rung.is_some_and(|rung| self.progress.ladder.add(rung));
        let is_newly_rated = score.is_some_and(|score| self.progress.ratings.add(score));
        // If this is lost, opening the game counts it again.
        if has_climbed || is_newly_rated {
            self.save(io);
        }
        occasion.starred = rung.is_some_and(|rung| rung.has_star).then(|| game.log.id());
        occasion.rated = score.is_some().then(|| game.log.id());
    }

    fn view(&self, occasion: Occasion, now: LocalTime, io: &mut Io) -> Learning {
        let Progress { ladder, streak, run, drills, ratings, .. } = &self.progress;
        Learning {
            has_solved_daily: streak.includes(now),
            streak: streak.days(now),
            run: run.in_a_row,
            best_run: run.best,
            puzzle_rating: run.rating(),
            ratings: RuleSet::ALL.into_iter().map(|rules| ratings.view(rules)).collect(),
            rated: occasion.rated.and_then(|game| ratings.rated(game)),
            due: drills.due(now.day(), io).len() as u32,
            ladder: ladder.0.clone(),
            starred: occasion.starred.map(|game| game.to_string()),
        }
    }
}
