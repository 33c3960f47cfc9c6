//! A database's pages by number, from its main file and its log.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use super::{PAGE_SIZE, wal::Overlay};
use crate::sqlite::error::if_there;

pub struct Pages {
    main: File,
    main_pages: u32,
    log: Option<File>,
    overlay: Overlay,
}

impl Pages {
    pub fn open(database: &Path, overlay: Overlay) -> io::Result<Self> {
        let main = File::open(database)?;
        let main_pages = u32::try_from(main.metadata()?.len() / PAGE_SIZE as u64).unwrap_or(u32::MAX);
        let log = if_there(File::open(database.with_extension("db-wal")))?;
        Ok(Self { main, main_pages, log, overlay })
    }

    /// Of the pages that are there. The first is 1.
    pub fn numbers(&self) -> BTreeSet<u32> {
        let all = (1..=self.main_pages).chain(self.overlay.offsets.keys().copied());
        all.filter(|&number| self.overlay.page_count.is_none_or(|count| number <= count)).collect()
    }

    /// `None` if the page is not there or cannot be read.
    pub fn get(&self, number: u32) -> Option<Vec<u8>> {
        let (mut file, offset) = match self.overlay.offsets.get(&number) {
            Some(&offset) => (self.log.as_ref()?, offset),
            None => (&self.main, u64::from(number.checked_sub(1)?) * PAGE_SIZE as u64),
        };
        let mut page = vec![0; PAGE_SIZE];
        if let Err(error) = file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut page)) {
            tracing::debug!(number, %error, "a page cannot be read");
            return None;
        }
        Some(page)
    }
}
