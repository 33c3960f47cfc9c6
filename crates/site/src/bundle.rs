//! The files that are served. A request's path is only ever looked up among them.

use std::{
    collections::BTreeMap,
    fmt, io,
    path::Path,
    sync::{Arc, LazyLock},
};

use axum::body::Bytes;
use walkdir::WalkDir;

pub(crate) const INDEX: &str = "index.html";
/// Far above the bundle's size, and far below that of a folder named by mistake.
const MAX_BYTES: u64 = 64 << 20;

type Files = BTreeMap<String, Bytes>;

#[derive(Clone)]
pub struct Bundle(Arc<LazyLock<Files, Box<dyn FnOnce() -> Files + Send>>>);

impl Bundle {
    /// `files` gives each path with its bytes. It is called when the first is asked for.
    pub fn new(files: impl FnOnce() -> Vec<(String, Vec<u8>)> + Send + 'static) -> Self {
        let by_path =
            || files().into_iter().map(|(path, bytes)| (path.clone(), mark_page(&path, bytes))).collect();
        Self(Arc::new(LazyLock::new(Box::new(by_path))))
    }

    /// All of a folder but its hidden files and its symbolic links.
    pub fn read(folder: &Path) -> io::Result<Self> {
        if !folder.join(INDEX).is_file() {
            return Err(io::Error::other(format!("it has no {INDEX}")));
        }
        let is_hidden = |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut files = Vec::new();
        let mut size = 0;
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !is_hidden(entry)) {
            let entry = entry?;
            if !entry.file_type().is_file() {
                continue;
            }
            size += entry.metadata()?.len();
            if size > MAX_BYTES {
                return Err(io::Error::other(format!("it holds more than {} MB", MAX_BYTES >> 20)));
            }
            let inside = entry.path().strip_prefix(folder).map_err(io::Error::other)?;
            let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
            files.push((parts.join("/"), std::fs::read(entry.path())?));
        }
        Ok(Self::new(|| files))
    }

    pub(crate) fn file(&self, path: &str) -> Option<Bytes> {
        self.0.get(path).cloned()
    }
}

/// Marks the page as served by a phone, which `shell.js` tells the pages and the core. It can then link to this
/// device, and cannot host. `page.txt` is the service worker's copy of the page.
fn mark_page(path: &str, bytes: Vec<u8>) -> Bytes {
    if path == INDEX || path.ends_with("/page.txt") {
        String::from_utf8_lossy(&bytes).replacen("<html", "<html data-served-by-phone", 1).into()
    } else {
        bytes.into()
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Bundle")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_is_marked_for_the_shell_and_no_other_file_is() {
        let page = include_str!("../../web/static/index.html");
        let paths = [INDEX, "v1/page.txt", "v1/boot.js"];
        let bundle = Bundle::new(move || paths.map(|path| (path.into(), page.into())).into());
        let marked = page.replace("<html lang", "<html data-served-by-phone lang");
        assert_ne!(marked, page);
        assert_eq!(paths.map(|path| bundle.file(path).unwrap()), [&marked, &marked, page]);
        assert!(
            include_str!("../../web/static/shell.js").contains(r#"hasAttribute("data-served-by-phone")"#)
        );
    }
}
