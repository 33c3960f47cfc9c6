//! A puzzle as one row of words: its length, the clicks that lead to it, and each right line from there.
//!
//! A click is its id, less the board where the rules have chosen that. So most are one digit.

use uttt_api::Exercise;
use uttt_rules::{GameState, RuleSet, TileId, initialize_game_manager};

pub(crate) fn win_in(row: &str) -> Option<u8> {
    row.split(' ').next()?.parse().ok()
}

pub(crate) fn read(rules: RuleSet, row: &str) -> Option<Exercise> {
    let mut words = row.split(' ').skip(1);
    let settings = crate::settings(rules);
    let mut state = initialize_game_manager(settings);
    let clicks = read_clicks(words.next()?, &mut state)?;
    let lines = words.map(|word| read_clicks(word, &mut state.clone())).collect::<Option<_>>()?;
    Some(Exercise { settings, clicks, lines, win_in: win_in(row), ..Exercise::default() })
}

/// `None` if a click is not legal.
pub fn write(puzzle: &Exercise) -> Option<String> {
    let mut state = initialize_game_manager(puzzle.settings);
    let mut words = vec![puzzle.win_in?.to_string(), write_clicks(&puzzle.clicks, &mut state)?];
    for line in &puzzle.lines {
        words.push(write_clicks(line, &mut state.clone())?);
    }
    Some(words.join(" "))
}

fn read_clicks(word: &str, state: &mut GameState) -> Option<Vec<TileId>> {
    let mut clicks = Vec::new();
    let mut tile = state.focus();
    for digit in word.chars() {
        tile = tile.child(digit.to_digit(10)? as u8)?;
        if tile.level() == state.settings().depth() {
            state.click(tile).ok()?;
            clicks.push(tile);
            tile = state.focus();
        }
    }
    Some(clicks)
}

fn write_clicks(clicks: &[TileId], state: &mut GameState) -> Option<String> {
    let mut word = String::new();
    for &click in clicks {
        word.push_str(&click.to_string()[usize::from(state.focus().level())..]);
        state.click(click).ok()?;
    }
    Some(word)
}
