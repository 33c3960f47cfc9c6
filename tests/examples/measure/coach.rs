//! How often the coach is right, and how often it says why.

use std::{
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use uttt_api::{Coaching, Event, Exercise, GameId, Grade, Mistake, Request};
use uttt_coach::{CLOSE_LOOK, MISTAKEN, examine, judge};
use uttt_engine::{Engine, Level, Limits, Wanted, tuned::Variant};
use uttt_rules::{Record, RuleSet, Settings, initialize_game_manager};
use uttt_tests::{Device, Pipe};

use crate::{median, percentile, scaled};

const GAMES: [(RuleSet, usize); 3] = [(RuleSet::Classic, 40), (RuleSet::Standard, 40), (RuleSet::Pick, 20)];
const LEVELS: [[usize; 2]; 5] = [[1, 2], [2, 2], [3, 2], [3, 3], [4, 3]];
/// The coach was tuned on games with lower seeds.
const FIRST_SEED: u64 = 2_000_000;
const LONGER: u32 = 50;
/// What a review leaves for each close look where it judges by playouts, if it has the most of them.
const SAMPLED_LOOK: Duration = Duration::from_millis(30);

static NEVER: AtomicBool = AtomicBool::new(false);

pub async fn review(pipe: &mut Pipe, game: GameId) -> Coaching {
    pipe.send(Request::Coach { game: Some(game), only_kept: false }).await;
    let coached = |event| if let Event::Coached { coaching, .. } = event { Some(coaching) } else { None };
    pipe.event("the review", coached).await
}

fn game(rules: RuleSet, number: usize) -> Record {
    let settings = Settings::usual(rules);
    let mut engine = Engine::new(FIRST_SEED + number as u64);
    let mut state = initialize_game_manager(settings);
    let levels = LEVELS[number % LEVELS.len()].map(|level| Level::ALL[level - 1]);
    let mut moves = Vec::new();
    while let Some(click) = engine.choose(&state, levels[usize::from(state.turn())], &NEVER) {
        state.click(click).unwrap();
        moves.push(click);
    }
    Record { settings, tags: Vec::new(), moves }
}

#[derive(Default)]
struct Tally {
    mistakes: usize,
    explained: usize,
    upheld: usize,
    best_refused: usize,
    /// How long the judge took over the move that was played.
    waits: Vec<Duration>,
}

impl Tally {
    fn add(&mut self, game: &Record, mistake: &Mistake) {
        let before = Record { moves: game.moves[..mistake.moves as usize].to_vec(), ..game.clone() };
        let state = before.replay().unwrap();
        let effort = if Variant::of(game.settings).is_some() { CLOSE_LOOK } else { SAMPLED_LOOK };
        let long = Limits::effort(effort, game.settings).times(LONGER);
        let mut engine = Engine::new(1);
        self.mistakes += 1;
        self.explained += usize::from(mistake.reason.is_some());
        self.upheld +=
            usize::from(examine(&mut engine, &state, mistake.played, long, &NEVER).loss >= MISTAKEN);

        // The tuned search still has the long look in its table.
        let best =
            engine.rank_moves(&state, Wanted::Best(1), long.divided_by(10), &NEVER, |_| ()).lines[0].click;
        let lines = mistake.good.iter().map(|&click| vec![click]).collect();
        let exercise =
            Exercise { settings: game.settings, clicks: before.moves, lines, ..Exercise::default() };
        let is_right = |click| judge(&mut Engine::new(1), &exercise, &[click], &NEVER).unwrap().is_right;
        if !is_right(best) {
            self.best_refused += 1;
            let clicks: Vec<String> = exercise.clicks.iter().map(ToString::to_string).collect();
            println!("coach: {best} is refused after {}", clicks.join(" "));
        }
        if self.mistakes % 5 == 1 {
            let started = Instant::now();
            is_right(mistake.played);
            self.waits.push(started.elapsed());
        }
    }
}

pub async fn accuracy() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    for (rules, games) in GAMES {
        let mut tally = Tally::default();
        for game in (0..scaled(games)).map(|number| game(rules, number)) {
            let id = pipe.import_one(&game.to_string()).await;
            let mistakes = review(&mut pipe, id).await.mistakes;
            mistakes
                .iter()
                .filter(|found| found.grade >= Grade::Mistake)
                .for_each(|found| tally.add(&game, found));
        }
        let Tally { mistakes, explained, upheld, best_refused, waits } = tally;
        println!(
            "coach: {}: of {mistakes} mistakes and blunders, {upheld} stand up and {explained} have a reason; the best move is refused in {best_refused}; a wrong answer waits {:.0} ms (median), {:.0} ms (worst)",
            rules.name(),
            median(&waits),
            percentile(&waits, 100),
        );
    }
}
