//! The keys of one channel. All come by HKDF-SHA256 from what its writers share.

use data_encoding::HEXLOWER;
use hkdf::Hkdf;
use k256::schnorr::SigningKey;
use sha2::Sha256;
use uttt_protocol::{Author, Digest, Identity, PlayerKey, Secret};

/// A set of letters that the same devices read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChannelId {
    /// A series keeps its secret, and each of its games has its own nonce.
    Match { secret: Secret, nonce: Digest },
    /// One opponent, and the key that they know this device by.
    Pair { own: PlayerKey, other: PlayerKey },
}

pub struct Keys {
    /// The `d` tag of every slot in the channel.
    pub name: String,
    pub(crate) cipher: [u8; 32],
    /// Only this device can work it out, so nobody else can replace its slot.
    pub(crate) writer: SigningKey,
    pub(crate) identity: Identity,
}

impl Keys {
    /// `None` for an opponent's key that is no key.
    pub fn of(channel: ChannelId, identity: &Identity) -> Option<Self> {
        let shared = match channel {
            ChannelId::Match { secret, nonce } => [b"match".as_slice(), &secret.0, &nonce.0].concat(),
            ChannelId::Pair { other, .. } => shared_by_pair(identity, other)?,
        };
        let name = derive(&shared, b"name");
        let writer = derive(&identity.seed(), &[b"writer".as_slice(), &name].concat());
        Some(Self {
            name: HEXLOWER.encode(&name),
            cipher: derive(&shared, b"cipher"),
            writer: SigningKey::from_slice(&writer).ok()?,
            identity: identity.clone(),
        })
    }

    pub fn author(&self) -> Author {
        Author(self.writer.verifying_key().to_bytes().into())
    }
}

/// What only this device and `other` can work out.
pub(crate) fn shared_by_pair(identity: &Identity, other: PlayerKey) -> Option<Vec<u8>> {
    let (first, second) = (other.min(identity.key()), other.max(identity.key()));
    Some([b"pair".as_slice(), &agree(identity, other)?, &first.0, &second.0].concat())
}

pub(crate) fn derive(secret: &[u8], purpose: &[u8]) -> [u8; 32] {
    let mut key = [0; 32];
    Hkdf::<Sha256>::new(Some(b"uttt/1/mail"), secret)
        .expand(purpose, &mut key)
        .expect("32 bytes are few enough");
    key
}

/// X25519 between two Ed25519 keys, converted as libsodium does.
fn agree(identity: &Identity, other: PlayerKey) -> Option<[u8; 32]> {
    let theirs = ed25519_dalek::VerifyingKey::from_bytes(&other.0).ok().filter(|key| !key.is_weak())?;
    let ours = ed25519_dalek::SigningKey::from_bytes(&identity.seed());
    Some(x25519_dalek::x25519(ours.to_scalar_bytes(), theirs.to_montgomery().to_bytes()))
}
