//! Whether the position has reached the player in turn, whose time runs only from then.

use uttt_api::Delivery;
use uttt_protocol::{Act, Entry, Log, Role};
use uttt_rules::Patch;

use super::{context::GameContext, status};

/// With `by_post`, a mailbox that holds it is enough.
pub(super) fn has_arrived(context: &GameContext<'_>, seat: u8, by_post: bool) -> bool {
    has_position(context, seat) || by_post && is_position_posted(context)
}

/// The entry that brought about the position, or let the game begin.
pub(super) fn start_of_turn(log: &Log) -> Option<&Entry> {
    let begins_turn =
        |entry: &&Entry| entry.patch != Patch::default() || matches!(entry.action.act, Act::Sit { .. });
    log.entries().iter().rfind(begins_turn)
}

/// A guest hears only from its host, and takes that for the rest.
fn has_position(context: &GameContext<'_>, seat: u8) -> bool {
    let start = start_of_turn(&context.facts.shown).map_or(0, |start| start.seq);
    match context.session.role() {
        Role::Host { .. } => {
            context.facts.acknowledged.get(usize::from(seat)).is_some_and(|&saved| start <= saved)
        }
        _ => start <= context.facts.log.seq(),
    }
}

fn is_position_posted(context: &GameContext<'_>) -> bool {
    let is_own_act_out = status::delivery(&context.facts) != Delivery::Saved;
    // A host passes on the acts of the other guests too.
    is_own_act_out
        && (!context.is_host() || context.channel().is_some_and(|channel| channel.status().is_held))
}
