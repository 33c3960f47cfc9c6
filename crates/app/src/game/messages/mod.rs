//! A loaded match's messages: writing them, taking them in, and telling the player.
//!
//! Like acts, they are saved before anyone hears of them. Unlike acts, a batch that could not be saved is simply
//! taken in again at the next commit.

mod exchange;
pub(super) mod post;
mod readers;
pub(super) mod view;

use uttt_api::{Alert, Code, Event, Problem, Reaction};
use uttt_protocol::{
    PlayerKey,
    messages::{Batch, Body, MAX_MESSAGES, plain_text},
};
use uttt_rules::MAX_MESSAGE_CHARS;

pub(super) use self::exchange::MessageExchange;
use self::readers::Readers;
use super::Game;
use crate::{
    device::Device,
    driver::Io,
    saved::messages::{MessageState, MessageWriter, Treatment},
};

/// Of this device's messages that someone has yet to receive.
const MAX_UNRECEIVED: u16 = 100;
/// How many stay in the outbox for a player with an older app, who may yet update it.
const KEPT_FOR_OLDER_APPS: u16 = 16;

/// What a commit has changed in the messages, until that is saved.
pub(super) struct Intake {
    before: MessageState,
    /// For the messages that the player sees now.
    events: Vec<Event>,
}

fn treatment(writer: &PlayerKey, device: &Device) -> Treatment {
    if device.people.blocks(writer) {
        Treatment::Discard
    } else if device.people.mutes(writer) || device.prefs.get().messages_off {
        Treatment::KeepQuietly
    } else {
        Treatment::Announce
    }
}

impl Game {
    /// `game` is the one that the player meant, if they said. A rematch may have taken its place on screen.
    pub fn say(
        &mut self,
        game: Option<&str>,
        text: &str,
        device: &Device,
        io: &mut Io,
    ) -> Result<(), Problem> {
        if game.is_some_and(|game| game != self.id().to_string()) {
            return Err(Code::NoOpenGame.into());
        }
        self.readers_to_write_to(device, io)?;
        let text = plain_text(text);
        if text.is_empty() {
            return Err(Code::MessageEmpty.into());
        }
        if text.chars().count() > MAX_MESSAGE_CHARS {
            return Err(Problem::from(Code::MessageTooLong).with("limit", MAX_MESSAGE_CHARS));
        }
        self.write_message(Body::Text(text), device, io)
    }

    pub fn react(&mut self, reaction: Reaction, device: &Device, io: &mut Io) -> Result<(), Problem> {
        let readers = self.readers_to_write_to(device, io)?;
        if readers.awaited().next().is_some() {
            self.write_message(Body::Reaction(reaction), device, io)?;
        } else if !self.session.log().table().seats().iter().any(|key| self.session.is_linked_to(key)) {
            return Err(Code::NotLinked.into());
        }
        // This follows the message, so whoever gets both knows to ignore it.
        self.session.react(reaction, io.now.uptime);
        self.commit_or_report(device, io);
        io.emit(self.event_for(readers.my_seat, Body::Reaction(reaction), io));
        Ok(())
    }

    fn readers_to_write_to(&self, device: &Device, io: &Io) -> Result<Readers, Problem> {
        if self.has_stood_down() {
            return Err(Code::SeatsMoved.into());
        }
        if !self.is_match() {
            return Err(Code::WrongKindOfGame.into());
        }
        let readers = Readers::of(&self.context(device, io)).ok_or(Code::NoSeat)?;
        if self.is_stopped() {
            return Err(Code::MatchStopped.into());
        }
        Ok(readers)
    }

    fn write_message(&mut self, body: Body, device: &Device, io: &mut Io) -> Result<(), Problem> {
        let readers = self.readers_to_write_to(device, io)?;
        let state = &self.metadata.messages;
        if state.sent >= MAX_MESSAGES {
            return Err(Problem::from(Code::TooManyMessages).with("limit", MAX_MESSAGES));
        }
        if readers.unreceived(state) >= MAX_UNRECEIVED {
            return Err(Problem::from(Code::MessagesWaiting).with("limit", MAX_UNRECEIVED));
        }
        if !self.messages.may_write(io.now.uptime) {
            return Err(Code::MessagesTooFast.into());
        }
        self.change_metadata(|metadata| metadata.messages.add_own(body), None, device, io)
    }

    /// A `react` on a link is all that a spectator gets, and all that an older app sends.
    pub(super) fn on_unsigned_reaction(&self, seat: u8, reaction: Reaction, device: &Device, io: &mut Io) {
        let Some(writer) = self.session.log().table().seats().get(usize::from(seat)) else { return };
        let is_also_a_message = self.is_seated() && self.messages.shows_messages(writer) == Some(true);
        if self.screen.is_some()
            && self.session.seat() != Some(seat)
            && !is_also_a_message
            && treatment(writer, device) == Treatment::Announce
        {
            io.emit(self.event_for(seat, Body::Reaction(reaction), io));
        }
    }

    pub fn send_message_history(&self, latest: Option<u32>, device: &Device, io: &mut Io) {
        let history = view::history(&self.context(device, io), self.on_disk.message_pages(), latest);
        io.emit(history);
    }

    /// Brings the metadata up to date with the batches that have come. `None` if that changes nothing.
    pub(super) fn take_in_messages(&mut self, device: &Device, io: &Io) -> Option<Intake> {
        if !self.is_match() || self.obstacle.is_some() {
            return None;
        }
        let channel = self.context(device, io).channel();
        let posted = channel.as_ref().map_or(0, |channel| channel.status().messages_posted);
        let mut batches: Vec<(PlayerKey, Batch)> = self.messages.batches().collect();
        let mut support = Vec::new();
        for letter in channel.iter().flat_map(|channel| channel.letters(self.session.log())) {
            support.push((letter.from, letter.news.shows_messages));
            batches.extend(letter.news.messages.as_ref().map(|posted| (letter.from, posted.batch.clone())));
        }
        for (writer, shows_messages) in support {
            self.messages.note_support(writer, shows_messages, &self.session);
        }
        if batches.is_empty() && self.metadata.messages.total == 0 {
            return None;
        }

        let before = self.metadata.messages.clone();
        self.take_in_batches(batches, device);
        self.update_outbox(posted, device, io);
        let events =
            if self.context(device, io).is_watched() { self.read_messages(device, io) } else { Vec::new() };
        (self.metadata.messages != before).then_some(Intake { before, events })
    }

    /// Only seats that are in the log count: anyone who holds the invite can ask for one.
    fn take_in_batches(&mut self, mut batches: Vec<(PlayerKey, Batch)>, device: &Device) {
        let Some(my_seat) = self.session.seat() else { return };
        batches.sort_by_key(|(_, batch)| batch.after);
        for (writer, batch) in batches {
            if let Some(seat) = self.session.log().table().seat_of(&writer)
                && seat != my_seat
            {
                self.metadata.messages.take_in(&batch, seat, my_seat, treatment(&writer, device));
            }
        }
    }

    fn update_outbox(&mut self, posted: u16, device: &Device, io: &Io) {
        let Some(readers) = Readers::of(&self.context(device, io)) else { return };
        let state = &mut self.metadata.messages;
        if state.sent == 0 {
            return;
        }
        state.posted = state.posted.max(posted.min(state.sent));
        state.older_apps = readers.all.iter().filter(|it| it.has_older_app).map(|it| it.seat).collect();
        let had_by_all = readers.all.iter().map(|reader| reader.acknowledged).min().unwrap_or(0);
        let surplus = state.sent.saturating_sub(readers.unreceived(state).max(KEPT_FOR_OLDER_APPS));
        state.drop_from_outbox(had_by_all.max(surplus));
    }

    /// Marks the unread messages as read, and gives their events.
    fn read_messages(&mut self, device: &Device, io: &Io) -> Vec<Event> {
        let Some(unread) = self.metadata.messages.unread.take() else { return Vec::new() };
        let state = &self.metadata.messages;
        let since = state
            .history(self.on_disk.message_pages())
            .take(state.total.saturating_sub(unread.after) as usize);
        let mut events = Vec::new();
        for message in since {
            if let MessageWriter::Seat(seat) = message.writer
                && view::is_shown(seat, self.session.log(), device)
            {
                events.push(self.event_for(seat, message.body, io));
            }
        }
        events.reverse();
        events
    }

    fn event_for(&self, seat: u8, body: Body, io: &Io) -> Event {
        let game = self.id().to_string();
        let seat = self.facts(io.now.date).marks().of(seat);
        match body {
            Body::Text(text) => Event::Message { game, seat, text },
            Body::Reaction(reaction) => Event::Reaction { game, seat, reaction },
        }
    }

    /// After a commit's write: tells the player and the linked peers, or undoes what could not be saved.
    pub(super) fn pass_on_messages(
        &mut self,
        intake: Option<Intake>,
        is_saved: bool,
        device: &Device,
        io: &mut Io,
    ) {
        match intake {
            Some(intake) if is_saved => {
                self.alert_to_messages(&intake.before, device, io);
                self.messages.arrivals.extend(intake.events);
            }
            Some(intake) => self.metadata.messages = intake.before,
            None => {}
        }
        let due = exchange::due_on_links(&self.context(device, io));
        self.messages.send(due, self.id(), device, io);
    }

    fn alert_to_messages(&self, before: &MessageState, device: &Device, io: &mut Io) {
        if let Some(unread) = self.metadata.messages.unread
            && before.unread != Some(unread)
            && device.activity.is_paused()
            && !self.metadata.flags.deleted
        {
            io.emit(Event::Alert {
                alert: Alert::Message { name: self.metadata.name(unread.seat).to_owned() },
            });
        }
    }
}
