//! The exercise that is being tried, and the player's progress.

use serde::{Deserialize, Serialize};
use uttt_api::{Event, GameId, Learning, Problem, TOP_LEVEL, Topic};
use uttt_puzzles::Choice;

use super::{
    drills::{Drill, Drills},
    ladder::{self, Ladder},
    run::Run,
    streak::{LocalTime, Streak},
};
use crate::{
    driver::{Answer, Io, JobId, Question, bad_request, json},
    games::Games,
};

const MOST_OFFSET_MINUTES: u16 = 24 * 60;

/// The names of the fields are stored, here and in each part, so they never change.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    ladder: Ladder,
    streak: Streak,
    run: Run,
    drills: Drills,
}

impl Progress {
    pub const KEY: &str = "learning";

    /// The best of this and a backup's.
    pub fn merged(&self, backup: &Self) -> Self {
        let mut merged = self.clone();
        for rung in backup.ladder.0.iter().filter(|rung| (1..=TOP_LEVEL).contains(&rung.level)) {
            merged.ladder.add(*rung);
        }
        merged.streak.merge(&backup.streak);
        merged.run.merge(&backup.run);
        merged.drills.merge(&backup.drills);
        merged
    }
}

/// What hangs on the exercise that is being tried.
enum Stake {
    /// With when it was opened.
    Daily(LocalTime),
    Run,
    Drill(Box<Drill>),
}

#[derive(Default)]
pub(crate) struct Learner {
    progress: Progress,
    /// `None` until a front end watches.
    utc_offset_minutes: Option<i16>,
    fetching: Option<(JobId, Topic)>,
    stake: Option<Stake>,
    starred: Option<GameId>,
    /// The day for which the front end has been told all of this.
    told_on: Option<i64>,
}

impl Learner {
    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self { progress: io.load_value(Progress::KEY)?, ..Self::default() })
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Takes on progress that storage has already.
    pub fn set_saved(&mut self, progress: Progress) {
        self.progress = progress;
        self.told_on = None;
    }

    fn now(&self, io: &Io) -> LocalTime {
        LocalTime { date: io.now.date, utc_offset_minutes: self.utc_offset_minutes.unwrap_or_default() }
    }

    pub fn watch(&mut self, utc_offset_minutes: i16) -> Result<(), Problem> {
        if utc_offset_minutes.unsigned_abs() > MOST_OFFSET_MINUTES {
            return Err(bad_request("a time zone is within a day of UTC"));
        }
        self.utc_offset_minutes = Some(utc_offset_minutes);
        self.told_on = None;
        Ok(())
    }

    pub fn practise(&mut self, topic: &Topic, games: &Games, io: &mut Io) {
        io.stop_thinking(self.fetching.take().map(|(job, _)| job));
        let now = self.now(io);
        let (choice, stake) = match *topic {
            Topic::Daily => (Choice::Daily { day: now.day() }, Some(Stake::Daily(now))),
            Topic::Run { rules } => (self.progress.run.next(rules), Some(Stake::Run)),
            Topic::Lesson { rules, number } => (Choice::Lesson { rules, number }, None),
            Topic::Mistake { ref game, moves } => {
                return self.drill(topic, Drill::of(game, moves, games, io), io);
            }
            Topic::Due => {
                let first = self.progress.drills.due(now.day(), io).into_iter().next().cloned();
                return self.drill(topic, first, io);
            }
        };
        self.stake = stake;
        self.fetching = Some((io.think(Question::Exercise(choice)), topic.clone()));
    }

    fn drill(&mut self, topic: &Topic, drill: Option<Drill>, io: &mut Io) {
        let exercise = drill.as_ref().map(|drill| Box::new(drill.exercise.clone()));
        self.stake = drill.map(Box::new).map(Stake::Drill);
        io.emit(Event::Exercise { topic: topic.clone(), exercise });
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        if let Answer::Exercise(exercise) = answer
            && let Some((_, topic)) = self.fetching.take_if(|(awaited, _)| *awaited == job)
        {
            io.emit(Event::Exercise { topic, exercise: exercise.clone() });
        }
    }

    /// Only the first try counts, but for the daily puzzle, which is to be solved in the end.
    pub fn attempted(&mut self, is_solved: bool, io: &mut Io) -> Result<(), Problem> {
        let mut progress = self.progress.clone();
        match &self.stake {
            Some(Stake::Daily(opened)) if is_solved => progress.streak.add(*opened),
            Some(Stake::Run) => progress.run.on_first_try(is_solved),
            Some(Stake::Drill(drill)) => progress.drills.on_first_try(drill, is_solved, self.now(io).day()),
            Some(Stake::Daily(_)) | None => return Ok(()),
        }
        io.storage(|storage| storage.set_preference(Progress::KEY, &json(&progress)))?;
        self.progress = progress;
        self.stake = None;
        self.told_on = None;
        Ok(())
    }

    /// Counts the open game if it is a win, and tells whoever watches what has changed.
    pub fn update(&mut self, games: &Games, io: &mut Io) {
        let open = games.open().map(|game| game.facts(io.now.date));
        let rung = open.as_ref().and_then(ladder::climbed_in);
        // If this is lost, opening the game counts it again.
        if rung.is_some_and(|rung| self.progress.ladder.add(rung)) {
            io.save_value(Progress::KEY, &self.progress);
            self.told_on = None;
        }
        let has_star = rung.is_some_and(|rung| rung.has_star);
        let starred = if has_star { open.map(|game| game.log.id().to_string()) } else { None };
        let now = self.now(io);
        let is_told = self.told_on == Some(now.day()) && self.starred == starred;
        self.told_on = Some(now.day());
        self.starred = starred;
        if self.utc_offset_minutes.is_some() && !is_told {
            let learning = self.view(now, io);
            io.emit(Event::Learning { learning });
        }
    }

    fn view(&self, now: LocalTime, io: &mut Io) -> Learning {
        let Progress { ladder, streak, run, drills } = &self.progress;
        Learning {
            has_solved_daily: streak.includes(now),
            streak: streak.days(now),
            run: run.in_a_row,
            best_run: run.best,
            win_in: run.win_in(),
            due: drills.due(now.day(), io).len() as u32,
            ladder: ladder.0.clone(),
            starred: self.starred.clone(),
        }
    }
}
