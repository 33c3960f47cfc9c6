//! An exercise, and how far the player has got in it.

use std::rc::Rc;

use uttt_api::Exercise;
use uttt_rules::{GameState, TileId};

use crate::board::position;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    ToMove,
    /// The player's click was right, and its reply is about to come.
    Replying,
    /// That click stays on the board until the player tries again.
    Wrong(TileId),
    Solved,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Help {
    Hint,
    Solution,
}

#[derive(Clone, PartialEq)]
pub struct Attempt {
    pub exercise: Rc<Exercise>,
    /// The right clicks so far, with their replies.
    pub made: Vec<TileId>,
    pub stage: Stage,
    pub help: Option<Help>,
    /// The player has solved it or seen its solution, and may go on to the next.
    pub is_done: bool,
}

impl Attempt {
    pub fn new(exercise: Exercise) -> Self {
        Self {
            exercise: Rc::new(exercise),
            made: Vec::new(),
            stage: Stage::ToMove,
            help: None,
            is_done: false,
        }
    }

    pub fn start(&self) -> GameState {
        position(self.exercise.settings, &self.exercise.clicks)
    }

    pub fn position(&self) -> GameState {
        let mut clicks = [&self.exercise.clicks[..], &self.made].concat();
        if let Stage::Wrong(click) = self.stage {
            clicks.push(click);
        }
        position(self.exercise.settings, &clicks)
    }

    /// The rest of the shortest right line.
    pub fn rest(&self) -> &[TileId] {
        let rests = self.exercise.lines.iter().filter_map(|line| line.strip_prefix(&self.made[..]));
        rests.min_by_key(|rest| rest.len()).unwrap_or_default()
    }

    pub fn play(&mut self, click: TileId) {
        let path = [&self.made[..], &[click]].concat();
        self.help.take_if(|help| *help == Help::Hint);
        if self.exercise.lines.iter().any(|line| line.starts_with(&path)) {
            self.made = path;
            self.go_on_to(Stage::Replying);
        } else {
            self.stage = Stage::Wrong(click);
        }
    }

    pub fn reply(&mut self) {
        if self.stage == Stage::Replying {
            self.made.extend(self.rest().first().copied());
            self.go_on_to(Stage::ToMove);
        }
    }

    fn go_on_to(&mut self, stage: Stage) {
        self.stage = if self.rest().is_empty() { Stage::Solved } else { stage };
        self.is_done |= self.stage == Stage::Solved;
    }

    /// Takes back a wrong click, or with none, starts over.
    pub fn try_again(&mut self) {
        if !matches!(self.stage, Stage::Wrong(_)) {
            self.made.clear();
            self.help = None;
        }
        self.stage = Stage::ToMove;
    }

    pub fn take(&mut self, help: Help) {
        if let Stage::Wrong(_) = self.stage {
            self.stage = Stage::ToMove;
        }
        self.help = Some(help);
        self.is_done |= help == Help::Solution;
    }
}
