//! A game as its front end sees it.

use std::collections::BTreeSet;

use uttt_address::split_peer;
use uttt_api::{
    self as api, Delivery, GameView, JoinRequestView, LinkStatus, MatchDetails, NetworkView, OfferView, Path,
    PostView, SeatView, TableView,
};
use uttt_mail::ChannelId;
use uttt_protocol::{Knock, Role};

use super::{computer::can_undo, scene::Scene, ways};
use crate::{convert, driver::LinkSupport};

pub(super) fn game(scene: &Scene<'_>) -> GameView {
    let facts = &scene.facts;
    GameView {
        id: facts.log.id().to_string(),
        state: facts.marks().state(facts.shown.table().state()),
        clicks: facts.shown.table().clicks().collect(),
        table: table(scene),
    }
}

pub(super) fn table(scene: &Scene<'_>) -> TableView {
    let (log, table, marks) = (scene.facts.shown, scene.facts.shown.table(), scene.facts.marks());
    let players = log.header().settings.players();
    let mut score = log.score();
    if !table.has_started() {
        score.fill(0);
    }
    let seats = marks.list((0..players).zip(&score).map(|(index, &wins)| seat(scene, index, wins)).collect());
    TableView {
        draws: score[usize::from(players)],
        outcome: scene.facts.outcome(),
        offer: table.offer().map(|offer| OfferView {
            kind: convert::offer_kind(offer.kind),
            by: marks.of(offer.by),
            awaiting: (0..players)
                .filter(|&mark| !offer.agreed[usize::from(marks.reversed().of(mark))])
                .collect(),
        }),
        pending: scene.session.shown_pending().and_then(convert::action),
        can_undo: can_undo(table, scene.facts.notes),
        can_redo: table.next_to_redo().is_some() && table.ending().is_none(),
        hash: log.game_hash().to_string(),
        network: network(scene, &seats),
        seats,
    }
}

pub(super) fn details(scene: &Scene<'_>) -> MatchDetails {
    let mut details = MatchDetails::default();
    details.host_seat = scene.facts.marks().of(0);
    details.challenged = scene.facts.challenged().map(|key| scene.around.people.name(&key).to_owned());
    details.no_help = scene.facts.notes.no_help;
    details.link = scene.link();
    details.post = scene.postal().map(|postal| {
        let (mut post, status) = (PostView::default(), postal.status());
        post.reached = status.reached;
        post.has_read = status.has_read;
        post.is_settled = status.is_settled;
        post.delivery = challenge_delivery(scene).or(scene.facts.delivery).unwrap_or_default();
        // A guest deals with its host alone.
        let mut others = scene.opponents().filter(|key| scene.host().is_none_or(|host| host == *key));
        post.is_read_by_all = others.all(|key| scene.facts.notes.post.writers.contains_key(&key));
        post
    });
    details
}

/// A challenge goes outside its match, and no receipt comes for it by post.
fn challenge_delivery(scene: &Scene<'_>) -> Option<Delivery> {
    let opponent = scene.facts.challenged()?;
    Some(if scene.around.network.links().contains_key(&opponent) {
        Delivery::Received
    } else if scene.challenge()?.1.challenge.is_some()
        && scene.around.post.status(&ChannelId::Pair(opponent)).is_held
    {
        Delivery::Posted
    } else {
        Delivery::Saved
    })
}

fn seat(scene: &Scene<'_>, seat: u8, wins: u32) -> SeatView {
    let (table, roster, index) = (scene.facts.shown.table(), scene.session.roster(), usize::from(seat));
    let computer = scene.facts.notes.computer(seat);
    let is_my_seat = scene.session.seat_in(scene.facts.shown) == Some(seat);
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
        Role::Host { .. } => (api::Role::Host, scene.invite().map(|invite| invite.to_string())),
        Role::Guest { watch: true, .. } => (api::Role::Spectator, None),
        Role::Guest { .. } => (api::Role::Guest, None),
    };
    let knock_view = |knock: &Knock| JoinRequestView {
        peer: knock.key.to_string(),
        name: knock.name.as_str().to_owned(),
        watch: knock.watch,
        known: scene.around.people.knows(&knock.key),
    };
    Some(NetworkView {
        role,
        link: link(scene, seats),
        path: path(scene),
        reach: reach(scene),
        invite,
        has_network: scene.around.network.has_network(scene.is_online()),
        knocks: session.knocks().map(knock_view).collect(),
        spectators: session.roster().spectators,
        acknowledged: session.is_acknowledged(),
        stopped_by: scene.stopped_by.clone(),
    })
}

fn link(scene: &Scene<'_>, seats: &[SeatView]) -> LinkStatus {
    match scene.host() {
        _ if scene.stopped_by.is_some() => LinkStatus::Stopped,
        None if scene.facts.table().seats().len() == 1 => LinkStatus::Hosting,
        None if seats.iter().all(|seat| seat.present || !seat.taken) => LinkStatus::Connected,
        Some(host) if scene.hears(&host) => LinkStatus::Connected,
        Some(_) if scene.session.awaits_admission() => LinkStatus::AwaitingHost,
        _ if scene.facts.log.seq() == 0 => LinkStatus::Connecting,
        _ => LinkStatus::Reconnecting,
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
    let addresses = if scene.is_host() { ways::circuits(scene) } else { ways::host_addresses(scene) };
    let relays = addresses.iter().filter_map(split_peer).map(|(relay, _)| relay);
    let reached: BTreeSet<_> = relays.filter(|relay| scene.around.network.has_reached(relay)).collect();
    api::Reach {
        online: true,
        relays: reached.len() as u8,
        searches: scene.around.config.links == LinkSupport::Any
            && !scene.around.prefs.online().bootstrap.is_empty(),
    }
}
