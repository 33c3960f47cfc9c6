//! Arrow keys walk over the cells, and the focus follows the play from board to board.

use uttt_rules::{Settings, TileId};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{coordinates, manager::use_play, tile::cell_of};
use crate::platform::document;

fn focus(selector: &str) -> Option<()> {
    document().query_selector(selector).ok()??.dyn_into::<HtmlElement>().ok()?.focus().ok()
}

pub fn step(event: &KeyboardEvent, settings: Settings) {
    // Those are the browser's, such as Alt+Left for Back.
    if event.alt_key() || event.ctrl_key() || event.meta_key() {
        return;
    }
    let (down, right) = match event.key().as_str() {
        "ArrowUp" => (-1, 0),
        "ArrowDown" => (1, 0),
        "ArrowLeft" => (0, -1),
        "ArrowRight" => (0, 1),
        _ => return,
    };
    event.prevent_default();
    cell_of(event)
        .and_then(|cell| neighbour(cell, settings, down, right))
        .and_then(|next| focus(&format!("#tile-{next}")));
}

fn neighbour(cell: TileId, settings: Settings, down: i32, right: i32) -> Option<TileId> {
    let size = i32::from(settings.size());
    let (rows, columns) = coordinates::extent(cell, settings);
    let (row, column) = (rows.start as i32 + down, columns.start as i32 + right);
    let across = 0..size.pow(cell.level().into());
    let mut spans = (0..cell.level()).rev().map(|level| size.pow(level.into()));
    let start = (across.contains(&row) && across.contains(&column)).then_some(TileId::ROOT)?;
    spans.try_fold(start, |board, span| board.child((row / span % size * size + column / span % size) as u8))
}

#[component]
pub fn FocusFollower() -> Html {
    let turn = use_play(|play| {
        (play.input.follows_keyboard && play.may_move() && play.viewport.lingering.is_none())
            .then(|| (play.game.state.moves(), play.board_shown()))
    });
    use_effect_with(turn, |turn| {
        // The tiles may render after this does.
        let later = turn.map(|_| {
            gloo_timers::callback::Timeout::new(0, || {
                focus(".arena button.available, .arena .available > .cover")
                    .or_else(|| focus(".arena .cover"));
            })
        });
        move || drop(later)
    });
    Html::default()
}
