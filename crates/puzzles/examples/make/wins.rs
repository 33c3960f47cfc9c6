//! Puzzles that ask for the shortest forced win.

use uttt_api::{Exercise, Theme};
use uttt_engine::{
    Engine, Limits,
    tuned::{OutOfWork, Position, Solver},
};
use uttt_puzzles::LONGEST_WIN;
use uttt_rules::{GameState, Owner, RuleSet, TileId};

use crate::games::{FEWEST_CHOICES, NEVER, exercise, game};

const PER_LENGTH: usize = 100;
const MOST_LINES: usize = 6;
const GLANCE: Limits = Limits::nodes(20_000);
const SOLVER_WORK: u64 = 2_000_000;

pub fn make(rules: RuleSet, seed: u64) -> Vec<Exercise> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::new(seed);
    let mut by_length: [Vec<Exercise>; LONGEST_WIN as usize] = Default::default();
    while by_length.iter().any(|puzzles| puzzles.len() < PER_LENGTH) {
        let states = game(rules, &mut engine, &mut rng);
        let count = |puzzle: &Exercise| by_length[length(puzzle) - 1].len();
        // One from a game, since its later wins are mostly the ends of its earlier ones.
        let found = (0..states.len()).rev().filter_map(|moves| puzzle(&states[..=moves], &mut engine));
        if let Some(rarest) = found.filter(|puzzle| count(puzzle) < PER_LENGTH).min_by_key(count) {
            by_length[length(&rarest) - 1].push(rarest);
        }
    }
    by_length.concat()
}

fn length(puzzle: &Exercise) -> usize {
    puzzle.win_in.map_or(0, usize::from)
}

/// The puzzle that the last of `states` makes, if it makes one.
fn puzzle(states: &[GameState], engine: &mut Engine) -> Option<Exercise> {
    let state =
        states.last().filter(|state| state.moves() >= 20 && state.legal_clicks().len() >= FEWEST_CHOICES)?;
    engine
        .analyse(state, GLANCE, &NEVER)
        .proof
        .filter(|proof| proof.winner == Owner::Player(state.turn()))?;
    let position = Position::of(state)?;
    let mut solver = Solver::new(state.turn().into(), SOLVER_WORK);
    let plies = solver.shortest_win(&position, 2 * u32::from(LONGEST_WIN)).ok()??;
    // Under `classic`, a win can also come with the loser's next move. A puzzle must not hang on how that is counted.
    if plies % 2 == 0 || solver.winning_moves(&position, plies + 1).ok()?.len() != 1 {
        return None;
    }
    let puzzle = Exercise {
        theme: Some(Theme::Win),
        win_in: Some(plies.div_ceil(2) as u8),
        ..exercise(states, lines(&mut solver, &position, plies + 1).ok()?)
    };
    (puzzle.lines.len() <= MOST_LINES).then_some(puzzle)
}

/// Every way to win within `plies`, each against the longest defence.
fn lines(solver: &mut Solver, position: &Position, plies: u32) -> Result<Vec<Vec<TileId>>, OutOfWork> {
    let mut all = Vec::new();
    for step in solver.winning_moves(position, plies)? {
        let next = position.after(step);
        let reply = solver.longest_defence(&next, plies - 1)?;
        let start: Vec<TileId> = [Some(step), reply].into_iter().filter_map(|step| step?.tile()).collect();
        match reply.map(|reply| next.after(reply)).filter(|next| !next.is_over()) {
            Some(next) => {
                all.extend(lines(solver, &next, plies - 2)?.iter().map(|rest| [&start[..], rest].concat()))
            }
            None => all.push(start),
        }
    }
    Ok(all)
}
