//! Alpha-beta search with iterative deepening. Nothing is allocated below the root.
//!
//! A decisive score is always a proof: moves are reduced or skipped on the word of the network, but
//! never skipped while every move tried so far loses.

use std::ops::RangeInclusive;

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};
use uttt_rules::Owner;

use super::{
    Move, Position,
    network::{Network, SCORE_ONE, View},
    ordering::{History, MoveList},
    pruning,
    row::Row,
    table::{Bound, Entry, Table},
    verdict::{DECISIVE, MAX_PLIES, Verdict, WIN},
};
use crate::{limits::Budget, ranking::LONGEST_CONTINUATION};

const NODES_BETWEEN_CHECKS: u64 = 1_024;
/// Above any prior.
const KNOWN_BEST: i32 = 1 << 20;

/// The tables that last from one search to the next.
pub struct Searcher {
    table: Table,
    history: History,
    frames: Vec<Frame>,
    vectors: fearless_simd::Level,
}

/// What the search keeps of the position at one ply.
struct Frame {
    /// From the side of the player in turn.
    view: View,
    /// From the other side. It is worked out only if moves are tried.
    other_view: View,
    neurons: Row,
    moves: MoveList,
}

impl Frame {
    const BLANK: Self =
        Self { view: View::BLANK, other_view: View::BLANK, neurons: Row::ZEROS, moves: MoveList::EMPTY };
}

impl Default for Searcher {
    fn default() -> Self {
        Self {
            table: Table::default(),
            history: History::BLANK,
            frames: (0..=MAX_PLIES).map(|_| Frame::BLANK).collect(),
            vectors: fearless_simd::Level::new(),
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
        self.frames[0].view = network.view(root, root.turn());
        self.frames[0].other_view = network.view(root, root.turn() ^ 1);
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
        let trial = if floor.is_some() { Trial::Scout } else { Trial::Full };
        let score = self.try_root_move(root, step, depth, trial, floor.unwrap_or(-WIN))?;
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
            let trial =
                Trial::of(tried, !is_exhaustive, || pruning::reduction(depth as i32, tried, 0, false));
            let score = self.try_root_move(root, step, depth, trial, alpha)?;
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

    fn try_root_move(
        &mut self,
        root: &Position,
        step: Move,
        depth: u32,
        trial: Trial,
        alpha: i32,
    ) -> Option<i32> {
        let node = Node { position: root, reached_by: step, ply: 0, estimate: 0 };
        dispatch!(self.tables.vectors, simd => self.try_move(simd, &node, step, depth as i32, trial, (alpha, WIN)))
    }

    /// The score of `step` for its player.
    #[inline(always)]
    fn try_move<S: Simd>(
        &mut self,
        simd: S,
        &Node { position, ply, .. }: &Node,
        step: Move,
        depth: i32,
        trial: Trial,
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
        let (before, after) = self.tables.frames.split_at_mut(ply + 1);
        let frame = &mut after[0];
        self.network.advance(simd, &before[ply].other_view, &mut frame.view, &next, step, next.turn());
        let estimate = self.network.evaluate(simd, &frame.view, &next, &mut frame.neurons);
        if depth <= 1 {
            return Some(-estimate);
        }
        let node = Node { position: &next, reached_by: step, ply: ply + 1, estimate };
        if trial != Trial::Full {
            let reduction = match trial {
                Trial::Reduced(reduction) => pruning::plies_less(reduction, -estimate, alpha),
                _ => 0,
            };
            let mut score = -self.visit(simd, &node, depth - 1 - reduction, -alpha - 1, -alpha)?;
            if score > alpha && reduction > 0 {
                score = -self.visit(simd, &node, depth - 1, -alpha - 1, -alpha)?;
            }
            if score <= alpha || score >= beta {
                return Some(score);
            }
        }
        Some(-self.visit(simd, &node, depth - 1, -beta, -alpha)?)
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, simd: S, node: &Node, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let has_safe_lead = beta - alpha == 1
            && beta.abs() < DECISIVE
            && pruning::is_safe_lead(node.estimate - beta, depth)
            && depth < node.position.cells_left().into();
        if depth <= 0 || has_safe_lead {
            return Some(node.estimate);
        }
        // This keeps the vector instructions in a function that cannot be inlined, as it calls itself.
        simd.vectorize(
            #[inline(always)]
            || self.try_moves(simd, node, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn try_moves<S: Simd>(
        &mut self,
        simd: S,
        node: &Node,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let &Node { position, ply, estimate, .. } = node;
        if self.nodes >= self.next_check {
            self.check_budget()?;
        }
        let is_scout = beta - alpha == 1;
        // A search that can reach the end takes no short cuts, so that its draws are proofs too.
        let may_guess = depth < position.cells_left().into();
        let may_prune = may_guess && is_scout && beta.abs() < DECISIVE;
        // One ply is searched sooner than the table is read from memory.
        let key = (depth > 1).then(|| position.key());
        let known = key.and_then(|key| self.tables.table.get(key));
        if let Some(entry) = known.filter(|entry| is_scout && i32::from(entry.depth) >= depth) {
            let score = further(entry.score.into(), ply as i32);
            if entry.bound != if score >= beta { Bound::Upper } else { Bound::Lower } {
                return Some(score);
            }
        }
        if may_prune && pruning::is_hopeless(alpha - estimate, depth) {
            return Some(estimate);
        }

        let best_prior = self.list_moves(simd, node, known.map(|entry| entry.best));
        let mut best = Move::default();
        let mut best_score = -WIN;
        let mut bound = Bound::Upper;
        for tried in 0..self.tables.frames[ply].moves.len() {
            let step = self.tables.frames[ply].moves.pick(tried);
            let doubt = best_prior - self.tables.frames[ply].moves.priority(tried);
            if may_prune && best_score > -DECISIVE && pruning::is_too_unlikely(doubt, alpha - estimate, depth)
            {
                break;
            }
            let trial = Trial::of(tried, may_guess, || pruning::reduction(depth, tried, doubt, is_scout));
            let score = self.try_move(simd, node, step, depth, trial, (alpha, beta))?;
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

    /// Readies the node's frame for trying moves, and gives the prior of the likeliest.
    #[inline(always)]
    fn list_moves<S: Simd>(&mut self, simd: S, node: &Node, known_best: Option<Move>) -> i32 {
        let &Node { position, reached_by, ply, .. } = node;
        let (before, after) = self.tables.frames.split_at_mut(ply);
        let Frame { other_view, neurons, moves, .. } = &mut after[0];
        self.network.advance(
            simd,
            &before[ply - 1].view,
            other_view,
            position,
            reached_by,
            position.turn() ^ 1,
        );
        let mut best_prior = i32::MIN;
        moves.fill(
            position,
            #[inline(always)]
            |step| {
                let prior = self.network.prior(simd, neurons, position, step)
                    + self.tables.history.of(position.turn(), step);
                best_prior = best_prior.max(prior);
                if known_best == Some(step) { KNOWN_BEST } else { prior }
            },
        );
        best_prior
    }

    fn learn_from_cutoff(&mut self, node: &Node, depth: i32, step: Move, tried: usize) {
        let bonus = (200 * depth).min(1_500);
        self.tables.history.reward(node.position.turn(), step, bonus);
        for failed in self.tables.frames[node.ply].moves.picked(tried) {
            self.tables.history.reward(node.position.turn(), failed, -bonus);
        }
    }
}

/// An unfinished position.
struct Node<'a> {
    position: &'a Position,
    reached_by: Move,
    ply: usize,
    estimate: i32,
}

/// How a move is searched at first. Unless that is in full, it must beat alpha to get more.
#[derive(Clone, Copy, PartialEq)]
enum Trial {
    Full,
    /// Only to see whether it beats alpha.
    Scout,
    /// The same, and less deeply, by a [`pruning::reduction`].
    Reduced(i32),
}

impl Trial {
    #[inline(always)]
    fn of(tried: usize, may_guess: bool, reduction: impl FnOnce() -> i32) -> Self {
        match tried {
            0 => Self::Full,
            _ if may_guess => Self::Reduced(reduction()),
            _ => Self::Scout,
        }
    }
}

/// The same result as seen from `plies` earlier. The table counts plies from the position, not the root.
#[inline]
fn further(score: i32, plies: i32) -> i32 {
    if score.abs() < DECISIVE { score } else { score - score.signum() * plies }
}
