//! A game as the page shows it: what the app has said, and what the player is in the middle of.

use gloo_timers::callback::Timeout;
use uttt_api::{Action, Delivery, GameView, LinkStatus, PostView, Proof, Reaction, Role};
use uttt_rules::{
    GameState, Owner, RuleSet, Settings, TileId, TimeControl, initialize_game_manager, settings::SettingKey,
};

use crate::{clocks::Timestamp, overlay::Overlay};

/// The position that `clicks` lead to.
pub fn position(settings: Settings, clicks: &[TileId]) -> GameState {
    let mut state = initialize_game_manager(settings);
    clicks.iter().for_each(|&tile| drop(state.click(tile)));
    state
}

/// The usual board under those rules.
pub fn usual_settings(rules: RuleSet) -> Settings {
    Settings::from_values([(SettingKey::Rules, rules.into())]).unwrap_or_default()
}

/// How a game ended, for whoever holds the phone.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Fortune {
    Won,
    Lost,
    Drawn,
}

pub struct Play {
    pub game: GameView,
    /// When the core last told of it.
    pub received_at: Timestamp,
    pub winning_line: Vec<TileId>,
    /// Whether the game ended while this page showed it.
    pub has_just_ended: bool,
    /// The earlier position that the player has stepped back to.
    pub past: Option<GameState>,
    /// The board of the last move, which stays on screen until the timer ends.
    pub lingering: Option<(TileId, Timeout)>,
    /// Face to face, whether the far player opened the menu.
    pub is_menu_turned: bool,
    /// A click that has been dispatched, and is shown before the app has answered.
    pub unanswered: Option<TileId>,
    /// The board that the player has chosen to look at, until the next move.
    pub looking_at: Option<TileId>,
    /// The cell under a finger, the mouse or the keyboard's focus.
    pub pressed: Option<TileId>,
    /// Whether a finger is on that cell, and not a mouse or the focus.
    pub is_touched: bool,
    /// A click that waits to be confirmed.
    pub selected: Option<TileId>,
    /// The click that the engine or the tutorial points at.
    pub hint: Option<TileId>,
    pub proof: Option<Proof>,
    pub overlay: Overlay,
    pub awaits_hint: bool,
    /// Whether the last click came from the keyboard, whose focus then follows the play.
    pub follows_keyboard: bool,
    /// Taps only zoom.
    pub is_read_only: bool,
    /// A replay or an analysis board, where a tap tries a move for any seat.
    pub is_study: bool,
    /// On a large board, the view is on the last move rather than on the next.
    pub looks_back: bool,
    pub reaction: Option<(u8, Reaction)>,
    pub reaction_timer: Option<Timeout>,
}

impl Play {
    pub fn new(game: GameView, received_at: Timestamp) -> Self {
        Self {
            winning_line: game.state.winning_line().unwrap_or_default(),
            game,
            received_at,
            has_just_ended: false,
            past: None,
            lingering: None,
            is_menu_turned: false,
            unanswered: None,
            looking_at: None,
            pressed: None,
            is_touched: false,
            selected: None,
            hint: None,
            proof: None,
            awaits_hint: false,
            follows_keyboard: false,
            is_read_only: false,
            is_study: false,
            looks_back: false,
            overlay: Overlay::default(),
            reaction: None,
            reaction_timer: None,
        }
    }

    /// Whether the app has this game, and so answers its clicks.
    pub fn is_kept(&self) -> bool {
        !self.game.id.is_empty()
    }

    /// The position on the board.
    pub fn shown(&self) -> &GameState {
        self.past.as_ref().unwrap_or(&self.game.state)
    }

    /// Whether a tap on the board can be a move.
    pub fn may_move(&self) -> bool {
        if self.is_study {
            return self.game.state.winner().is_none();
        }
        self.past.is_none() && !self.is_read_only && self.game.is_my_turn()
    }

    pub fn hinted(&self) -> Option<TileId> {
        self.hint.or(self.overlay.ringed)
    }

    /// Whether the board shows the end of the game.
    pub fn shows_ending(&self) -> bool {
        self.past.is_none() && self.game.table.outcome.is_some()
    }

    pub fn step_to_present(&mut self) {
        self.step_to(self.game.state.moves());
    }

    /// Shows the position after that many clicks, or the present one if there are no more.
    pub fn step_to(&mut self, moves: u32) {
        let earlier = self.game.clicks.get(..moves as usize).filter(|_| moves < self.game.state.moves());
        self.past = earlier.map(|clicks| position(self.game.state.settings(), clicks));
        (self.looking_at, self.lingering, self.pressed, self.selected) = (None, None, None, None);
        self.has_just_ended = false;
    }

    /// A game between people at one phone, or one that is watched, is always won by someone.
    pub fn fortune(&self) -> Option<Fortune> {
        let table = &self.game.table;
        let Owner::Player(winner) = table.outcome?.winner else { return Some(Fortune::Drawn) };
        let is_mine = table.seats.get(usize::from(winner)).is_some_and(|seat| seat.mine);
        let has_lost = !is_mine && self.has_people_here();
        Some(if has_lost { Fortune::Lost } else { Fortune::Won })
    }

    /// Whether a seat's bar is above the board. The seats go round the table from this phone's own.
    pub fn is_far(&self, seat: u8) -> bool {
        let players = self.game.state.settings().players();
        matches!((seat + players - self.game.table.my_seat().unwrap_or_default()) % players, 1 | 2)
    }

    pub fn has_people_here(&self) -> bool {
        self.game.table.seats.iter().any(|seat| seat.mine)
    }

    pub fn is_between_people_here(&self) -> bool {
        let table = &self.game.table;
        table.network.is_none() && table.seats.iter().all(|seat| seat.mine)
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.game.table.clocks.as_ref().map(|clocks| clocks.control)
    }

    /// Whether leaving the page leaves this player's clock to run.
    pub fn is_timed_match_of_mine(&self) -> bool {
        let table = &self.game.table;
        let is_playing =
            table.is_running() && table.my_seat().is_some() && table.pending != Some(Action::Resign);
        self.control().is_some() && table.network.is_some() && is_playing
    }

    pub fn is_paused(&self) -> bool {
        self.game.table.clocks.as_ref().is_some_and(|clocks| clocks.paused)
    }

    pub fn pending_click(&self) -> Option<TileId> {
        match self.game.table.pending {
            Some(Action::Click { tile_id }) => Some(tile_id),
            _ => self.unanswered,
        }
    }

    /// The click that the host has yet to confirm, while the host is thought to be there.
    pub fn click_in_flight(&self) -> Option<TileId> {
        let table = &self.game.table;
        match (table.pending?, table.network.as_ref()?.link) {
            (Action::Click { tile_id }, LinkStatus::Connected) => Some(tile_id),
            _ => None,
        }
    }

    /// The cell under a finger that will be played when it lifts.
    pub fn touched(&self) -> Option<TileId> {
        let is_move = |cell: &TileId| self.may_move() && self.game.state.check_click(*cell).is_ok();
        self.pressed
            .filter(|_| self.is_touched && self.lingering.is_none() && self.unanswered.is_none())
            .filter(is_move)
    }

    /// The board that the pressed or selected click would send the next player to.
    pub fn destination(&self) -> Option<TileId> {
        let tile = self.pressed.or(self.selected)?;
        if !self.may_move() {
            return None;
        }
        let mut next = self.game.state.clone();
        next.click(tile).ok()?;
        let sends = next.settings().rules() != RuleSet::Pick && next.settings().depth() > 1;
        (sends && next.winner().is_none()).then(|| next.focus())
    }

    pub fn host_seat(&self) -> u8 {
        self.game.table.network.as_ref().map_or(0, |network| network.host_seat)
    }

    /// `None` in a game on one phone.
    pub fn role(&self) -> Option<Role> {
        self.game.table.network.as_ref().map(|network| network.role)
    }

    /// The match's mailboxes, if it goes on through them while another player's app is closed.
    pub fn post(&self) -> Option<PostView> {
        if self.game.table.stopped_by().is_some() { None } else { self.game.table.post }
    }

    /// Where this phone's last act is in a match by post, for as long as that is the latest news.
    pub fn delivery(&self) -> Option<Delivery> {
        let (table, delivery) = (&self.game.table, self.post()?.delivery);
        let me = table.my_seat()?;
        if let Some(offer) = &table.offer {
            return (!offer.awaiting.contains(&me)).then_some(delivery);
        }
        let is_news = if delivery == Delivery::Received {
            let is_mine = |tile: &TileId| self.game.state.owner(*tile) == Some(Owner::Player(me));
            table.is_running() && !self.game.is_my_turn() && self.game.clicks.iter().any(is_mine)
        } else {
            !self.game.is_my_turn() || self.game.table.last_offer.is_some()
        };
        is_news.then_some(delivery)
    }

    /// By post, a player need not wait for their click to be confirmed before they offer or resign.
    pub fn can_act(&self) -> bool {
        let table = &self.game.table;
        let is_free = table.pending.is_none() || self.post().is_some() && self.pending_click().is_some();
        table.my_seat().is_some() && is_free && table.stopped_by().is_none()
    }

    /// The seat of a player who must be there to receive what was done on this phone.
    pub fn awaited_seat(&self) -> Option<u8> {
        let table = &self.game.table;
        let network = table.network.as_ref()?;
        if network.stopped_by.is_some() || !table.has_started() || self.post().is_some() {
            return None;
        }
        if table.pending.is_some() {
            return Some(self.host_seat());
        }
        if network.role != Role::Host || network.acknowledged || self.host_is_to_act() {
            return None;
        }
        (0..).zip(&table.seats).find(|(_, view)| !view.present).map(|(seat, _)| seat)
    }

    /// A guest may leave before acknowledging their own act. Then it is they who wait, and not the host.
    fn host_is_to_act(&self) -> bool {
        let host = self.host_seat();
        if let Some(offer) = &self.game.table.offer {
            return offer.awaiting.contains(&host);
        }
        let has_declined = self.game.table.last_offer.is_some_and(|closed| closed.declined_by == Some(host));
        self.game.is_my_turn() && !has_declined
    }

    pub fn on_position_changed(&mut self) {
        if let Some(past) = &self.past {
            self.step_to(past.moves());
        }
        self.has_just_ended = false;
        self.lingering = None;
        self.unanswered = None;
        self.looking_at = None;
        self.pressed = None;
        self.selected = None;
        self.hint = None;
        self.proof = None;
        self.awaits_hint = false;
        self.winning_line = self.game.state.winning_line().unwrap_or_default();
    }
}
