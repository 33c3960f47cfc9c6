//! The game-manager context. Every page with a board provides one, with the same way to read the
//! state and the same `dispatch`, so the board cannot tell which page it is under.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use uttt_api::{Action, Code, GameView, Problem, Reaction, Request, TableView};
use uttt_rules::{Patch, PatchError, Refusal, TileId};
use yew::prelude::*;

use crate::{
    board::zoom,
    client::Client,
    store::{Store, use_select},
    text::{t, words},
};

/// A second tap this soon and this near is a bounce of the first, not the next player's move.
const DOUBLE_TAP_MS: f64 = 350.0;
const DOUBLE_TAP_PIXELS: i32 = 16;
const REACTION_SHOWN_MS: u32 = 3000;

pub struct Play {
    pub game: GameView,
    pub winning_line: Vec<TileId>,
    /// A click that has been dispatched, and is shown before the app has answered.
    unanswered: Option<TileId>,
    /// The board that the player has chosen to look at, until the next move.
    pub looking_at: Option<TileId>,
    pub reaction: Option<(u8, Reaction)>,
    reaction_timer: Option<Timeout>,
    last_tap: Option<Tap>,
}

impl Play {
    pub fn pending_click(&self) -> Option<TileId> {
        match self.game.table.pending {
            Some(Action::Click { tile_id }) => Some(tile_id),
            _ => self.unanswered,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Tap {
    at: f64,
    x: i32,
    y: i32,
}

impl Tap {
    /// `None` for a key press, which has no place and does not bounce.
    pub fn of(event: &MouseEvent) -> Option<Self> {
        (event.detail() > 0).then(|| Self {
            at: event.time_stamp(),
            x: event.client_x(),
            y: event.client_y(),
        })
    }

    fn is_bounce_of(self, first: Self) -> bool {
        self.at - first.at < DOUBLE_TAP_MS
            && (self.x - first.x).abs().max((self.y - first.y).abs()) < DOUBLE_TAP_PIXELS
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
            reaction: None,
            reaction_timer: None,
            last_tap: None,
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
        self.play.update(|play| {
            play.game.update(patches, table)?;
            if !patches.is_empty() {
                (play.unanswered, play.looking_at) = (None, None);
                play.winning_line = play.game.state.winning_line().unwrap_or_default();
            }
            Ok(())
        })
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

    /// Plays `tile`, zooms to it, or says why it cannot be played.
    pub fn tap(&self, tile: TileId, tap: Option<Tap>) {
        let play = self.play.get();
        let is_bounce = tap.zip(play.last_tap).is_some_and(|(tap, first)| tap.is_bounce_of(first));
        if is_bounce || play.unanswered.is_some() {
            return;
        }
        let zooms = zoom::opens(&play, tile);
        let refusal = refusal(&play.game, tile).filter(|_| !zooms);
        drop(play);
        if let Some(text) = refusal {
            return self.client.notify(text, false);
        }
        self.play.update(|play| {
            play.last_tap = tap;
            *(if zooms { &mut play.looking_at } else { &mut play.unanswered }) = Some(tile);
        });
        if !zooms {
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
