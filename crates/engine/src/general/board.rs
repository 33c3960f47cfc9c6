//! The rules again, for any settings, in a form quick enough for playouts.

use uttt_rules::{GameState, Owner, Patch, RuleSet, initialize_game_manager};

use super::shape::{Shape, Tile};
use crate::bits::ones;

pub(super) const MAX_PLAYERS: usize = 4;
/// A middle board is worth this many small ones.
const MIDDLE_BOARD_WORTH: f32 = 5.0;

/// One board's tiles, a bit each.
#[derive(Clone, Copy, Default)]
pub(super) struct Grid {
    pub owner: Option<Owner>,
    /// Tiles that count towards each player's lines.
    pub held: [u64; MAX_PLAYERS],
    /// Tiles that would complete a line, whether or not they are still free.
    completing: [u64; MAX_PLAYERS],
    owned: u64,
    /// Tiles that are an empty cell, or have one that is not closed off.
    pub playable: u64,
}

impl Grid {
    /// The tiles with which `player` would take this board.
    pub fn winning(&self, player: u8) -> u64 {
        if self.owner.is_some() { 0 } else { self.completing[usize::from(player)] & !self.owned }
    }

    /// Gives a tile its owner, and returns the owner that this would give the board.
    fn claim(&mut self, shape: &Shape, index: u8, owner: Owner) -> Option<Owner> {
        let bit = 1 << index;
        let counts_for = match owner {
            Owner::Player(player) => player..player + 1,
            Owner::Tied if shape.settings.rules().ties_are_wild() => 0..shape.settings.players(),
            Owner::Tied => 0..0,
        };
        let mut with_a_line = None;
        for player in counts_for {
            let seat = usize::from(player);
            if self.completing[seat] & bit != 0 {
                with_a_line = Some(with_a_line.map_or(Owner::Player(player), |_| Owner::Tied));
            }
            self.held[seat] |= bit;
            for line in &shape.lines_through[usize::from(index)] {
                let missing = line & !self.held[seat];
                self.completing[seat] |= if missing & missing.wrapping_sub(1) == 0 { missing } else { 0 };
            }
        }
        self.owned |= bit;
        with_a_line.or((self.owned == shape.all_tiles).then_some(Owner::Tied))
    }
}

#[derive(Clone)]
pub(super) struct Board<'a> {
    pub shape: &'a Shape,
    pub grids: Vec<Grid>,
    pub turn: u8,
    pub focus: usize,
    picker: u8,
    /// The worth of the boards that each player has taken, in small boards.
    pub material: [f32; MAX_PLAYERS],
}

impl<'a> Board<'a> {
    pub fn new(shape: &'a Shape, state: &GameState) -> Self {
        let settings = shape.settings;
        let mut board = Self {
            shape,
            grids: vec![Grid::default(); shape.boards],
            turn: state.turn(),
            focus: shape.number_of(state.focus()),
            picker: Patch::between(&initialize_game_manager(settings), state)
                .picker
                .unwrap_or(settings.first()),
            material: [0.0; MAX_PLAYERS],
        };
        // Inner boards come first, since whether a board is playable depends on them.
        for number in (0..shape.boards).rev() {
            let mut grid = Grid { owner: state.owner(shape.id(number)), ..Grid::default() };
            for tile in ones(shape.all_tiles).map(|index| Tile::new(number, index)) {
                let owner = state.owner(shape.id(shape.number(tile)));
                if let Some(owner) = owner {
                    grid.claim(shape, tile.index, owner);
                    board.add_material(tile, owner);
                }
                if board.grids.get(shape.number(tile)).map_or(owner.is_none(), |inner| inner.playable != 0) {
                    grid.playable |= tile.bit();
                }
            }
            if grid.owner.is_some() && settings.rules() != RuleSet::Classic {
                grid.playable = 0;
            }
            board.grids[number] = grid;
        }
        board
    }

    /// Becomes `other` without allocating.
    pub fn reset_to(&mut self, other: &Self) {
        self.grids.copy_from_slice(&other.grids);
        self.turn = other.turn;
        self.focus = other.focus;
        self.picker = other.picker;
        self.material = other.material;
    }

    pub fn winner(&self) -> Option<Owner> {
        self.grids[0].owner
    }

    pub fn is_picking(&self) -> bool {
        self.shape.settings.rules() == RuleSet::Pick && self.focus < self.shape.first_small_board
    }

    pub fn after(&self, player: u8) -> u8 {
        if player + 1 == self.shape.settings.players() { 0 } else { player + 1 }
    }

    /// Visits the legal clicks in `board`, which is the focus or lies inside it.
    pub fn for_each_click(&self, board: usize, visit: &mut impl FnMut(Tile)) {
        for tile in ones(self.grids[board].playable).map(|index| Tile::new(board, index)) {
            if board >= self.shape.first_small_board || self.is_picking() {
                visit(tile);
            } else {
                self.for_each_click(self.shape.number(tile), visit);
            }
        }
    }

    pub fn play(&mut self, tile: Tile) {
        if self.is_picking() {
            self.focus = self.shape.number(tile);
            if !self.is_picking() {
                self.picker = self.turn;
                self.turn = self.after(self.turn);
            }
            return;
        }
        self.mark(tile);
        self.turn = self.after(self.turn);
        if self.shape.settings.rules() != RuleSet::Pick {
            self.focus = self.widen(self.shape.destination(tile));
        } else if let Some(owner) = self.grids[self.focus].owner {
            self.turn = owner.player().unwrap_or(self.after(self.picker));
            self.focus = self.widen(self.focus);
        }
    }

    /// The innermost of `board` and the boards around it in which play can go on.
    pub fn widen(&self, mut board: usize) -> usize {
        let mut open = board;
        while let Some(place) = self.shape.place(board) {
            board = place.board.into();
            if self.grids[board].playable & place.bit() == 0 {
                open = board;
            }
        }
        open
    }

    fn mark(&mut self, cell: Tile) {
        let mut next = Some((cell, Some(Owner::Player(self.turn)), true));
        while let Some((tile, new_owner, is_exhausted)) = next {
            let grid = &mut self.grids[usize::from(tile.board)];
            if is_exhausted {
                grid.playable &= !tile.bit();
            }
            let decided = match new_owner {
                Some(owner) if grid.owner.is_none() => grid.claim(self.shape, tile.index, owner),
                _ => None,
            };
            grid.owner = grid.owner.or(decided);
            if decided.is_some() && self.shape.settings.rules() != RuleSet::Classic {
                grid.playable = 0;
            }
            let is_exhausted = grid.playable == 0;
            if decided.is_none() && !is_exhausted {
                break;
            }
            let place = self.shape.place(tile.board.into());
            if let Some((place, owner)) = place.zip(decided) {
                self.add_material(place, owner);
            }
            next = place.map(|place| (place, decided, is_exhausted));
        }
    }

    fn add_material(&mut self, tile: Tile, owner: Owner) {
        let number = self.shape.number(tile);
        if let Some(player) = owner.player()
            && number < self.shape.boards
        {
            let worth = if number < self.shape.first_small_board { MIDDLE_BOARD_WORTH } else { 1.0 };
            self.material[usize::from(player)] += worth * self.shape.centrality[usize::from(tile.index)];
        }
    }
}

#[cfg(test)]
mod tests {
    use uttt_rules::settings::{SettingKey::*, Settings};

    use super::*;

    fn random_settings(rng: &mut fastrand::Rng) -> Settings {
        loop {
            let numbers = [(Size, 3..=6), (Line, 3..=6), (Depth, 1..=3), (Players, 2..=4), (First, 0..=3)];
            let numbers = numbers.map(|(key, range)| (key, rng.i64(range).into()));
            let rules = (Rules, RuleSet::ALL[rng.usize(..3)].into());
            if let Ok(settings) = Settings::from_values(numbers.into_iter().chain([rules])) {
                return settings;
            }
        }
    }

    #[test]
    fn follows_the_reducer_move_for_move() {
        for seed in 0..400 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let shape = Shape::new(random_settings(&mut rng));
            let mut state = initialize_game_manager(shape.settings);
            let mut board = Board::new(&shape, &state);
            while state.winner().is_none() {
                let mut clicks = Vec::new();
                board.for_each_click(board.focus, &mut |tile| clicks.push(shape.id(shape.number(tile))));
                assert_eq!((board.turn, &clicks), (state.turn(), &state.legal_clicks()), "seed {seed}");
                let click = rng.choice(clicks).unwrap();
                state.click(click).unwrap();
                board.play(shape.tile_of(click).unwrap());
                assert_eq!(board.winner(), state.winner(), "seed {seed}");
                if rng.u8(..50) == 0 {
                    board = Board::new(&shape, &state);
                }
            }
        }
    }
}
