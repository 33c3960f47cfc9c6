use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result};
use serde_json::json;
use uttt_rules::{
    Owner, PLAYER_NAMES, Record, initialize_game_manager,
    record::{self, Notation, Reading},
};
use uttt_words::Words;

use crate::{output::say, terminal::draw};

pub fn replay(file: &Path, json: bool) -> Result<()> {
    let is_stdin = file == Path::new("-");
    let read = || -> Result<Vec<Reading>> {
        let source: Box<dyn Read> =
            if is_stdin { Box::new(std::io::stdin()) } else { Box::new(File::open(file)?) };
        let mut bytes = Vec::new();
        source.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(record::read_with_notation(&bytes)?)
    };
    let games = read()
        .with_context(|| if is_stdin { "standard input".into() } else { file.display().to_string() })?;
    let words = Words::of_system();
    games.iter().try_for_each(|game| if json { print_json(&game.record) } else { print_text(game, &words) })
}

fn print_json(game: &Record) -> Result<()> {
    let mut state = initialize_game_manager(game.settings);
    let (mut legal, mut turns) = (Vec::new(), Vec::new());
    for &tile in &game.moves {
        legal.push(state.legal_clicks().len());
        turns.push(state.turn());
        state.click(tile)?;
    }
    say(json!({"legal": legal, "turns": turns, "winner": state.winner().or(game.stated_result())}))
}

fn print_text(reading: &Reading, words: &Words) -> Result<()> {
    let game = &reading.record;
    if reading.notation != Notation::Ours {
        say(words.with("terminal-read-as", [("notation", reading.notation.name().into())]))?;
    }
    let state = game.replay()?;
    let name = |seat: u8| {
        words.player(seat, &record::excerpt(game.tag(PLAYER_NAMES[usize::from(seat)]).unwrap_or("")))
    };
    let result = match state.winner().or(game.stated_result()) {
        Some(Owner::Player(winner)) => words.with("result-wins", [("name", name(winner).into())]),
        Some(Owner::Tied) => words.get("result-draw"),
        None => words.with("status-moves", [("name", name(state.turn()).into())]),
    };
    say(format_args!("{}\n{}\n{result}\n", words.settings(game.settings), draw::board(&state, words)))
}
