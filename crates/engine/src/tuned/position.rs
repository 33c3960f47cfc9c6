use uttt_rules::{GameState, Owner, RuleSet, Settings, TileId};

use super::grid::{self, FULL};
use crate::bits::ones;

/// The rule sets that the tuned path plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Classic,
    Standard,
}

impl Variant {
    pub fn of(settings: Settings) -> Option<Self> {
        match settings.rules() {
            RuleSet::Classic if settings.is_usual() => Some(Self::Classic),
            RuleSet::Standard if settings.is_usual() => Some(Self::Standard),
            _ => None,
        }
    }
}

/// A cell: its board in the high four bits, and its place there in the low four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(pub(super) u8);

impl Move {
    #[inline]
    pub(super) fn new(board: usize, cell: usize) -> Self {
        Self((board << 4 | cell) as u8)
    }

    #[inline]
    pub(super) fn board(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline]
    pub(super) fn cell(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// From 0 to 80.
    #[inline]
    pub fn index(self) -> usize {
        9 * self.board() + self.cell()
    }

    /// The same move once the board is turned or mirrored by a `symmetry` from 0 to 7.
    pub fn turned(self, symmetry: u8) -> Self {
        Self::new(grid::turned(self.board(), symmetry), grid::turned(self.cell(), symmetry))
    }

    pub fn tile(self) -> Option<TileId> {
        TileId::ROOT.child(self.board() as u8)?.child(self.cell() as u8)
    }
}

/// A position as nine-bit masks. Arrays of two are by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By board. Whose marks they were stops mattering once a board has an owner, so there both
    /// masks hold every cell that cannot be played.
    pub(super) marks: [[u16; 2]; 9],
    pub(super) won: [u16; 2],
    pub(super) tied: u16,
    /// Boards that one more mark would win.
    pub(super) takeable: [u16; 2],
    /// Boards with a playable cell.
    pub(super) playable: u16,
    /// Boards that the next move may be in: none once the game is over.
    pub(super) focus: u16,
    turn: u8,
    pub(super) variant: Variant,
}

impl Position {
    pub fn start(variant: Variant) -> Self {
        let marks = [[0; 2]; 9];
        let won = [0; 2];
        let takeable = [0; 2];
        Self { marks, won, tied: 0, takeable, playable: FULL, focus: FULL, turn: 0, variant }
    }

    /// `None` under other settings, and for a patched state that contradicts itself.
    pub fn of(state: &GameState) -> Option<Self> {
        let mut position = Self { turn: state.turn(), ..Self::start(Variant::of(state.settings())?) };
        for (board, id) in state.settings().children(TileId::ROOT).enumerate() {
            for (cell, id) in state.settings().children(id).enumerate() {
                if let Some(owner) = state.owner(id) {
                    position.marks[board][usize::from(owner.player()?)] |= 1 << cell;
                }
            }
            match state.owner(id) {
                Some(owner) => position.settle(board, owner),
                None if position.empty_cells(board) == 0 => return None,
                None => position.update_takeable(board),
            }
        }
        let board = state.focus().digits().first().copied();
        position.focus = position.playable & board.map_or(FULL, |board| 1 << board);
        position.end_if_decided();
        let agrees = position.moves().filter_map(Move::tile).eq(state.legal_clicks());
        (agrees && position.winner() == state.winner()).then_some(position)
    }

    #[inline]
    pub fn turn(&self) -> usize {
        usize::from(self.turn & 1)
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.focus == 0
    }

    #[inline]
    pub fn winner(&self) -> Option<Owner> {
        match [0, 1].map(|seat| grid::lines_within(self.held(seat)) != 0) {
            [true, false] => Some(Owner::Player(0)),
            [false, true] => Some(Owner::Player(1)),
            [true, true] => Some(Owner::Tied),
            [false, false] => (self.owned() == FULL).then_some(Owner::Tied),
        }
    }

    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        ones(self.focus)
            .flat_map(|board| ones(self.empty_cells(board)).map(move |cell| Move::new(board, cell)))
    }

    /// The move that marks `cell`, if that is legal.
    pub fn move_at(&self, cell: TileId) -> Option<Move> {
        self.moves().find(|step| step.tile() == Some(cell))
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, step: Move) -> Self {
        let board = step.board();
        let cell = 1 << step.cell();
        let mover = self.turn();
        let mut next = *self;
        next.turn ^= 1;
        let own = self.marks[board][mover] | cell;
        next.marks[board][mover] = own;
        if self.owned() >> board & 1 == 1 {
            next.seal(board);
        } else if grid::lines_within(own) != 0 {
            next.settle(board, Owner::Player(self.turn));
        } else if self.empty_cells(board) == cell {
            next.settle(board, Owner::Tied);
        } else {
            let other = self.marks[board][mover ^ 1];
            let empty = self.empty_cells(board) ^ cell;
            next.set_takeable(board, mover, grid::completing(own) & empty != 0);
            next.set_takeable(board, mover ^ 1, grid::completing(other) & empty != 0);
            next.send_to(cell);
            return next;
        }
        next.send_to(cell);
        next.end_if_decided();
        next
    }

    /// Counts the sequences of exactly `plies` moves. The last ply's are counted without being played.
    pub fn perft(&self, plies: u32) -> u64 {
        match plies {
            0 => 1,
            1 => self.count_cells(self.focus).into(),
            2 => self
                .moves()
                .map(|step| self.after(step))
                .map(|next| u64::from(next.count_cells(next.focus)))
                .sum(),
            _ => self.moves().map(|step| self.after(step).perft(plies - 1)).sum(),
        }
    }

    /// Whether the player in turn can take a board that completes their line.
    #[inline]
    pub fn can_win_now(&self) -> bool {
        self.focus & self.match_points(self.turn()) != 0
    }

    /// Boards in which one mark of `seat` would win the game.
    #[inline]
    pub(super) fn match_points(&self, seat: usize) -> u16 {
        self.takeable[seat] & grid::completing(self.held(seat))
    }

    /// The cells that send the opponent to a board where they win the game, or may.
    #[inline]
    pub(super) fn fatal_cells(&self) -> u16 {
        let boards = self.match_points(self.turn() ^ 1);
        if boards == 0 { 0 } else { boards | !self.playable }
    }

    /// The cells in which a mark of `seat` would take `board`.
    #[inline]
    pub(super) fn winning_cells(&self, board: usize, seat: usize) -> u16 {
        let is_takeable = self.takeable[seat] >> board & 1 == 1;
        if is_takeable { grid::completing(self.marks[board][seat]) & self.empty_cells(board) } else { 0 }
    }

    /// The boards of every line that `seat` might still complete.
    #[inline]
    pub(super) fn live_lines(&self, seat: usize) -> u16 {
        grid::lines_within(self.held(seat) | !self.owned())
    }

    /// Boards that count towards the lines of `seat`.
    #[inline]
    pub(super) fn held(&self, seat: usize) -> u16 {
        self.won[seat] | if self.variant == Variant::Classic { self.tied } else { 0 }
    }

    #[inline]
    pub(super) fn owned(&self) -> u16 {
        self.won[0] | self.won[1] | self.tied
    }

    #[inline]
    pub(super) fn empty_cells(&self, board: usize) -> u16 {
        FULL & !(self.marks[board][0] | self.marks[board][1])
    }

    /// No game from here lasts more moves than this.
    #[inline]
    pub(super) fn cells_left(&self) -> u8 {
        (0..9).map(|board| grid::count(self.empty_cells(board))).sum()
    }

    /// A 64-bit hash.
    #[inline]
    pub(super) fn key(&self) -> u64 {
        let pair = |[x, o]: [u16; 2]| u64::from(x) | u64::from(o) << 9;
        let row = |first: usize| (0..3).fold(0, |row, column| row << 18 | pair(self.marks[first + column]));
        let boards = pair(self.won) | pair([self.tied, self.focus]) << 18;
        let rest = boards << 2 | u64::from(self.turn) << 1 | self.variant as u64;
        [row(0), row(3), row(6), rest].into_iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    #[inline]
    fn count_cells(&self, boards: u16) -> u8 {
        ones(boards).map(|board| grid::count(self.empty_cells(board))).sum()
    }

    #[inline]
    fn send_to(&mut self, board: u16) {
        self.focus = if self.playable & board == 0 { self.playable } else { board };
    }

    #[inline]
    fn end_if_decided(&mut self) {
        if self.winner().is_some() {
            self.focus = 0;
        }
    }

    fn update_takeable(&mut self, board: usize) {
        for seat in 0..2 {
            self.set_takeable(
                board,
                seat,
                grid::completing(self.marks[board][seat]) & self.empty_cells(board) != 0,
            );
        }
    }

    #[inline]
    fn set_takeable(&mut self, board: usize, seat: usize, is_takeable: bool) {
        self.takeable[seat] = self.takeable[seat] & !(1 << board) | u16::from(is_takeable) << board;
    }

    #[inline]
    fn settle(&mut self, board: usize, owner: Owner) {
        match owner {
            Owner::Player(seat) => self.won[usize::from(seat & 1)] |= 1 << board,
            Owner::Tied => self.tied |= 1 << board,
        }
        self.takeable = self.takeable.map(|boards| boards & !(1 << board));
        self.seal(board);
    }

    /// Forgets all about an owned board but which of its cells can be played.
    #[inline]
    fn seal(&mut self, board: usize) {
        let unplayable = if self.variant == Variant::Classic { FULL ^ self.empty_cells(board) } else { FULL };
        self.marks[board] = [unplayable; 2];
        self.playable &= !(u16::from(unplayable == FULL) << board);
    }
}
