//! Alpha-beta search with iterative deepening. Nothing is allocated below the root.
//!
//! A decisive score is always a proof: moves are reduced or skipped on the word of the evaluation, but
//! never skipped while every move tried so far loses.

use std::ops::RangeInclusive;

use fastrand::Rng;
use uttt_rules::Owner;

use super::{
    Move, Position,
    network::{Hidden, Network, SCORE_ONE},
    ordering::{History, MoveList},
    table::{Bound, Entry, Table},
};
use crate::{Proof, limits::Budget, ranking::LONGEST_CONTINUATION};

/// A win scores this, less the number of plies from the root to the end.
pub(super) const WIN: i32 = 30_000;
const MAX_PLIES: usize = 81;
const DECISIVE: i32 = WIN - 2 * MAX_PLIES as i32;
const NODES_BETWEEN_CHECKS: u64 = 1_024;
/// This near the horizon, a lead of so much for each ply left is taken to last.
const SAFE_LEAD_DEPTH: i32 = 6;
const SAFE_LEAD_A_PLY: i32 = 45;
/// This near the horizon, a position that looks too poor gets only its first few moves tried.
const HOPELESS_DEPTH: i32 = 3;

/// The result of a search, for the player in turn.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub best: Move,
    pub(super) score: i32,
    /// Whether the search saw every game to its end.
    is_exhaustive: bool,
    pub depth: u32,
    pub nodes: u64,
}

impl Verdict {
    /// The expected score, from 0 to 1.
    pub fn chance(&self) -> f32 {
        1.0 / (1.0 + (-self.score as f32 / SCORE_ONE as f32).exp())
    }

    pub fn proof(&self, mover: u8) -> Option<Proof> {
        if self.score.abs() < DECISIVE {
            return self.is_exhaustive.then_some(Proof { winner: Owner::Tied, moves: 0 });
        }
        let plies = (WIN - self.score.abs()) as u32;
        let (winner, moves) =
            if self.score > 0 { (mover, plies.div_ceil(2)) } else { (mover ^ 1, plies / 2) };
        Some(Proof { winner: Owner::Player(winner), moves })
    }
}

/// The tables that last from one search to the next.
pub struct Searcher {
    table: Table,
    history: History,
    /// By ply.
    hidden: Vec<Hidden>,
    moves: Vec<MoveList>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self {
            table: Table::default(),
            history: History::BLANK,
            hidden: vec![Hidden::BLANK; MAX_PLIES + 1],
            moves: (0..=MAX_PLIES).map(|_| MoveList::EMPTY).collect(),
        }
    }
}

impl Searcher {
    /// Makes the next search owe nothing to earlier ones.
    pub fn forget(&mut self) {
        self.table.forget();
        self.history = History::BLANK;
    }

    /// `None` if the game is over. Each move's log-odds are misjudged at random, by about `noise`.
    pub fn search(
        &mut self,
        network: &Network,
        root: &Position,
        budget: &Budget,
        noise: f32,
        rng: &mut Rng,
    ) -> Option<Verdict> {
        // With this distribution, a move is chosen in proportion to exp(log-odds / noise).
        let mut bias = || (-noise * (-rng.f32().max(1e-6).ln()).ln() * SCORE_ONE as f32) as i32;
        let mut candidates: Vec<_> = root.moves().map(|step| Candidate { step, bias: bias() }).collect();
        rng.shuffle(&mut candidates);
        let best = candidates.first()?.step;
        let mut verdict = Verdict { best, score: 0, is_exhaustive: false, depth: 0, nodes: 0 };
        let mut search = self.begin(network, root, budget);
        for depth in search.depths(root) {
            let is_whole = search.deepen(root, &mut candidates, depth, &mut verdict).is_some();
            let is_settled = WIN - verdict.score.abs() <= depth as i32;
            if !is_whole || is_settled || search.check_budget().is_none() {
                break;
            }
        }
        Some(Verdict { nodes: search.nodes, ..verdict })
    }

    pub(crate) fn begin<'a>(
        &'a mut self,
        network: &'a Network,
        root: &Position,
        budget: &'a Budget,
    ) -> Search<'a> {
        self.table.prepare(budget.limits.nodes);
        self.hidden[0] = network.hidden(root);
        // The first ply is always searched whole, so that there is a move to give.
        Search { tables: self, network, budget, nodes: 0, next_check: u64::MAX }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    step: Move,
    bias: i32,
}

/// One search. Its functions return `None` once the budget is spent.
pub(crate) struct Search<'a> {
    tables: &'a mut Searcher,
    network: &'a Network,
    budget: &'a Budget<'a>,
    pub(super) nodes: u64,
    next_check: u64,
}

impl Search<'_> {
    pub(super) fn depths(&self, root: &Position) -> RangeInclusive<u32> {
        1..=self.budget.limits.depth.clamp(1, root.cells_left().into())
    }

    /// On one move of the root. Its score is exact only if it is above `floor`.
    pub(super) fn verdict_on(
        &mut self,
        root: &Position,
        step: Move,
        depth: u32,
        floor: Option<i32>,
    ) -> Option<Verdict> {
        let score =
            self.try_move(root, step, 0, depth as i32, floor.map(|_| 0), (floor.unwrap_or(-WIN), WIN))?;
        let is_exhaustive = depth >= root.cells_left().into();
        Some(Verdict { best: step, score, is_exhaustive, depth, nodes: self.nodes })
    }

    /// The moves that did best from `position` on, as far as the table remembers.
    pub(super) fn expected_from(&self, mut position: Position) -> Vec<Move> {
        let mut steps = Vec::new();
        while steps.len() < LONGEST_CONTINUATION {
            let winner = Some(Owner::Player(position.turn() as u8));
            let winning = position.moves().find(|&step| position.after(step).winner() == winner);
            let remembered = position
                .moves()
                .find(|&step| self.tables.table.get(position.key()).is_some_and(|entry| entry.best == step));
            let Some(step) = winning.or(remembered) else { break };
            steps.push(step);
            position = position.after(step);
        }
        steps
    }

    pub(super) fn check_budget(&mut self) -> Option<()> {
        self.next_check = (self.nodes + NODES_BETWEEN_CHECKS).min(self.budget.limits.nodes);
        (!self.budget.is_spent(self.nodes)).then_some(())
    }

    /// Searches the root to `depth`, moving each new best candidate to the front.
    fn deepen(
        &mut self,
        root: &Position,
        candidates: &mut [Candidate],
        depth: u32,
        verdict: &mut Verdict,
    ) -> Option<()> {
        let shifted = |score: i32, bias: i32| if score.abs() < DECISIVE { score + bias } else { score };
        let is_exhaustive = depth >= root.cells_left().into();
        let mut best_score = -WIN;
        let mut best_biased = -WIN;
        for tried in 0..candidates.len() {
            let Candidate { step, bias } = candidates[tried];
            let alpha = shifted(best_biased, -bias);
            let reduction = if is_exhaustive { 0 } else { reduction(depth as i32, tried, false) };
            let score =
                self.try_move(root, step, 0, depth as i32, (tried > 0).then_some(reduction), (alpha, WIN))?;
            if score > alpha {
                best_score = score;
                best_biased = shifted(score, bias);
                candidates[..=tried].rotate_right(1);
                // A loss is not known until every move has been tried, and a proof is only ever improved.
                if score > -DECISIVE && (verdict.score.abs() < DECISIVE || score >= verdict.score.abs()) {
                    verdict.best = step;
                    verdict.score = score;
                }
            }
        }
        if best_score <= -DECISIVE {
            verdict.best = candidates[0].step;
            verdict.score = best_score;
        }
        verdict.depth = depth;
        verdict.is_exhaustive = is_exhaustive;
        Some(())
    }

    /// The score of `step` for its player. With a `reduction`, it must first beat alpha in cheaper searches.
    #[inline(always)]
    fn try_move(
        &mut self,
        position: &Position,
        step: Move,
        ply: usize,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let next = position.after(step);
        self.nodes += 1;
        let win = WIN - ply as i32 - 1;
        if next.is_over() {
            let winner = next.winner().and_then(Owner::player);
            return Some(
                winner.map_or(0, |seat| if usize::from(seat) == position.turn() { win } else { -win }),
            );
        }
        if next.can_win_now() {
            return Some(1 - win);
        }
        if next.live_lines(0) | next.live_lines(1) == 0 {
            return Some(0);
        }
        let (before, after) = self.tables.hidden.split_at_mut(ply + 1);
        after[0].clone_from(&before[ply]);
        self.network.update(&mut after[0], &next, step);
        let estimate = self.network.evaluate(&after[0], &next);
        if depth <= 1 {
            return Some(-estimate);
        }
        let node = Node { position: &next, ply: ply + 1, estimate };
        if let Some(reduction) = reduction {
            let mut score = -self.visit(&node, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.visit(&node, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Some(score);
            }
        }
        Some(-self.visit(&node, depth - 1, -beta, -alpha)?)
    }

    fn visit(&mut self, node: &Node, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        let &Node { position, ply, estimate } = node;
        if depth <= 0 {
            return Some(estimate);
        }
        if self.nodes >= self.next_check {
            self.check_budget()?;
        }
        let is_scout = beta - alpha == 1;
        // A search that can reach the end takes no short cuts, so that its draws are proofs too.
        let may_guess = depth < position.cells_left().into();
        let may_prune = may_guess && is_scout && beta.abs() < DECISIVE;
        if may_prune && depth <= SAFE_LEAD_DEPTH && estimate - SAFE_LEAD_A_PLY * depth >= beta {
            return Some(estimate);
        }
        // One ply is searched sooner than the table is read from memory.
        let key = (depth > 1).then(|| position.key());
        let known = key.and_then(|key| self.tables.table.get(key));
        if let Some(entry) = known.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            let score = further(entry.score.into(), ply as i32);
            if entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                return Some(score);
            }
        }

        self.tables.moves[ply].fill(position, known.map(|entry| entry.best), &self.tables.history);
        let looks_hopeless = may_prune && depth <= HOPELESS_DEPTH && estimate < alpha;
        let mut best = Move::default();
        let mut best_score = -WIN;
        let mut bound = Bound::Upper;
        for tried in 0..self.tables.moves[ply].len() {
            if looks_hopeless && best_score > -DECISIVE && tried as i32 > depth {
                break;
            }
            let step = self.tables.moves[ply].pick(tried);
            let reduction =
                (tried > 0).then(|| if may_guess { reduction(depth, tried, is_scout) } else { 0 });
            let score = self.try_move(position, step, ply, depth, reduction, (alpha, beta))?;
            if score > best_score {
                best = step;
                best_score = score;
            }
            if score >= beta {
                bound = Bound::Lower;
                self.learn_from_cutoff(node, depth, step, tried);
                break;
            }
            if score > alpha {
                alpha = score;
                bound = Bound::Exact;
            }
        }
        if let Some(key) = key {
            let score = further(best_score, -(ply as i32)) as i16;
            self.tables.table.put(key, Entry { score, bound, depth: depth as u8, best });
        }
        Some(best_score)
    }

    fn learn_from_cutoff(&mut self, node: &Node, depth: i32, step: Move, tried: usize) {
        let bonus = (200 * depth).min(1_500);
        self.tables.history.reward(node.position.turn(), step, bonus);
        for failed in self.tables.moves[node.ply].picked(tried) {
            self.tables.history.reward(node.position.turn(), failed, -bonus);
        }
    }
}

/// An unfinished position below the root.
struct Node<'a> {
    position: &'a Position,
    ply: usize,
    estimate: i32,
}

/// How many plies less a move gets for coming after `tried` others. The expected line loses one fewer.
#[inline]
fn reduction(depth: i32, tried: usize, is_scout: bool) -> i32 {
    let twice_log = |number: i32| (number * number).max(1).ilog2() as i32;
    let plies = if depth < 3 { 0 } else { (twice_log(depth) * twice_log(tried as i32 + 1) + 2) / 7 };
    (plies - i32::from(!is_scout)).max(0)
}

/// The same result as seen from `plies` earlier. The table counts plies from the position, not the root.
#[inline]
fn further(score: i32, plies: i32) -> i32 {
    if score.abs() < DECISIVE { score } else { score - score.signum() * plies }
}
