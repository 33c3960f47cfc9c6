//! This device's mailboxes. Their client is started only once a channel is planned.

use std::time::Duration;

use tracing::info;
use uttt_mail::{
    ChannelId, ChannelPlan, ChannelStatus, MailClient, Mode, Received, SocketEvent, SocketId, Time,
};
use uttt_protocol::{PlayerKey, mail::Letter};
use uttt_sorted::{SortedMap, SortedSet};

use super::keys::Keys;
use crate::driver::{Effect, Io, json};

const RUN: &str = "post";
/// How long an app that is being closed stays for the letters that it has yet to post.
const CLOSING_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) type ChannelPlans = SortedMap<ChannelId, ChannelPlan>;

/// Plans that hold until they are changed, so that the many of them cost nothing at each input.
#[derive(Default)]
pub(crate) struct StandingPlans {
    plans: ChannelPlans,
    changed: SortedSet<ChannelId>,
}

impl StandingPlans {
    pub fn insert(&mut self, channel: ChannelId, plan: ChannelPlan) {
        self.plans.insert(channel, plan);
        self.changed.insert(channel);
    }

    pub fn remove(&mut self, channel: ChannelId) {
        self.plans.remove(&channel);
        self.changed.insert(channel);
    }
}

/// All that is wanted of the mail.
pub(crate) struct MailPlan<'a> {
    /// Those that are stated afresh after each input.
    pub channels: ChannelPlans,
    /// Those of the matches that are not loaded. `None` while no mail is read.
    pub standing: Option<&'a mut StandingPlans>,
    /// The channel that the player is looking at.
    pub on_screen: Option<ChannelId>,
    /// Whether no letter is to be held back for merging.
    pub is_leaving: bool,
}

pub(crate) struct Mailboxes {
    mode: Mode,
    client: Option<MailClient>,
    /// The last run of a client that storage knows of.
    saved_run: u64,
    /// The last plan's `channels`.
    stated: Vec<ChannelId>,
    /// Whether the client has been given the standing plans.
    has_standing: bool,
    closes_at: Option<Duration>,
}

impl Mailboxes {
    pub fn new(mode: Mode) -> Self {
        Self { mode, client: None, saved_run: 0, stated: Vec::new(), has_standing: false, closes_at: None }
    }

    pub fn status(&self, channel: &ChannelId) -> ChannelStatus {
        self.client.as_ref().map(|client| client.status(channel)).unwrap_or_default()
    }

    pub fn letters(&self, channel: ChannelId) -> impl Iterator<Item = (&PlayerKey, &Received)> {
        self.client.iter().flat_map(move |client| client.letters(&channel))
    }

    pub fn own_letter(&self, channel: &ChannelId) -> Option<&Letter> {
        self.client.as_ref()?.own_letter(channel)
    }

    pub fn found_letter(&self, channel: &ChannelId) -> Option<&Letter> {
        self.client.as_ref()?.found_letter(channel)
    }

    /// The date now by the mailboxes' own clocks, if any has given it.
    pub fn mailbox_date(&self, uptime: Duration) -> Option<i64> {
        self.client.as_ref()?.mailbox_date(uptime)
    }

    pub fn is_in_use(&self) -> bool {
        self.statuses().next().is_some()
    }

    /// Whether every channel has been read and written, or cannot be.
    pub fn is_at_rest(&self) -> bool {
        self.statuses().all(|status| status.is_settled || status.is_cut_off)
    }

    pub fn settled_count(&self) -> usize {
        self.statuses().filter(|status| status.is_settled).count()
    }

    fn statuses(&self) -> impl Iterator<Item = &ChannelStatus> {
        self.client.iter().flat_map(MailClient::statuses)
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

    /// Letters from now on count as later than those of the device that a backup came from.
    pub fn begin_new_run(&mut self, io: &Io) {
        if let Some(client) = &mut self.client {
            client.raise_run(run_after(client.run(), io));
        }
    }

    pub fn begin_closing(&mut self, io: &Io) {
        self.closes_at = Some(io.now.uptime + CLOSING_TIMEOUT);
    }

    pub fn is_closing(&self) -> bool {
        self.closes_at.is_some()
    }

    /// The channels that have new letters, or another status than when this was last called.
    pub fn take_changed(&mut self) -> SortedSet<ChannelId> {
        self.client.as_mut().map(MailClient::take_changed).unwrap_or_default()
    }

    pub fn follow(&mut self, plan: MailPlan<'_>, keys: &Keys, io: &mut Io) {
        let has_standing = plan.standing.as_ref().is_some_and(|standing| !standing.plans.is_empty());
        if self.client.is_none()
            && (has_standing || !plan.channels.is_empty())
            && let Some(identity) = keys.main()
        {
            self.saved_run = io.load_value(RUN).unwrap_or_default();
            let run = run_after(self.saved_run, io);
            self.client = Some(MailClient::new(identity.clone(), self.mode, run, io.random_bytes()));
        }
        if let Some(client) = &mut self.client {
            keys.all().for_each(|identity| client.add_identity(identity));
        }
        self.pass_on(plan.channels, plan.standing, io.now.uptime);
        let Some(client) = &mut self.client else { return };
        client.set_on_screen(plan.on_screen);
        client.advance(plan.is_leaving || self.closes_at.is_some(), time(io));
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

    /// Tells the client of every plan that may have changed.
    fn pass_on(&mut self, mut stated: ChannelPlans, standing: Option<&mut StandingPlans>, now: Duration) {
        let Some(client) = &mut self.client else { return };
        let Some(standing) = standing else {
            self.has_standing = false;
            return client.drop_all_channels();
        };
        let mut channels = std::mem::take(&mut standing.changed);
        if !std::mem::replace(&mut self.has_standing, true) {
            channels.extend(standing.plans.keys());
        }
        channels.extend(std::mem::replace(&mut self.stated, stated.keys().copied().collect()));
        channels.extend(stated.keys());
        for channel in channels {
            match standing.plans.get(&channel).cloned().or_else(|| stated.remove(&channel)) {
                Some(plan) => client.set_plan(channel, plan, now),
                None => client.drop_channel(&channel),
            }
        }
    }

    /// A letter may become due only once the mail has been read, as a request for a seat does.
    pub fn end_closing_if_done(&mut self, is_more_to_come: bool, io: &Io) {
        if self.closes_at.is_some_and(|due| due <= io.now.uptime || self.is_at_rest() && !is_more_to_come) {
            self.closes_at = None;
        }
    }

    pub fn trace(&self) {
        let cut_off = self.statuses().filter(|status| status.is_cut_off).count();
        info!(channels = self.statuses().count(), settled = self.settled_count(), cut_off, "mail");
    }
}

/// The date keeps the runs in order on a device that was restored from an old copy.
fn run_after(run: u64, io: &Io) -> u64 {
    run.saturating_add(1).max(io.now.date.try_into().unwrap_or_default())
}

fn time(io: &Io) -> Time {
    Time { uptime: io.now.uptime, date: io.now.date }
}
