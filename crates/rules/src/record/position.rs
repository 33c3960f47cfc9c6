//! uttt.ai's positions: 81 cells board by board, the nine boards, the player in turn, the board that they are
//! sent to, and the result. 1 is X, 2 is O, and 3 a tie.

use crate::{
    GameState, Owner, RuleSet, Settings, TileId, initialize_game_manager, line, settings::SettingKey,
};

const DIGITS: usize = 93;
const FREE: u8 = 9;
/// A link inside a long message is far below this.
const MAX_BYTES: usize = 64 << 10;

/// Why a text is no position that a game could reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    #[error("there is no position here: it is {DIGITS} digits, alone or after state= in a uttt.ai link")]
    NotFound,
    #[error("a position has {DIGITS} digits, and this has {digits}")]
    WrongLength { digits: usize },
    #[error("digit {place} cannot be {digit}")]
    BadDigit { place: usize, digit: u8 },
    #[error("X has {x} marks and O has {o}, which does not fit the player in turn")]
    WrongCounts { x: usize, o: usize },
    #[error("the marks in board {board} do not fit its owner")]
    WrongOwner { board: TileId },
    #[error("the boards do not fit the result")]
    WrongResult,
    #[error("the next move is sent to board {board}, which is closed")]
    SentToClosed { board: TileId },
    #[error("no mark can have been the last move")]
    NoLastMove,
    #[error("board {board} has fewer marks than the moves that were sent to it")]
    TooFewMarks { board: TileId },
    #[error("no order of moves leads to these marks")]
    NoOrder,
}

/// Reads a `standard` position from a uttt.ai link, or from its digits alone.
pub fn read_position(text: &str) -> Result<GameState, PositionError> {
    let digits = digits(text)?;
    let cells = &digits[..81];
    let boards = &digits[81..90];
    let [turn, sent_to, result] = [90, 91, 92].map(|at| digits[at]);
    let settings = Settings::from_values([(SettingKey::Rules, RuleSet::Standard.into())]);
    let mut state = initialize_game_manager(settings.expect("the usual board has these rules"));
    state.owners = [&[result], boards, cells].concat().into_iter().map(owner).collect();
    state.turn = turn - 1;

    let [x, o] = [1, 2].map(|mark| cells.iter().filter(|cell| **cell == mark).count());
    if x != o + usize::from(state.turn) {
        return Err(PositionError::WrongCounts { x, o });
    }
    state.moves = (x + o) as u32;
    if let Some(board) = small_boards(&state).find(|&board| !fits_its_owner(&state, board)) {
        return Err(PositionError::WrongOwner { board });
    }
    if !fits_its_owner(&state, TileId::ROOT) {
        return Err(PositionError::WrongResult);
    }
    if sent_to != FREE
        && result == 0
        && let Some(board) = TileId::ROOT.child(sent_to)
    {
        if state.owner(board).is_some() {
            return Err(PositionError::SentToClosed { board });
        }
        state.focus = board;
    }
    check_history(&state)?;
    Ok(state)
}

/// Line breaks among them are passed over, since mail and terminals wrap so long a word.
fn digits(text: &str) -> Result<Vec<u8>, PositionError> {
    if text.len() > MAX_BYTES {
        return Err(PositionError::NotFound);
    }
    let text = text.to_ascii_lowercase();
    let from_first = match text.split_once("state=") {
        Some((_, rest)) => rest,
        None if text.chars().any(char::is_alphabetic) => return Err(PositionError::NotFound),
        None => text.trim_start_matches(|c: char| !c.is_ascii_digit()),
    };
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}');
    let mut digits: Vec<u8> = Vec::new();
    for character in from_first.chars() {
        match character.to_digit(10) {
            Some(digit) => digits.push(digit as u8),
            None if is_padding(character) && digits.len() < DIGITS => {}
            None => break,
        }
    }
    match digits.len() {
        0 => return Err(PositionError::NotFound),
        DIGITS => {}
        digits => return Err(PositionError::WrongLength { digits }),
    }
    for (&digit, place) in digits.iter().zip(1..) {
        let allowed = match place {
            ..=81 => 0..=2,
            91 => 1..=2,
            92 => 0..=FREE,
            _ => 0..=3,
        };
        if !allowed.contains(&digit) {
            return Err(PositionError::BadDigit { place, digit });
        }
    }
    Ok(digits)
}

fn owner(digit: u8) -> Option<Owner> {
    match digit {
        0 => None,
        3 => Some(Owner::Tied),
        mark => Some(Owner::Player(mark - 1)),
    }
}

fn small_boards(state: &GameState) -> impl Iterator<Item = TileId> {
    state.settings.children(TileId::ROOT)
}

/// What the rules make of a board with these tiles. Of two players' lines, it gives the first.
fn decided(settings: Settings, tiles: &[Option<Owner>]) -> Option<Owner> {
    let owners = || (0..9).filter_map(|index| line::board_owner(settings, tiles, index));
    owners().find(|owner| *owner != Owner::Tied).or(owners().next())
}

/// A board that has an owner must have got it with one tile, since it closed then.
fn fits_its_owner(state: &GameState, board: TileId) -> bool {
    let tiles = state.tiles_of(board);
    let was_open_without = |index: usize| {
        let mut before = tiles.to_vec();
        before[index] = None;
        decided(state.settings, &before).is_none()
    };
    decided(state.settings, tiles) == state.owner(board) && (0..tiles.len()).any(was_open_without)
}

/// There must be a last move, and each move before it must have been answered where it sent.
fn check_history(state: &GameState) -> Result<(), PositionError> {
    if state.moves == 0 {
        return if state.focus == TileId::ROOT { Ok(()) } else { Err(PositionError::NoLastMove) };
    }
    let cells: Vec<TileId> = small_boards(state).flat_map(|board| state.settings.children(board)).collect();
    let last =
        cells.iter().copied().find(|&cell| can_be_last(state, cell)).ok_or(PositionError::NoLastMove)?;
    for board in small_boards(state).filter(|&board| state.owner(board).is_none()) {
        for seat in 0..2 {
            let marks =
                |seat: u8| cells.iter().filter(move |cell| state.owner(**cell) == Some(Owner::Player(seat)));
            // Once the game is over, it is not known where the last move sent.
            let is_excused = seat != state.turn && (last.destination() == board || state.winner().is_some());
            let sent = marks(seat).filter(|cell| cell.destination() == board).count();
            if marks(1 - seat).filter(|cell| board.contains(**cell)).count() + usize::from(is_excused) < sent
            {
                return Err(PositionError::TooFewMarks { board });
            }
        }
    }
    let has_had_no_free_move = small_boards(state).all(|board| state.owner(board).is_none());
    if has_had_no_free_move && !leads_back_to_all(state, &cells) {
        return Err(PositionError::NoOrder);
    }
    Ok(())
}

/// Whether every mark is reached by going back from the board in play, to the moves that may have sent there.
fn leads_back_to_all(state: &GameState, cells: &[TileId]) -> bool {
    let mut unreached: Vec<TileId> =
        cells.iter().copied().filter(|cell| state.owner(*cell).is_some()).collect();
    let mut turns = vec![(state.focus, state.turn)];
    while let Some((board, seat)) = turns.pop() {
        let has_sent = |cell: &mut TileId| {
            cell.destination() == board && state.owner(*cell) != Some(Owner::Player(seat))
        };
        turns.extend(unreached.extract_if(.., has_sent).filter_map(|cell| Some((cell.parent()?, 1 - seat))));
    }
    unreached.is_empty()
}

/// Whether taking the mark back, and making it again, gives this position.
fn can_be_last(state: &GameState, cell: TileId) -> bool {
    let mut before = state.clone();
    for tile in std::iter::once(cell).chain(cell.ancestors()) {
        before.owners[state.index(tile)] = None;
        if tile != cell && decided(state.settings, before.tiles_of(tile)).is_some() {
            return false;
        }
    }
    before.turn = 1 - state.turn;
    before.focus = TileId::ROOT;
    before.click(cell).is_ok()
        && before.owners == state.owners
        && (before.focus == state.focus || state.winner().is_some())
}
