use serde::{Deserialize, Serialize};

use crate::{GameState, Owner, Patch, RuleSet, TileId, line, patch::changed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Action {
    Click { tile_id: TileId },
}

/// Why a click is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "code", rename_all = "camelCase")]
pub enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("this board has no such tile")]
    NoSuchTile,
    #[error("that is a board, and a cell must be marked")]
    NotACell,
    #[error("a board must be picked first")]
    MustPickBoard,
    #[error("the move must be in board {board}")]
    WrongBoard { board: TileId },
    #[error("that cell is taken")]
    CellTaken,
    #[error("board {board} is finished")]
    BoardClosed { board: TileId },
}

impl GameState {
    /// The reducer: plays `action` for the player in turn, and returns what changed.
    /// A refused action changes nothing.
    pub fn dispatch(&mut self, action: Action) -> Result<Patch, Refusal> {
        let Action::Click { tile_id: tile } = action;
        self.check_click(tile)?;
        let turn = self.turn;
        let focus = self.focus;
        let picker = self.picker;
        let mut patch = Patch::default();
        self.play(tile, |owned, owner| {
            patch.owners.insert(owned, Some(owner));
        });
        Ok(Patch {
            turn: changed(turn, self.turn),
            focus: changed(focus, self.focus),
            picker: changed(picker, self.picker),
            last_move: Some(tile),
            moves: Some(self.moves),
            ..patch
        })
    }

    /// Shorthand for dispatching a click.
    pub fn click(&mut self, tile_id: TileId) -> Result<Patch, Refusal> {
        self.dispatch(Action::Click { tile_id })
    }

    /// Whether the player in turn may click `tile`, and if not, why.
    pub fn check_click(&self, tile: TileId) -> Result<(), Refusal> {
        if self.winner().is_some() {
            return Err(Refusal::GameOver);
        }
        if tile == TileId::ROOT || !self.settings.has_tile(tile) {
            return Err(Refusal::NoSuchTile);
        }
        let is_cell = tile.level() == self.settings.depth();
        if self.is_picking() && tile.level() != self.focus.level() + 1 {
            return Err(Refusal::MustPickBoard);
        }
        if !self.is_picking() && !is_cell {
            return Err(Refusal::NotACell);
        }
        if is_cell && self.owner(tile).is_some() {
            return Err(Refusal::CellTaken);
        }
        let mut enclosing = std::iter::once(tile).chain(tile.ancestors());
        if let Some(board) = enclosing.find(|&board| self.is_closed(board)) {
            return Err(Refusal::BoardClosed { board });
        }
        if !self.focus.contains(tile) {
            return Err(Refusal::WrongBoard { board: self.focus });
        }
        Ok(())
    }

    /// Plays a legal click, and reports each tile that gets an owner.
    pub(crate) fn play(&mut self, tile: TileId, on_owned: impl FnMut(TileId, Owner)) {
        if self.is_picking() {
            self.pick(tile);
        } else {
            self.mark(tile, on_owned);
            self.turn = self.after(self.turn);
            match self.settings.rules() {
                RuleSet::Pick => self.pass_pick_if_board_ended(),
                RuleSet::Classic | RuleSet::Standard => self.focus = self.widen(tile.destination()),
            }
        }
        self.last_move = Some(tile);
        self.moves = self.moves.saturating_add(1);
    }

    fn pick(&mut self, board: TileId) {
        self.focus = board;
        if !self.is_picking() {
            self.picker = self.turn;
            self.turn = self.after(self.turn);
        }
    }

    fn mark(&mut self, cell: TileId, mut on_owned: impl FnMut(TileId, Owner)) {
        let mut next = Some((cell, Owner::Player(self.turn)));
        while let Some((tile, owner)) = next {
            let index = self.index(tile);
            self.owners[index] = Some(owner);
            on_owned(tile, owner);
            next = self.board_decided_by(tile);
        }
    }

    fn board_decided_by(&self, tile: TileId) -> Option<(TileId, Owner)> {
        let board = tile.parent().filter(|&board| self.owner(board).is_none())?;
        let owner = line::board_owner(self.settings, self.tiles_of(board), *tile.digits().last()?)?;
        Some((board, owner))
    }

    fn pass_pick_if_board_ended(&mut self) {
        if let Some(owner) = self.owner(self.focus) {
            self.turn = owner.player().unwrap_or(self.after(self.picker));
            self.focus = self.widen(self.focus);
        }
    }

    /// The innermost of `board` and the boards around it that has a playable cell.
    fn widen(&self, board: TileId) -> TileId {
        std::iter::once(board)
            .chain(board.ancestors())
            .find(|&b| self.has_playable_cell(b) && !b.ancestors().any(|outer| self.is_closed(outer)))
            .unwrap_or(TileId::ROOT)
    }

    fn after(&self, player: u8) -> u8 {
        (player + 1) % self.settings.players()
    }
}
