//! What a change in a match means to a player who is not looking.

use tracing::warn;
use uttt_api::{Alert, Event, GameStatus, Progress};
use uttt_protocol::{Head, JoinRequest, Session};

use super::model::GameModel;
use crate::{device::Device, driver::Io};

/// What the player and the lists were last told of a game.
pub(super) struct Notifier {
    alert_state: AlertState,
    /// What its card shows that may change with no write.
    card: Option<(GameStatus, Head)>,
}

impl Notifier {
    pub fn new(session: &Session) -> Self {
        Self { alert_state: AlertState::of(session, false), card: None }
    }

    /// Alerts a player who is not looking, and has the lists told if the game's card has changed.
    pub fn notify(&mut self, game: &mut GameModel, device: &Device, io: &mut Io) {
        let status = game.status(device, io);
        let alert_state = AlertState::of(&game.session, matches!(status.progress, Progress::CanClaim { .. }));
        let alert = if game.is_called_off() {
            self.call_off_alert(game)
        } else {
            alert_state.alert_since(&self.alert_state, &game.session)
        };
        if device.activity.is_paused()
            && !game.metadata.flags.abandoned
            && let Some(alert) = alert
        {
            io.emit(Event::Alert { alert });
        }
        self.alert_state = alert_state;
        let card = (status, game.session.shown().head());
        if self.card.as_ref() != Some(&card) {
            if card.0.progress == Progress::Stopped
                && let Some(problem) = game.stopped_by(device)
            {
                warn!(game = %game.id(), code = ?problem.code, values = ?problem.values, "a match has stopped");
            }
            self.card = Some(card);
            game.changes.get_or_insert_default();
        }
    }

    /// The alert for another player's notice, if the last card did not show it.
    fn call_off_alert(&self, game: &GameModel) -> Option<Alert> {
        let notice = game.metadata.stopping.standing(game.session.shown().table())?;
        let (before, _) = self.card.as_ref()?;
        let is_news = !matches!(before.progress, Progress::NoResult { .. })
            && game.session.seat_in(game.session.shown())? != notice.by;
        is_news.then(|| Alert::NoResult { name: game.metadata.name(notice.by).to_owned() })
    }
}

#[derive(Clone, Default)]
struct AlertState {
    seats: usize,
    join_requests: Vec<JoinRequest>,
    has_ended: bool,
    /// The number of clicks made, while it is this device's move.
    my_move: Option<u32>,
    can_claim: bool,
}

impl AlertState {
    fn of(session: &Session, can_claim: bool) -> Self {
        let table = session.shown().table();
        let has_ended = table.ending().is_some();
        let is_my_move =
            session.is_to_move_in(session.shown()) && session.behind().is_none() && session.halt().is_none();
        Self {
            can_claim,
            seats: session.log().table().seats().len(),
            join_requests: session.join_requests().cloned().collect(),
            has_ended,
            my_move: is_my_move.then(|| table.state().moves()),
        }
    }

    fn alert_since(&self, before: &Self, session: &Session) -> Option<Alert> {
        let me = usize::from(session.seat_in(session.shown())?);
        if let Some(newcomer) = (before.seats..self.seats).find(|&seat| seat != me) {
            return Some(Alert::Joined { name: session.roster().names[newcomer].as_str().to_owned() });
        }
        if let Some(join_request) =
            self.join_requests.iter().find(|join_request| !before.join_requests.contains(join_request))
        {
            return Some(Alert::WantsToJoin { name: join_request.name.as_str().to_owned() });
        }
        if self.has_ended && !before.has_ended {
            return Some(Alert::GameOver);
        }
        if self.can_claim && !before.can_claim {
            let late = usize::from(session.shown().table().state().turn());
            return Some(Alert::CanClaim { name: session.roster().names[late].as_str().to_owned() });
        }
        (self.my_move.is_some() && self.my_move != before.my_move).then_some(Alert::YourMove)
    }
}
