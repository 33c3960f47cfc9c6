//! The player's progress, and the exercise on screen.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use gloo_timers::callback::Timeout;
use uttt_api::{Exercise, Judgement, Learning, Request, Topic, Weakness};
use uttt_rules::TileId;

use super::attempt::{Attempt, Help, Stage};
use crate::client::{Store, requests, singleton};

/// Time enough to see one's own move first.
const REPLY_MS: u32 = 450;
/// Each click of a refutation is news.
const REFUTATION_MS: u32 = 800;

#[derive(Clone, Default, PartialEq)]
pub enum Practice {
    #[default]
    Loading,
    Trying(Attempt),
    NoneLeft,
}

#[derive(Default)]
pub struct LearningState {
    pub progress: Store<Learning>,
    pub practice: Store<Practice>,
    /// `None` while the latest games are being reviewed.
    pub weakness: Store<Option<Weakness>>,
    /// The first is on screen, or has been asked for.
    topics: RefCell<VecDeque<Topic>>,
    is_fetching: Cell<bool>,
    /// The day of the month.
    opened_on: Cell<u32>,
    reply: RefCell<Option<Timeout>>,
}

pub fn learning() -> &'static LearningState {
    singleton()
}

impl LearningState {
    /// Again whenever it matters, since the player may have changed time zones.
    pub fn watch(&self) {
        let utc_offset_minutes = -js_sys::Date::new_0().get_timezone_offset() as i16;
        requests().send_once(Request::WatchLearning { utc_offset_minutes });
    }

    pub fn begin(&self, topics: impl IntoIterator<Item = Topic>) {
        *self.topics.borrow_mut() = topics.into_iter().collect();
        self.practice.set(Practice::Loading);
        self.fetch();
    }

    pub fn find_weakness(&'static self) {
        self.weakness.set(None);
        requests().send_or_else(Request::FindWeakness { stop: false }, || {
            self.weakness.set(Some(Weakness::default()))
        });
    }

    /// Whether the exercise on screen was opened on another day than this.
    pub fn is_of_another_day(&self) -> bool {
        self.opened_on.get() != js_sys::Date::new_0().get_date()
    }

    /// How many are to come after the one on screen.
    pub fn left(&self) -> usize {
        self.topics.borrow().len().saturating_sub(1)
    }

    /// After how many moves each of a game's mistakes came, from the one on screen on.
    pub fn mistakes_left(&self) -> Vec<u32> {
        let moves = |topic: &Topic| match topic {
            Topic::Mistake { moves, .. } => Some(*moves),
            _ => None,
        };
        self.topics.borrow().iter().filter_map(moves).collect()
    }

    /// The run, and the mistakes that are due, give another each time that they are asked.
    pub fn next(&self) {
        if self.is_fetching.get() {
            return;
        }
        if !matches!(self.topics.borrow().front(), Some(Topic::Run { .. } | Topic::Due)) {
            self.topics.borrow_mut().pop_front();
        }
        self.fetch();
    }

    /// Also after the core has started again, and so forgotten what was being tried.
    pub fn fetch(&self) {
        let topic = self.topics.borrow().front().cloned();
        self.is_fetching.set(topic.is_some());
        self.opened_on.set(js_sys::Date::new_0().get_date());
        match topic {
            Some(topic) => requests().send(Request::Practise { topic }),
            None => self.practice.set(Practice::NoneLeft),
        }
    }

    pub fn on_exercise(&self, topic: &Topic, exercise: Option<Exercise>) {
        if self.topics.borrow().front() == Some(topic) {
            self.is_fetching.set(false);
            // A later review may not count that move as a mistake.
            if exercise.is_none() && self.left() > 0 {
                return self.next();
            }
            self.practice.set(
                exercise.map_or(Practice::NoneLeft, |exercise| Practice::Trying(Attempt::new(exercise))),
            );
        }
    }

    pub fn play(&'static self, click: TileId) {
        let Some(attempt) = self.change(|attempt| attempt.play(click)) else { return };
        if let Stage::Judging(_) | Stage::Wrong(_) = attempt.stage {
            requests().send_or_else(Request::Judge { answer: attempt.answer() }, || self.try_again());
        }
        self.follow(&attempt);
    }

    pub fn on_judged(&'static self, answer: &[TileId], judgement: Judgement) {
        let is_awaited =
            matches!(&*self.practice.get(), Practice::Trying(attempt) if attempt.answer() == answer);
        if is_awaited && let Some(attempt) = self.change(|attempt| attempt.on_judged(judgement)) {
            self.follow(&attempt);
        }
    }

    /// Tells the core how the attempt has gone, once that is known, and plays what comes next.
    fn follow(&'static self, attempt: &Attempt) {
        let is_newly_wrong = matches!(attempt.stage, Stage::Wrong(_)) && attempt.refuted == 0;
        if is_newly_wrong || attempt.stage == Stage::Solved {
            requests().send(Request::Attempted { solved: !is_newly_wrong });
        }
        let pause = if attempt.refuted > 0 { REFUTATION_MS } else { REPLY_MS };
        *self.reply.borrow_mut() =
            attempt.has_click_to_show().then(|| Timeout::new(pause, move || self.show_next_click()));
    }

    fn show_next_click(&'static self) {
        let is_due =
            matches!(&*self.practice.get(), Practice::Trying(attempt) if attempt.has_click_to_show());
        if is_due && let Some(attempt) = self.change(Attempt::show_next_click) {
            self.follow(&attempt);
        }
    }

    pub fn try_again(&self) {
        self.change(Attempt::try_again);
    }

    pub fn take(&self, help: Help) {
        if self.change(|attempt| attempt.take(help)).is_some() {
            requests().send(Request::Attempted { solved: false });
        }
    }

    /// Nothing changes in an exercise that the next is about to replace.
    fn change(&self, change: impl FnOnce(&mut Attempt)) -> Option<Attempt> {
        self.practice.update(|practice| match practice {
            Practice::Trying(attempt) if !self.is_fetching.get() => {
                change(attempt);
                Some(attempt.clone())
            }
            _ => None,
        })
    }
}
