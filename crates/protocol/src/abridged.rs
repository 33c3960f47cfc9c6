//! A finished match without its early signatures, which are nearly all of its size.
//!
//! An entry's hash covers the whole position, and the next act is signed over that hash. So the signatures from just
//! before each seat's last click on still show that every player had that position.

use data_encoding::BASE64URL_NOPAD;
use serde::{Deserialize, Serialize};

use crate::{Act, Fault, Log, packed};

/// A longer log would not fit in one message, and so keeps its signatures.
const MAX_ENTRIES: u32 = 4000;

/// A log on its way to a peer, as base64 of [`packed::pack_abridged`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abridged(String);

impl Abridged {
    pub(crate) fn of(log: &Log) -> Self {
        Self(BASE64URL_NOPAD.encode(&packed::pack_abridged(log)))
    }

    /// The log that it holds of `ours`'s match, if that replays and has every signature that it needs.
    pub(crate) fn verify(&self, ours: &Log) -> Result<Log, Fault> {
        let bytes = BASE64URL_NOPAD.decode(self.0.as_bytes()).map_err(|_| Fault::Malformed)?;
        let log = packed::unpack(ours.header().clone(), &bytes)?;
        if log.unsigned_until() > last_spare_signature(&log) {
            return Err(Fault::BadSignature);
        }
        for entry in &log.entries()[log.unsigned_until() as usize..] {
            let key = log.signer_of(&entry.action).ok_or(Fault::NotYourSeat)?;
            let follows = log.hash_at(entry.seq - 1).ok_or(Fault::WrongHash)?;
            if !entry.action.is_signed_by(&key, log.id(), follows) {
                return Err(Fault::BadSignature);
            }
        }
        Ok(log)
    }
}

/// The last entry that can do without its signature, or 0.
pub(crate) fn last_spare_signature(log: &Log) -> u32 {
    if log.table().is_local() || log.seq() > MAX_ENTRIES {
        return 0;
    }
    let last_click = |seat: u8| {
        let mut own = log.entries().iter().filter(|entry| entry.action.seat == seat);
        own.rfind(|entry| matches!(entry.action.act, Act::Click { .. })).map_or(0, |entry| entry.seq)
    };
    let earliest = (0..log.header().settings.players()).map(last_click).min().unwrap_or(0);
    earliest.saturating_sub(2)
}
