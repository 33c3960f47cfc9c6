//! How hard a puzzle is, by how often the computer's lower levels find its first move.

use uttt_api::Exercise;
use uttt_engine::{Engine, Level};
use uttt_rules::Record;

use crate::games::click;

const TRIES: usize = 12;
const EASIEST: f32 = 400.0;
/// What a puzzle gains by being missed every time.
const RANGE: f32 = 1500.0;
/// A computer does not tire of a long line, or overlook one of many cells, but a person does.
const FOR_EACH_FURTHER_MOVE: f32 = 90.0;
const FOR_EACH_CHOICE: f32 = 4.0;

pub fn rating(puzzle: &Exercise) -> u16 {
    let record = Record { settings: puzzle.settings, tags: Vec::new(), moves: puzzle.clicks.clone() };
    let state = record.replay().expect("a puzzle's clicks are legal");
    let mut engine = Engine::new(0);
    let tries = Level::ALL[..Level::ALL.len() - 1].repeat(TRIES);
    let misses =
        tries.iter().filter(|&&level| click(&mut engine, &state, level) != puzzle.lines[0][0]).count();
    let further_moves = puzzle.win_in.map_or(1, |win_in| win_in - 1);
    let rating = EASIEST
        + RANGE * misses as f32 / tries.len() as f32
        + FOR_EACH_FURTHER_MOVE * f32::from(further_moves)
        + FOR_EACH_CHOICE * state.legal_clicks().len() as f32;
    rating.round() as u16
}
