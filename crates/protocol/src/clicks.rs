//! The clicks on the board, each with what it takes to undo it without replaying the others.

use uttt_rules::{GameState, Patch, Refusal, Settings, TileId, initialize_game_manager};

#[derive(Clone, Copy, Debug)]
struct Click {
    tile: TileId,
    seat: u8,
    focus_before: TileId,
    picker_before: u8,
    /// How many tiles it gave an owner: its own, and then the boards around it.
    tiles_owned: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Clicks {
    state: GameState,
    picker: u8,
    made: Vec<Click>,
}

impl Clicks {
    pub fn new(settings: Settings) -> Self {
        Self { state: initialize_game_manager(settings), picker: settings.first(), made: Vec::new() }
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    pub fn len(&self) -> usize {
        self.made.len()
    }

    pub fn tiles(&self) -> impl ExactSizeIterator<Item = TileId> {
        self.made.iter().map(|click| click.tile)
    }

    pub fn last_of(&self, seat: u8) -> Option<usize> {
        self.made.iter().rposition(|click| click.seat == seat)
    }

    pub fn click(&mut self, tile: TileId) -> Result<Patch, Refusal> {
        let seat = self.state.turn();
        let focus_before = self.state.focus();
        let patch = self.state.click(tile)?;
        let tiles_owned = patch.owners.len() as u8;
        self.made.push(Click { tile, seat, focus_before, picker_before: self.picker, tiles_owned });
        self.picker = patch.picker.unwrap_or(self.picker);
        Ok(patch)
    }

    /// Takes back all but the first `kept`. The patch is that of [`Patch::between`], as peers expect.
    pub fn rewind(&mut self, kept: usize) -> Patch {
        let taken_back = self.made.split_off(kept);
        let Some(first) = taken_back.first() else { return Patch::default() };
        let mut patch = Patch {
            turn: changed(self.state.turn(), first.seat),
            focus: changed(self.state.focus(), first.focus_before),
            picker: changed(self.picker, first.picker_before),
            last_move: changed(self.state.last_move(), self.made.last().map(|click| click.tile))
                .map(Option::unwrap_or_default),
            moves: Some(kept as u32),
            ..Patch::default()
        };
        for click in &taken_back {
            let owned = std::iter::once(click.tile).chain(click.tile.ancestors());
            patch.owners.extend(owned.take(click.tiles_owned.into()).map(|tile| (tile, None)));
        }
        self.picker = first.picker_before;
        self.state.apply(&patch).expect("these values were on this board before");
        patch
    }
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

#[cfg(test)]
mod tests {
    use uttt_rules::{RuleSet, settings::SettingKey::*};

    use super::*;

    #[test]
    fn rewinding_gives_the_state_and_the_patch_that_replaying_gives() {
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let values = [
                (Rules, RuleSet::ALL[rng.usize(..3)].into()),
                (Depth, rng.i64(1..=3).into()),
                (Players, rng.i64(2..=4).into()),
            ];
            let mut clicks = Clicks::new(Settings::from_values(values).unwrap());
            let mut states = vec![clicks.state().clone()];
            for _ in 0..300 {
                match rng.choice(clicks.state().legal_clicks()) {
                    Some(tile) if rng.u8(..20) > 0 => {
                        clicks.click(tile).unwrap();
                        states.push(clicks.state().clone());
                    }
                    _ => {
                        let kept = clicks.len().saturating_sub(rng.usize(..12));
                        let expected = Patch::between(clicks.state(), &states[kept]);
                        assert_eq!(clicks.rewind(kept), expected, "seed {seed}");
                        assert_eq!(clicks.state(), &states[kept], "seed {seed}");
                        states.truncate(kept + 1);
                    }
                }
            }
        }
    }
}
