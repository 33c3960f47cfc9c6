//! A game as the page shows it: what the app has said, and what the player is in the middle of.

use gloo_timers::callback::Timeout;
use uttt_api::{
    Action, ClosedOffer, Delivery, GameView, Link, MatchDetails, PostView, Proof, Reaction, Role,
};
use uttt_rules::{Owner, RuleSet, TileId};

pub struct Play {
    pub game: GameView,
    pub details: MatchDetails,
    pub winning_line: Vec<TileId>,
    /// A click that has been dispatched, and is shown before the app has answered.
    pub unanswered: Option<TileId>,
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
    pub closed_offer: Option<ClosedOffer>,
    pub reaction: Option<(u8, Reaction)>,
    pub reaction_timer: Option<Timeout>,
}

impl Play {
    pub fn new(game: GameView) -> Self {
        Self {
            winning_line: game.state.winning_line().unwrap_or_default(),
            game,
            details: MatchDetails::default(),
            unanswered: None,
            looking_at: None,
            pressed: None,
            selected: None,
            hint: None,
            proof: None,
            awaits_hint: false,
            follows_keyboard: false,
            is_read_only: false,
            closed_offer: None,
            reaction: None,
            reaction_timer: None,
        }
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
            (Action::Click { tile_id }, Link::Connected) => Some(tile_id),
            _ => None,
        }
    }

    /// The board that the pressed or selected click would send the next player to.
    pub fn destination(&self) -> Option<TileId> {
        let tile = self.pressed.or(self.selected)?;
        if !self.game.is_my_turn() {
            return None;
        }
        let mut next = self.game.state.clone();
        next.click(tile).ok()?;
        let sends = next.settings().rules() != RuleSet::Pick && next.settings().depth() > 1;
        (sends && next.winner().is_none()).then(|| next.focus())
    }

    /// `None` in a game on one phone.
    pub fn role(&self) -> Option<Role> {
        self.game.table.network.as_ref().map(|network| network.role)
    }

    /// The match's mailboxes, if it goes on through them while another player's app is closed.
    pub fn post(&self) -> Option<PostView> {
        self.details.post.filter(|post| post.is_read_by_all && self.game.table.stopped_by().is_none())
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
            !self.game.is_my_turn() || self.closed_offer.is_some()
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
            return Some(self.details.host_seat);
        }
        if network.role != Role::Host || network.acknowledged || self.host_is_to_act() {
            return None;
        }
        (0..).zip(&table.seats).find(|(_, view)| !view.present).map(|(seat, _)| seat)
    }

    /// A guest may leave before acknowledging their own act. Then it is they who wait, and not the host.
    fn host_is_to_act(&self) -> bool {
        let host = self.details.host_seat;
        if let Some(offer) = &self.game.table.offer {
            return offer.awaiting.contains(&host);
        }
        let has_declined = self.closed_offer.is_some_and(|closed| closed.declined_by == Some(host));
        self.game.is_my_turn() && !has_declined
    }

    pub fn on_position_changed(&mut self) {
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
