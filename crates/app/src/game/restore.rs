//! A saved game's session, as this device takes part in it.

use uttt_api::Code;
use uttt_protocol::{Log, Pending, Role, SavedSession, Session};

use super::copies;
use crate::{device::Device, driver::Io, saved::Metadata};

pub(super) fn session(
    log: Log,
    pending: Option<Pending>,
    was_delivered: bool,
    metadata: &Metadata,
    device: &Device,
    io: &mut Io,
) -> Session {
    let role = role(&log, metadata, device);
    let saved = SavedSession { log, pending, names: metadata.names.clone(), acknowledged: was_delivered };
    let mut session = Session::new(role, device.prefs.name(), saved, u32::from_le_bytes(io.random_bytes()));
    session.restore_mail_state(&metadata.mail.acknowledged, metadata.mail.has_asked, &metadata.mail.preview);
    copies::restore(&mut session, metadata, device, io);
    session.reserve_seats(metadata.stopping.reserved_seats());
    session.restore_admitted(&metadata.membership.admitted);
    session.set_leaving(metadata.flags.abandoned, io.now.uptime);
    session
}

fn role(log: &Log, metadata: &Metadata, device: &Device) -> Role {
    let Some(host) = log.header().host() else { return Role::Local };
    let seated = metadata.membership.me.and_then(|key| device.keys.get(&key));
    let Some(identity) = seated.or(device.keys.get(&host)).or(device.keys.main()).cloned() else {
        return Role::Local;
    };
    match metadata.membership.secret {
        Some(secret) if host == identity.key() => Role::Host { identity, secret },
        secret => Role::Guest { identity, secret, watch: metadata.membership.watch },
    }
}

/// Why this device cannot play its seat, if it cannot.
pub(super) fn obstacle(log: &Log, metadata: &Metadata, device: &Device) -> Option<Code> {
    if has_lost_seat(log, metadata, device) {
        return Some(Code::SeatLost);
    }
    device.takeovers.has_stood_down(metadata.membership.me).then_some(Code::SeatsMoved)
}

/// Whether the match was played with a key that this device no longer has.
fn has_lost_seat(log: &Log, metadata: &Metadata, device: &Device) -> bool {
    match role(log, metadata, device) {
        Role::Guest { identity, .. } => metadata.membership.me != Some(identity.key()),
        Role::Local | Role::Host { .. } => false,
    }
}
