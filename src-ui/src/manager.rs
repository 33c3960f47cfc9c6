//! The game-manager context. Every page with a board provides one, with the same way to read the
//! state and the same `dispatch`, so the board cannot tell which page it is under.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use uttt_api::{Action, Code, GameView, Problem, Proof, Reaction, Request, SeatView, TableView, Verdict};
use uttt_rules::{GameState, Patch, PatchError, Refusal, TileId};
use yew::prelude::*;

use crate::{
    board::zoom,
    client::Client,
    sound::{self, Sound},
    store::{Store, use_select},
    text::{t, words},
};

const REACTION_SHOWN_MS: u32 = 3000;

pub struct Play {
    pub game: GameView,
    pub winning_line: Vec<TileId>,
    /// A click that has been dispatched, and is shown before the app has answered.
    unanswered: Option<TileId>,
    /// The board that the player has chosen to look at, until the next move.
    pub looking_at: Option<TileId>,
    /// The cell under a finger, the mouse or the keyboard's focus.
    pub pressed: Option<TileId>,
    /// A click that waits to be confirmed; in a review, the one that was played next.
    pub selected: Option<TileId>,
    /// The click that the engine or the tutorial points at.
    pub hint: Option<TileId>,
    pub proof: Option<Proof>,
    pub awaits_hint: bool,
    /// Whether the last click came from the keyboard, whose focus then follows the play.
    pub follows_keyboard: bool,
    /// A replay, where taps only zoom.
    pub is_read_only: bool,
    pub reaction: Option<(u8, Reaction)>,
    reaction_timer: Option<Timeout>,
}

impl Play {
    pub fn pending_click(&self) -> Option<TileId> {
        match self.game.table.pending {
            Some(Action::Click { tile_id }) => Some(tile_id),
            _ => self.unanswered,
        }
    }

    /// The board that the pressed or selected click would send the next player to.
    pub fn destination(&self) -> Option<TileId> {
        let tile = self.pressed.or(self.selected).filter(|_| self.game.is_my_turn())?;
        let mut next = self.game.state.clone();
        next.click(tile).ok()?;
        let sends = next.settings().rules() != uttt_rules::RuleSet::Pick && next.settings().depth() > 1;
        (sends && next.winner().is_none()).then(|| next.focus())
    }

    fn on_position_changed(&mut self) {
        (self.unanswered, self.looking_at, self.pressed, self.selected, self.hint, self.proof) =
            Default::default();
        self.awaits_hint = false;
        self.winning_line = self.game.state.winning_line().unwrap_or_default();
    }
}

#[derive(Clone, PartialEq)]
pub struct GameManager {
    pub play: Store<Play>,
    client: Client,
    dispatch: Callback<(GameManager, Action)>,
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
    pub fn new(game: GameView, client: Client, dispatch: Callback<(GameManager, Action)>) -> Self {
        let play = Play {
            winning_line: game.state.winning_line().unwrap_or_default(),
            game,
            unanswered: None,
            looking_at: None,
            pressed: None,
            selected: None,
            hint: None,
            proof: None,
            awaits_hint: false,
            follows_keyboard: false,
            is_read_only: false,
            reaction: None,
            reaction_timer: None,
        };
        Self { play: Store::new(play), client, dispatch }
    }

    /// A manager whose actions go to the app.
    pub fn connected(game: GameView, client: Client) -> Self {
        let id = game.id.clone();
        let dispatch = client.callback(move |client, (_, action)| {
            client.request(Request::Dispatch { game: Some(id.clone()), action });
            client.request(Request::Ping);
        });
        Self::new(game, client, dispatch)
    }

    /// A manager for a position that the app knows nothing of. Its clicks are played, and not saved.
    pub fn detached(state: GameState, seats: Vec<SeatView>, client: Client) -> Self {
        let table = TableView { seats, ..TableView::default() };
        let dispatch = |(manager, action): (GameManager, Action)| {
            let mut game = manager.play.get().game.clone();
            if let Action::Click { tile_id } = action {
                manager.follow(game.state.click(tile_id).ok().as_slice(), game.table).ok();
            }
        };
        Self::new(GameView { id: String::new(), state, clicks: Vec::new(), table }, client, dispatch.into())
    }

    pub fn id(&self) -> String {
        self.play.get().game.id.clone()
    }

    pub fn dispatch(&self, action: Action) {
        self.dispatch.emit((self.clone(), action));
    }

    /// A callback that closes any dialog, and dispatches `action`.
    pub fn dispatches<E>(&self, action: Action) -> Callback<E> {
        let manager = self.clone();
        Callback::from(move |_| {
            manager.client.show_dialog(None);
            manager.dispatch(action);
        })
    }

    pub fn follow(&self, patches: &[Patch], table: TableView) -> Result<(), PatchError> {
        let has_ended = table.outcome.is_some() && self.play.get().game.table.outcome.is_none();
        self.play.update(|play| {
            play.game.update(patches, table)?;
            if !patches.is_empty() || has_ended {
                play.on_position_changed();
            }
            Ok(())
        })?;
        let owned = patches.last().map(|patch| patch.owners.values().flatten().count());
        let sound = owned.map(|tiles| if tiles > 1 { Sound::BoardWon } else { Sound::Move });
        let is_audible = self.client.model.get().preferences.sound;
        has_ended
            .then_some(Sound::GameOver)
            .or(sound)
            .into_iter()
            .filter(|_| is_audible)
            .for_each(sound::play);
        Ok(())
    }

    /// Shows another position, with whatever `annotate` adds to it.
    pub fn jump_to(&self, state: GameState, annotate: impl FnOnce(&mut Play)) {
        self.play.update(|play| {
            play.game.state = state;
            play.on_position_changed();
            annotate(play);
        });
    }

    pub fn ask_for_hint(&self) {
        self.play.update(|play| play.awaits_hint = true);
        self.client.request(Request::Hint);
    }

    pub fn show_hint(&self, moves: u32, verdict: &Verdict) {
        self.play.update(|play| {
            play.awaits_hint = false;
            if play.game.state.moves() == moves {
                (play.hint, play.proof, play.looking_at) = (verdict.best, verdict.proof, None);
            }
        });
    }

    pub fn press(&self, tile: Option<TileId>) {
        if self.play.get().pressed != tile {
            self.play.update(|play| play.pressed = tile);
        }
    }

    /// The app has dealt with every dispatch, so a click still shown ahead of it was refused.
    pub fn settle(&self) {
        if self.play.get().unanswered.is_some() {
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
        let is_confirmed = play.selected == Some(tile) || !self.client.model.get().preferences.confirm_moves;
        // A double tap on the cell just played needs no explaining.
        let is_bounce = event.detail() > 1 && play.game.state.last_move() == Some(tile);
        let zooms = zoom::opens(&play, tile);
        if is_bounce || play.unanswered.is_some() || play.is_read_only && !zooms {
            return;
        }
        let refusal = refusal(&play.game, tile).filter(|_| !zooms);
        drop(play);
        if let Some(text) = refusal {
            return self.client.notify(text);
        }
        self.play.update(|play| {
            play.follows_keyboard = event.detail() == 0;
            match () {
                () if zooms => play.looking_at = Some(tile),
                () if is_confirmed => (play.unanswered, play.selected) = (Some(tile), None),
                () => play.selected = Some(tile),
            }
        });
        if is_confirmed && !zooms {
            crate::phone::tell(uttt_api::PhoneCall::Haptic);
            self.dispatch(Action::Click { tile_id: tile });
        }
    }
}

fn refusal(game: &GameView, tile: TileId) -> Option<String> {
    let table = &game.table;
    let code = match game.state.check_click(tile) {
        _ if table.outcome.is_some() => Code::GameOver,
        _ if table.stopped_by().is_some() => Code::MatchStopped,
        _ if table.network.is_some() && table.my_seat().is_none() => Code::NoSeat,
        _ if table.pending.is_some() => Code::Busy,
        _ if !game.is_my_turn() => Code::NotYourTurn,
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
