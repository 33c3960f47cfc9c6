//! Whose clock runs, and what follows when its time is out.

use std::time::Duration;

use uttt_api::ClockView;
use uttt_protocol::{Act, Entry, Log, Role, Session};
use uttt_rules::Patch;

use super::context::GameContext;
use crate::{driver::Now, saved::Stopwatch};

/// A silent player has this many silences beyond their time: 30 s as a rule.
const GRACE: u32 = 6;

/// The turn in play of a game with a clock.
pub(super) struct TurnClock {
    /// As it should be saved now.
    pub stopwatch: Stopwatch,
    seat: u8,
    /// As the turn began.
    left_ms: u32,
    grace_ms: u32,
    is_mine: bool,
    is_seated: bool,
    now: Now,
}

impl TurnClock {
    pub fn of(context: &GameContext<'_>, now: Now) -> Option<Self> {
        context.facts.log.header().clock?;
        let (session, tip) = (context.session, context.session.tip());
        let (table, seat) = (tip.table(), tip.table().state().turn());
        if !table.has_started() || table.ending().is_some() || context.facts.metadata.flags.abandoned {
            return None;
        }
        let my_seat = session.seat_in(&tip);
        let is_mine = table.is_local() || my_seat == Some(seat);
        let mut stopwatch = match context.facts.metadata.clock.stopwatch {
            Some(saved) if saved.turn == table.turns() => saved,
            Some(earlier) => Stopwatch::for_turn(table.turns(), unexplained_ms(earlier, &tip, my_seat, now)),
            None => Stopwatch::for_turn(table.turns(), 0),
        };
        let has_arrived = if is_mine {
            // Whoever waits in a lobby must first see that the game has begun.
            table.is_local() || table.last_click_of(seat).is_some() || context.is_watched()
        } else {
            has_position(session, seat)
        };
        if has_arrived && !stopwatch.has_arrived {
            stopwatch.on_arrival(now);
        }
        stopwatch.set_running(
            !table.is_local() || context.is_watched() && !context.facts.metadata.clock.is_paused,
            now,
        );
        Some(Self {
            stopwatch,
            seat,
            left_ms: table.clocks()?.left_ms(seat),
            grace_ms: (GRACE * context.device.config.silence).as_millis() as u32,
            is_mine,
            is_seated: my_seat.is_some(),
            now,
        })
    }

    pub fn used_ms(&self) -> u32 {
        if self.is_mine && !self.stopwatch.has_arrived { 0 } else { self.stopwatch.used_ms(self.now) }
    }

    pub fn left(&self) -> Duration {
        Duration::from_millis(self.left_ms.saturating_sub(self.used_ms()).into())
    }

    pub fn is_own_time_out(&self) -> bool {
        self.is_mine && self.left().is_zero()
    }

    pub fn can_claim(&self) -> bool {
        !self.is_mine && self.is_seated && self.used_ms() >= self.left_ms.saturating_add(self.grace_ms)
    }

    /// Whether no honest phone can have waited this turn's time out yet. The grace allows for clocks that differ.
    pub fn is_too_early_for_claims(&self) -> bool {
        self.stopwatch.used_ms(self.now).saturating_add(self.stopwatch.in_transit_ms) < self.left_ms
    }

    /// When any of those will next change.
    pub fn deadline(&self) -> Option<Duration> {
        let moments = [
            self.left_ms.saturating_sub(self.stopwatch.in_transit_ms),
            self.left_ms,
            self.left_ms.saturating_add(self.grace_ms),
        ];
        moments.into_iter().filter_map(|ms| self.stopwatch.reaches(ms, self.now)).min()
    }
}

/// The entry that brought about the position, or let the game begin.
fn start_of_turn(log: &Log) -> Option<&Entry> {
    let begins_turn =
        |entry: &&Entry| entry.patch != Patch::default() || matches!(entry.action.act, Act::Sit { .. });
    log.entries().iter().rfind(begins_turn)
}

/// A guest hears only from its host, and takes that for the rest.
fn has_position(session: &Session, seat: u8) -> bool {
    match session.role() {
        Role::Host { .. } => {
            let saved = session.acknowledged().get(usize::from(seat)).copied().unwrap_or_default();
            start_of_turn(session.log()).is_none_or(|start| start.seq <= saved)
        }
        _ => session.log().table().turns() == session.tip().table().turns(),
    }
}

/// How much longer another player's click took to come than they say that it took to make.
fn unexplained_ms(earlier: Stopwatch, log: &Log, my_seat: Option<u8>, now: Now) -> u32 {
    let Some(Entry { action, .. }) = start_of_turn(log).filter(|entry| Some(entry.action.seat) != my_seat)
    else {
        return 0;
    };
    earlier.used_ms(now).saturating_add(earlier.in_transit_ms).saturating_sub(action.used_ms.unwrap_or(0))
}

pub(super) fn view(context: &GameContext<'_>, now: Now) -> Option<ClockView> {
    let clock = TurnClock::of(context, now);
    let mut view = context.facts.clocks_of(&context.session.tip())?;
    if let Some(clock) = clock {
        let mark = context.facts.marks().of(clock.seat);
        view.left_ms[usize::from(mark)] = clock.left().as_millis() as u32;
        // By post nothing says that a move has arrived, so that is taken for granted.
        let may_have_it = clock.stopwatch.has_arrived || !clock.is_mine && context.session.is_by_post();
        view.running = (clock.stopwatch.is_running() && may_have_it).then_some(mark);
        view.paused = context.facts.metadata.clock.is_paused;
        view.can_claim = clock.can_claim() && context.stopped_by.is_none();
    }
    Some(view)
}
