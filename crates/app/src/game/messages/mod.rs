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
use super::model::GameModel;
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

pub(super) fn text_of(typed: &str) -> Result<Body, Problem> {
    let text = plain_text(typed);
    if text.is_empty() {
        return Err(Code::MessageEmpty.into());
    }
    if text.chars().count() > MAX_MESSAGE_CHARS {
        return Err(Problem::from(Code::MessageTooLong).with("limit", MAX_MESSAGE_CHARS));
    }
    Ok(Body::Text(text))
}

pub(super) fn readers_to_write_to(game: &GameModel, device: &Device, io: &Io) -> Result<Readers, Problem> {
    if game.has_stood_down() {
        return Err(Code::SeatsMoved.into());
    }
    if !game.is_match() {
        return Err(Code::WrongKindOfGame.into());
    }
    let readers = Readers::of(&game.context(device, io)).ok_or(Code::NoSeat)?;
    if game.is_stopped() {
        return Err(Code::MatchStopped.into());
    }
    Ok(readers)
}

/// Refuses a message that would be past a limit, and otherwise counts it against the rate.
pub(super) fn check_room(game: &mut GameModel, device: &Device, io: &Io) -> Result<(), Problem> {
    let readers = readers_to_write_to(game, device, io)?;
    let state = &game.metadata.messages;
    if state.sent >= MAX_MESSAGES {
        return Err(Problem::from(Code::TooManyMessages).with("limit", MAX_MESSAGES));
    }
    if readers.unreceived(state) >= MAX_UNRECEIVED {
        return Err(Problem::from(Code::MessagesWaiting).with("limit", MAX_UNRECEIVED));
    }
    if !game.messages.may_write(io.now.uptime) {
        return Err(Code::MessagesTooFast.into());
    }
    Ok(())
}

/// A `react` on a link is all that a spectator gets, and all that an older app sends.
pub(super) fn on_unsigned_reaction(
    game: &GameModel,
    seat: u8,
    reaction: Reaction,
    device: &Device,
    io: &mut Io,
) {
    let Some(writer) = game.session.log().table().seats().get(usize::from(seat)) else { return };
    let is_also_a_message =
        game.session.seat().is_some() && game.messages.shows_messages(writer) == Some(true);
    if game.screen.is_some()
        && game.session.seat() != Some(seat)
        && !is_also_a_message
        && treatment(writer, device) == Treatment::Announce
    {
        io.emit(event_for(game, seat, Body::Reaction(reaction), io));
    }
}

/// Brings the metadata up to date with the batches that have come. `None` if that changes nothing.
pub(super) fn take_in(game: &mut GameModel, device: &Device, io: &Io) -> Option<Intake> {
    if !game.is_match() || game.obstacle.is_some() {
        return None;
    }
    let channel = game.context(device, io).channel();
    let posted = channel.as_ref().map_or(0, |channel| channel.status().messages_posted);
    let mut batches: Vec<(PlayerKey, Batch)> = game.messages.batches().collect();
    let mut support = Vec::new();
    for letter in channel.iter().flat_map(|channel| channel.letters(game.session.log())) {
        support.push((letter.from, letter.news.shows_messages));
        batches.extend(letter.news.messages.as_ref().map(|posted| (letter.from, posted.batch.clone())));
    }
    for (writer, shows_messages) in support {
        game.messages.note_support(writer, shows_messages, &game.session);
    }
    if batches.is_empty() && game.metadata.messages.total == 0 {
        return None;
    }

    let before = game.metadata.messages.clone();
    take_in_batches(game, batches, device);
    update_outbox(game, posted, device, io);
    let events =
        if game.context(device, io).is_watched() { read_messages(game, device, io) } else { Vec::new() };
    (game.metadata.messages != before).then_some(Intake { before, events })
}

/// Only seats that are in the log count: anyone who holds the invite can ask for one.
fn take_in_batches(game: &mut GameModel, mut batches: Vec<(PlayerKey, Batch)>, device: &Device) {
    let Some(my_seat) = game.session.seat() else { return };
    batches.sort_by_key(|(_, batch)| batch.after);
    for (writer, batch) in batches {
        if let Some(seat) = game.session.log().table().seat_of(&writer)
            && seat != my_seat
        {
            game.metadata.messages.take_in(&batch, seat, my_seat, treatment(&writer, device));
        }
    }
}

fn update_outbox(game: &mut GameModel, posted: u16, device: &Device, io: &Io) {
    let Some(readers) = Readers::of(&game.context(device, io)) else { return };
    let state = &mut game.metadata.messages;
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
fn read_messages(game: &mut GameModel, device: &Device, io: &Io) -> Vec<Event> {
    let Some(unread) = game.metadata.messages.unread.take() else { return Vec::new() };
    let state = &game.metadata.messages;
    let since =
        state.history(game.on_disk.message_pages()).take(state.total.saturating_sub(unread.after) as usize);
    let mut events = Vec::new();
    for message in since {
        if let MessageWriter::Seat(seat) = message.writer
            && view::is_shown(seat, game.session.log(), device)
        {
            events.push(event_for(game, seat, message.body, io));
        }
    }
    events.reverse();
    events
}

pub(super) fn event_for(game: &GameModel, seat: u8, body: Body, io: &Io) -> Event {
    let seat = game.facts(io.now.date).marks().of(seat);
    let game = game.id().to_string();
    match body {
        Body::Text(text) => Event::Message { game, seat, text },
        Body::Reaction(reaction) => Event::Reaction { game, seat, reaction },
    }
}

/// After a commit's write: tells the player of what was saved, and the linked peers of what they lack.
pub(super) fn pass_on(game: &mut GameModel, saved: Option<Intake>, device: &Device, io: &mut Io) {
    if let Some(intake) = saved {
        alert_to_messages(game, &intake.before, device, io);
        game.messages.arrivals.extend(intake.events);
    }
    let due = exchange::due_on_links(&game.context(device, io));
    game.messages.send(due, game.id(), device, io);
}

fn alert_to_messages(game: &GameModel, before: &MessageState, device: &Device, io: &mut Io) {
    if let Some(unread) = game.metadata.messages.unread
        && before.unread != Some(unread)
        && device.activity.is_paused()
        && !game.metadata.flags.deleted
    {
        io.emit(Event::Alert { alert: Alert::Message { name: game.metadata.name(unread.seat).to_owned() } });
    }
}
