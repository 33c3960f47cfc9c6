//! The analysis board, and the engine's best moves for whichever position is being studied.

use std::cell::Cell;

use uttt_api::{Candidate, GameId, Request};
use uttt_rules::{GameState, RuleSet, initialize_game_manager};

use super::variations::Variations;
use crate::{
    board::usual_settings,
    client::{Store, requests, singleton},
};

#[derive(Clone, PartialEq)]
pub struct SearchResult {
    pub position: GameState,
    pub depth: u32,
    pub candidates: Vec<Candidate>,
    pub is_last: bool,
}

#[derive(Default)]
pub struct AnalysisState {
    /// It outlasts its page, but not the app.
    pub board: Store<Variations>,
    pub found: Store<Option<SearchResult>>,
    /// Until the player has chosen, it is on in a variation.
    pub is_engine_on: Store<Option<bool>>,
    /// What the player had chosen when the board was last set up for them.
    rules: Cell<Option<RuleSet>>,
}

pub fn analysis() -> &'static AnalysisState {
    singleton()
}

impl AnalysisState {
    pub fn open_board(&self, rules: RuleSet) {
        if self.rules.get() != Some(rules) {
            self.clear_board(rules);
        }
        self.is_engine_on.set(Some(true));
    }

    pub fn clear_board(&self, rules: RuleSet) {
        self.rules.set(Some(rules));
        self.board.set(Variations::new(initialize_game_manager(usual_settings(rules)), Vec::new()));
    }

    /// With no position, the engine rests.
    pub fn study(&'static self, position: Option<GameState>, game: Option<GameId>) {
        requests().send_or_else(Request::Analyse { position, game }, || self.is_engine_on.set(Some(false)));
    }
}
