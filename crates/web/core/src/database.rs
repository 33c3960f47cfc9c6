//! Rows in IndexedDB. Their names and bytes are the store's business.

use js_sys::{Array, JSON, Promise, Uint8Array};
use uttt_store::{Changes, StoreError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DedicatedWorkerGlobalScope, DomException, IdbDatabase, IdbObjectStore, IdbRequest, IdbTransaction,
};

const VERSION: u32 = 1;
const ROWS: &str = "rows";
/// It rises with each commit. A tab that has missed one may commit no more, so two can never sign in one seat.
const REVISION: &str = "revision";
/// How often one commit opens the database again.
const MOST_REOPENINGS: usize = 3;

#[wasm_bindgen]
extern "C" {
    /// web-sys has no way to ask for durability.
    #[wasm_bindgen(extends = IdbDatabase)]
    type Connection;

    #[wasm_bindgen(method, catch, js_name = transaction)]
    fn begin(
        this: &Connection,
        store: &str,
        mode: &str,
        options: &JsValue,
    ) -> Result<IdbTransaction, JsValue>;
}

pub struct Database {
    name: String,
    connection: Connection,
    revision: Option<f64>,
}

enum Written {
    All,
    NothingAfterAnotherTab,
    NothingAfterClearing,
}

impl Database {
    /// Opens it, and reads every row.
    pub async fn open(name: &str) -> Result<(Self, Vec<(String, Vec<u8>)>), StoreError> {
        Self::read(name).await.map_err(explain)
    }

    /// Makes every change durable, or none.
    pub async fn commit(&mut self, changes: Changes) -> Result<(), StoreError> {
        let mut outcome = self.write(&changes).await;
        // iOS drops the connections of a page in the background (WebKit bug 277615), and clearing storage closes them.
        for _ in 0..MOST_REOPENINGS {
            if !outcome.as_ref().is_err_and(is_dropped_connection) {
                break;
            }
            outcome = self.reopen_and_write(&changes).await;
        }
        match outcome {
            Ok(Written::All) => Ok(()),
            Ok(Written::NothingAfterAnotherTab) => Err(StoreError::InUse),
            Ok(Written::NothingAfterClearing) => Err(StoreError::Cleared),
            Err(error) if is_dropped_connection(&error) => Err(StoreError::Disconnected),
            Err(error) => Err(explain(error)),
        }
    }

    async fn reopen_and_write(&mut self, changes: &Changes) -> Result<Written, JsValue> {
        self.connection.close();
        self.connection = connect(&self.name).await?;
        self.write(changes).await
    }

    async fn read(name: &str) -> Result<(Self, Vec<(String, Vec<u8>)>), JsValue> {
        let connection = connect(name).await?;
        let store = connection.transaction_with_str(ROWS)?.object_store(ROWS)?;
        let names = Array::from(&answer(&store.get_all_keys()?).await?);
        let values = Array::from(&answer(&store.get_all()?).await?);
        let revision = answer(&store.get(&REVISION.into())?).await?.as_f64();
        let row = |(name, value): (JsValue, JsValue)| {
            Some((name.as_string()?, value.dyn_into::<Uint8Array>().ok()?.to_vec()))
        };
        Ok((
            Self { name: name.to_owned(), connection, revision },
            names.into_iter().zip(values).filter_map(row).collect(),
        ))
    }

    async fn write(&mut self, changes: &Changes) -> Result<Written, JsValue> {
        let transaction =
            self.connection.begin(ROWS, "readwrite", &JSON::parse(r#"{"durability":"strict"}"#)?)?;
        let store = transaction.object_store(ROWS)?;
        // The writes go out along with this check, and are taken back if it fails. That saves a move two waits.
        let check = store.get(&REVISION.into())?;
        // A database that is full must still let games be deleted.
        let only_deletes = changes.values().all(Option::is_none);
        let next = (!only_deletes).then(|| self.revision.unwrap_or_default() + 1.0);
        if let Err(error) = queue(&store, changes, next) {
            transaction.abort()?;
            return Err(error);
        }
        let ended = Promise::new(&mut |completed, aborted| {
            transaction.set_oncomplete(Some(&completed));
            transaction.set_onabort(Some(&aborted));
        });
        let ended = JsFuture::from(ended);
        if let Ok(found) = answer(&check).await
            && found.as_f64() != self.revision
        {
            transaction.abort()?;
            return Ok(if found.is_undefined() {
                Written::NothingAfterClearing
            } else {
                Written::NothingAfterAnotherTab
            });
        }
        ended.await.map_err(|event| transaction.error().map_or(event, Into::into))?;
        self.revision = next.or(self.revision);
        Ok(Written::All)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.connection.close();
    }
}

async fn connect(name: &str) -> Result<Connection, JsValue> {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let opening = scope.indexed_db()?.ok_or("there is no IndexedDB")?.open_with_u32(name, VERSION)?;
    let request = opening.clone();
    let create = move || request.result()?.unchecked_into::<IdbDatabase>().create_object_store(ROWS);
    opening.set_onupgradeneeded(Some(Closure::once_into_js(create).unchecked_ref()));
    Ok(answer(&opening).await?.unchecked_into())
}

fn queue(store: &IdbObjectStore, changes: &Changes, revision: Option<f64>) -> Result<(), JsValue> {
    if let Some(revision) = revision {
        store.put_with_key(&revision.into(), &REVISION.into())?;
    }
    for (name, bytes) in changes {
        match bytes {
            Some(bytes) => store.put_with_key(&Uint8Array::from(bytes.as_slice()), &name.into())?,
            None => store.delete(&name.into())?,
        };
    }
    Ok(())
}

async fn answer(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let answered = Promise::new(&mut |succeeded, failed| {
        request.set_onsuccess(Some(&succeeded));
        request.set_onerror(Some(&failed));
    });
    match JsFuture::from(answered).await {
        Ok(_) => request.result(),
        Err(event) => Err(request.error()?.map_or(event, Into::into)),
    }
}

fn name_of(error: &JsValue) -> String {
    error.dyn_ref().map(DomException::name).or(error.as_string()).unwrap_or("UnknownError".into())
}

fn is_dropped_connection(error: &JsValue) -> bool {
    matches!(name_of(error).as_str(), "InvalidStateError" | "UnknownError" | "AbortError")
}

fn explain(error: JsValue) -> StoreError {
    let name = name_of(&error);
    match name.as_str() {
        "QuotaExceededError" => StoreError::DiskFull,
        "VersionError" => StoreError::Newer(VERSION + 1),
        _ => StoreError::Unwritable(name),
    }
}
