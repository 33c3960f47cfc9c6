//! Printing what is new in a game, for a person or as JSON.

use std::time::UNIX_EPOCH;

use anyhow::Result;
use serde_json::json;
use uttt_api::{Action, EndReason, GameView, MessageView, Outcome, Path, Progress, Reaction};
use uttt_words::Words;

use super::draw;
use crate::{
    args::PlayArgs,
    output::{say, warn},
};

pub struct Printer {
    words: Words,
    is_json: bool,
    /// Whether nobody is typing moves.
    is_auto: bool,
    printed: Printed,
}

/// What has been printed already.
#[derive(Default)]
struct Printed {
    clicks: usize,
    /// Whether the invite named a relay.
    invite: Option<bool>,
    /// What the invite's address for a browser had before its `#`.
    site: String,
    /// The sentence about the link.
    link: String,
    path: Option<Path>,
    /// The position and the headline last drawn.
    board: Option<(u32, String)>,
    question: Option<String>,
    can_claim: bool,
    can_end: bool,
    no_result: Option<Progress>,
    has_said_last_moved: bool,
    end: Option<Outcome>,
    trouble: Option<String>,
    older_apps: Vec<String>,
}

/// Whether `value` differs from `last`, which it replaces.
fn is_new<T: PartialEq>(last: &mut T, value: T) -> bool {
    std::mem::replace(last, value) != *last
}

impl Printer {
    pub fn new(options: &PlayArgs) -> Self {
        Self {
            words: Words::of_system(),
            is_json: options.json,
            is_auto: options.auto,
            printed: Printed::default(),
        }
    }

    pub fn game(&mut self, game: &GameView) -> Result<()> {
        self.invite_url(game)?;
        if is_new(&mut self.printed.trouble, self.words.trouble_about(&game.table.status))
            && let Some(trouble) = &self.printed.trouble
        {
            warn(trouble);
        }
        if game.table.messages.as_ref().is_some_and(|messages| messages.sent > 0)
            && is_new(&mut self.printed.older_apps, self.words.older_apps(&game.table))
        {
            self.printed.older_apps.iter().for_each(warn);
        }
        self.stopping(game)?;
        if self.is_json { self.table_as_json(game) } else { self.table_for_person(game) }
    }

    /// When the match last moved, whether it can be ended with no result, and whether it has been.
    fn stopping(&mut self, game: &GameView) -> Result<()> {
        let Some(stopping) = game.table.stopping else { return Ok(()) };
        if is_new(&mut self.printed.has_said_last_moved, true) && !self.is_json && game.table.is_running() {
            let now = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64);
            say(self.words.last_moved(stopping.last_moved, now))?;
        }
        if is_new(&mut self.printed.can_end, stopping.can_end) {
            // Where the game can be claimed, `canClaim` says it.
            if self.is_json && game.table.options.clock.is_none() {
                say(json!({"canEnd": stopping.can_end}))?;
            } else if !self.is_json && stopping.can_end {
                say(self.words.get("terminal-end"))?;
            }
        }
        let no_result = game.table.is_called_off().then(|| game.table.status.progress.clone());
        if !is_new(&mut self.printed.no_result, no_result) {
            return Ok(());
        }
        match self.printed.no_result {
            Some(Progress::NoResult { by, carried_on }) if self.is_json => {
                say(json!({"noResult": true, "by": by, "carriedOn": carried_on}))
            }
            None if self.is_json => say(json!({"noResult": false})),
            None => say(self.words.get("end-failed")),
            Some(_) => Ok(()),
        }
    }

    fn table_as_json(&mut self, game: &GameView) -> Result<()> {
        if let Some(network) = &game.table.network
            && network.reach.online
            && is_new(&mut self.printed.path, network.path)
        {
            say(json!({"path": network.path}))?;
        }
        if is_new(&mut self.printed.can_claim, can_claim(game)) {
            say(json!({"canClaim": can_claim(game)}))?;
        }
        // A host that is there confirms an ending in a moment, and only then is its hash certain.
        if game.table.pending.is_none() {
            self.end_as_json(game)?;
        }
        Ok(())
    }

    fn end_as_json(&mut self, game: &GameView) -> Result<()> {
        if is_new(&mut self.printed.end, game.table.outcome)
            && let Some(outcome) = game.table.outcome
        {
            let mut end = json!({"winner": outcome.winner, "hash": game.table.hash});
            if let EndReason::Time { seat, .. } = outcome.reason {
                end["lostOnTime"] = seat.into();
            }
            if let Some(loser) = outcome.loser {
                end["loser"] = loser.into();
            }
            say(end)?;
        }
        Ok(())
    }

    pub fn clicks(&mut self, game: &GameView) -> Result<()> {
        let printed = std::mem::replace(&mut self.printed.clicks, game.clicks.len());
        if !self.is_json {
            return Ok(());
        }
        if printed > game.clicks.len() {
            say(json!({"takenBack": printed - game.clicks.len()}))?;
        }
        game.clicks
            .iter()
            .zip(1..)
            .skip(printed)
            .try_for_each(|(tile, seq)| say(json!({"seq": seq, "tileId": tile})))
    }

    /// Prints the invite of an open lobby, and again if it gains a relay. Returns whether it did.
    pub fn invite(&mut self, game: &GameView) -> Result<bool> {
        let Some(network) = &game.table.network else { return Ok(false) };
        let Some(invite) = &network.invite else { return Ok(false) };
        let names_relay = network.reach.relays > 0;
        if game.table.has_started() || Some(names_relay) <= self.printed.invite {
            return Ok(false);
        }
        self.printed.invite = Some(names_relay);
        if self.is_json {
            say(json!({"invite": invite}))?;
        } else {
            say(format_args!("{}\n{invite}\n{}", self.words.get("terminal-invite"), draw::qr_code(invite)))?;
        }
        if network.reach.online && !names_relay && game.table.post.is_none_or(|post| post.reached == 0) {
            warn(self.words.get("invite-no-relay"));
        }
        Ok(true)
    }

    fn invite_url(&mut self, game: &GameView) -> Result<()> {
        let Some(url) = game.table.network.as_ref().and_then(|network| network.invite_url.as_ref()) else {
            return Ok(());
        };
        if !is_new(&mut self.printed.site, url.split('#').next().unwrap_or_default().to_owned()) {
            return Ok(());
        }
        if self.is_json {
            return say(json!({"link": url}));
        }
        say(format_args!("{}\n{url}\n{}", self.words.get("terminal-link"), draw::qr_code(url)))
    }

    fn table_for_person(&mut self, game: &GameView) -> Result<()> {
        let words = &self.words;
        let network = game.table.network.as_ref();
        let link = network.map(|network| words.connection(&game.table.status, network));
        if let Some(link) = link
            && is_new(&mut self.printed.link, link.clone())
        {
            say(link)?;
        }
        let state = &game.state;
        let headline = words.headline(game);
        if game.table.has_started()
            && is_new(&mut self.printed.board, Some((state.moves(), headline.clone())))
        {
            say(format_args!("\n{}\n{}", words.settings(game.state.settings()), draw::board(state, words)))?;
            let times = game.table.clocks.iter().flat_map(|clocks| {
                let faces = clocks.left_ms.iter().map(|&ms| words.clock_face(clocks.control, ms));
                faces.zip(0..).map(|(face, seat)| format!("{} {face}", words.seat(&game.table, seat)))
            });
            if let Some(line) = times.reduce(|line, time| format!("{line} · {time}")) {
                say(line)?;
            }
            let is_asked = game.is_my_turn() && !self.is_auto;
            let detail = match game.table.outcome {
                Some(_) => words.detail(game),
                None if is_asked => words.get("terminal-prompt"),
                None => String::new(),
            };
            say(if detail.is_empty() { headline } else { format!("{headline} · {detail}") })?;
        }
        if is_new(&mut self.printed.can_claim, can_claim(game)) && can_claim(game) {
            say(words.get("terminal-claim"))?;
        }
        let join_request = network
            .and_then(|network| network.join_requests.first())
            .map(|request| words.join_request(&request.name, request.watch));
        let offer = game
            .table
            .offer
            .as_ref()
            .filter(|offer| game.table.my_seat().is_some_and(|me| offer.awaiting.contains(&me)));
        let question = join_request.or(offer.map(|offer| words.offer(&game.table, offer)));
        if is_new(&mut self.printed.question, question.clone())
            && let Some(question) = question
        {
            say(format_args!("{question}. {}", words.get("terminal-answer")))?;
        }
        Ok(())
    }

    pub fn reaction(&self, game: &GameView, seat: u8, reaction: Reaction) -> Result<()> {
        if self.is_json {
            return say(json!({"seat": seat, "reaction": reaction}));
        }
        say(format_args!("{}: {}", self.words.seat(&game.table, seat), self.words.reaction(reaction)))
    }

    pub fn message(&self, game: &GameView, seat: u8, text: &str) -> Result<()> {
        if self.is_json {
            return say(json!({"seat": seat, "message": text}));
        }
        say(format_args!("{}: {text}", self.words.seat(&game.table, seat)))
    }

    pub fn history(&self, game: &GameView, messages: &[MessageView]) -> Result<()> {
        if self.is_json {
            return say(json!({"messages": messages}));
        }
        for message in messages {
            let mark = message.delivery.map(|delivery| format!(" ({})", self.words.delivery(delivery)));
            let text = self.words.message(&message.content) + &mark.unwrap_or_default();
            self.message(game, message.seat, &text)?;
        }
        Ok(())
    }

    /// `unplayed` is a click whose turn never came.
    pub fn farewell(&mut self, game: &GameView, unplayed: Option<Action>) -> Result<()> {
        if self.is_json {
            self.end_as_json(game)?;
        }
        match game.table.stopped_by() {
            _ if game.table.outcome.is_some() => {}
            Some(problem) if game.table.is_called_off() => warn(self.words.stopped(&game.table, problem)),
            Some(problem) => warn(self.words.problem(problem)),
            None if self.is_json => {}
            None => say(self.words.get("terminal-saved"))?,
        }
        if !self.is_json
            && let Some(delivery) = game.table.status.delivery
            && game.table.has_started()
        {
            let delivery = self.words.delivery(delivery);
            say(self.words.with("terminal-delivery", [("delivery", delivery.into())]))?;
        }
        if game.table.outcome.is_none()
            && let Some(Action::Click { tile_id }) = unplayed
        {
            warn(self.words.with("terminal-unplayed", [("tile", tile_id.to_string().into())]));
        }
        Ok(())
    }
}

fn can_claim(game: &GameView) -> bool {
    game.table.clocks.as_ref().is_some_and(|clocks| clocks.can_claim)
}
