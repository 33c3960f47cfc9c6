use serde::{Deserialize, Serialize};
use uttt_rules::{OfferKind, TileId};

use crate::{Digest, Identity, PlayerKey, Signature};

/// The bit of an act's tag which says that a time follows.
pub(crate) const TIMED: u8 = 0x80;

/// Everything that can change a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Act {
    Sit {
        key: PlayerKey,
    },
    Click {
        tile_id: TileId,
    },
    Resign,
    Offer {
        kind: OfferKind,
    },
    Accept,
    /// Turns the open offer down, or withdraws it.
    Decline,
    /// Takes back the last click of a local game.
    Undo,
    /// The seat in turn says that its time is out.
    Flag,
    /// Another seat says so, since the one in turn has gone silent.
    Claim,
    /// Takes back the resignation, agreed draw or stated result of a local game, and no click.
    Reopen,
    /// The seat that was claimed against was not at fault, so the game goes on.
    Dispute,
}

/// An act and the seat that makes it. In a network match it is signed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatAct {
    pub seat: u8,
    pub act: Act,
    /// How long a click took, in a game with a clock. For an undo, the turn that it cut short.
    #[serde(default, rename = "ms", skip_serializing_if = "Option::is_none")]
    pub used_ms: Option<u32>,
    #[serde(default, rename = "sig", skip_serializing_if = "Option::is_none")]
    pub signature: Option<Signature>,
}

impl SeatAct {
    pub fn unsigned(seat: u8, act: Act) -> Self {
        Self { seat, act, used_ms: None, signature: None }
    }

    pub fn signed(seat: u8, act: Act, identity: &Identity, match_id: Digest, follows: Digest) -> Self {
        Self::unsigned(seat, act).sign(identity, match_id, follows)
    }

    /// Signs it for one place in one match: after the entry whose hash is `follows`.
    pub fn sign(self, identity: &Identity, match_id: Digest, follows: Digest) -> Self {
        Self { signature: Some(identity.sign(&self.signed_bytes(match_id, follows))), ..self }
    }

    pub(crate) fn is_signed_by(&self, key: &PlayerKey, match_id: Digest, follows: Digest) -> bool {
        self.signature.is_some_and(|signature| key.signed(&self.signed_bytes(match_id, follows), &signature))
    }

    fn signed_bytes(&self, match_id: Digest, follows: Digest) -> Vec<u8> {
        [b"uttt/1/act".as_slice(), &match_id.0, &follows.0, &self.canonical_bytes()].concat()
    }

    pub(crate) fn canonical_bytes(&self) -> Vec<u8> {
        let (tag, body) = match self.act {
            Act::Sit { key } => (0, key.0.to_vec()),
            Act::Click { tile_id } => (1, [&[tile_id.level()], tile_id.digits()].concat()),
            Act::Resign => (2, Vec::new()),
            Act::Offer { kind } => (3, vec![kind as u8]),
            Act::Accept => (4, Vec::new()),
            Act::Decline => (5, Vec::new()),
            Act::Undo => (6, Vec::new()),
            Act::Flag => (7, Vec::new()),
            Act::Claim => (8, Vec::new()),
            Act::Reopen => (9, Vec::new()),
            Act::Dispute => (10, Vec::new()),
        };
        match self.used_ms {
            Some(used) => [&[self.seat, tag | TIMED], &used.to_be_bytes()[..], &body].concat(),
            None => [vec![self.seat, tag], body].concat(),
        }
    }
}
