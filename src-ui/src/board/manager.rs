//! The game-manager context. Every page with a board provides one, with the same way to read the
//! state and the same `dispatch`, so the board cannot tell which page it is under.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use uttt_api::{Action, Code, EndReason, GameView, Outcome, Problem, Reaction, SeatView, TableView, Verdict};
use uttt_rules::{GameState, Patch, PatchError, Refusal, TileId};
use yew::prelude::*;

use crate::{
    client::Client,
    clocks::now,
    notices::Notices,
    phone,
    play::{Fortune, Play},
    preferences::Echo,
    sound::{self, Sound},
    store::{Store, use_select},
    text::{t, words},
    zoom,
};

const REACTION_SHOWN_MS: u32 = 3000;
/// How long a move on a large board is shown, before the view follows the play.
const MOVE_SHOWN_MS: u32 = 700;

type Dispatch = dyn Fn(&GameManager, Action);

#[derive(Clone)]
pub struct GameManager {
    pub play: Store<Play>,
    dispatch: Rc<Dispatch>,
    preferences: Rc<Echo>,
    notices: Rc<Notices>,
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
    pub fn new(
        game: GameView,
        preferences: Rc<Echo>,
        notices: Rc<Notices>,
        dispatch: impl Fn(&Self, Action) + 'static,
    ) -> Self {
        Self { play: Store::new(Play::new(game, now())), dispatch: Rc::new(dispatch), preferences, notices }
    }

    /// A manager for a position that the app knows nothing of. Its clicks go to `on_click`, and are not saved.
    pub fn detached(
        state: GameState,
        seats: Vec<SeatView>,
        client: &Client,
        on_click: impl Fn(&Self, TileId) + 'static,
    ) -> Self {
        let table = TableView { seats, ..TableView::default() };
        let game = GameView { id: String::new(), state, clicks: Vec::new(), table };
        Self::new(game, client.preferences.clone(), client.notices.clone(), move |manager, action| {
            if let Action::Click { tile_id } = action {
                on_click(manager, tile_id);
            }
        })
    }

    /// Makes a click on a detached board.
    pub fn play_here(&self, tile: TileId) {
        let mut game = self.play.get().game.clone();
        if let Ok(patch) = game.state.click(tile) {
            self.follow(&[patch], game.table).expect("a position's own patch fits it");
        }
    }

    pub fn id(&self) -> String {
        self.play.get().game.id.clone()
    }

    pub fn dispatch(&self, action: Action) {
        if self.play.get().past.is_some() && matches!(action, Action::Undo | Action::Redo) {
            self.play.update(|play| play.past = None);
        }
        (self.dispatch)(self, action);
    }

    pub fn dispatches(&self, action: Action) -> Callback<MouseEvent> {
        let manager = self.clone();
        Callback::from(move |_| manager.dispatch(action))
    }

    pub fn follow(&self, patches: &[Patch], table: TableView) -> Result<(), PatchError> {
        let had_ended = self.play.get().game.table.outcome.is_some();
        let (has_ended, moves_before) =
            (table.outcome.is_some() && !had_ended, self.play.get().game.state.moves());
        self.play.update(|play| {
            play.game.update(patches, table)?;
            play.received_at = now();
            if !patches.is_empty() || has_ended {
                play.on_position_changed();
                play.has_just_ended = has_ended;
            }
            // A new move leaves the past on screen, but a result must not stand under another position.
            if has_ended {
                play.past = None;
            }
            if play.game.state.moves() > moves_before {
                self.linger_on_last_move(play);
            }
            Ok(())
        })?;
        let fortune = self.play.get().fortune().filter(|_| has_ended);
        if let Some(fortune) = fortune {
            self.sound(Sound::Ending(fortune));
            phone::buzz_times(if fortune == Fortune::Won { 2 } else { 1 });
        } else if let Some(patch) = patches.last() {
            let tiles_owned = patch.owners.values().flatten().count();
            self.sound(if tiles_owned > 1 { Sound::BoardWon } else { Sound::Move });
        }
        Ok(())
    }

    fn linger_on_last_move(&self, play: &mut Play) {
        let state = &play.game.state;
        let Some(cell) = state.last_move().filter(|tile| tile.level() == state.settings().depth()) else {
            return;
        };
        let board = zoom::board_around(cell, state.settings());
        if play.past.is_none() && board != zoom::board_shown(play) {
            let store = self.play.clone();
            let timer = Timeout::new(MOVE_SHOWN_MS, move || store.update(|play| play.lingering = None));
            play.lingering = Some((board, timer));
        }
    }

    pub fn sound(&self, sound: Sound) {
        if self.preferences.current.get().sound {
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
            play.game.table.outcome =
                state.winner().map(|winner| Outcome { winner, reason: EndReason::Board });
            annotate(play);
        });
        if is_next {
            self.sound(Sound::Move);
        }
    }

    pub fn show_hint(&self, moves: u32, verdict: &Verdict) {
        self.play.update(|play| {
            play.awaits_hint = false;
            if play.game.state.moves() == moves {
                (play.hint, play.proof, play.looking_at) = (verdict.best, verdict.proof, None);
                (play.past, play.lingering) = (None, None);
            }
        });
    }

    /// For a button that goes with its click: the keyboard's focus moves on to the board.
    pub fn follow_keyboard(&self, click: &MouseEvent) {
        self.play.update(|play| play.follows_keyboard = click.detail() == 0);
    }

    pub fn press(&self, tile: Option<TileId>, is_touched: bool) {
        if self.play.get().pressed != tile {
            self.play.update(|play| (play.pressed, play.is_touched) = (tile, is_touched));
        }
    }

    /// A click that is still shown ahead of the app's answer was refused, or is now the table's pending one.
    pub fn on_click_answered(&self, tile: TileId) {
        if self.play.get().unanswered == Some(tile) {
            self.play.update(|play| play.unanswered = None);
        }
    }

    pub fn show_reaction(&self, seat: u8, reaction: Reaction) {
        let store = self.play.clone();
        let timer = Timeout::new(REACTION_SHOWN_MS, move || store.update(|play| play.reaction = None));
        self.play.update(|play| (play.reaction, play.reaction_timer) = (Some((seat, reaction)), Some(timer)));
    }

    /// Plays `tile`, selects it, zooms to it, or says why it cannot be played.
    pub fn tap(&self, tile: TileId, event: &MouseEvent) {
        let play = self.play.get();
        let is_confirmed =
            play.selected == Some(tile) || play.is_study || !self.preferences.current.get().confirm_moves;
        // A double tap on the cell just played needs no explaining.
        let is_bounce = event.detail() > 1 && play.game.state.last_move() == Some(tile);
        let zooms = zoom::opens(&play, tile);
        if is_bounce || play.unanswered.is_some() || play.is_read_only && !zooms {
            return;
        }
        // The board does not show the position that a move would be made in, so a tap only brings that back.
        if !zooms && (play.past.is_some() || play.lingering.is_some()) {
            drop(play);
            return self.play.update(Play::step_to_present);
        }
        let refusal = if zooms { None } else { refusal(&play, tile) };
        drop(play);
        if let Some(text) = refusal {
            self.play.update(|play| {
                // On a large board, the one that the move must be in may be out of sight.
                if play.looks_back {
                    play.looking_at =
                        Some(zoom::board_around(play.game.state.focus(), play.game.state.settings()));
                }
            });
            return self.notices.say(text);
        }
        let is_move = is_confirmed && !zooms;
        // First, so that the app is at work on it while the page is drawn.
        if is_move {
            self.dispatch(Action::Click { tile_id: tile });
            phone::buzz();
        }
        self.play.update(|play| {
            play.follows_keyboard = event.detail() == 0;
            if zooms {
                play.looking_at = Some(tile);
            } else if !is_move {
                play.selected = Some(tile);
            } else if play.is_kept() {
                (play.unanswered, play.selected) = (Some(tile), None);
            }
        });
    }
}

fn refusal(play: &Play, tile: TileId) -> Option<String> {
    let (game, table) = (&play.game, &play.game.table);
    let code = match game.state.check_click(tile) {
        _ if table.outcome.is_some() && !play.is_study => Code::GameOver,
        _ if table.stopped_by().is_some() => Code::MatchStopped,
        _ if table.network.is_some() && table.my_seat().is_none() => Code::NoSeat,
        _ if table.pending.is_some() => Code::Busy,
        _ if !game.is_my_turn() && !play.is_study => Code::NotYourTurn,
        Ok(()) => return None,
        // The page shows no ids, so these two have words of their own.
        Err(Refusal::WrongBoard { .. }) if game.state.settings().rules() == uttt_rules::RuleSet::Pick => {
            return Some(t!("tap-wrong-board-pick"));
        }
        Err(Refusal::WrongBoard { .. }) => return Some(t!("tap-wrong-board")),
        Err(Refusal::BoardClosed { .. }) => return Some(t!("tap-board-closed")),
        Err(refusal) => Problem::from(refusal).code,
    };
    Some(words().problem(&code.into()))
}
