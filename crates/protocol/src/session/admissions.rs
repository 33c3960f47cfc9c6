//! A host's join requests, and its answers to them.

use std::collections::VecDeque;

use uttt_sorted::SortedSet;

use crate::{Head, Name, PlayerKey, wire::MatchMessage};

const MAX_WAITING: usize = 4;
const MAX_ANSWERS_KEPT: usize = 64;

/// Someone without the invite who asks the host to be let in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JoinRequest {
    pub key: PlayerKey,
    pub name: Name,
    pub watch: bool,
}

#[derive(Default)]
pub(super) struct Admissions {
    waiting: Vec<Waiting>,
    answers: VecDeque<(PlayerKey, Answer)>,
}

/// A request, with what its latest hello said.
struct Waiting {
    request: JoinRequest,
    visit: u32,
    head: Head,
}

#[derive(Clone, Copy)]
enum Answer {
    MaySit,
    MayWatch,
    /// It holds for that visit only, so they can ask again.
    Declined {
        visit: u32,
    },
}

impl Admissions {
    pub fn requests(&self) -> impl Iterator<Item = &JoinRequest> {
        self.waiting.iter().map(|waiting| &waiting.request)
    }

    pub fn add(&mut self, request: JoinRequest, visit: u32, head: Head) {
        if let Some(known) = self.waiting.iter_mut().find(|known| known.request.key == request.key) {
            // What the host is being asked does not change under its finger.
            known.visit = visit;
            known.head = head;
        } else if self.waiting.len() < MAX_WAITING {
            self.waiting.push(Waiting { request, visit, head });
        }
    }

    pub fn forget(&mut self, key: &PlayerKey) {
        self.waiting.retain(|waiting| waiting.request.key != *key);
    }

    /// Records the answer, and returns the hello that was waiting for it.
    pub fn answer(&mut self, key: PlayerKey, accept: bool) -> Option<MatchMessage> {
        let index = self.waiting.iter().position(|waiting| waiting.request.key == key)?;
        let Waiting { request, visit, head } = self.waiting.remove(index);
        if self.answers.len() == MAX_ANSWERS_KEPT {
            // Strangers who keep asking must not push out those who were let in.
            let declined =
                self.answers.iter().position(|(_, answer)| matches!(answer, Answer::Declined { .. }));
            self.answers.remove(declined.unwrap_or(0));
        }
        let answer = match (accept, request.watch) {
            (true, false) => Answer::MaySit,
            (true, true) => Answer::MayWatch,
            (false, _) => Answer::Declined { visit },
        };
        self.answers.push_back((key, answer));
        Some(MatchMessage::Hello {
            visit,
            head,
            name: request.name,
            secret: None,
            watch: request.watch,
            support: Default::default(),
        })
    }

    pub fn accepted(&self) -> SortedSet<PlayerKey> {
        let accepted = self.answers.iter().filter(|(_, answer)| !matches!(answer, Answer::Declined { .. }));
        accepted.map(|(key, _)| *key).collect()
    }

    pub fn let_watch(&mut self, keys: &[PlayerKey]) {
        self.answers = keys.iter().take(MAX_ANSWERS_KEPT).map(|key| (*key, Answer::MayWatch)).collect();
    }

    /// `None` if `request` has not been answered.
    pub fn was_accepted(&self, request: &JoinRequest, visit: u32) -> Option<bool> {
        let mut answers = self.answers.iter().rev().filter(|(key, _)| *key == request.key);
        answers.find_map(|(_, answer)| match *answer {
            Answer::MaySit => Some(true),
            Answer::MayWatch => request.watch.then_some(true),
            Answer::Declined { visit: declined } => (declined == visit).then_some(false),
        })
    }
}
