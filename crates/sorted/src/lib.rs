//! A map and a set in a sorted vector, for code that a browser downloads.
//!
//! They have the order, the methods and the JSON of `BTreeMap` and `BTreeSet`, each use of which adds about 2 KB
//! to the download. An insertion moves all later entries, so keep to the standard ones for more than a few thousand.
//! `litemap` has no set and writes some maps as lists, and `sorted_vector_map` has no serde.
//!
//! This crate is internal: its items may change in any release.

mod map;
mod set;

pub use map::SortedMap;
pub use set::SortedSet;
