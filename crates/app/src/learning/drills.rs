//! The player's own mistakes as exercises, and the days on which the missed ones come back.

use serde::{Deserialize, Serialize};
use uttt_api::{Exercise, GameId};

use crate::{games::Games, io::Io, review};

/// The days until one comes back: after a miss, and after each time that it is then solved.
const WAITS: [i64; 3] = [1, 3, 7];
/// Beyond this, the one that was tried longest ago is forgotten.
const MOST: usize = 100;

/// A mistake in a game's review. The game holds the rest, so it goes and comes back with that.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    pub game: GameId,
    pub moves: u32,
}

impl Place {
    pub fn exercise(&self, games: &Games, io: &mut Io) -> Option<Exercise> {
        let found = games.find(&self.game, io).ok()?;
        let facts = found.facts();
        let mistake = review::kept(&facts)?.mistakes.iter().find(|mistake| mistake.moves == self.moves)?;
        let mut exercise = Exercise::default();
        exercise.settings = facts.settings();
        exercise.clicks = facts.table().clicks().take(self.moves as usize).collect();
        exercise.lines = mistake.good.iter().map(|&click| vec![click]).collect();
        exercise.mistake = Some(mistake.clone());
        Some(exercise)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Drill {
    place: Place,
    times_solved: usize,
    due_day: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Drills(Vec<Drill>);

impl Drills {
    pub fn due(&self, today: i64) -> impl Iterator<Item = &Place> {
        self.0.iter().filter(move |drill| drill.due_day <= today).map(|drill| &drill.place)
    }

    /// Solving one counts only once it is due.
    pub fn on_first_try(&mut self, place: &Place, is_solved: bool, today: i64) {
        let times_solved = match self.0.iter().find(|drill| drill.place == *place) {
            _ if !is_solved => 0,
            Some(drill) if drill.due_day <= today => drill.times_solved.saturating_add(1),
            _ => return,
        };
        self.0.retain(|drill| drill.place != *place);
        if let Some(wait) = WAITS.get(times_solved) {
            self.0.push(Drill { place: place.clone(), times_solved, due_day: today + wait });
        }
        if self.0.len() > MOST {
            self.0.remove(0);
        }
    }
}
