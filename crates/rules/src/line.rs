//! Who owns a board, given the owners of its tiles.

use crate::{Owner, Settings};

const DIRECTIONS: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The owner that a board gets now that its tile `changed` has one.
pub(crate) fn board_owner(settings: Settings, tiles: &[Option<Owner>], changed: u8) -> Option<Owner> {
    let mut with_a_line =
        (0..settings.players()).filter(|&p| line_through(settings, tiles, changed, p).is_some());
    match (with_a_line.next(), with_a_line.next()) {
        (Some(player), None) => Some(Owner::Player(player)),
        (Some(_), Some(_)) => Some(Owner::Tied),
        _ => tiles.iter().all(Option::is_some).then_some(Owner::Tied),
    }
}

/// The indexes of a line of `player` through tile `index`, from end to end.
pub(crate) fn line_through(
    settings: Settings,
    tiles: &[Option<Owner>],
    index: u8,
    player: u8,
) -> Option<impl Iterator<Item = u8> + use<>> {
    let size = settings.size() as i8;
    let counts = |row: i8, column: i8| {
        (0..size).contains(&row)
            && (0..size).contains(&column)
            && match tiles[(row * size + column) as usize] {
                Some(Owner::Player(owner)) => owner == player,
                Some(Owner::Tied) => settings.rules().ties_are_wild(),
                None => false,
            }
    };
    let index = index as i8;
    let (row, column) = (index / size, index % size);
    if !counts(row, column) {
        return None;
    }
    DIRECTIONS.into_iter().find_map(|(down, right)| {
        let reach = |sign: i8| {
            (1..size).take_while(|n| counts(row + sign * n * down, column + sign * n * right)).count() as i8
        };
        let (back, ahead) = (reach(-1), reach(1));
        (back + 1 + ahead >= settings.line() as i8)
            .then(|| (-back..=ahead).map(move |n| (index + n * (down * size + right)) as u8))
    })
}
