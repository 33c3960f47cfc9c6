//! The exercise that is being tried.

use uttt_api::{Event, Exercise, Problem, Topic};
use uttt_puzzles::Choice;
use uttt_rules::TileId;

use super::{drills::Drill, progress::Progress, streak::LocalTime};
use crate::{
    driver::{Answer, Io, JobId, Question, bad_request},
    games::Games,
};

/// Longer than any puzzle's line.
const LONGEST_ANSWER: usize = 32;

/// What hangs on it.
enum Stake {
    /// With when it was opened.
    Daily(LocalTime),
    Run,
    Drill(Box<Drill>),
}

#[derive(Default)]
pub(super) struct Practice {
    fetching: Option<(JobId, Topic)>,
    exercise: Option<Box<Exercise>>,
    stake: Option<Stake>,
    judging: Option<(JobId, Vec<TileId>)>,
}

impl Practice {
    /// Takes the place of the last.
    pub fn begin(&mut self, topic: &Topic, progress: &Progress, now: LocalTime, games: &Games, io: &mut Io) {
        let last = std::mem::take(self);
        io.stop_thinking(last.fetching.map(|(job, _)| job));
        io.stop_thinking(last.judging.map(|(job, _)| job));
        let day = now.day();
        let (choice, stake) = match *topic {
            Topic::Daily if progress.has_solved_a_puzzle() && progress.first_daily != Some(day) => {
                (Choice::Daily { day }, Some(Stake::Daily(now)))
            }
            Topic::Daily => (Choice::FirstDaily { day }, Some(Stake::Daily(now))),
            Topic::Run { rules } => (progress.run.next(rules, None), Some(Stake::Run)),
            Topic::Theme { rules, theme } => (progress.run.next(rules, Some(theme)), Some(Stake::Run)),
            Topic::Lesson { rules, number } => (Choice::Lesson { rules, number }, None),
            Topic::Mistake { ref game, moves } => {
                return self.drill(topic, Drill::of(game, moves, games, io), io);
            }
            Topic::Due => {
                return self.drill(topic, progress.drills.due(day, io).into_iter().next().cloned(), io);
            }
        };
        self.stake = stake;
        self.fetching = Some((io.think(Question::Exercise(choice)), topic.clone()));
    }

    fn drill(&mut self, topic: &Topic, drill: Option<Drill>, io: &mut Io) {
        self.exercise = drill.as_ref().map(|drill| Box::new(drill.exercise.clone()));
        self.stake = drill.map(Box::new).map(Stake::Drill);
        io.emit(Event::Exercise { topic: topic.clone(), exercise: self.exercise.clone() });
    }

    pub fn judge(&mut self, answer: &[TileId], io: &mut Io) -> Result<(), Problem> {
        let exercise = self.exercise.clone().ok_or_else(|| bad_request("there is no exercise to answer"))?;
        if answer.len() > LONGEST_ANSWER {
            return Err(bad_request("no answer is that long"));
        }
        io.stop_thinking(self.judging.take().map(|(job, _)| job));
        self.judging =
            Some((io.think(Question::Judge { exercise, answer: answer.to_vec() }), answer.to_vec()));
        Ok(())
    }

    pub fn on_answer(&mut self, job: JobId, answer: &Answer, io: &mut Io) {
        if let Answer::Exercise(exercise) = answer
            && let Some((_, topic)) = self.fetching.take_if(|(awaited, _)| *awaited == job)
        {
            self.exercise.clone_from(exercise);
            io.emit(Event::Exercise { topic, exercise: exercise.clone() });
        }
        if let Answer::Judgement(judgement) = answer
            && let Some((_, answer)) = self.judging.take_if(|(awaited, _)| *awaited == job)
        {
            match judgement.clone() {
                Some(judgement) => io.emit(Event::Judged { answer, judgement }),
                None => io.problem(bad_request("the answer's clicks are not legal")),
            }
        }
    }

    /// `progress` after an attempt, if that counts. Only the first does, but for the daily puzzle, which is to be
    /// solved in the end.
    pub fn progress_after(&self, is_solved: bool, progress: &Progress, today: i64) -> Option<Progress> {
        let mut progress = progress.clone();
        match self.stake.as_ref()? {
            Stake::Daily(opened) if is_solved => {
                if !progress.has_solved_a_puzzle() {
                    progress.first_daily = Some(opened.day());
                }
                progress.streak.add(*opened);
            }
            Stake::Daily(_) => return None,
            Stake::Run => {
                let puzzle = self.exercise.as_ref()?;
                progress.run.on_first_try(uttt_puzzles::id(puzzle), puzzle.rating?, is_solved);
            }
            Stake::Drill(drill) => progress.drills.on_first_try(drill, is_solved, today),
        }
        Some(progress)
    }

    pub fn on_attempt_counted(&mut self) {
        self.stake = None;
    }
}
