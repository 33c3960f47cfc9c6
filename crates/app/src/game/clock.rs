//! Whose clock runs, and what follows when its time is out.

use std::time::Duration;
use uttt_api::{GameStatus, Progress};

use uttt_api::ClockView;
use uttt_protocol::{Entry, Header, Log, wire::TurnTime};

use super::{arrival, context::GameContext, days::DaysTurn, status};
use crate::{driver::Now, saved::Stopwatch};

/// A silent player has this many silences beyond their time: 30 s as a rule.
const GRACE: u32 = 6;
/// A turn that begins this long after its position came is not what the others see.
const LATE_MS: u32 = 2000;

/// The turn in play of a game with a live clock.
pub(super) struct TurnClock {
    /// As it should be saved now.
    pub stopwatch: Stopwatch,
    pub seat: u8,
    /// As the turn began.
    left_ms: u32,
    own_left_ms: u32,
    grace_ms: u32,
    pub is_mine: bool,
    is_seated: bool,

    can_dispute: bool,
    witness: Witness,
    now: Now,
}

/// How this phone knows that the player in turn has not moved.
#[derive(Clone, Copy, PartialEq)]
enum Witness {
    /// It was listening itself, so only that time counts.
    ThisPhone,
    /// A mailbox would have kept the move. `is_fresh` once it has been read after the time and the grace.
    Mailbox { is_fresh: bool },
}

impl TurnClock {
    pub fn of(context: &GameContext<'_>, now: Now) -> Option<Self> {
        let facts = &context.facts;
        let table = facts.table();
        let seat = table.state().turn();
        let left_ms = table.clocks()?.left_ms(seat);
        if !table.has_started()
            || table.ending().is_some()
            || facts.metadata.flags.abandoned
            || facts.call_off().is_some()
        {
            return None;
        }
        let my_seat = context.session.seat_in(&facts.shown);
        let is_mine = table.is_local() || my_seat == Some(seat);
        let has_claimed = facts.metadata.clock.has_claimed;
        let witness = match context.channel() {
            Some(channel) if facts.reads_mail(seat) && !context.reaches(seat) => {
                Witness::Mailbox { is_fresh: channel.status().is_fresh }
            }
            _ => Witness::ThisPhone,
        };
        let hears = table.is_local() || status::can_hear(context);

        let mut stopwatch = match facts.metadata.clock.stopwatch {
            Some(saved) if saved.turn == table.turns() => saved,
            Some(earlier) => {
                earlier.next(table.turns(), unexplained_ms(earlier, &facts.shown, my_seat, now), now)
            }
            None => Stopwatch::for_turn(table.turns()),
        };
        let has_arrived = if is_mine {
            // Whoever waits in a lobby, or thinks that they have won, must first see that the game is on.
            table.is_local() || table.last_click_of(seat).is_some() && !has_claimed || context.is_watched()
        } else {
            arrival::has_arrived(context, seat, witness != Witness::ThisPhone)
        };
        if has_arrived && !stopwatch.has_arrived {
            let is_late = is_mine && !table.is_local() && (!hears || stopwatch.used_ms(now) > LATE_MS);
            stopwatch.on_arrival(now);
            stopwatch.is_late = is_late;
        }
        stopwatch.is_held &= context.reaches(seat);
        let runs = if table.is_local() {
            context.is_watched() && !facts.metadata.clock.is_paused
        } else {
            !stopwatch.is_held
        };
        stopwatch.set_running(runs, now);
        stopwatch.set_hearing(hears, now);

        let grace_ms = (GRACE * context.device.config.silence).as_millis() as u32;
        let own_left_ms = table.clocks()?.left_ms(my_seat.unwrap_or(seat));
        Some(Self {
            stopwatch,
            seat,
            left_ms,
            own_left_ms,
            grace_ms,
            is_mine,
            is_seated: my_seat.is_some(),
            can_dispute: facts.log.header().version >= Header::TIMED_VERSION,
            witness,
            now,
        })
    }

    /// The time that the turn has taken: measured if it is this phone's, and otherwise the best guess.
    pub fn used_ms(&self) -> u32 {
        match self.witness {
            _ if self.stopwatch.has_arrived => self.stopwatch.used_ms(self.now),
            Witness::ThisPhone if !self.is_mine => self.heard_ms(),
            _ => 0,
        }
    }

    fn is_counting(&self) -> bool {
        let may_have_arrived =
            self.witness == Witness::ThisPhone && !self.is_mine && !self.stopwatch.is_deaf();
        self.stopwatch.is_running() && (self.stopwatch.has_arrived || may_have_arrived)
    }

    fn heard_ms(&self) -> u32 {
        self.stopwatch.used_ms(self.now).saturating_sub(self.stopwatch.unheard_ms(self.now))
    }

    pub fn left(&self) -> Duration {
        Duration::from_millis(self.left_ms.saturating_sub(self.used_ms()).into())
    }

    /// What to tell the other phones.
    pub fn turn_time(&self) -> TurnTime {
        let is_held = self.stopwatch.is_held || self.is_mine && !self.stopwatch.has_arrived;
        TurnTime { turn: self.stopwatch.turn, ms: (!is_held).then(|| self.used_ms()) }
    }

    pub fn is_own_time_out(&self) -> bool {
        self.is_mine && self.left().is_zero()
    }

    fn limit_ms(&self) -> u32 {
        self.left_ms.saturating_add(self.grace_ms)
    }

    pub fn can_claim(&self) -> bool {
        let is_proven = match self.witness {
            Witness::ThisPhone => self.heard_ms() >= self.limit_ms(),
            Witness::Mailbox { is_fresh } => is_fresh && self.used_ms() >= self.limit_ms(),
        };
        !self.is_mine && self.is_seated && !self.stopwatch.is_deaf() && is_proven
    }

    /// The moment after which the mail must have been read, for a claim.
    pub fn read_after(&self) -> Option<Duration> {
        if self.is_mine || !self.stopwatch.has_arrived || self.witness == Witness::ThisPhone {
            return None;
        }
        self.stopwatch.moment_of(self.limit_ms())
    }

    /// Whether a claim against this phone would not be its player's fault: it was there to be reached, or the claim
    /// is too early.
    pub fn would_dispute(&self) -> bool {
        let was_there = self.stopwatch.absent_ms(self.now) < self.grace_ms / 2;
        !self.is_own_time_out() && (was_there || self.longest_wait_ms() < self.own_left_ms)
    }

    /// No phone can have waited longer than this since the turn began.
    fn longest_wait_ms(&self) -> u32 {
        self.stopwatch.used_ms(self.now).saturating_add(self.stopwatch.in_transit_ms)
    }

    /// Whether a host puts a guest's claim in the log now. It does not while no honest phone can have waited the time
    /// out, unless it can dispute the claim itself. The grace allows for clocks that differ.
    pub fn lets_claims_in(&self) -> bool {
        self.is_mine && self.can_dispute || self.longest_wait_ms() >= self.left_ms
    }

    /// When any of those will next change.
    pub fn deadline(&self) -> Option<Duration> {
        let mut moments =
            vec![self.left_ms.saturating_sub(self.stopwatch.in_transit_ms), self.left_ms, self.limit_ms()];
        if !self.stopwatch.is_deaf() {
            moments.push(self.limit_ms().saturating_add(self.stopwatch.unheard_ms(self.now)));
        }
        moments.into_iter().filter_map(|ms| self.stopwatch.reaches(ms, self.now)).min()
    }
}

/// How much longer another player's click took to come than they say that it took to make.
fn unexplained_ms(earlier: Stopwatch, log: &Log, my_seat: Option<u8>, now: Now) -> u32 {
    let Some(Entry { action, .. }) =
        arrival::start_of_turn(log).filter(|entry| Some(entry.action.seat) != my_seat)
    else {
        return 0;
    };
    earlier.used_ms(now).saturating_add(earlier.in_transit_ms).saturating_sub(action.used_ms.unwrap_or(0))
}

pub(super) fn can_claim(context: &GameContext<'_>, now: Now) -> bool {
    context.stopped_by.is_none() && TurnClock::of(context, now).is_some_and(|clock| clock.can_claim())
}

pub(super) fn view(context: &GameContext<'_>, status: &GameStatus, now: Now) -> Option<ClockView> {
    let mut view = context.facts.clocks()?;
    if let Some(clock) = TurnClock::of(context, now) {
        let mark = context.facts.marks().of(clock.seat);
        view.left_ms[usize::from(mark)] = clock.left().as_millis() as u32;
        view.running = clock.is_counting().then_some(mark);
        view.paused = context.facts.metadata.clock.is_paused;
    }
    if let Some(turn) = DaysTurn::of(&context.facts, context.device, now) {
        let mark = context.facts.marks().of(context.facts.table().state().turn());
        view.left_ms[usize::from(mark)] = turn.left().as_millis() as u32;
        view.running = Some(mark);
    }
    view.can_claim = matches!(status.progress, Progress::CanClaim { .. });
    view.claim_failed = context.facts.metadata.clock.has_claimed && context.facts.table().ending().is_none();
    Some(view)
}
