//! One figure for how well a player chose.

/// A player who was this far gone had nothing left to throw away.
const HOPELESS: f32 = 0.05;
/// A mean loss of 0.07 a move halves the figure.
const STRICTNESS: f32 = 10.0;

/// What one click, out of several that were legal, did to its player's expected score.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub before: f32,
    pub loss: f32,
}

/// From 0 to 100. `None` if no choice mattered.
pub fn accuracy(costs: impl IntoIterator<Item = Cost>) -> Option<u8> {
    let losses: Vec<f32> =
        costs.into_iter().filter(|cost| cost.before > HOPELESS).map(|cost| cost.loss).collect();
    if losses.is_empty() {
        return None;
    }
    let mean = losses.iter().sum::<f32>() / losses.len() as f32;
    Some((100.0 * (-STRICTNESS * mean).exp()).round() as u8)
}
