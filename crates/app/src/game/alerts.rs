//! What a change in a match means to a player who is not looking.

use uttt_api::Alert;
use uttt_protocol::{JoinRequest, Session};

#[derive(Clone, Default)]
pub(super) struct AlertState {
    seats: usize,
    join_requests: Vec<JoinRequest>,
    has_ended: bool,
    /// The number of clicks made, while it is this device's move.
    my_move: Option<u32>,
    can_claim: bool,
}

impl AlertState {
    pub fn of(session: &Session, can_claim: bool) -> Self {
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

    pub fn alert_since(&self, before: &Self, session: &Session) -> Option<Alert> {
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
