//! A match's status in words, for pages, cards, the terminal and notifications alike.

use uttt_api::{
    Alert, Delivery, GameCard, GameStatus, Hearing, LinkStatus, NetworkView, Progress, TurnedAway,
};

use crate::Words;

impl Words {
    pub fn delivery(&self, delivery: Delivery) -> String {
        self.get(&format!("delivery-{}", <&str>::from(delivery)))
    }

    /// How this device hears from the others, in a few words.
    pub fn connection(&self, status: &GameStatus, network: &NetworkView) -> String {
        if let Some(trouble) = self.trouble(status) {
            return trouble;
        }
        match (&status.hearing, network.link) {
            (Some(Hearing::ByPost), LinkStatus::Connecting | LinkStatus::Reconnecting) => {
                self.get("post-ready")
            }
            (Some(Hearing::ReadingMail), LinkStatus::Connecting | LinkStatus::Reconnecting) => {
                self.get("post-reading")
            }
            (_, link) => self.get(&format!("link-{}", <&str>::from(link))),
        }
    }

    /// What is wrong on this device's side, if anything, in a few words.
    pub fn trouble(&self, status: &GameStatus) -> Option<String> {
        let trouble = status.hearing.as_ref().filter(|hearing| hearing.is_trouble())?;
        Some(self.get(&format!("hearing-{}", <&str>::from(trouble))))
    }

    /// The same in full, with what can be done about it.
    pub fn trouble_about(&self, status: &GameStatus) -> Option<String> {
        Some(match status.hearing.as_ref().filter(|hearing| hearing.is_trouble())? {
            Hearing::Refused { reason } => {
                self.with("hearing-refused-about", [("reason", reason.as_str().into())])
            }
            trouble => self.get(&format!("hearing-{}-about", <&str>::from(trouble))),
        })
    }

    /// When a match last moved. Both are in seconds since 1970.
    pub fn last_moved(&self, then: i64, now: i64) -> String {
        self.with("last-moved", [("when", self.time_since(then, now).into())])
    }

    /// Such as "3 hours ago".
    pub fn time_since(&self, then: i64, now: i64) -> String {
        let minutes = now.saturating_sub(then) / 60;
        match minutes {
            ..1 => self.get("just-now"),
            1..60 => self.with("minutes-ago", [("count", minutes.into())]),
            60..1440 => self.with("hours-ago", [("count", (minutes / 60).into())]),
            _ => self.with("days-ago", [("count", (minutes / 1440).into())]),
        }
    }

    pub fn turned_away(&self, reason: TurnedAway) -> String {
        match reason {
            TurnedAway::TableFull => self.get("turned-away-full"),
            TurnedAway::LobbyClosed => self.get("turned-away-closed"),
            TurnedAway::Declined => self.get("turned-away-declined"),
            TurnedAway::UnknownMatch | TurnedAway::WrongSecret => self.get("turned-away-unknown"),
        }
    }

    pub fn alert(&self, alert: &Alert) -> String {
        match alert {
            Alert::Joined { name } => self.about_someone("phone-joined", name),
            Alert::WantsToJoin { name } => self.about_someone("phone-wants-to-join", name),
            Alert::CanClaim { name } => self.about_someone("claim-about", name),
            Alert::NoResult { name } => self.about_someone("ended-by", name),
            Alert::GameOver => self.get("problem-game-over"),
            Alert::Message { name } => self.about_someone("phone-message", name),
            Alert::YourMove => self.get("status-moves-you"),
        }
    }

    /// How long the turn in play has left, with days for each move. `today` is in seconds since 1970.
    pub fn time_left(&self, status: &GameStatus, today: i64) -> Option<String> {
        let seconds = status.due?.at.saturating_sub(today);
        Some(match u32::try_from(seconds) {
            _ if matches!(status.progress, Progress::CanClaim { .. }) => return None,
            Ok(seconds) if seconds > 0 => self.with("days-left", [("time", self.long_time(seconds).into())]),
            _ => self.get("days-up"),
        })
    }

    /// Whole days and hours, or under an hour, minutes.
    pub fn long_time(&self, seconds: u32) -> String {
        let minutes = seconds.div_ceil(60);
        // A turn that has just begun has all its days.
        let minutes = if minutes > 60 { minutes.next_multiple_of(10) } else { minutes };
        let part = |id: &str, count: u32| self.with(id, [("count", count.into())]);
        match (minutes / 60 / 24, minutes / 60 % 24) {
            (0, 0) => part("clock-minutes", minutes),
            (0, hours) => part("clock-hours", hours),
            (days, 0) => part("clock-days", days),
            (days, hours) => format!("{} {}", part("clock-days", days), part("clock-hours", hours)),
        }
    }

    /// For a player whose days for this move are nearly up.
    pub fn reminder(&self, card: &GameCard, today: i64) -> Option<String> {
        let game = card.summary.as_ref()?;
        let is_to_move = game.my_seat == Some(game.state.turn());
        if !is_to_move || !card.status.due?.is_near {
            return None;
        }
        let players = game.state.settings().players();
        let other = (game.state.turn() + players - 1) % players;
        let name = self.player(other, game.names.get(usize::from(other)).map_or("", String::as_str));
        Some(self.with(
            "phone-reminder",
            [("name", name.into()), ("left", self.time_left(&card.status, today)?.into())],
        ))
    }

    /// What a match has for its player, if that is worth a notification.
    pub fn news(&self, card: &GameCard) -> Option<String> {
        if let Progress::TurnedAway { reason } = card.status.progress {
            return card.unseen.then(|| self.turned_away(reason));
        }
        let game = card.summary.as_ref()?;
        let about = |id: &str, seat: u8| {
            let name = self.player(seat, game.names.get(usize::from(seat)).map_or("", String::as_str));
            self.with(id, [("name", name.into())])
        };
        let players = game.state.settings().players();
        let before_me = (game.my_seat? + players - 1) % players;
        Some(match &card.status.progress {
            Progress::JoinRequest { name, watch } => self.join_request(name, *watch),
            Progress::CanClaim { seat } => about("claim-about", *seat),
            Progress::Offer { kind, by } => about(&format!("offer-{}", <&str>::from(kind)), *by),
            Progress::NoResult { by, carried_on: false } => about("ended-by", *by),
            Progress::NoResult { by, carried_on: true } => about("carried-on-by", *by),
            Progress::YourMove if game.state.moves() == 0 => about("phone-begun", before_me),
            Progress::YourMove => about("phone-moved", before_me),
            _ if game.outcome.is_some() => about("phone-over", before_me),
            _ => return None,
        })
    }
}
