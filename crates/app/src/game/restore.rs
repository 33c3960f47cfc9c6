//! A saved game's session, as this device takes part in it.

use uttt_protocol::{Log, Pending, Role, SavedSession, Session};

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
    session.reserve_seats(metadata.stopping.reserved_seats());
    session.restore_admitted(&metadata.membership.admitted);
    session.set_leaving(metadata.flags.abandoned, io.now.uptime);
    session
}

fn role(log: &Log, metadata: &Metadata, device: &Device) -> Role {
    let Some(host) = log.header().host() else { return Role::Local };
    let Some(identity) = device.network.identity().cloned() else { return Role::Local };
    match metadata.membership.secret {
        Some(secret) if host == identity.key() => Role::Host { identity, secret },
        secret => Role::Guest { identity, secret, watch: metadata.membership.watch },
    }
}

/// Whether the match was played with a key that this device no longer has.
pub(super) fn has_lost_seat(log: &Log, metadata: &Metadata, device: &Device) -> bool {
    match role(log, metadata, device) {
        Role::Guest { identity, .. } => metadata.membership.me != Some(identity.key()),
        Role::Local | Role::Host { .. } => false,
    }
}
