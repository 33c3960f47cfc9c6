//! What a check of the connection has found, in words.

use uttt_api::{CheckResult, CheckedPart, ConnectionCheck, PartKind};

use crate::Words;

impl Words {
    pub fn checked_part(&self, part: &CheckedPart) -> String {
        let name = [("name", part.name.trim_start_matches("wss://").into())];
        match part.kind {
            PartKind::Mailbox => self.with("check-mailbox", name),
            PartKind::Relay => self.with("check-relay", name),
            PartKind::FoundRelay => self.get("check-found-relay"),
            PartKind::LocalNetwork => self.get("check-local-network"),
        }
    }

    pub fn check_result(&self, part: &CheckedPart) -> String {
        if let Some(others) = part.others {
            return self
                .with("check-nearby", [("address", part.name.as_str().into()), ("others", others.into())]);
        }
        match (part.found, &part.reason) {
            (CheckResult::Refuses, Some(reason)) => {
                self.with("check-refuses-because", [("reason", reason.as_str().into())])
            }
            (CheckResult::Slow, _) => {
                self.with("check-slow", [("seconds", (part.ms.unwrap_or(0) / 1000).into())])
            }
            (found, _) => self.get(&format!("check-{}", <&str>::from(found))),
        }
    }

    /// What it all means for playing online.
    pub fn check_verdict(&self, check: &ConnectionCheck) -> String {
        if check.has_working(&[PartKind::Mailbox]) {
            self.get("check-online-works")
        } else if check.has_working(&[PartKind::Relay, PartKind::FoundRelay]) {
            self.get("check-online-only-live")
        } else if check.tries_online() {
            self.get("check-online-fails")
        } else {
            self.get("check-online-off")
        }
    }
}
