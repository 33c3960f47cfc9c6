use std::collections::BTreeMap;

use serde_json::{Value, json};
use uttt_api::{
    Action, Code, Event, GameId, GameSummary, GameView, ImportReport, LinkStatus, ListFilter, LobbyView,
    NetworkView, Path, PostView, Problem, Request, Shelf, TableView,
};
use uttt_rules::Settings;

use super::Device;
use crate::{process::Process, wait::within};

/// `uttt pipe`, with the open game kept as a front end would keep it.
pub struct Pipe {
    pub process: Process,
    game: Option<GameView>,

    problems: Vec<Problem>,
    /// How often a link that was up has been shown as lost.
    pub links_lost: u32,
}

impl Pipe {
    pub fn start(device: &Device) -> Self {
        Self::of(Process::spawn(&mut device.command(&["pipe"])))
    }

    pub fn of(process: Process) -> Self {
        Self { process, game: None, problems: Vec::new(), links_lost: 0 }
    }

    /// A host on each device's first, and the rest seated in order.
    pub async fn table<const N: usize>(devices: &[Device; N], settings: Settings) -> [Self; N] {
        let mut pipes = devices.each_ref().map(Self::start);
        let invite = pipes[0].host(settings).await;
        for guest in &mut pipes[1..] {
            guest.join(&invite, false).await;
            guest.until("a seat", |game| game.table.my_seat().is_some()).await;
        }
        for pipe in &mut pipes {
            pipe.until("the start", |game| game.table.has_started()).await;
        }
        pipes
    }

    pub fn game(&self) -> &GameView {
        self.game.as_ref().expect("a game is open")
    }

    pub fn network(&self) -> &NetworkView {
        self.game().table.network.as_ref().expect("the game is a network match")
    }

    pub async fn send(&mut self, request: Request) {
        self.process.write_line(&serde_json::to_string(&request).unwrap()).await;
    }

    /// Makes a request and waits until it is done. Returns the problems since the last call.
    pub async fn ask(&mut self, request: Request) -> Vec<Code> {
        self.send(request).await;
        self.send(Request::Ping).await;
        self.event("the request to be done", |event| matches!(event, Event::Pong).then_some(())).await;
        self.problems.drain(..).map(|problem| problem.code).collect()
    }

    pub async fn act(&mut self, action: Action) {
        assert_eq!(self.ask(Request::dispatch(action)).await, [], "{action:?}");
    }

    /// Waits for this device's turn, and then for its click to be confirmed.
    pub async fn click(&mut self, tile: &str) {
        self.until("its turn", GameView::is_my_turn).await;
        self.act(Action::Click { tile_id: tile.parse().unwrap() }).await;
        self.until("its click to be confirmed", |game| game.table.pending.is_none()).await;
    }

    /// Changes the preferences that the object `changes` names.
    pub async fn prefer(&mut self, changes: Value) {
        assert_eq!(self.ask(Request::Prefer { changes: serde_json::from_value(changes).unwrap() }).await, []);
    }

    pub async fn call_me(&mut self, name: &str) {
        self.prefer(json!({"name": name})).await;
    }

    pub async fn host(&mut self, settings: Settings) -> String {
        assert_eq!(self.ask(Request::host(settings)).await, []);
        self.invite().await
    }

    /// Waits for the open match's invite.
    pub async fn invite(&mut self) -> String {
        self.until_network("the invite", |network| network.invite.is_some()).await;
        self.network().invite.clone().unwrap()
    }

    /// Waits for the URL at which a browser can join the open match.
    pub async fn invite_url(&mut self) -> String {
        self.until_network("the invite's URL", |network| network.invite_url.is_some()).await;
        self.network().invite_url.clone().unwrap()
    }

    /// Asks for records to be read and saved, and does not wait.
    pub async fn start_import(&mut self, records: &str) {
        self.send(Request::ReadRecords { text: records.into(), bytes: Vec::new() }).await;
        self.send(Request::SaveRecords).await;
    }

    pub async fn import(&mut self, records: &str) -> ImportReport {
        self.start_import(records).await;
        self.event("the import", |event| match event {
            Event::RecordsSaved { report } => Some(report),
            Event::Problem { problem } => panic!("{records:.200}: {problem:?}"),
            _ => None,
        })
        .await
    }

    /// Imports one record, and gives its game, whether that is new or was saved already.
    pub async fn import_one(&mut self, record: &str) -> GameId {
        let report = self.import(record).await;
        let [game] = [report.added, report.known].concat().try_into().expect("the record is of one game");
        game
    }

    pub async fn export(&mut self, game: &str) -> String {
        self.send(Request::Export { game: Some(game.into()) }).await;
        self.event("a record", |event| if let Event::Record { text, .. } = event { Some(text) } else { None })
            .await
    }

    /// Every game on a shelf, the latest first, read a page at a time as My games reads it.
    pub async fn list(&mut self, shelf: Shelf) -> Vec<GameSummary> {
        self.send(Request::ShowList { filter: ListFilter { shelf, ..ListFilter::default() } }).await;
        let mut summaries = BTreeMap::new();
        loop {
            let list = self
                .event("the list", |event| if let Event::List { list } = event { Some(list) } else { None })
                .await;
            summaries.extend(
                list.cards.into_iter().map(|card| (card.id, card.summary.expect("no game is damaged"))),
            );
            if !list.more {
                assert_eq!(self.ask(Request::HideList).await, []);
                return list.games.iter().map(|game| summaries[game].clone()).collect();
            }
            self.send(Request::ShowMore).await;
        }
    }

    pub async fn connection_report(&mut self) -> String {
        self.send(Request::ConnectionReport).await;
        let text = |event| if let Event::ConnectionReport { text } = event { Some(text) } else { None };
        self.event("the report", text).await
    }

    pub async fn inspect(&mut self, invite: &str) -> LobbyView {
        self.send(Request::inspect(invite)).await;
        self.event(
            "the invitation",
            |event| if let Event::Invitation { lobby } = event { lobby } else { None },
        )
        .await
    }

    pub async fn join(&mut self, invite: &str, watch: bool) {
        let game = self.inspect(invite).await.game;
        assert_eq!(self.ask(Request::Join { game, watch }).await, []);
    }

    pub async fn until(&mut self, what: &str, holds: impl Fn(&GameView) -> bool) {
        let wait = async {
            while !self.game.as_ref().is_some_and(&holds) {
                self.next().await;
            }
        };
        within(what, wait).await;
    }

    pub async fn until_network(&mut self, what: &str, holds: impl Fn(&NetworkView) -> bool) {
        self.until(what, |game| game.table.network.as_ref().is_some_and(&holds)).await;
    }

    pub async fn until_post(&mut self, what: &str, holds: impl Fn(&PostView) -> bool) {
        self.until(what, |game| game.table.post.as_ref().is_some_and(&holds)).await;
    }

    /// Closes the app as a person would, so that it posts what is due.
    pub async fn close(mut self) {
        self.process.close_input();
        assert!(self.process.exit().await.success());
    }

    pub async fn until_link(&mut self, link: LinkStatus) {
        self.until_network(link.into(), |network| network.link == link).await;
    }

    pub async fn until_path(&mut self, path: Path) {
        let is_on_path =
            |network: &NetworkView| network.link == LinkStatus::Connected && network.path == Some(path);
        self.until_network(&format!("a {path:?} path"), is_on_path).await;
    }

    /// Plays `count` moves between two devices, or fewer if the game ends. Both then have the same hash.
    pub async fn play_on(pair: &mut [Self; 2], count: u32) {
        for _ in 0..count {
            let state = pair[0].game().state.clone();
            let Some(tile) = fastrand::Rng::with_seed(state.moves().into()).choice(state.legal_clicks())
            else {
                break;
            };
            pair[usize::from(state.turn())].click(&tile.to_string()).await;
            for pipe in pair.iter_mut() {
                pipe.until_moves(state.moves() + 1).await;
            }
        }
        assert_eq!(pair[0].game().table.hash, pair[1].game().table.hash);
    }

    pub async fn until_moves(&mut self, moves: u32) {
        self.until(&format!("{moves} moves"), |game| game.state.moves() == moves).await;
    }

    pub async fn problem(&mut self) -> Problem {
        if self.problems.is_empty() {
            self.event("a problem", |event| matches!(event, Event::Problem { .. }).then_some(())).await;
        }
        self.problems.remove(0)
    }

    /// Reads up to the next event that `pick` takes.
    pub async fn event<T>(&mut self, what: &str, pick: impl Fn(Event) -> Option<T>) -> T {
        let search = async {
            loop {
                if let Some(picked) = pick(self.next().await) {
                    return picked;
                }
            }
        };
        within(what, search).await
    }

    /// `kill -9`.
    pub async fn kill(mut self) {
        self.process.signal("KILL");
        self.process.exit().await;
    }

    async fn next(&mut self) -> Event {
        let event = serde_json::from_str(&self.process.line().await.expect("uttt pipe has ended")).unwrap();
        match (&event, &mut self.game) {
            (Event::Opened { game }, open) => *open = Some(*game.clone()),
            (Event::Updated { patches, table, .. }, Some(game)) => {
                let is_up = |table: &TableView| {
                    table.network.as_ref().is_some_and(|n| n.link == LinkStatus::Connected)
                };
                self.links_lost += u32::from(is_up(&game.table) && !is_up(table));
                game.update(patches, *table.clone()).unwrap();
            }

            (Event::Problem { problem }, _) => self.problems.push(problem.clone()),
            _ => {}
        }
        event
    }
}
