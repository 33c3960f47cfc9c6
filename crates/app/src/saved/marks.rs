//! The host always has the log's first seat, but may choose any mark. Marks are seats turned round the
//! table, and all that leaves the core goes by mark.

use uttt_api::{EndReason, Outcome};
use uttt_rules::{GameState, Owner, Patch, Settings, initialize_game_manager};

#[derive(Clone, Copy)]
pub(crate) struct Marks {
    host: u8,
    players: u8,
}

impl Marks {
    pub fn new(settings: Settings, host_mark: u8) -> Self {
        Self { host: host_mark % settings.players(), players: settings.players() }
    }

    /// The way back, from marks to seats.
    pub fn reversed(self) -> Self {
        Self { host: (self.players - self.host) % self.players, ..self }
    }

    pub fn of(self, seat: u8) -> u8 {
        (seat % self.players + self.host) % self.players
    }

    /// `by_seat` may leave out the last seats.
    pub fn list<T: Clone + Default>(self, mut by_seat: Vec<T>) -> Vec<T> {
        if self.host > 0 {
            by_seat.resize(self.players.into(), T::default());
            by_seat.rotate_right(self.host.into());
        }
        by_seat
    }

    pub fn owner(self, owner: Owner) -> Owner {
        owner.player().map_or(owner, |seat| Owner::Player(self.of(seat)))
    }

    pub fn outcome(self, outcome: Outcome) -> Outcome {
        let reason = match outcome.reason {
            EndReason::Resignation { seat } => EndReason::Resignation { seat: self.of(seat) },
            EndReason::Time { seat, claimed } => EndReason::Time { seat: self.of(seat), claimed },
            EndReason::Board | EndReason::Agreement | EndReason::Stated => outcome.reason,
        };
        Outcome { winner: self.owner(outcome.winner), loser: outcome.loser.map(|seat| self.of(seat)), reason }
    }

    pub fn settings(self, settings: Settings) -> Settings {
        (0..self.host).fold(settings, |settings, _| settings.with_next_first())
    }

    pub fn patch(self, mut patch: Patch) -> Patch {
        for owner in patch.owners.values_mut().flatten() {
            *owner = self.owner(*owner);
        }
        patch.turn = patch.turn.map(|seat| self.of(seat));
        patch.picker = patch.picker.map(|seat| self.of(seat));
        patch
    }

    pub fn state(self, state: &GameState) -> GameState {
        if self.host == 0 {
            return state.clone();
        }
        let played = Patch::between(&initialize_game_manager(state.settings()), state);
        let mut marked = initialize_game_manager(self.settings(state.settings()));
        marked.apply(&self.patch(played)).expect("both boards have one size, and as many players");
        marked
    }
}
