//! Monte Carlo tree search for up to four players, which also proves results near the end.

use std::{cmp::Reverse, ops::Range};

use fastrand::Rng;
use uttt_rules::{GameState, Owner};

use super::{
    board::{Board, MAX_PLAYERS},
    heuristics::{playout_click, prior_weight},
    shape::{Shape, Tile},
};
use crate::{
    Analysis, Line, Proof, Ranking, Thought, Wanted, analysis::score, limits::Budget,
    ranking::LONGEST_CONTINUATION,
};

/// A full tree stops growing, and the playouts go on from its leaves.
const MAX_NODES: usize = (32 << 20) / size_of::<Node>();
const EXPLORATION: f32 = 1.2;
/// With more empty cells than this, a playout to the end would be mostly noise.
const ENDGAME_CELLS: u32 = 100;
const SHORT_PLAYOUT: usize = 16;
/// How much one small board of lead adds to the log-odds of winning.
const LEAD_WEIGHT: f32 = 0.4;

/// A ranking is told after this many playouts, and each time that they have doubled.
const FIRST_REPORT: u64 = 256;

type Scores = [f32; MAX_PLAYERS];

#[derive(Clone, Copy, Default)]
struct Node {
    click: Tile,
    prior: f32,
    visits: u32,
    /// The average score of the player who made `click`.
    mean: f32,
    first_child: u32,
    child_count: u16,
    proof: Option<Proof>,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

struct Tree {
    nodes: Vec<Node>,
    players: u8,
    playout_length: usize,
    path: Vec<Step>,
}

/// One choice on the current playout's way down.
#[derive(Clone, Copy)]
struct Step {
    node: usize,
    mover: u8,
    /// The mover has a proven draw that looks better, so the nodes above are told of a draw instead.
    prefers_draw: bool,
}

pub(crate) fn search(state: &GameState, budget: &Budget, rng: &mut Rng) -> Thought {
    let shape = Shape::new(state.settings());
    let root = Board::new(&shape, state);
    let mut board = root.clone();
    let mut tree = Tree::new(state, &root, rng);

    let mut chances = [0.0; MAX_PLAYERS];
    let mut playouts = 0;
    let mut depth = 0;
    loop {
        board.reset_to(&root);
        let scores = tree.sample(&mut board, None, rng);
        playouts += 1;
        depth = depth.max(tree.path.len() as u32);
        // Later playouts follow better moves, so they weigh more.
        let weight = 2.0 / (playouts + 1) as f64;
        for (chance, score) in chances.iter_mut().zip(scores) {
            *chance += (f64::from(score) - *chance) * weight;
        }
        if tree.nodes[0].proof.is_some() || depth >= budget.limits.depth || budget.is_spent(playouts) {
            break;
        }
    }

    let best = tree.best_child(&tree.nodes[0], root.turn).map(|node| shape.id(shape.number(node.click)));
    let chances = chances.iter().take(tree.players.into()).map(|&chance| chance as f32).collect();
    let analysis = match tree.nodes[0].proof {
        Some(proof) => Analysis::proven(best, proof, tree.players),
        None => Analysis { best, chances, proof: None },
    };
    Thought { analysis, depth, nodes: playouts }
}

pub(crate) fn rank_moves(
    state: &GameState,
    wanted: Wanted,
    budget: &Budget,
    rng: &mut Rng,
    mut on_progress: impl FnMut(&Ranking),
) -> Ranking {
    let shape = Shape::new(state.settings());
    let root = Board::new(&shape, state);
    let mut board = root.clone();
    let mut tree = Tree::new(state, &root, rng);
    let mut ranking = Ranking::default();
    let mut in_turn = tree.nodes[0].children().cycle();
    while tree.nodes[tree.nodes[0].children()].iter().any(|child| child.proof.is_none()) {
        // Moves that are to be compared get equal shares. Otherwise the search follows the promising ones.
        let first = match wanted {
            Wanted::Near { .. } => in_turn.find(|&child| tree.nodes[child].proof.is_none()),
            Wanted::Best(_) => tree.select(0, root.turn).map(|step| step.node),
        };
        board.reset_to(&root);
        tree.sample(&mut board, first, rng);
        ranking.nodes += 1;
        ranking.depth = ranking.depth.max(tree.path.len() as u32);
        if ranking.depth >= budget.limits.depth || budget.is_spent(ranking.nodes) {
            break;
        }
        if ranking.nodes >= FIRST_REPORT && ranking.nodes.is_power_of_two() {
            ranking.lines = tree.lines(&root, wanted);
            on_progress(&ranking);
        }
    }
    ranking.lines = tree.lines(&root, wanted);
    on_progress(&ranking);
    ranking
}

impl Tree {
    fn new(state: &GameState, root: &Board, rng: &mut Rng) -> Self {
        let small_boards = &root.grids[root.shape.first_small_board..];
        let empty_cells: u32 = small_boards.iter().map(|grid| grid.playable.count_ones()).sum();
        // Reserved whole, since growing would briefly hold two copies. Untouched pages cost nothing.
        let mut nodes = Vec::with_capacity(MAX_NODES);
        nodes.push(Node::default());
        let clicks = state.legal_clicks().into_iter().filter_map(|click| root.shape.tile_of(click));
        nodes.extend(clicks.map(|click| Node { click, ..Node::default() }));
        let mut tree = Self {
            nodes,
            players: root.shape.settings.players(),
            playout_length: if empty_cells > ENDGAME_CELLS { SHORT_PLAYOUT } else { usize::MAX },
            path: Vec::new(),
        };
        tree.adopt(0, 1, root, rng);
        tree
    }

    /// Goes down the tree, through `first` if it is given, plays on from its edge, and records the scores on the
    /// way back.
    fn sample(&mut self, board: &mut Board, first: Option<usize>, rng: &mut Rng) -> Scores {
        self.path.clear();
        let mut at = 0;
        let mut given = first.map(|node| Step { node, mover: board.turn, prefers_draw: false });
        while given.is_some() || self.nodes[at].proof.is_none() {
            if self.nodes[at].child_count == 0 && self.nodes[at].visits > 1 {
                self.expand(at, board, rng);
            }
            let Some(step) = given.take().or_else(|| self.select(at, board.turn)) else { break };
            at = step.node;
            self.path.push(step);
            board.play(self.nodes[at].click);
            if let Some(winner) = board.winner() {
                self.nodes[at].proof = Some(Proof { winner, moves: 0 });
            }
        }
        let mut scores = match self.nodes[at].proof {
            Some(proof) => self.final_scores(proof.winner),
            None => self.play_out(board, rng),
        };
        self.nodes[0].visits = self.nodes[0].visits.saturating_add(1);
        for step in (0..self.path.len()).rev() {
            let Step { node, mover, prefers_draw } = self.path[step];
            let node = &mut self.nodes[node];
            node.visits = node.visits.saturating_add(1);
            node.mean += (scores[usize::from(mover)] - node.mean) / node.visits as f32;
            if node.proof.is_some() {
                let parent = step.checked_sub(1).map_or(0, |above| self.path[above].node);
                self.nodes[parent].proof = self.prove(parent, mover);
            }
            if prefers_draw {
                scores = self.final_scores(Owner::Tied);
            }
        }
        scores
    }

    fn expand(&mut self, parent: usize, board: &Board, rng: &mut Rng) {
        let first = self.nodes.len();
        let most_clicks = board.shape.boards * board.shape.settings.tiles_per_board();
        if first + most_clicks <= MAX_NODES {
            board
                .for_each_click(board.focus, &mut |click| self.nodes.push(Node { click, ..Node::default() }));
            self.adopt(parent, first, board, rng);
        }
    }

    /// Makes the nodes from `first` on the children of `parent`.
    fn adopt(&mut self, parent: usize, first: usize, board: &Board, rng: &mut Rng) {
        let children = &mut self.nodes[first..];
        for child in children.iter_mut() {
            // The jitter breaks ties differently in every game.
            child.prior = prior_weight(board, child.click) * (1.0 + 0.2 * rng.f32());
        }
        let total: f32 = children.iter().map(|child| child.prior).sum();
        children.iter_mut().for_each(|child| child.prior /= total);
        self.nodes[parent].child_count = children.len() as u16;
        self.nodes[parent].first_child = first as u32;
    }

    /// The unproven child most worth a playout. A proven one has nothing left to show.
    fn select(&self, parent: usize, mover: u8) -> Option<Step> {
        let exploration = EXPLORATION * (self.nodes[parent].visits as f32 + 1.0).sqrt();
        let mut can_draw = false;
        let mut best = None;
        for child in self.nodes[parent].children() {
            let node = &self.nodes[child];
            if let Some(proof) = node.proof {
                can_draw |= proof.winner == Owner::Tied;
                continue;
            }
            let value = if node.visits == 0 { self.draw_score() } else { node.mean };
            let ucb = value + exploration * node.prior / (node.visits as f32 + 1.0);
            if best.is_none_or(|(_, most)| ucb > most) {
                best = Some((child, ucb));
            }
        }
        best.map(|(node, ucb)| Step { node, mover, prefers_draw: can_draw && ucb < self.draw_score() })
    }

    fn draw_score(&self) -> f32 {
        1.0 / f32::from(self.players)
    }

    fn play_out(&self, board: &mut Board, rng: &mut Rng) -> Scores {
        for _ in 0..self.playout_length {
            let Some(click) = playout_click(board, rng) else { break };
            board.play(click);
            if let Some(winner) = board.winner() {
                return self.final_scores(winner);
            }
        }
        let material = &board.material[..self.players.into()];
        let most = material.iter().copied().fold(0.0, f32::max);
        let odds: Scores = std::array::from_fn(|seat| {
            material.get(seat).map_or(0.0, |own| (LEAD_WEIGHT * (own - most)).exp())
        });
        let total: f32 = odds.iter().sum();
        odds.map(|own| own / total)
    }

    fn final_scores(&self, winner: Owner) -> Scores {
        std::array::from_fn(|seat| score(winner, seat as u8, self.players))
    }

    /// What the proofs of its children prove about `parent`, where `mover` is in turn.
    fn prove(&self, parent: usize, mover: u8) -> Option<Proof> {
        let proofs = || self.nodes[self.nodes[parent].children()].iter().map(|child| child.proof);
        let wins = proofs().flatten().filter(|proof| proof.winner == Owner::Player(mover));
        if let Some(quickest) = wins.min_by_key(|proof| proof.moves) {
            return Some(Proof { moves: quickest.moves + 1, ..quickest });
        }
        let first = proofs().next()??;
        proofs().try_fold(first, |so_far, proof| match proof? {
            proof if proof.winner == so_far.winner => {
                Some(Proof { moves: proof.moves.max(so_far.moves), ..proof })
            }
            _ if self.players == 2 => Some(Proof { winner: Owner::Tied, moves: 0 }),
            // Whom a third player lets win is their choice, and no proof.
            _ => None,
        })
    }

    fn best_child(&self, parent: &Node, mover: u8) -> Option<&Node> {
        let children = || self.nodes[parent.children()].iter();
        let unproven = children().filter(|node| node.proof.is_none());
        let most_tried = unproven.max_by(|a, b| a.visits.cmp(&b.visits).then(a.mean.total_cmp(&b.mean)));
        let proven = children().filter(|node| node.proof.is_some());
        proven.chain(most_tried).max_by(|a, b| self.worth(a, mover).total_cmp(&self.worth(b, mover)))
    }

    /// The small terms prefer a quick win and a slow loss.
    fn worth(&self, node: &Node, mover: u8) -> f32 {
        match node.proof {
            Some(Proof { winner: Owner::Tied, .. }) => self.draw_score(),
            Some(Proof { winner, moves }) if winner == Owner::Player(mover) => 1.0 + 1.0 / (moves + 1) as f32,
            Some(Proof { moves, .. }) => -1.0 / (moves + 1) as f32,
            None => node.mean,
        }
    }

    fn lines(&self, root: &Board, wanted: Wanted) -> Vec<Line> {
        let children = self.nodes[self.nodes[0].children()].iter();
        let (mut chosen, mut unproven): (Vec<&Node>, Vec<&Node>) =
            children.partition(|node| node.proof.is_some());
        // The mean of a move that was hardly tried says little.
        if let Wanted::Best(count) = wanted {
            unproven.sort_by_key(|node| Reverse(node.visits));
            unproven.truncate(count);
        }
        chosen.extend(unproven.into_iter().filter(|node| node.visits > 0));
        chosen.sort_by(|a, b| self.worth(b, root.turn).total_cmp(&self.worth(a, root.turn)));
        wanted.narrow(chosen.into_iter().map(|node| self.line(node, root)).collect())
    }

    fn line(&self, first: &Node, root: &Board) -> Line {
        let id = |node: &Node| root.shape.id(root.shape.number(node.click));
        let mut board = root.clone();
        let mut node = first;
        let mut continuation = Vec::new();
        board.play(first.click);
        while continuation.len() < LONGEST_CONTINUATION
            && let Some(next) = self.best_child(node, board.turn)
        {
            continuation.push(id(next));
            board.play(next.click);
            node = next;
        }
        let proof = first.proof.map(|proof| {
            let is_own = proof.winner == Owner::Player(root.turn);
            Proof { moves: proof.moves + u32::from(is_own), ..proof }
        });
        Line { click: id(first), continuation, chance: self.worth(first, root.turn).clamp(0.0, 1.0), proof }
    }
}
