//! What a loaded game asks of its time control, be that a live clock or days for each move.

use std::time::Duration;
use tracing::debug;

use uttt_api::Action;
use uttt_protocol::{Act, PlayerKey, wire::TurnTime};

use super::{
    clock::TurnClock,
    context::GameContext,
    days::{self, DaysTurn},
    model::GameModel,
};
use crate::{
    device::Device,
    driver::{Io, Now},
    saved::{ClockState, Stopwatch},
};

/// When the clock next needs looking at.
#[derive(Clone, Copy, Default)]
pub(super) struct ClockTimer {
    pub due: Option<Duration>,
    /// While the live clock of a match runs, so that time in which the app did not run can be told.
    checked_at: Option<Duration>,
}

impl ClockTimer {
    pub fn of(context: &GameContext<'_>, now: Now) -> Self {
        let is_live = context.facts.is_match() && TurnClock::of(context, now).is_some();
        let checked_at = is_live.then_some(now.uptime);
        let next_check = checked_at.map(|at| at + context.device.config.silence);
        let next_second = running_on_one_phone(context, now).and_then(|stopwatch| {
            stopwatch.reaches((stopwatch.used_ms(now) / 1000 + 1).saturating_mul(1000), now)
        });
        Self {
            due: [deadline(context, now), next_check, next_second].into_iter().flatten().min(),
            checked_at,
        }
    }

    /// A check that comes far too late shows that the app has slept.
    fn count_sleep(&mut self, state: &mut ClockState, silence: Duration, now: Now) {
        if let Some(gap) = self.checked_at.take().map(|at| now.uptime.saturating_sub(at))
            && gap > 2 * silence
            && let Some(stopwatch) = &mut state.stopwatch
        {
            stopwatch.count_sleep(gap, now);
        }
    }
}

/// A match's time away is worked out afterwards. This clock stops with the app, so its time is saved as it goes.
fn running_on_one_phone(context: &GameContext<'_>, now: Now) -> Option<Stopwatch> {
    if context.facts.is_match() {
        return None;
    }
    let stopwatch = TurnClock::of(context, now)?.stopwatch;
    stopwatch.is_running().then_some(stopwatch)
}

/// What the time means for the next acts.
struct Judgement {
    disputes_claims: bool,
    /// For a host, whether a guest's claim goes in the log.
    lets_claims_in: bool,
    is_own_time_out: bool,
}

fn judge(context: &GameContext<'_>, now: Now) -> Judgement {
    let is_excused = context.facts.metadata.clock.thinks_won;
    if !context.facts.log.header().has_live_clock() {
        let disputes_claims = is_excused || days::would_dispute(context, now);
        return Judgement { disputes_claims, lets_claims_in: true, is_own_time_out: false };
    }
    let clock = TurnClock::of(context, now);
    Judgement {
        disputes_claims: is_excused || clock.as_ref().is_some_and(TurnClock::would_dispute),
        lets_claims_in: clock.as_ref().is_some_and(TurnClock::lets_claims_in),
        is_own_time_out: clock.as_ref().is_some_and(TurnClock::is_own_time_out),
    }
}

fn days_turn(context: &GameContext<'_>, now: Now) -> Option<DaysTurn> {
    DaysTurn::of(&context.facts, context.device, now)
}

/// When the status will next change by itself.
pub(super) fn deadline(context: &GameContext<'_>, now: Now) -> Option<Duration> {
    match TurnClock::of(context, now) {
        Some(clock) => clock.deadline(),
        None => days_turn(context, now)?.deadline(),
    }
}

/// The moment after which the mail must have been read, for a claim.
pub(super) fn read_after(context: &GameContext<'_>, now: Now) -> Option<Duration> {
    match TurnClock::of(context, now) {
        Some(clock) => clock.read_after(),
        None => days_turn(context, now)?.read_after(),
    }
}

/// The stopwatch as `from` says that it stands. Only the player in turn, or the host, is believed.
fn told(context: &GameContext<'_>, from: PlayerKey, time: TurnTime, now: Now) -> Option<Stopwatch> {
    let TurnClock { mut stopwatch, seat, is_mine, .. } = TurnClock::of(context, now)?;
    let is_believed = context.facts.table().seat_of(&from) == Some(seat) || context.host() == Some(from);
    if is_mine || stopwatch.turn != time.turn || !is_believed {
        return None;
    }
    stopwatch.on_told(time.ms, now);
    Some(stopwatch)
}

/// What is to be saved if `action` goes through.
pub(super) fn after_action(context: &GameContext<'_>, action: Action, now: Now) -> ClockState {
    let mut state = context.facts.metadata.clock.clone();
    state.is_paused &= action == Action::Undo;
    if matches!(action, Action::Claim | Action::Click { .. }) {
        state.has_claimed = action == Action::Claim;
        state.thinks_won = state.has_claimed;
        state.moved_late = days_turn(context, now).is_some_and(|turn| turn.left().is_zero());
    }
    state
}

/// What is to be saved now.
pub(super) fn up_to_date(context: &GameContext<'_>, now: Now) -> ClockState {
    let facts = &context.facts;
    let mut state = facts.metadata.clock.clone();
    // An ending that is still pending may be overtaken, and the turn then goes on with its time spent.
    let may_go_on =
        facts.table().ending().is_some() && facts.log.table().ending().is_none() && !state.has_claimed;
    if !may_go_on {
        state.stopwatch = TurnClock::of(context, now).map(|clock| clock.stopwatch);
    }
    state.seconds_used =
        running_on_one_phone(context, now).map_or(0, |stopwatch| stopwatch.used_ms(now) / 1000);
    state.began = days::began(context, now);
    if state.thinks_won && facts.table().ending().is_none() {
        let last = facts.shown.entries().iter().rfind(|entry| Some(entry.action.seat) == facts.my_seat());
        let has_disputed = last.is_some_and(|entry| entry.action.act == Act::Dispute);
        state.thinks_won = !has_disputed && !context.is_watched();
    }
    state
}

/// A phone whose time is out says so itself.
pub(super) fn check_clock(game: &mut GameModel, device: &Device, io: &Io) {
    if game.session.log().header().clock.is_none() {
        return;
    }
    game.clock_timer.count_sleep(&mut game.metadata.clock, device.config.silence, io.now);
    let judgement = judge(&game.context(device, io), io.now);
    game.session.dispute_claims(judgement.disputes_claims);
    game.session.allow_claims(judgement.lets_claims_in);
    if judgement.is_own_time_out
        && let Err(refusal) = game.session.act(Act::Flag, io.now.uptime)
    {
        debug!(game = %game.id(), ?refusal, "the time is out, and that cannot be said yet");
    }
}

pub(super) fn on_told_time(game: &mut GameModel, from: PlayerKey, time: TurnTime, device: &Device, io: &Io) {
    if let Some(stopwatch) = told(&game.context(device, io), from, time, io.now) {
        game.metadata.clock.stopwatch = Some(stopwatch);
    }
}
