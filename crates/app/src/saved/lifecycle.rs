//! What kind a game is, and how far its life has come. `docs/architecture.md` has this as a table.

use uttt_protocol::Log;
use uttt_store::Status;

use super::metadata::Metadata;

const DAY: i64 = 24 * 60 * 60;
/// An ending or a rematch offer that has found nobody for this long no longer keeps the network on.
const DELIVERY_TIMEOUT: i64 = 90 * DAY;
/// Nor does a watched match in which nothing has happened for this long.
const WATCHING_TIMEOUT: i64 = DAY;
/// For this long after a match by post has ended, its mail is still read.
const LINGERING: i64 = 7 * DAY;

/// Of the games that have something to do on the network.
pub(crate) const WAITING: [Status; 5] =
    [Status::Lobby, Status::Unfinished, Status::Settling, Status::Watching, Status::Deleted];
pub(crate) const PLAYING: [Status; 3] = [Status::Lobby, Status::Unfinished, Status::Watching];
pub(crate) const FINISHED: [Status; 4] =
    [Status::Settling, Status::Finished, Status::Abandoned, Status::Watched];

/// All but the deleted.
pub(crate) fn listed() -> Vec<Status> {
    [PLAYING.as_slice(), &FINISHED].concat()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    OnePhone,
    Hosted,
    Joined,
    Watched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Seats are free.
    Lobby,
    Playing,
    /// It cannot go on as things are. Opening it tries again.
    Stopped,
    /// Over for this device, but a peer has yet to hear so.
    Undelivered,
    /// Over and delivered, with a rematch offer that has yet to be answered.
    RematchOffered,
    /// Done, but by post the host may lack a receipt, and anyone may yet offer a rematch.
    Lingering,
    Done,
}

/// What decides a game's phase, besides its log and metadata.
#[derive(Clone, Copy)]
pub(crate) struct Circumstances {
    pub is_stopped: bool,
    /// Whether no peer has anything left to hear from this device.
    pub is_delivered: bool,
    pub seconds_since_last_act: i64,
}

impl Kind {
    pub fn of(log: &Log, metadata: &Metadata) -> Self {
        match log.header().host() {
            None => Self::OnePhone,
            host if host == metadata.membership.me => Self::Hosted,
            _ if metadata.membership.watch => Self::Watched,
            _ => Self::Joined,
        }
    }
}

impl Phase {
    /// Every transition: a game's phase is always this, of what is known now.
    pub fn of(log: &Log, metadata: &Metadata, circumstances: Circumstances) -> Self {
        let table = log.table();
        let kind = Kind::of(log, metadata);
        let has_stated_result = metadata.stated_winner(log.seq()).is_some();
        let is_called_off = metadata.stopping.standing(table).is_some();
        let is_over =
            table.ending().is_some() || has_stated_result || metadata.flags.abandoned || is_called_off;
        if kind == Kind::Watched && (is_over || circumstances.seconds_since_last_act > WATCHING_TIMEOUT) {
            return Self::Done;
        }
        if !is_over {
            return match (circumstances.is_stopped, table.has_started()) {
                (true, _) => Self::Stopped,
                (false, true) => Self::Playing,
                (false, false) => Self::Lobby,
            };
        }
        if kind == Kind::OnePhone
            || circumstances.is_stopped
            || circumstances.seconds_since_last_act > DELIVERY_TIMEOUT
        {
            return Self::Done;
        }
        if !circumstances.is_delivered || metadata.stopping.awaits_others(table, metadata.my_seat(table)) {
            return Self::Undelivered;
        }
        let is_recent = circumstances.seconds_since_last_act <= LINGERING;
        let offer = if is_called_off { None } else { table.offer() };
        match (offer, metadata.my_seat(table)) {
            // Whoever deletes a game wants no rematch, unless they have asked for it.
            (Some(offer), Some(me)) if !metadata.flags.deleted || offer.agreed[usize::from(me)] => {
                Self::RematchOffered
            }
            (_, Some(_)) if metadata.routes.online && !metadata.mail.mailboxes.is_empty() && is_recent => {
                Self::Lingering
            }
            _ => Self::Done,
        }
    }

    /// Whether, for the player, nothing is left to do.
    pub fn is_done(self) -> bool {
        matches!(self, Self::Lingering | Self::Done)
    }

    /// Whether moves may still come.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Lobby | Self::Playing | Self::Stopped)
    }

    /// Whether a match in this phase has something to do on its links.
    pub fn is_waiting(self) -> bool {
        self != Self::Stopped && !self.is_done()
    }

    /// What storage files it under.
    pub fn status(self, log: &Log, metadata: &Metadata) -> Status {
        let (kind, table) = (Kind::of(log, metadata), log.table());
        match self {
            _ if metadata.flags.deleted => Status::Deleted,
            Self::Done if kind == Kind::Watched => Status::Watched,
            _ if kind == Kind::Watched => Status::Watching,
            Self::Undelivered | Self::RematchOffered | Self::Lingering => Status::Settling,
            Self::Done if !table.has_started() => Status::Abandoned,
            Self::Done if metadata.flags.abandoned && table.ending().is_none() => Status::Abandoned,
            Self::Done => Status::Finished,
            _ if kind == Kind::Hosted && table.seats().len() == 1 => Status::Lobby,
            Self::Lobby | Self::Playing | Self::Stopped => Status::Unfinished,
        }
    }
}
