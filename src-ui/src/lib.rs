//! The pages. They show what the app says, and pass on what the player does.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

mod app;
mod board;
mod bounce;
mod bridge;
mod browser;
mod client;
mod clocks;
mod game;
mod manager;
mod navigator;
mod notices;
mod overlay;
mod pages;
mod phone;
mod play;
mod preferences;
mod route;
mod share;
mod sound;
mod store;
mod summary;
mod text;
mod trial;
mod variations;
mod widgets;
mod zoom;

use wasm_bindgen::prelude::wasm_bindgen;

/// `folder` is the address of the bundle's files.
#[wasm_bindgen]
pub async fn run(folder: String) {
    text::load(&folder).await;
    if browser::is_in_one() {
        browser::adopt_address();
    }
    if let Some(page) = bridge::document().document_element() {
        page.set_attribute("lang", text::words().language).ok();
    }
    bounce::guard();
    if let Some(root) = bridge::document().get_element_by_id("app") {
        yew::Renderer::<pages::Root>::with_root(root).render();
    }
}
