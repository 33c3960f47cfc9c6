use std::{
    collections::{BTreeMap, BTreeSet},
    sync::atomic::AtomicBool,
};

use strum::VariantArray;
use uttt_api::{Exercise, LESSONS, Theme};
use uttt_engine::{
    Engine, Limits, Wanted,
    tuned::{Position, Solver},
};
use uttt_puzzles::{Choice, all, id, wins};
use uttt_rules::{GameState, Owner, Patch, RuleSet, TileId, initialize_game_manager};

fn position(exercise: &Exercise, more: &[TileId]) -> GameState {
    let mut state = initialize_game_manager(exercise.settings);
    exercise.clicks.iter().chain(more).for_each(|&click| drop(state.click(click).unwrap()));
    state
}

fn plain_search(state: &GameState, seat: u8, moves: usize) -> bool {
    if let Some(winner) = state.winner() {
        return winner == Owner::Player(seat);
    }
    let mut next = state.legal_clicks().into_iter().map(|click| {
        let mut next = state.clone();
        next.click(click).unwrap();
        next
    });
    if state.turn() == seat {
        moves > 0 && next.any(|next| plain_search(&next, seat, moves - 1))
    } else {
        next.all(|next| plain_search(&next, seat, moves))
    }
}

/// `wins` says whether the puzzle's player wins from a position within that many moves of their own.
fn check(puzzle: &Exercise, mut wins: impl FnMut(&GameState, usize) -> bool) {
    let start = position(puzzle, &[]);
    let win_in = usize::from(puzzle.win_in.unwrap());
    assert!(!wins(&start, win_in - 1), "{puzzle:?} has a shorter win");
    assert!(puzzle.lines.iter().all(|line| line[0] == puzzle.lines[0][0]), "{puzzle:?} has two first moves");
    for line in &puzzle.lines {
        assert_eq!(position(puzzle, line).winner(), Some(Owner::Player(start.turn())));
        assert_eq!(line.len().div_ceil(2), win_in, "{puzzle:?}");
        for made in (0..line.len()).step_by(2) {
            let so_far = &line[..made];
            let left = win_in - made / 2;
            assert!(!wins(&position(puzzle, so_far), left - 1), "{puzzle:?} is not defended longest");
            let accepted: BTreeSet<_> =
                puzzle.lines.iter().filter(|line| line.starts_with(so_far)).map(|line| line[made]).collect();
            let mut winning = position(puzzle, so_far).legal_clicks();
            winning.retain(|&click| wins(&position(puzzle, &[so_far, &[click]].concat()), left - 1));
            assert_eq!(Vec::from_iter(accepted), winning, "{puzzle:?} after {so_far:?}");
        }
    }
}

#[test]
fn there_are_a_hundred_different_ones_of_each_length_and_rule_set_in_under_100_kb() {
    let mut counts = BTreeMap::new();
    for puzzle in wins() {
        *counts.entry((puzzle.settings.rules().name(), puzzle.win_in.unwrap())).or_insert(0) += 1;
    }
    let expected = ["classic", "standard"]
        .into_iter()
        .flat_map(|rules| (1..=6).map(move |length| ((rules, length), 100)));
    assert_eq!(counts, expected.collect());
    assert_eq!(
        wins().map(|puzzle| position(&puzzle, &[]).canonical_bytes()).collect::<BTreeSet<_>>().len(),
        1200
    );
    assert!(
        include_bytes!("../data/standard-wins.txt").len() + include_bytes!("../data/classic-wins.txt").len()
            < 100_000
    );
}

#[test]
fn by_the_solver_each_is_a_shortest_win_with_one_first_move_and_every_later_win_is_accepted() {
    for puzzle in wins() {
        let seat = position(&puzzle, &[]).turn();
        let mut solver = Solver::new(seat.into(), u64::MAX);
        check(&puzzle, |state, moves| {
            let plies = 2 * moves as u32 + u32::from(state.turn() != seat);
            solver.wins_within(&Position::of(state).unwrap(), plies).unwrap()
        });
    }
}

#[test]
fn plain_search_on_the_reducer_agrees_on_the_short_ones() {
    for puzzle in wins().filter(|puzzle| puzzle.win_in <= Some(3)) {
        let seat = position(&puzzle, &[]).turn();
        check(&puzzle, |state, moves| plain_search(state, seat, moves));
    }
}

#[test]
fn a_daily_puzzle_does_not_come_again_for_600_days() {
    let daily = |day| Choice::Daily { day }.exercise().unwrap();
    assert_eq!((20_000..20_600).map(|day| daily(day).clicks).collect::<BTreeSet<_>>().len(), 600);
    assert!([i64::MIN, -1, i64::MAX].into_iter().all(|day| (2..=4).contains(&daily(day).win_in.unwrap())));
}

#[test]
fn each_lesson_is_for_x_and_has_more_wrong_answers_than_right_or_as_many() {
    let answers = |rules, number| {
        let lesson = Choice::Lesson { rules, number }.exercise().unwrap();
        let state = position(&lesson, &[]);
        assert!(state.turn() == 0 && 2 * lesson.lines.len() <= state.legal_clicks().len(), "{lesson:?}");
        lesson.lines.concat().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        RuleSet::ALL.map(|rules| (0..LESSONS).map(|number| answers(rules, number)).collect::<Vec<_>>()),
        [["21 25", "14", "52 57"], ["21 25", "41 42", "33 37"], ["47", "40 46", "2"]]
    );
    assert_eq!(Choice::Lesson { rules: RuleSet::Pick, number: LESSONS }.exercise(), None);
}

#[test]
fn each_theme_has_fifty_whose_task_is_true_and_whose_answer_a_fresh_search_finds_far_the_best() {
    let mut counts = BTreeMap::new();
    for puzzle in all().filter(|puzzle| puzzle.win_in.is_none()) {
        let (state, click) = (position(&puzzle, &[]), puzzle.lines[0][0]);
        let (next, board) = (position(&puzzle, &[click]), click.parent().unwrap());
        let takes = |state: &GameState, click: TileId| {
            let (mut next, board) = (state.clone(), click.parent().unwrap());
            next.click(click).unwrap();
            (state.owner(board), next.owner(board)) == (None, Some(Owner::Player(state.turn())))
        };
        let mut as_opponent = state.clone();
        as_opponent
            .apply(&Patch { turn: Some(next.turn()), focus: Some(board), ..Patch::default() })
            .unwrap();
        let is_true = match puzzle.theme.unwrap() {
            Theme::TakeBoard => takes(&state, click),
            Theme::Defend => {
                let stops: Vec<_> = as_opponent
                    .legal_clicks()
                    .into_iter()
                    .filter(|&cell| takes(&as_opponent, cell))
                    .collect();
                stops == [click] && !next.legal_clicks().into_iter().any(|reply| takes(&next, reply))
            }
            Theme::FreeMove => {
                next.legal_clicks().iter().all(|reply| reply.parent() == next.legal_clicks()[0].parent())
            }
            Theme::Sending => !next.legal_clicks().into_iter().any(|reply| takes(&next, reply)),
            Theme::Win => false,
        };
        let is_far_the_best = |nodes| {
            let (limits, never) = (Limits::nodes(nodes), AtomicBool::new(false));
            let lines = Engine::new(1).rank_moves(&state, Wanted::Best(2), limits, &never, |_| ()).lines;
            lines[0].click == click && lines[0].chance - lines[1].chance > 0.1
        };
        // The short search settles nearly all of them.
        assert!(is_true && [60_000, 2_000_000].into_iter().any(is_far_the_best), "{puzzle:?}");
        *counts.entry((state.settings().rules().name(), puzzle.theme.map(<&str>::from))).or_insert(0) += 1;
    }
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [50; 8]);
}

#[test]
fn the_rating_picks_one_that_is_near_and_new_and_never_runs_out() {
    for (rules, &theme) in RuleSet::ALL.into_iter().cycle().zip(Theme::VARIANTS) {
        let mut recent = Vec::new();
        for _ in 0..60 {
            let choice = Choice::Rated { rules, theme: Some(theme), rating: 900, recent: recent.clone() };
            let puzzle = choice.exercise().unwrap();
            assert!(
                puzzle.theme == Some(theme) && !recent.iter().rev().take(20).any(|seen| *seen == id(&puzzle))
            );
            recent.push(id(&puzzle));
        }
    }
    for rating in [500, 900, 1300, 1700] {
        let puzzle =
            Choice::Rated { rules: RuleSet::Classic, theme: None, rating, recent: Vec::new() }.exercise();
        assert!(puzzle.unwrap().rating.unwrap().abs_diff(rating) < 40);
    }
}

#[test]
fn a_newcomers_puzzles_are_wins_in_one_move_among_few() {
    let first = RuleSet::ALL.map(|rules| Choice::Rated { rules, theme: None, rating: 0, recent: Vec::new() });
    for choice in first.into_iter().chain((0..100).map(|day| Choice::FirstDaily { day })) {
        let puzzle = choice.exercise().unwrap();
        assert!(puzzle.win_in == Some(1) && position(&puzzle, &[]).legal_clicks().len() <= 9, "{puzzle:?}");
    }
}

#[test]
fn a_wrong_answer_to_a_short_win_is_met_by_a_reply_that_escapes() {
    for puzzle in wins().filter(|puzzle| puzzle.win_in <= Some(3)).step_by(12) {
        let start = position(&puzzle, &[]);
        let wrong = start.legal_clicks().into_iter().find(|click| *click != puzzle.lines[0][0]).unwrap();
        let judged =
            uttt_coach::judge(&mut Engine::new(1), &puzzle, &[wrong], &AtomicBool::new(false)).unwrap();
        let end = position(&puzzle, &[&[wrong], &judged.refutation[..]].concat());
        assert!(!judged.is_right && (judged.refutation.len() == 1 || end.winner().is_some()), "{puzzle:?}");
        assert!(!plain_search(&end, start.turn(), usize::from(puzzle.win_in.unwrap()) - 1), "{puzzle:?}");
    }
}
