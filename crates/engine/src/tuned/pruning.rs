//! Where the search takes the network's word, and looks less far or not at all. Scores and priors are in
//! [`super::network::SCORE_ONE`]ths of a logarithm. The numbers were tuned together, by matches against small changes to them.

use super::verdict::DECISIVE;

/// Reductions are counted in parts of a ply, and rounded only at the end.
const PLY: i32 = 256;

/// Whether a `lead` over beta is taken to last for the plies that are left.
#[inline(always)]
pub(super) fn is_safe_lead(lead: i32, depth: i32) -> bool {
    depth <= 6 && lead >= 72 * depth - 14
}

/// Whether a `shortfall` from alpha is too much to make up.
#[inline(always)]
pub(super) fn is_hopeless(shortfall: i32, depth: i32) -> bool {
    depth <= 2 && shortfall > 140 + 92 * depth
}

/// Whether a move is not worth trying. `doubt` is how far its prior lies below the best one.
#[inline(always)]
pub(super) fn is_too_unlikely(doubt: i32, shortfall: i32, depth: i32) -> bool {
    doubt + shortfall.max(-100) * 5 / 4 > 250 + 142 * depth
}

/// How much less deeply a move is searched for coming after `tried` others. The expected line loses less.
#[inline(always)]
pub(super) fn reduction(depth: i32, tried: usize, doubt: i32, is_scout: bool) -> i32 {
    let twice_log = |number: i32| (number * number).max(1).ilog2() as i32;
    if depth < 3 {
        return 0;
    }
    let lateness = 103 * twice_log(tried as i32 + 1) + doubt * 9 / 8;
    twice_log(depth) * lateness / 4 + if is_scout { 42 } else { -270 }
}

/// A [`reduction`] in whole plies, once the move has been made. It grows as the `estimate` falls below alpha.
#[inline(always)]
pub(super) fn plies_less(reduction: i32, estimate: i32, alpha: i32) -> i32 {
    let shortfall = if alpha.abs() < DECISIVE { (alpha - estimate).clamp(-150, 400) } else { 0 };
    ((reduction + 2 * shortfall) / PLY).max(0)
}
