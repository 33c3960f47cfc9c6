//! Scoring several moves exactly, where play needs only the best.

use super::{Move, Position, Verdict, network::SCORE_ONE, search::Search, verdict::WIN};
use crate::{Line, Ranking, Wanted};

/// Once one move is proven to win, the search still goes this deep, to find the others that do.
const DEPTH_FOR_OTHER_WINS: u32 = 8;

/// `on_depth` is told of each depth that is completed.
pub(crate) fn rank_moves(
    mut search: Search,
    root: &Position,
    wanted: Wanted,
    mut on_depth: impl FnMut(&Ranking),
) -> Ranking {
    let mut order: Vec<Move> = root.moves().collect();
    let mut ranking = Ranking::default();
    for depth in search.depths(root) {
        let Some(ranked) = rank(&mut search, root, &order, depth, wanted) else { break };
        order.sort_by_key(|step| {
            ranked.iter().position(|verdict| verdict.best == *step).unwrap_or(usize::MAX)
        });
        let lines = ranked.iter().filter_map(|verdict| line(&search, root, verdict)).collect();
        ranking = Ranking { lines: wanted.narrow(lines), depth, nodes: search.nodes };
        on_depth(&ranking);
        let is_proven = |verdict: &Verdict| WIN - verdict.score.abs() <= depth as i32;
        let is_settled = match wanted {
            Wanted::Best(count) => ranked.iter().take(count).all(is_proven),
            Wanted::Near { .. } => depth >= DEPTH_FOR_OTHER_WINS && ranked.iter().all(is_proven),
        };
        if is_settled || search.check_budget().is_none() {
            break;
        }
    }
    Ranking { nodes: search.nodes, ..ranking }
}

/// The moves that may be wanted, the best first. `None` once the budget is spent.
fn rank(
    search: &mut Search,
    root: &Position,
    order: &[Move],
    depth: u32,
    wanted: Wanted,
) -> Option<Vec<Verdict>> {
    let mut ranked: Vec<Verdict> = Vec::new();
    for &step in order {
        let floor = score_to_beat(step, &ranked, wanted);
        let verdict = search.verdict_on(root, step, depth, floor)?;
        if floor.is_none_or(|floor| verdict.score > floor) {
            ranked.insert(ranked.partition_point(|other| other.score >= verdict.score), verdict);
        }
    }
    Some(ranked)
}

/// `None` if the move is wanted whatever it scores.
fn score_to_beat(step: Move, ranked: &[Verdict], wanted: Wanted) -> Option<i32> {
    match wanted {
        Wanted::Best(count) => Some(ranked.get(count.saturating_sub(1))?.score),
        Wanted::Near { also, .. } if step.tile() == Some(also) => None,
        Wanted::Near { margin, .. } => {
            let chance = ranked.first()?.chance() - margin;
            (chance > 0.001).then(|| ((chance / (1.0 - chance)).ln() * SCORE_ONE as f32) as i32)
        }
    }
}

fn line(search: &Search, root: &Position, verdict: &Verdict) -> Option<Line> {
    Some(Line {
        click: verdict.best.tile()?,
        continuation: search
            .expected_from(root.after(verdict.best))
            .into_iter()
            .filter_map(Move::tile)
            .collect(),
        chance: verdict.chance(),
        proof: verdict.proof(root.turn() as u8),
    })
}
