//! What the referee must know once a player is on an old copy, or on two phones.

use std::collections::BTreeSet;

use uttt_api::{Code, Event, Request};
use uttt_protocol::PlayerKey;

use super::Referee;

#[derive(Default)]
pub struct Copies {
    /// Whether the test has done something after which no app could prevent a fork.
    pub may_fork: bool,
    restored: BTreeSet<PlayerKey>,
    /// The phones that have said that their seats have moved, and have not been asked to take them back.
    stood_down: BTreeSet<usize>,
}

impl Copies {
    pub fn are_about(&self) -> bool {
        !self.restored.is_empty()
    }

    pub fn is_restored(&self, key: PlayerKey) -> bool {
        self.restored.contains(&key)
    }

    pub fn has_stood_down(&self, index: usize) -> bool {
        self.stood_down.contains(&index)
    }

    pub(super) fn on_request(&mut self, index: usize, request: &Request) {
        if matches!(request, Request::TakeSeatsBack | Request::RestoreBackup) {
            self.stood_down.remove(&index);
        }
    }

    pub(super) fn on_event(&mut self, index: usize, event: &Event) {
        let problem = match event {
            Event::Problem { problem } => Some(problem),
            Event::Opened { game } => game.table.stopped_by(),
            Event::Updated { table, .. } => table.stopped_by(),
            _ => None,
        };
        if problem.is_some_and(|problem| problem.code == Code::SeatsMoved) {
            self.stood_down.insert(index);
        }
    }
}

impl Referee {
    pub fn on_restored(&mut self, index: usize, key: PlayerKey) {
        self.count("restores");
        self.keys[index] = key;
        self.channels.retain(|(phone, _), _| *phone != index);
        self.copies.restored.insert(key);
        self.copies.stood_down.remove(&index);
    }
}
