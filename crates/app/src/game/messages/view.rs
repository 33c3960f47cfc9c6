//! A match's messages as its front end sees them.

use uttt_api::{Delivery, Event, MessageContent, MessageReader, MessageView, MessagesView};
use uttt_protocol::{Log, messages::Body};

use super::{
    readers::{Reader, Readers},
    treatment,
};
use crate::{
    device::Device,
    game::context::GameContext,
    saved::messages::{KeptMessage, MessageWriter, Treatment},
};

pub(crate) fn summary(context: &GameContext<'_>) -> Option<MessagesView> {
    let readers = Readers::of(context)?;
    let state = &context.facts.metadata.messages;
    let reader_view = |reader: &Reader| {
        let key = reader.key?;
        Some(MessageReader {
            seat: context.facts.marks().of(reader.seat),
            person: key.to_string(),
            muted: context.device.people.mutes(&key),
            has_older_app: reader.has_older_app,
        })
    };
    Some(MessagesView {
        count: state.total,
        latest: state.history(&[]).find_map(|message| message_view(message, &readers, context)),
        sent: state.sent,
        unreceived: readers.unreceived(state),
        delivery: if state.sent == 0 { Delivery::Received } else { readers.delivery(state.sent, state) },
        readers: readers.all.iter().filter_map(reader_view).collect(),
    })
}

pub(crate) fn history(context: &GameContext<'_>, pages: &[Vec<u8>], latest: Option<u32>) -> Event {
    let readers = Readers::of(context);
    let all = context.facts.metadata.messages.history(pages);
    let mut shown = all.filter_map(|message| message_view(message, readers.as_ref()?, context));
    let mut messages: Vec<_> =
        shown.by_ref().take(latest.map_or(usize::MAX, |count| count as usize)).collect();
    messages.reverse();
    Event::Messages { game: context.facts.log.id().to_string(), messages, more: shown.next().is_some() }
}

/// Whether the player wants to see what `seat` writes.
pub(super) fn is_shown(seat: u8, log: &Log, device: &Device) -> bool {
    let writer = log.table().seats().get(usize::from(seat));
    writer.is_some_and(|writer| treatment(writer, device) == Treatment::Announce)
}

fn message_view(message: KeptMessage, readers: &Readers, context: &GameContext<'_>) -> Option<MessageView> {
    let content = match message.body {
        Body::Text(text) => MessageContent::Text(text),
        Body::Reaction(reaction) => MessageContent::Reaction(reaction),
    };
    let marks = context.facts.marks();
    match message.writer {
        MessageWriter::Own(number) => {
            let delivery = readers.delivery(number, &context.facts.metadata.messages);
            Some(MessageView { seat: marks.of(readers.my_seat), content, delivery: Some(delivery) })
        }
        MessageWriter::Seat(seat) if is_shown(seat, context.facts.log, context.device) => {
            Some(MessageView { seat: marks.of(seat), content, delivery: None })
        }
        MessageWriter::Seat(_) => None,
    }
}
