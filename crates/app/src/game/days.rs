//! Days for each move. A turn runs from when its position was first in a mailbox or on its player's phone.
//!
//! Days outlast the app and the phone's uptime, so they go by dates, and a phone's date can be wrong. The mailboxes'
//! date is therefore used wherever there is one, and a claim that is early by the accused's own count is disputed.

use std::time::Duration;

use uttt_api::Due;
use uttt_protocol::{Act, Log, Table, mail::TurnDate};

use super::{arrival, context::GameContext};
use crate::{
    device::Device,
    driver::Now,
    saved::{Facts, TurnStart},
};

/// Two dates that differ by less are taken to agree.
const TOLERANCE_SECONDS: i64 = 10 * 60;

/// The date now, by both clocks.
#[derive(Clone, Copy)]
struct Today {
    now: Now,
    by_mailboxes: Option<i64>,
}

impl Today {
    fn of(device: &Device, now: Now) -> Self {
        Self { now, by_mailboxes: device.mailboxes.mailbox_date(now.uptime) }
    }

    fn best(self) -> i64 {
        self.by_mailboxes.unwrap_or(self.now.date)
    }

    fn seconds_since(self, start: TurnStart) -> i64 {
        let seconds = match (self.by_mailboxes, start.by_mailboxes) {
            (Some(now), Some(then)) => now.saturating_sub(then),
            _ => self.now.date.saturating_sub(start.by_phone),
        };
        seconds.max(0)
    }

    fn start(self, table: &Table, seconds_ago: i64) -> TurnStart {
        let by_mailboxes = self.by_mailboxes.map(|date| date.saturating_sub(seconds_ago));
        TurnStart {
            turn: table.turns(),
            disputes: table.disputes(),
            by_phone: self.now.date.saturating_sub(seconds_ago),
            by_mailboxes,
        }
    }
}

/// The turn in play, once it has begun.
pub(super) struct DaysTurn {
    start: TurnStart,
    limit: i64,
    elapsed: i64,
    is_theirs: bool,
    now: Now,
}

impl DaysTurn {
    /// From what is saved, so that a match need not be loaded.
    pub fn of(facts: &Facts<'_>, device: &Device, now: Now) -> Option<Self> {
        let limit = limit(facts)?;
        let table = facts.table();
        let start = facts.metadata.clock.began.filter(|start| start.turn == table.turns())?;
        let is_theirs = facts.my_seat().is_some_and(|seat| seat != table.state().turn());
        let elapsed = Today::of(device, now).seconds_since(start);
        (facts.phase.is_unfinished() && table.ending().is_none()).then_some(Self {
            start,
            limit,
            elapsed,
            is_theirs,
            now,
        })
    }

    pub fn left(&self) -> Duration {
        Duration::from_secs((self.limit - self.elapsed).try_into().unwrap_or(0))
    }

    pub fn due(&self) -> Due {
        let exact = self.now.date.saturating_add(self.limit - self.elapsed);
        // This one does not waver by a second from call to call.
        let steady = self.start.by_phone.saturating_add(self.limit);
        let at = if exact.abs_diff(steady) < 60 { steady } else { exact - exact.rem_euclid(60) };
        Due { at, is_near: self.elapsed >= self.near_after() }
    }

    fn near_after(&self) -> i64 {
        self.limit * 2 / 3
    }

    pub fn is_their_time_up(&self) -> bool {
        self.is_theirs && self.left().is_zero()
    }

    /// The moment after which the mail must have been read, for a claim.
    pub fn read_after(&self) -> Option<Duration> {
        self.is_theirs.then(|| {
            Duration::from_secs(self.now.uptime.as_secs().saturating_add_signed(self.limit - self.elapsed))
        })
    }

    /// When the status will next change.
    pub fn deadline(&self) -> Option<Duration> {
        let next = [self.near_after(), self.limit].into_iter().find(|&seconds| seconds > self.elapsed)?;
        Some(self.now.uptime + Duration::from_secs(next.abs_diff(self.elapsed)))
    }
}

fn limit(facts: &Facts<'_>) -> Option<i64> {
    facts.log.header().clock?.seconds_per_move().map(i64::from)
}

/// The start of the latest turn that has begun, as it should be saved now.
pub(super) fn began(context: &GameContext<'_>, now: Now) -> Option<TurnStart> {
    let facts = &context.facts;
    limit(facts)?;
    let table = facts.table();
    let saved = facts.metadata.clock.began;
    if !table.has_started() || table.ending().is_some() {
        return saved;
    }
    let today = Today::of(context.device, now);
    if let Some(start) = saved.filter(|start| start.turn == table.turns()) {
        // After a dispute, the turn has its days again.
        let disputes = table.disputes();
        return Some(if start.disputes == disputes { start } else { today.start(table, 0) });
    }
    let seat = table.state().turn();
    if !is_turn_disputed(&facts.shown)
        && let Some(age) = announced_age(context, |turn| turn == table.turns(), today)
    {
        return Some(today.start(table, age));
    }
    let has_begun =
        facts.my_seat() == Some(seat) || arrival::has_arrived(context, seat, context.posts_to(seat));
    if has_begun { Some(today.start(table, 0)) } else { saved }
}

fn is_turn_disputed(log: &Log) -> bool {
    let start = arrival::start_of_turn(log).map_or(0, |entry| entry.seq);
    log.entries().iter().skip(start as usize).any(|entry| entry.action.act == Act::Dispute)
}

/// How long ago a turn began, by the other players' letters. A date before the last turn that this phone knows of
/// shows a wrong clock, and that turn then begins now.
fn announced_age(context: &GameContext<'_>, is_turn: impl Fn(u32) -> bool, today: Today) -> Option<i64> {
    let facts = &context.facts;
    let letters = context.channel()?.letters(facts.log);
    let players = letters.iter().filter(|letter| facts.table().seat_of(&letter.from).is_some());
    let date = players
        .filter_map(|letter| letter.news.began)
        .filter(|began| is_turn(began.turn))
        .map(|began| began.date)
        .max()?;
    let age = today.best().saturating_sub(date).max(0);
    let created = TurnStart { by_phone: facts.timestamps.created, ..TurnStart::default() };
    let oldest = today.seconds_since(facts.metadata.clock.began.unwrap_or(created));
    Some(if age <= oldest.saturating_add(TOLERANCE_SECONDS) { age.min(oldest) } else { 0 })
}

/// What this phone's letter says. A turn that has not begun does so as the letter is posted.
pub(super) fn to_announce(context: &GameContext<'_>, now: Now) -> Option<TurnDate> {
    let facts = &context.facts;
    limit(facts)?;
    let today = Today::of(context.device, now);
    let turn = facts.table().turns();
    let start = facts.metadata.clock.began.filter(|start| start.turn == turn);
    Some(TurnDate { turn, date: today.best() - start.map_or(0, |start| today.seconds_since(start)) })
}

/// Whether a claim against this phone would be early by its own count, or would have crossed a move made in time.
pub(super) fn would_dispute(context: &GameContext<'_>, now: Now) -> bool {
    let facts = &context.facts;
    let Some(limit) = limit(facts) else { return false };
    let table = facts.table();
    let today = Today::of(context.device, now);
    let mut own = facts
        .pending
        .iter()
        .flat_map(|pending| pending.run())
        .filter(|action| Some(action.seat) == facts.my_seat());
    // The letter with the claim may bring the position too, and confirm this phone's last click.
    let elapsed = match announced_age(context, |turn| turn > table.turns(), today) {
        Some(age) => age,
        None if facts.my_seat() == Some(table.state().turn()) => {
            began(context, now).map_or(0, |start| today.seconds_since(start))
        }
        None if facts.metadata.clock.moved_late
            && own.any(|action| matches!(action.act, Act::Click { .. })) =>
        {
            limit
        }
        None => 0,
    };
    elapsed.saturating_add(TOLERANCE_SECONDS) < limit
}
