//! The transposition table: what earlier searches found out about a position.

use super::Move;

/// Of 16 bytes each, so 8 MB.
const MOST_SLOTS: u64 = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Lower,
    Upper,
    Exact,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub score: i16,
    pub bound: Bound,
    pub depth: u8,
    pub best: Move,
}

/// It has the whole key, since a proof must not rest on a mistaken identity.
type Slot = Option<(u64, Entry)>;

#[derive(Default)]
pub(super) struct Table {
    slots: Vec<Slot>,
    /// Selects a slot among those in use.
    mask: usize,
    salt: u64,
}

impl Table {
    /// Makes room for a search of `nodes`. A short one keeps to a part that fits the processor's cache.
    pub fn prepare(&mut self, nodes: u64) {
        self.mask = nodes.saturating_mul(4).min(MOST_SLOTS).next_power_of_two() as usize - 1;
        self.slots.resize(self.slots.len().max(self.mask + 1), None);
    }

    /// Puts every entry out of reach, which is quicker than erasing them.
    pub fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let (stored, entry) = self.slots[key as usize & self.mask]?;
        (stored == key ^ self.salt).then_some(entry)
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: Entry) {
        self.slots[key as usize & self.mask] = Some((key ^ self.salt, entry));
    }
}
