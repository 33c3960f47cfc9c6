//! The task of one game. It gives its `Session` a clock, a disk and a network.

mod alerts;
mod computer;
mod context;
mod convert;
mod handle;
mod reach;
mod view;

use std::time::Duration;

pub(crate) use context::{Context, Report, Standing, Surroundings};

pub(crate) use handle::{Command, Handle, Input};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep_until},
};
use uttt_api::{Code, Event, Problem, TableView};
use uttt_protocol::{
    Act, Output, PlayerKey, Role, Saved, Session, Write,
    wire::{Listing, MatchMessage, Message},
};
use uttt_rules::Patch;
use uttt_store::{GameRow, GameWrite, Status};

use crate::saved::{self, Game, Notes};

struct Task {
    context: Context,
    session: Session,
    notes: Notes,
    /// The row as it is on disk.
    written: GameRow,
    epoch: Instant,
    /// The table as the front end last heard it, while this is the open game.
    shown: Option<TableView>,
    /// Changes to the board that the front end has yet to hear of.
    patches: Vec<Patch>,
    standing: Option<Standing>,
    /// A reason to stand still that the protocol cannot see.
    obstacle: Option<Code>,
    reach: reach::Reach,
    computer: computer::Computer,
}

impl Task {
    fn new(game: Game, context: Context) -> Self {
        let written = game.write().row;
        let Game { log, pending, notes, status, .. } = game;
        let mut obstacle = None;
        let role = match (context.network.clone(), notes.secret) {
            (None, _) => Role::Local,
            (Some((identity, _)), Some(secret)) if log.header().host() == Some(identity.key()) => {
                Role::Host { identity, secret }
            }
            (Some((identity, _)), secret) => {
                obstacle = (notes.me != Some(identity.key())).then_some(Code::SeatLost);
                Role::Guest { identity, secret, watch: notes.watch }
            }
        };
        let acknowledged = matches!(status, Status::Finished | Status::Abandoned);
        let saved = Saved { log, pending, names: notes.names.clone(), acknowledged };
        let session =
            Session::new(role, context.name.clone(), saved, u32::from_ne_bytes(crate::random_bytes()));
        let epoch = Instant::now();
        Self {
            context,
            session,
            notes,
            written,
            epoch,
            shown: None,
            patches: Vec::new(),
            standing: None,
            obstacle,
            reach: reach::Reach::default(),
            computer: computer::Computer::default(),
        }
    }

    async fn run(mut self, mut inputs: mpsc::UnboundedReceiver<Input>) {
        self.session.tick(self.now());
        self.catch_up().await;
        loop {
            let deadline = self
                .session
                .deadline()
                .map(|due| self.epoch + due)
                .into_iter()
                .chain(self.reach.deadline())
                .min();
            let mut done = None;
            tokio::select! {
                input = inputs.recv() => match input {
                    Some(Input::Command(command, reply)) => done = Some((reply, self.obey(command))),
                    Some(input) => self.hear(input),
                    None => return,
                },
                () = sleep_until(deadline.unwrap_or(self.epoch)), if deadline.is_some() => self.session.tick(self.now()),
                Some(answer) = self.computer.answer() => self.on_answer(answer),
                Ok(()) = self.context.surroundings.changed() => {}
            }
            self.catch_up().await;
            if let Some((reply, outcome)) = done {
                reply.send(outcome).ok();
            }
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Problem> {
        let now = self.now();
        match command {
            Command::Show => {
                // The view itself depends on whether the game is shown.
                self.shown = Some(TableView::default());
                let game = Box::new(self.game_view());
                self.shown = Some(game.table.clone());
                self.context.events.emit(Event::Opened { game });
            }
            Command::Hide => self.shown = None,
            Command::Act(_) if self.obstacle.is_some() || self.notes.abandoned => {
                return Err(Code::MatchStopped.into());
            }
            Command::Act(action) => self.take_action(action)?,
            Command::Hint => self.ask_for_hint()?,
            Command::Admit(key, accept) => self.session.admit(key, accept, now),
            Command::React(reaction) => self.session.react(convert::wire_reaction(reaction), now),
            Command::Abandon => self.notes.abandoned = true,
            Command::GoOnline => self.notes.online = true,
        }
        Ok(())
    }

    fn hear(&mut self, input: Input) {
        let now = self.now();
        let host = self.host_to_reach();
        match input {
            _ if self.obstacle == Some(Code::SeatLost) => {}
            Input::Linked(peer, route) => {
                self.obstacle.take_if(|_| host == Some(peer));
                self.on_linked(peer, route);
                self.session.connected(peer, now);
            }
            Input::Unlinked(peer) => {
                self.reach.forget(&peer);
                self.session.disconnected(peer, now);
            }
            Input::Incompatible(peer) if host == Some(peer) => self.obstacle = Some(Code::PeerNewer),
            Input::Message(peer, message, _place_in_queue) => match *message {
                MatchMessage::Addresses { addresses } if host == Some(peer) => self.on_host_moved(addresses),
                message => self.session.receive(peer, message, now),
            },
            Input::Incompatible(_) | Input::Command(..) => {}
        }
    }

    /// Carries out the session's outputs, then tells the disk, the front end and the router what is new.
    async fn catch_up(&mut self) {
        self.carry_out().await;
        if self.owes_resignation() && self.session.act(Act::Resign, self.now()).is_ok() {
            self.carry_out().await;
        }
        self.share_addresses();
        let row = GameRow { pending: self.written.pending.clone(), ..self.row() };
        if row != self.written {
            // Nothing has been confirmed on the strength of this write, and the next input tries it again.
            self.write(vec![GameWrite { row, entries: Vec::new(), played: false }]).await.ok();
        }
        self.publish();
        self.steer_computer();
    }

    async fn carry_out(&mut self) {
        while let Some(output) = self.session.poll_output() {
            match output {
                Output::Save(write) => match self.save(write).await {
                    Ok(()) => self.session.saved(),
                    Err(problem) => {
                        self.session.save_failed(self.now());
                        self.context.events.problem(problem);
                    }
                },
                Output::Send(to, body) => self.send(to, body),
                _ if self.shown.is_none() => {}
                Output::Confirmed(entry) => {
                    self.patches.extend(Some(entry.patch).filter(|p| *p != Patch::default()))
                }
                Output::Lapsed(_) => self.context.events.problem(Code::Overtaken),
                Output::Reaction { seat, reaction } => {
                    let reaction = convert::api_reaction(reaction);
                    self.context.events.emit(Event::Reaction {
                        game: self.written.id.clone(),
                        seat,
                        reaction,
                    });
                }
            }
        }
    }

    fn send(&self, to: PlayerKey, body: MatchMessage) {
        if let (Some((_, sender)), Some(peer)) = (&self.context.network, to.peer_id()) {
            sender.send(peer, Message::Match { id: self.session.log().id(), body }.encode());
        }
    }

    async fn save(&mut self, Write { entries, pending }: Write) -> Result<(), Problem> {
        let row = GameRow { pending: pending.as_ref().map(saved::json), ..self.row() };
        let log = self.session.log();
        // The rematch is saved with the entry that agrees it, so that no crash can part them.
        let is_followed = self.session.seat().is_some() || self.shown.is_some();
        let agrees_rematch = is_followed
            && log.table().rematch_agreed()
            && entries.last().is_some_and(|last| last.seq == log.seq());
        let rematch = agrees_rematch.then(|| Game::new(log.next_header(), self.notes.clone())).transpose()?;
        // A friend who joins while the match is not open makes it the one to continue.
        let played =
            self.shown.is_some() || entries.iter().any(|entry| matches!(entry.action.act, Act::Sit { .. }));
        let entries = entries.iter().map(|entry| (entry.seq, saved::json(entry))).collect();
        let write = GameWrite { row, entries, played };
        self.write([Some(write), rematch.as_ref().map(Game::write)].into_iter().flatten().collect()).await?;
        if let Some(rematch) = rematch {
            self.report(Report::Rematch(rematch.log.id()));
        }
        Ok(())
    }

    /// The first of `writes` is this game's.
    async fn write(&mut self, writes: Vec<GameWrite>) -> Result<(), Problem> {
        let row = writes[0].row.clone();
        self.context.db.call(move |store| store.write(&writes)).await?;
        self.written = row;
        Ok(())
    }

    /// Brings the notes up to date with the session, and gives the row that holds them.
    fn row(&mut self) -> GameRow {
        self.notes.names.clone_from(&self.session.roster().names);
        if let Role::Guest { secret, .. } = self.session.role() {
            self.notes.secret = *secret;
        }
        let is_turned_away = self.session.halt().is_some_and(|halt| halt.fault.is_turning_away());
        self.notes.abandoned |= is_turned_away && self.session.seat().is_none();
        let is_settled = self.is_stopped() || self.session.is_acknowledged() && !self.owes_resignation();
        let log = self.session.log();
        saved::row(log, None, &self.notes, saved::status(log, &self.notes, is_settled))
    }

    fn publish(&mut self) {
        if let Some(old) = self.shown.clone() {
            let table = self.table_view();
            self.shown = Some(table.clone());
            if table != old {
                let turn = self.session.log().table().state().turn();
                let alert = alerts::between(&old, &table, !self.patches.is_empty(), turn);
                let (game, patches) = (self.written.id.clone(), std::mem::take(&mut self.patches));
                self.context.events.emit(Event::Updated { game, patches, table: Box::new(table) });
                if let Some(alert) = alert.filter(|_| self.context.surroundings.borrow().is_paused) {
                    self.context.events.emit(Event::Alert { alert });
                }
            }
        }
        let standing = self.current_standing();
        if self.standing.as_ref() != Some(&standing) {
            self.standing = Some(standing.clone());
            self.report(Report::Standing(Box::new(standing)));
        }
    }

    fn current_standing(&self) -> Standing {
        let (log, roster) = (self.session.log(), self.session.roster());
        let table = log.table();
        let hosted = match self.session.role() {
            Role::Host { secret, .. } if table.ending().is_none() => {
                let free_seats = log.header().settings.players() - table.seats().len() as u8;
                Some((
                    *secret,
                    Listing { header: log.header().clone(), host_name: roster.names[0].clone(), free_seats },
                ))
            }
            _ => None,
        };
        let is_done = matches!(self.written.status, Status::Finished | Status::Abandoned | Status::Watched);
        let is_idle = self.shown.is_none() && is_done;
        let host = self.host_to_reach().filter(|_| !is_idle && !self.is_stopped());
        let is_looking = host.is_some_and(|host| !self.session.is_linked_to(&host));
        let others = table.seats().iter().filter(|&key| Some(*key) != self.notes.me);
        Standing {
            needs_discovery: self.shown.is_some()
                && (hosted.is_some() || is_looking || !self.session.is_acknowledged()),
            hosted,
            dial: host.map(|host| (host, self.host_addresses())),
            online: self
                .notes
                .secret
                .filter(|_| self.is_online() && !is_idle && !self.is_stopped())
                .map(|secret| (secret, self.notes.circuits.clone())),
            opponents: others.filter(|_| !self.notes.watch).copied().collect(),
            is_live: !table.is_local()
                && !self.is_stopped()
                && (table.ending().is_none() || !self.session.is_acknowledged()),
            seq: log.seq(),
            is_seated: self.session.seat().is_some(),
            is_idle,
            is_stopped: self.is_stopped(),
        }
    }

    /// The host, if this device is a guest.
    fn host_to_reach(&self) -> Option<PlayerKey> {
        self.session.log().header().host().filter(|_| matches!(self.session.role(), Role::Guest { .. }))
    }

    fn owes_resignation(&self) -> bool {
        self.notes.abandoned && self.session.seat().is_some() && self.session.log().table().ending().is_none()
    }

    fn is_stopped(&self) -> bool {
        self.obstacle.is_some() || self.session.halt().is_some()
    }

    fn report(&self, report: Report) {
        self.context.reports.send((self.session.log().id(), report)).ok();
    }

    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }
}
