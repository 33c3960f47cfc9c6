//! The provider records that a relay keeps for hosts. libp2p's store would fill up for good, since
//! it drops an old record only when someone asks for it.

use std::collections::HashMap;

use libp2p::{
    PeerId,
    kad::{
        ProviderRecord, RecordKey,
        store::{MemoryStore, MemoryStoreConfig, RecordStore},
    },
};

const MAX_RECORDS: usize = 50_000;
const MAX_ADDRESSES: usize = 8;
const MAX_BYTES: usize = 128;

#[derive(Default)]
pub(super) struct Records {
    /// Each with the count of publications at its latest.
    published: HashMap<(RecordKey, PeerId), usize>,
    count: usize,
}

impl Records {
    pub fn store(me: PeerId) -> MemoryStore {
        MemoryStore::with_config(
            me,
            MemoryStoreConfig { max_provided_keys: MAX_RECORDS + 1, ..Default::default() },
        )
    }

    /// When it is full, the older half goes.
    pub fn add(&mut self, store: &mut MemoryStore, mut record: ProviderRecord) {
        if record.key.as_ref().len() > MAX_BYTES {
            return;
        }
        record.addresses.retain(|address| address.len() <= MAX_BYTES);
        record.addresses.truncate(MAX_ADDRESSES);
        if self.published.len() >= MAX_RECORDS {
            for ((key, provider), _) in self.published.extract_if(|_, at| *at + MAX_RECORDS / 2 < self.count)
            {
                store.remove_provider(&key, &provider);
            }
        }
        self.count += 1;
        self.published.insert((record.key.clone(), record.provider), self.count);
        if let Err(error) = store.add_provider(record) {
            tracing::debug!(%error, "a record is not kept");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_store_makes_room_and_keeps_what_was_published_again() {
        let mut records = Records::default();
        let mut store = Records::store(PeerId::random());
        let host = PeerId::random();
        let key = |number: usize| RecordKey::new(&number.to_be_bytes());
        for number in (0..MAX_RECORDS - 1).chain([0]).chain(MAX_RECORDS..MAX_RECORDS + 9) {
            records.add(&mut store, ProviderRecord::new(key(number), host, Vec::new()));
        }
        assert_eq!([0, 1, MAX_RECORDS + 8].map(|number| store.providers(&key(number)).len()), [1, 0, 1]);
    }
}
