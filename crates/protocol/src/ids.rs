//! Keys, hashes and other fixed runs of bytes. As text, each is unpadded base64url.

use std::{fmt, str::FromStr};

use data_encoding::BASE64URL_NOPAD;
use ed25519_dalek::{Signer, SigningKey, Verifier, VerifyingKey};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest as _, Sha256};

macro_rules! fixed_bytes {
    ($(#[$doc:meta])* $name:ident, $length:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub [u8; $length]);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&BASE64URL_NOPAD.encode(&self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }

        impl FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let bytes = BASE64URL_NOPAD.decode(text.as_bytes()).ok().and_then(|b| b.try_into().ok());
                bytes.map(Self).ok_or(concat!("expected ", $length, " bytes in base64url"))
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

fixed_bytes!(
    /// A SHA-256 hash: a match's id, or a link of its chain.
    Digest, 32
);
fixed_bytes!(
    /// A device's Ed25519 public key, which is also its libp2p identity.
    PlayerKey, 32
);
fixed_bytes!(Signature, 64);
fixed_bytes!(
    /// The throwaway Nostr key that one device signs its letters in one channel with.
    Author, 32
);
fixed_bytes!(
    /// What an invite's holder shows to be seated unprompted.
    Secret, 16
);

impl Digest {
    pub fn of(parts: &[&[u8]]) -> Self {
        Self(parts.iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }
}

impl Secret {
    /// What the host is published under in Kademlia. Only the players can work it out.
    pub fn topic(&self) -> [u8; 32] {
        Digest::of(&[b"uttt/1/topic", &self.0]).0
    }

    /// The nonce of the first game that it invites to.
    pub fn first_nonce(&self) -> Digest {
        Digest::of(&[b"uttt/1/nonce", &self.0])
    }

    /// Compares hashes, so that the time taken says nothing of the secret.
    pub fn matches(&self, other: &Self) -> bool {
        Digest::of(&[&self.0]) == Digest::of(&[&other.0])
    }
}

impl PlayerKey {
    /// Not all bytes are a key.
    pub fn is_valid(&self) -> bool {
        VerifyingKey::from_bytes(&self.0).is_ok()
    }

    pub fn signed(&self, bytes: &[u8], signature: &Signature) -> bool {
        VerifyingKey::from_bytes(&self.0).is_ok_and(|key| key.verify(bytes, &signature.0.into()).is_ok())
    }
}

/// This device's key pair.
#[derive(Clone)]
pub struct Identity(SigningKey);

impl Identity {
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&seed))
    }

    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.0.verifying_key().to_bytes())
    }

    pub fn seed(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    pub fn sign(&self, bytes: &[u8]) -> Signature {
        Signature(self.0.sign(bytes).to_bytes())
    }
}
