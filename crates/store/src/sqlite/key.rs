use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use super::files::sync_folder;
use crate::StoreError;

const FILE: &str = "device.key";

/// For a reader that must change nothing. `None` if there is no whole key.
pub fn saved_device_seed(folder: &Path) -> Result<Option<[u8; 32]>, StoreError> {
    match fs::read(folder.join(FILE)) {
        Ok(bytes) => Ok(bytes.try_into().ok()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// The seed of this device's key, from its file in `folder`. The first call stores `fresh` there.
pub fn device_seed(folder: &Path, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
    let path = folder.join(FILE);
    match fs::read(&path).map(<[u8; 32]>::try_from) {
        Ok(Ok(seed)) => return Ok(seed),
        Ok(Err(_)) => fs::rename(&path, path.with_extension("key.damaged"))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => fs::create_dir_all(folder)?,
        Err(error) => return Err(error.into()),
    }
    let draft = path.with_extension("key.new");
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.create(true).write(true).truncate(true).open(&draft)?;
    file.write_all(&fresh)?;
    file.sync_all()?;
    fs::rename(draft, path)?;
    sync_folder(folder)?;
    Ok(fresh)
}
