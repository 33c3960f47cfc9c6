//! Saved games that are not being played: lists, results, records and deleting.

use uttt_api::{Code, Event, GameId, Problem, Results};
use uttt_protocol::Digest;
use uttt_store::Tally;

use super::Router;
use crate::{
    problems, record,
    saved::{ANY_STATUS, FINISHED, Game, UNFINISHED},
};

const GAMES_PER_PAGE: u32 = 20;
const MAX_OPPONENTS_LISTED: u32 = 50;
const MAX_GAMES_IMPORTED: usize = 1000;

impl Router {
    pub(super) async fn list_games(&self, finished: bool, after: Option<i64>) -> Result<(), Problem> {
        let (statuses, before) = (if finished { FINISHED } else { UNFINISHED }, after.unwrap_or(i64::MAX));
        let mut page = self
            .db
            .call(move |store| store.played_before(before, statuses, false, GAMES_PER_PAGE + 1))
            .await?;
        let has_more = page.len() > GAMES_PER_PAGE as usize;
        page.truncate(GAMES_PER_PAGE as usize);
        let next = page.last().filter(|_| has_more).map(|(order, _)| *order);
        let mut games = Vec::new();
        for (_, id) in page {
            match self.db.game(id).await {
                Ok(game) => games.push(game.summary()),
                Err(problem) => self.events.problem(problem),
            }
        }
        self.events.emit(Event::Games { finished, after, games, next });
        Ok(())
    }

    pub(super) async fn list_results(&self) -> Result<(), Problem> {
        let mut opponents = Vec::new();
        for Tally { latest_game, wins, draws, losses } in
            self.db.call(|store| store.tallies(MAX_OPPONENTS_LISTED)).await?
        {
            let Ok(Game { log, notes, .. }) = self.db.game(latest_game).await else { continue };
            let seat = u8::from(notes.my_seat(log.table()) == Some(0));
            let name = notes.names.get(usize::from(seat)).map_or("", |name| name.as_str()).to_owned();
            opponents.push(Results { name, computer: notes.computer(seat), wins, draws, losses });
        }
        self.events.emit(Event::Results { opponents });
        Ok(())
    }

    pub(super) async fn replay(&self, id: GameId) -> Result<(), Problem> {
        let game = self.db.game(id).await?;
        self.events.emit(Event::Replay {
            game: Box::new(game.summary()),
            clicks: game.log.table().clicks().collect(),
        });
        Ok(())
    }

    pub(super) async fn export(&self, game: Option<GameId>) -> Result<(), Problem> {
        let latest = self.db.latest(ANY_STATUS, false, 1).await?.pop();
        let game = game.or(self.open.map(|id| id.to_string())).or(latest).ok_or(Code::NoSuchGame)?;
        let text = record::record(&self.db.game(game.clone()).await?).to_string();
        self.events.emit(Event::Record { game, text });
        Ok(())
    }

    /// Saves every game, or none.
    pub(super) async fn import(&self, bytes: Vec<u8>) -> Result<(), Problem> {
        let records = uttt_rules::record::read(&bytes).map_err(problems::of_record)?;
        if records.len() > MAX_GAMES_IMPORTED {
            return Err(Code::RecordTooLarge.into());
        }
        let (mut games, mut writes) = (Vec::new(), Vec::new());
        for record in &records {
            let write = record::game(record)?.write_whole();
            let id = write.row.id.clone();
            if !games.contains(&id) {
                games.push(id.clone());
                writes.extend(self.db.call(move |store| store.game(&id)).await?.is_none().then_some(write));
            }
        }
        self.db.call(move |store| store.write(&writes)).await?;
        self.events.emit(Event::Imported { games });
        Ok(())
    }

    pub(super) async fn delete(&mut self, id: Digest) -> Result<(), Problem> {
        let read = async |router: &Self| -> Result<_, Problem> {
            Ok(router.db.call(move |store| store.game(&id.to_string())).await?.ok_or(Code::NoSuchGame)?)
        };
        let row = read(self).await?.row;
        if row.network && UNFINISHED.contains(&row.status) {
            return Err(Code::StillPlaying.into());
        }
        self.open.take_if(|open| *open == id);
        self.unload(id).await;
        // Its task may have written until it stopped.
        let game = read(self).await?;
        self.db.call(move |store| store.delete(&row.id)).await?;
        self.deleted = Some(game);
        self.events.emit(Event::Deleted { game: id.to_string() });
        Ok(())
    }

    pub(super) async fn undelete(&mut self) -> Result<(), Problem> {
        let game = self.deleted.clone().ok_or(Code::NoSuchGame)?;
        // It may have been imported again since.
        self.db
            .call(
                move |store| if store.game(&game.row.id)?.is_none() { store.restore(&game) } else { Ok(()) },
            )
            .await?;
        self.deleted = None;
        Ok(())
    }
}
