//! A match's messages as they are saved.
//!
//! The latest, and all that delivery needs, are in the metadata. Earlier ones are set aside in pages, which are stored
//! among the pieces of the log. A page is written once, and parsed only when someone looks that far back.

use serde::{Deserialize, Serialize};
use uttt_protocol::{
    is_default,
    messages::{Batch, Body},
};

use crate::driver::json;

/// The first byte of a page. No entry or packed log starts with it.
const PAGE_TAG: u8 = 2;
const PAGE_LENGTH: usize = 32;
/// How many stay in the metadata when a page is made.
const LEAST_RECENT: usize = 4;

/// The names of the fields are stored, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeptMessage {
    #[serde(flatten)]
    pub writer: MessageWriter,
    #[serde(flatten)]
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MessageWriter {
    /// This device's message of that number. Its seat may have yet to be settled.
    #[serde(rename = "own")]
    Own(u16),
    #[serde(rename = "seat")]
    Seat(u8),
}

/// The names of the fields are stored, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MessageState {
    /// Of `recent` and the pages together.
    pub total: u32,
    pub recent: Vec<KeptMessage>,
    /// By seat, the number of the last message taken from it.
    pub receipts: [u16; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub unread: Option<Unread>,

    /// The number of this device's last message.
    pub sent: u16,
    /// Its last messages, for as long as someone may lack them.
    #[serde(skip_serializing_if = "is_default")]
    pub outbox: Vec<Body>,
    /// By seat, how many of them it has saved.
    pub acknowledged: [u16; 4],
    /// The number of the last that a mailbox took.
    #[serde(skip_serializing_if = "is_default")]
    pub posted: u16,
    /// The seats whose apps are known not to show messages.
    #[serde(skip_serializing_if = "is_default")]
    pub older_apps: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unread {
    /// How many messages were kept before the first.
    pub after: u32,
    pub count: u32,
    /// Of the last.
    pub seat: u8,
}

/// What becomes of a player's messages as they arrive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Treatment {
    Announce,
    KeepQuietly,
    Discard,
}

impl MessageState {
    pub fn add_own(&mut self, body: Body) {
        self.sent += 1;
        self.outbox.push(body.clone());
        self.keep(MessageWriter::Own(self.sent), body);
    }

    /// How many of this device's messages come before the outbox.
    pub fn before_outbox(&self) -> u16 {
        self.sent.saturating_sub(self.outbox.len() as u16)
    }

    /// Drops this device's messages from the outbox, up to that number.
    pub fn drop_from_outbox(&mut self, until: u16) {
        let count = usize::from(until.saturating_sub(self.before_outbox()));
        self.outbox.drain(..count.min(self.outbox.len()));
    }

    /// Takes what is new in a batch from `seat`. It starts past what has been taken only if its writer no longer
    /// has the rest.
    pub fn take_in(&mut self, batch: &Batch, seat: u8, my_seat: u8, treatment: Treatment) {
        let index = usize::from(seat);
        let known = self.receipts[index].saturating_sub(batch.after);
        for body in batch.messages.iter().skip(known.into()) {
            self.receipts[index] = batch.until();
            if treatment == Treatment::Announce {
                let unread = self.unread.get_or_insert(Unread { after: self.total, count: 0, seat });
                unread.count += 1;
                unread.seat = seat;
            }
            if treatment != Treatment::Discard {
                self.keep(MessageWriter::Seat(seat), body.clone());
            }
        }
        let receipt = batch.receipts[usize::from(my_seat)];
        self.acknowledged[index] = self.acknowledged[index].max(receipt);
        // A device that was restored from an old copy has written more than it knows, and must not use those numbers.
        if receipt > self.sent {
            self.sent = receipt;
            self.outbox.clear();
        }
    }

    fn keep(&mut self, writer: MessageWriter, body: Body) {
        self.total += 1;
        self.recent.push(KeptMessage { writer, body });
    }

    /// Removes the earlier messages as pages, which must be saved in the same write as what is left.
    pub fn take_pages(&mut self) -> Vec<Vec<u8>> {
        let mut pages = Vec::new();
        while self.recent.len() >= PAGE_LENGTH + LEAST_RECENT {
            let page: Vec<KeptMessage> = self.recent.drain(..PAGE_LENGTH).collect();
            pages.push([&[PAGE_TAG], json(&page).as_slice()].concat());
        }
        pages
    }

    /// All messages, the latest first.
    pub fn history<'a>(&'a self, pages: &'a [Vec<u8>]) -> impl Iterator<Item = KeptMessage> + 'a {
        let parse = |page: &Vec<u8>| serde_json::from_slice::<Vec<KeptMessage>>(page.get(1..)?).ok();
        let earlier = pages.iter().rev().filter_map(parse).flat_map(|page| page.into_iter().rev());
        self.recent.iter().rev().cloned().chain(earlier)
    }
}

pub(super) fn is_page(piece: &[u8]) -> bool {
    piece.first() == Some(&PAGE_TAG)
}
