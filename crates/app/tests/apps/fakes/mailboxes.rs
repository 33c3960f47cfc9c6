//! Nostr relays in memory, with the faults of real ones and worse.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Value, json};
use uttt_mail::{SocketCall, SocketEvent, SocketId, nostr::Event};

pub const URLS: [&str; 2] = ["ws://first.test", "ws://second.test"];
const MOST_SECONDS_AHEAD: i64 = 15 * 60;
const MOST_SECONDS_BEHIND: i64 = 3 * 365 * 24 * 60 * 60;
const SECONDS_BETWEEN_EVENTS: i64 = 12;
/// The limits of strict relays.
const MOST_SUBSCRIPTIONS: usize = 10;
const MOST_FILTERS: usize = 10;
const MOST_EVENTS_PER_FILTER: usize = 500;
const MOST_REQUEST_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Behaviour {
    #[default]
    Honest,
    Dead,
    Refuses,
    LimitsRate,
    /// It says that it has taken an event, and has not.
    Loses,
    /// It takes connections, and never answers them.
    Hangs,
    /// It keeps events, but passes none on to those who are listening.
    Withholds,
}

#[derive(Default)]
pub struct Mailbox {
    pub behaviour: Behaviour,
    /// The latest of each author and name.
    pub latest: BTreeMap<(String, String), Event>,
    /// All that it was ever sent.
    pub past: Vec<Event>,
    /// Of text, both ways.
    pub bytes: usize,
    pub sockets_opened: usize,
    last_taken: BTreeMap<usize, i64>,
}

/// A phone's index, and one of its sockets.
type End = (usize, SocketId);

struct Socket {
    mailbox: usize,
    /// The filters of each `REQ` that is open.
    subscriptions: BTreeMap<String, Vec<Value>>,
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
                match self.all[mailbox].behaviour {
                    Behaviour::Hangs => return None,
                    Behaviour::Dead => {
                        self.in_flight.push_back(((phone, id), SocketEvent::Closed));
                        return None;
                    }
                    _ => {}
                }
                self.all[mailbox].sockets_opened += 1;
                self.sockets.insert((phone, id), Socket { mailbox, subscriptions: BTreeMap::new() });
                // Not every server says what time it is.
                self.in_flight
                    .push_back(((phone, id), SocketEvent::Opened { date: (mailbox == 0).then_some(date) }));
            }
            SocketCall::Close(id) => drop(self.sockets.remove(&(phone, id))),
            SocketCall::Send(id, text) => {
                assert!(text.len() <= MOST_REQUEST_BYTES);
                self.all[self.sockets.get(&(phone, id))?.mailbox].bytes += text.len();
                let request: Vec<Value> = serde_json::from_str(&text).unwrap();
                match request[0].as_str().unwrap() {
                    "REQ" => self.subscribe((phone, id), request),
                    "CLOSE" => {
                        drop(self.sockets.get_mut(&(phone, id))?.subscriptions.remove(request[1].as_str()?))
                    }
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
        let (name, filters) = (request[1].as_str().unwrap(), &request[2..]);
        let mailbox = &mut self.all[socket.mailbox];
        let mut replies = Vec::new();
        for filter in filters {
            let mut stored: Vec<&Event> =
                mailbox.latest.values().filter(|event| matches(filter, event)).collect();
            stored.sort_by_key(|event| std::cmp::Reverse(event.created_at));
            replies.extend(
                stored.iter().take(MOST_EVENTS_PER_FILTER).map(|event| json!(["EVENT", name, event])),
            );
        }
        replies.push(json!(["EOSE", name]));
        for reply in replies {
            send(&reply, mailbox, end, &mut self.in_flight);
        }
        socket.subscriptions.insert(name.to_owned(), filters.to_vec());
        assert!(filters.len() <= MOST_FILTERS && socket.subscriptions.len() <= MOST_SUBSCRIPTIONS);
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
        send(&reply, mailbox, end, &mut self.in_flight);
        mailbox.past.push(event.clone());
        if outcome == "events taken" {
            mailbox.last_taken.insert(end.0, date);
            self.store(index, event);
        }
        Some(outcome)
    }

    /// Keeps it as the latest, whatever was there, and passes it on.
    pub fn store(&mut self, mailbox: usize, event: Event) {
        let passes_on = self.all[mailbox].behaviour != Behaviour::Withholds;
        for (end, socket) in self.sockets.iter().filter(|(_, socket)| passes_on && socket.mailbox == mailbox)
        {
            for (name, filters) in &socket.subscriptions {
                if filters.iter().any(|filter| matches(filter, &event)) {
                    send(&json!(["EVENT", name, event]), &mut self.all[mailbox], *end, &mut self.in_flight);
                }
            }
        }
        self.all[mailbox].latest.insert((event.pubkey.clone(), event.name().unwrap().to_owned()), event);
    }

    pub fn drop_sockets_of(&mut self, mailbox: usize) {
        let dropped = self.sockets.extract_if(.., |_, socket| socket.mailbox == mailbox);
        self.in_flight.extend(dropped.map(|(end, _)| (end, SocketEvent::Closed)));
    }

    /// The mailbox forgets its sockets and tells nobody, as when a phone's network is gone.
    pub fn silence_sockets_of(&mut self, mailbox: usize) {
        self.sockets.retain(|_, socket| socket.mailbox != mailbox);
    }

    pub fn on_phone_gone(&mut self, phone: usize) {
        self.sockets.retain(|(owner, _), _| *owner != phone);
        self.in_flight.retain(|((owner, _), _)| *owner != phone);
    }
}

pub fn is_dated_well(event: &Event, date: i64) -> bool {
    (date - MOST_SECONDS_BEHIND..=date + MOST_SECONDS_AHEAD).contains(&event.created_at)
}

fn send(reply: &Value, mailbox: &mut Mailbox, end: End, in_flight: &mut VecDeque<(End, SocketEvent)>) {
    let text = reply.to_string();
    mailbox.bytes += text.len();
    in_flight.push_back((end, SocketEvent::Text(text)));
}

fn matches(filter: &Value, event: &Event) -> bool {
    let admits =
        |list: &Value, text: &str| list.as_array().is_none_or(|list| list.iter().any(|item| item == text));
    admits(&filter["ids"], &event.id)
        && admits(&filter["#d"], event.name().unwrap())
        && admits(&filter["authors"], &event.pubkey)
}
