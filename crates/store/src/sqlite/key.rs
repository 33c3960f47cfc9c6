use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use super::{error::if_there, files::sync_folder};
use crate::StoreError;

const FILE: &str = "device.key";

/// For a reader that must change nothing. `None` if there is no whole key.
pub fn saved_device_seed(folder: &Path) -> Result<Option<[u8; 32]>, StoreError> {
    let saved = if_there(fs::read(folder.join(FILE)))?;
    Ok(saved.and_then(|bytes| bytes.try_into().ok()))
}

/// The seed of this device's key, from its file in `folder`. The first call stores `fresh` there.
pub fn device_seed(folder: &Path, fresh: [u8; 32]) -> Result<[u8; 32], StoreError> {
    let path = folder.join(FILE);
    match if_there(fs::read(&path))?.map(<[u8; 32]>::try_from) {
        Some(Ok(seed)) => return Ok(seed),
        Some(Err(_)) => fs::rename(&path, path.with_extension("key.damaged"))?,
        None => fs::create_dir_all(folder)?,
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
