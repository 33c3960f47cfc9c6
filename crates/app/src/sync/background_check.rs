//! What a closed app needs to check its mail.

use uttt_store::{MemoryStore, Storage, StoreError};

use crate::{
    device::{people, preferences},
    saved::queries,
};

/// A background check works on a copy, so it can neither harm the saved games nor stand in the way of the app.
pub fn copy_for_background_check(
    saved: &mut dyn Storage,
    device_seed: [u8; 32],
) -> Result<MemoryStore, StoreError> {
    let mut copy = MemoryStore::default();
    copy.device_seed(device_seed)?;
    for key in [preferences::KEY, people::KEY] {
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
    Ok(copy)
}
