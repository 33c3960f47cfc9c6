//! The core's long work in a browser: the engine, and reading records. It is a module of its own, so that
//! a first move need not wait for it to download. Questions and answers are JSON.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

use std::{sync::atomic::AtomicBool, time::Duration};

use js_sys::Function;
use uttt_app::{Question, ReadGames, Records};
use uttt_engine::{Engine, Level, Limits};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Jobs {
    engine: Engine,
}

#[wasm_bindgen]
impl Jobs {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        Self { engine: Engine::new(seed.into()) }
    }

    pub fn think(&mut self, question: &str) -> Result<String, JsError> {
        let question: Question = serde_json::from_str(question)?;
        // No flag can cross between workers, so a search runs to its limit.
        Ok(serde_json::to_string(&question.answer(&mut self.engine, &AtomicBool::new(false)))?)
    }

    /// For the benchmark: how many positions a second of thinking gets through.
    pub fn pace(&mut self, state: &str) -> Result<f64, JsError> {
        let state = serde_json::from_str(state)?;
        let second = Limits::time(Duration::from_secs(1));
        Ok(self.engine.think(&state, Level::STRONGEST, second, &AtomicBool::new(false)).nodes as f64)
    }

    pub fn read(&self, records: &str, tell: &Function) -> Result<String, JsError> {
        let records: Records = serde_json::from_str(records)?;
        let mut read =
            records.read(|done, total| drop(tell.call2(&JsValue::NULL, &done.into(), &total.into())));
        for batch in read.iter_mut().flat_map(ReadGames::take_batches) {
            let json = serde_json::to_string(&batch)?;
            tell.call1(&JsValue::NULL, &json.into())
                .map_err(|_| JsError::new("a batch of games was not sent"))?;
        }
        Ok(serde_json::to_string(&read)?)
    }
}
