//! Which Kademlia query to run, and when. One can cost a megabyte, so there is one at a time.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use libp2p::PeerId;
use tokio::time::Instant;

use crate::{
    plan::Topic,
    retry::{Backoff, Retry},
};

const SHORTEST_WAIT: Duration = Duration::from_secs(4);
/// Nobody can reach a host until its queries have worked.
const FOR_A_HOST: Backoff = Backoff::doubling(SHORTEST_WAIT, Duration::from_secs(10 * 60));
const FOR_A_GUEST: Backoff = Backoff::doubling(SHORTEST_WAIT, Duration::from_secs(60 * 60));
/// The relays that are known for a peer get this long before it is looked up.
const HEAD_START: Duration = Duration::from_secs(2);
/// Past this many answers, each puts a guest's next query off, so that a large network costs it no more.
const FREE_ANSWERS: u32 = 8;
const WAIT_PER_ANSWER: Duration = Duration::from_secs(120);
/// libp2p counts a record as published before it is sent, so once is not known to be enough.
const PUBLICATIONS: u8 = 2;
const PUBLICATIONS_APART: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum QueryKind {
    /// Meeting nodes that may be relays.
    FindRelays,
    Publish(Topic),
    FindHost(PeerId, Topic),
}

struct Task {
    retry: Retry,
    is_running: bool,
    publications: u8,
}

impl Task {
    fn new(kind: QueryKind, now: Instant) -> Self {
        let retry = match kind {
            QueryKind::FindHost(..) => Retry::at(now + HEAD_START, FOR_A_GUEST),
            QueryKind::FindRelays | QueryKind::Publish(_) => Retry::at(now, FOR_A_HOST),
        };
        Self { retry, is_running: false, publications: 0 }
    }
}

#[derive(Default)]
pub(super) struct QuerySchedule(BTreeMap<QueryKind, Task>);

impl QuerySchedule {
    pub fn want(&mut self, queries: &BTreeSet<QueryKind>, now: Instant) {
        self.0.retain(|kind, _| queries.contains(kind));
        for kind in queries {
            self.0.entry(*kind).or_insert_with(|| Task::new(*kind, now));
        }
    }

    pub fn wanted(&self) -> impl Iterator<Item = QueryKind> {
        self.0.keys().copied()
    }

    /// The query that has been started, if it has not ended and is still wanted.
    pub fn running(&self) -> Option<QueryKind> {
        self.0.iter().find(|(_, task)| task.is_running).map(|(kind, _)| *kind)
    }

    pub fn is_any_due(&self, now: Instant) -> bool {
        self.longest_due(now).is_some()
    }

    pub fn start_next(&mut self, now: Instant) -> Option<QueryKind> {
        if self.running().is_some() {
            return None;
        }
        let kind = self.longest_due(now)?;
        let task = self.0.get_mut(&kind)?;
        task.is_running = task.retry.take(now);
        Some(kind)
    }

    /// `answers` is from how many nodes, or zero if the query failed.
    pub fn ended(&mut self, answers: u32, now: Instant) {
        let Some((kind, task)) = self.0.iter_mut().find(|(_, task)| task.is_running) else { return };
        task.is_running = false;
        let wait = match kind {
            QueryKind::Publish(_) if answers > 0 => {
                task.publications += 1;
                PUBLICATIONS_APART
            }
            QueryKind::FindHost(..) => {
                (WAIT_PER_ANSWER * answers.saturating_sub(FREE_ANSWERS)).min(FOR_A_GUEST.longest)
            }
            _ => Duration::ZERO,
        };
        task.retry.wait_until(now + wait);
    }

    /// This device's circuits have changed, so what it has published is stale.
    pub fn publish_again(&mut self, now: Instant) {
        for (kind, task) in self.0.iter_mut().filter(|(kind, _)| matches!(kind, QueryKind::Publish(_))) {
            *task = Task::new(*kind, now);
        }
    }

    /// Gives up the query that is running, and makes all that is not done due at once.
    pub fn hurry(&mut self, now: Instant) {
        for task in self.0.values_mut() {
            task.is_running = false;
            task.retry.skip_wait(now);
        }
    }

    /// Starts the backing off over.
    pub fn start_over(&mut self, now: Instant) {
        for (kind, task) in &mut self.0 {
            task.retry = Task::new(*kind, now).retry;
        }
    }

    fn longest_due(&self, now: Instant) -> Option<QueryKind> {
        let due = self.0.iter().filter(|(_, t)| t.publications < PUBLICATIONS && !t.retry.is_waiting(now));
        due.min_by_key(|(_, task)| task.retry.next()).map(|(kind, _)| *kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wanting(queries: &[QueryKind], now: Instant) -> QuerySchedule {
        let mut schedule = QuerySchedule::default();
        schedule.want(&queries.iter().copied().collect(), now);
        schedule
    }

    /// The seconds of an hour at which a query starts, if each ends at once with these `answers`.
    fn starts(schedule: &mut QuerySchedule, start: Instant, answers: u32) -> Vec<u64> {
        let starts_at = |&second: &u64| {
            let now = start + Duration::from_secs(second);
            schedule.start_next(now).inspect(|_| schedule.ended(answers, now)).is_some()
        };
        (0..3600).filter(starts_at).collect()
    }

    #[test]
    fn a_guest_queries_ever_more_rarely_and_once_an_hour_in_a_large_network() {
        let find = QueryKind::FindHost(PeerId::random(), [0; 32]);
        let now = Instant::now();
        assert_eq!(starts(&mut wanting(&[find], now), now, 3), [2, 6, 14, 30, 62, 126, 254, 510, 1022, 2046]);
        assert_eq!(starts(&mut wanting(&[find], now), now, 20), [2, 1442, 2886]);
        assert_eq!(starts(&mut wanting(&[find], now), now, 60), [2]);
    }

    #[test]
    fn a_record_is_published_twice_and_again_after_a_change() {
        let now = Instant::now();
        let mut schedule = wanting(&[QueryKind::Publish([0; 32])], now);
        assert_eq!(starts(&mut schedule, now, 20), [0, 20]);
        let later = now + Duration::from_secs(3600);
        schedule.publish_again(later);
        assert!(starts(&mut schedule, later, 0).len() > 2, "a query that nobody answers does not count");
    }

    #[test]
    fn queries_take_turns_and_one_that_is_no_longer_wanted_makes_way() {
        let start = Instant::now();
        let queries = [
            QueryKind::FindRelays,
            QueryKind::Publish([0; 32]),
            QueryKind::FindHost(PeerId::random(), [0; 32]),
        ];
        let mut schedule = wanting(&queries, start);
        for (kind, minute) in queries.into_iter().zip(1..) {
            let now = start + Duration::from_secs(60 * minute);
            schedule.ended(0, now);
            assert_eq!([schedule.start_next(now), schedule.start_next(now)], [Some(kind), None]);
        }
        let now = start + Duration::from_secs(200);
        schedule.want(&[QueryKind::FindRelays].into(), now);
        assert_eq!(schedule.start_next(now), Some(QueryKind::FindRelays));
    }
}
