use crate::wire::TurnTime;
use multiaddr::{Multiaddr, Protocol};
use serde::{Deserialize, Serialize};

use super::{Needs, Private, PrivateOnce};
use crate::messages::PostedBatch;
use crate::{
    Abridged, Branch, Head, Name, PlayerKey, SeatAct, Takeover, is_default, packed::Reader, wire::Listing,
};

/// One device's whole news of one match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct News {
    pub head: Head,
    /// How many entries come before `entries`.
    pub after: u32,
    /// The acts of the entries that a reader may lack. Their patches and hashes follow from them.
    #[serde(default, skip_serializing_if = "is_default", with = "packed_actions")]
    pub entries: Vec<SeatAct>,
    /// A guest's pending acts, with those of other guests that they follow.
    #[serde(default, skip_serializing_if = "is_default", with = "packed_actions")]
    pub ahead: Vec<SeatAct>,
    /// The writer has read of a longer log, and cannot get there from its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_stuck: bool,
    /// The whole log of a match that has ended, for a copy of any player that is far behind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abridged: Option<Abridged>,
    /// The writer has found that the match has forked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub branch: Option<Branch>,
    /// For other devices that hold the writer's key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub takeover: Takeover,
    /// From a host, every seat's. From a guest, its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: Vec<Name>,
    /// From a host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seats: Vec<PlayerKey>,
    /// A guest takes back its request for a seat. The number tells one time from the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goodbye: Option<u32>,
    /// How often a guest with no seat has come back after a goodbye, so that its new request is not taken for the old.
    #[serde(default, skip_serializing_if = "is_default")]
    pub returns: u32,
    /// The goodbyes that a host has read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub farewells: Vec<(PlayerKey, u32)>,
    /// Those whom a host will not seat, so that no other guest queues behind them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ignored: Vec<PlayerKey>,
    /// The notice that the match has ended with no result, as the writer holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub call_off: Option<crate::CallOff>,
    /// While a host has free seats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listing: Option<Listing>,
    /// The writer's own clock, if its turn began late.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<TurnTime>,
    /// With days for each move, when the latest turn began, as the writer knows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub began: Option<TurnDate>,
    /// Where the writer can be dialled. Older apps post these as they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub addresses: Vec<Multiaddr>,
    /// The players for whom `addresses` are sealed on their way through a mailbox.
    #[serde(skip)]
    pub address_readers: Option<Vec<PlayerKey>>,
    /// Takes the place of those two in a slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sealed_addresses: Private,
    /// Apps from before there were messages leave this out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shows_messages: bool,
    #[serde(skip)]
    pub messages: Option<PostedBatch>,
    /// Takes the place of that in a slot.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sealed_messages: Option<PrivateOnce>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnDate {
    /// How often the position has changed, the opening included.
    pub turn: u32,
    /// In seconds since 1970.
    pub date: i64,
}

impl News {
    pub(crate) fn at(head: Head) -> Self {
        Self {
            head,
            after: head.seq,
            entries: Vec::new(),
            ahead: Vec::new(),
            is_stuck: false,
            abridged: None,
            branch: None,
            takeover: Takeover::default(),
            names: Vec::new(),
            seats: Vec::new(),
            goodbye: None,
            returns: 0,
            farewells: Vec::new(),
            ignored: Vec::new(),
            call_off: None,
            listing: None,
            clock: None,
            began: None,
            addresses: Vec::new(),
            address_readers: None,
            sealed_addresses: Private::new(),
            shows_messages: false,
            messages: None,
            sealed_messages: None,
        }
    }

    /// Removes the addresses, and gives each as a length byte and a binary multiaddr.
    pub fn take_packed_addresses(&mut self) -> Vec<u8> {
        let mut packed = Vec::new();
        for address in std::mem::take(&mut self.addresses) {
            if let Ok(length) = u8::try_from(address.len()) {
                packed.push(length);
                packed.extend(address.as_ref());
            }
        }
        packed
    }

    /// Skips those that it cannot read.
    pub fn set_packed_addresses(&mut self, packed: &[u8]) {
        let mut reader = Reader(packed);
        let items = std::iter::from_fn(|| reader.item());
        self.addresses = items.filter_map(|item| Multiaddr::try_from(item.to_vec()).ok()).collect();
    }

    /// The number of the last entry that it holds.
    pub fn until(&self) -> u32 {
        self.after.saturating_add(self.entries.len() as u32)
    }

    /// The act among `ahead` that is signed to follow entry `seq`.
    pub(crate) fn ahead_after(&self, seq: u32) -> Option<&SeatAct> {
        self.ahead.get(seq.checked_sub(self.head.seq)? as usize)
    }

    /// Leaves out something that a reader can do without, if anything is left of that.
    pub fn shorten(&mut self) -> bool {
        self.addresses.pop().is_some()
            || self.messages.take().is_some()
            || self.listing.take().is_some()
            || self.abridged.take().is_some()
            || self.entries.pop().is_some()
    }

    pub(super) fn is_covered_by(&self, held: &Self, needs: Needs) -> bool {
        let has_log = held.head == self.head
            && held.ahead == self.ahead
            && held.is_stuck == self.is_stuck
            && (self.entries.is_empty() || held.after <= self.after && held.until() >= self.until());
        let has_farewells = self.farewells.iter().all(|farewell| held.farewells.contains(farewell));
        (has_log || !needs.log)
            && (held.head.seq >= self.head.seq && held.is_stuck == self.is_stuck || !needs.head)
            && held.branch == self.branch
            && held.takeover >= self.takeover
            && (held.seats == self.seats || !needs.seats)
            && (self.is_reached_by(&held.addresses) && self.has_same_readers(held) || !needs.addresses)
            && self.clock.is_none_or(|clock| held.clock.is_some_and(|held| held.turn == clock.turn))
            && held.goodbye == self.goodbye
            && held.returns >= self.returns
            && (self.call_off.is_none() || held.call_off == self.call_off)
            && has_farewells
            && self.ignored.iter().all(|key| held.ignored.contains(key))
    }

    fn has_same_readers(&self, held: &Self) -> bool {
        let is_served = |reader: &PlayerKey| held.address_readers.iter().flatten().any(|key| key == reader);
        self.addresses.is_empty() || self.address_readers.iter().flatten().all(is_served)
    }

    /// Relays come and go, so one way in is enough: through a relay, where the writer has any.
    fn is_reached_by(&self, addresses: &[Multiaddr]) -> bool {
        let is_circuit = |address: &Multiaddr| address.iter().any(|part| part == Protocol::P2pCircuit);
        let has_circuit = self.addresses.iter().any(is_circuit);
        let mut best = self.addresses.iter().filter(|address| is_circuit(address) == has_circuit);
        self.addresses.is_empty() || best.any(|address| addresses.contains(address))
    }
}

mod packed_actions {
    use data_encoding::BASE64URL_NOPAD;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::{SeatAct, packed};

    pub fn serialize<S: Serializer>(actions: &[SeatAct], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64URL_NOPAD.encode(&packed::pack_actions(actions)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<SeatAct>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let bytes = BASE64URL_NOPAD.decode(text.as_bytes()).map_err(D::Error::custom)?;
        packed::unpack_signed_actions(&bytes).map_err(|_| D::Error::custom("expected signed acts"))
    }
}
