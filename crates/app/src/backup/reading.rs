//! One pass through a backup's file, a slice at a time, which sets each game against what the device has.

use std::{collections::VecDeque, rc::Rc};

use uttt_api::{BackupSummary, Code, Problem};
use uttt_store::{SavedGame, Status};

use super::{
    count,
    file::{Kind, Reader},
    games,
    player::Player,
};
use crate::{device::keys::Keys, driver::Io, games::SLICE};

/// What a backup has that the device lacks.
#[derive(Default)]
pub(super) struct Found {
    pub missing: Vec<SavedGame>,
    /// Those that take the place of the device's copies.
    pub superseding: Vec<SavedGame>,
}

pub(super) struct Reading {
    pub file: Rc<Reader>,
    pub frames_read: usize,
    /// What is left of the last frame.
    games: VecDeque<SavedGame>,
    /// The device's own, before the restore.
    pub keys: Keys,
    pub player: Option<Player>,
    pub summary: BackupSummary,
}

impl Reading {
    pub fn new(file: Rc<Reader>, io: &mut Io) -> Result<Self, Problem> {
        Ok(Self {
            file,
            frames_read: 0,
            games: VecDeque::new(),
            keys: Keys::read(io)?,
            player: None,
            summary: BackupSummary::default(),
        })
    }

    /// `None` once the whole file has been read.
    pub fn next_slice(&mut self, io: &mut Io) -> Result<Option<Found>, Problem> {
        if self.games.is_empty() {
            let (kind, contents) = self.file.frame(self.frames_read)?;
            // The games come first, and then the player.
            match (kind, &self.player) {
                (Kind::Games, None) => self.games = games::read_frame(&contents)?.into(),
                (Kind::Player, None) => {
                    self.player.insert(Player::read(&contents)?).describe(&mut self.summary)
                }
                (Kind::End, Some(_)) => return Ok(None),
                _ => return Err(Code::BackupDamaged.into()),
            }
            self.frames_read += 1;
        }
        let mut found = Found::default();
        let mut cost = 0;
        while cost <= SLICE
            && let Some(game) = self.games.pop_front()
        {
            count(&game.row, &mut self.summary);
            let is_listed = game.row.status != Status::Deleted;
            let (is_new, replayed) = self.compare(game, &mut found, io)?;
            self.summary.new += u32::from(is_new && is_listed);
            cost += replayed;
        }
        Ok(Some(found))
    }

    /// Adds the game to `found` if it is news. Gives whether it was, and how many entries had to be replayed.
    pub fn compare(&self, game: SavedGame, found: &mut Found, io: &mut Io) -> Result<(bool, usize), Problem> {
        let (merged, cost) = match io.storage(|storage| storage.game(&game.row.id)) {
            Ok(None) => {
                found.missing.push(game);
                return Ok((true, 0));
            }
            Ok(Some(here)) => games::merge(game, here, &self.keys, io.now.date),
            Err(problem) if problem.code == Code::GameDamaged => {
                ((game.row.status != Status::Deleted).then_some(game), 0)
            }
            Err(problem) => return Err(problem),
        };
        let is_news = merged.is_some();
        found.superseding.extend(merged);
        Ok((is_news, cost))
    }
}
