//! The analysis board, and the engine's best moves for whichever position is being studied.

use std::cell::{Cell, RefCell};

use uttt_api::{Candidate, GameId, Request};
use uttt_rules::{
    GameState, RuleSet, Settings, initialize_game_manager,
    record::{PositionError, read_position},
};

use super::variations::Variations;
use crate::client::{Store, navigator, requests, singleton};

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
    /// What the board starts from: the name of a rule set, or a pasted position, escaped for an address.
    start: RefCell<String>,
}

pub fn analysis() -> &'static AnalysisState {
    singleton()
}

impl AnalysisState {
    pub fn open_board(&self, rules: RuleSet) {
        if self.open_addressed_board().is_none() && self.rules.get() != Some(rules) {
            self.clear_board(rules);
        }
        self.rules.set(Some(rules));
        self.is_engine_on.set(Some(true));
    }

    /// `None` if the address has no board.
    fn open_addressed_board(&self) -> Option<()> {
        let address = navigator().address();
        // The board that was left has its other lines too.
        if !address.detail.is_empty() && address.detail == self.detail() {
            return Some(());
        }
        match RuleSet::ALL.into_iter().find(|rules| rules.name() == address.part(0)) {
            Some(rules) => self.clear_board(rules),
            None => {
                self.set_position(&String::from(js_sys::decode_uri_component(address.part(0)).ok()?)).ok()?
            }
        }
        self.board.update(|board| {
            let mut position = board.start().clone();
            let clicks = address.part(1).split('.').map_while(|tile| tile.parse().ok());
            clicks.take_while(|&tile| position.click(tile).is_ok()).for_each(|tile| board.play(tile));
            board.go(address.part(2).parse().unwrap_or(usize::MAX));
        });
        Some(())
    }

    /// The board's start, its line of moves, and how many of those are on it.
    pub fn detail(&self) -> String {
        let board = self.board.get();
        let line: Vec<String> = board.line().iter().map(ToString::to_string).collect();
        let start = self.start.borrow();
        if line.is_empty() { start.clone() } else { format!("{start}/{}/{}", line.join("."), board.at()) }
    }

    pub fn set_position(&self, text: &str) -> Result<(), PositionError> {
        let position = read_position(text)?;
        self.start.replace(js_sys::encode_uri_component(text.trim()).into());
        self.board.set(Variations::new(position, Vec::new()));
        Ok(())
    }

    pub fn clear_board(&self, rules: RuleSet) {
        self.start.replace(rules.name().to_owned());
        self.board.set(Variations::new(initialize_game_manager(Settings::usual(rules)), Vec::new()));
    }

    /// With no position, the engine rests.
    pub fn study(&'static self, position: Option<GameState>, game: Option<GameId>) {
        requests().send_or_else(Request::Analyse { position, game }, || self.is_engine_on.set(Some(false)));
    }
}
