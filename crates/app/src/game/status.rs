//! The one status of a game, loaded or not: whose act is awaited, how far this device's last act has got, and whether
//! this device can hear anything.

use super::days::DaysTurn;
use crate::driver::Now;
use uttt_api::{Delivery, GameStatus, Hearing, OfferKind, Progress};
use uttt_mail::Trouble;
use uttt_protocol::{Act, Offer};

use super::{channel::MatchChannel, context::GameContext, copies};
use crate::{
    device::Device,
    saved::{Facts, Kind, Phase},
};

/// What only a loaded match knows.
#[derive(Clone, Copy, Default)]
struct Live {
    is_shown: bool,
    is_linked: bool,
    can_claim: bool,
    awaits_first_link: bool,
}

impl Live {
    fn of(context: &GameContext<'_>, can_claim: bool) -> Self {
        Self {
            is_shown: context.is_shown,
            is_linked: context.is_linked_to_all(),
            can_claim,
            awaits_first_link: context.links.awaits_first_link(),
        }
    }
}

pub(crate) fn of_stored(facts: &Facts<'_>, device: &Device, now: Now) -> GameStatus {
    status(facts, Live::default(), device, now)
}

pub(super) fn of_loaded(context: &GameContext<'_>, can_claim: bool, now: Now) -> GameStatus {
    status(&context.facts, Live::of(context, can_claim), context.device, now)
}

/// Whether an act of the other players would reach this device now, as far as it can tell.
pub(super) fn can_hear(context: &GameContext<'_>) -> bool {
    match hearing(&context.facts, Live::of(context, false), context.device) {
        Hearing::Linked | Hearing::ByPost | Hearing::Refused { .. } => true,
        // Off the screen, the system may stop the app at any moment.
        Hearing::Unlinked => context.device.network.is_on() && !context.device.activity.is_paused(),
        _ => false,
    }
}

fn status(facts: &Facts<'_>, live: Live, device: &Device, now: Now) -> GameStatus {
    let has_forked = facts.metadata.copies.shared_clicks.is_some();
    if facts.phase.is_unfinished()
        && (has_forked || device.takeovers.has_stood_down(facts.metadata.membership.me))
    {
        return GameStatus { progress: Progress::Stopped, ..GameStatus::default() };
    }
    let channel = MatchChannel::of(facts.log, facts.metadata, live.is_shown, device);
    let days = DaysTurn::of(facts, device, now);
    let posts_to_them = !live.is_linked
        && !facts.metadata.mail.mailboxes.is_empty()
        && facts.reads_mail(facts.table().state().turn());
    // Where their move may be lying in a mailbox, that must have been read.
    let has_read = !posts_to_them || channel.as_ref().is_some_and(|channel| channel.status().is_fresh);
    let can_claim = live.can_claim || days.as_ref().is_some_and(|turn| turn.is_their_time_up() && has_read);
    let progress = match facts.progress() {
        Progress::TheirMove { .. } | Progress::Offer { .. } if can_claim => {
            Progress::CanClaim { seat: facts.marks().of(facts.table().state().turn()) }
        }
        Progress::Offer { .. } if offer(facts, device).is_none() => Progress::Ended,
        Progress::YourMove if is_being_checked(facts, live, device) => Progress::CatchingUp,
        progress => progress,
    };
    if !facts.is_match() || facts.phase == Phase::Stopped || facts.call_off().is_some() {
        return GameStatus { progress, ..GameStatus::default() };
    }
    if facts.phase.is_done() {
        return GameStatus {
            progress,
            hearing: live.is_linked.then_some(Hearing::Linked),
            ..GameStatus::default()
        };
    }
    GameStatus {
        progress,
        delivery: delivery_to_show(facts, channel),
        due: days.map(|turn| turn.due()),
        recipient: facts.recipient().map(|seat| facts.marks().of(seat)),
        hearing: Some(hearing(facts, live, device)),
    }
}

/// Whether this device has been restored, and is about to learn whether the match has gone on.
fn is_being_checked(facts: &Facts<'_>, live: Live, device: &Device) -> bool {
    copies::is_unchecked(facts.metadata, device)
        && match hearing(facts, live, device) {
            Hearing::ReadingMail => true,
            Hearing::Unlinked => live.awaits_first_link,
            _ => false,
        }
}

/// The open offer, unless it is of a rematch with someone who has been blocked.
pub(super) fn offer(facts: &Facts<'_>, device: &Device) -> Option<Offer> {
    if facts.call_off().is_some() {
        return None;
    }
    let table = facts.table();
    let is_blocked =
        |offer: &Offer| table.seats().get(usize::from(offer.by)).is_some_and(|key| device.people.blocks(key));
    table.offer().filter(|offer| offer.kind != OfferKind::Rematch || !is_blocked(offer))
}

/// How far this device's last act has got.
pub(super) fn delivery(facts: &Facts<'_>) -> Delivery {
    let Some(recipient) = facts.recipient() else { return Delivery::Received };
    let posted = facts.metadata.mail.posted;
    if posted.is_some() && posted == facts.last_act() && facts.reads_mail(recipient) {
        Delivery::Posted
    } else {
        Delivery::Saved
    }
}

/// That an act has been received is news only by post, and only until someone answers it.
fn delivery_to_show(facts: &Facts<'_>, channel: Option<MatchChannel<'_>>) -> Option<Delivery> {
    if facts.kind() == Kind::Hosted && facts.table().has_free_seat() {
        return channel?.status().is_held.then_some(Delivery::Posted);
    }
    let delivery = delivery(facts);
    if delivery != Delivery::Received {
        return Some(delivery);
    }
    let last = &facts.shown.entries().last()?.action;
    let is_own = Some(last.seat) == facts.my_seat() && !matches!(last.act, Act::Sit { .. });
    (channel.is_some() && is_own).then_some(delivery)
}

fn hearing(facts: &Facts<'_>, live: Live, device: &Device) -> Hearing {
    if live.is_linked {
        return Hearing::Linked;
    }
    let routes = &facts.metadata.routes;
    if routes.online && device.prefs.online().is_forbidden {
        return Hearing::OnlineOff;
    }
    // Apps on one machine need no network.
    let is_on_loopback =
        routes.addresses.first().into_iter().chain(routes.guests.values()).any(uttt_address::is_loopback);
    let has_network =
        device.network.has_network(routes.online) || is_on_loopback || device.network.is_only_on_loopback();
    let mut others = (0..facts.table().seats().len() as u8).filter(|&seat| Some(seat) != facts.my_seat());
    let has_reader = facts.table().has_free_seat() || others.any(|seat| facts.reads_mail(seat));
    let Some(channel) = MatchChannel::of(facts.log, facts.metadata, live.is_shown, device) else {
        return if has_network { Hearing::Unlinked } else { Hearing::NoNetwork };
    };
    let status = channel.status();
    match status.trouble {
        _ if !has_network && !status.is_listening && (status.trouble.is_some() || !has_reader) => {
            Hearing::NoNetwork
        }
        _ if !has_reader => Hearing::Unlinked,
        Some(Trouble::Unreachable) => Hearing::NoMailbox,
        Some(Trouble::BadCertificate) => Hearing::BadCertificate,
        Some(Trouble::WrongDate) => Hearing::WrongDate,
        Some(Trouble::Refused(reason)) => Hearing::Refused { reason },
        None if status.is_listening => Hearing::ByPost,
        None => Hearing::ReadingMail,
    }
}
