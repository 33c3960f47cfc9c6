//! Puzzles of one move, in which one move is far better than all the others for a reason that has a name.

use uttt_api::{Exercise, Theme};
use uttt_coach::tactics::{
    after, board_taken, can_take_board, completes_line, has_choice_of_boards, is_cornered, must_waste_mark,
    threats,
};
use uttt_engine::{Engine, Limits, Wanted};
use uttt_rules::{GameState, RuleSet, TileId};

use crate::games::{FEWEST_CHOICES, NEVER, exercise, game};

const THEMES: [Theme; 4] = [Theme::TakeBoard, Theme::Defend, Theme::FreeMove, Theme::Sending];
const PER_THEME: usize = 50;
/// The expected score that every other move loses, at the least.
const MARGIN: f32 = 0.25;
/// The right move must leave at least this, so that finding it is worth something.
const LEAST_CHANCE: f32 = 0.4;
/// Each search must find the same move with that margin. The first ones only save time.
const SEARCHES: [u64; 4] = [3_000, 60_000, 2_000_000, 10_000_000];

pub fn make(rules: RuleSet, seed: u64) -> Vec<Exercise> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut engine = Engine::new(seed);
    let mut puzzles: Vec<Exercise> = Vec::new();
    while puzzles.len() < THEMES.len() * PER_THEME {
        let count = |theme: &Theme| puzzles.iter().filter(|puzzle| puzzle.theme == Some(*theme)).count();
        let mut wanted: Vec<Theme> = THEMES.into_iter().filter(|theme| count(theme) < PER_THEME).collect();
        let states = game(rules, &mut engine, &mut rng);
        for (moves, state) in states.iter().enumerate() {
            if let Some((theme, click)) = only_move(state, &wanted, &mut engine) {
                // One of a theme from a game, since its positions are alike.
                wanted.retain(|other| *other != theme);
                puzzles
                    .push(Exercise { theme: Some(theme), ..exercise(&states[..=moves], vec![vec![click]]) });
            }
        }
    }
    puzzles.sort_by_key(|puzzle| puzzle.theme.map(<&str>::from));
    puzzles
}

fn only_move(state: &GameState, wanted: &[Theme], engine: &mut Engine) -> Option<(Theme, TileId)> {
    let clicks = state.legal_clicks();
    let wanted_theme = |click: TileId| theme(state, click).filter(|theme| wanted.contains(theme));
    if clicks.len() < FEWEST_CHOICES || clicks.into_iter().all(|click| wanted_theme(click).is_none()) {
        return None;
    }
    let mut found = None;
    for nodes in SEARCHES {
        let lines = engine.rank_moves(state, Wanted::Best(2), Limits::nodes(nodes), &NEVER, |_| ()).lines;
        let [best, second] = &lines[..] else { return None };
        let is_clear = best.chance >= LEAST_CHANCE && best.chance - second.chance >= MARGIN;
        if !is_clear || *found.get_or_insert(best.click) != best.click {
            return None;
        }
        wanted_theme(best.click)?;
    }
    Some((wanted_theme(found?)?, found?))
}

/// What the puzzle's task would say, if `click` were its answer.
fn theme(state: &GameState, click: TileId) -> Option<Theme> {
    let next = after(state, click);
    let others =
        || state.legal_clicks().into_iter().filter(|other| *other != click).map(|other| after(state, other));
    let free_moves = others().filter(has_choice_of_boards).count();
    // Under `classic` only a full board gives a free move, so even one such move is rare.
    let is_classic = state.settings().rules() == RuleSet::Classic;
    let avoids_free_move = (is_classic && free_moves > 0) || 2 * free_moves >= others().count();
    if next.winner().is_some() {
        None
    } else if board_taken(state, click).is_some() {
        Some(Theme::TakeBoard)
    } else if completes_line(state, click, next.turn()) {
        (threats(&next, click.parent()?, next.turn()) == 0 && !can_take_board(&next)).then_some(Theme::Defend)
    } else if has_choice_of_boards(&next) {
        None
    } else if avoids_free_move {
        Some(Theme::FreeMove)
    } else {
        (!can_take_board(&next) && (is_cornered(&next) || must_waste_mark(&next))).then_some(Theme::Sending)
    }
}
