//! Fetches and posts the mail once, with no UI and no links. `uttt sync` and the background check share it.

use uttt_api::{Event, GameCard, GameId, Person, Problem, Request, Unposted};

use crate::{App, Call, Config, driver::OpenStorage, open_saved};

#[derive(Clone, Debug, Default)]
pub struct Round {
    /// The matches that need the player.
    pub games: Vec<GameCard>,
    /// Those of them in which the mail brought something new.
    pub news: Vec<GameId>,
    /// The matches whose mail could not be read.
    pub failed: Vec<GameId>,
    /// The matches whose mailboxes answered, but have not taken what is due.
    pub unposted: Vec<Unposted>,
    pub people: Vec<Person>,
    /// What went wrong on the way without ending the round.
    pub problems: Vec<Problem>,
}

/// Fetches and posts for every waiting match, and saves what came.
pub async fn sync(config: Config) -> Result<Round, Problem> {
    run_round(open_saved, config).await
}

pub(crate) async fn run_round(open_storage: OpenStorage, mut config: Config) -> Result<Round, Problem> {
    config.core.links = uttt_app::LinkSupport::None;
    config.core.connects_unasked = false;
    let (app, mut events) = App::start_on(open_storage, config);
    app.request(Request::WatchPeople);
    app.request(Call { id: Some(0.into()), request: Ok(Request::Sync) });
    let mut round = Round::default();
    let mut refusal = None;
    while let Some(event) = events.recv().await {
        match event {
            Event::People { people } => round.people = people,
            Event::Synced { games, news, failed, unposted } => {
                round = Round { games, news, failed, unposted, ..round }
            }
            Event::Problem { problem } => round.problems.push(problem),
            Event::Done { problem, .. } => {
                refusal = problem;
                break;
            }
            _ => {}
        }
    }
    app.stop().await;
    refusal.map_or(Ok(round), Err)
}
