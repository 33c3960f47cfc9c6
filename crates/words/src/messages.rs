//! The players' messages in words.

use uttt_api::{GameCard, MessageContent, TableView};

use crate::Words;

impl Words {
    /// A quick reply is shown in its reader's language.
    pub fn message(&self, content: &MessageContent) -> String {
        match content {
            MessageContent::Text(text) => text.clone(),
            MessageContent::Reaction(reaction) => self.reaction(*reaction),
        }
    }

    /// Who has written, if a message is unread. The text is left out, since a locked screen may show this.
    pub fn message_news(&self, card: &GameCard) -> Option<String> {
        let seat = card.messages.unread_from?;
        let name = card.summary.as_ref()?.names.get(usize::from(seat)).map_or("", String::as_str);
        Some(self.with("phone-message", [("name", self.player(seat, name).into())]))
    }

    /// A sentence for each player whose app cannot show messages.
    pub fn older_apps(&self, table: &TableView) -> Vec<String> {
        let readers = table.messages.iter().flat_map(|messages| &messages.readers);
        let older = readers.filter(|reader| reader.has_older_app);
        older
            .map(|reader| self.with("messages-older-app", [("name", self.seat(table, reader.seat).into())]))
            .collect()
    }
}
