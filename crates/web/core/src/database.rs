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
    connection: Connection,
    revision: Option<f64>,
}

impl Database {
    /// Opens it, and reads every row.
    pub async fn open(name: &str) -> Result<(Self, Vec<(String, Vec<u8>)>), StoreError> {
        Self::read(name).await.map_err(explain)
    }

    /// Makes every change durable, or none.
    pub async fn commit(&mut self, changes: Changes) -> Result<(), StoreError> {
        if self.write(changes).await.map_err(explain)? { Ok(()) } else { Err(StoreError::InUse) }
    }

    async fn read(name: &str) -> Result<(Self, Vec<(String, Vec<u8>)>), JsValue> {
        let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
        let opening = scope.indexed_db()?.ok_or("there is no IndexedDB")?.open_with_u32(name, VERSION)?;
        let request = opening.clone();
        let create = move || request.result()?.unchecked_into::<IdbDatabase>().create_object_store(ROWS);
        opening.set_onupgradeneeded(Some(Closure::once_into_js(create).unchecked_ref()));
        let connection: Connection = answer(&opening).await?.unchecked_into();

        let store = connection.transaction_with_str(ROWS)?.object_store(ROWS)?;
        let names = Array::from(&answer(&store.get_all_keys()?).await?);
        let values = Array::from(&answer(&store.get_all()?).await?);
        let revision = answer(&store.get(&REVISION.into())?).await?.as_f64();
        let row = |(name, value): (JsValue, JsValue)| {
            Some((name.as_string()?, value.dyn_into::<Uint8Array>().ok()?.to_vec()))
        };
        Ok((Self { connection, revision }, names.into_iter().zip(values).filter_map(row).collect()))
    }

    /// Returns false if another tab has written since this one read.
    async fn write(&mut self, changes: Changes) -> Result<bool, JsValue> {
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
        if answer(&check).await.is_ok_and(|revision| revision.as_f64() != self.revision) {
            transaction.abort()?;
            return Ok(false);
        }
        ended.await.map_err(|event| transaction.error().map_or(event, Into::into))?;
        self.revision = next.or(self.revision);
        Ok(true)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.connection.close();
    }
}

fn queue(store: &IdbObjectStore, changes: Changes, revision: Option<f64>) -> Result<(), JsValue> {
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

fn explain(error: JsValue) -> StoreError {
    let name = error.dyn_ref().map(DomException::name).or(error.as_string()).unwrap_or("UnknownError".into());
    match name.as_str() {
        "QuotaExceededError" => StoreError::DiskFull,
        "VersionError" => StoreError::Newer(VERSION + 1),
        _ => StoreError::Unwritable(name),
    }
}
