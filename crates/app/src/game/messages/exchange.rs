//! Batches on a match's links, and what is known of the other apps. None of this is saved.

use std::time::Duration;

use uttt_api::Event;
use uttt_protocol::{
    Digest, PlayerKey, RETRY, Session,
    messages::{Batch, MAX_BATCH_BYTES, SignedBatch},
    wire::{MatchMessage, Message},
};
use uttt_sorted::SortedMap;

use super::readers::Readers;
use crate::{
    device::Device,
    driver::Io,
    game::context::{GameContext, host_of},
};

/// For the messages that this device's player writes.
const WRITING: Rate = Rate { burst: 30, gap: Duration::from_secs(1) };
/// For one writer's batches. What is dropped comes again in a later one.
const BATCHES: Rate = Rate { burst: 64, gap: Duration::from_millis(100) };
/// The host may have a link to a guest that this device has not been told of.
const RETRY_FOR_ABSENT: Duration = Duration::from_secs(20);
/// Past this many, those with no seat are forgotten.
const MAX_KNOWN_APPS: usize = 64;

/// A leaky bucket's terms.
struct Rate {
    burst: u32,
    gap: Duration,
}

impl Rate {
    /// Counts one more, if there is room for it.
    fn admit(&self, drained_at: &mut Duration, now: Duration) -> bool {
        let later = now.max(*drained_at) + self.gap;
        let has_room = later <= now + self.gap * self.burst;
        if has_room {
            *drained_at = later;
        }
        has_room
    }
}

#[derive(Default)]
pub(crate) struct MessageExchange {
    /// Whether each player's app shows messages, where there is evidence.
    support: SortedMap<PlayerKey, bool>,
    /// The last batch that each writer has sent by link.
    heard: SortedMap<PlayerKey, Batch>,
    /// The last that each peer was sent on its present link.
    told: SortedMap<PlayerKey, Batch>,
    retry_at: Option<Duration>,
    writing_drained_at: Duration,
    batches_drained_at: SortedMap<PlayerKey, Duration>,
    /// The front end gets these after the game's view.
    pub(super) arrivals: Vec<Event>,
}

/// This device's batch, and the peers that should have it.
pub(super) struct DueOnLinks {
    batch: Batch,
    seated: u8,
    peers: Vec<PlayerKey>,
    /// How long to wait for a receipt, if a player whom links may reach lacks one of its messages.
    retry_after: Option<Duration>,
}

pub(super) fn due_on_links(context: &GameContext<'_>) -> Option<DueOnLinks> {
    let state = &context.facts.metadata.messages;
    let has_any = state.sent > 0 || state.receipts != [0; 4];
    if !has_any || context.session.seat().is_none() || context.stopped_by.is_some() {
        return None;
    }
    let readers = Readers::of(context)?;
    let mut batch = readers.batch(state);
    batch.shorten_to(MAX_BATCH_BYTES);
    let lacking: Vec<_> = readers.lacking(batch.until()).filter(|reader| reader.key.is_some()).collect();
    let retry_after = if batch.messages.is_empty() || lacking.is_empty() {
        None
    } else if lacking.iter().any(|reader| reader.is_linked) {
        Some(RETRY)
    } else {
        context.host().filter(|host| context.session.is_linked_to(host)).map(|_| RETRY_FOR_ABSENT)
    };
    let seated = context.facts.log.table().seats().len() as u8;
    Some(DueOnLinks { batch, seated, peers: context.messages.linked_readers(context.session), retry_after })
}

impl MessageExchange {
    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at
    }

    pub fn on_link_changed(&mut self, peer: &PlayerKey) {
        self.told.remove(peer);
    }

    pub fn emit_arrivals(&mut self, io: &mut Io) {
        self.arrivals.drain(..).for_each(|event| io.emit(event));
    }

    pub(super) fn may_write(&mut self, now: Duration) -> bool {
        WRITING.admit(&mut self.writing_drained_at, now)
    }

    pub(super) fn batches(&self) -> impl Iterator<Item = (PlayerKey, Batch)> {
        self.heard.iter().map(|(writer, batch)| (*writer, batch.clone()))
    }

    pub(super) fn shows_messages(&self, player: &PlayerKey) -> Option<bool> {
        self.support.get(player).copied()
    }

    /// An old letter may still be lying there when its writer has updated, so a yes outweighs a no.
    pub(super) fn note_support(&mut self, player: PlayerKey, shows_messages: bool, session: &Session) {
        if self.support.len() >= MAX_KNOWN_APPS {
            self.support.retain(|key, _| session.log().table().seat_of(key).is_some());
        }
        *self.support.get_or_default(player) |= shows_messages;
    }

    pub fn on_greeting(&mut self, from: PlayerKey, message: &MatchMessage, session: &Session) {
        let (MatchMessage::Hello { support, .. } | MatchMessage::Welcome { support, .. }) = message else {
            return;
        };
        self.note_support(from, support.shows_messages, session);
        // A guest is welcomed again when another comes, who may lack its batch.
        self.told.remove(&from);
        if host_of(session) == Some(from) {
            for (&guest, &shows_messages) in &support.guests_show_messages {
                self.note_support(guest, shows_messages, session);
            }
        }
    }

    pub fn add_to_greeting(&self, message: &mut MatchMessage, to: PlayerKey, session: &Session) {
        match message {
            MatchMessage::Hello { support, .. } => support.shows_messages = true,
            MatchMessage::Welcome { support, .. } => {
                support.shows_messages = true;
                let others = session.log().table().seats().iter().skip(1).filter(|guest| **guest != to);
                support.guests_show_messages =
                    others.filter_map(|guest| Some((*guest, self.shows_messages(guest)?))).collect();
            }
            _ => {}
        }
    }

    /// A guest's batch comes from that guest, or through the host. A host passes it on as it is.
    pub fn on_batch(&mut self, from: PlayerKey, signed: SignedBatch, session: &Session, io: &mut Io) {
        let writer = signed.writer;
        let id = session.log().id();
        let is_seated = session.seat().is_some() && session.log().table().seat_of(&writer).is_some();
        if !is_seated
            || from != host_of(session).unwrap_or(writer)
            || !BATCHES.admit(self.batches_drained_at.get_or_default(writer), io.now.uptime)
        {
            return;
        }
        let Some(batch) = signed.verify(id) else { return };
        self.note_support(writer, true, session);
        // A writer who has yet to hear of this seat may have left out messages that it still has.
        if batch.after == 0 || session.seat().is_some_and(|seat| seat < signed.seated) {
            self.heard.insert(writer, batch);
        }
        if signed.again {
            self.told.clear();
        }
        for peer in self.linked_readers(session).into_iter().filter(|peer| *peer != from) {
            io.send(peer, &Message::Match { id, body: MatchMessage::Messages(signed.clone()) });
        }
    }

    /// The seated players who have greeted this device, and show messages.
    fn linked_readers(&self, session: &Session) -> Vec<PlayerKey> {
        let seats = session.log().table().seats().iter().copied();
        seats.filter(|key| session.is_linked_to(key) && self.shows_messages(key) == Some(true)).collect()
    }

    pub(super) fn send(&mut self, due: Option<DueOnLinks>, id: Digest, device: &Device, io: &mut Io) {
        let now = io.now.uptime;
        let retry_at = self.retry_at.take();
        let Some(DueOnLinks { batch, seated, mut peers, retry_after }) = due else { return };
        // The peers are linked, so the links' key is this match's.
        let Some(identity) = device.network.key().and_then(|key| device.keys.get(&key)) else { return };
        let again = retry_after.is_some() && retry_at.is_some_and(|at| at <= now);
        self.retry_at =
            retry_after.map(|wait| retry_at.filter(|at| *at > now).unwrap_or(Duration::MAX).min(now + wait));
        peers.retain(|peer| again || !self.told.get(peer).is_some_and(|told| has_all_of(told, &batch)));
        if peers.is_empty() {
            return;
        }
        let mut signed = SignedBatch::new(&batch, seated, id, identity);
        signed.again = again;
        for peer in peers {
            io.send(peer, &Message::Match { id, body: MatchMessage::Messages(signed.clone()) });
            self.told.insert(peer, batch.clone());
        }
    }
}

fn has_all_of(told: &Batch, batch: &Batch) -> bool {
    told.receipts == batch.receipts && told.after <= batch.after && told.until() >= batch.until()
}
