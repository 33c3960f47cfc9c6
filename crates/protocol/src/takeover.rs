//! Which of the devices that hold one key may sign with it: the one that took over last.

use serde::{Deserialize, Serialize};

use crate::{Identity, PlayerKey, Signature};

/// One restore, or one taking back of the seats. The greater wins, and a device that has had neither has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Takeover {
    /// In seconds since 1970, and later than any takeover that its device knew of.
    pub date: u64,
    /// Random, to tell apart two devices that took over in one second.
    pub id: u32,
}

/// A takeover that an opponent can pass on to the player's other device, and cannot make up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedTakeover {
    pub key: PlayerKey,
    #[serde(flatten)]
    pub takeover: Takeover,
    #[serde(rename = "sig")]
    pub signature: Signature,
}

impl Takeover {
    pub fn sign(self, identity: &Identity) -> SignedTakeover {
        SignedTakeover { key: identity.key(), takeover: self, signature: identity.sign(&self.signed_bytes()) }
    }

    fn signed_bytes(self) -> Vec<u8> {
        [b"uttt/1/takeover".as_slice(), &self.date.to_be_bytes(), &self.id.to_be_bytes()].concat()
    }
}

impl SignedTakeover {
    pub fn is_genuine(&self) -> bool {
        self.key.signed(&self.takeover.signed_bytes(), &self.signature)
    }
}
