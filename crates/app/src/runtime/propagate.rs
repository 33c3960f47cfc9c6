//! All that follows from the games is worked out here, after each input. So a handler that changes a game
//! need not update its view, the lists, the mail or the network's plan.

use super::{link_key, peers, state::State};
use crate::{
    device::{ChannelPlans, MailPlan},
    driver::Plan,
    game::{Game, invite, opponents},
    games::{Shared, handlers::home, needs},
};

pub(super) fn propagate(state: &mut State) {
    link_key::update(state);
    // Mail changes games, which changes what is to be posted, which changes how far their moves have got.
    let mut has_any_moved_on = false;
    let mut channels = state.shared.device.mailboxes.take_changed();
    loop {
        for channel in channels {
            peers::on_mail(channel, state);
        }
        has_any_moved_on |= follow_games(state);
        update_mail(state);
        channels = state.shared.device.mailboxes.take_changed();
        if channels.is_empty() {
            break;
        }
    }
    let Shared { games, device, io, .. } = &mut state.shared;
    device
        .mailboxes
        .end_closing_if_done(state.challenges.is_preparing() || games.waiting.is_loading(io.now.uptime), io);
    state.checker.update(device, io);
    update_site(state);
    update_front_end(has_any_moved_on, state);
    update_network_and_phone(state);
}

/// Tells the other features what has happened to the games. Returns whether any has new entries or a new status.
fn follow_games(state: &mut State) -> bool {
    let State { shared, lobby, challenges, people_list, library, .. } = state;
    let Shared { games, recent, device, io } = shared;
    let changes = games.take_changes(device, io);
    for id in changes.games {
        library.lists.on_changed(&id.to_string());
    }
    if changes.has_any_new_status {
        people_list.count_again();
    }
    if let Some(id) = changes.shown {
        recent.on_shown(id, io);
        lobby.stop_browsing();
        lobby.forget_invite();
        // After a crash the way back is Continue, not the page that led here.
        device.prefs.change(io, |preferences| preferences.page.clear());
    }
    if let Some(open) = games.open() {
        for met in opponents::met(&open.context(device, io)) {
            device.people.meet(met, &device.keys, io);
        }
    }
    challenges.update(games, device, io);
    changes.has_any_moved_on
}

/// States which channels are to be read, and which letter each should hold.
fn update_mail(state: &mut State) {
    let State { shared, lobby, challenges, sync_round, .. } = state;
    let Shared { games, device, io, .. } = shared;
    let is_reading =
        sync_round.is_some() || device.activity.stops_reading_at().is_none_or(|due| io.now.uptime < due);
    let mut channels = ChannelPlans::new();
    let mut on_screen = None;
    if is_reading {
        lobby.add_channel_plans(&mut channels, device);
        // An invite that is being looked at is on screen, unless a match is.
        on_screen = channels.keys().next().copied();
        let open = games.open().map(Game::id);
        for game in games.all() {
            let Some((channel, plan)) = game.channel_plan(device, io) else { continue };
            channels.insert(channel, plan);
            if Some(game.id()) == open {
                on_screen = Some(channel);
            }
        }
        challenges.add_channel_plans(&mut channels, device);
    }
    let is_paused = device.activity.is_paused();
    let plan = MailPlan {
        channels,
        standing: is_reading.then(|| games.waiting.unloaded_plans()),
        on_screen: if is_paused { None } else { on_screen },
        is_leaving: is_paused || sync_round.is_some(),
    };
    device.mailboxes.follow(plan, &device.keys, io);
}

fn update_site(state: &mut State) {
    let Shared { games, device, io, .. } = &mut state.shared;
    if device.config.serves_site {
        let is_wanted = games.all().any(|game| invite::serves_site(&game.context(device, io)));
        device.site.update(is_wanted, device.network.local_listener(), io);
    }
}

fn update_front_end(has_any_moved_on: bool, state: &mut State) {
    let State { shared, people_list, library, learning, .. } = state;
    if let Ok(open) = shared.games.open_mut() {
        open.send_view(&shared.device, &mut shared.io);
    } else if has_any_moved_on {
        // What Continue would open may have changed.
        home(shared);
    }
    let Shared { games, device, io, .. } = shared;
    if let Err(problem) = library.lists.refresh(games, device, io).and(people_list.refresh(games, device, io))
    {
        io.problem(problem);
    }
    learning.update(games, device, io);
}

/// States whom the network is to reach, and what the phone must do to allow that.
fn update_network_and_phone(state: &mut State) {
    let State { shared, lobby, challenges, checker, .. } = state;
    let Shared { games, device, io, .. } = shared;
    if device.config.schedules_background_checks {
        let is_wanted =
            !device.prefs.get().online.no_background_checks && needs::awaits_mail(games, device, io);
        device.activity.update_background_checks(is_wanted, io);
    }
    let live = needs::live_matches(games, device, io);
    // A command with no flag for going online has not chosen another network.
    if device.prefs.allows_relays_unasked() {
        device.network.keep_servers_of(&device.prefs.online().bootstrap, io);
    }
    if device.network.is_on() {
        let mut plan = Plan::default();
        lobby.add_to_plan(&mut plan, device);
        needs::add_to_plan(games, &mut plan, device, io);
        challenges.add_to_plan(&mut plan, device);
        checker.add_to_plan(&mut plan);
        if device.activity.is_awake(live, io.now.uptime) {
            plan.bootstrap.clone_from(&device.prefs.online().bootstrap);
        } else {
            plan.discover = false;
            plan.reserve_at.clear();
        }
        device.network.follow(plan, io);
    }
    device.activity.update_needs(live, device.network.is_discovering(), io);
}
