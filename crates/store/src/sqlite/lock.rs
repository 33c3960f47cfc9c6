//! One process at a time plays from a folder. std's own `try_lock` is unsupported on Android.

use std::{fs::File, path::Path};

use fs4::{FileExt, TryLockError};

use crate::StoreError;

pub(super) const FILE: &str = "lock";

pub(super) struct Lock(File);

impl Drop for Lock {
    /// Closing is not enough: a program that another thread is starting shares the open file for a moment.
    fn drop(&mut self) {
        let _ = FileExt::unlock(&self.0);
    }
}

pub(super) fn take(path: &Path) -> Result<Lock, StoreError> {
    let file = File::options().create(true).append(true).open(path)?;
    match FileExt::try_lock(&file) {
        Ok(()) => Ok(Lock(file)),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

pub(super) fn is_held(path: &Path) -> Result<bool, StoreError> {
    if !path.try_exists()? {
        return Ok(false);
    }
    let glance = Lock(File::open(path)?);
    match FileExt::try_lock_shared(&glance.0) {
        Ok(()) => Ok(false),
        Err(TryLockError::WouldBlock) => Ok(true),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_ends_even_while_its_open_file_is_shared() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE);
        let lock = take(&path).unwrap();
        let _shared = lock.0.try_clone().unwrap();
        assert_eq!(is_held(&path), Ok(true));
        drop(lock);
        assert!(take(&path).is_ok());
    }
}
