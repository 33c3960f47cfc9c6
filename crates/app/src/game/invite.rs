//! What a host shows of its match to those who might join it.

use uttt_address::is_private;
use uttt_protocol::{Invite, PlayerKey, Role, Secret, mail::Challenge, wire::Listing};

use super::{addresses, context::GameContext};

/// A lobby that is meant for one opponent.
pub(crate) struct OpenChallenge {
    /// `None` until its invite is ready.
    pub challenge: Option<Challenge>,
    pub is_online: bool,
}

pub(super) fn invite(context: &GameContext<'_>) -> Option<Invite> {
    let Role::Host { identity, secret } = context.session.role() else { return None };
    Some(Invite {
        host: identity.key(),
        secret: *secret,
        online: context.is_online(),
        header: Some(context.facts.log.header().clone()),
        addresses: addresses::own_addresses(context)?,
        mailboxes: context.channel().map(|channel| channel.mailboxes).unwrap_or_default(),
        host_mark: context.facts.metadata.membership.host_mark,
        no_help: context.facts.metadata.options.no_help,
    })
}

/// The site's address with the invite behind a `#`, which a browser never sends to the server.
pub(super) fn url(context: &GameContext<'_>) -> Option<String> {
    let site = match context.device.site.url() {
        Some(own) if is_for_nearby(context) => own,
        _ if context.channel().is_some() => context.device.config.site.clone()?,
        _ => return None,
    };
    Some(format!("{site}#{}", invite(context)?))
}

/// Whether a browser nearby may be coming to this match, or playing in it.
pub(crate) fn serves_site(context: &GameContext<'_>) -> bool {
    let facts = &context.facts;
    let is_open = facts.phase.is_waiting() || context.is_shown && facts.table().has_started();
    context.is_host() && is_open && (is_for_nearby(context) || facts.metadata.routes.began_nearby)
}

/// A command that puts every match online has asked for its site too.
fn is_for_nearby(context: &GameContext<'_>) -> bool {
    !context.facts.metadata.routes.online || context.device.prefs.puts_every_match_online()
}

pub(crate) fn challenge(context: &GameContext<'_>) -> Option<(PlayerKey, OpenChallenge)> {
    let opponent = context.facts.challenged()?;
    let challenge =
        invite(context).map(|invite| Challenge { game: context.facts.log.id(), invite: invite.to_string() });
    Some((opponent, OpenChallenge { challenge, is_online: context.is_online() }))
}

/// A match that this device hosts and that is not over, with its invite's secret.
pub(crate) fn listing(context: &GameContext<'_>) -> Option<(Secret, Listing)> {
    let Role::Host { secret, .. } = context.session.role() else { return None };
    let facts = &context.facts;
    if facts.table().ending().is_some() || facts.call_off().is_some() {
        return None;
    }
    let listing = Listing {
        header: facts.log.header().clone(),
        host_name: context.session.roster().names[0].clone(),
        free_seats: facts.log.header().settings.players() - facts.table().seats().len() as u8,
        host_mark: facts.metadata.membership.host_mark,
        no_help: facts.metadata.options.no_help,
    };
    Some((*secret, listing))
}

/// A match is shown only to those nearby, and to known opponents.
pub(crate) fn listing_for(context: &GameContext<'_>, peer: PlayerKey) -> Option<Listing> {
    let route = context.usable_links().get(&peer)?;
    let is_near =
        !route.is_relayed && (!context.is_online() || route.address.as_ref().is_some_and(is_private));
    if !is_near && !context.device.people.knows(&peer) {
        return None;
    }
    listing(context).map(|(_, listing)| listing)
}
