//! The board, under whichever page provides a game manager.

mod picture;
mod tile;
pub mod zoom;

pub use picture::Picture;
use tile::Tile;
use uttt_rules::TileId;
use yew::prelude::*;

use crate::{manager::use_play, text::t};

#[component]
pub fn Board() -> Html {
    let frame = use_play(|play| (zoom::board_shown(play), play.game.state.settings()));
    let (shown, settings) = *frame;
    html! {
        <div class={classes!("arena", format!("size-{}", settings.size()))} role="group" aria-label={t!("board")}>
            <Mood/>
            <Tile key={shown.to_string()} id={shown} {shown}/>
            if shown == TileId::ROOT {
                <WinningLine/>
            }
        </div>
    }
}

/// What holds for every tile at once. The styles read it from this sibling, so no tile renders for it.
#[component]
fn Mood() -> Html {
    let mood = use_play(|play| (play.game.is_my_turn(), play.game.state.moves()));
    html! { <span class={classes!("mood", (!mood.0).then_some("waiting"))} data-moves={mood.1.to_string()}/> }
}

#[component]
fn WinningLine() -> Html {
    let line = use_play(|play| {
        let index = |tile: &TileId| tile.digits().first().copied();
        let ends = (index(play.winning_line.first()?)?, index(play.winning_line.last()?)?);
        Some((ends, play.game.state.settings().size()))
    });
    let Some(((from, to), size)) = *line else { return Html::default() };
    let centre = |index: u8| format!("{}.5 {}.5", index % size, index / size);
    let path = format!("M{}L{}", centre(from), centre(to));
    html! {
        <svg class="winning-line" viewBox={format!("0 0 {size} {size}")} aria-hidden="true">
            <path class="shadow" d={path.clone()} pathLength="1"/>
            <path d={path} pathLength="1"/>
        </svg>
    }
}
