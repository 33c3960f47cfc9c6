//! What the network is told about a position, from one seat's side.
//!
//! Each small board is described by one 64-bit word, and the whole board by a tenth. A feature is one bit
//! of one word, so a move's effect is the difference of a word or two.
//!
//! | bits | in a small board | in the whole board |
//! |---|---|---|
//! | 0–8, 9–17 | own marks, the opponent's | open boards on a line that each might still complete |
//! | 18–26, 27–35 | cells that would win it, for each | boards that would win the game, for each |
//! | 36–51 | the pair of how near each is to a line | the same |
//! | 52–54 | won, lost or tied | |
//! | 55–63 | the playable cells, once it has an owner | |
//!
//! Three more words describe the choice that the player in turn has. See [`choice_words`].

use super::{Move, Position, grid};

pub(super) const WHOLE_BOARD: usize = 9;
pub(super) const BOARD_WORDS: usize = 10;
pub const WORDS: usize = BOARD_WORDS + 3;
pub const FEATURES: usize = WORDS * 64;

const THREATS: usize = 18;
const NEARNESS: usize = 36;
const OWNER: usize = 52;
const LEFTOVER_CELLS: usize = 55;

const PHASES: usize = 4;
/// The nine boards, and a free move.
const PLACES: usize = 10;
/// A position is scored by weights of its own for each phase of the game and each place of the next move.
pub const SITUATIONS: usize = PHASES * PLACES;

#[inline(always)]
pub(super) fn board_word(position: &Position, index: usize, seat: usize) -> u64 {
    let seats = [seat & 1, !seat & 1];
    if index >= WHOLE_BOARD {
        let open = grid::FULL & !position.owned();
        let live = seats.map(|seat| position.live_lines(seat) & open);
        return describe(live, seats.map(|seat| position.held(seat)), open);
    }
    let empty = position.empty_cells(index);
    if position.owned() >> index & 1 == 0 {
        let marks = [position.marks[index][seats[0]], position.marks[index][seats[1]]];
        return describe(marks, marks, empty);
    }
    let owner = (position.won[seats[1]] >> index & 1) + 2 * (position.tied >> index & 1);
    1 << (OWNER + usize::from(owner)) | u64::from(empty) << LEFTOVER_CELLS
}

#[inline(always)]
fn describe(shown: [u16; 2], held: [u16; 2], open: u16) -> u64 {
    let pair = |[own, other]: [u16; 2]| u64::from(own) | u64::from(other) << 9;
    let threats = [grid::completing(held[0]) & open, grid::completing(held[1]) & open];
    // 0 with no line left, then 1, 2 and 3 as the nearest line needs three, two and one more.
    let nearness = |side: usize| {
        let live = grid::lines_within(held[side] | open);
        usize::from(live != 0) + usize::from(live & held[side] != 0) + usize::from(threats[side] != 0)
    };
    pair(shown) | pair(threats) << THREATS | 1 << (NEARNESS + 4 * nearness(0) + nearness(1))
}

/// The first word says where the move must be, and who can take a board there. Unless the move is free, the
/// second says how safe the cells are and which of them take the board or block a line, and the third which are empty.
#[inline(always)]
pub(super) fn choice_words(position: &Position) -> [u64; 3] {
    let (own, other) = (position.turn(), position.turn() ^ 1);
    let board = place(position);
    let can_take = |seat: usize| usize::from(position.takeable[seat] & position.focus != 0);
    let whereabouts = 1 << (4 * board + 2 * can_take(own) + can_take(other));
    if board >= WHOLE_BOARD {
        return [whereabouts, 0, 0];
    }
    let empty = position.empty_cells(board);
    let (taking, blocking) = (position.winning_cells(board, own), position.winning_cells(board, other));
    let confining = empty & position.playable;
    let safe = confining & !position.takeable[other];
    let safety = 8 * usize::from(grid::count(safe).min(3))
        + 4 * usize::from(confining != 0)
        + 2 * usize::from(taking & confining != 0)
        + usize::from(taking & safe != 0);
    let tactics = 1 << safety | u64::from(taking) << 32 | u64::from(blocking) << 41;
    // Two patterns are quicker to add than a feature for each cell.
    [whereabouts, tactics, 1 << (empty & 15) | 1 << (16 + (empty >> 4))]
}

#[inline(always)]
fn place(position: &Position) -> usize {
    if position.focus.is_power_of_two() { position.focus.trailing_zeros() as usize } else { WHOLE_BOARD }
}

#[inline(always)]
pub fn situation(position: &Position) -> usize {
    usize::from(grid::count(position.owned()) / 2).min(PHASES - 1) * PLACES + place(position)
}

/// Every word, from the side of the player in turn.
pub fn words(position: &Position) -> [u64; WORDS] {
    let choice = choice_words(position);
    std::array::from_fn(|index| match index.checked_sub(BOARD_WORDS) {
        Some(index) => choice[index],
        None => board_word(position, index, position.turn()),
    })
}

/// What a move does, in eight bits. The network has a liking for each kind.
#[inline(always)]
pub fn kind(position: &Position, step: Move) -> u8 {
    let (own, other) = (position.turn(), position.turn() ^ 1);
    let (board, cell) = (step.board(), step.cell());
    let has = |cells: u16| (cells >> cell & 1) as u8;
    let is_open = position.owned() >> board & 1 == 0;
    let threats = grid::completing(position.marks[board][own] | 1 << cell) & position.empty_cells(board);
    has(position.winning_cells(board, own))
        | has(position.winning_cells(board, other)) << 1
        | has(position.takeable[other]) << 2
        | has(!position.playable) << 3
        | has(position.fatal_cells()) << 4
        | u8::from(board == cell) << 5
        | ((position.takeable[own] >> board & 1) as u8) << 6
        | u8::from(is_open && threats & !(1 << cell) != 0) << 7
}
