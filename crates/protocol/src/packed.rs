//! A whole log in a few bytes an act, for keeping. Patches and hashes follow from the acts, so only the
//! last hash is kept, to show that nothing has changed.
//!
//! It is the version, that hash, and then each action as it is hashed, with its signature in a match. An abridged
//! match has, after that hash, the number and the hash of the last entry that goes without its signature.

use uttt_rules::TileId;

use crate::{
    Act, Digest, Fault, Header, Log, OfferKind, PlayerKey, SeatAct, Signature,
    abridged::last_spare_signature, act::TIMED,
};

/// No JSON starts with it.
const VERSION: u8 = 1;
const ABRIDGED_VERSION: u8 = 3;
/// Bits of a short click's first byte. Below them come two for the seat, and four for the tile's level.
const SHORT_CLICK: u8 = 0x80;
const SHORT_TIMED: u8 = 0x40;

pub fn is_packed(bytes: &[u8]) -> bool {
    matches!(bytes.first(), Some(&VERSION | &ABRIDGED_VERSION))
}

pub fn pack(log: &Log) -> Vec<u8> {
    pack_signed_after(log, log.unsigned_until())
}

/// Keeps only the signatures that vouch for the last position. Peers can then be sent the log only as a whole.
pub fn pack_abridged(log: &Log) -> Vec<u8> {
    pack_signed_after(log, last_spare_signature(log).max(log.unsigned_until()))
}

fn pack_signed_after(log: &Log, seq: u32) -> Vec<u8> {
    let (unsigned, signed) = log.entries().split_at(seq as usize);
    let mut bytes = vec![if unsigned.is_empty() { VERSION } else { ABRIDGED_VERSION }];
    bytes.extend(log.head().hash.0);
    if let Some(last) = unsigned.last() {
        bytes.extend(last.seq.to_be_bytes());
        bytes.extend(last.hash.0);
    }
    bytes.extend(unsigned.iter().flat_map(|entry| short_bytes(&entry.action)));
    bytes.extend(pack_actions(signed.iter().map(|entry| &entry.action)));
    bytes
}

/// An action as it is hashed, but for a click, whose seat, tag and level share one byte.
fn short_bytes(action: &SeatAct) -> Vec<u8> {
    let Act::Click { tile_id } = action.act else { return action.canonical_bytes() };
    let timed = if action.used_ms.is_some() { SHORT_TIMED } else { 0 };
    let mut bytes = vec![SHORT_CLICK | timed | action.seat << 4 | tile_id.level()];
    bytes.extend(action.used_ms.into_iter().flat_map(u32::to_be_bytes));
    bytes.extend(tile_id.digits());
    bytes
}

pub(crate) fn pack_actions<'a>(actions: impl IntoIterator<Item = &'a SeatAct>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for action in actions {
        bytes.extend(action.canonical_bytes());
        if let Some(signature) = action.signature {
            bytes.extend(signature.0);
        }
    }
    bytes
}

pub(crate) fn unpack_signed_actions(bytes: &[u8]) -> Result<Vec<SeatAct>, Fault> {
    let mut reader = Reader(bytes);
    let mut actions = Vec::new();
    while !reader.is_empty() {
        actions.push(reader.action(true).ok_or(Fault::Malformed)?);
    }
    Ok(actions)
}

pub fn unpack(header: Header, bytes: &[u8]) -> Result<Log, Fault> {
    let mut log = Log::new(header)?;
    let mut reader = Reader(bytes);
    let [version] = reader.bytes().ok_or(Fault::Malformed)?;
    if !is_packed(bytes) {
        return Err(Fault::NewerVersion);
    }
    let hash = Digest(reader.bytes().ok_or(Fault::Malformed)?);
    if version == ABRIDGED_VERSION {
        let unsigned = u32::from_be_bytes(reader.bytes().ok_or(Fault::Malformed)?);
        let last_hash = Digest(reader.bytes().ok_or(Fault::Malformed)?);
        for _ in 0..unsigned {
            log.append_unsigned(reader.short_action().ok_or(Fault::Malformed)?, last_hash)?;
        }
    }
    while !reader.is_empty() {
        log.append(reader.action(!log.table().is_local()).ok_or(Fault::Malformed)?)?;
    }
    if log.head().hash != hash {
        return Err(Fault::WrongHash);
    }
    Ok(log)
}

/// Takes values from the front of some bytes. Each method gives `None` if they are cut short or malformed.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    /// Bytes with their length before them.
    pub fn item(&mut self) -> Option<&'a [u8]> {
        let [length] = self.bytes()?;
        self.0.split_off(..usize::from(length))
    }

    pub fn tile(&mut self) -> Option<TileId> {
        self.item()?.iter().try_fold(TileId::ROOT, |board, &digit| board.child(digit))
    }

    fn short_action(&mut self) -> Option<SeatAct> {
        if self.0.first()? & SHORT_CLICK == 0 {
            return self.action(false);
        }
        let [first] = self.bytes()?;
        let used_ms = if first & SHORT_TIMED == 0 { None } else { Some(u32::from_be_bytes(self.bytes()?)) };
        let digits = self.0.split_off(..usize::from(first & 0x0f))?;
        let tile_id = digits.iter().try_fold(TileId::ROOT, |board, &digit| board.child(digit))?;
        Some(SeatAct { seat: first >> 4 & 3, act: Act::Click { tile_id }, used_ms, signature: None })
    }

    fn action(&mut self, is_signed: bool) -> Option<SeatAct> {
        let [seat, tag] = self.bytes()?;
        let used_ms = if tag & TIMED == 0 { None } else { Some(u32::from_be_bytes(self.bytes()?)) };
        let act = self.act(tag & !TIMED)?;
        let signature = if is_signed { Some(Signature(self.bytes()?)) } else { None };
        Some(SeatAct { seat, act, used_ms, signature })
    }

    fn act(&mut self, tag: u8) -> Option<Act> {
        Some(match tag {
            0 => Act::Sit { key: PlayerKey(self.bytes()?) },
            1 => Act::Click { tile_id: self.tile()? },
            2 => Act::Resign,
            3 => {
                let [kind] = self.bytes()?;
                let kinds = [OfferKind::Draw, OfferKind::TakeBack, OfferKind::Rematch];
                Act::Offer { kind: *kinds.get(usize::from(kind))? }
            }
            4 => Act::Accept,
            5 => Act::Decline,
            6 => Act::Undo,
            7 => Act::Flag,
            8 => Act::Claim,
            9 => Act::Reopen,
            10 => Act::Dispute,
            _ => return None,
        })
    }
}
