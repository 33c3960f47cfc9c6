//! What a front end would be showing, from the events that it has had.

use std::collections::{BTreeMap, VecDeque};
use uttt_api::Reaction;

use uttt_api::{
    Alert, BackupSummary, ClockView, Coaching, Code, Event, Exercise, GameCard, GameId, GameOptions,
    GameSummary, GameView, Learning, ListView, LobbyView, Person, Request, Standing, Unposted, Weakness,
};
use uttt_rules::TileId;

use crate::violation::{Verdict, Violation, require};

#[derive(Default)]
pub struct FrontEnd {
    pub game: Option<GameView>,
    /// The New game form, as of the last `Home`.
    pub draft: GameOptions,
    pub to_continue: Option<GameSummary>,
    pub inbox: Option<Vec<GameCard>>,
    pub open_lobbies: Vec<GameCard>,
    pub list: Option<ListView>,
    pub cards: BTreeMap<GameId, GameCard>,
    pub lobbies: Vec<LobbyView>,
    /// Each opponent's name, with the wins against them.
    pub results: Vec<(String, u32)>,
    pub people: Vec<Person>,
    pub last_deleted: Option<GameId>,
    pub replay: Option<GameId>,
    /// Whether records have been read, and wait to be saved.
    pub previews_import: bool,
    pub record: String,
    /// The parts of the last backup made, in base64.
    pub backup: Vec<String>,
    /// Of the last backup made, read or restored.
    pub backup_summary: Option<BackupSummary>,
    pub standings: Vec<Standing>,
    pub coaching: Option<Coaching>,
    pub learning: Learning,
    pub weakness: Option<Weakness>,
    /// Of the last replay.
    pub variations: Vec<Vec<TileId>>,
    pub exercise: Option<Box<Exercise>>,
    /// Of the last `Synced`.
    pub sync_failed: Vec<GameId>,
    pub sync_unposted: Vec<Unposted>,
    pub alerts: Vec<Alert>,
    pub reactions: Vec<Reaction>,
    /// Each with its seat.
    pub messages: Vec<(u8, String)>,
    pub history: Vec<uttt_api::MessageView>,
    pub problems: Vec<Code>,
    pub awaits_hint: bool,
    pub keeps_screen_on: bool,
    pub is_paused: bool,
    /// Those not answered yet, the oldest first.
    pub asked: VecDeque<(u64, Request)>,
}

impl FrontEnd {
    pub fn clocks(&self) -> Option<&ClockView> {
        self.game.as_ref()?.table.clocks.as_ref()
    }

    /// Gives the request that the event answers, if that was carried out.
    pub fn hear(&mut self, event: &Event) -> Result<Option<Request>, Violation> {
        match event {
            Event::Done { id, problem } => {
                let (awaited, request) = self.asked.pop_front().ok_or(Violation::AnsweredOutOfTurn)?;
                require(*id == awaited, Violation::AnsweredOutOfTurn)?;
                if let Some(problem) = problem {
                    self.problems.push(problem.code);
                    return Ok(None);
                }
                self.on_done(&request);
                return Ok(Some(request));
            }
            Event::Opened { game } => {
                self.game = Some(*game.clone());
                self.awaits_hint = false;
                self.lobbies.clear();
            }
            Event::Updated { game, patches, table } => {
                let open = self.game.as_mut().filter(|open| open.id == *game).ok_or(Violation::DeadBoard)?;
                open.update(patches, *table.clone()).map_err(|_| Violation::DeadBoard)?;
                self.awaits_hint &= patches.is_empty() && table.outcome.is_none();
            }
            Event::Home { open, unfinished, preferences, .. } => {
                self.draft = preferences.draft.clone();
                self.to_continue = unfinished.as_deref().cloned();
                self.game.take_if(|game| Some(&game.id) != open.as_ref());
            }
            Event::Deleted { game } => {
                self.game.take_if(|open| open.id == *game);
                self.last_deleted = Some(game.clone());
            }
            Event::Inbox { games, lobbies } => {
                self.inbox = Some(games.clone());
                self.open_lobbies.clone_from(lobbies);
            }
            Event::List { list } => self.on_list(list)?,
            Event::Invitation { lobby } => self.lobbies = lobby.iter().cloned().collect(),
            Event::Nearby { games } => self.lobbies.clone_from(games),
            Event::Results { opponents, standings } => {
                self.standings.clone_from(standings);
                self.results = opponents.iter().map(|row| (row.name.clone(), row.wins)).collect();
            }
            Event::People { people } => self.people.clone_from(people),
            Event::Replay { game, variations, .. } => {
                self.replay = Some(game.id.clone());
                self.variations.clone_from(variations);
            }
            Event::Weakness { weakness } => self.weakness = Some(weakness.clone()),
            Event::RecordsRead { .. } => self.previews_import = true,
            Event::BackupPart { data } => self.backup.push(data.clone()),
            Event::BackedUp { summary }
            | Event::BackupRead { summary }
            | Event::BackupRestored { summary } => {
                self.backup_summary = Some(summary.clone());
            }
            Event::Record { text, .. } => self.record.clone_from(text),
            Event::Coached { coaching, .. } => self.coaching = Some(coaching.clone()),
            Event::Learning { learning } => self.learning = learning.clone(),
            Event::Exercise { exercise, .. } => self.exercise.clone_from(exercise),
            Event::Device { needs } => self.keeps_screen_on = needs.screen_on,
            Event::Synced { failed, unposted, .. } => {
                self.sync_failed.clone_from(failed);
                self.sync_unposted.clone_from(unposted);
            }
            Event::Hint { .. } => self.awaits_hint = false,
            Event::Reaction { reaction, .. } => self.reactions.push(*reaction),
            Event::Message { seat, text, .. } => self.messages.push((*seat, text.clone())),
            Event::Messages { messages, .. } => self.history.clone_from(messages),
            Event::Alert { alert } => self.alerts.push(alert.clone()),
            Event::Problem { problem } => self.problems.push(problem.code),
            _ => {}
        }
        Ok(None)
    }

    fn on_done(&mut self, request: &Request) {
        match request {
            Request::Close => self.game = None,
            Request::Hint => self.awaits_hint = true,
            Request::Pause => self.is_paused = true,
            Request::Resume => self.is_paused = false,
            Request::Restore { .. } => self.last_deleted = None,
            Request::Coach { game: None, .. } => self.replay = None,
            Request::SaveRecords => self.previews_import = false,
            Request::HideList => self.list = None,
            Request::ShowList { filter } => drop(self.list.take_if(|list| list.filter != *filter)),
            _ => {}
        }
    }

    fn on_list(&mut self, list: &ListView) -> Verdict {
        self.cards.extend(list.cards.iter().map(|card| (card.id.clone(), card.clone())));
        self.cards.retain(|id, _| list.games.contains(id));
        self.list = Some(list.clone());
        require(self.cards.len() == list.games.len(), Violation::ListDisagrees("a row has no card".into()))
    }
}
