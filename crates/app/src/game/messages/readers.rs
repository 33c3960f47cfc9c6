//! The other seats of a match, and how far this device's messages have got to each.

use uttt_api::Delivery;
use uttt_protocol::{PlayerKey, messages::Batch};

use crate::{game::context::GameContext, saved::messages::MessageState};

pub(in crate::game) struct Reader {
    pub seat: u8,
    /// `None` until the log has that seat taken.
    pub key: Option<PlayerKey>,
    pub acknowledged: u16,
    pub has_older_app: bool,
    /// Whether links would carry a batch there now.
    pub is_linked: bool,
    pub reads_mail: bool,
}

pub(in crate::game) struct Readers {
    /// The host may have yet to confirm it.
    pub my_seat: u8,
    pub all: Vec<Reader>,
}

impl Readers {
    /// `None` unless this device has a seat in a match.
    pub fn of(context: &GameContext<'_>) -> Option<Self> {
        let my_seat = context.session.seat_in(context.session.shown())?;
        let log = context.facts.log;
        let state = &context.facts.metadata.messages;
        let host_passes_on =
            context.host().is_none_or(|host| context.messages.shows_messages(&host) == Some(true));
        let reader = |seat: u8| {
            let index = usize::from(seat);
            let key = log.table().seats().get(index).copied();
            let has_taken_part = state.acknowledged[index] > 0 || state.receipts[index] > 0;
            let shows_messages = key.and_then(|key| context.messages.shows_messages(&key));
            Reader {
                seat,
                key,
                acknowledged: state.acknowledged[index],
                has_older_app: !has_taken_part
                    && !shows_messages.unwrap_or(!state.older_apps.contains(&seat)),
                is_linked: key.is_some() && host_passes_on && context.reaches(seat),
                reads_mail: key.is_some() && context.facts.reads_mail(seat),
            }
        };
        let others = (0..log.header().settings.players()).filter(|&seat| seat != my_seat);
        Some(Self { my_seat, all: others.map(reader).collect() })
    }

    /// Those from whom a receipt can be expected.
    pub fn awaited(&self) -> impl Iterator<Item = &Reader> {
        self.all.iter().filter(|reader| !reader.has_older_app)
    }

    /// Those of them who lack this device's message of that number.
    pub fn lacking(&self, number: u16) -> impl Iterator<Item = &Reader> {
        self.awaited().filter(move |reader| reader.acknowledged < number)
    }

    /// How many messages of the outbox one of them lacks.
    pub fn unreceived(&self, state: &MessageState) -> u16 {
        unreceived_by(self.awaited(), state)
    }

    /// Those that a seated player lacks, with this device's receipts. A free seat must not hold the others up.
    pub fn batch(&self, state: &MessageState) -> Batch {
        let count = unreceived_by(self.awaited().filter(|reader| reader.key.is_some()), state);
        let messages = state.outbox[state.outbox.len() - usize::from(count)..].to_vec();
        Batch { after: state.sent - count, messages, receipts: state.receipts }
    }

    pub fn delivery(&self, number: u16, state: &MessageState) -> Delivery {
        if self.awaited().next().is_none() {
            Delivery::Saved
        } else if self.lacking(number).next().is_none() {
            Delivery::Received
        } else if number <= state.posted && self.lacking(number).all(|reader| reader.reads_mail) {
            Delivery::Posted
        } else {
            Delivery::Saved
        }
    }
}

fn unreceived_by<'a>(readers: impl Iterator<Item = &'a Reader>, state: &MessageState) -> u16 {
    let had_by_all = readers.map(|reader| reader.acknowledged).min().unwrap_or(state.sent);
    state.sent.saturating_sub(had_by_all.max(state.before_outbox()))
}
