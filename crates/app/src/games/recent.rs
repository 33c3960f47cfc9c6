//! Which game Continue opens: the unfinished one that was on screen last.

use uttt_api::{Code, GameId, Problem};
use uttt_protocol::Digest;
use uttt_sorted::SortedSet;
use uttt_store::{Query, Status};

use super::{FoundGame, Games};
use crate::{
    driver::Io,
    saved::{Phase, queries},
};

const MAX_REMEMBERED: usize = 16;
/// How many damaged games Continue looks past, among those that were never on screen.
const MAX_SKIPPED: u32 = 8;

pub(crate) struct Recent {
    /// The latest first.
    shown: Vec<Digest>,
    /// The damaged games that the player has been told of since the launch.
    told_of: SortedSet<GameId>,
}

impl Recent {
    pub const KEY: &str = "shown";

    pub fn load(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self { shown: io.load_value(Self::KEY)?, told_of: SortedSet::new() })
    }

    pub fn shown(&self) -> &[Digest] {
        &self.shown
    }

    /// With those of a backup behind them.
    pub fn merged(&self, backup: &[Digest]) -> Vec<Digest> {
        let others = backup.iter().filter(|id| !self.shown.contains(id));
        self.shown.iter().chain(others).take(MAX_REMEMBERED).copied().collect()
    }

    pub fn set_saved(&mut self, shown: Vec<Digest>) {
        self.shown = shown;
    }

    pub fn on_shown(&mut self, id: Digest, io: &mut Io) {
        if self.shown.first() != Some(&id) {
            self.shown.retain(|shown| *shown != id);
            self.shown.insert(0, id);
            self.shown.truncate(MAX_REMEMBERED);
            io.save_value(Self::KEY, &self.shown);
        }
    }

    /// `None` for a game that is gone or damaged. The player is told of each damaged one once.
    pub fn find_or_tell<'a>(
        &mut self,
        id: &str,
        games: &'a Games,
        io: &mut Io,
    ) -> Result<Option<FoundGame<'a>>, Problem> {
        match games.find(id, io) {
            Ok(found) => Ok(Some(found)),
            Err(problem) if problem.code == Code::NoSuchGame => Ok(None),
            Err(problem) if problem.code == Code::GameDamaged => {
                if self.told_of.insert(id.to_owned()) {
                    io.problem(problem);
                }
                Ok(None)
            }
            Err(problem) => Err(problem),
        }
    }

    /// The game that was on screen last, if it is a lobby that someone may have joined by post.
    pub fn posted_lobby(&self, games: &Games, io: &mut Io) -> Option<Digest> {
        let id = *self.shown.first()?;
        let found = games.find(&id.to_string(), io).ok()?;
        let facts = found.facts();
        (facts.phase == Phase::Lobby && !facts.metadata.mail.mailboxes.is_empty()).then_some(id)
    }

    /// Never a lobby that nobody has joined, nor a watched match.
    pub fn unfinished<'a>(
        &mut self,
        games: &'a Games,
        io: &mut Io,
    ) -> Result<Option<FoundGame<'a>>, Problem> {
        let query = Query { statuses: vec![Status::Unfinished], limit: MAX_SKIPPED, ..Query::default() };
        let mut candidates: Vec<GameId> = self.shown.iter().map(Digest::to_string).collect();
        candidates.extend(io.storage(|storage| queries::ids(storage, &query))?);
        for id in candidates {
            let row = io.storage(|storage| storage.row(&id));
            if row.is_ok_and(|row| row.is_none_or(|row| row.status != Status::Unfinished)) {
                continue;
            }
            if let Some(found) = self.find_or_tell(&id, games, io)?
                && found.facts().phase.is_unfinished()
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
