//! Which walk through Kademlia to make, and when. One can cost a megabyte, so there is one at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use libp2p::PeerId;
use tokio::time::Instant;

use crate::{
    plan::Topic,
    retry::{Pace, Retry},
};

const SHORTEST_WAIT: Duration = Duration::from_secs(4);
/// Nobody can reach a host until its walks have worked.
const FOR_A_HOST: Pace = Pace::doubling(SHORTEST_WAIT, Duration::from_secs(10 * 60));
const FOR_A_GUEST: Pace = Pace::doubling(SHORTEST_WAIT, Duration::from_secs(60 * 60));
/// The relays that are known for a peer get this long before it is looked up.
const HEAD_START: Duration = Duration::from_secs(2);
/// Past this many answers, each puts a guest's next walk off, so that a large network costs it no more.
const FREE_ANSWERS: u32 = 8;
const WAIT_PER_ANSWER: Duration = Duration::from_secs(120);
/// libp2p counts a record as published before it is sent, so once is not known to be enough.
const PUBLICATIONS: u8 = 2;
const PUBLICATIONS_APART: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Errand {
    /// Meeting nodes that may be relays.
    Roam,
    Publish(Topic),
    Find(PeerId, Topic),
}

struct Task {
    retry: Retry,
    is_running: bool,
    publications: u8,
}

impl Task {
    fn new(errand: Errand, now: Instant) -> Self {
        let retry = match errand {
            Errand::Find(..) => Retry::at(now + HEAD_START, FOR_A_GUEST),
            Errand::Roam | Errand::Publish(_) => Retry::at(now, FOR_A_HOST),
        };
        Self { retry, is_running: false, publications: 0 }
    }
}

#[derive(Default)]
pub(super) struct Walks(BTreeMap<Errand, Task>);

impl Walks {
    pub fn want(&mut self, errands: &BTreeSet<Errand>, now: Instant) {
        self.0.retain(|errand, _| errands.contains(errand));
        for errand in errands {
            self.0.entry(*errand).or_insert_with(|| Task::new(*errand, now));
        }
    }

    pub fn wanted(&self) -> impl Iterator<Item = Errand> {
        self.0.keys().copied()
    }

    /// The walk that has been started, if it has not ended and is still wanted.
    pub fn running(&self) -> Option<Errand> {
        self.0.iter().find(|(_, task)| task.is_running).map(|(errand, _)| *errand)
    }

    pub fn is_any_due(&self, now: Instant) -> bool {
        self.longest_due(now).is_some()
    }

    pub fn start_next(&mut self, now: Instant) -> Option<Errand> {
        let errand = self.longest_due(now).filter(|_| self.running().is_none())?;
        let task = self.0.get_mut(&errand)?;
        task.is_running = task.retry.take(now);
        Some(errand)
    }

    /// `answers` is from how many nodes, or zero if the walk failed.
    pub fn ended(&mut self, answers: u32, now: Instant) {
        let Some((errand, task)) = self.0.iter_mut().find(|(_, task)| task.is_running) else { return };
        task.is_running = false;
        let wait = match errand {
            Errand::Publish(_) if answers > 0 => {
                task.publications += 1;
                PUBLICATIONS_APART
            }
            Errand::Find(..) => {
                (WAIT_PER_ANSWER * answers.saturating_sub(FREE_ANSWERS)).min(FOR_A_GUEST.longest)
            }
            _ => Duration::ZERO,
        };
        task.retry.wait_until(now + wait);
    }

    /// This device's circuits have changed, so what it has published is stale.
    pub fn publish_again(&mut self, now: Instant) {
        for (errand, task) in self.0.iter_mut().filter(|(errand, _)| matches!(errand, Errand::Publish(_))) {
            *task = Task::new(*errand, now);
        }
    }

    /// Gives up the walk that is running, and makes all that is not done due at once.
    pub fn hurry(&mut self, now: Instant) {
        for task in self.0.values_mut() {
            task.is_running = false;
            task.retry.skip_wait(now);
        }
    }

    /// Starts the backing off over.
    pub fn start_over(&mut self, now: Instant) {
        for (errand, task) in &mut self.0 {
            task.retry = Task::new(*errand, now).retry;
        }
    }

    fn longest_due(&self, now: Instant) -> Option<Errand> {
        let due = self.0.iter().filter(|(_, t)| t.publications < PUBLICATIONS && !t.retry.is_waiting(now));
        due.min_by_key(|(_, task)| task.retry.next()).map(|(errand, _)| *errand)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanting(errands: &[Errand], now: Instant) -> Walks {
        let mut walks = Walks::default();
        walks.want(&errands.iter().copied().collect(), now);
        walks
    }

    /// The seconds of an hour at which a walk starts, if each ends at once with these `answers`.
    fn starts(walks: &mut Walks, start: Instant, answers: u32) -> Vec<u64> {
        let walks_at = |&second: &u64| {
            let now = start + Duration::from_secs(second);
            walks.start_next(now).inspect(|_| walks.ended(answers, now)).is_some()
        };
        (0..3600).filter(walks_at).collect()
    }

    #[test]
    fn a_guest_walks_ever_more_rarely_and_once_an_hour_in_a_large_network() {
        let (find, now) = (Errand::Find(PeerId::random(), [0; 32]), Instant::now());
        assert_eq!(starts(&mut wanting(&[find], now), now, 3), [2, 6, 14, 30, 62, 126, 254, 510, 1022, 2046]);
        assert_eq!(starts(&mut wanting(&[find], now), now, 20), [2, 1442, 2886]);
        assert_eq!(starts(&mut wanting(&[find], now), now, 60), [2]);
    }

    #[test]
    fn a_record_is_published_twice_and_again_after_a_change() {
        let now = Instant::now();
        let mut walks = wanting(&[Errand::Publish([0; 32])], now);
        assert_eq!(starts(&mut walks, now, 20), [0, 20]);
        let later = now + Duration::from_secs(3600);
        walks.publish_again(later);
        assert!(starts(&mut walks, later, 0).len() > 2, "a walk that nobody answers does not count");
    }

    #[test]
    fn errands_take_turns_and_one_that_is_no_longer_wanted_makes_way() {
        let start = Instant::now();
        let errands = [Errand::Roam, Errand::Publish([0; 32]), Errand::Find(PeerId::random(), [0; 32])];
        let mut walks = wanting(&errands, start);
        for (errand, minute) in errands.into_iter().zip(1..) {
            let now = start + Duration::from_secs(60 * minute);
            walks.ended(0, now);
            assert_eq!([walks.start_next(now), walks.start_next(now)], [Some(errand), None]);
        }
        let now = start + Duration::from_secs(200);
        walks.want(&[Errand::Roam].into(), now);
        assert_eq!(walks.start_next(now), Some(Errand::Roam));
    }
}
