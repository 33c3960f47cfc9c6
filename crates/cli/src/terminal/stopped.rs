//! The last words about a match that has stopped.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::{Instant, timeout_at};
use uttt_api::{Code, GameView, Problem};

use super::Terminal;

/// How long a match that has forked waits to hear which position the others share with it.
const BRANCH_WAIT: Duration = Duration::from_secs(2);

impl Terminal {
    /// Gives the reason, and the command that goes on from there.
    pub(super) async fn explain_stop(&mut self, mut problem: Problem, game: &mut GameView) -> Result<String> {
        let gives_up_at = Instant::now() + BRANCH_WAIT;
        while has_diverged(&problem)
            && let Ok(event) = timeout_at(gives_up_at, self.events.recv()).await
        {
            self.on_event(event.context("the app has stopped")?, game)?;
            problem = game.table.stopped_by().cloned().unwrap_or(problem);
        }
        // By post, the other players learn of a fork only from this device's letter.
        if has_diverged(&problem) || problem.code == Code::Forked {
            self.see_posted(game).await?;
        }
        let reason = self.words.problem(&problem);
        Ok(match problem.code {
            Code::SeatsMoved => format!("{reason} {}", self.words.get("terminal-take-back")),
            Code::Forked => format!("{reason} {}", self.words.get("terminal-forked")),
            _ => reason,
        })
    }
}

fn has_diverged(problem: &Problem) -> bool {
    problem.values.get("fault").is_some_and(|fault| fault == "diverged")
}
