use crate::GameState;

/// Counts the sequences of exactly `plies` clicks from `state`.
pub fn perft(state: &GameState, plies: u32) -> u64 {
    match plies {
        0 => 1,
        1 => state.legal_clicks().len() as u64,
        _ => state
            .legal_clicks()
            .into_iter()
            .map(|tile| {
                let mut next = state.clone();
                next.play(tile, |_, _| {});
                perft(&next, plies - 1)
            })
            .sum(),
    }
}
