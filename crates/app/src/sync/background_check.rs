//! What a closed app needs to check its mail.

use uttt_store::{MemoryStore, Seeds, Storage, StoreError};

use crate::{
    device::{keys, people, preferences},
    saved::queries,
};

/// A background check works on a copy, so it can neither harm the saved games nor stand in the way of the app.
/// `None` for a device with no key.
pub fn copy_for_background_check(saved: &mut dyn Storage) -> Result<Option<MemoryStore>, StoreError> {
    let seeds = saved.seeds()?;
    if seeds == Seeds::default() {
        return Ok(None);
    }
    let mut copy = MemoryStore::default();
    if let Some(own) = seeds.own {
        copy.device_seed(own)?;
    }
    copy.set_restored_seeds(&seeds.restored)?;
    for key in [preferences::KEY, people::KEY, keys::MAIN] {
        if let Some(value) = saved.preference(key)? {
            copy.set_preference(key, &value)?;
        }
    }
    for listed in saved.list(&queries::waiting())? {
        // A damaged game is the app's to report.
        if let Ok(Some(game)) = saved.game(&listed.id) {
            copy.restore(&game)?;
        }
    }
    Ok(Some(copy))
}
