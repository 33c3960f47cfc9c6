//! One game in the terminal, from the first request to the exit.

pub mod draw;
mod messages;
mod moves;
mod printer;
mod stopped;

use std::{
    collections::VecDeque,
    io::{IsTerminal, stdin},
    time::Duration,
};
use uttt_api::Role;

use anyhow::{Context, Result, bail};
use moves::Line;
use printer::Printer;
use tokio::time::{Instant, sleep_until, timeout_at};
use uttt_api::{
    Action, Code, Event, GameView, JoinRequestView, LinkStatus, OfferKind, Problem, Request, Verdict,
};
use uttt_native::{App, Call, Config, Events};
use uttt_words::Words;

use crate::{args::PlayArgs, input, output::warn};

/// How long a host waits at the end for its guests to have the last move.
const ACKNOWLEDGEMENT_WAIT: Duration = Duration::from_secs(10);
/// How long a script that has run out of moves stays for the reply, which may end the game.
const REPLY_WAIT: Duration = Duration::from_secs(5);
/// How long typed lines wait for the mail, which may hold the offer that they answer.
const MAIL_WAIT: Duration = Duration::from_secs(3);
/// How long a command that is leaving waits for a mailbox to take what it has done.
const POSTING_WAIT: Duration = Duration::from_secs(15);
/// By post, input is read this far ahead of the game, so that its end is seen.
const MOST_LINES_AHEAD: usize = 1 << 16;
/// Keeps two automatic players under a link's rate limit.
const LEAST_NETWORK_PACE: Duration = Duration::from_millis(3);

pub struct Terminal {
    app: App,
    events: Events,
    pub words: Words,
    pub options: PlayArgs,
    printer: Printer,
    mail_wait_ends_at: Option<Instant>,
    /// Lines that have been read, and not yet acted on.
    ahead: VecDeque<Line>,
    /// A click that waits for this device's turn.
    held: Option<Action>,
    /// While there are any, the game as last seen may be stale.
    requests_out: usize,
    has_input_ended: bool,
    leave_at: Option<Instant>,
    move_at: Option<Instant>,
    is_leaving: bool,
    /// Whether another match has been asked for, to take the place of this one.
    is_carrying_on: bool,
    /// Whether the game is a lobby that gives way to the old match, if its key turns out not to be lost.
    may_be_refused: bool,
    has_ended: bool,
}

impl Terminal {
    /// Plays the game that is opened by the request from `open`, if it gives one.
    pub fn run(
        config: Config,
        options: PlayArgs,
        name: Option<String>,
        open: impl AsyncFnOnce(&mut Self) -> Result<Option<Request>>,
    ) -> Result<()> {
        crate::runtime()?.block_on(async {
            let interrupted = crate::interrupted()?;
            crate::output::give_up_when_interrupted();
            let (app, events) = App::start(config);
            let mut terminal = Self {
                app: app.clone(),
                events,
                words: Words::of_system(),
                printer: Printer::new(&options),
                options,
                mail_wait_ends_at: None,
                ahead: VecDeque::new(),
                held: None,
                requests_out: 0,
                has_input_ended: false,
                leave_at: None,
                move_at: None,
                is_leaving: false,
                is_carrying_on: false,
                may_be_refused: false,
                has_ended: false,
            };
            let game = async {
                terminal.introduce(name);
                match open(&mut terminal).await? {
                    Some(request) => terminal.play(request).await,
                    None => Ok(()),
                }
            };
            let outcome = tokio::select! {
                outcome = game => outcome,
                () = interrupted => Ok(()),
            };
            app.stop().await;
            outcome
        })
    }

    pub fn request(&self, request: Request) {
        self.app.request(request);
    }

    /// Remembers the name, if one was given.
    fn introduce(&self, name: Option<String>) {
        let Some(name) = name else { return };
        self.request(Request::Prefer { changes: [("name".to_owned(), name.into())].into_iter().collect() });
    }

    /// Skips events until `pick` takes one. A problem on the way is an error.
    pub async fn wait_for<T>(&mut self, mut pick: impl FnMut(Event) -> Option<T>) -> Result<T> {
        loop {
            match self.events.recv().await.context("the app has stopped")? {
                Event::Problem { problem }
                    if matches!(
                        problem.code,
                        Code::DatabaseKeptAside | Code::GameDamaged | Code::ClockWrong
                    ) =>
                {
                    warn(self.words.problem(&problem))
                }
                // The game says so itself once it is open.
                Event::Problem { problem } if problem.code == Code::SeatsMoved => {}
                Event::Problem { problem }
                | Event::Unavailable { problem }
                | Event::Done { problem: Some(problem), .. } => {
                    bail!(self.words.problem(&problem))
                }
                event => {
                    if let Some(picked) = pick(event) {
                        return Ok(picked);
                    }
                }
            }
        }
    }

    async fn play(&mut self, open: Request) -> Result<()> {
        self.ask(open);
        let mut game = self
            .wait_for(|event| if let Event::Opened { game } = event { Some(*game) } else { None })
            .await?;
        let mut lines = (!self.options.auto).then(input::lines);
        self.mail_wait_ends_at = Some(Instant::now() + MAIL_WAIT);
        loop {
            self.report(&game)?;
            if let Some(problem) = game.table.stopped_by().cloned()
                && !is_over(&game)
            {
                bail!(self.explain_stop(problem, &mut game).await?);
            }
            if !self.is_carrying_on && self.is_done(&game) {
                break;
            }
            self.act(&mut game);
            let is_ready = self.is_ready_for_line(&game);
            self.put_messages_before_move(&game);
            if let Some(line) = self.ahead.pop_front_if(|_| is_ready) {
                self.on_line(line, &game);
                continue;
            }
            let reads_ahead = game.table.post.is_some() && self.ahead.len() < MOST_LINES_AHEAD;
            let wants_line = !self.has_input_ended && (is_ready || reads_ahead);
            tokio::select! {
                biased;
                event = self.events.recv() => self.on_event(event.context("the app has stopped")?, &mut game)?,
                Some(line) = async { Some(lines.as_mut()?.recv().await) }, if wants_line => match line {
                    Some(line) => self.ahead.push_back(moves::read(line)),
                    None => self.on_end_of_input(),
                },
                Some(()) = due(self.move_at) => {
                    self.move_at = None;
                    self.held = if game.is_my_turn() { moves::automatic(&game.state) } else { None };
                }
                Some(()) = due(self.mail_wait_ends_at) => self.mail_wait_ends_at = None,
                Some(()) = due(self.leave_at), if game.table.post.is_none() || !lacks_invite(&game) => break,
            }
        }
        self.finish_messages(lines.as_mut(), &mut game).await?;
        self.see_posted(&mut game).await?;
        // The mail that was read meanwhile may have stopped it.
        if let Some(problem) = game.table.stopped_by().cloned()
            && !is_over(&game)
        {
            bail!(self.explain_stop(problem, &mut game).await?);
        }
        self.printer.farewell(&game, self.held)
    }

    fn report(&mut self, game: &GameView) -> Result<()> {
        self.printer.clicks(game)?;
        if self.printer.invite(game)? {
            // The invite's address for a browser may follow it, and is in once this is answered.
            self.ask(Request::Ping);
        }
        self.printer.game(game)
    }

    fn is_ready_for_line(&self, game: &GameView) -> bool {
        // A host's letter would be written again once it had them.
        let knows_addresses = game
            .table
            .network
            .as_ref()
            .is_none_or(|network| network.role != Role::Host || network.invite.is_some());
        let is_up_to_date = match game.table.post {
            Some(post) => {
                post.has_read && knows_addresses || self.mail_wait_ends_at.is_none() || has_company(game)
            }
            None => game.table.pending.is_none(),
        };
        is_up_to_date && self.held.is_none() && self.requests_out == 0
    }

    /// By post, stays until the mail has been read, and a mailbox or the others hold all that was done here.
    async fn see_posted(&mut self, game: &mut GameView) -> Result<()> {
        if game.table.post.is_none() {
            return Ok(());
        }
        // A paused app holds nothing back for merging.
        self.ask(Request::Pause);
        let gives_up_at = Instant::now() + POSTING_WAIT;
        while self.requests_out > 0 || !self.is_posted(game) {
            let Ok(event) = timeout_at(gives_up_at, self.events.recv()).await else {
                bail!(self.words.get("terminal-not-posted"));
            };
            self.on_event(event.context("the app has stopped")?, game)?;
            self.report(game)?;
        }
        Ok(())
    }

    fn is_posted(&self, game: &GameView) -> bool {
        let is_heard = game.table.network.as_ref().is_none_or(|network| network.acknowledged);
        let is_heard =
            is_heard && game.table.messages.as_ref().is_none_or(|messages| messages.unreceived == 0);
        game.table.post.is_none_or(|post| post.is_settled) || is_heard && (has_company(game) || is_over(game))
    }

    fn is_done(&mut self, game: &GameView) -> bool {
        let network = game.table.network.as_ref();
        let is_heard = network.is_none_or(|network| network.acknowledged);
        let is_by_post = game.table.post.is_some() && !has_company(game);
        if is_over(game) {
            if !std::mem::replace(&mut self.has_ended, true) {
                self.leave_at = Some(Instant::now() + ACKNOWLEDGEMENT_WAIT);
            }
            return is_heard || is_by_post;
        }
        // A claim may be disputed, and a guest's last act overtaken.
        if std::mem::take(&mut self.has_ended) && !self.has_input_ended {
            self.leave_at = None;
        }
        let has_run_out =
            self.has_input_ended && self.ahead.is_empty() && self.held.is_none() && self.requests_out == 0;
        if is_by_post {
            return self.is_leaving || has_run_out && !lacks_invite(game);
        }
        let is_alone = network.is_some_and(|network| match network.link {
            LinkStatus::Hosting => network.invite.is_some(),
            link => link == LinkStatus::Reconnecting,
        });
        self.is_leaving || has_run_out && is_heard && (game.is_my_turn() || is_alone)
    }

    fn act(&mut self, game: &mut GameView) {
        if self.requests_out > 0 {
            return;
        }
        if self.options.admit_nearby
            && let Some(request) = join_request(game)
        {
            self.ask(Request::Admit { peer: request.peer.clone(), accept: true });
        } else if game.is_my_turn()
            && let Some(click) = self.held.take()
        {
            self.ask(Request::dispatch(click));
            // The next line of a script that has been read to its end gets a wait of its own.
            self.leave_at = self.leave_at.map(|_| Instant::now() + REPLY_WAIT);
        } else if self.options.auto
            && let Some(clocks) = &mut game.table.clocks
            && clocks.can_claim
        {
            // A claim that is refused is not made again until the table says so anew.
            clocks.can_claim = false;
            self.ask(Request::dispatch(Action::Claim));
        } else if self.options.auto && game.is_my_turn() {
            let least = game.table.network.as_ref().map_or(Duration::ZERO, |_| LEAST_NETWORK_PACE);
            self.move_at
                .get_or_insert(Instant::now() + Duration::from_millis(self.options.pace.into()).max(least));
        }
    }

    fn ask(&mut self, request: Request) {
        self.requests_out += 1;
        self.app.request(Call { id: Some(0.into()), request: Ok(request) });
    }

    fn on_event(&mut self, event: Event, game: &mut GameView) -> Result<()> {
        match event {
            Event::Done { problem, .. } => {
                self.requests_out = self.requests_out.saturating_sub(1);
                self.is_carrying_on &= self.requests_out > 0;
                problem.map_or(Ok(()), |problem| self.on_problem(&problem))?;
            }
            Event::Updated { game: id, patches, table } if id == game.id => {
                // One patch at a time, so that a click is printed even if it is at once taken back.
                for patch in patches {
                    game.update(&[patch], game.table.clone())?;
                    self.printer.clicks(game)?;
                }
                game.table = *table;
                if is_over(game) && !game.table.has_started() && std::mem::take(&mut self.may_be_refused) {
                    // The old match opens before this is answered.
                    self.is_carrying_on = true;
                    self.ask(Request::Ping);
                }
            }
            Event::Opened { game: again } if again.id == game.id => {
                let kept = game.clicks.iter().zip(&again.clicks).take_while(|(old, new)| old == new).count();
                game.clicks.truncate(kept);
                self.printer.clicks(game)?;
                *game = *again;
            }
            Event::Opened { game: next } if self.is_carrying_on => {
                self.printer = Printer::new(&self.options);
                self.may_be_refused = !next.table.has_started();
                if next.table.stopping.is_some_and(|stopping| stopping.end_failed) {
                    self.printer.end_failed()?;
                }
                *game = *next;
            }
            Event::Problem { problem } => self.on_problem(&problem)?,
            Event::Hint { verdict: Verdict { best: Some(tile), .. }, .. } => {
                warn(self.words.with("terminal-hint", [("tile", tile.to_string().into())]));
            }
            Event::Message { seat, text, .. } => self.printer.message(game, seat, &text)?,
            Event::Messages { messages, .. } => self.printer.history(game, &messages)?,
            Event::Reaction { seat, reaction, .. } => self.printer.reaction(game, seat, reaction)?,
            _ => {}
        }
        Ok(())
    }

    fn on_problem(&self, problem: &Problem) -> Result<()> {
        if matches!(problem.code, Code::DiskFull | Code::Unwritable) {
            bail!(self.words.problem(problem));
        }
        warn(self.words.problem(problem));
        Ok(())
    }

    fn on_line(&mut self, line: Line, game: &GameView) {
        match (line, join_request(game)) {
            (Line::Action(click @ Action::Click { .. }), _) => self.held = Some(click),
            (Line::Action(answer @ (Action::Accept | Action::Decline)), Some(request)) => {
                self.ask(Request::Admit { peer: request.peer.clone(), accept: answer == Action::Accept });
            }
            (Line::Action(Action::Offer { kind: OfferKind::Draw }), _) if game.table.network.is_none() => {
                self.ask(Request::dispatch(Action::AgreeDraw));
            }
            (Line::PauseClock, _) => {
                let is_paused = game.table.clocks.as_ref().is_some_and(|clocks| clocks.paused);
                self.ask(Request::PauseClock { paused: !is_paused });
            }
            (Line::Action(action), _) => self.ask(Request::dispatch(action)),
            (Line::Say(text), _) => self.ask(Request::Say { game: None, text }),
            (Line::Messages, _) => self.ask(Request::Messages { latest: None }),
            (Line::Request(request), _) => {
                self.is_carrying_on = matches!(request, Request::CarryOn { .. });
                self.ask(request);
            }
            (Line::Hint, _) => self.ask(Request::Hint),
            (Line::Quit, _) => self.is_leaving = true,
            (Line::Help, _) => warn(self.words.get("terminal-help")),
            (Line::Unreadable(text), _) => {
                warn(self.words.with("terminal-unreadable", [("text", text.into())]))
            }
        }
    }

    fn on_end_of_input(&mut self) {
        self.has_input_ended = true;
        self.leave_at
            .get_or_insert(Instant::now() + if stdin().is_terminal() { Duration::ZERO } else { REPLY_WAIT });
    }
}

/// Whether it has a result, or has ended with none.
fn is_over(game: &GameView) -> bool {
    game.table.outcome.is_some()
        || game.table.is_called_off()
        || game.table.stopped_by().is_some_and(|problem| problem.code == Code::LobbyClosed)
}

/// Whether every other player is at the other end of a link.
fn has_company(game: &GameView) -> bool {
    game.table.network.as_ref().is_some_and(|network| network.path.is_some())
        && game.table.seats.iter().all(|seat| seat.taken && seat.present)
}

fn join_request(game: &GameView) -> Option<&JoinRequestView> {
    game.table.network.as_ref()?.join_requests.first()
}

fn lacks_invite(game: &GameView) -> bool {
    let network = game.table.network.as_ref();
    !game.table.has_started()
        && network.is_some_and(|it| it.link == LinkStatus::Hosting && it.invite.is_none())
}

async fn due(time: Option<Instant>) -> Option<()> {
    sleep_until(time?).await;
    Some(())
}
