use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Owner, Patch, PatchError, RuleSet, Settings, TileId, line};

/// A position. In JSON it is the settings, and the patch that leads there from the empty board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Snapshot", try_from = "Snapshot")]
pub struct GameState {
    pub(crate) settings: Settings,
    /// Level by level from the whole board, so the tiles of one board are adjacent.
    pub(crate) owners: Vec<Option<Owner>>,
    pub(crate) turn: u8,
    pub(crate) focus: TileId,
    /// Under `pick`, who picked the board in play: a tie passes the pick on from them.
    pub(crate) picker: u8,
    pub(crate) last_move: Option<TileId>,
    pub(crate) moves: u32,
}

/// The starting state of a game.
pub fn initialize_game_manager(settings: Settings) -> GameState {
    let tiles = (0..=settings.depth()).map(|level| settings.tiles_per_board().pow(level.into())).sum();
    GameState {
        settings,
        owners: vec![None; tiles],
        turn: settings.first(),
        focus: TileId::ROOT,
        picker: settings.first(),
        last_move: None,
        moves: 0,
    }
}

impl GameState {
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn turn(&self) -> u8 {
        self.turn
    }

    /// The board that the next click must be inside.
    pub fn focus(&self) -> TileId {
        self.focus
    }

    pub fn last_move(&self) -> Option<TileId> {
        self.last_move
    }

    /// How many clicks have been made, picks included.
    pub fn moves(&self) -> u32 {
        self.moves
    }

    /// The owner of the whole board: a winner or a draw, once the game is over.
    pub fn winner(&self) -> Option<Owner> {
        self.owners[0]
    }

    pub fn owner(&self, tile: TileId) -> Option<Owner> {
        self.settings.has_tile(tile).then(|| self.owners[self.index(tile)]).flatten()
    }

    /// Whether the next click picks a board, rather than marks a cell.
    pub fn is_picking(&self) -> bool {
        self.settings.rules() == RuleSet::Pick
            && self.focus.level() + 1 < self.settings.depth()
            && self.winner().is_none()
    }

    /// Whether the next move may be in more than one small board.
    pub fn is_free_move(&self) -> bool {
        !self.is_picking() && self.focus.level() + 1 < self.settings.depth()
    }

    /// Every click that the player in turn may make, in order of id.
    pub fn legal_clicks(&self) -> Vec<TileId> {
        if self.winner().is_some() {
            Vec::new()
        } else if self.is_picking() {
            self.settings.children(self.focus).filter(|&board| self.owner(board).is_none()).collect()
        } else {
            let mut cells = Vec::new();
            self.collect_playable_cells(self.focus, &mut cells);
            cells
        }
    }

    /// The tiles of the line that won the game, from end to end.
    pub fn winning_line(&self) -> Option<Vec<TileId>> {
        let winner = self.winner()?.player()?;
        let through = *self.last_move?.digits().first()?;
        let line = line::line_through(self.settings, self.tiles_of(TileId::ROOT), through, winner)?;
        line.map(|index| TileId::ROOT.child(index)).collect()
    }

    /// Whether `player` has a line left: one that would be theirs if every open cell became theirs.
    pub fn has_line_left(&self, player: u8) -> bool {
        self.best_owner(TileId::ROOT, player) == Some(Owner::Player(player))
    }

    /// The owner that `tile` has, or else the best for `player` that it could still get.
    fn best_owner(&self, tile: TileId, player: u8) -> Option<Owner> {
        if self.owner(tile).is_some() {
            return self.owner(tile);
        }
        if tile.level() == self.settings.depth() {
            return Some(Owner::Player(player));
        }
        let tiles: Vec<_> =
            self.settings.children(tile).map(|child| self.best_owner(child, player)).collect();
        let has_line = (0..tiles.len() as u8)
            .any(|index| line::line_through(self.settings, &tiles, index, player).is_some());
        Some(if has_line { Owner::Player(player) } else { Owner::Tied })
    }

    /// The bytes that stand for this state in hashes, as `docs/protocol.md` specifies them.
    pub fn canonical_bytes(&self) -> Vec<u8> {
        let mut bytes = self.settings.canonical_bytes().to_vec();
        bytes.extend([self.turn, self.picker]);
        bytes.extend(self.moves.to_be_bytes());
        for tile in [self.focus, self.last_move.unwrap_or_default()] {
            bytes.push(tile.level());
            bytes.extend(tile.digits());
        }
        bytes.extend(self.owners.iter().map(|owner| owner.map_or(0, |o| (i8::from(o) + 2) as u8)));
        bytes
    }

    /// Whether `board` itself bars play inside it, whatever the boards around it do.
    pub(crate) fn is_closed(&self, board: TileId) -> bool {
        self.settings.rules() != RuleSet::Classic && self.owner(board).is_some()
    }

    pub(crate) fn has_playable_cell(&self, tile: TileId) -> bool {
        if tile.level() == self.settings.depth() {
            return self.owner(tile).is_none();
        }
        !self.is_closed(tile) && self.settings.children(tile).any(|child| self.has_playable_cell(child))
    }

    fn collect_playable_cells(&self, tile: TileId, cells: &mut Vec<TileId>) {
        if tile.level() == self.settings.depth() {
            cells.extend(self.owner(tile).is_none().then_some(tile));
        } else if !self.is_closed(tile) {
            self.settings.children(tile).for_each(|child| self.collect_playable_cells(child, cells));
        }
    }

    pub(crate) fn index(&self, tile: TileId) -> usize {
        let tiles = self.settings.tiles_per_board();
        tile.digits().iter().fold(0, |index, &digit| index * tiles + 1 + usize::from(digit))
    }

    pub(crate) fn tiles_of(&self, board: TileId) -> &[Option<Owner>] {
        &self.owners[self.child_indexes(board)]
    }

    fn child_indexes(&self, board: TileId) -> Range<usize> {
        let tiles = self.settings.tiles_per_board();
        let first = self.index(board) * tiles + 1;
        first..first + tiles
    }
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    settings: Settings,
    position: Patch,
}

impl From<GameState> for Snapshot {
    fn from(state: GameState) -> Self {
        let empty = initialize_game_manager(state.settings);
        Self { settings: state.settings, position: Patch::between(&empty, &state) }
    }
}

impl TryFrom<Snapshot> for GameState {
    type Error = PatchError;

    fn try_from(snapshot: Snapshot) -> Result<Self, PatchError> {
        let mut state = initialize_game_manager(snapshot.settings);
        state.apply(&snapshot.position)?;
        Ok(state)
    }
}
