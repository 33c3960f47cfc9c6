//! Asking storage which games there are.

use uttt_api::GameId;
use uttt_store::{Query, Status, Storage, StoreError};

use super::lifecycle::{self, WAITING};

const MOST_WAITING: u32 = 1024;
const LATEST_UNFINISHED: u32 = 20;

/// The matches that have something to do on the network.
pub(crate) fn waiting() -> Query {
    Query { statuses: WAITING.into(), network_only: true, limit: MOST_WAITING, ..Query::default() }
}

pub(crate) fn ids(storage: &mut dyn Storage, query: &Query) -> Result<Vec<GameId>, StoreError> {
    Ok(storage.list(query)?.into_iter().map(|game| game.id).collect())
}

/// At most `limit` of the games that are not deleted, the one played last first.
pub(crate) fn latest_ids(storage: &mut dyn Storage, limit: u32) -> Result<Vec<GameId>, StoreError> {
    ids(storage, &Query { statuses: lifecycle::listed(), limit, ..Query::default() })
}

pub(crate) fn latest(storage: &mut dyn Storage) -> Result<Option<GameId>, StoreError> {
    Ok(latest_ids(storage, 1)?.pop())
}

/// Those of the latest unfinished games whose log is empty. None is replayed to find that out.
pub(crate) fn latest_with_no_acts(storage: &mut dyn Storage) -> Result<Vec<GameId>, StoreError> {
    let latest = Query { statuses: vec![Status::Unfinished], limit: LATEST_UNFINISHED, ..Query::default() };
    let mut found = Vec::new();
    for id in ids(storage, &latest)? {
        if storage.game(&id)?.is_some_and(|game| game.entries.is_empty()) {
            found.push(id);
        }
    }
    Ok(found)
}
