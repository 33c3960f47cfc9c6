//! The player's progress, and the exercise on screen.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
};

use gloo_timers::callback::Timeout;
use uttt_api::{Exercise, Learning, Request, Topic};
use uttt_rules::TileId;

use super::attempt::{Attempt, Help, Stage};
use crate::client::{Store, requests, singleton};

/// Time enough to see one's own move first.
const REPLY_MS: u32 = 450;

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

    /// Whether the exercise on screen was opened on another day than this.
    pub fn is_of_another_day(&self) -> bool {
        self.opened_on.get() != js_sys::Date::new_0().get_date()
    }

    /// How many are to come after the one on screen.
    pub fn left(&self) -> usize {
        self.topics.borrow().len().saturating_sub(1)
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
            self.practice.set(
                exercise.map_or(Practice::NoneLeft, |exercise| Practice::Trying(Attempt::new(exercise))),
            );
        }
    }

    pub fn play(&'static self, click: TileId) {
        match self.change(|attempt| attempt.play(click)) {
            Some(Stage::Replying) => {
                *self.reply.borrow_mut() = Some(Timeout::new(REPLY_MS, move || self.reply()));
            }
            Some(stage) => requests().send(Request::Attempted { solved: stage == Stage::Solved }),
            None => {}
        }
    }

    /// Under `classic`, the reply can end the game.
    fn reply(&self) {
        if self.change(Attempt::reply) == Some(Stage::Solved) {
            requests().send(Request::Attempted { solved: true });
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
    fn change(&self, change: impl FnOnce(&mut Attempt)) -> Option<Stage> {
        self.practice.update(|practice| match practice {
            Practice::Trying(attempt) if !self.is_fetching.get() => {
                change(attempt);
                Some(attempt.stage)
            }
            _ => None,
        })
    }
}
