//! The files that hold the seeds of the device's keys. Only their owner can read them.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use super::{error::if_there, files::sync_folder};
use crate::{Seeds, StoreError};

const OWN: &str = "device.key";
const RESTORED: &str = "restored.keys";

/// It changes nothing, and passes over a seed that is not whole.
pub(super) fn seeds(folder: &Path) -> Result<Seeds, StoreError> {
    let own = if_there(fs::read(folder.join(OWN)))?.and_then(|bytes| bytes.try_into().ok());
    let restored = if_there(fs::read(folder.join(RESTORED)))?.unwrap_or_default();
    Ok(Seeds { own, restored: restored.as_chunks().0.to_vec() })
}

pub(super) fn set_restored_seeds(folder: &Path, seeds: &[[u8; 32]]) -> Result<(), StoreError> {
    replace(folder, RESTORED, &seeds.concat())
}

/// The seed of this device's key, from its file in `folder`. The first call stores `fresh` there.
pub fn device_seed(folder: &Path, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
    let path = folder.join(OWN);
    match if_there(fs::read(&path))?.map(<[u8; 32]>::try_from) {
        Some(Ok(seed)) => return Ok(seed),
        Some(Err(_)) => fs::rename(&path, path.with_extension("key.damaged"))?,
        None => {}
    }
    replace(folder, OWN, &fresh)?;
    Ok(fresh)
}

fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
    fs::create_dir_all(folder)?;
    let draft = folder.join(format!("{name}.new"));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).write(true).truncate(true).open(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, folder.join(name))?;
    sync_folder(folder)?;
    Ok(())
}
