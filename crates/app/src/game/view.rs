//! A game as its front end sees it.

use uttt_api::{GameView, KnockView, Link, NetworkView, OfferView, Problem, SeatView, TableView};
use uttt_protocol::{Invite, Knock, Role};

use super::{Task, convert};
use crate::{problems, saved};

impl Task {
    pub(super) fn game_view(&self) -> GameView {
        let table = self.session.log().table();
        GameView {
            id: self.written.id.clone(),
            state: table.state().clone(),
            clicks: table.clicks().collect(),
            table: self.table_view(),
        }
    }

    pub(super) fn table_view(&self) -> TableView {
        let (log, roster) = (self.session.log(), self.session.roster());
        let (table, score) = (log.table(), log.score());
        let players = log.header().settings.players();
        let hears_roster = self.host_to_reach().is_none_or(|host| self.hears(&host));
        let seat_view = |seat: u8| {
            let index = usize::from(seat);
            let computer = self.notes.computer(seat);
            let mine = table.is_local() && computer.is_none() || self.session.seat() == Some(seat);
            let own_name = Some(&self.context.name).filter(|_| self.session.seat() == Some(seat));
            SeatView {
                name: own_name.unwrap_or(&roster.names[index]).as_str().to_owned(),
                taken: table.is_local() || index < table.seats().len(),
                mine,
                computer,
                present: mine || table.is_local() || hears_roster && roster.present.get(index) == Some(&true),
                wins: score[index],
            }
        };
        let seats: Vec<SeatView> = (0..players).map(seat_view).collect();
        TableView {
            draws: score[usize::from(players)],
            outcome: saved::outcome(table),
            offer: table.offer().map(|offer| OfferView {
                kind: convert::offer_kind(offer.kind),
                by: offer.by,
                awaiting: (0..players).filter(|&seat| !offer.agreed[usize::from(seat)]).collect(),
            }),
            pending: self.session.pending().and_then(convert::action),
            can_undo: self.can_undo(),
            can_redo: table.next_to_redo().is_some() && table.ending().is_none(),
            hash: log.game_hash().to_string(),
            network: self.network_view(&seats),
            seats,
        }
    }

    fn network_view(&self, seats: &[SeatView]) -> Option<NetworkView> {
        let (addresses, reach) = (self.own_addresses(), self.reach_view());
        let surroundings = self.context.surroundings.borrow();
        let (role, invite) = match self.session.role() {
            Role::Local => return None,
            Role::Host { identity, secret } => {
                let header = Some(self.session.log().header().clone());
                let invite = |addresses| {
                    Invite { host: identity.key(), secret: *secret, online: reach.online, header, addresses }
                        .to_string()
                };
                (uttt_api::Role::Host, addresses.map(invite))
            }
            Role::Guest { watch: true, .. } => (uttt_api::Role::Spectator, None),
            Role::Guest { .. } => (uttt_api::Role::Guest, None),
        };
        let knock_view = |knock: &Knock| KnockView {
            peer: knock.key.to_string(),
            name: knock.name.as_str().to_owned(),
            watch: knock.watch,
            known: surroundings.opponents.contains(&knock.key),
        };
        let moves = self.session.log().table().state().moves();
        let halt = self.session.halt().map(|halt| problems::of_halt(halt, moves));
        Some(NetworkView {
            role,
            link: self.link(seats),
            path: self.path(),
            reach,
            invite,
            has_network: surroundings
                .addresses
                .as_ref()
                .is_none_or(|all| !all.iter().all(uttt_net::is_loopback)),
            knocks: self.session.knocks().map(knock_view).collect(),
            spectators: self.session.roster().spectators,
            acknowledged: self.session.is_acknowledged(),
            stopped_by: self.obstacle.map(Problem::from).or(halt),
        })
    }

    fn link(&self, seats: &[SeatView]) -> Link {
        let log = self.session.log();
        match self.host_to_reach() {
            _ if self.is_stopped() => Link::Stopped,
            None if log.table().seats().len() == 1 => Link::Hosting,
            None if seats.iter().all(|seat| seat.present || !seat.taken) => Link::Connected,
            Some(host) if self.hears(&host) => Link::Connected,
            Some(_) if self.session.awaits_admission() => Link::AwaitingHost,
            _ if log.seq() == 0 => Link::Connecting,
            _ => Link::Reconnecting,
        }
    }
}
