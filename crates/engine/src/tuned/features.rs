//! What the network is told about a position.
//!
//! Each small board is described by one 64-bit word, and the whole board by a tenth. A feature is one bit
//! of one word, so a move's effect is the difference of a word or two. The first seat's view of a word is:
//!
//! | bits | in a small board | in the whole board |
//! |---|---|---|
//! | 0–8, 9–17 | own marks, the opponent's | open boards on a line that each might still complete |
//! | 18–26, 27–35 | cells that would win it, for each | boards that would win the game, for each |
//! | 36–51 | the pair of how near each is to a line | the same |
//! | 52–54 | won, lost or tied | |
//! | 55–63 | the playable cells, once it has an owner | |

use super::{Position, grid};
use crate::bits::ones;

pub(super) const WHOLE_BOARD: usize = 9;
pub(super) type Words = [u64; 10];

const THREATS: usize = 18;
const NEARNESS: usize = 36;
const OWNER: usize = 52;
const LEFTOVER_CELLS: usize = 55;

/// After the words come the features that say where the move must be: a set for the mover's view, then one
/// for the other player's. Each has four for each board and four for a free move.
const FIRST_FOCUS: usize = 10 * 64;
const FOCUSES: usize = 10 * 4;
pub const FEATURES: usize = FIRST_FOCUS + 2 * FOCUSES;

/// The output layer has its own weights for each phase of the game.
pub const PHASES: usize = 4;

/// Each bit of a word as the second seat sees it.
static SWAPPED: [u8; 64] = {
    let mut table = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        table[bit] = match bit {
            ..NEARNESS if bit % 18 < 9 => bit + 9,
            ..NEARNESS => bit - 9,
            NEARNESS..OWNER => NEARNESS + (bit - NEARNESS) % 4 * 4 + (bit - NEARNESS) / 4,
            OWNER => OWNER + 1,
            _ if bit == OWNER + 1 => OWNER,
            _ => bit,
        } as u8;
        bit += 1;
    }
    table
};

/// One bit of one word as a feature in each seat's view.
#[inline]
pub(super) fn by_seat(word: usize, bit: usize) -> [usize; 2] {
    [word * 64 + bit, word * 64 + usize::from(SWAPPED[bit & 63])]
}

#[inline]
pub(super) fn word(position: &Position, index: usize) -> u64 {
    if index == WHOLE_BOARD {
        let open = grid::FULL & !position.owned();
        let live = [0, 1].map(|seat| position.live_lines(seat) & open);
        return describe(live, [position.held(0), position.held(1)], open);
    }
    let empty = position.empty_cells(index);
    if position.owned() >> index & 1 == 0 {
        return describe(position.marks[index], position.marks[index], empty);
    }
    let owner = (position.won[1] >> index & 1) + 2 * (position.tied >> index & 1);
    1 << (OWNER + usize::from(owner)) | u64::from(empty) << LEFTOVER_CELLS
}

#[inline]
fn describe(shown: [u16; 2], held: [u16; 2], open: u16) -> u64 {
    let pair = |[first, second]: [u16; 2]| u64::from(first) | u64::from(second) << 9;
    let threats = held.map(|held| grid::completing(held) & open);
    // 0 with no line left, then 1, 2 and 3 as the nearest line needs three, two and one more.
    let nearness = |seat: usize| {
        let live = grid::lines_within(held[seat] | open);
        usize::from(live != 0) + usize::from(live & held[seat] != 0) + usize::from(threats[seat] != 0)
    };
    pair(shown) | pair(threats) << THREATS | 1 << (NEARNESS + 4 * nearness(0) + nearness(1))
}

/// Where the move must be, and who can take a board there: in the mover's view, then the other player's.
#[inline]
pub(super) fn focus(position: &Position) -> [usize; 2] {
    let boards = position.focus;
    let place = if boards.is_power_of_two() { boards.trailing_zeros() as usize } else { WHOLE_BOARD };
    let can_take = |seat: usize| usize::from(position.takeable[seat] & boards != 0);
    let feature = FIRST_FOCUS + place * 4 + 2 * can_take(position.turn()) + can_take(position.turn() ^ 1);
    [feature, feature + FOCUSES]
}

#[inline]
pub fn phase(position: &Position) -> usize {
    usize::from(grid::count(position.owned()) / 2).min(PHASES - 1)
}

/// Every feature that holds: in the mover's view, then the other player's.
pub fn active(position: &Position) -> impl Iterator<Item = [usize; 2]> {
    let seats =
        (0..=WHOLE_BOARD).flat_map(|index| ones(word(position, index)).map(move |bit| by_seat(index, bit)));
    seats.map(|seats| [seats[position.turn()], seats[position.turn() ^ 1]]).chain([focus(position)])
}

/// What `feature` becomes when the position is turned or mirrored by a `symmetry` from 0 to 7.
pub fn turned(feature: usize, symmetry: u8) -> usize {
    let place = |place| if place == WHOLE_BOARD { place } else { grid::turned(place, symmetry) };
    if let Some(focus) = feature.checked_sub(FIRST_FOCUS) {
        let board = focus % FOCUSES / 4;
        return feature - 4 * board + 4 * place(board);
    }
    let bit = match feature % 64 {
        bit @ ..NEARNESS => bit - bit % 9 + place(bit % 9),
        bit @ LEFTOVER_CELLS.. => LEFTOVER_CELLS + place(bit - LEFTOVER_CELLS),
        bit => bit,
    };
    place(feature / 64) * 64 + bit
}
