//! A cell or a board. It finds its data by its id, and renders again only when that changes.

use std::cell::RefCell;
use uttt_rules::{Owner, RuleSet, Settings, TileId};
use uttt_sorted::SortedMap;
use yew::prelude::*;

use super::{overlay::Label, play::Play, zoom};
use crate::{
    client::{Store, use_select},
    text::{t, words},
    widgets::{mark, owner_class},
};

/// Tiles deeper than this below the board shown would be specks.
const LEVELS_SHOWN: u8 = 2;

/// The cell that an event comes from.
pub fn cell_of(event: &Event) -> Option<TileId> {
    let cell = event.target_dyn_into::<web_sys::Element>()?.closest("button[data-tile]").ok()??;
    cell.get_attribute("data-tile")?.parse().ok()
}

/// The cell that a click is on, or the board whose cover it is on.
pub fn tile_tapped(event: &Event) -> Option<TileId> {
    let button = event.target_dyn_into::<web_sys::Element>()?.closest("button").ok()??;
    button.get_attribute("data-tile").or_else(|| button.get_attribute("data-cover"))?.parse().ok()
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub id: TileId,
    /// The outermost board on screen.
    pub shown: TileId,
    /// That of the game manager. A context costs each of the many tiles more than this does.
    pub play: Store<Play>,
}

#[derive(PartialEq)]
struct Data {
    settings: Settings,
    owner: Option<Owner>,
    is_pending: bool,
    /// The mark that a finger is about to make. It is drawn at once, so it is there when the finger lifts.
    touched_by: Option<Owner>,
    is_available: bool,
    is_closed: bool,
    /// It is the last move, or is drawn as one piece and holds it.
    is_last: bool,
    is_in_play: bool,
    is_winning: bool,
    is_hinted: bool,
    /// It was marked next in the game that is being reviewed.
    was_played: bool,
    is_outlined: bool,
    label: Option<Label>,
}

#[derive(Clone, Copy)]
struct History {
    /// Shown in the page, where the tests and a developer can see what a move costs.
    renders: u32,
    /// Only a board that is won before the player's eyes is animated.
    was_open: bool,
    /// A mark that was drawn under a finger does not appear a second time when the move is made.
    was_touched: bool,
}

impl History {
    fn note_render(&mut self, data: &Data) -> Self {
        self.renders += 1;
        self.was_touched = data.touched_by.is_some() || self.was_touched && data.owner.is_some();
        *self
    }
}

fn data(play: &Play, id: TileId, is_leaf: bool) -> Data {
    let state = play.shown();
    let is_present = play.viewport.past.is_none();
    let is_running = is_present && (play.game.table.is_running() || play.may_move());
    let is_cell = id.level() == state.settings().depth();
    let was_played = play.overlay.played == Some(id);
    let is_pending = was_played || is_present && play.input.unanswered.or(play.input.selected) == Some(id);
    let is_closed = !is_cell
        && id != TileId::ROOT
        && state.owner(id).is_some()
        && state.settings().rules() != RuleSet::Classic;
    let is_legal = |tile: TileId| state.check_click(tile).is_ok();
    // A board drawn without its cells stands for them.
    let stands_for_cells = is_leaf && !is_cell && !state.is_picking();
    Data {
        settings: state.settings(),
        owner: state.owner(id).or((is_pending && is_cell).then_some(Owner::Player(state.turn()))),
        is_pending,
        is_available: play.may_move()
            && play.input.unanswered != Some(id)
            && !(is_pending && is_cell)
            && (is_legal(id) || stands_for_cells && state.settings().children(id).any(is_legal)),
        touched_by: (play.input.pressed == Some(id) && is_cell && play.touched().is_some())
            .then(|| Owner::Player(state.turn())),
        is_closed,
        is_last: (is_leaf || is_closed) && state.last_move().is_some_and(|last| id.contains(last)),
        is_in_play: is_running && id == state.focus() && id != TileId::ROOT,
        is_winning: is_present && play.ending.winning_line.contains(&id),
        is_hinted: is_present && play.hinted().is_some_and(|hint| hint == id || is_leaf && id.contains(hint)),
        was_played,
        is_outlined: play.overlay.outlined == Some(id),
        label: play.overlay.labels.iter().find(|label| label.tile == id).cloned(),
    }
}

#[component]
pub fn Tile(&Props { id, shown, ref play }: &Props) -> Html {
    let settings = play.get().game.state.settings();
    let nesting = id.level() - shown.level();
    let is_leaf = id.level() == settings.depth() || nesting == LEVELS_SHOWN;
    let data = use_select(play, move |play| data(play, id, is_leaf));
    let history = use_mut_ref(|| History { renders: 0, was_open: data.owner.is_none(), was_touched: false });
    let History { renders, was_open, was_touched } = history.borrow_mut().note_render(&data);

    let class = classes!(
        if is_leaf { "cell" } else { ["board outer", "board inner"][usize::from(nesting)] },
        data.owner.or(data.touched_by).map(owner_class),
        data.touched_by.map(|_| "touched"),
        data.is_pending.then_some("pending"),
        data.is_available.then_some("available"),
        data.is_last.then_some("last"),
        data.is_in_play.then_some("in-play"),
        data.is_winning.then_some("winning"),
        data.is_hinted.then_some("hinted"),
        data.was_played.then_some("played"),
        data.is_outlined.then_some("outlined"),
    );
    let name = id.to_string();
    let renders = renders.to_string();

    let mark = data.owner.or(data.touched_by).map(mark);
    let is_too_small_to_tap = shown.level() < zoom::playable_level(settings);
    if is_leaf && is_too_small_to_tap {
        return html! { <div {class} data-tile={name} data-renders={renders}>{mark}</div> };
    }
    let label = label(id, &data);
    let badge = data.label.as_ref().map(|label| html! { <span class={classes!("label", label.class)} aria-hidden="true">{&label.text}</span> });
    if is_leaf {
        let (tabindex, disabled) =
            if data.is_available || data.is_pending { ("0", "false") } else { ("-1", "true") };
        return html! {
            <button id={format!("tile-{name}")} {class} {tabindex} data-tile={name} data-renders={renders} data-touched={was_touched.then_some("")} aria-label={label} aria-disabled={disabled}>
                {mark}{badge}
            </button>
        };
    }
    html! {
        <div class={classes!(class, data.is_closed.then_some("closed"))} data-tile={name.clone()} data-renders={renders} role="group" aria-label={label.clone()}>
            {for settings.children(id).map(|id| html! { <Tile {id} {shown} play={play.clone()}/> })}
            if id != TileId::ROOT && data.owner.is_some() {
                <div class={classes!("owner", was_open.then_some("just-won"))}>{mark}</div>
            }
            if nesting == 1 && (data.is_available || is_too_small_to_tap) {
                <button class="cover" data-cover={name} aria-label={label}/>
            }
            {badge}
        </div>
    }
}

fn label(id: TileId, data: &Data) -> String {
    let state = match data.owner {
        _ if data.was_played => t!("tile-played"),
        _ if data.is_pending => t!("tile-pending"),
        Some(Owner::Player(seat)) => words().player(seat, ""),
        Some(Owner::Tied) => t!("tile-tied"),
        None if data.is_available => t!("tile-available"),
        None if id.level() == data.settings.depth() => t!("tile-empty"),
        None => t!("tile-open"),
    };
    let parts = [place(data.settings, id), state].into_iter().filter(|part| !part.is_empty());
    let notes = [
        data.is_last.then(|| t!("tile-last")),
        data.is_hinted.then(|| t!("tile-hinted")),
        data.is_outlined.then(|| t!("tile-outlined")),
        data.label.as_ref().map(|label| label.spoken.clone()),
    ];
    parts.chain(notes.into_iter().flatten()).collect::<Vec<_>>().join("; ")
}

/// Where a tile is, as it is read out. Wording that for each cell was much of the cost of drawing a board.
fn place(settings: Settings, id: TileId) -> String {
    thread_local! {
        static WORDED: RefCell<SortedMap<(u8, u8, TileId), String>> = RefCell::default();
    }
    let key = (settings.size(), settings.depth(), id);
    WORDED.with_borrow_mut(|worded| worded.get_or_insert_with(key, || words().place(settings, id)).clone())
}
