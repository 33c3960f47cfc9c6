//! How long a match has been silent, and whether that lets the waiting player end it with no result.

use std::time::Duration;

use uttt_api::{Delivery, Progress, StoppingView};

use super::{clock, context::GameContext, status};
use crate::{
    device::Device,
    driver::Now,
    saved::{Moment, Phase, Silence},
};

const DAY: i64 = 24 * 60 * 60;
const WEEK: i64 = 7 * DAY;
/// The silent player's phone allows a day for clocks that differ.
const SHORTEST_WEEK: i64 = WEEK - DAY;
/// What the others had waiting has arrived this long after they could first be heard.
const CATCHING_UP: Duration = Duration::from_secs(10);

pub(super) fn moment(device: &Device, now: Now) -> Moment {
    Moment { own: now.date, mailbox: device.mailboxes.mailbox_date(now.uptime) }
}

pub(super) fn hears_others(context: &GameContext<'_>) -> bool {
    context.is_linked_to_all() || is_listening(context)
}

fn is_listening(context: &GameContext<'_>) -> bool {
    context.channel().is_some_and(|channel| channel.status().is_listening)
}

/// As it should be saved now.
pub(super) fn up_to_date(context: &GameContext<'_>, now: Now) -> Option<Silence> {
    let facts = &context.facts;
    let me = facts.my_seat()?;
    if !facts.table().has_started() || facts.table().ending().is_some() {
        return None;
    }
    let has_caught_up = context.links.hearing_since.is_some_and(|since| since + CATCHING_UP <= now.uptime);
    let now = moment(context.device, now);
    let is_sent = status::delivery(facts) != Delivery::Saved;
    let mut silence = facts.metadata.stopping.silence.unwrap_or_else(|| first(context, is_sent, now));

    let has_moved = silence.seq != facts.shown.seq();
    let is_own_act = facts.shown.entries().last().is_some_and(|entry| entry.action.seat == me);
    let is_known_to_wait = facts.table().state().turn() != me && (has_caught_up || is_listening(context));
    if has_moved && (is_own_act || has_caught_up)
        || is_known_to_wait && facts.phase == Phase::Playing && now.seconds_since(silence.unawaited_at) > DAY
    {
        silence.unawaited_at = now;
    }
    let was_dated_ahead = now.seconds_since(silence.since) < -DAY;
    if has_moved || is_sent && !silence.is_sent || was_dated_ahead {
        silence = Silence { seq: facts.shown.seq(), is_sent, since: now, ..silence };
    }
    if context.channel().is_some() {
        silence.since.mailbox = silence.since.mailbox.or(now.mailbox);
    }
    Some(silence)
}

/// A match that was saved by an older app has only the date of its last act to go by.
fn first(context: &GameContext<'_>, is_sent: bool, now: Moment) -> Silence {
    let last_act = context.facts.timestamps.last_act;
    let is_old = context.session.unsaved().is_none() && now.own.saturating_sub(last_act) > DAY;
    Silence {
        seq: context.facts.shown.seq(),
        is_sent,
        since: if is_old { Moment { own: last_act, mailbox: Some(last_act) } } else { now },
        unawaited_at: Moment { own: last_act, mailbox: None },
    }
}

/// Whether another player can have waited a week for this device's.
pub(super) fn may_have_kept_waiting(context: &GameContext<'_>, now: Now) -> bool {
    let last_act = Moment { own: context.facts.timestamps.last_act, mailbox: None };
    let since = context.facts.metadata.stopping.silence.map_or(last_act, |silence| silence.unawaited_at);
    moment(context.device, now).seconds_since(since) >= SHORTEST_WEEK
}

pub(super) fn can_end(context: &GameContext<'_>, now: Now) -> bool {
    let facts = &context.facts;
    let Some(me) = facts.my_seat() else { return false };
    let owes_answer = facts.table().offer().is_some_and(|offer| !offer.agreed[usize::from(me)]);
    if owes_answer || context.stopped_by.is_some() {
        return false;
    }
    match status::of_loaded(context, clock::can_claim(context, now), now).progress {
        Progress::CanClaim { .. } => true,
        Progress::TheirMove { .. } => has_waited_a_week(context, now),
        _ => false,
    }
}

fn has_waited_a_week(context: &GameContext<'_>, now: Now) -> bool {
    let facts = &context.facts;
    let Some(silence) = up_to_date(context, now) else { return false };
    let has_mailboxes = !facts.metadata.mail.mailboxes.is_empty();
    let may_have_mail = has_mailboxes && !hears_others(context);
    let could_be_posted = has_mailboxes && !silence.is_sent && facts.reads_mail(facts.table().state().turn());
    // Once the position has reached the other player, their clock decides.
    let is_on_clock = facts.log.header().clock.is_some() && silence.is_sent;
    !may_have_mail
        && !could_be_posted
        && !is_on_clock
        && moment(context.device, now).seconds_since(silence.since) >= WEEK
}

pub(crate) fn can_carry_on(context: &GameContext<'_>) -> bool {
    let facts = &context.facts;
    let Some(me) = context.session.seat_in(&facts.shown) else { return false };
    if context.device.takeovers.has_stood_down(facts.metadata.membership.me) || facts.is_catching_up() {
        return false;
    }
    match facts.call_off() {
        Some(notice) => notice.by == me,
        None => facts.table().has_started() && facts.phase.is_unfinished(),
    }
}

/// `None` unless it is a match that has begun.
pub(super) fn view(context: &GameContext<'_>, now: Now) -> Option<StoppingView> {
    let facts = &context.facts;
    if !facts.is_match() || !facts.table().has_started() {
        return None;
    }
    let end_failed = facts.phase == Phase::Playing
        && facts.metadata.stopping.call_off.is_some_and(|notice| {
            Some(notice.by) == facts.my_seat() && facts.table().turns() <= notice.turn.saturating_add(1)
        });
    Some(StoppingView {
        last_moved: facts.timestamps.last_act,
        can_end: can_end(context, now),
        can_carry_on: can_carry_on(context),
        leaving_loses: context.session.seat_in(&facts.shown).is_some() && context.session.halt().is_none(),
        end_failed,
    })
}
