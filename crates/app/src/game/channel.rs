//! One match's channel in the mailboxes: the letters in it, and what is recorded of their writers.

use std::time::Duration;
use uttt_mail::{ChannelId, ChannelPlan, ChannelStatus, Received};
use uttt_protocol::{
    Log, Mailbox, PlayerKey, Session,
    mail::{self, Arrived, Letter, News, Outgoing},
};

use crate::{
    device::Device,
    driver::Io,
    saved::{MailState, Metadata},
};

/// Of those who have written to a lobby and have no seat.
const MAX_UNSEATED_WRITERS: usize = 32;
const MOMENT: Duration = Duration::from_secs(1);

pub(super) struct MatchChannel<'a> {
    pub id: ChannelId,
    /// Those of the match's that this device may use.
    pub mailboxes: Vec<Mailbox>,
    state: &'a MailState,
    device: &'a Device,
}

impl<'a> MatchChannel<'a> {
    /// `None` for a game that does not go by post, or not now.
    pub fn of(log: &Log, metadata: &'a Metadata, is_shown: bool, device: &'a Device) -> Option<Self> {
        let has_key = device.keys.held(metadata.membership.me).is_some();
        if !has_key || metadata.membership.watch || !device.prefs.lets_online(metadata, is_shown) {
            return None;
        }
        if device.takeovers.has_stood_down(metadata.membership.me) {
            return None;
        }
        let mailboxes = device.prefs.online().usable(&metadata.mail.mailboxes);
        let id = ChannelId::Match { secret: metadata.membership.secret?, nonce: log.header().nonce };
        (!mailboxes.is_empty()).then_some(Self { id, mailboxes, state: &metadata.mail, device })
    }

    pub fn status(&self) -> ChannelStatus {
        self.device.mailboxes.status(&self.id)
    }

    /// Of those with no seat, it leaves out the blocked, and any letter that is older than one read before. A
    /// player's acts stand whatever the counter, which a phone with a full disk may have lost.
    fn received(&self, log: &Log) -> Vec<(PlayerKey, &'a Received)> {
        let letters = self.device.mailboxes.letters(self.id).map(|(key, received)| (*key, received));
        letters
            .filter(|(key, received)| {
                log.table().seat_of(key).is_some()
                    || !self.ignores(key, log) && received.counter >= self.last_read(key)
            })
            .collect()
    }

    fn ignores(&self, writer: &PlayerKey, log: &Log) -> bool {
        log.table().seat_of(writer).is_none() && self.device.people.blocks(writer)
    }

    pub fn ignored(&self, log: &Log) -> Vec<PlayerKey> {
        let writers = self.device.mailboxes.letters(self.id).map(|(key, _)| *key);
        writers.filter(|key| self.ignores(key, log)).collect()
    }

    fn last_read(&self, writer: &PlayerKey) -> u64 {
        self.state.writers.get(writer).map_or(0, |writer| writer.counter)
    }

    pub fn letters(&self, log: &Log) -> Vec<Arrived<'a>> {
        let arrived = |(from, received): (PlayerKey, &'a Received)| match &received.letter {
            Letter::News(news) => {
                Some(Arrived { from, news, is_fresh: received.counter > self.last_read(&from) })
            }
            Letter::Note(_) => None,
        };
        self.received(log).into_iter().filter_map(arrived).collect()
    }

    /// The latest under this player's key.
    pub fn own_news(&self) -> Option<&'a News> {
        self.device.mailboxes.own_letter(&self.id).and_then(news_in)
    }

    /// The latest under this player's key that this run of the app did not write.
    pub fn found_news(&self) -> Option<&'a News> {
        self.device.mailboxes.found_letter(&self.id).and_then(news_in)
    }

    /// Whether the latest letter of `writer` has come this moment, and so tells of the present.
    pub fn has_just_come(&self, writer: &PlayerKey, now: Duration) -> bool {
        let mut letters = self.device.mailboxes.letters(self.id);
        letters.any(|(key, received)| key == writer && received.came_at.is_some_and(|at| now < at + MOMENT))
    }

    pub fn read_into(&self, session: &mut Session, io: &Io) {
        let status = self.status();
        if status.version > 0 {
            let letters = self.letters(session.log());
            mail::read(session, &letters, status.has_read, self.state.joins, io.now.uptime);
        }
        session.set_awaiting_mail(!status.is_listening, io.now.uptime);
    }

    /// Records who has written, and how far they have been read.
    pub fn record_writers(&self, log: &Log, state: &mut MailState) {
        let is_seated = |key: &PlayerKey| log.table().seat_of(key).is_some();
        if !log.table().has_free_seat() {
            state.writers.retain(|key, _| is_seated(key));
        }
        for (key, received) in self.received(log) {
            let has_room = state.writers.len() < MAX_UNSEATED_WRITERS || state.writers.contains_key(&key);
            if is_seated(&key) || log.table().has_free_seat() && has_room {
                let writer = state.writers.entry(key).or_default();
                writer.author = Some(received.author);
                writer.counter = writer.counter.max(received.counter);
            }
        }
    }

    pub fn channel_plan(self, log: &Log, me: Option<PlayerKey>, outgoing: Option<Outgoing>) -> ChannelPlan {
        let others = log.table().seats().iter().filter(|key| Some(**key) != me);
        let author = |key: &PlayerKey| self.state.writers.get(key).and_then(|writer| writer.author);
        ChannelPlan {
            writer: me,
            read_after: None,
            members: others.map(|key| (*key, author(key))).collect(),
            is_open: log.table().has_free_seat(),
            mailboxes: self.mailboxes,
            outgoing,
        }
    }
}

fn news_in(letter: &Letter) -> Option<&News> {
    if let Letter::News(news) = letter { Some(news) } else { None }
}
