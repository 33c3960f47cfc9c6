//! A game as the page shows it: what the core has said, and what the player is in the middle of.

use uttt_api::{GameResult, GameView, Proof, Reaction, Role, TableView};
use uttt_rules::{
    GameState, Owner, Patch, PatchError, RuleSet, Settings, TileId, TimeControl, initialize_game_manager,
};

use super::{overlay::Overlay, zoom};
use crate::platform::Timestamp;

/// The position that `clicks` lead to.
pub fn position(settings: Settings, clicks: &[TileId]) -> GameState {
    let mut state = initialize_game_manager(settings);
    clicks.iter().for_each(|&tile| drop(state.click(tile)));
    state
}

pub struct Play {
    pub game: GameView,
    /// When `game` came. Its clocks count down from then.
    pub received_at: Timestamp,
    pub mode: Mode,
    pub viewport: Viewport,
    pub input: Input,
    pub hint: Hint,
    pub ending: Ending,
    pub overlay: Overlay,
    /// The one on screen, with the seat that sent it.
    pub reaction: Option<(u8, Reaction)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Playing,
    /// Taps only zoom.
    ReadOnly,
    /// A replay or an analysis board, where a tap tries a move for any seat.
    Study,
}

/// Which position is on screen, and which part of a large board.
#[derive(Default)]
pub struct Viewport {
    /// The earlier position that the player has stepped back to.
    pub past: Option<GameState>,
    /// The board that the player has chosen to look at, until the next move.
    pub looking_at: Option<TileId>,
    /// The board of the last move, which stays on screen for a moment.
    pub lingering: Option<TileId>,
    /// The view is on the last move rather than on the next.
    pub looks_back: bool,
}

/// What the player is in the middle of.
#[derive(Default)]
pub struct Input {
    /// The cell under a finger, the mouse or the keyboard's focus.
    pub pressed: Option<TileId>,
    /// Whether a finger is on that cell, and not a mouse or the focus.
    pub is_touched: bool,
    /// A click that waits to be confirmed.
    pub selected: Option<TileId>,
    /// A click that has been dispatched, and is shown before the core has answered.
    pub unanswered: Option<TileId>,
    /// Whether the last click came from the keyboard, whose focus then follows the play.
    pub follows_keyboard: bool,
    /// Face to face, whether the far player opened the menu.
    pub is_menu_turned: bool,
}

#[derive(Default)]
pub struct Hint {
    /// The click that the engine or the tutorial points at.
    pub tile: Option<TileId>,
    pub proof: Option<Proof>,
    pub is_awaited: bool,
}

pub struct Ending {
    pub winning_line: Vec<TileId>,
    /// Whether the game ended while this page showed it.
    pub is_new: bool,
}

impl Ending {
    fn of(state: &GameState) -> Self {
        Self { winning_line: state.winning_line().unwrap_or_default(), is_new: false }
    }
}

impl Play {
    pub fn new(game: GameView, received_at: Timestamp) -> Self {
        Self {
            ending: Ending::of(&game.state),
            game,
            received_at,
            mode: Mode::Playing,
            viewport: Viewport::default(),
            input: Input::default(),
            hint: Hint::default(),
            overlay: Overlay::default(),
            reaction: None,
        }
    }

    /// Follows an `Updated` event.
    pub fn update(&mut self, patches: &[Patch], table: TableView) -> Result<(), PatchError> {
        let has_ended = table.outcome.is_some() && self.game.table.outcome.is_none();
        let moves_before = self.game.state.moves();
        self.game.update(patches, table)?;
        if !patches.is_empty() || has_ended {
            self.on_position_changed();
        }
        if has_ended {
            self.ending.is_new = true;
            // A new move leaves the past on screen, but a result must not stand under another position.
            self.viewport.past = None;
        }
        if self.game.state.moves() > moves_before && self.viewport.past.is_none() {
            self.viewport.lingering = self.board_left_by_last_move();
        }
        Ok(())
    }

    /// Whether the core has this game, and so answers its clicks.
    pub fn is_in_core(&self) -> bool {
        !self.game.id.is_empty()
    }

    /// The position on the board.
    pub fn shown(&self) -> &GameState {
        self.viewport.past.as_ref().unwrap_or(&self.game.state)
    }

    /// The board in play, unless the player has chosen another, or the last move is still being shown.
    pub fn board_shown(&self) -> TileId {
        let state = self.shown();
        let is_about_another_board =
            self.overlay.outlined.zip(self.hinted()).is_some_and(|(board, cell)| !board.contains(cell));
        let focus = if self.shows_ending() || is_about_another_board {
            TileId::ROOT
        } else if let Some(past) = &self.viewport.past {
            past.last_move().unwrap_or_default()
        } else if self.mode == Mode::ReadOnly || self.viewport.looks_back {
            self.hinted().or(state.last_move()).unwrap_or_default()
        } else {
            self.hinted().and_then(TileId::parent).unwrap_or(state.focus())
        };
        self.viewport
            .looking_at
            .or(self.viewport.lingering)
            .unwrap_or_else(|| zoom::board_around(focus, state.settings()))
    }

    /// The board of the last mark, if the view is about to leave it.
    fn board_left_by_last_move(&self) -> Option<TileId> {
        let settings = self.game.state.settings();
        let cell = self.game.state.last_move().filter(|tile| tile.level() == settings.depth())?;
        let board = zoom::board_around(cell, settings);
        (board != self.board_shown()).then_some(board)
    }

    /// Whether a tap on `tile` zooms in on it.
    pub fn zooms_to(&self, tile: TileId) -> bool {
        let is_pick = self.may_move() && self.game.state.check_click(tile).is_ok();
        tile.level() <= zoom::playable_level(self.game.state.settings()) && !is_pick
    }

    /// Whether a tap on the board can be a move.
    pub fn may_move(&self) -> bool {
        if self.mode == Mode::Study {
            return self.game.state.winner().is_none();
        }
        self.viewport.past.is_none() && self.mode == Mode::Playing && self.game.is_my_turn()
    }

    pub fn hinted(&self) -> Option<TileId> {
        self.hint.tile.or(self.overlay.ringed)
    }

    /// Whether the board shows the end of the game.
    pub fn shows_ending(&self) -> bool {
        self.viewport.past.is_none() && self.game.table.outcome.is_some()
    }

    pub fn step_to_present(&mut self) {
        self.step_to(self.game.state.moves());
    }

    /// Shows the position after that many clicks, or the present one if there are no more.
    pub fn step_to(&mut self, moves: u32) {
        self.viewport.past = match self.game.clicks.get(..moves as usize) {
            Some(clicks) if moves < self.game.state.moves() => {
                Some(position(self.game.state.settings(), clicks))
            }
            _ => None,
        };
        self.forget_focus();
        self.ending.is_new = false;
    }

    /// For whoever holds the phone. A game between people at it, or one that is watched, is always won by someone.
    pub fn result(&self) -> Option<GameResult> {
        let table = &self.game.table;
        if table.outcome?.loser.is_some_and(|loser| table.my_seat() == Some(loser)) {
            return Some(GameResult::Lost);
        }
        let Owner::Player(winner) = table.outcome?.winner else { return Some(GameResult::Drawn) };
        let is_mine = table.seats.get(usize::from(winner)).is_some_and(|seat| seat.mine);
        let has_lost = !is_mine && self.has_people_here();
        Some(if has_lost { GameResult::Lost } else { GameResult::Won })
    }

    /// Whether a seat's bar is above the board. The seats go round the table from this phone's own.
    pub fn is_far(&self, seat: u8) -> bool {
        let players = self.game.state.settings().players();
        matches!((seat + players - self.game.table.my_seat().unwrap_or_default()) % players, 1 | 2)
    }

    pub fn has_people_here(&self) -> bool {
        self.game.table.seats.iter().any(|seat| seat.mine)
    }

    pub fn is_between_people_here(&self) -> bool {
        let table = &self.game.table;
        table.network.is_none() && table.seats.iter().all(|seat| seat.mine)
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.game.table.clocks.as_ref().map(|clocks| clocks.control)
    }

    pub fn has_live_clock(&self) -> bool {
        self.control().is_some_and(TimeControl::is_live)
    }

    /// Whether leaving the page leaves this player's clock to run.
    pub fn is_timed_match_of_mine(&self) -> bool {
        let table = &self.game.table;
        let is_playing = table.is_running() && table.my_seat().is_some();
        self.has_live_clock() && table.network.is_some() && is_playing
    }

    pub fn is_paused(&self) -> bool {
        self.game.table.clocks.as_ref().is_some_and(|clocks| clocks.paused)
    }

    /// The cell under a finger that will be played when it lifts.
    pub fn touched(&self) -> Option<TileId> {
        let cell = self.input.pressed?;
        let is_ready =
            self.input.is_touched && self.viewport.lingering.is_none() && self.input.unanswered.is_none();
        (is_ready && self.may_move() && self.game.state.check_click(cell).is_ok()).then_some(cell)
    }

    /// The board that the pressed or selected click would send the next player to.
    pub fn destination(&self) -> Option<TileId> {
        let tile = self.input.pressed.or(self.input.selected)?;
        if !self.may_move() {
            return None;
        }
        let mut next = self.game.state.clone();
        next.click(tile).ok()?;
        let sends = next.settings().rules() != RuleSet::Pick && next.settings().depth() > 1;
        (sends && next.winner().is_none()).then(|| next.focus())
    }

    /// On the usual board: the number of the move that is shown, its board, and the board that it sent play to.
    pub fn sending(&self) -> Option<(u32, u8, u8)> {
        let state = self.shown();
        let settings = state.settings();
        let sends = (settings.size(), settings.depth()) == (3, 2) && settings.rules() != RuleSet::Pick;
        if !sends || state.winner().is_some() {
            return None;
        }
        Some((state.moves(), *state.last_move()?.digits().first()?, *state.focus().digits().first()?))
    }

    /// `None` in a game on one phone.
    pub fn role(&self) -> Option<Role> {
        self.game.table.network.as_ref().map(|network| network.role)
    }

    pub fn on_position_changed(&mut self) {
        if let Some(past) = &self.viewport.past {
            self.step_to(past.moves());
        }
        self.forget_focus();
        self.input.unanswered = None;
        self.hint = Hint::default();
        self.ending = Ending::of(&self.game.state);
    }

    /// What was looked at, pressed or selected belongs to the position that was on screen.
    fn forget_focus(&mut self) {
        self.viewport.looking_at = None;
        self.viewport.lingering = None;
        self.input.pressed = None;
        self.input.selected = None;
    }
}
