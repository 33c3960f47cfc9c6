//! What a match takes in from its mailboxes, and what it asks of them.

use uttt_mail::{ChannelId, ChannelPlan};

use super::{channel::MatchChannel, copies, letters, metadata_updates, model::GameModel, timing};
use crate::{
    device::Device,
    driver::{Effect, Io},
};

/// Letters are read again each time, since what was too early for the log may now follow it. Returns whether
/// they moved the match on.
pub(super) fn read(game: &mut GameModel, device: &Device, io: &mut Io) -> bool {
    if !game.is_match() {
        return false;
    }
    game.metadata.mail.mailboxes = metadata_updates::mailboxes(&game.context(device, io));
    let before = game.session.shown().head();
    copies::catch_up_by_post(game, device, io);
    let channel = MatchChannel::of(game.session.log(), &game.metadata, game.screen.is_some(), device);
    game.session.set_by_post(channel.is_some(), io.now.uptime);
    let Some(channel) = channel else {
        let may_lack_acts =
            !game.metadata.mail.mailboxes.is_empty() || copies::is_unchecked(&game.metadata, device);
        game.session.set_awaiting_mail(may_lack_acts, io.now.uptime);
        return false;
    };
    channel.read_into(&mut game.session, io);

    let mut times = Vec::new();
    for letter in channel.letters(game.session.log()).iter().filter(|letter| letter.is_fresh) {
        if game.session.shown().table().seat_of(&letter.from).is_none() {
            continue;
        }
        if device.network.is_on() && !device.network.links().contains_key(&letter.from) {
            io.effect(Effect::Redial(letter.from));
        }
        if channel.has_just_come(&letter.from, io.now.uptime) {
            game.links.on_live_letter(io.now.uptime);
            times.extend(letter.news.clock.map(|time| (letter.from, time)));
        }
    }
    for (from, time) in times {
        timing::on_told_time(game, from, time, device, io);
    }
    if game.session.shown().head() == before {
        return false;
    }
    // A letter may hold a click and the claim that follows it, which is judged by the new turn.
    // A copy that is behind may now have reached a letter of its own.
    if game.session.log().header().clock.is_some() || game.session.behind().is_some() {
        timing::check_clock(game, device, io);
        read(game, device, io);
    }
    true
}

/// Records the last act as posted, if a mailbox holds the letter that has it.
pub(super) fn record_posting(game: &mut GameModel, device: &Device, io: &Io) {
    let context = game.context(device, io);
    let is_posted = context.channel().is_some_and(|channel| channel.status().is_held)
        && letters::outgoing(&context, io.now).is_some_and(|letter| letter.needs.log);
    // A host posts only what is in its log.
    let is_held_back = context.is_host() && context.facts.pending.is_some();
    if is_posted && !is_held_back && !game.session.is_last_act_received() {
        game.metadata.mail.posted = context.facts.last_act();
    }
}

/// Nothing is posted while something is unsaved.
pub(super) fn plan(game: &GameModel, device: &Device, io: &Io) -> Option<(ChannelId, ChannelPlan)> {
    let context = game.context(device, io);
    if !context.reads_mail() {
        return None;
    }
    let channel = context.channel()?;
    let outgoing = if game.save_at.is_none() { letters::outgoing(&context, io.now) } else { None };
    let id = channel.id;
    let mut plan = channel.channel_plan(game.session.log(), game.metadata.membership.me, outgoing);
    plan.read_after = timing::read_after(&context, io.now);
    Some((id, plan))
}
