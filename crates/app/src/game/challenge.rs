//! How far the challenge of a lobby has got. It goes outside its match, in a note.

use uttt_api::{Delivery, SentChallenge};
use uttt_mail::ChannelId;

use super::{context::GameContext, invite};

/// `None` unless the lobby waits for one opponent's answer. A link proves nothing, since their app may ignore the note.
pub(super) fn view(context: &GameContext<'_>) -> Option<SentChallenge> {
    let (opponent, open) = invite::challenge(context)?;
    let receipt = context.device.people.get(&opponent).and_then(|about| about.received);
    let is_posted = open.is_online
        && open.challenge.is_some()
        && context.device.mailboxes.status(&ChannelId::Pair { own: context.key()?, other: opponent }).is_held;
    let delivery = if receipt == Some(context.facts.log.id()) {
        Delivery::Received
    } else if is_posted {
        Delivery::Posted
    } else {
        Delivery::Saved
    };
    Some(SentChallenge { opponent: opponent.to_string(), delivery })
}
