//! Deleting games, and bringing the last few back for as long as the app runs.

use std::collections::VecDeque;

use uttt_api::{Code, Problem};
use uttt_store::{SavedGame, Status};

use crate::{games::Shared, saved::Phase};

const MAX_KEPT: usize = 32;

/// The latest last.
#[derive(Default)]
pub(crate) struct Trash(VecDeque<SavedGame>);

impl Trash {
    pub fn delete(&mut self, id: &str, shared: &mut Shared) -> Result<(), Problem> {
        let Shared { games, device, io, .. } = shared;
        let has_news_for_peers = match games.find(id, io) {
            Ok(found) if found.facts().is_match_in_play() => return Err(Code::StillPlaying.into()),
            Ok(found) => {
                matches!(found.facts().phase, Phase::Undelivered | Phase::RematchOffered | Phase::Lingering)
            }
            Err(problem) if problem.code == Code::GameDamaged => false,
            Err(problem) => return Err(problem),
        };
        // A game that storage cannot read can still be deleted, if not brought back.
        let copy = io.storage(|storage| storage.game(id)).unwrap_or_default();
        match id.parse() {
            Ok(digest) if has_news_for_peers => games.hide(digest, device, io)?,
            digest => {
                io.storage(|storage| storage.delete(id))?;
                if let Ok(digest) = digest {
                    games.unload(digest);
                }
            }
        }
        // Only now: if the disk refuses, the game stays on screen.
        if games.open().is_some_and(|open| open.id().to_string() == id) {
            games.close(device, io);
        }
        self.0.retain(|kept| kept.row.id != id);
        self.0.extend(copy);
        if self.0.len() > MAX_KEPT {
            self.0.pop_front();
        }
        Ok(())
    }

    pub fn restore(&mut self, id: &str, shared: &mut Shared) -> Result<(), Problem> {
        let Shared { games, device, io, .. } = shared;
        let index = self.0.iter().rposition(|game| game.row.id == id).ok_or(Code::NoSuchGame)?;
        let game = &self.0[index];
        match (io.storage(|storage| storage.row(id))?, id.parse()) {
            (Some(row), Ok(digest)) if row.status == Status::Deleted => {
                let game = games.load(digest, device, io)?;
                game.change_metadata(|metadata| metadata.flags.deleted = false, None, device, io)?;
            }
            // It has been imported or joined again since.
            (Some(_), _) => {}
            (None, _) => {
                io.storage(|storage| storage.restore(game))?;
                games.load_if_waiting(&game.row, device, io);
            }
        }
        self.0.remove(index);
        Ok(())
    }
}
