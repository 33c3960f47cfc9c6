//! The board, under whichever page provides a game manager.

pub mod coordinates;
mod keyboard;
mod manager;
pub mod overlay;
mod picture;
mod play;
mod tap;
mod tile;
pub mod zoom;

use gloo_timers::callback::Timeout;
pub use manager::{GameManager, use_manager, use_play};
pub use picture::Picture;
pub use play::{Mode, Play, position};
use tile::{Tile, cell_of, tile_tapped};
use uttt_api::GameResult;
use uttt_rules::{Settings, TileId};
use yew::prelude::*;

use crate::{
    platform::{after_paint, animations::finish_animations},
    text::t,
};

const PREVIEW_LINGERS_MS: u32 = 120;

#[component]
pub fn Board() -> Html {
    let manager = use_manager();
    let (shown, settings) = *use_play(|play| (play.board_shown(), play.game.state.settings()));
    let names_places = *use_play(|play| play.mode == Mode::Study);
    // A tap leaves its cell just before it clicks, and its mark must not blink in between.
    let leaving = use_mut_ref(|| None::<Timeout>);
    let tapped = manager.clone();
    let onclick = move |event: MouseEvent| {
        if let Some(tile) = tile_tapped(&event) {
            tapped.tap(tile, &event);
        }
    };
    let pointed = manager.clone();
    let point_at = Callback::from(move |(cell, is_touched): (Option<TileId>, bool)| {
        let manager = pointed.clone();
        // The frames that end an animation would keep the next move waiting.
        if is_touched && cell.is_some() {
            finish_animations(".arena");
        }
        *leaving.borrow_mut() = match cell {
            Some(_) => {
                manager.press(cell, is_touched);
                None
            }
            None => Some(Timeout::new(PREVIEW_LINGERS_MS, move || manager.press(None, false))),
        };
    });
    let onpointerover =
        point_at.reform(|event: PointerEvent| (cell_of(&event), event.pointer_type() == "touch"));
    // Only the keyboard needs the focus, and moving it costs a tap a style pass.
    let onmousedown = |event: MouseEvent| event.prevent_default();
    let onkeydown = move |event: KeyboardEvent| keyboard::step(&event, settings);
    html! {
        <div class={classes!("arena", format!("size-{}", settings.size()), names_places.then_some("with-axes"))} role="group" aria-label={t!("board")} {onclick} {onkeydown} {onmousedown}
            {onpointerover} onpointerout={point_at.reform(|_| (None, false))}
            onfocusin={point_at.reform(|event: FocusEvent| (cell_of(&event), false))} onfocusout={point_at.reform(|_| (None, false))}>
            <BoardFlags/>
            <Tile key={shown.to_string()} id={shown} {shown} play={manager.play.clone()}/>
            // These come and go in a box of their own. Beside the board, each would have all its cells styled again.
            <div class="effects">if shown == TileId::ROOT { <Destination/><Sending/><WinningLine/><Confetti/> }</div>
            if names_places { {axes(shown, settings)} }
            <keyboard::FocusFollower/>
        </div>
    }
}

/// The letters under the board and the numbers beside it, unless its cells are too small for them.
fn axes(shown: TileId, settings: Settings) -> Html {
    if shown.level() < zoom::playable_level(settings) {
        return Html::default();
    }
    let (rows, columns) = coordinates::extent(shown, settings);
    html! {
        <>
            <div class="axis rows" aria-hidden="true">for row in rows { <span>{row + 1}</span> }</div>
            <div class="axis columns" aria-hidden="true">for column in columns { <span>{coordinates::column_name(column)}</span> }</div>
        </>
    }
}

/// A frame that grows from the cell just marked to the board that it sends the next player to.
#[component]
fn Sending() -> Html {
    let sending = *use_play(Play::sending);
    let animated = use_state_eq(|| None);
    let setter = animated.setter();
    let is_first_render = use_mut_ref(|| true);
    // It starts a frame after the move is shown, so that it never holds that up.
    use_effect_with(sending, move |&sending| {
        if !is_first_render.replace(false) {
            after_paint(move || setter.set(sending));
        }
    });
    html! {
        if let Some((moves, from, to)) = *animated { <span key={moves} class={format!("sending from-{from} to-{to}")}/> }
    }
}

/// A frame around the board that the pressed cell would send the next player to.
#[component]
fn Destination() -> Html {
    let sent = use_play(|play| play.destination().map(|board| (board, play.game.state.settings())));
    let Some((board, settings)) = *sent else { return Html::default() };
    html! {
        <div class={classes!("destination", (board == TileId::ROOT).then_some("anywhere"))} data-destination={board.to_string()}>
            for tile in settings.children(TileId::ROOT) { <span class={classes!(tile.contains(board).then_some("sent"))}/> }
        </div>
    }
}

/// What holds for every tile at once. The styles read it from this sibling, so no tile renders for it.
#[component]
fn BoardFlags() -> Html {
    let flags = use_play(|play| {
        let state = &play.game.state;
        let class = classes!(
            "mood",
            (!play.may_move()).then_some("waiting"),
            state.is_free_move().then_some("free"),
            (play.shows_ending() && !play.ending.winning_line.is_empty()).then_some("ended"),
            play.viewport.lingering.is_some().then_some("lingering"),
        );
        (class, state.moves())
    });
    let (class, moves) = &*flags;
    html! { <span class={class.clone()} data-moves={moves.to_string()}/> }
}

#[component]
fn Confetti() -> Html {
    const PIECES: usize = 14;
    let is_due = *use_play(|play| play.ending.is_new && play.result() == Some(GameResult::Won));
    html! {
        if is_due { <div class="confetti" aria-hidden="true">for _ in 0..PIECES { <i/> }</div> }
    }
}

#[component]
fn WinningLine() -> Html {
    let line = use_play(|play| {
        let index = |tile: &TileId| tile.digits().first().copied();
        let ends = (index(play.ending.winning_line.first()?)?, index(play.ending.winning_line.last()?)?);
        play.viewport.past.is_none().then_some((ends, play.game.state.settings().size()))
    });
    let Some(((from, to), size)) = *line else { return Html::default() };
    let centre = |index: u8| format!("{}.5 {}.5", index % size, index / size);
    let path = format!("M{}L{}", centre(from), centre(to));
    html! {
        <svg class="winning-line" viewBox={format!("0 0 {size} {size}")} aria-hidden="true">
            <path class="shadow" d={path.clone()} />
            <path d={path} />
        </svg>
    }
}
