//! What a match has to post, and whether it is waiting for mail.

use super::clock::TurnClock;
use super::days;
use crate::driver::Now;
use uttt_mail::ChannelStatus;
use uttt_protocol::CallOff;
use uttt_protocol::mail::{self, Outgoing, Urgency};

use super::{addresses, context::GameContext, invite, messages};
use crate::driver::for_invite;

/// The letter that should be in the mailboxes, if any.
pub(super) fn outgoing(context: &GameContext<'_>, now: Now) -> Option<Outgoing> {
    let channel = context.channel()?;
    let direct = context.device.network.addresses().unwrap_or_default();
    let relayed = if context.is_host() { addresses::through_relays(context) } else { Vec::new() };
    let is_news = |clock: &TurnClock| clock.stopwatch.is_late && !context.is_linked_to_all();
    let takeover = context.device.takeovers.of(context.facts.metadata.membership.me);
    let letters = channel.letters(context.facts.log);
    let messages = messages::post::due(context, &letters);
    let mut outgoing = mail::write(mail::Writer {
        takeover,
        is_takeover_news: channel.found_news().is_some_and(|found| found.takeover < takeover),
        clock: TurnClock::of(context, now).filter(is_news).map(|clock| clock.turn_time()),
        call_off: call_off_to_post(context),
        session: context.session,
        later_letter: context.facts.metadata.copies.own_letter.as_deref(),
        began: days::to_announce(context, now),
        letters: &letters,
        ignored: channel.ignored(context.facts.log),
        is_paused: context.device.activity.is_paused() || context.device.mailboxes.is_closing(),
        is_shown: context.is_shown,
        joins: context.facts.metadata.mail.joins,
        listing: invite::listing(context).map(|(_, listing)| listing),
        addresses: for_invite(direct, &relayed),
        carries_messages: messages.as_ref().is_some_and(|due| due.is_worth_a_letter()),
    })?;
    messages::post::add(messages, &mut outgoing);
    Some(outgoing)
}

/// A paused app does not count on its links.
fn call_off_to_post(context: &GameContext<'_>) -> Option<CallOff> {
    if context.is_linked_to_all() && !context.device.activity.is_paused() {
        return None;
    }
    context.facts.metadata.stopping.call_off.filter(|notice| notice.fits(context.facts.table()))
}

/// Its channel's status, if its mail is unread or something that is due has not been posted.
pub(crate) fn unsettled_status(context: &GameContext<'_>) -> Option<ChannelStatus> {
    let status = context.channel()?.status();
    (context.reads_mail() && !status.is_settled).then_some(status)
}

/// Whether it has a letter that someone is waiting for.
pub(crate) fn is_any_due(context: &GameContext<'_>, now: Now) -> bool {
    outgoing(context, now).is_some_and(|letter| letter.greatest_urgency() >= Urgency::Soon)
}

/// Whether it goes by post, and waits for someone else or has days to remind its player of.
pub(crate) fn are_awaited(context: &GameContext<'_>) -> bool {
    let has_days = context.facts.log.header().clock.is_some_and(|clock| !clock.is_live());
    context.channel().is_some()
        && context.facts.phase.is_waiting()
        && (has_days || !context.facts.progress().is_up_to_player())
}
