//! The messages and receipts that a match's letter carries. They get only the room that the game leaves.

use uttt_mail::seal::room_for_messages;
use uttt_protocol::{
    mail::{Arrived, Letter, Outgoing, Urgency},
    messages::PostedBatch,
};

use super::readers::{Reader, Readers};
use crate::game::context::GameContext;

pub(crate) struct DueByPost {
    posted: PostedBatch,
    /// `None` if links carry the messages to all who lack them.
    urgency: Option<Urgency>,
    owes_receipt: bool,
}

impl DueByPost {
    pub fn is_worth_a_letter(&self) -> bool {
        self.urgency.is_some() || self.owes_receipt
    }
}

/// `letters` are the other players' latest.
pub(crate) fn due(context: &GameContext<'_>, letters: &[Arrived<'_>]) -> Option<DueByPost> {
    let state = &context.facts.metadata.messages;
    if state.outbox.is_empty() && state.receipts == [0; 4] {
        return None;
    }
    let readers = Readers::of(context)?;
    let batch = readers.batch(state);
    let has_posted_messages = |reader: &&Reader| {
        let letter = letters.iter().find(|letter| Some(letter.from) == reader.key);
        letter
            .and_then(|letter| letter.news.messages.as_ref())
            .is_some_and(|it| !it.batch.messages.is_empty())
    };
    let writers: Vec<&Reader> = readers.all.iter().filter(has_posted_messages).collect();
    let keys: Vec<_> = readers.awaited().filter_map(|reader| reader.key).collect();
    if keys.is_empty() || batch.messages.is_empty() && writers.is_empty() {
        return None;
    }
    // A paused app may be stopped at any moment, so its links are not counted on.
    let is_away =
        |reader: &Reader| reader.key.is_some() && (!reader.is_linked || context.device.activity.is_paused());
    let is_awaited = !batch.messages.is_empty() && readers.lacking(state.sent).any(is_away);
    // Unless someone is there to read it now, a message waits a little for the move that may follow.
    let may_wait = context.session.is_to_move_in(context.session.shown()) && !context.links.is_live_by_post();
    Some(DueByPost {
        posted: PostedBatch { batch, readers: keys },
        urgency: is_awaited.then_some(if may_wait { Urgency::Soon } else { Urgency::Now }),
        owes_receipt: writers.into_iter().any(is_away),
    })
}

pub(crate) fn add(due: Option<DueByPost>, outgoing: &mut Outgoing) {
    let Letter::News(news) = &mut outgoing.letter else { return };
    news.shows_messages = true;
    let Some(DueByPost { mut posted, urgency, owes_receipt }) = due else { return };
    let room = room_for_messages(news, posted.readers.len());
    posted.batch.shorten_to(room);
    if !posted.batch.fits_in(room) {
        return;
    }
    if !posted.batch.messages.is_empty() {
        outgoing.needs.messages = urgency;
    }
    outgoing.needs.message_receipts = owes_receipt;
    news.messages = Some(posted);
}
