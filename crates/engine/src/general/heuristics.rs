//! Judging clicks without looking ahead. This guides the search, and is all that the weakest level has.

use fastrand::Rng;
use uttt_rules::{GameState, RuleSet, TileId};

use super::{
    board::{Board, Grid},
    shape::{Shape, Tile},
};
use crate::{Analysis, Thought, bits::random_one};

/// A beginner's click: drawn to lines in the board at hand, and blind to where it sends the next player.
pub(crate) fn beginner_click(state: &GameState, rng: &mut Rng) -> Thought {
    let shape = Shape::new(state.settings());
    let board = Board::new(&shape, state);
    // The earliest of these exponential waits is a draw in proportion to `local_score`.
    let waits = state.legal_clicks().into_iter().filter_map(|click| {
        Some((click, -(1.0 - rng.f32()).ln() / local_score(&board, shape.tile_of(click)?)))
    });
    let best = waits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(click, _)| click);
    let players = state.settings().players();
    let chances = vec![1.0 / f32::from(players); players.into()];
    Thought { analysis: Analysis { best, chances, proof: None }, depth: 0, nodes: 0 }
}

/// The click that a playout would make. Under `pick` it takes a board or blocks a line if it can, but sees no fork coming.
pub(crate) fn greedy_click(state: &GameState, rng: &mut Rng) -> Option<TileId> {
    let shape = Shape::new(state.settings());
    let click = shape.id(shape.number(playout_click(&Board::new(&shape, state), rng)?));
    state.check_click(click).is_ok().then_some(click)
}

/// How much of the search a click deserves at first, relative to the others.
pub(super) fn prior_weight(board: &Board, tile: Tile) -> f32 {
    if board.shape.settings.rules() == RuleSet::Pick || board.shape.settings.depth() == 1 {
        return local_score(board, tile);
    }
    let destination = board.widen(board.shape.destination(tile));
    let is_generous = destination < board.shape.first_small_board
        || board.grids[destination].winning(board.after(board.turn)) != 0;
    local_score(board, tile) * if is_generous { 0.3 } else { 1.0 }
}

/// How good a click looks within its own board.
fn local_score(board: &Board, tile: Tile) -> f32 {
    let grid = &board.grids[usize::from(tile.board)];
    let index = usize::from(tile.index);
    let extends_a_line = || {
        let own = grid.held[usize::from(board.turn)];
        board.shape.lines_through[index]
            .iter()
            .any(|line| line & own != 0 && line & !own & !grid.playable == 0)
    };
    let weight = if grid.owner.is_some() {
        0.5
    } else if grid.winning(board.turn) & tile.bit() != 0 {
        12.0
    } else if threatened(board, grid) & tile.bit() != 0 {
        4.0
    } else if extends_a_line() {
        2.0
    } else {
        1.0
    };
    weight * board.shape.centrality[index]
}

/// The tiles with which the next player would take this board.
fn threatened(board: &Board, grid: &Grid) -> u64 {
    grid.winning(board.after(board.turn))
}

/// A quick click for playouts: mostly takes a board if it can, often blocks, and is otherwise random.
pub(super) fn playout_click(board: &Board, rng: &mut Rng) -> Option<Tile> {
    // Under `pick` the opponent answers in the same board, so a threat cannot be left for later.
    let stays = board.shape.settings.rules() == RuleSet::Pick || board.shape.settings.depth() == 1;
    let mut number = board.focus;
    loop {
        let grid = &board.grids[number];
        let (winning, blocking) =
            (grid.winning(board.turn) & grid.playable, threatened(board, grid) & grid.playable);
        let roll = rng.u8(..8);
        let options = if winning != 0 && (stays || roll < 7) {
            winning
        } else if blocking != 0 && (stays || roll < 3) {
            blocking
        } else {
            grid.playable
        };
        let tile = Tile::new(number, random_one(options, rng)?);
        if number >= board.shape.first_small_board || board.is_picking() {
            return Some(tile);
        }
        number = board.shape.number(tile);
    }
}
