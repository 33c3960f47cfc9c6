use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result};
use serde_json::json;
use uttt_rules::{
    GameState, Owner, PLAYER_NAMES, Record, initialize_game_manager,
    record::{self, Notation, Reading},
};
use uttt_words::Words;

use crate::{
    output::{say, warn},
    terminal::draw,
};

pub fn replay(file: &Path, json: bool) -> Result<()> {
    let is_stdin = file == Path::new("-");
    let link = file.to_str().filter(|text| text.starts_with("https://") || text.starts_with("http://"));
    let read = || -> Result<Vec<Reading>> {
        let source: Box<dyn Read> = match link {
            Some(link) => Box::new(link.as_bytes()),
            None if is_stdin => Box::new(std::io::stdin()),
            None => Box::new(File::open(file)?),
        };
        let mut bytes = Vec::new();
        source.take(record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(record::read_with_notation(&bytes)?)
    };
    let games = read()
        .with_context(|| if is_stdin { "standard input".into() } else { file.display().to_string() })?;
    let words = Words::of_system();
    for game in &games {
        if json {
            print_json(&game.record)?;
            if let Some(note) = other_reading(game, &words) {
                warn(note);
            }
        } else {
            print_text(game, &words)?;
        }
    }
    Ok(())
}

/// Names the other notation in which the text is legal, and gives that game as a record on one line.
fn other_reading(reading: &Reading, words: &Words) -> Option<String> {
    let other = reading.alternative.as_ref()?;
    let record =
        Record { tags: Vec::new(), ..other.record.clone() }.to_string().trim_end().replace('\n', " ");
    Some(
        words.with(
            "terminal-also-legal",
            [("notation", other.notation.name().into()), ("record", record.into())],
        ),
    )
}

/// The seat, if the game has only a loser.
fn loser(game: &Record, state: &GameState) -> Option<u8> {
    if state.winner().is_some() { None } else { game.sole_loser() }
}

fn print_json(game: &Record) -> Result<()> {
    let mut state = initialize_game_manager(game.settings);
    let (mut legal, mut turns) = (Vec::new(), Vec::new());
    for &tile in &game.moves {
        legal.push(state.legal_clicks().len());
        turns.push(state.turn());
        state.click(tile)?;
    }
    let mut line = json!({"legal": legal, "turns": turns, "winner": state.winner().or(game.stated_result())});
    if let Some(seat) = loser(game, &state) {
        // As at the end of a match, -1 says that nobody has won.
        line["winner"] = json!(Owner::Tied);
        line["loser"] = json!(seat);
    }
    say(line)
}

fn print_text(reading: &Reading, words: &Words) -> Result<()> {
    let game = &reading.record;
    if reading.notation != Notation::Ours {
        say(words.with("terminal-read-as", [("notation", reading.notation.name().into())]))?;
    }
    if let Some(note) = other_reading(reading, words) {
        say(note)?;
    }
    let state = game.replay()?;
    let name = |seat: u8| {
        words.player(seat, &record::excerpt(game.tag(PLAYER_NAMES[usize::from(seat)]).unwrap_or("")))
    };
    let result = match (loser(game, &state), state.winner().or(game.stated_result())) {
        (Some(loser), _) => words.with("result-loses", [("name", name(loser).into())]),
        (None, Some(Owner::Player(winner))) => words.with("result-wins", [("name", name(winner).into())]),
        (None, Some(Owner::Tied)) => words.get("result-draw"),
        (None, None) => words.with("status-moves", [("name", name(state.turn()).into())]),
    };
    say(format_args!("{}\n{}\n{result}\n", words.settings(game.settings), draw::board(&state, words)))
}
