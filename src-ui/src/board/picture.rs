//! A position as one small drawing: a thumbnail, or the overview of a large board.

use std::{collections::BTreeMap, fmt::Write};

use uttt_rules::{GameState, TileId};
use yew::prelude::*;

use crate::widgets::{MARK_SIDE, mark_path, owner_class};

/// A tile's side, in the drawing's units, is this many times the gap around it.
const SIDE_PER_GAP: f32 = 14.0;
const SIDE: f32 = 1000.0;
/// Large enough to be seen where a cell is a speck.
const LATEST_RADIUS: i32 = 42;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: GameState,
    /// A board to draw a frame around.
    #[prop_or_default]
    pub framed: Option<TileId>,
    /// The cells to point out, the latest last.
    #[prop_or_default]
    pub latest: Vec<TileId>,
    /// Nobody is to move in it, so no cell is shown as available.
    #[prop_or_default]
    pub is_still: bool,
}

/// The corner and side of a tile.
fn place(tile: TileId, size: u8) -> (i32, i32, i32) {
    let (x, y, side) = tile.digits().iter().fold((0.0, 0.0, SIDE), |(x, y, side), index| {
        let step = side / f32::from(size);
        let gap = step / SIDE_PER_GAP;
        (x + step * f32::from(index % size) + gap, y + step * f32::from(index / size) + gap, step - 2.0 * gap)
    });
    (x as i32, y as i32, side as i32)
}

#[component]
pub fn Picture(Props { state, framed, latest, is_still }: &Props) -> Html {
    let settings = state.settings();
    let square = |path: &mut String, tile: TileId| {
        let (x, y, side) = place(tile, settings.size());
        write!(path, "M{x} {y}h{side}v{side}h-{side}z").ok();
    };
    // One path for each level and colour keeps thousands of cells to a few elements.
    let mut paths: BTreeMap<(u8, &str), String> = BTreeMap::new();
    for tile in settings.tiles().into_iter().skip(1) {
        let unowned = if !is_still && state.check_click(tile).is_ok() { "available" } else { "empty" };
        let class = state.owner(tile).map_or(unowned, owner_class);
        if class != "empty" || tile.level() <= 2 {
            square(paths.entry((tile.level(), class)).or_default(), tile);
        }
    }
    // The marks of the boards that are won, so that colour is not all that tells their owner.
    let owners = settings.children(TileId::ROOT).filter_map(|board| {
        let owner = state.owner(board)?;
        let (x, y, side) = place(board, settings.size());
        let transform = format!("translate({x} {y}) scale({})", side / MARK_SIDE);
        Some(html! { <path class={classes!("won", owner_class(owner))} d={mark_path(owner)} {transform}/> })
    });
    let mut frame = String::new();
    framed.iter().for_each(|&board| square(&mut frame, board));
    let dot = |&cell: &TileId| {
        let (x, y, side) = place(cell, settings.size());
        let (cx, cy) = ((x + side / 2).to_string(), (y + side / 2).to_string());
        Some(
            html! { <circle class={owner_class(state.owner(cell)?)} {cx} {cy} r={LATEST_RADIUS.to_string()}/> },
        )
    };
    let kind = |level: u8| match (level, settings.depth()) {
        (3, _) => "of-cells specks",
        (2, 3) => "of-boards inner",
        (level, depth) if level == depth => "of-cells",
        _ => "of-boards",
    };
    html! {
        <svg class="picture" viewBox="0 0 1000 1000" aria-hidden="true">
            for ((level, class), d) in paths {
                <path class={classes!(class, kind(level))} {d}/>
            }
            {for owners}
            <path class="frame" d={frame}/>
            {for latest.iter().filter_map(dot)}
        </svg>
    }
}
