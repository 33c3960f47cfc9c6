//! Walks the b-trees that hold a database's rows, on past any damage.

use std::collections::BTreeSet;

use rusqlite::types::Value;

use super::{PAGE_SIZE, Pages, record, u16_at, u32_at};

/// SQLite's own limit.
const MAX_DEPTH: u32 = 20;
/// Up to here every page is a root, whatever a damaged free list says. The entries' is among them.
const LAST_SURE_ROOT: u32 = 7;

pub enum Found {
    Record(Vec<Value>),
    /// The tree is broken here, so any number of records may be missing.
    Gap,
}

pub struct Trees {
    pages: Pages,
    visited: BTreeSet<u32>,
}

impl Trees {
    pub fn new(pages: Pages) -> Self {
        Self { pages, visited: BTreeSet::new() }
    }

    /// Visits what is under `root` in the order of its keys. Returns whether there was no gap.
    pub fn walk<E>(&mut self, root: u32, mut visit: impl FnMut(Found) -> Result<(), E>) -> Result<bool, E> {
        let mut whole = true;
        self.descend(root, None, 0, &mut |found| {
            whole &= matches!(found, Found::Record(_));
            visit(found)
        })?;
        Ok(whole)
    }

    /// Whether the page is part of a table that has row ids.
    pub fn is_table(&self, number: u32) -> bool {
        self.pages.get(number).and_then(Node::parse).is_some_and(|node| node.kind == Kind::Table)
    }

    /// The pages in use that no walk has reached, parents before their children.
    pub fn unvisited(&self) -> Vec<u32> {
        let numbers = self.pages.numbers();
        let last = numbers.last().copied().unwrap_or(0);
        let mut nodes = Vec::new();
        let mut children = BTreeSet::new();
        let mut free = BTreeSet::new();
        // Page 1 is the schema's.
        for &number in numbers.difference(&self.visited).filter(|&&number| number != 1) {
            let Some(page) = self.pages.get(number) else { continue };
            free.extend(free_pages_listed_in(&page, last).unwrap_or_default());
            if let Some(node) = Node::parse(page) {
                nodes.push(number);
                children.extend(node.children());
            }
        }
        // A free page still holds whatever was on it: deleted games, and old states of the others.
        nodes.retain(|number| *number <= LAST_SURE_ROOT || !free.contains(number));
        nodes.sort_by_key(|number| children.contains(number));
        nodes
    }

    fn descend<E>(
        &mut self,
        number: u32,
        parent: Option<Kind>,
        depth: u32,
        visit: &mut impl FnMut(Found) -> Result<(), E>,
    ) -> Result<(), E> {
        if depth > MAX_DEPTH || self.visited.contains(&number) {
            return visit(Found::Gap);
        }
        let node = match self.pages.get(number).and_then(Node::parse) {
            Some(node) if parent.is_none_or(|kind| kind == node.kind) => node,
            _ => return visit(Found::Gap),
        };
        self.visited.insert(number);
        for place in 0..node.cell_count {
            let Some(mut cell) = node.cell(place) else {
                visit(Found::Gap)?;
                continue;
            };
            // Either this cell was deleted, or the page's header is wrong.
            if PAGE_SIZE - cell.len() < node.cells_start {
                visit(Found::Gap)?;
            }
            if node.last_child.is_some() {
                self.descend(u32_at(cell, 0).unwrap_or(0), Some(node.kind), depth + 1, visit)?;
                // Only an index keeps records between its children.
                if node.kind == Kind::Table {
                    continue;
                }
                cell = cell.get(4..).unwrap_or_default();
            }
            let values = self.payload(cell, node.kind).and_then(|payload| record::decode(&payload));
            visit(values.map_or(Found::Gap, Found::Record))?;
        }
        match node.last_child {
            Some(child) => self.descend(child, Some(node.kind), depth + 1, visit),
            None => Ok(()),
        }
    }

    /// What a cell holds, with the part that has overflowed to other pages.
    fn payload(&self, mut cell: &[u8], kind: Kind) -> Option<Vec<u8>> {
        let length = usize::try_from(record::take_varint(&mut cell)?).ok()?;
        if kind == Kind::Table {
            let _row_id = record::take_varint(&mut cell)?;
        }
        let local = kind.bytes_in_cell(length);
        let mut payload = cell.get(..local)?.to_vec();
        let mut next = u32_at(cell, local);
        let mut chain = BTreeSet::new();
        while payload.len() < length {
            if !chain.insert(next?) {
                return None;
            }
            let page = self.pages.get(next?)?;
            payload.extend(page[4..].iter().take(length - payload.len()));
            next = u32_at(&page, 0);
        }
        // The last page of a chain points nowhere.
        (chain.is_empty() || next == Some(0)).then_some(payload)
    }
}

/// A table `WITHOUT ROWID` is stored as an index.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Table,
    Index,
}

impl Kind {
    fn bytes_in_cell(self, payload: usize) -> usize {
        let least = (PAGE_SIZE - 12) * 32 / 255 - 23;
        let most = match self {
            Self::Table => PAGE_SIZE - 35,
            Self::Index => (PAGE_SIZE - 12) * 64 / 255 - 23,
        };
        if payload <= most {
            return payload;
        }
        let filling_last_page = least + (payload - least) % (PAGE_SIZE - 4);
        if filling_last_page <= most { filling_last_page } else { least }
    }
}

struct Node {
    page: Vec<u8>,
    kind: Kind,
    cell_count: usize,
    cells_start: usize,
    /// `None` in a leaf.
    last_child: Option<u32>,
}

impl Node {
    fn parse(page: Vec<u8>) -> Option<Self> {
        let (kind, last_child) = match page.first()? {
            2 => (Kind::Index, u32_at(&page, 8)),
            5 => (Kind::Table, u32_at(&page, 8)),
            10 => (Kind::Index, None),
            13 => (Kind::Table, None),
            _ => return None,
        };
        let cell_count = usize::from(u16_at(&page, 3)?).min(PAGE_SIZE / 2);
        let cells_start = usize::from(u16_at(&page, 5)?);
        Some(Self { page, kind, cell_count, cells_start, last_child })
    }

    /// From the cell's start to the page's end.
    fn cell(&self, place: usize) -> Option<&[u8]> {
        let header = if self.last_child.is_some() { 12 } else { 8 };
        self.page.get(usize::from(u16_at(&self.page, header + 2 * place)?)..)
    }

    fn children(&self) -> Vec<u32> {
        let Some(last) = self.last_child else { return Vec::new() };
        (0..self.cell_count).filter_map(|place| u32_at(self.cell(place)?, 0)).chain([last]).collect()
    }
}

/// A page of the free list is known by its shape, since the header that points to it may be gone.
fn free_pages_listed_in(page: &[u8], last_page: u32) -> Option<Vec<u32>> {
    let next = u32_at(page, 0)?;
    let count = u32_at(page, 4)?;
    let listed: Vec<u32> =
        (2..).take(count as usize).map(|word| u32_at(page, 4 * word)).collect::<Option<_>>()?;
    let plausible = next <= last_page && listed.iter().all(|number| (2..=last_page).contains(number));
    plausible.then_some(listed)
}
