//! What a check of the connection has found.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectionCheck {
    pub parts: Vec<CheckedPart>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckedPart {
    pub kind: PartKind,
    /// Its address, where it has one.
    pub name: String,
    pub found: CheckResult,
    /// How long a mailbox took to give back what was written.
    pub ms: Option<u32>,
    /// How many other devices answered on the local network.
    pub others: Option<u32>,
    /// A mailbox's own words for a refusal.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PartKind {
    Mailbox,
    Relay,
    /// Any relay that is found through Kademlia.
    FoundRelay,
    LocalNetwork,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum CheckResult {
    Checking,
    Works,
    Slow,
    Unreachable,
    /// It took the connection, and did not answer.
    Silent,
    Refuses,
    /// It took what was written, and did not give it back.
    Forgets,
    BadCertificate,
    WrongDate,
    NoNetwork,
    OnlyMobileData,
    /// The system did not let the app open its sockets.
    CannotListen,
}

impl CheckedPart {
    pub fn new(kind: PartKind, name: String) -> Self {
        Self { kind, name, found: CheckResult::Checking, ms: None, others: None, reason: None }
    }

    pub fn works(&self) -> bool {
        matches!(self.found, CheckResult::Works | CheckResult::Slow)
    }
}

impl ConnectionCheck {
    pub fn is_done(&self) -> bool {
        self.parts.iter().all(|part| part.found != CheckResult::Checking)
    }

    pub fn has_working(&self, kinds: &[PartKind]) -> bool {
        self.parts.iter().any(|part| kinds.contains(&part.kind) && part.works())
    }

    /// Whether the player has agreed to any way of playing online.
    pub fn tries_online(&self) -> bool {
        self.parts.iter().any(|part| part.kind != PartKind::LocalNetwork)
    }
}
