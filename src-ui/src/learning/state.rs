//! The player's progress, and the exercise on screen.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

use gloo_timers::callback::Timeout;
use uttt_api::{Exercise, Learning as Progress, Request, Topic};
use uttt_rules::TileId;

use crate::{
    app::App,
    store::Store,
    trial::{Help, Stage, Trial},
};

/// Time enough to see one's own move first.
const REPLY_MS: u32 = 450;

#[derive(Clone, Default, PartialEq)]
pub enum Practice {
    #[default]
    Loading,
    Trying(Trial),
    NoneLeft,
}

pub struct Learning {
    pub progress: Store<Progress>,
    pub practice: Store<Practice>,
    /// The first is on screen, or has been asked for.
    topics: RefCell<VecDeque<Topic>>,
    is_fetching: Cell<bool>,
    /// The day of the month.
    opened_on: Cell<u32>,
    reply: RefCell<Option<Timeout>>,
    app: Rc<App>,
}

impl Learning {
    pub fn new(app: Rc<App>) -> Self {
        let (progress, practice, topics, is_fetching, opened_on, reply) = Default::default();
        Self { progress, practice, topics, is_fetching, opened_on, reply, app }
    }

    /// Again whenever it matters, since the player may have changed time zones.
    pub fn watch(&self) {
        let utc_offset_minutes = -js_sys::Date::new_0().get_timezone_offset() as i16;
        self.app.request_once(Request::WatchLearning { utc_offset_minutes });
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

    /// Also after the app has started again, and so forgotten what was being tried.
    pub fn fetch(&self) {
        let topic = self.topics.borrow().front().cloned();
        self.is_fetching.set(topic.is_some());
        self.opened_on.set(js_sys::Date::new_0().get_date());
        match topic {
            Some(topic) => self.app.request(Request::Practise { topic }),
            None => self.practice.set(Practice::NoneLeft),
        }
    }

    pub fn on_exercise(&self, topic: &Topic, exercise: Option<Exercise>) {
        if self.topics.borrow().front() == Some(topic) {
            self.is_fetching.set(false);
            self.practice
                .set(exercise.map_or(Practice::NoneLeft, |exercise| Practice::Trying(Trial::new(exercise))));
        }
    }

    pub fn play(self: &Rc<Self>, click: TileId) {
        match self.change(|trial| trial.play(click)) {
            Some(Stage::Replying) => {
                let learning = self.clone();
                *self.reply.borrow_mut() = Some(Timeout::new(REPLY_MS, move || learning.reply()));
            }
            Some(stage) => self.app.request(Request::Attempted { solved: stage == Stage::Solved }),
            None => {}
        }
    }

    /// Under `classic`, the reply can end the game.
    fn reply(&self) {
        if self.change(Trial::reply) == Some(Stage::Solved) {
            self.app.request(Request::Attempted { solved: true });
        }
    }

    pub fn try_again(&self) {
        self.change(Trial::try_again);
    }

    pub fn take(&self, help: Help) {
        if self.change(|trial| trial.take(help)).is_some() {
            self.app.request(Request::Attempted { solved: false });
        }
    }

    /// Nothing changes in an exercise that the next is about to replace.
    fn change(&self, change: impl FnOnce(&mut Trial)) -> Option<Stage> {
        self.practice.update(|practice| match practice {
            Practice::Trying(trial) if !self.is_fetching.get() => {
                change(trial);
                Some(trial.stage)
            }
            _ => None,
        })
    }
}
