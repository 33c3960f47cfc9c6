//! Where the sources and what was built from them are.

use std::path::{Path, PathBuf};

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A program of this workspace, built with the same profile as the running test.
pub fn program(name: &str) -> PathBuf {
    let path = std::env::current_exe().unwrap().parent().unwrap().with_file_name(name);
    assert!(path.exists(), "{} is not built: run ./x test", path.display());
    path
}

/// What `./x web` builds.
pub fn bundle() -> PathBuf {
    checkout().join("target/web")
}
