//! A device's key as libp2p knows it.

use libp2p_identity::{Keypair, PeerId, PublicKey, ed25519};

use crate::{Identity, PlayerKey};

impl PlayerKey {
    /// `None` for bytes that are no key.
    pub fn peer_id(&self) -> Option<PeerId> {
        Some(PublicKey::from(ed25519::PublicKey::try_from_bytes(&self.0).ok()?).to_peer_id())
    }

    /// `None` for a peer whose id does not hold an Ed25519 key.
    pub fn of_peer(peer: &PeerId) -> Option<Self> {
        let key = PublicKey::try_decode_protobuf(peer.as_ref().digest()).ok()?.try_into_ed25519().ok()?;
        Some(Self(key.to_bytes()))
    }
}

impl Identity {
    pub fn keypair(&self) -> Keypair {
        Keypair::ed25519_from_bytes(self.seed()).expect("any 32 bytes are a key")
    }
}
