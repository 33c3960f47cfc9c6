//! The computer's seats and hints in a local game. Its moves are ordinary clicks in the log.

use std::{pin::Pin, time::Duration};

use tokio::time::sleep;
use uttt_api::{Action, Code, Event, Problem};
use uttt_engine::{Analysis, Level};
use uttt_protocol::Act;
use uttt_rules::TileId;

use super::{Task, convert};
use crate::{problems, thinker};

const HINT_TIME: Duration = Duration::from_millis(600);

pub(super) enum Answer {
    Move(TileId),
    Hint(Analysis),
}

#[derive(Default)]
pub(super) struct Computer {
    thinking: Option<Pin<Box<dyn Future<Output = Option<Answer>> + Send + Sync>>>,
    /// The log's length when it last began on a move. One that could not be saved is not tried for ever.
    began_at: Option<u32>,
}

impl Computer {
    pub async fn answer(&mut self) -> Option<Answer> {
        let answer = self.thinking.as_mut()?.await;
        self.thinking = None;
        answer
    }
}

impl Task {
    fn level_in_turn(&self) -> Option<Level> {
        self.notes.computer(self.session.log().table().state().turn()).and_then(Level::new)
    }

    /// Starts on the computer's move if that is due, and stops while nobody is looking.
    pub(super) fn steer_computer(&mut self) {
        if self.shown.is_none() || self.context.surroundings.borrow().is_paused {
            self.computer = Computer::default();
            return;
        }
        let log = self.session.log();
        let level = self.level_in_turn().filter(|_| log.table().ending().is_none());
        if let Some(level) = level.filter(|_| self.computer.began_at != Some(log.seq())) {
            let state = log.table().state().clone();
            let choice = self.context.thinker.think(move |engine, stop| engine.choose(&state, level, stop));
            let pause = sleep(self.context.computer_pace);
            let thinking = async { tokio::join!(choice, pause).0?.map(Answer::Move) };
            self.computer = Computer { thinking: Some(Box::pin(thinking)), began_at: Some(log.seq()) };
        }
    }

    pub(super) fn on_answer(&mut self, answer: Answer) {
        match answer {
            Answer::Move(tile_id) => {
                self.act(Act::Click { tile_id }).unwrap_or_else(|p| self.context.events.problem(p))
            }
            Answer::Hint(analysis) => self.context.events.emit(Event::Hint {
                game: self.written.id.clone(),
                moves: self.session.log().table().state().moves(),
                verdict: thinker::verdict(&analysis),
            }),
        }
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), Problem> {
        let table = self.session.log().table();
        if table.ending().is_some() || self.level_in_turn().is_some() {
            return Err(if table.ending().is_some() { Code::GameOver } else { Code::NotYourTurn }.into());
        }
        if self.computer.thinking.is_some() {
            return Ok(());
        }
        let state = table.state().clone();
        let analysis =
            self.context.thinker.think(move |engine, stop| engine.analyse(&state, HINT_TIME, stop));
        self.computer.thinking = Some(Box::pin(async { analysis.await.map(Answer::Hint) }));
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        let table = self.session.log().table();
        let mut people =
            (0..table.state().settings().players()).filter(|&seat| self.notes.computer(seat).is_none());
        table.is_local() && people.any(|seat| table.last_click_of(seat).is_some())
    }

    /// A person's action. Undo and Redo step over the computer's turns.
    pub(super) fn take_action(&mut self, action: Action) -> Result<(), Problem> {
        let redo =
            |task: &Self| task.session.log().table().next_to_redo().map(|tile_id| Act::Click { tile_id });
        match action {
            Action::Undo if self.can_undo() => {
                self.act(Act::Undo)?;
                while self.level_in_turn().is_some() {
                    self.act(Act::Undo)?;
                }
            }
            Action::Undo if self.session.log().table().is_local() => {
                return Err(Code::NothingToTakeBack.into());
            }
            Action::Redo => {
                self.act(redo(self).ok_or(Code::NothingToRedo)?)?;
                while let Some(click) = redo(self).filter(|_| self.level_in_turn().is_some()) {
                    self.act(click)?;
                }
            }
            _ if self.level_in_turn().is_some() && self.session.log().table().ending().is_none() => {
                return Err(Code::NotYourTurn.into());
            }
            _ => self.act(convert::act(action)?)?,
        }
        self.computer = Computer::default();
        Ok(())
    }

    fn act(&mut self, act: Act) -> Result<(), Problem> {
        self.session.act(act, self.now()).map_err(problems::of_refusal)
    }
}
