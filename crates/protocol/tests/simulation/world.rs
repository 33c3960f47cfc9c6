//! One match under random faults, and then under none. Device 0 is the host.

use std::{collections::BTreeSet, time::Duration};

use fastrand::Rng;
use uttt_protocol::{
    Act, Digest, Fault, Header, Identity, OfferKind, Output, PlayerKey, RETRY, Role, Secret, Session,
    wire::{MatchMessage, Reaction},
};
use uttt_rules::{
    RuleSet, Settings,
    settings::SettingKey::{Depth, First, Players, Rules},
};

use crate::{
    device::{Device, Flaw},
    referee::{Referee, Tally, Verdict, Violation, require},
};

/// After healing, everyone must be level within this many retry periods, and this many messages.
const PERIODS_TO_CONVERGE: u32 = 6;
const MESSAGES_TO_CONVERGE: u32 = 1000;

thread_local! {
    static IDENTITIES: Vec<Identity> = (0..6).map(|seed| Identity::from_seed([seed; 32])).collect();
}

pub struct World<'a> {
    rng: Rng,
    /// Scales the chance of every fault, in thousandths. Zero once the world has healed.
    hostility: u32,
    flaw: Option<Flaw>,
    now: Duration,
    header: Header,
    devices: Vec<Device>,
    /// From, to and what, oldest first.
    in_flight: Vec<(usize, usize, MatchMessage)>,
    /// From and to.
    blocked: BTreeSet<(usize, usize)>,
    referee: Referee<'a>,
}

impl<'a> World<'a> {
    pub fn run(seed: u64, flaw: Option<Flaw>, tally: &mut Tally) -> Verdict {
        let mut rng = Rng::with_seed(seed);
        let players = [2, 2, 2, 3, 4][rng.usize(..5)];
        let settings = Settings::from_values([
            (Rules, RuleSet::ALL[rng.usize(..3)].into()),
            (Depth, rng.i64(1..=2).into()),
            (Players, (players as i64).into()),
            (First, rng.i64(0..players as i64).into()),
        ]);
        let secret = Secret([7; 16]);
        let spectators = [0, 0, 0, 1, 1, 2][rng.usize(..6)];
        let mut devices: Vec<Device> = IDENTITIES.with(|identities| {
            let device = |(index, identity): (usize, &Identity)| {
                let secret_held = (rng.u8(..4) > 0).then_some(secret);
                let watch = index >= players;
                let role = match (index, identity.clone()) {
                    (0, identity) => Role::Host { identity, secret },
                    (_, identity) => Role::Guest { identity, secret: secret_held, watch },
                };
                Device::new(identity, role)
            };
            identities[..players + spectators].iter().enumerate().map(device).collect()
        });
        let mut header = Header::new(settings.unwrap(), Digest([0; 32]), Some(devices[0].key));
        header.nonce.0[..8].copy_from_slice(&seed.to_be_bytes());
        loop {
            let mut world = World {
                hostility: [5, 20, 60][rng.usize(..3)],
                rng: rng.fork(),
                flaw,
                now: Duration::ZERO,
                header,
                devices,
                in_flight: Vec::new(),
                blocked: BTreeSet::new(),
                referee: Referee::new(tally),
            };
            let Some(rematch) = world.play()? else { return Ok(()) };
            header = rematch;
            devices = world.devices.into_iter().map(Device::afresh).collect();
        }
    }

    /// Returns the rematch, if one was agreed.
    fn play(&mut self) -> Result<Option<Header>, Violation> {
        let players = usize::from(self.header.settings.players());
        (players..self.devices.len()).for_each(|_| self.referee.count("spectators"));
        (4..=players).for_each(|_| self.referee.count("tables of four"));
        // Spectators come up later, as if after a crash.
        (0..players).try_for_each(|index| self.boot(index))?;
        for _ in 0..self.rng.u32(30..220) {
            self.step()?;
        }
        self.heal()?;

        let logs = || self.devices.iter().flat_map(|device| &device.session).map(Session::log);
        let Some(next) = logs().find(|log| log.table().rematch_agreed()).map(|log| log.next_header()) else {
            return Ok(None);
        };
        require(logs().all(|log| log.next_header() == next), Violation::RematchesDiffer)?;
        self.referee.count("rematches");
        Ok(Some(next))
    }

    fn step(&mut self) -> Verdict {
        let index = self.rng.usize(..self.devices.len());
        if self.devices[index].session.is_none() && self.rng.u8(..4) == 0 {
            return self.boot(index);
        }
        if self.chance(1) {
            return self.disturb(index);
        }
        match self.rng.u8(..16) {
            0 => {
                let time = Duration::from_millis(self.rng.u64(..4000));
                self.wait(time)
            }
            _ if self.in_flight.is_empty() => self.act(index),
            1..=3 => self.act(index),
            _ => self.deliver(),
        }
    }

    fn disturb(&mut self, index: usize) -> Verdict {
        let guest = index.max(1);
        match self.rng.u8(..3) {
            0 => self.crash(index),
            1 => self.connect(guest),
            _ => {
                let way = if self.rng.bool() { (0, guest) } else { (guest, 0) };
                if !self.blocked.remove(&way) {
                    self.blocked.insert(way);
                    self.referee.count("partitions");
                }
                Ok(())
            }
        }
    }

    /// A player does something, whether or not it is allowed just now.
    fn act(&mut self, index: usize) -> Verdict {
        self.admit()?;
        let now = self.now;
        let device = &mut self.devices[index];
        let Some(session) = &mut device.session else { return Ok(()) };
        let table = session.log().table();
        let act = match self.rng.u8(..40) {
            0..=23 if table.offer().is_some() => Act::Accept,
            _ if table.ending().is_some() && table.offer().is_none() && self.rng.u8(..8) == 0 => {
                Act::Offer { kind: OfferKind::Rematch }
            }
            24..=27 => Act::Decline,
            28..=29 => Act::Offer { kind: OfferKind::Draw },
            30..=32 => Act::Offer { kind: OfferKind::TakeBack },
            33 if self.rng.bool() => Act::Resign,
            _ => self
                .rng
                .choice(table.state().legal_clicks())
                .map_or(Act::Accept, |tile_id| Act::Click { tile_id }),
        };
        if session.act(act, now).is_ok() {
            device.intents.push(act);
            device.last_act = Some(act);
        } else if self.rng.u8(..16) == 0 {
            session.react(Reaction::Oops, now);
        }
        self.drain(index)
    }

    fn admit(&mut self) -> Verdict {
        let Some(host) = &self.devices[0].session else { return Ok(()) };
        let Some(key) = host.join_requests().next().map(|request| request.key) else { return Ok(()) };
        self.referee.count("strangers admitted");
        self.input(0, |host, now| host.admit(key, true, now))
    }

    fn deliver(&mut self) -> Verdict {
        let position = if self.chance(4) { self.rng.usize(..self.in_flight.len()) } else { 0 };
        if position > 0 {
            self.referee.count("messages reordered");
        }
        let (from, to, message) = self.in_flight.remove(position);
        if self.blocked.contains(&(from, to)) || self.chance(2) {
            self.referee.count("messages lost");
            return Ok(());
        }
        if self.chance(2) {
            self.referee.count("messages duplicated");
            self.in_flight.push((from, to, message.clone()));
        }
        let sender = self.devices[from].key;
        self.input(to, |session, now| session.receive(sender, message, now))
    }

    fn wait(&mut self, time: Duration) -> Verdict {
        self.now += time;
        let retries = self.flaw != Some(Flaw::NeverRetries);
        (0..self.devices.len()).try_for_each(|index| {
            self.input(index, |session, now| {
                if retries && session.deadline().is_some_and(|due| due <= now) {
                    session.tick(now);
                }
            })
        })
    }

    fn boot(&mut self, index: usize) -> Verdict {
        let device = &mut self.devices[index];
        self.referee.on_boot(device)?;
        let last_act = device.last_act;
        let session = device.boot(&self.header, self.rng.u32(..));
        if self.flaw == Some(Flaw::RepeatsLastAct)
            && let Some(act) = last_act
        {
            let _ = session.act(act, self.now);
        }
        self.drain(index)?;
        (1..self.devices.len())
            .filter(|&guest| index == 0 || guest == index)
            .try_for_each(|guest| self.connect(guest))
    }

    fn crash(&mut self, index: usize) -> Verdict {
        self.devices[index].crash(self.flaw);
        let key = self.devices[index].key;
        // The others may not notice before it is back.
        let notices: Vec<bool> = self.devices.iter().map(|_| self.rng.bool()).collect();
        for (other, notices) in notices.into_iter().enumerate() {
            if notices {
                self.input(other, |session, now| session.disconnected(key, now))?;
            }
        }
        Ok(())
    }

    fn connect(&mut self, guest: usize) -> Verdict {
        for (end, other) in [(0, guest), (guest, 0)] {
            if self.devices[other].session.is_some() {
                let key = self.devices[other].key;
                self.input(end, |session, now| session.connected(key, now))?;
            }
        }
        Ok(())
    }

    fn input(&mut self, index: usize, give: impl FnOnce(&mut Session, Duration)) -> Verdict {
        let Some(session) = &mut self.devices[index].session else { return Ok(()) };
        give(session, self.now);
        self.drain(index)
    }

    /// Does what the app does after each input: saves, shows the player the log, and lets the outputs out.
    fn drain(&mut self, index: usize) -> Verdict {
        self.save(index)?;
        let Some(session) = &mut self.devices[index].session else { return Ok(()) };
        if let Some(halt) = session.halt() {
            // Only a game that ended in its lobby may turn an honest guest away.
            let is_excused = halt.fault == Fault::TableFull && session.seat().is_none();
            require(is_excused || self.flaw.is_some(), Violation::HonestMatchHalted(index, halt))?;
        }
        // It is polled even during a slow write, which tests that the session holds its outputs back.
        let outputs: Vec<Output> = std::iter::from_fn(|| session.poll_output()).collect();
        for entry in self.devices[index].newly_shown() {
            self.referee.on_confirmed(&mut self.devices[index], entry)?;
        }
        for output in outputs {
            match output {
                Output::Lapsed(_) => self.referee.count("acts overtaken"),
                Output::Reaction { .. } => {}
                Output::Send(to, message) => {
                    self.referee.on_sent(index, &self.devices[index], &message)?;
                    self.in_flight.push((index, self.index_of(to), message));
                }
            }
        }
        Ok(())
    }

    fn save(&mut self, index: usize) -> Verdict {
        let Some(session) = &self.devices[index].session else { return Ok(()) };
        let Some(unsaved) = session.unsaved() else { return Ok(()) };
        let entries = unsaved.entries.to_vec();
        let pending = unsaved.pending.cloned();
        let seats = session.log().table().seats().to_vec();
        if self.chance(2) {
            // The session takes more inputs first, and one later write covers them all.
            self.referee.count("slow writes");
            return Ok(());
        }
        if self.chance(1) {
            self.referee.count("crashes before a write");
            return self.crash(index);
        }
        if self.chance(1) {
            self.referee.count("failed writes");
            self.devices[index].session.as_mut().unwrap().save_failed(self.now);
            return Ok(());
        }
        for entry in entries {
            self.referee.on_stored(&self.devices[index], &entry)?;
            if index == 0 {
                let author = self.index_of(seats[usize::from(entry.action.seat)]);
                self.referee.on_ordered(&mut self.devices[author], entry.action.act)?;
            }
            self.devices[index].entries.push(entry);
        }
        self.devices[index].pending = pending;
        if self.chance(1) {
            self.referee.count("crashes after a write");
            return self.crash(index);
        }
        self.devices[index].session.as_mut().unwrap().saved();
        Ok(())
    }

    fn index_of(&self, key: PlayerKey) -> usize {
        self.devices.iter().position(|device| device.key == key).unwrap()
    }

    /// Faults stop, but no connection is renewed: peers must recover by their own retries.
    fn heal(&mut self) -> Verdict {
        self.hostility = 0;
        self.blocked.clear();
        for index in 0..self.devices.len() {
            if self.devices[index].session.is_none() { self.boot(index) } else { self.drain(index) }?;
        }
        let mut messages = 0;
        for _ in 0..PERIODS_TO_CONVERGE {
            while !self.in_flight.is_empty() {
                messages += 1;
                require(messages <= MESSAGES_TO_CONVERGE, Violation::NoConvergence)?;
                self.deliver()?;
                self.admit()?;
            }
            if self.has_converged() {
                return self.at_table().try_for_each(|(device, _)| self.referee.at_rest(device));
            }
            self.wait(RETRY)?;
        }
        if self.flaw.is_none() {
            for (device, session) in self.at_table() {
                println!("seat {:?}: {:?}, {:?}", session.seat(), session.log().head(), device.pending);
                println!("  due {:?}, present {:?}", session.deadline(), session.roster().present);
            }
        }
        Err(Violation::NoConvergence)
    }

    fn at_table(&self) -> impl Iterator<Item = (&Device, &Session)> {
        self.devices
            .iter()
            .filter_map(|device| Some((device, device.session.as_ref().filter(|s| s.halt().is_none())?)))
    }

    fn has_converged(&self) -> bool {
        let host = self.devices[0].session.as_ref().unwrap();
        let is_at_rest = |session: &Session| session.is_acknowledged() && session.deadline().is_none();
        !host.log().table().has_free_seat()
            && self
                .at_table()
                .all(|(_, session)| session.log().head() == host.log().head() && is_at_rest(session))
    }

    fn chance(&mut self, weight: u32) -> bool {
        self.rng.u32(..1000) < weight * self.hostility
    }
}
