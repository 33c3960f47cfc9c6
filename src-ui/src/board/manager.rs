//! The game-manager context. Every page with a board provides one, with the same way to read the
//! state and the same `dispatch`, so the board cannot tell which page it is under.

use std::{cell::Cell, rc::Rc};

use gloo_timers::callback::Timeout;
use uttt_api::{Action, EndReason, GameResult, GameView, Outcome, Reaction, SeatView, TableView, Verdict};
use uttt_rules::{GameState, Patch, PatchError, TileId};
use yew::prelude::*;

use super::{
    play::{Play, Viewport},
    tap::{self, Tap},
    zoom,
};
use crate::{
    client::{Store, navigator, notices, preferences, use_select},
    platform::{
        now, phone,
        sound::{self, Sound},
    },
};

const REACTION_SHOWN_MS: u32 = 3000;
/// How long a move on a large board is shown, before the view follows the play.
const MOVE_SHOWN_MS: u32 = 700;

type Dispatch = dyn Fn(&GameManager, Action);

#[derive(Clone)]
pub struct GameManager {
    pub play: Store<Play>,
    dispatch: Rc<Dispatch>,
    timers: Rc<Timers>,
}

#[derive(Default)]
struct Timers {
    lingering: Cell<Option<Timeout>>,
    reaction: Cell<Option<Timeout>>,
}

impl PartialEq for GameManager {
    fn eq(&self, other: &Self) -> bool {
        self.play == other.play
    }
}

#[hook]
pub fn use_manager() -> GameManager {
    use_context().expect("a page with a board provides its manager")
}

/// What `select` takes from the game that this component is under.
#[hook]
pub fn use_play<S, F>(select: F) -> Rc<S>
where
    S: PartialEq + 'static,
    F: Fn(&Play) -> S + 'static,
{
    let manager = use_manager();
    use_select(&manager.play, select)
}

impl GameManager {
    pub fn new(game: GameView, dispatch: impl Fn(&Self, Action) + 'static) -> Self {
        Self { play: Store::new(Play::new(game, now())), dispatch: Rc::new(dispatch), timers: Rc::default() }
    }

    /// A manager for a position that the core knows nothing of. Its clicks go to `on_click`, and are not saved.
    pub fn detached(
        state: GameState,
        seats: Vec<SeatView>,
        on_click: impl Fn(&Self, TileId) + 'static,
    ) -> Self {
        let table = TableView { seats, ..TableView::default() };
        let game = GameView { id: String::new(), state, clicks: Vec::new(), table };
        Self::new(game, move |manager, action| {
            if let Action::Click { tile_id } = action {
                on_click(manager, tile_id);
            }
        })
    }

    /// Makes a click on a detached board.
    pub fn play_here(&self, tile: TileId) {
        let mut game = self.play.get().game.clone();
        if let Ok(patch) = game.state.click(tile) {
            game.table.outcome = outcome_of(&game.state);
            self.update(&[patch], game.table).expect("a position's own patch fits it");
        }
    }

    pub fn id(&self) -> String {
        self.play.get().game.id.clone()
    }

    pub fn dispatch(&self, action: Action) {
        if self.play.get().viewport.past.is_some() && matches!(action, Action::Undo | Action::Redo) {
            self.play.update(|play| play.viewport.past = None);
        }
        (self.dispatch)(self, action);
    }

    pub fn dispatches(&self, action: Action) -> Callback<MouseEvent> {
        let manager = self.clone();
        Callback::from(move |_| manager.dispatch(action))
    }

    /// The same for a button in a dialog, which it closes.
    pub fn dispatches_from_dialog(&self, action: Action) -> Callback<MouseEvent> {
        let manager = self.clone();
        Callback::from(move |_| {
            navigator().show_dialog(None);
            manager.dispatch(action);
        })
    }

    /// Shows an `Updated` event, with its sound.
    pub fn update(&self, patches: &[Patch], table: TableView) -> Result<(), PatchError> {
        let had_ended = self.play.get().game.table.outcome.is_some();
        self.play.update(|play| {
            play.received_at = now();
            play.update(patches, table)
        })?;
        if !patches.is_empty() && self.play.get().viewport.lingering.is_some() {
            self.timers.lingering.set(Some(self.after(MOVE_SHOWN_MS, |play| play.viewport.lingering = None)));
        }
        let result = self.play.get().result();
        if !had_ended && let Some(result) = result {
            self.sound(Sound::Ending(result));
            phone::buzz_times(if result == GameResult::Won { 2 } else { 1 });
        } else if let Some(patch) = patches.last() {
            let tiles_owned = patch.owners.values().flatten().count();
            self.sound(if tiles_owned > 1 { Sound::BoardWon } else { Sound::Move });
        }
        Ok(())
    }

    fn after(&self, ms: u32, change: fn(&mut Play)) -> Timeout {
        let play = self.play.clone();
        Timeout::new(ms, move || play.update(change))
    }

    pub fn sound(&self, sound: Sound) {
        if preferences().current.get().sound {
            sound::play(sound);
        }
    }

    /// Shows `state` on a detached board, with whatever `annotate` adds to it.
    pub fn show(&self, state: &GameState, annotate: impl FnOnce(&mut Play)) {
        let is_next = self.play.get().game.state.moves() + 1 == state.moves();
        self.play.update(|play| {
            if play.game.state != *state {
                play.game.state = state.clone();
                play.on_position_changed();
            }
            play.game.table.outcome = outcome_of(state);
            annotate(play);
        });
        if is_next {
            self.sound(Sound::Move);
        }
    }

    pub fn show_hint(&self, moves: u32, verdict: &Verdict) {
        self.play.update(|play| {
            play.hint.is_awaited = false;
            if play.game.state.moves() == moves {
                play.hint.tile = verdict.best;
                play.hint.proof = verdict.proof;
                play.viewport = Viewport::default();
            }
        });
    }

    /// For a button that goes with its click: the keyboard's focus moves on to the board.
    pub fn follow_keyboard(&self, click: &MouseEvent) {
        self.play.update(|play| play.input.follows_keyboard = click.detail() == 0);
    }

    pub fn press(&self, tile: Option<TileId>, is_touched: bool) {
        if self.play.get().input.pressed != tile {
            self.play.update(|play| {
                play.input.pressed = tile;
                play.input.is_touched = is_touched;
            });
        }
    }

    /// A click that is still shown ahead of the core's answer was refused.
    pub fn on_click_answered(&self, tile: TileId) {
        if self.play.get().input.unanswered == Some(tile) {
            self.play.update(|play| play.input.unanswered = None);
        }
    }

    pub fn show_reaction(&self, seat: u8, reaction: Reaction) {
        self.play.update(|play| play.reaction = Some((seat, reaction)));
        self.timers.reaction.set(Some(self.after(REACTION_SHOWN_MS, |play| play.reaction = None)));
    }

    /// Plays `tile`, selects it, zooms to it, or says why it cannot be played.
    pub fn tap(&self, tile: TileId, event: &MouseEvent) {
        let confirms_moves = preferences().current.get().confirm_moves;
        let tap = tap::interpret(&self.play.get(), tile, event.detail() > 1, confirms_moves);
        match tap {
            Tap::Ignored => {}
            Tap::ReturnToPresent => self.play.update(Play::step_to_present),
            Tap::Refused(text) => self.refuse(text),
            Tap::Zoom => self.accept(event, |play| play.viewport.looking_at = Some(tile)),
            Tap::Select => self.accept(event, |play| play.input.selected = Some(tile)),
            Tap::Move => {
                // First, so that the core is at work on it while the page is drawn.
                self.dispatch(Action::Click { tile_id: tile });
                phone::buzz();
                self.await_answer(tile, event);
            }
        }
    }

    fn await_answer(&self, tile: TileId, tap: &MouseEvent) {
        let is_drawn = self.play.get().is_in_core() && self.play.get().touched() == Some(tile);
        let change = |play: &mut Play| {
            play.input.follows_keyboard = tap.detail() == 0;
            if play.is_in_core() {
                play.input.unanswered = Some(tile);
                play.input.selected = None;
            }
        };
        // A finger's mark is on screen already, and drawing it again would only keep the core's answer waiting.
        if is_drawn { self.play.update_quietly(change) } else { self.play.update(change) }
    }

    fn accept(&self, tap: &MouseEvent, change: impl FnOnce(&mut Play)) {
        self.play.update(|play| {
            play.input.follows_keyboard = tap.detail() == 0;
            change(play);
        });
    }

    fn refuse(&self, text: String) {
        self.play.update(|play| {
            // On a large board, the one that the move must be in may be out of sight.
            if play.viewport.looks_back {
                let state = &play.game.state;
                play.viewport.looking_at = Some(zoom::board_around(state.focus(), state.settings()));
            }
        });
        notices().say(text);
    }
}

/// Of a position on a detached board.
fn outcome_of(state: &GameState) -> Option<Outcome> {
    state.winner().map(|winner| Outcome { winner, loser: None, reason: EndReason::Board })
}
