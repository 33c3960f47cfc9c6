//! What each of the app's events does to the pages.

use std::rc::Rc;

use uttt_api::{Code, Event, GameSummary, Preferences, Problem, Request};

use super::{Client, Invitation, NoticeKind, Replay, Tab};
use crate::{
    manager::GameManager,
    route::{Dialog, Page},
    share::share,
    text::{t, words},
};

impl Client {
    pub(super) fn on_event(&self, event: Event) {
        let game = self.model.get().game.clone();
        match event {
            Event::Home { unfinished, preferences, open } => self.on_home(unfinished, preferences, open),
            Event::Opened { game } => {
                let manager = GameManager::connected(*game, self.clone());
                self.model.update(|model| model.game = Some(manager));
                self.go(Page::Game.into());
            }
            Event::Updated { game: id, patches, table } => {
                let followed = game.filter(|game| game.id() == id).map(|game| game.follow(&patches, *table));
                if let Some(Err(_)) = followed {
                    self.request(Request::Open { game: id });
                }
            }
            Event::Pong => game.iter().for_each(GameManager::settle),
            Event::Reaction { seat, reaction, .. } if !self.model.get().preferences.mute_reactions => {
                game.iter().for_each(|game| game.show_reaction(seat, reaction));
            }
            Event::Nearby { games } => self.model.update(|model| model.nearby = games),
            Event::Matches { games } => self.model.update(|model| model.matches = games),
            Event::Invitation { lobby: Some(lobby) } if self.destination().page == Page::Join => {
                self.model.update(|model| model.invitation = Invitation::None);
                self.show_lobby(lobby);
            }
            Event::Incoming { text } if self.model.get().is_loaded => self.open_invite(text),
            Event::Incoming { text } => self.model.update(|model| model.incoming = Some(text)),
            Event::Problem { problem } => self.on_problem(problem),
            Event::Unavailable { problem } => self.model.update(|model| model.unavailable = Some(problem)),
            Event::Hint { game: id, moves, verdict } => {
                game.iter().filter(|game| game.id() == id).for_each(|game| game.show_hint(moves, &verdict));
            }
            event => self.on_history_event(event),
        }
    }

    fn on_history_event(&self, event: Event) {
        let is_replayed =
            |id: &str| self.model.get().replay.as_ref().is_some_and(|replay| replay.game.id == id);
        match event {
            Event::Games { finished, after, games, next } => self.model.update(|model| {
                let shelf = &mut model.shelf;
                if finished == (shelf.tab == Tab::Finished) && (after.is_none() || after == shelf.next) {
                    let earlier = shelf.games.take().filter(|_| after.is_some()).unwrap_or_default();
                    shelf.games = Some(earlier.into_iter().chain(games.into_iter().map(Rc::new)).collect());
                    shelf.next = next;
                }
            }),
            Event::Results { opponents } => self.model.update(|model| model.shelf.results = Some(opponents)),
            Event::Replay { game, clicks } => {
                self.model.update(|model| {
                    model.shelf.tab = if game.unfinished { Tab::Unfinished } else { Tab::Finished };
                    model.replay = Some(Rc::new(Replay { game: *game, clicks }));
                });
                self.go(Page::Replay.into());
            }
            Event::Reviewed { game, moves, verdict } if is_replayed(&game) => {
                self.model.update(|model| model.review.verdicts.insert(moves, verdict));
            }
            Event::TurningPoints { game, moves } if is_replayed(&game) => {
                self.model.update(|model| {
                    (model.review.is_running, model.review.turning_points) = (false, Some(moves))
                });
            }
            Event::Record { text, .. } => share(self, text),
            Event::Imported { games } => {
                self.notify(t!("imported", count = games.len()));
                match <[_; 1]>::try_from(games) {
                    Ok([game]) => self.request(Request::Replay { game }),
                    Err(_) => {
                        self.show_dialog(None);
                        self.show_tab(Tab::Finished);
                    }
                }
            }
            Event::Deleted { game } => {
                self.show_notice(t!("deleted"), NoticeKind::Deleted);
                self.model.update(|model| {
                    model.shelf.games.iter_mut().for_each(|all| all.retain(|kept| kept.id != game))
                });
            }
            _ => {}
        }
    }

    fn on_home(&self, unfinished: Option<Box<GameSummary>>, preferences: Preferences, open: Option<String>) {
        let last_page = preferences.page.parse().unwrap_or_default();
        let is_first = self.model.update(|model| {
            (model.unfinished, model.unavailable) = (unfinished, None);
            if !model.is_loaded {
                model.preferences = preferences;
            }
            !std::mem::replace(&mut model.is_loaded, true)
        });
        if let Some(text) = self.model.update(|model| model.incoming.take()) {
            self.request(Request::Close);
            return self.open_invite(text);
        }
        match (open, self.destination().page) {
            (Some(game), _) if is_first => self.request(Request::Open { game }),
            (None, Page::Replay) if is_first => self.go(Page::Games.into()),
            (None, Page::Game) if self.model.get().game.is_none() => self.go(Page::Home.into()),
            // After a cold start a game comes back through Continue, and the network only when asked for.
            (None, Page::Home)
                if is_first && !matches!(last_page, Page::Game | Page::Join | Page::Replay) =>
            {
                self.go(last_page.into())
            }
            _ => {}
        }
    }

    fn on_problem(&self, problem: Problem) {
        use Code::*;
        let is_serious = matches!(problem.code, DiskFull | Unwritable | DatabaseKeptAside | DatabaseDamaged);
        if matches!(problem.code, NoHelpInMatch | NoSuchGame | GameDamaged) {
            self.model.update(|model| model.review.is_running = false);
            let game = self.model.get().game.clone();
            game.iter().for_each(|game| game.play.update(|play| play.awaits_hint = false));
        }
        if is_serious {
            self.show_notice(words().problem(&problem), NoticeKind::Serious);
        } else if problem.code == OnlineInvite {
            let text = self.model.update(|model| {
                model.invitation = Invitation::None;
                model.invite_text.clone()
            });
            self.request_online(Request::inspect(text));
        } else if self.model.get().invitation == Invitation::Reaching {
            self.model.update(|model| model.invitation = Invitation::Failed(problem));
        } else if self.destination().dialog == Some(Dialog::Import) {
            self.model.update(|model| model.shelf.import_problem = Some(problem));
        } else {
            self.notify(words().problem(&problem));
        }
    }
}
