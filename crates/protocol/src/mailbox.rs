use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use url::Url;

const MAX_ADDRESS_BYTES: usize = 100;

/// Invites name these by their places, so this list never changes.
const WELL_KNOWN: [&str; 6] = [
    "wss://nos.lol",
    "wss://nostr.mom",
    "wss://nostr.data.haus",
    "wss://nostr.oxtr.dev",
    "wss://relay.nostr.wirednet.jp",
    "wss://nostr.sathoarder.com",
];

/// The address of a Nostr relay. Here such a relay is a mailbox, and a relay is libp2p's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Mailbox(String);

impl Mailbox {
    /// For one match.
    pub const MOST: usize = 8;

    pub fn public() -> Vec<Self> {
        WELL_KNOWN.map(|address| Self(address.to_owned())).into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The first few, each once.
    pub fn merged(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut kept = Vec::new();
        for mailbox in all {
            if kept.len() < Self::MOST && !kept.contains(&mailbox) {
                kept.push(mailbox);
            }
        }
        kept
    }

    pub(crate) fn well_known_place(&self) -> Option<u8> {
        WELL_KNOWN.iter().position(|address| *address == self.0).map(|place| place as u8)
    }

    pub(crate) fn well_known(place: u8) -> Option<Self> {
        WELL_KNOWN.get(usize::from(place)).map(|address| Self((*address).to_owned()))
    }
}

impl FromStr for Mailbox {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "ws" | "wss"));
        let url = url.ok_or("a mailbox's address starts with wss:// or ws://")?;
        if !url.username().is_empty() || url.password().is_some() || url.fragment().is_some() {
            return Err("a mailbox's address has no user name and no #");
        }
        let is_bare = url.path() == "/" && url.query().is_none();
        let address = if is_bare { url.as_str().trim_end_matches('/') } else { url.as_str() };
        if address.len() > MAX_ADDRESS_BYTES {
            return Err("a mailbox's address has at most 100 characters");
        }
        Ok(Self(address.to_owned()))
    }
}

impl TryFrom<String> for Mailbox {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Mailbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
