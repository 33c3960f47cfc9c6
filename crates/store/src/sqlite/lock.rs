//! One process at a time plays from a folder. std's own `try_lock` is unsupported on Android.

use std::{fs::File, path::Path};

use fs4::{FileExt, TryLockError};

use crate::StoreError;

pub(super) const FILE: &str = "lock";

pub(super) fn take(path: &Path) -> Result<File, StoreError> {
    let file = File::options().create(true).append(true).open(path)?;
    match FileExt::try_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub(super) fn is_held(path: &Path) -> Result<bool, StoreError> {
    if !path.try_exists()? {
        return Ok(false);
    }
    match FileExt::try_lock_shared(&File::open(path)?) {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}
