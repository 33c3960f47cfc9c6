//! Nostr relays in memory, with the faults of real ones and worse.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};
use uttt_mail::{SocketCall, SocketEvent, SocketId, nostr::Event};

pub const URLS: [&str; 2] = ["ws://first.test", "ws://second.test"];
const MOST_SECONDS_AHEAD: i64 = 15 * 60;
const MOST_SECONDS_BEHIND: i64 = 3 * 365 * 24 * 60 * 60;
const SECONDS_BETWEEN_EVENTS: i64 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Honest,
    Dead,
    Refuses,
    LimitsRate,
    /// It says that it has taken an event, and has not.
    Loses,
}

#[derive(Default)]
pub struct Mailbox {
    pub behaviour: Behaviour,
    /// The latest of each author and name.
    pub latest: BTreeMap<(String, String), Event>,
    /// All that it was ever sent.
    pub past: Vec<Event>,
    last_taken: BTreeMap<usize, i64>,
}

/// A phone's index, and one of its sockets.
type End = (usize, SocketId);

struct Socket {
    mailbox: usize,
    /// The `REQ` that is open.
    subscription: Option<Vec<Value>>,
}

#[derive(Default)]
pub struct Mailboxes {
    pub all: [Mailbox; URLS.len()],
    sockets: BTreeMap<End, Socket>,
    pub in_flight: VecDeque<(End, SocketEvent)>,
}

impl Mailboxes {
    pub fn wipe_all(&mut self) {
        self.all.iter_mut().for_each(|mailbox| mailbox.latest.clear());
    }

    /// Gives what became of an event, for the tally. `date` is the true one.
    pub fn carry_out(&mut self, phone: usize, call: SocketCall, date: i64) -> Option<&'static str> {
        match call {
            SocketCall::Open(id, url) => {
                let mailbox =
                    URLS.iter().position(|known| *known == url.as_str()).expect("no other is named");
                if self.all[mailbox].behaviour == Behaviour::Dead {
                    self.in_flight.push_back(((phone, id), SocketEvent::Closed));
                    return None;
                }
                self.sockets.insert((phone, id), Socket { mailbox, subscription: None });
                // Not every server says what time it is.
                self.in_flight
                    .push_back(((phone, id), SocketEvent::Opened { date: (mailbox == 0).then_some(date) }));
            }
            SocketCall::Close(id) => drop(self.sockets.remove(&(phone, id))),
            SocketCall::Send(id, text) => {
                let request: Vec<Value> = serde_json::from_str(&text).unwrap();
                match request[0].as_str().unwrap() {
                    "REQ" => self.subscribe((phone, id), request),
                    "CLOSE" => self.sockets.get_mut(&(phone, id))?.subscription = None,
                    _ => {
                        return self.take(
                            (phone, id),
                            serde_json::from_value(request[1].clone()).unwrap(),
                            date,
                        );
                    }
                }
            }
        }
        None
    }

    fn subscribe(&mut self, end: End, request: Vec<Value>) {
        let Some(socket) = self.sockets.get_mut(&end) else { return };
        let stored = self.all[socket.mailbox].latest.values().filter_map(|event| reply_with(event, &request));
        let replies = stored.chain([json!(["EOSE", request[1]])]);
        self.in_flight.extend(replies.map(|reply| (end, SocketEvent::Text(reply.to_string()))));
        socket.subscription = Some(request);
    }

    fn take(&mut self, end: End, event: Event, date: i64) -> Option<&'static str> {
        let index = self.sockets.get(&end)?.mailbox;
        let mailbox = &mut self.all[index];
        let key = (event.pubkey.clone(), event.name().unwrap().to_owned());
        let is_too_soon =
            mailbox.last_taken.get(&end.0).is_some_and(|last| date < last + SECONDS_BETWEEN_EVENTS);
        let is_replaced = mailbox.latest.get(&key).is_some_and(|held| held.created_at >= event.created_at);
        let (refusal, outcome) = match mailbox.behaviour {
            Behaviour::Refuses => ("blocked: members only", "events refused"),
            Behaviour::LimitsRate if is_too_soon => ("rate-limited: slow down", "events rate-limited"),
            _ if !is_dated_well(&event, date) => ("invalid: created_at is too far off", "dates refused"),
            Behaviour::Loses => ("", "events lost"),
            _ if is_replaced => ("", "events outdated"),
            _ => ("", "events taken"),
        };
        let reply = json!(["OK", event.id, refusal.is_empty(), refusal]);
        self.in_flight.push_back((end, SocketEvent::Text(reply.to_string())));
        mailbox.past.push(event.clone());
        if outcome == "events taken" {
            mailbox.last_taken.insert(end.0, date);
            self.store(index, event);
        }
        Some(outcome)
    }

    /// Keeps it as the latest, whatever was there, and passes it on.
    pub fn store(&mut self, mailbox: usize, event: Event) {
        for (end, socket) in self.sockets.iter().filter(|(_, socket)| socket.mailbox == mailbox) {
            let reply = socket.subscription.as_ref().and_then(|request| reply_with(&event, request));
            self.in_flight.extend(reply.map(|reply| (*end, SocketEvent::Text(reply.to_string()))));
        }
        self.all[mailbox].latest.insert((event.pubkey.clone(), event.name().unwrap().to_owned()), event);
    }

    pub fn drop_sockets_of(&mut self, mailbox: usize) {
        let dropped = self.sockets.extract_if(.., |_, socket| socket.mailbox == mailbox);
        self.in_flight.extend(dropped.map(|(end, _)| (end, SocketEvent::Closed)));
    }

    pub fn on_phone_gone(&mut self, phone: usize) {
        self.sockets.retain(|(owner, _), _| *owner != phone);
        self.in_flight.retain(|((owner, _), _)| *owner != phone);
    }
}

pub fn is_dated_well(event: &Event, date: i64) -> bool {
    (date - MOST_SECONDS_BEHIND..=date + MOST_SECONDS_AHEAD).contains(&event.created_at)
}

fn reply_with(event: &Event, request: &[Value]) -> Option<Value> {
    let admits =
        |list: &Value, text: &str| list.as_array().is_none_or(|list| list.iter().any(|item| item == text));
    let matches = |filter: &Value| {
        admits(&filter["#d"], event.name().unwrap()) && admits(&filter["authors"], &event.pubkey)
    };
    request[2..].iter().any(matches).then(|| json!(["EVENT", request[1], event]))
}
