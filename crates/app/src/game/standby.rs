//! The little that is kept of a waiting match while it is not loaded.

use std::time::Duration;

use uttt_api::Delivery;
use uttt_mail::{ChannelId, ChannelPlan};
use uttt_protocol::{Log, PlayerKey};
use uttt_sorted::SortedMap;
use uttt_store::{GameRow, Status};

use super::{channel::MatchChannel, letters, mail, model::GameModel, status, timing};
use crate::{
    device::Device,
    driver::{Io, LinkSupport},
    saved::{Metadata, Phase, parse},
};

pub(crate) struct Standby {
    pub channel: Option<(ChannelId, ChannelPlan)>,
    /// The counter of the last letter read from each writer.
    pub letters_read: SortedMap<PlayerKey, u64>,
    /// Whether it has to record that a mailbox has taken its letter.
    pub awaits_posting: bool,
    /// Whether it goes by post, and waits for someone else.
    pub awaits_mail: bool,
    /// Whether it is in play, with a clock.
    pub is_timed: bool,
    /// Whether it is a lobby that is meant for one opponent.
    pub is_challenge: bool,
    /// Whether it is to have turns at being loaded, for its links.
    pub wants_turn: bool,
    /// When it must be loaded, whatever the mail brings.
    pub wakes_at: Option<Duration>,
}

impl Standby {
    pub(super) fn of_loaded(game: &GameModel, device: &Device, io: &Io) -> Self {
        let context = game.context(device, io);
        let facts = &context.facts;
        let clock_due = timing::deadline(&context, io.now);
        Self {
            channel: mail::plan(game, device, io),
            letters_read: letters_read(&game.metadata),
            awaits_posting: status::delivery(facts) == Delivery::Saved,
            awaits_mail: letters::are_awaited(&context),
            is_timed: facts.phase == Phase::Playing && facts.log.header().clock.is_some(),
            is_challenge: facts.challenged().is_some(),
            wants_turn: facts.phase.is_waiting() && device.config.links != LinkSupport::None,
            wakes_at: game.save_at.into_iter().chain(clock_due).min(),
        }
    }

    /// From the stored row alone, with no replay. That cannot tell what there is to post, so the match must be
    /// loaded once its mail has been read. `None` if the row is damaged.
    pub fn of_row(row: &GameRow, device: &Device) -> Option<Self> {
        let metadata: Metadata = parse(&row.metadata)?;
        let start = Log::new(parse(&row.header)?).ok()?;
        let channel = MatchChannel::of(&start, &metadata, false, device).map(|channel| {
            let id = channel.id;
            let mut plan = channel.channel_plan(&start, metadata.membership.me, None);
            plan.members.extend(metadata.mail.writers.iter().map(|(key, writer)| (*key, writer.author)));
            plan.members.retain(|key, _| Some(*key) != metadata.membership.me);
            let players = usize::from(start.header().settings.players());
            plan.is_open = row.status == Status::Lobby || plan.members.len() + 1 < players;
            (id, plan)
        });
        let is_in_play = matches!(row.status, Status::Lobby | Status::Unfinished);
        let is_timed = is_in_play && start.header().clock.is_some();
        Some(Self {
            letters_read: letters_read(&metadata),
            awaits_posting: false,
            awaits_mail: channel.is_some() && !metadata.flags.delivered,
            is_timed,
            is_challenge: is_in_play && metadata.membership.challenged.is_some(),
            wants_turn: true,
            wakes_at: (is_in_play && start.header().has_live_clock() || row.status == Status::Lobby)
                .then_some(Duration::ZERO),
            channel,
        })
    }
}

fn letters_read(metadata: &Metadata) -> SortedMap<PlayerKey, u64> {
    metadata.mail.writers.iter().map(|(key, writer)| (*key, writer.counter)).collect()
}
