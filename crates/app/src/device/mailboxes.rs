//! This device's mailboxes. Their client is started only once a channel is planned.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use tracing::info;
use uttt_mail::{
    ChannelId, ChannelPlan, ChannelStatus, MailClient, Mode, Received, SocketEvent, SocketId, Time,
};
use uttt_protocol::{Identity, PlayerKey};

use crate::driver::{Effect, Io, json};

const RUN: &str = "post";
/// How long an app that is being closed stays for the letters that it has yet to post.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) type ChannelPlans = BTreeMap<ChannelId, ChannelPlan>;

pub(crate) struct Mailboxes {
    mode: Mode,
    client: Option<MailClient>,
    /// The last run of a client that storage knows of.
    saved_run: u64,
    channels: Vec<ChannelId>,
    closes_at: Option<Duration>,
}

impl Mailboxes {
    pub fn new(mode: Mode) -> Self {
        Self { mode, client: None, saved_run: 0, channels: Vec::new(), closes_at: None }
    }

    pub fn status(&self, channel: &ChannelId) -> ChannelStatus {
        self.client.as_ref().map(|client| client.status(channel)).unwrap_or_default()
    }

    pub fn letters(&self, channel: ChannelId) -> impl Iterator<Item = (&PlayerKey, &Received)> {
        self.client.iter().flat_map(move |client| client.letters(&channel))
    }

    /// The date now by the mailboxes' own clocks, if any has given it.
    pub fn mailbox_date(&self, uptime: Duration) -> Option<i64> {
        self.client.as_ref()?.mailbox_date(uptime)
    }

    pub fn is_in_use(&self) -> bool {
        !self.channels.is_empty()
    }

    /// Whether every channel has been read and written, or cannot be.
    pub fn is_at_rest(&self) -> bool {
        self.statuses().all(|status| status.is_settled || status.is_cut_off)
    }

    fn statuses(&self) -> impl Iterator<Item = ChannelStatus> {
        self.channels.iter().map(|channel| self.status(channel))
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.client.iter().filter_map(MailClient::deadline).chain(self.closes_at).min()
    }

    pub fn on_socket_event(&mut self, socket: SocketId, event: SocketEvent, io: &Io) {
        if let Some(client) = &mut self.client {
            client.on_socket_event(socket, event, time(io));
        }
    }

    pub fn wake(&mut self, io: &Io) {
        if let Some(client) = &mut self.client {
            client.wake(io.now.uptime);
        }
    }

    pub fn begin_closing(&mut self, io: &Io) {
        self.closes_at = Some(io.now.uptime + CLOSING_TIMEOUT);
    }

    pub fn is_closing(&self) -> bool {
        self.closes_at.is_some()
    }

    /// The channels that have new letters, or another status than when this was last called.
    pub fn take_changed(&mut self) -> BTreeSet<ChannelId> {
        self.client.as_mut().map(MailClient::take_changed).unwrap_or_default()
    }

    /// With `is_leaving`, no letter is held back for merging.
    pub fn follow(
        &mut self,
        plans: ChannelPlans,
        is_leaving: bool,
        identity: Option<&Identity>,
        io: &mut Io,
    ) {
        self.channels = plans.keys().copied().collect();
        if self.client.is_none()
            && self.is_in_use()
            && let Some(identity) = identity
        {
            self.saved_run = io.load_value(RUN).unwrap_or_default();
            // The date keeps the runs in order on a device that was restored from an old copy.
            let run = self.saved_run.saturating_add(1).max(io.now.date.try_into().unwrap_or_default());
            self.client = Some(MailClient::new(identity.clone(), self.mode, run, io.random_bytes()));
        }
        if let Some(client) = &mut self.client {
            client.follow(plans, is_leaving || self.closes_at.is_some(), time(io));
            while let Some(call) = client.poll_call() {
                // A run that is not saved could be used again, so a write that fails is tried with each call.
                if client.run() != self.saved_run
                    && io.storage(|storage| storage.set_preference(RUN, &json(&client.run()))).is_ok()
                {
                    self.saved_run = client.run();
                }
                io.effect(Effect::Socket(call));
            }
        }
    }

    /// A letter may become due only once the mail has been read, as a request for a seat does.
    pub fn end_closing_if_done(&mut self, is_more_to_come: bool, io: &Io) {
        if self.is_at_rest() && !is_more_to_come || self.closes_at.is_some_and(|due| due <= io.now.uptime) {
            self.closes_at = None;
        }
    }

    pub fn trace(&self) {
        let settled = self.statuses().filter(|status| status.is_settled).count();
        let cut_off = self.statuses().filter(|status| status.is_cut_off).count();
        info!(channels = self.channels.len(), settled, cut_off, "mail");
    }
}

fn time(io: &Io) -> Time {
    Time { uptime: io.now.uptime, date: io.now.date }
}
