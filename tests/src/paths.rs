//! Where the sources and what was built from them are.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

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

/// The name of the folder in [`bundle`] that holds the code.
pub fn bundle_version() -> String {
    let mut names = fs::read_dir(bundle()).unwrap().map(|entry| entry.unwrap().file_name());
    names.find(|name| bundle().join(name).join("core.js").exists()).unwrap().into_string().unwrap()
}

/// For a test to change.
pub fn copy_of_bundle() -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    assert!(
        Command::new("cp").arg("-R").arg(bundle().join(".")).arg(copy.path()).status().unwrap().success()
    );
    copy
}
