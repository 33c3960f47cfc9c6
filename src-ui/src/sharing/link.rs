//! The link to the replay of the game that is being shared.

use uttt_api::{GameId, Request};

use crate::{
    client::{Store, requests, singleton},
    platform::browser,
};

#[derive(Default)]
pub struct GameLink {
    /// `None` until the core has answered. The link is `None` if there is no site for it to lead to.
    pub made: Store<Option<(GameId, Option<String>)>>,
}

pub fn game_link() -> &'static GameLink {
    singleton()
}

impl GameLink {
    pub fn ask(&'static self, game: GameId) {
        self.made.set(None);
        let request = Request::ShareGame { game: game.clone() };
        requests().send_or_else(request, move || self.made.set(Some((game, None))));
    }

    pub fn on_link(&self, game: GameId, site: Option<String>, fragment: &str) {
        let link = site.or_else(browser::site_address).map(|site| format!("{site}#{fragment}"));
        self.made.set(Some((game, link)));
    }
}
