//! The pages. They show what the core says, and pass on what the player does.
//!
//! No group of modules below imports from one above it, and the folders' imports make no circle.
//! A feature keeps its state in a [`client::singleton`] beside its pages, and `app` hands it the core's events.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

mod app;

// The features.
mod analysis;
mod backup;
mod home;
mod join;
mod learning;
mod library;
mod multiplayer;
mod new_game;
mod onboarding;
mod people;
mod replay;
mod settings;
mod sharing;
mod singleplayer;

// What the features are built from.
mod board;
mod client;
mod game;
mod platform;
mod text;
mod widgets;

use wasm_bindgen::prelude::wasm_bindgen;

/// `folder` is the URL of the site's files.
#[wasm_bindgen]
pub async fn run(folder: String) {
    platform::language::load(&folder).await;
    client::updates().set_build(&folder);
    let is_first_visit = platform::browser::is_first_visit().await;
    platform::quick_tap::listen();
    platform::double_tap::guard();
    platform::focus::listen();
    if let Some(root) = platform::document().get_element_by_id("app") {
        app::start(is_first_visit);
        yew::Renderer::<app::Root>::with_root(root).render();
    }
}
