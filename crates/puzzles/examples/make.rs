//! Makes one rule set's puzzles: `make RULES SEED > data/RULES.txt`. No clock is involved, so a seed gives the same file.

use std::{error::Error, sync::atomic::AtomicBool};

use uttt_api::Exercise;
use uttt_engine::{
    Engine, Level, Limits,
    tuned::{OutOfWork, Position, Solver},
};
use uttt_puzzles::{LONGEST_WIN, settings, text};
use uttt_rules::{GameState, Owner, RuleSet, TileId, initialize_game_manager};

const PER_LENGTH: usize = 100;
/// With fewer moves to choose from, a guess would do.
const FEWEST_CHOICES: usize = 4;
const MOST_LINES: usize = 6;
/// Levels that slip as people do.
const LEVELS: [u8; 3] = [2, 3, 4];
const GLANCE: Limits = Limits::nodes(20_000);
const SOLVER_WORK: u64 = 2_000_000;

static NEVER: AtomicBool = AtomicBool::new(false);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (rules, seed) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["standard", seed] => (RuleSet::Standard, seed.parse()?),
        ["classic", seed] => (RuleSet::Classic, seed.parse()?),
        _ => return Err("usage: make standard|classic SEED".into()),
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::new(seed);
    let mut rows: [Vec<String>; LONGEST_WIN as usize] = Default::default();
    while rows.iter().any(|rows| rows.len() < PER_LENGTH) {
        let states = game(rules, &mut engine, &mut rng);
        let count = |puzzle: &Exercise| rows[length(puzzle) - 1].len();
        // One from a game, since its later wins are mostly the ends of its earlier ones.
        let found = (0..states.len()).rev().filter_map(|moves| puzzle(&states[..=moves], &mut engine));
        if let Some(rarest) = found.filter(|puzzle| count(puzzle) < PER_LENGTH).min_by_key(count) {
            rows[length(&rarest) - 1].push(text::write(&rarest).ok_or("a line is not legal")?);
        }
    }
    rows.iter().flatten().for_each(|row| println!("{row}"));
    Ok(())
}

fn length(puzzle: &Exercise) -> usize {
    puzzle.win_in.map_or(0, usize::from)
}

/// Every position of a game between two levels, but its last.
fn game(rules: RuleSet, engine: &mut Engine, rng: &mut fastrand::Rng) -> Vec<GameState> {
    let levels = [(); 2].map(|()| rng.choice(LEVELS).and_then(Level::new).expect("these are levels"));
    let mut state = initialize_game_manager(settings(rules));
    let mut states = Vec::new();
    while state.winner().is_none() {
        let level = levels[usize::from(state.turn())];
        let limits = Limits { time: GLANCE.time, ..Engine::limits_of(level, &state) };
        let click = engine.think(&state, level, limits, &NEVER).analysis.best.expect("the game is not over");
        states.push(state.clone());
        state.click(click).expect("the engine's clicks are legal");
    }
    states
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
        settings: state.settings(),
        clicks: states.iter().filter_map(GameState::last_move).collect(),
        lines: lines(&mut solver, &position, plies + 1).ok()?,
        win_in: Some(plies.div_ceil(2) as u8),
        ..Exercise::default()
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
