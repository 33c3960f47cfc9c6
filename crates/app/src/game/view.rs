//! A game as its front end sees it.

use std::collections::BTreeSet;

use uttt_address::{is_loopback, split_peer};
use uttt_api::{self as api, GameView, KnockView, Link, NetworkView, OfferView, Path, SeatView, TableView};
use uttt_protocol::{Invite, Knock, Role};

use super::{computer::can_undo, scene::Scene};
use crate::convert;

pub(super) fn game(scene: &Scene<'_>) -> GameView {
    let facts = &scene.facts;
    GameView {
        id: facts.log.id().to_string(),
        state: facts.table().state().clone(),
        clicks: facts.table().clicks().collect(),
        table: table(scene),
    }
}

pub(super) fn table(scene: &Scene<'_>) -> TableView {
    let (log, table) = (scene.facts.log, scene.facts.table());
    let players = log.header().settings.players();
    let mut score = log.score();
    if !table.has_started() {
        score.fill(0);
    }
    let seats: Vec<SeatView> =
        (0..players).zip(&score).map(|(index, &wins)| seat(scene, index, wins)).collect();
    TableView {
        draws: score[usize::from(players)],
        outcome: scene.facts.outcome(),
        offer: table.offer().map(|offer| OfferView {
            kind: convert::offer_kind(offer.kind),
            by: offer.by,
            awaiting: (0..players).filter(|&seat| !offer.agreed[usize::from(seat)]).collect(),
        }),
        pending: scene.session.pending().and_then(convert::action),
        can_undo: can_undo(table, scene.facts.notes),
        can_redo: table.next_to_redo().is_some() && table.ending().is_none(),
        hash: log.game_hash().to_string(),
        network: network(scene, &seats),
        seats,
    }
}

fn seat(scene: &Scene<'_>, seat: u8, wins: u32) -> SeatView {
    let (table, roster, index) = (scene.facts.table(), scene.session.roster(), usize::from(seat));
    let computer = scene.facts.notes.computer(seat);
    let is_my_seat = scene.session.seat() == Some(seat);
    let mine = is_my_seat || table.is_local() && computer.is_none();
    let own_name = &scene.around.prefs.get().name;
    let hears_roster = scene.host().is_none_or(|host| scene.hears(&host));
    SeatView {
        name: if is_my_seat && !own_name.is_empty() { own_name } else { roster.names[index].as_str() }
            .to_owned(),
        taken: table.is_local() || index < table.seats().len(),
        mine,
        computer,
        present: mine || table.is_local() || hears_roster && roster.present.get(index) == Some(&true),
        wins,
    }
}

fn network(scene: &Scene<'_>, seats: &[SeatView]) -> Option<NetworkView> {
    let session = scene.session;
    let (role, invite) = match session.role() {
        Role::Local => return None,
        Role::Host { identity, secret } => {
            let invite = scene.own_addresses().map(|addresses| Invite {
                host: identity.key(),
                secret: *secret,
                online: scene.is_online(),
                header: Some(session.log().header().clone()),
                addresses,
            });
            (api::Role::Host, invite.map(|invite| invite.to_string()))
        }
        Role::Guest { watch: true, .. } => (api::Role::Spectator, None),
        Role::Guest { .. } => (api::Role::Guest, None),
    };
    let knock_view = |knock: &Knock| KnockView {
        peer: knock.key.to_string(),
        name: knock.name.as_str().to_owned(),
        watch: knock.watch,
        known: scene.around.opponents.knows(&knock.key),
    };
    Some(NetworkView {
        role,
        link: link(scene, seats),
        path: path(scene),
        reach: reach(scene),
        invite,
        has_network: scene.around.network.addresses().is_none_or(|all| !all.iter().all(is_loopback)),
        knocks: session.knocks().map(knock_view).collect(),
        spectators: session.roster().spectators,
        acknowledged: session.is_acknowledged(),
        stopped_by: scene.stopped_by.clone(),
    })
}

fn link(scene: &Scene<'_>, seats: &[SeatView]) -> Link {
    match scene.host() {
        _ if scene.stopped_by.is_some() => Link::Stopped,
        None if scene.facts.table().seats().len() == 1 => Link::Hosting,
        None if seats.iter().all(|seat| seat.present || !seat.taken) => Link::Connected,
        Some(host) if scene.hears(&host) => Link::Connected,
        Some(_) if scene.session.awaits_admission() => Link::AwaitingHost,
        _ if scene.facts.log.seq() == 0 => Link::Connecting,
        _ => Link::Reconnecting,
    }
}

fn path(scene: &Scene<'_>) -> Option<Path> {
    let host = scene.host().filter(|host| scene.hears(host));
    let guests = scene.facts.table().seats().iter().filter(|key| scene.session.is_linked_to(key));
    let links = scene.around.network.links();
    let is_relayed = host.iter().chain(guests).map(|peer| links.get(peer).is_some_and(|way| way.is_relayed));
    Some(if is_relayed.max()? { Path::Relayed } else { Path::Direct })
}

fn reach(scene: &Scene<'_>) -> api::Reach {
    if !scene.is_online() {
        return api::Reach::default();
    }
    let addresses = if scene.is_host() { scene.circuits() } else { scene.host_addresses() };
    let relays = addresses.iter().filter_map(split_peer).map(|(relay, _)| relay);
    let reached: BTreeSet<_> = relays.filter(|relay| scene.around.network.has_reached(relay)).collect();
    api::Reach {
        online: true,
        relays: reached.len() as u8,
        searches: !scene.around.prefs.online().bootstrap.is_empty(),
    }
}
