//! A position as one small drawing: a thumbnail, or the overview of a large board.

use std::fmt::Write;

use uttt_rules::{GameState, Owner, TileId};
use uttt_sorted::SortedMap;
use yew::prelude::*;

use super::zoom;
use crate::widgets::owner_class;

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

fn draw_square(path: &mut String, (x, y, side): (i32, i32, i32)) {
    let radius = (side / 6).min(24);
    let edge = side - 2 * radius;
    write!(
        path,
        "M{} {y}h{edge}q{radius} 0 {radius} {radius}v{edge}q0 {radius} -{radius} {radius}",
        x + radius
    )
    .ok();
    write!(path, "h-{edge}q-{radius} 0 -{radius} -{radius}v-{edge}q0 -{radius} {radius} -{radius}").ok();
}

fn draw_mark(path: &mut String, owner: Owner, (x, y, side): (i32, i32, i32)) {
    let (left, top, width) = (x + side / 4, y + side / 4, side / 2);
    let half = width / 2;
    match owner {
        Owner::Player(0) => write!(path, "M{left} {top}l{width} {width}m0 -{width}l-{width} {width}"),
        Owner::Player(1) => write!(path, "M{} {top}a{half} {half} 0 1 0 1 0z", left + half),
        Owner::Player(2) => write!(path, "M{left} {top}h{width}v{width}h-{width}z"),
        Owner::Player(_) => write!(path, "M{} {top}l{half} {width}h-{width}z", left + half),
        Owner::Tied => write!(path, "M{left} {}h{width}m0 {half}h-{width}", top + half / 2),
    }
    .ok();
}

#[component]
pub fn Picture(Props { state, framed, latest, is_still }: &Props) -> Html {
    let settings = state.settings();
    let has_room_for_marks = zoom::playable_level(settings) == 0;
    // With many places to go, a picture would be all green.
    let shows_available = !is_still && (!state.is_free_move() || !has_room_for_marks) && !state.is_picking();
    // One path for each level and colour keeps thousands of cells to a few elements.
    let mut paths: SortedMap<(u8, &str), String> = SortedMap::new();
    let mut marks: SortedMap<(u8, &str), String> = SortedMap::new();
    for tile in settings.tiles().into_iter().skip(1) {
        let is_available = shows_available && state.check_click(tile).is_ok();
        let is_under_mark = tile.ancestors().any(|board| board.level() == 1 && state.owner(board).is_some());
        if is_under_mark && !is_available {
            continue;
        }
        let owner = state.owner(tile);
        let class = owner.map_or(if is_available { "available" } else { "empty" }, owner_class);
        let square = place(tile, settings.size());
        if class != "empty" || tile.level() <= 2 {
            draw_square(paths.get_or_default((tile.level(), class)), square);
        }
        if let Some(owner) = owner
            && (tile.level() == 1 || has_room_for_marks)
        {
            draw_mark(marks.get_or_default((tile.level(), class)), owner, square);
        }
    }
    let mut frame = String::new();
    framed.iter().for_each(|&board| draw_square(&mut frame, place(board, settings.size())));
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
        (level, depth) if level == depth && !has_room_for_marks => "of-cells",
        (2, 2) => "of-boards inner",
        _ => "of-boards",
    };
    html! {
        <svg class="picture" viewBox="0 0 1000 1000" aria-hidden="true">
            for ((level, class), d) in paths {
                <path class={classes!(class, kind(level))} {d}/>
            }
            for ((level, class), d) in marks {
                <path class={classes!(class, "marks", (level == 1).then_some("large"))} {d}/>
            }
            <path class="frame" d={frame}/>
            {for latest.iter().filter_map(dot)}
        </svg>
    }
}
