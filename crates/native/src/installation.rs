//! Tells saved games that have been copied or restored from those that have stayed where they were.

use std::{fs, io, path::Path};

use tracing::warn;
use uttt_store::DATABASE_FILE;

use crate::{Config, random_bytes};

const FILE: &str = "installation";
/// The files of [`Config::key_dir`] that a phone used to keep where no backup goes.
const KEY_FILES: [&str; 2] = ["device.key", "restored.keys"];

/// For [`uttt_app::Config::installation`]. The folder must be locked.
pub(crate) fn fingerprint(config: &Config) -> Option<String> {
    let found = read_fingerprint(&config.installation_dir, &config.core.data_dir);
    found.inspect_err(|error| warn!(%error, "a copy of the saved games would not be noticed")).ok()
}

fn read_fingerprint(folder: &Path, data_dir: &Path) -> io::Result<String> {
    let path = folder.join(FILE);
    if fs::metadata(&path).map_or(true, |file| file.len() == 0) {
        fs::create_dir_all(folder)?;
        fs::write(&path, format!("{:032x}", u128::from_le_bytes(random_bytes())))?;
    }
    let id = fs::read_to_string(&path)?;
    if folder != data_dir {
        return Ok(id);
    }
    // Here the file is copied along with the games. But a copy, even over the original, is a change to the file.
    Ok(format!("{id} {}", copy_marks(&fs::metadata(&path)?, &fs::metadata(data_dir.join(DATABASE_FILE))?)))
}

#[cfg(unix)]
fn copy_marks(file: &fs::Metadata, database: &fs::Metadata) -> String {
    use std::os::unix::fs::MetadataExt;
    format!("{}.{} {}", file.ctime(), file.ctime_nsec(), database.ino())
}

#[cfg(not(unix))]
fn copy_marks(file: &fs::Metadata, database: &fs::Metadata) -> String {
    format!("{:?} {:?}", file.created().ok(), database.created().ok())
}

/// Moves an older version's keys to where backups take them. The folder must be locked.
pub(crate) fn move_keys(config: &Config) -> io::Result<()> {
    for name in KEY_FILES {
        let old = config.installation_dir.join(name);
        let new = config.key_dir.join(name);
        if old.try_exists()? && !new.try_exists()? {
            fs::create_dir_all(&config.key_dir)?;
            fs::rename(old, new)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_keeps_its_key_through_the_update_and_a_restore_is_another_installation() {
        let root = tempfile::tempdir().unwrap();
        let config = Config {
            key_dir: root.path().join("keys"),
            installation_dir: root.path().join("no_backup"),
            ..Config::new(root.path().join("files"))
        };
        uttt_store::device_seed(&config.installation_dir, [1; 32]).unwrap();
        move_keys(&config).unwrap();
        let before = fingerprint(&config).unwrap();
        assert_eq!(fingerprint(&config).unwrap(), before);

        fs::remove_dir_all(&config.installation_dir).unwrap();
        assert_ne!(fingerprint(&config).unwrap(), before);
        assert_eq!(uttt_store::device_seed(&config.key_dir, [2; 32]), Ok([1; 32]));
    }
}
