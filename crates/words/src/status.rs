//! A match's status in words, for pages, cards, the terminal and notifications alike.

use uttt_api::{
    Alert, Delivery, GameCard, GameStatus, Hearing, LinkStatus, NetworkView, Path, Progress, TurnedAway,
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
        match (&status.hearing, network.link, network.path) {
            (Some(Hearing::ByPost), LinkStatus::Connecting | LinkStatus::Reconnecting, _) => {
                self.get("post-ready")
            }
            (Some(Hearing::ReadingMail), LinkStatus::Connecting | LinkStatus::Reconnecting, _) => {
                self.get("post-reading")
            }
            (_, LinkStatus::Connected, Some(Path::Relayed)) => self.get("link-relayed"),
            (_, LinkStatus::Connected, _) if network.reach.online => self.get("link-direct"),
            (_, link, _) => self.get(&format!("link-{}", <&str>::from(link))),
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
            Alert::GameOver => self.get("problem-game-over"),
            Alert::YourMove => self.get("status-moves-you"),
        }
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
            Progress::YourMove if game.state.moves() == 0 => about("phone-begun", before_me),
            Progress::YourMove => about("phone-moved", before_me),
            _ if game.outcome.is_some() => about("phone-over", before_me),
            _ => return None,
        })
    }
}
