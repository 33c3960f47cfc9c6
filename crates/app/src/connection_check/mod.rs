//! Check my connection: tries each mailbox, the relays and the local network, side by side with any play.

mod links;

use std::time::Duration;

use uttt_api::{CheckResult, CheckedPart, ConnectionCheck, Event, PartKind};
use uttt_mail::{CheckFailure, MailboxCheck, SocketCall, SocketEvent, SocketId, Time, Trouble};
use uttt_protocol::Mailbox;

use self::links::LinkCheck;
use crate::{
    device::Device,
    driver::{Effect, Io, LinkSupport, OnlineConfig, Plan},
};

/// A move takes about as long as a check does, and a player notices this much.
const SLOW: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct ConnectionChecker {
    running: Option<Running>,
    mailboxes_checked: u64,
}

struct Running {
    /// What the player had agreed to when it began.
    online: OnlineConfig,
    mailboxes: Vec<(Mailbox, MailboxCheck)>,
    /// A browser makes no links of its own.
    links: Option<LinkCheck>,
    told: Option<ConnectionCheck>,
}

impl ConnectionChecker {
    /// It tries only the servers that the player has agreed to. One that is under way goes on.
    pub fn start(&mut self, device: &Device, io: &mut Io) {
        if let Some(running) = &mut self.running {
            running.told = None;
            return;
        }
        let online = device.prefs.online().clone();
        let mut mailboxes = Vec::new();
        for mailbox in online.usable(&online.mailboxes) {
            self.mailboxes_checked += 1;
            let check = MailboxCheck::start(
                mailbox.clone(),
                self.mailboxes_checked,
                io.random_bytes(),
                io.now.uptime,
            );
            mailboxes.extend(check.map(|check| (mailbox, check)));
        }
        let links = (device.config.links == LinkSupport::Any).then(|| LinkCheck::start(&online, io));
        self.running = Some(Running { online, mailboxes, links, told: None });
    }

    pub fn owns(&self, socket: SocketId) -> bool {
        self.mailbox_checks().any(|check| check.socket() == socket)
    }

    fn mailbox_checks(&self) -> impl Iterator<Item = &MailboxCheck> {
        self.running.iter().flat_map(|running| &running.mailboxes).map(|(_, check)| check)
    }

    pub fn on_socket_event(&mut self, socket: SocketId, event: SocketEvent, io: &Io) {
        let mut checks = self.running.iter_mut().flat_map(|running| &mut running.mailboxes);
        if let Some((_, check)) = checks.find(|(_, check)| check.socket() == socket) {
            check.on_socket_event(event, Time { uptime: io.now.uptime, date: io.now.date });
        }
    }

    fn link_check(&self) -> Option<&LinkCheck> {
        self.running.as_ref()?.links.as_ref()
    }

    pub fn needs_network(&self) -> bool {
        self.link_check().is_some()
    }

    pub fn add_to_plan(&self, plan: &mut Plan) {
        if let Some(links) = self.link_check() {
            links.add_to_plan(plan);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let links = self.link_check().and_then(LinkCheck::deadline);
        self.mailbox_checks().filter_map(MailboxCheck::deadline).chain(links).min()
    }

    /// After each input: does what is due, and tells the front end what is new.
    pub fn update(&mut self, device: &Device, io: &mut Io) {
        let Some(running) = &mut self.running else { return };
        if running.online != *device.prefs.online() {
            for (_, check) in &running.mailboxes {
                io.effect(Effect::Socket(SocketCall::Close(check.socket())));
            }
            self.running = None;
            self.start(device, io);
            return self.update(device, io);
        }
        let mut found = ConnectionCheck::default();
        for (mailbox, check) in &mut running.mailboxes {
            check.tick(io.now.uptime);
            check.take_calls().into_iter().for_each(|call| io.effect(Effect::Socket(call)));
            found.parts.push(mailbox_part(mailbox, check));
        }
        if let Some(links) = &mut running.links {
            found.parts.extend(links.update(device, io.now.uptime));
        }
        if running.told.as_ref() != Some(&found) {
            io.emit(Event::ConnectionChecked { check: found.clone() });
        }
        if found.is_done() {
            self.running = None;
        } else {
            running.told = Some(found);
        }
    }
}

fn mailbox_part(mailbox: &Mailbox, check: &MailboxCheck) -> CheckedPart {
    let mut part = CheckedPart::new(PartKind::Mailbox, mailbox.to_string());
    part.found = match check.outcome() {
        None => CheckResult::Checking,
        Some(Ok(time)) => {
            part.ms = Some(time.as_millis() as u32);
            if *time < SLOW { CheckResult::Works } else { CheckResult::Slow }
        }
        Some(Err(CheckFailure::Silent)) => CheckResult::Silent,
        Some(Err(CheckFailure::Forgets)) => CheckResult::Forgets,
        Some(Err(CheckFailure::Trouble(Trouble::Unreachable))) => CheckResult::Unreachable,
        Some(Err(CheckFailure::Trouble(Trouble::BadCertificate))) => CheckResult::BadCertificate,
        Some(Err(CheckFailure::Trouble(Trouble::WrongDate))) => CheckResult::WrongDate,
        Some(Err(CheckFailure::Trouble(Trouble::Refused(reason)))) => {
            part.reason = Some(reason.clone());
            CheckResult::Refuses
        }
    };
    part
}
