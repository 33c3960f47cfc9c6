//! A player's notice that a match has ended with no result. It lies outside the log, and the log outranks it.

use serde::{Deserialize, Serialize};

use crate::{Digest, Ending, Identity, Log, Signature, Table, is_default};

/// The fields up to `sig` are signed. The two after it only grow as the notice is passed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CallOff {
    /// The position that it is about, as [`Table::turns`].
    pub turn: u32,
    /// Higher than that of any earlier notice in the match.
    pub round: u32,
    pub by: u8,
    /// The seat that is said to be silent, or to have lost its key. Only that one refuses the notice.
    pub absent: u8,
    /// The match in which the game is carried on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<Digest>,
    pub sig: Signature,
    /// A bit for each seat that has saved it.
    pub heard: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_refused: bool,
}

impl CallOff {
    /// `None` if `identity` has no seat, or may not call this position off.
    pub fn sign(
        log: &Log,
        identity: &Identity,
        absent: u8,
        next: Option<Digest>,
        earlier: Option<Self>,
    ) -> Option<Self> {
        let by = log.table().seat_of(&identity.key())?;
        let mut notice = Self {
            turn: log.table().turns(),
            round: earlier.map_or(0, |earlier| earlier.round.saturating_add(1)),
            by,
            absent,
            next,
            sig: Signature([0; 64]),
            heard: bit(by),
            is_refused: false,
        };
        notice.sig = identity.sign(&notice.signed_bytes(log.id()));
        notice.fits(log.table()).then_some(notice)
    }

    fn signed_bytes(&self, game: Digest) -> Vec<u8> {
        let mut bytes = b"uttt/1/call-off".to_vec();
        bytes.extend(game.0);
        bytes.extend(self.turn.to_be_bytes());
        bytes.extend(self.round.to_be_bytes());
        bytes.extend([self.by, self.absent]);
        bytes.extend(self.next.into_iter().flat_map(|next| next.0));
        bytes
    }

    /// Whether it is about this position. Any move or result voids it, but for the absent player's own word that
    /// their time is out: that is the win which the notice gave up.
    pub fn fits(&self, table: &Table) -> bool {
        let seats = table.seats().len();
        let has_result = match table.ending() {
            Some(Ending::OutOfTime { seat, is_claimed: false }) => {
                seat != self.absent || table.rematch_agreed()
            }
            ending => ending.is_some(),
        };
        table.has_started()
            && table.turns() == self.turn
            && !has_result
            && usize::from(self.by) < seats
            && usize::from(self.absent) < seats
            && self.by != self.absent
            && (self.next.is_some() || self.absent == table.state().turn())
    }

    /// Whether the match has ended by it.
    pub fn stands(&self, table: &Table) -> bool {
        !self.is_refused && self.fits(table)
    }

    pub fn is_heard_by(&self, seat: u8) -> bool {
        self.heard & bit(seat) != 0
    }

    pub fn set_heard_by(&mut self, seat: u8) {
        self.heard |= bit(seat);
    }

    pub fn seats_unaware(&self, table: &Table) -> impl Iterator<Item = u8> {
        (0..table.seats().len() as u8).filter(|&seat| !self.is_heard_by(seat))
    }

    /// What a device that holds `known` should hold once it has received this. Every order of arrival gives the same.
    pub fn merged_into(self, known: Option<Self>, log: &Log) -> Option<Self> {
        let rank = |notice: &Self| (notice.round, notice.by, notice.sig);
        if let Some(known) = known {
            if known.sig == self.sig {
                let is_refused = known.is_refused || self.is_refused;
                return Some(Self { heard: known.heard | self.heard, is_refused, ..known });
            }
            if known.fits(log.table()) && rank(&known) > rank(&self) {
                return Some(known);
            }
        }
        let is_valid = self.fits(log.table())
            && log.table().seats()[usize::from(self.by)].signed(&self.signed_bytes(log.id()), &self.sig);
        if is_valid { Some(self) } else { known }
    }
}

fn bit(seat: u8) -> u8 {
    1u8.checked_shl(seat.into()).unwrap_or(0)
}
