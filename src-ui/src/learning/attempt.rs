//! An exercise, and how far the player has got in it.

use std::rc::Rc;

use uttt_api::{Exercise, Judgement};
use uttt_rules::{GameState, TileId};

use crate::board::position;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    ToMove,
    /// The player's click was right, and its reply is about to come.
    Replying,
    /// The exercise does not list that click, but the engine may find it as good.
    Judging(TileId),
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
    /// Of a wrong click, once the coach has given it, and how much of its refutation is on the board.
    pub judgement: Judgement,
    pub refuted: usize,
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
            judgement: Judgement::default(),
            refuted: 0,
            help: None,
            is_done: false,
        }
    }

    pub fn start(&self) -> GameState {
        position(self.exercise.settings, &self.exercise.clicks)
    }

    pub fn position(&self) -> GameState {
        let refuted = if matches!(self.stage, Stage::Wrong(_)) { self.refuted } else { 0 };
        let clicks =
            [&self.exercise.clicks[..], &self.answer(), &self.judgement.refutation[..refuted]].concat();
        position(self.exercise.settings, &clicks)
    }

    /// The right clicks so far, and then any that is wrong or in doubt.
    pub fn answer(&self) -> Vec<TileId> {
        match self.stage {
            Stage::Judging(click) | Stage::Wrong(click) => [&self.made[..], &[click]].concat(),
            _ => self.made.clone(),
        }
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
            return;
        }
        self.stage = if self.exercise.rules_out(click) { Stage::Wrong(click) } else { Stage::Judging(click) };
        self.judgement = Judgement::default();
        self.refuted = 0;
    }

    pub fn on_judged(&mut self, judgement: Judgement) {
        let (Stage::Judging(click) | Stage::Wrong(click)) = self.stage else { return };
        if judgement.is_right {
            self.made.push(click);
            self.go_on_to(Stage::Replying);
        } else {
            self.stage = Stage::Wrong(click);
            self.judgement = judgement;
            self.refuted = 0;
        }
    }

    pub fn has_click_to_show(&self) -> bool {
        match self.stage {
            Stage::Replying => true,
            Stage::Wrong(_) => self.refuted < self.judgement.refutation.len(),
            _ => false,
        }
    }

    /// Makes the reply to a right click, or the next click of a refutation.
    pub fn show_next_click(&mut self) {
        if self.stage == Stage::Replying {
            self.made.extend(self.rest().first().copied());
            self.go_on_to(Stage::ToMove);
        } else if self.has_click_to_show() {
            self.refuted += 1;
        }
    }

    fn go_on_to(&mut self, stage: Stage) {
        self.stage = if self.rest().is_empty() { Stage::Solved } else { stage };
        self.is_done |= self.stage == Stage::Solved;
    }

    /// Takes back a wrong click, or with none, starts over.
    pub fn try_again(&mut self) {
        if !matches!(self.stage, Stage::Judging(_) | Stage::Wrong(_)) {
            self.made.clear();
            self.help = None;
        }
        self.stage = Stage::ToMove;
    }

    pub fn take(&mut self, help: Help) {
        if let Stage::Judging(_) | Stage::Wrong(_) = self.stage {
            self.stage = Stage::ToMove;
        }
        self.help = Some(help);
        self.is_done |= help == Help::Solution;
    }
}
