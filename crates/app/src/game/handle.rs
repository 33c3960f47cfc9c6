//! The router's end of a game's task.

use std::sync::Arc;

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc, oneshot},
    task::JoinHandle,
};
use uttt_api::{Action, Code, Problem, Reaction};
use uttt_net::Route;
use uttt_protocol::{PlayerKey, wire::MatchMessage};

use super::{Context, Standing, Task};
use crate::saved::Game;

/// Messages past these are dropped, and honest peers send them again. Players have their own
/// queue, so that nobody else can crowd them out.
const QUEUED_MESSAGES: usize = 128;

/// What the player asks of a game.
pub(crate) enum Command {
    Show,
    Hide,
    Act(Action),
    Admit(PlayerKey, bool),
    React(Reaction),
    Abandon,
    GoOnline,
    Hint,
}

pub(crate) enum Input {
    Command(Command, oneshot::Sender<Result<(), Problem>>),
    Linked(PlayerKey, Route),
    Unlinked(PlayerKey),
    Incompatible(PlayerKey),
    Message(PlayerKey, Box<MatchMessage>, OwnedSemaphorePermit),
}

pub(crate) struct Handle {
    inputs: mpsc::UnboundedSender<Input>,
    task: JoinHandle<()>,
    players_queue: Arc<Semaphore>,
    others_queue: Arc<Semaphore>,
    pub is_network: bool,
    /// Whether it has been played or opened in the last few days.
    pub is_recent: bool,
    pub standing: Standing,
}

impl Handle {
    pub fn spawn(game: Game, context: Context) -> Self {
        let (inputs, inbox) = mpsc::unbounded_channel();
        let (is_network, is_recent) = (context.network.is_some(), game.is_recent());
        let task = Task::new(game, context);
        Self {
            inputs,
            is_network,
            is_recent,
            standing: task.current_standing(),
            task: tokio::spawn(task.run(inbox)),
            players_queue: Arc::new(Semaphore::new(QUEUED_MESSAGES)),
            others_queue: Arc::new(Semaphore::new(QUEUED_MESSAGES)),
        }
    }

    /// Returns once the command's effects are saved and emitted.
    pub async fn command(&self, command: Command) -> Result<(), Problem> {
        let (reply, replied) = oneshot::channel();
        self.tell(Input::Command(command, reply));
        replied.await.unwrap_or(Err(Code::NoOpenGame.into()))
    }

    pub fn tell(&self, input: Input) {
        self.inputs.send(input).ok();
    }

    pub fn deliver(&self, from: PlayerKey, message: MatchMessage) {
        let queue =
            if self.standing.opponents.contains(&from) { &self.players_queue } else { &self.others_queue };
        if let Ok(place) = queue.clone().try_acquire_owned() {
            self.tell(Input::Message(from, Box::new(message), place));
        }
    }

    /// Returns once the task has dealt with all that it was sent.
    pub async fn stop(self) {
        drop(self.inputs);
        self.task.await.ok();
    }
}
