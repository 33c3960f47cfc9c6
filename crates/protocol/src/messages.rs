//! What players write to each other. It lies outside the log: each writer numbers its own messages from 1, and
//! repeats them in a [`Batch`] until every reader has acknowledged them.

use data_encoding::BASE64URL_NOPAD;
use serde::{Deserialize, Serialize};
use uttt_rules::{MAX_MESSAGE_CHARS, Reaction};
use uttt_sorted::SortedMap;

use crate::{Digest, Identity, PlayerKey, Signature, is_default, packed::Reader};

/// Of one writer in one game.
pub const MAX_MESSAGES: u16 = 1000;
/// Of a packed batch.
pub const MAX_BATCH_BYTES: usize = 4096;
/// `after`, and a receipt for each seat.
const BATCH_HEADER_BYTES: usize = 10;
/// Their places are their codes, so they never change.
const REACTIONS: [Reaction; 5] =
    [Reaction::Hello, Reaction::Nice, Reaction::Oops, Reaction::Thinking, Reaction::GoodGame];

/// The names are stored, so they never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Body {
    Text(String),
    Reaction(Reaction),
}

/// One line, with nothing that a terminal would obey or that would reorder the text around it.
pub fn plain_text(text: &str) -> String {
    let is_break = |c: char| matches!(c, '\t' | '\n' | '\u{2028}' | '\u{2029}');
    let steers_layout = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let on_one_line = text.chars().map(|c| if is_break(c) { ' ' } else { c });
    let plain: String = on_one_line.filter(|&c| !c.is_control() && !steers_layout(c)).collect();
    plain.trim().to_owned()
}

impl Body {
    fn packed_len(&self) -> usize {
        match self {
            Self::Text(text) => 2 + text.len(),
            Self::Reaction(_) => 3,
        }
    }

    /// A reaction of a later version, or a text with nothing to show, still takes its number.
    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let unreadable = || Self::Text(char::REPLACEMENT_CHARACTER.into());
        let length = usize::from(u16::from_be_bytes(reader.bytes()?));
        if length == 0 {
            let [code] = reader.bytes()?;
            return Some(REACTIONS.get(usize::from(code)).copied().map_or_else(unreadable, Self::Reaction));
        }
        let text = plain_text(&String::from_utf8_lossy(reader.0.split_off(..length)?));
        let cut: String = text.chars().take(MAX_MESSAGE_CHARS).collect();
        Some(if cut.is_empty() { unreadable() } else { Self::Text(cut.trim_end().to_owned()) })
    }
}

/// All that one player has to say about messages now. A later batch takes the place of any before it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    /// How many of the writer's messages come before `messages`.
    pub after: u16,
    pub messages: Vec<Body>,
    /// How many messages of each seat the writer has saved.
    pub receipts: [u16; 4],
}

impl Batch {
    /// The number of the last message that it holds.
    pub fn until(&self) -> u16 {
        self.after.saturating_add(self.messages.len() as u16)
    }

    /// Leaves out the later messages, as far as that is needed to pack it in `bytes`.
    pub fn shorten_to(&mut self, bytes: usize) {
        let mut length = BATCH_HEADER_BYTES;
        self.messages.retain(|body| {
            length += body.packed_len();
            length <= bytes
        });
    }

    pub fn fits_in(&self, bytes: usize) -> bool {
        BATCH_HEADER_BYTES + self.messages.iter().map(Body::packed_len).sum::<usize>() <= bytes
    }

    pub fn pack(&self) -> Vec<u8> {
        let numbers = std::iter::once(self.after).chain(self.receipts);
        let mut bytes: Vec<u8> = numbers.flat_map(u16::to_be_bytes).collect();
        for body in &self.messages {
            match body {
                Body::Text(text) => {
                    bytes.extend((text.len() as u16).to_be_bytes());
                    bytes.extend(text.as_bytes());
                }
                Body::Reaction(reaction) => {
                    let code = REACTIONS.iter().position(|known| known == reaction);
                    bytes.extend([0, 0, code.map_or(u8::MAX, |code| code as u8)]);
                }
            }
        }
        bytes
    }

    /// `None` if it is malformed, or goes past a limit. Its texts come out plain, and no longer than is allowed.
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        if bytes.len() > MAX_BATCH_BYTES {
            return None;
        }
        let mut reader = Reader(bytes);
        let mut batch = Self { after: u16::from_be_bytes(reader.bytes()?), ..Self::default() };
        for receipt in &mut batch.receipts {
            *receipt = u16::from_be_bytes(reader.bytes()?);
        }
        while !reader.is_empty() {
            batch.messages.push(Body::unpack(&mut reader)?);
        }
        let mut numbers = batch.receipts.into_iter().chain([batch.until()]);
        numbers.all(|number| number <= MAX_MESSAGES).then_some(batch)
    }
}

/// A batch on a link. It is signed, since the host passes it on between guests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SignedBatch {
    pub writer: PlayerKey,
    /// Packed, in base64url.
    batch: String,
    /// How many seats are taken in the writer's log. Whoever has sat since may lack what comes before the batch.
    pub seated: u8,
    sig: Signature,
    /// The writer has had no receipt, so each reader is to send its own batch again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub again: bool,
}

impl SignedBatch {
    pub fn new(batch: &Batch, seated: u8, game: Digest, identity: &Identity) -> Self {
        let packed = batch.pack();
        let sig = identity.sign(&signed_bytes(game, seated, &packed));
        Self { writer: identity.key(), batch: BASE64URL_NOPAD.encode(&packed), seated, sig, again: false }
    }

    /// `None` unless its writer signed it for this game.
    pub fn verify(&self, game: Digest) -> Option<Batch> {
        let packed = BASE64URL_NOPAD.decode(self.batch.as_bytes()).ok()?;
        let batch = Batch::unpack(&packed)?;
        self.writer.signed(&signed_bytes(game, self.seated, &packed), &self.sig).then_some(batch)
    }
}

fn signed_bytes(game: Digest, seated: u8, packed: &[u8]) -> Vec<u8> {
    [b"uttt/1/messages".as_slice(), &game.0, &[seated], packed].concat()
}

/// A part of each greeting. Apps from before there were messages leave it out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MessageSupport {
    #[serde(skip_serializing_if = "is_default")]
    pub shows_messages: bool,
    /// From a host: the same for the other guests, as far as it knows.
    #[serde(skip_serializing_if = "is_default")]
    pub guests_show_messages: SortedMap<PlayerKey, bool>,
}

/// A batch in a letter, and the players for whom it is sealed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PostedBatch {
    pub batch: Batch,
    pub readers: Vec<PlayerKey>,
}

impl PostedBatch {
    pub(crate) fn has_messages_of(&self, other: &Self) -> bool {
        self.has_readers_of(other)
            && self.batch.after <= other.batch.after
            && self.batch.until() >= other.batch.until()
    }

    pub(crate) fn has_receipts_of(&self, other: &Self) -> bool {
        self.has_readers_of(other) && self.batch.receipts == other.batch.receipts
    }

    fn has_readers_of(&self, other: &Self) -> bool {
        other.readers.iter().all(|reader| self.readers.contains(reader))
    }
}
