//! The player's own mistakes as exercises, and the days on which the missed ones come back.

use serde::{Deserialize, Serialize};
use uttt_api::{Exercise, GameId};
use uttt_store::Status;

use super::review;
use crate::{driver::Io, games::Games};

/// The days until one comes back: after a miss, and after each time that it is then solved.
const WAITS: [i64; 3] = [1, 3, 7];
/// Beyond this, the one that was tried longest ago is forgotten.
const MOST: usize = 100;

/// It holds the whole exercise, since an undo may take the mistake out of its game.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Drill {
    game: GameId,
    pub exercise: Exercise,
}

impl Drill {
    /// Of the mistake after `moves` clicks, in the game's review.
    pub fn of(game: &str, moves: u32, games: &Games, io: &mut Io) -> Option<Self> {
        let found = games.find(game, io).ok()?;
        let facts = found.facts();
        let mistake = review::kept(&facts)?.mistakes.iter().find(|mistake| mistake.moves == moves)?;
        let exercise = Exercise {
            settings: facts.settings(),
            clicks: facts.table().clicks().take(moves as usize).collect(),
            lines: mistake.good.iter().map(|&click| vec![click]).collect(),
            mistake: Some(mistake.clone()),
            ..Exercise::default()
        };
        Some(Self { game: game.to_owned(), exercise })
    }

    fn is_same_position(&self, other: &Self) -> bool {
        self.game == other.game && self.exercise.clicks == other.exercise.clicks
    }

    fn has_its_game(&self, io: &mut Io) -> bool {
        let row = io.storage(|storage| storage.row(&self.game)).unwrap_or_default();
        row.is_some_and(|row| row.status != Status::Deleted)
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Scheduled {
    drill: Drill,
    times_solved: usize,
    due_day: i64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Drills(Vec<Scheduled>);

impl Drills {
    /// Those of a deleted game are passed over, and so come back if it does.
    pub fn due(&self, today: i64, io: &mut Io) -> Vec<&Drill> {
        let due = self.0.iter().filter(|scheduled| scheduled.due_day <= today);
        due.map(|scheduled| &scheduled.drill).filter(|drill| drill.has_its_game(io)).collect()
    }

    /// Adds those of `other` that are new, as far as there is room.
    pub fn merge(&mut self, other: &Self) {
        for scheduled in other.0.iter().take(MOST) {
            if self.0.len() < MOST
                && !self.0.iter().any(|known| known.drill.is_same_position(&scheduled.drill))
            {
                self.0.push(scheduled.clone());
            }
        }
    }

    /// Solving one counts only once it is due.
    pub fn on_first_try(&mut self, drill: &Drill, is_solved: bool, today: i64) {
        let times_solved = match self.0.iter().find(|scheduled| scheduled.drill.is_same_position(drill)) {
            _ if !is_solved => 0,
            Some(scheduled) if scheduled.due_day <= today => scheduled.times_solved.saturating_add(1),
            _ => return,
        };
        self.0.retain(|scheduled| !scheduled.drill.is_same_position(drill));
        if let Some(wait) = WAITS.get(times_solved) {
            self.0.push(Scheduled { drill: drill.clone(), times_solved, due_day: today + wait });
        }
        if self.0.len() > MOST {
            self.0.remove(0);
        }
    }
}
