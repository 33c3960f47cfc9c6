//! Printing what is new in a game, for a person or as JSON.

use anyhow::Result;
use serde_json::json;
use uttt_api::{Action, GameView, LinkStatus, NetworkView, Path, Reaction, Request};

use super::{Table, draw};
use crate::output::{say, warn};

/// What has been printed already.
#[derive(Default)]
pub struct Printed {
    clicks: usize,
    /// Whether the invite named a relay.
    invite: Option<bool>,
    doubts_invite: bool,
    /// What the link for a browser had before its `#`.
    page: String,
    /// The sentence about the link.
    link: String,
    path: Option<Path>,
    /// The position and the headline last drawn.
    board: Option<(u32, String)>,
    question: Option<String>,
    can_claim: bool,
    end: bool,
}

/// Whether `value` differs from `last`, which it replaces.
fn is_new<T: PartialEq>(last: &mut T, value: T) -> bool {
    std::mem::replace(last, value) != *last
}

impl Table {
    pub(super) fn report(&mut self, game: &GameView) -> Result<()> {
        self.report_clicks(game)?;
        self.report_invite(game)?;
        self.report_link()?;
        if self.requests_out == 0
            && std::mem::take(&mut self.printed.doubts_invite)
            && self.post.is_none_or(|post| post.reached == 0)
        {
            warn(self.words.get("invite-no-relay"));
        }
        if !self.options.json {
            return self.report_to_person(game);
        }
        let online = game.table.network.as_ref().filter(|network| network.reach.online);
        if let Some(network) = online.filter(|network| is_new(&mut self.printed.path, network.path)) {
            say(json!({"path": network.path}))?;
        }
        if is_new(&mut self.printed.can_claim, self.clocks.can_claim) {
            say(json!({"canClaim": self.clocks.can_claim}))?;
        }
        match game.table.outcome {
            Some(outcome) if is_new(&mut self.printed.end, true) => {
                let mut end = json!({"winner": outcome.winner, "hash": game.table.hash});
                if let Some(seat) = self.clocks.out_of_time {
                    end["lostOnTime"] = seat.into();
                }
                say(end)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn report_clicks(&mut self, game: &GameView) -> Result<()> {
        let printed = std::mem::replace(&mut self.printed.clicks, game.clicks.len());
        if !self.options.json {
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

    fn report_invite(&mut self, game: &GameView) -> Result<()> {
        let Some(network) = game.table.network.as_ref().filter(|_| !game.table.has_started()) else {
            return Ok(());
        };
        let names_relay = Some(network.reach.relays > 0);
        let Some(invite) = network.invite.as_ref().filter(|_| names_relay > self.printed.invite) else {
            return Ok(());
        };
        self.printed.invite = names_relay;
        // The link, and what the mailboxes have answered, follow the invite. They are in once this is.
        self.ask(Request::Ping);
        self.printed.doubts_invite = network.reach.online && network.reach.relays == 0;
        if self.options.json {
            return say(json!({"invite": invite}));
        }
        say(format_args!("{}\n{invite}\n{}", self.words.get("terminal-invite"), draw::qr_code(invite)))
    }

    fn report_link(&mut self) -> Result<()> {
        let Some(link) = &self.link else { return Ok(()) };
        if !is_new(&mut self.printed.page, link.split('#').next().unwrap_or_default().to_owned()) {
            return Ok(());
        }
        if self.options.json {
            return say(json!({"link": link}));
        }
        say(format_args!("{}\n{link}\n{}", self.words.get("terminal-link"), draw::qr_code(link)))
    }

    fn report_to_person(&mut self, game: &GameView) -> Result<()> {
        let (words, network) = (&self.words, game.table.network.as_ref());
        let is_unlinked =
            |network: &NetworkView| matches!(network.link, LinkStatus::Connecting | LinkStatus::Reconnecting);
        let link = network.map(|network| match self.post {
            Some(_) if is_unlinked(network) => words.get("post-ready"),
            _ => words.link(network),
        });
        if let Some(link) = link.filter(|link| is_new(&mut self.printed.link, link.clone())) {
            say(link)?;
        }
        let (mut state, mut headline) = (game.state.clone(), words.headline(game));
        // By post, a guest's act stays pending for as long as the host is away.
        if let (Some(pending), true) =
            (game.table.pending, self.post.is_some() && network.is_some_and(is_unlinked))
        {
            let is_shown = matches!(pending, Action::Click { tile_id } if state.click(tile_id).is_ok());
            headline = if is_shown { words.get("terminal-unconfirmed") } else { words.unsent(&game.table) };
        }
        if game.table.has_started()
            && is_new(&mut self.printed.board, Some((state.moves(), headline.clone())))
        {
            say(format_args!("\n{}\n{}", words.settings(game.state.settings()), draw::board(&state, words)))?;
            let times = self.clocks.left_ms.iter().zip(0..).map(|(&ms, seat)| {
                format!("{} {}", words.seat(&game.table, seat), uttt_words::clock_face(ms))
            });
            if let Some(line) = times.reduce(|line, time| format!("{line} · {time}")) {
                say(line)?;
            }
            let is_asked = game.is_my_turn() && !self.options.auto;
            let detail = match game.table.outcome {
                Some(_) => {
                    words.lost_on_time(&game.table, &self.clocks).unwrap_or_else(|| words.detail(game))
                }
                None if is_asked => words.get("terminal-prompt"),
                None => String::new(),
            };
            say(if detail.is_empty() { headline } else { format!("{headline} · {detail}") })?;
        }
        if is_new(&mut self.printed.can_claim, self.clocks.can_claim) && self.clocks.can_claim {
            say(words.get("terminal-claim"))?;
        }
        let knock = network.and_then(|network| network.join_requests.first()).map(|knock| words.knock(knock));
        let offer = game
            .table
            .offer
            .as_ref()
            .filter(|offer| game.table.my_seat().is_some_and(|me| offer.awaiting.contains(&me)));
        let question = knock.or(offer.map(|offer| words.offer(&game.table, offer)));
        match (is_new(&mut self.printed.question, question.clone()), question) {
            (true, Some(question)) => say(format_args!("{question}. {}", words.get("terminal-answer"))),
            _ => Ok(()),
        }
    }

    pub(super) fn report_reaction(&self, game: &GameView, seat: u8, reaction: Reaction) -> Result<()> {
        if self.options.json {
            return say(json!({"seat": seat, "reaction": reaction}));
        }
        say(format_args!("{}: {}", self.words.seat(&game.table, seat), self.words.reaction(reaction)))
    }

    pub(super) fn say_farewell(&self, game: &GameView) -> Result<()> {
        match game.table.stopped_by() {
            _ if game.table.outcome.is_some() => {}
            Some(problem) => warn(self.words.problem(problem)),
            None if self.options.json => {}
            None => say(self.words.get("terminal-saved"))?,
        }
        if let (Some(post), false) = (self.post, self.options.json || game.is_my_turn()) {
            let delivery = self.words.delivery(post.delivery);
            say(self.words.with("terminal-delivery", [("delivery", delivery.into())]))?;
        }
        if let (Some(Action::Click { tile_id }), None) = (self.held, game.table.outcome) {
            warn(self.words.with("terminal-unplayed", [("tile", tile_id.to_string().into())]));
        }
        Ok(())
    }
}
