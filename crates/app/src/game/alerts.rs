//! What a change in a match means to a player who is not looking.

use uttt_api::Alert;
use uttt_protocol::{Knock, Session};

#[derive(Clone, Default)]
pub(super) struct Glance {
    seats: usize,
    knocks: Vec<Knock>,
    has_ended: bool,
    /// The number of clicks made, while it is this device's move.
    my_move: Option<u32>,
}

impl Glance {
    pub fn of(session: &Session) -> Self {
        let table = session.shown().table();
        let has_ended = session.log().table().ending().is_some();
        let is_my_move = session.is_to_move_in(session.shown());
        Self {
            seats: session.log().table().seats().len(),
            knocks: session.knocks().cloned().collect(),
            has_ended,
            my_move: is_my_move.then(|| table.state().moves()),
        }
    }

    pub fn alert_since(&self, before: &Self, session: &Session) -> Option<Alert> {
        let me = usize::from(session.seat()?);
        if let Some(newcomer) = (before.seats..self.seats).find(|&seat| seat != me) {
            return Some(Alert::Joined { name: session.roster().names[newcomer].as_str().to_owned() });
        }
        if let Some(knock) = self.knocks.iter().find(|knock| !before.knocks.contains(knock)) {
            return Some(Alert::WantsToJoin { name: knock.name.as_str().to_owned() });
        }
        if self.has_ended && !before.has_ended {
            return Some(Alert::GameOver);
        }
        (self.my_move.is_some() && self.my_move != before.my_move).then_some(Alert::YourMove)
    }
}
