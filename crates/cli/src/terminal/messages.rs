//! Seeing that a script's messages go with its move, and that none is left behind at the exit.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::{Instant, timeout, timeout_at};
use uttt_api::{Action, GameView, Request};

use super::{
    MAIL_WAIT, Terminal, has_company, is_over,
    moves::{self, Line},
};
use crate::input::Lines;

/// How long a game that has ended waits for a next line, which may be a last word.
const LAST_WORD_WAIT: Duration = Duration::from_millis(100);
/// How long a command that is leaving waits for a link to deliver its messages.
const RECEIPT_WAIT: Duration = Duration::from_secs(5);

impl Terminal {
    /// By post a move leaves at once, so the messages that follow it are sent first, and share its letter.
    pub(super) fn put_messages_before_move(&mut self, game: &GameView) {
        let is_click_next = matches!(self.ahead.front(), Some(Line::Action(Action::Click { .. })));
        let is_message_after = matches!(self.ahead.get(1), Some(Line::Say(_)));
        if is_click_next && is_message_after && game.table.post.is_some() {
            self.ahead.swap(0, 1);
        }
    }

    /// Sends what was said after the last move, and reads what has been said since.
    pub(super) async fn finish_messages(
        &mut self,
        lines: Option<&mut Lines>,
        game: &mut GameView,
    ) -> Result<()> {
        if game.table.messages.is_none() {
            return Ok(());
        }
        if is_over(game) && !self.is_leaving {
            if let Some(lines) = lines {
                self.say_last_words(lines, game).await;
            }
            let has_read =
                |game: &GameView| has_company(game) || game.table.post.is_none_or(|post| post.has_read);
            self.follow_until(has_read, MAIL_WAIT, game).await?;
        }
        let is_leaving = self.is_leaving;
        let is_received = |game: &GameView| {
            let may_link = game.table.post.is_none() && game.table.has_started() && !is_leaving;
            !has_company(game) && !may_link
                || game.table.messages.as_ref().is_none_or(|messages| messages.unreceived == 0)
        };
        self.follow_until(is_received, RECEIPT_WAIT, game).await?;
        // A paused app keeps new messages unread, so each is printed by this run or by the next.
        self.ask(Request::Pause);
        self.follow_until(|_| true, RECEIPT_WAIT, game).await
    }

    async fn say_last_words(&mut self, lines: &mut Lines, game: &GameView) {
        loop {
            let line = match self.ahead.pop_front() {
                Some(line) => line,
                None => match timeout(LAST_WORD_WAIT, lines.recv()).await {
                    Ok(Some(line)) => moves::read(line),
                    Ok(None) | Err(_) => return,
                },
            };
            if !matches!(line, Line::Say(_) | Line::Messages) {
                return;
            }
            self.on_line(line, game);
        }
    }

    /// Prints events until every request is answered and `holds` is true, or `wait` has passed.
    async fn follow_until(
        &mut self,
        holds: impl Fn(&GameView) -> bool,
        wait: Duration,
        game: &mut GameView,
    ) -> Result<()> {
        let gives_up_at = Instant::now() + wait;
        while self.requests_out > 0 || !holds(game) {
            let Ok(event) = timeout_at(gives_up_at, self.events.recv()).await else { break };
            self.on_event(event.context("the app has stopped")?, game)?;
            self.report(game)?;
        }
        Ok(())
    }
}
