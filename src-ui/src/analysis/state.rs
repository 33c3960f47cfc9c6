//! The analysis board, and the engine's best moves for whichever position is being studied.

use std::{cell::Cell, rc::Rc};

use uttt_api::{Candidate, GameId, Request};
use uttt_rules::{GameState, RuleSet, initialize_game_manager};

use crate::{app::App, notices::Notices, play::usual_settings, store::Store, variations::Variations};

#[derive(Clone, PartialEq)]
pub struct Found {
    pub position: GameState,
    pub depth: u32,
    pub candidates: Vec<Candidate>,
    pub is_last: bool,
}

pub struct Analysis {
    /// It outlasts its page, but not the app.
    pub board: Store<Variations>,
    pub found: Store<Option<Found>>,
    /// Until the player has chosen, it is on in a variation.
    pub is_engine_on: Store<Option<bool>>,
    /// What the player had chosen when the board was last set up for them.
    rules: Cell<Option<RuleSet>>,
    app: Rc<App>,
    notices: Rc<Notices>,
}

fn empty_board(rules: RuleSet) -> Variations {
    Variations::new(initialize_game_manager(usual_settings(rules)), Vec::new())
}

impl Analysis {
    pub fn new(app: Rc<App>, notices: Rc<Notices>) -> Self {
        let (found, is_engine_on, rules) = Default::default();
        Self { board: Store::new(empty_board(RuleSet::default())), found, is_engine_on, rules, app, notices }
    }

    pub fn open_board(&self, rules: RuleSet) {
        if self.rules.get() != Some(rules) {
            self.clear_board(rules);
        }
        self.is_engine_on.set(Some(true));
    }

    pub fn clear_board(&self, rules: RuleSet) {
        self.rules.set(Some(rules));
        self.board.set(empty_board(rules));
    }

    /// With no position, the engine rests.
    pub fn study(self: &Rc<Self>, position: Option<GameState>, game: Option<GameId>) {
        let analysis = self.clone();
        self.app.ask(Request::Analyse { position, game }, move |problem| {
            if let Some(problem) = problem {
                analysis.is_engine_on.set(Some(false));
                analysis.notices.report(&problem);
            }
        });
    }
}
