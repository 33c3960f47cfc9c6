//! What the pages hold of the open match's messages, beyond what its table says.

use uttt_api::{GameId, MessageView};

use crate::client::{Dialog, Store, navigator, singleton};

#[derive(Clone, PartialEq)]
pub struct MessageHistory {
    pub game: GameId,
    /// The earliest first.
    pub messages: Vec<MessageView>,
    pub has_earlier: bool,
}

#[derive(Default)]
pub struct MessagesState {
    pub history: Store<Option<MessageHistory>>,
    /// It outlasts the sheet, which a stray tap may close. It is only for the game that it names.
    pub draft: Store<(GameId, String)>,
    /// The game in which a message has come since the sheet was last open.
    pub new_in: Store<Option<GameId>>,
}

pub fn messages() -> &'static MessagesState {
    singleton()
}

impl MessagesState {
    pub fn on_message(&self, game: GameId) {
        if navigator().dialog() != Some(Dialog::Messages) {
            self.new_in.set(Some(game));
        }
    }
}
