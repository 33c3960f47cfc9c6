//! Making a backup, a frame at a time.

use std::collections::BTreeSet;

use data_encoding::BASE64;
use uttt_api::{BackupSummary, Code, Event, GameId, Problem};
use uttt_protocol::PlayerKey;
use uttt_store::{Query, Status};

use super::{
    count,
    file::{Kind, Writer},
    games::{self, GAMES_PER_FRAME},
    player::Player,
};
use crate::{
    driver::{Handled, Io, NotDone, json},
    games::{SLICE, Shared},
    learning::Learning,
    saved::{Metadata, lifecycle, parse, queries},
};

/// A frame is ended once it holds this much.
const FRAME_BYTES: usize = 128 << 10;
/// How many of the latest games are looked at again at the end, for rematches that began meanwhile.
const LOOKED_AT_AGAIN: u32 = 256;

pub(super) struct Making {
    /// The earliest first.
    ids: Vec<GameId>,
    done: usize,
    writer: Writer,
    summary: BackupSummary,
    seated: BTreeSet<PlayerKey>,
}

impl Making {
    pub fn begin(io: &mut Io) -> Result<Self, Problem> {
        Ok(Self {
            ids: latest(u32::MAX, io)?,
            done: 0,
            writer: Writer::default(),
            summary: BackupSummary::default(),
            seated: BTreeSet::new(),
        })
    }

    pub fn advance(&mut self, learning: &Learning, shared: &mut Shared) -> Handled {
        let io = &mut shared.io;
        if self.done == self.ids.len() {
            let mut begun_since = latest(LOOKED_AT_AGAIN, io)?;
            begun_since.retain(|id| !self.ids.iter().rev().any(|known| known == id));
            self.ids.append(&mut begun_since);
        }
        if self.done < self.ids.len() {
            self.write_games(io)?;
            io.emit(Event::BackupProgress { done: self.done as u32, total: self.ids.len() as u32 });
            return Err(NotDone::Waiting);
        }
        let player = Player::of(&self.seated, learning, shared)?;
        player.describe(&mut self.summary);
        self.emit_frame(Kind::Player, &json(&player), &mut shared.io)?;
        self.emit_frame(Kind::End, &[], &mut shared.io)?;
        shared.io.emit(Event::BackedUp { summary: self.summary.clone() });
        Ok(())
    }

    fn write_games(&mut self, io: &mut Io) -> Result<(), Problem> {
        let mut frame = Vec::new();
        let mut cost = 0;
        for id in self.ids[self.done..].iter().take(GAMES_PER_FRAME) {
            if cost > SLICE || frame.len() > FRAME_BYTES {
                break;
            }
            self.done += 1;
            let game = match io.storage(|storage| storage.game(id)) {
                Ok(Some(game)) => game,
                Ok(None) => continue,
                Err(problem) if problem.code == Code::GameDamaged => {
                    self.summary.damaged += 1;
                    continue;
                }
                Err(problem) => return Err(problem),
            };
            let row = game.row.clone();
            let Some(replayed) = games::write(game, &mut frame) else {
                self.summary.damaged += 1;
                continue;
            };
            cost += replayed;
            count(&row, &mut self.summary);
            if row.network {
                self.seated
                    .extend(parse::<Metadata>(&row.metadata).and_then(|metadata| metadata.membership.me));
            }
        }
        if frame.is_empty() { Ok(()) } else { self.emit_frame(Kind::Games, &frame, io) }
    }

    fn emit_frame(&mut self, kind: Kind, contents: &[u8], io: &mut Io) -> Result<(), Problem> {
        io.emit(Event::BackupPart { data: BASE64.encode(&self.writer.frame(kind, contents)?) });
        Ok(())
    }
}

/// The earliest of them first. A deleted match is among them while its ending has yet to be delivered.
fn latest(limit: u32, io: &mut Io) -> Result<Vec<GameId>, Problem> {
    let statuses = [lifecycle::listed(), vec![Status::Deleted]].concat();
    let mut ids =
        io.storage(|storage| queries::ids(storage, &Query { statuses, limit, ..Query::default() }))?;
    ids.reverse();
    Ok(ids)
}
