//! A game as its front end sees it.

use super::status;

use uttt_address::split_peer;
use uttt_api::{
    self as api, Action, ClosedOffer, GameView, JoinRequestView, LinkStatus, NetworkView, OfferView, Path,
    PostView, SeatView, TableView,
};
use uttt_protocol::{Act, JoinRequest, Role};
use uttt_sorted::SortedSet;

use super::{
    addresses, challenge, clock, computer::can_undo, context::GameContext, invite, messages, silence,
};
use crate::driver::{LinkSupport, Now};

pub(super) fn game(context: &GameContext<'_>, table: TableView) -> GameView {
    let facts = &context.facts;
    GameView {
        id: facts.log.id().to_string(),
        state: facts.marks().state(facts.shown.table().state()),
        clicks: facts.shown.table().clicks().collect(),
        table,
    }
}

pub(super) fn table(context: &GameContext<'_>, now: Now) -> TableView {
    let log = &context.facts.shown;
    let table = log.table();
    let marks = context.facts.marks();
    let players = log.header().settings.players();
    let mut score = context.facts.score();
    if !table.has_started() {
        score.fill(0);
    }
    let seats =
        marks.list((0..players).zip(&score).map(|(index, &wins)| seat(context, index, wins)).collect());
    let status = status::of_loaded(context, clock::can_claim(context, now), now);
    TableView {
        options: context.facts.options(),
        draws: score[usize::from(players)].saturating_sub(context.facts.metadata.lineage.false_draws),
        outcome: context.facts.outcome(),
        offer: status::offer(&context.facts, context.device).map(|offer| OfferView {
            kind: offer.kind,
            by: marks.of(offer.by),
            awaiting: (0..players)
                .filter(|&mark| !offer.agreed[usize::from(marks.reversed().of(mark))])
                .collect(),
        }),
        last_offer: table.closed_offer().map(|closed| ClosedOffer {
            kind: closed.kind,
            by: marks.of(closed.by),
            declined_by: closed.declined_by.map(|seat| marks.of(seat)),
        }),
        clocks: clock::view(context, &status, now),
        status,
        pending: context.facts.pending.and_then(|pending| action_of(pending.action.act)),
        can_undo: can_undo(log, context.facts.metadata),
        can_redo: table.next_to_redo().is_some() && table.ending().is_none(),
        next_level: context.facts.next_level(),
        is_rated: context.facts.is_rated(),
        hash: log.game_hash().to_string(),
        network: network(context, &seats),
        stopping: silence::view(context, now),
        post: post(context),
        messages: messages::view::summary(context),
        seats,
    }
}

fn action_of(act: Act) -> Option<Action> {
    Some(match act {
        Act::Sit { .. } => return None,
        Act::Click { tile_id } => Action::Click { tile_id },
        Act::Resign => Action::Resign,
        Act::Offer { kind } => Action::Offer { kind },
        Act::Accept => Action::Accept,
        Act::Decline => Action::Decline,
        Act::Undo | Act::Reopen => Action::Undo,
        Act::Flag => Action::Flag,
        Act::Claim => Action::Claim,
        Act::Dispute => Action::Dispute,
    })
}

fn post(context: &GameContext<'_>) -> Option<PostView> {
    let status = context.channel()?.status();
    Some(PostView {
        reached: status.reached,
        has_read: status.has_read,
        is_settled: status.is_settled,
        delivery: status::delivery(&context.facts),
        is_live: context.links.is_live_by_post(),
    })
}

fn seat(context: &GameContext<'_>, seat: u8, wins: u32) -> SeatView {
    let table = context.facts.shown.table();
    let roster = context.session.roster();
    let index = usize::from(seat);
    let computer = context.facts.metadata.options.computer(seat);
    let is_my_seat = context.session.seat_in(&context.facts.shown) == Some(seat);
    let mine = is_my_seat || table.is_local() && computer.is_none();
    let own_name = &context.device.prefs.get().name;
    let present = mine || table.is_local() || context.reaches(seat);
    let taken = table.is_local() || index < table.seats().len();
    // A spectator that has lost the host knows nothing of the others.
    let is_known = seat == 0 || context.host().is_none_or(|host| context.is_linked_to_host(&host));
    SeatView {
        name: if is_my_seat && !own_name.is_empty() { own_name } else { roster.names[index].as_str() }
            .to_owned(),
        taken,
        mine,
        computer,
        present,
        away: taken && !present && is_known && !context.posts_to(seat),
        wins,
    }
}

fn network(context: &GameContext<'_>, seats: &[SeatView]) -> Option<NetworkView> {
    let session = context.session;
    let (role, invite) = match session.role() {
        Role::Local => return None,
        Role::Host { .. } => (api::Role::Host, invite::invite(context).map(|invite| invite.to_string())),
        Role::Guest { watch: true, .. } => (api::Role::Spectator, None),
        Role::Guest { .. } => (api::Role::Guest, None),
    };
    let request_view = |join_request: &JoinRequest| JoinRequestView {
        peer: join_request.key.to_string(),
        name: join_request.name.as_str().to_owned(),
        watch: join_request.watch,
        known: context.device.people.knows(&join_request.key),
    };
    Some(NetworkView {
        role,
        host_seat: context.facts.marks().of(0),
        link: link(context, seats),
        path: path(context),
        reach: reach(context),
        invite,
        invite_url: invite::url(context),
        challenged: context.facts.challenged().map(|key| context.device.people.name(&key).to_owned()),
        challenge: challenge::view(context),
        is_queued: session.is_queued_behind_others(),
        allows_watching: context
            .device
            .allows_watching(context.host(), &context.facts.metadata.routes.addresses),
        has_network: context.device.network.has_network(context.is_online()),
        join_requests: session.join_requests().map(request_view).collect(),
        spectators: session.roster().spectators,
        awaits_seat: session.seat().is_none() && context.facts.my_seat().is_some(),
        acknowledged: session.is_acknowledged()
            && !context.facts.metadata.stopping.awaits_others(context.facts.table(), context.facts.my_seat()),
        stopped_by: context.stopped_by.clone(),
    })
}

fn link(context: &GameContext<'_>, seats: &[SeatView]) -> LinkStatus {
    match context.host() {
        _ if context.stopped_by.is_some() => LinkStatus::Stopped,
        None if context.facts.table().seats().len() == 1 => LinkStatus::Hosting,
        None if seats.iter().all(|seat| seat.present || !seat.taken) => LinkStatus::Connected,
        Some(host) if context.is_linked_to_host(&host) => LinkStatus::Connected,
        Some(_) if context.session.awaits_admission() => LinkStatus::AwaitingHost,
        _ if context.facts.log.seq() == 0 => LinkStatus::Connecting,
        _ => LinkStatus::Reconnecting,
    }
}

fn path(context: &GameContext<'_>) -> Option<Path> {
    let host = context.host().filter(|host| context.is_linked_to_host(host));
    let guests = context.facts.table().seats().iter().filter(|key| context.session.is_linked_to(key));
    let links = context.device.network.links();
    let is_relayed = host.iter().chain(guests).map(|peer| links.get(peer).is_some_and(|way| way.is_relayed));
    Some(if is_relayed.max()? { Path::Relayed } else { Path::Direct })
}

fn reach(context: &GameContext<'_>) -> api::Reach {
    if !context.is_online() {
        return api::Reach::default();
    }
    let addresses =
        if context.is_host() { addresses::circuits(context) } else { addresses::host_addresses(context) };
    let relays = addresses.iter().filter_map(split_peer).map(|(relay, _)| relay);
    let reached: SortedSet<_> = relays.filter(|relay| context.device.network.has_reached(relay)).collect();
    api::Reach {
        online: true,
        relays: reached.len() as u8,
        searches: context.device.config.links == LinkSupport::Any
            && !context.device.prefs.online().bootstrap.is_empty(),
    }
}
