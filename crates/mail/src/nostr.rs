//! The little of Nostr that a slot needs: NIP-01's events and messages, and NIP-40's expiry.

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use uttt_protocol::{Author, Digest};

use crate::Keys;

/// Addressable, so a mailbox keeps the latest of each author and name. It is not a registered kind.
pub const KIND: u32 = 36981;
const LIFETIME: i64 = 90 * 24 * 60 * 60;
/// Nothing that concerns us is longer.
const MAX_TEXT_BYTES: usize = 16 << 10;
/// Some mailboxes give only a few events unless they are asked for more.
const EVENTS_ASKED_FOR: u32 = 500;
/// Some mailboxes take ten filters in a request, and one is for the known writers.
const MAX_OPEN_FILTERS: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub pubkey: String,
    pub created_at: i64,
    pub kind: u32,
    pub tags: Vec<Vec<String>>,
    pub content: String,
    pub sig: String,
}

impl Event {
    /// `random` is BIP-340's auxiliary randomness.
    pub fn slot(keys: &Keys, content: String, created_at: i64, random: [u8; 32]) -> Self {
        Self::lasting(LIFETIME, keys, content, created_at, random)
    }

    pub(crate) fn lasting(
        seconds: i64,
        keys: &Keys,
        content: String,
        created_at: i64,
        random: [u8; 32],
    ) -> Self {
        let pubkey = HEXLOWER.encode(&keys.author().0);
        let expiry = created_at.saturating_add(seconds).to_string();
        let tags = vec![vec!["d".to_owned(), keys.name.clone()], vec!["expiration".to_owned(), expiry]];
        let id = Digest::of(&[json!([0, pubkey, created_at, KIND, tags, content]).to_string().as_bytes()]);
        let signature = keys.writer.sign_raw(&id.0, &random).expect("only a nonce of zero fails");
        let id = HEXLOWER.encode(&id.0);
        let sig = HEXLOWER.encode(&signature.to_bytes());
        Self { id, pubkey, created_at, kind: KIND, tags, content, sig }
    }

    pub fn name(&self) -> Option<&str> {
        self.tags.iter().find_map(|tag| match tag.as_slice() {
            [key, name, ..] if key == "d" => Some(name.as_str()),
            _ => None,
        })
    }

    /// Its signature is not checked: the seal inside is signed too, and covers the author.
    pub fn author(&self) -> Option<Author> {
        Some(Author(HEXLOWER.decode(self.pubkey.as_bytes()).ok()?.try_into().ok()?))
    }

    pub fn to_message(&self) -> String {
        json!(["EVENT", self]).to_string()
    }
}

/// The slots that a subscription asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Query {
    /// With `authors`, a filter that no stranger's events can crowd.
    pub names: Vec<String>,
    pub authors: Vec<Author>,
    /// Channels that anyone may write in. Each has a filter of its own, so that junk in one hides no other. Those
    /// past the limit share the last.
    pub open_names: Vec<String>,
}

impl Query {
    pub fn to_message(&self, subscription: &str) -> String {
        let mut message = vec![json!("REQ"), json!(subscription)];
        if !self.authors.is_empty() {
            let authors: Vec<String> = self.authors.iter().map(|author| HEXLOWER.encode(&author.0)).collect();
            message.push(
                json!({"kinds": [KIND], "#d": self.names, "authors": authors, "limit": EVENTS_ASKED_FOR}),
            );
        }
        let (alone, together) = self.open_names.split_at(self.open_names.len().min(MAX_OPEN_FILTERS - 1));
        for names in alone.chunks(1).chain([together]).filter(|names| !names.is_empty()) {
            message.push(json!({"kinds": [KIND], "#d": names, "limit": EVENTS_ASKED_FOR}));
        }
        Value::Array(message).to_string()
    }
}

/// Asks for an event that does not exist, which costs a mailbox next to nothing to answer.
pub(crate) fn probe_message(subscription: &str) -> String {
    json!(["REQ", subscription, {"kinds": [KIND], "ids": [HEXLOWER.encode(&[0; 32])]}]).to_string()
}

pub(crate) fn close_message(subscription: &str) -> String {
    json!(["CLOSE", subscription]).to_string()
}

/// What a mailbox says.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Event(Event),
    EndOfStored { subscription: String },
    Closed { subscription: String, reason: String },
    Ok { event: String, is_accepted: bool, reason: String },
    Notice(String),
}

impl Reply {
    /// `None` for anything unknown, which is ignored.
    pub fn read(text: &str) -> Option<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return None;
        }
        let items: Vec<Value> = serde_json::from_slice(text.as_bytes()).ok()?;
        let word = |place: usize| items.get(place).and_then(Value::as_str).unwrap_or_default().to_owned();
        Some(match items.first()?.as_str()? {
            "EVENT" => Self::Event(Event::deserialize(items.get(2)?).ok()?),
            "EOSE" => Self::EndOfStored { subscription: word(1) },
            "CLOSED" => Self::Closed { subscription: word(1), reason: word(2) },
            "OK" => Self::Ok { event: word(1), is_accepted: items.get(2)?.as_bool()?, reason: word(3) },
            "NOTICE" => Self::Notice(word(1)),
            _ => return None,
        })
    }
}

/// Why a mailbox did not take an event. Not all use NIP-01's prefixes, so this goes by their words too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    HasItAlready,
    TooFast,
    BadDate,
    Other,
}

impl Refusal {
    pub fn of(reason: &str) -> Self {
        let reason = reason.to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        if says(&["duplicate"]) {
            Self::HasItAlready
        } else if says(&["rate-limit", "rate limit", "too fast", "slow down"]) {
            Self::TooFast
        } else if says(&["blocked:", "restricted:", "auth-required:", "pow:"]) {
            Self::Other
        } else if says(&["created_at", "creation date", "timestamp", "future", "expir", "too old"]) {
            Self::BadDate
        } else {
            Self::Other
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Refusal;

    #[test]
    fn only_a_refusal_that_speaks_of_the_date_is_taken_for_one() {
        for (reason, refusal) in [
            ("invalid: created_at too late", Refusal::BadDate),
            ("invalid: event expired", Refusal::BadDate),
            ("invalid: 1800000000 is in the future", Refusal::BadDate),
            ("invalid: event too large: 70000", Refusal::Other),
            ("invalid: bad signature", Refusal::Other),
            ("pow: 28 bits needed", Refusal::Other),
            ("restricted: your membership has expired", Refusal::Other),
            ("rate-limited: slow down", Refusal::TooFast),
            ("duplicate: have this event", Refusal::HasItAlready),
        ] {
            assert_eq!(Refusal::of(reason), refusal, "{reason}");
        }
    }
}
