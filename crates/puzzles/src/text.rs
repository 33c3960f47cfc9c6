//! A puzzle as one row of words: its task, its rating, the clicks that lead to it, and each right line from there.
//!
//! The task of a win is its length, and that of any other puzzle its theme. A click is its id, less the board where
//! the rules have chosen that. So most are one digit.

use uttt_api::{Exercise, Theme};
use uttt_rules::{GameState, RuleSet, Settings, TileId, initialize_game_manager};

/// A row whose clicks have not been read yet.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub rules: RuleSet,
    pub theme: Theme,
    pub win_in: Option<u8>,
    pub rating: u16,
    clicks: &'a str,
}

impl<'a> Row<'a> {
    pub fn read(rules: RuleSet, text: &'a str) -> Option<Self> {
        let (task, rest) = text.split_once(' ')?;
        let (rating, clicks) = rest.split_once(' ')?;
        let win_in = task.parse().ok();
        let theme = if win_in.is_some() { Theme::Win } else { task.parse().ok()? };
        Some(Self { rules, theme, win_in, rating: rating.parse().ok()?, clicks })
    }

    pub fn exercise(self) -> Option<Exercise> {
        let mut words = self.clicks.split(' ');
        let settings = Settings::usual(self.rules);
        let mut state = initialize_game_manager(settings);
        Some(Exercise {
            settings,
            clicks: read_clicks(words.next()?, &mut state)?,
            lines: words.map(|word| read_clicks(word, &mut state.clone())).collect::<Option<_>>()?,
            theme: Some(self.theme),
            rating: Some(self.rating),
            win_in: self.win_in,
            ..Exercise::default()
        })
    }
}

/// `None` if a click is not legal.
pub fn write(puzzle: &Exercise) -> Option<String> {
    let mut state = initialize_game_manager(puzzle.settings);
    let task = match puzzle.win_in {
        Some(win_in) => win_in.to_string(),
        None => <&str>::from(puzzle.theme?).to_owned(),
    };
    let mut words = vec![task, puzzle.rating?.to_string(), write_clicks(&puzzle.clicks, &mut state)?];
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
