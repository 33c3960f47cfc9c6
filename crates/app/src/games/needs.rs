//! What the loaded games together need of the network and of the phone.

use std::cmp::Reverse;

use super::Games;
use crate::{
    device::{Device, LiveMatches},
    driver::{Io, Plan},
    game::{Game, letters, network_plan},
};

/// Each search for a lost host costs data, so besides the open match only this many get one.
const SEARCHES_UNASKED: usize = 2;
/// A match that is not on screen keeps a paused app running only if it has moved this recently.
const LIVE_FOR_SECONDS: i64 = 60 * 60;

/// Whether a match by post waits for someone else.
pub(crate) fn awaits_mail(games: &Games, device: &Device, io: &Io) -> bool {
    games.waiting.any_unloaded_awaits_mail()
        || games.all().any(|game| letters::are_awaited(&game.context(device, io)))
}

pub(crate) fn live_matches(games: &Games, device: &Device, io: &Io) -> LiveMatches {
    let open = games.open().map(|game| game.context(device, io));
    LiveMatches {
        on_screen: open.as_ref().is_some_and(|open| open.is_live()),
        is_played_here: open.is_some_and(|open| open.is_played_here()),
        elsewhere: games.all().map(|game| game.context(device, io)).any(|context| {
            context.is_live()
                && io.now.date.saturating_sub(context.facts.timestamps.last_act) < LIVE_FOR_SECONDS
        }),
    }
}

/// The open match comes first, and then the one that moved last.
pub(crate) fn add_to_plan(games: &Games, plan: &mut Plan, device: &Device, io: &Io) {
    if let Some(open) = games.open() {
        network_plan::add(&open.context(device, io), plan, true);
    }
    let most_searches = plan.find.len() + SEARCHES_UNASKED;
    let open = games.open().map(Game::id);
    let mut others: Vec<_> =
        games.all().filter(|game| Some(game.id()) != open).map(|game| game.context(device, io)).collect();
    others.sort_by_key(|context| Reverse(context.facts.timestamps.last_act));
    for context in others {
        let may_search = plan.browse || plan.find.len() < most_searches;
        network_plan::add(&context, plan, may_search);
    }
}
