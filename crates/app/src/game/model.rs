//! The data of a loaded game, which its features read and change. [`super::Game`] decides when each has its turn.

use std::time::Duration;

use uttt_api::{Code, GameStatus, Problem};
use uttt_protocol::{Digest, PlayerKey, Session, Takeover};

use super::{
    clock::{self, TurnClock},
    context::{GameContext, facts_of},
    copies,
    link_state::LinkState,
    messages::MessageExchange,
    restore, saving,
    screen::Screen,
    status, stop_reason,
    timing::ClockTimer,
};
use crate::{
    device::Device,
    driver::Io,
    saved::{Facts, Metadata, OnDisk, StoredGame, Timestamps},
};

/// A game's card may differ from when it was last asked, and more may have happened.
#[derive(Default)]
pub(crate) struct GameChanges {
    /// It has new entries, or another status.
    pub has_moved_on: bool,
    pub has_new_status: bool,
    /// The rematch has been agreed and saved.
    pub rematch: Option<Digest>,
    /// Another device has taken this key over.
    pub taken_over: Option<(PlayerKey, Takeover)>,
}

pub(super) struct GameModel {
    pub session: Session,
    pub metadata: Metadata,
    pub timestamps: Timestamps,
    pub on_disk: OnDisk,
    /// A reason to stand still that the protocol cannot see.
    pub obstacle: Option<Code>,
    /// While this is the open game.
    pub screen: Option<Screen>,
    pub links: LinkState,
    pub messages: MessageExchange,
    pub clock_timer: ClockTimer,
    /// When to try again a write that failed.
    pub save_at: Option<Duration>,
    pub changes: Option<GameChanges>,
}

impl GameModel {
    pub fn new(stored: StoredGame, device: &Device, io: &mut Io) -> Self {
        let was_delivered = stored.was_delivered();
        let StoredGame { log, pending, mut metadata, timestamps, on_disk } = stored;
        match &mut metadata.clock.stopwatch {
            Some(stopwatch) if log.table().is_local() => {
                stopwatch.forget_time_away(metadata.clock.seconds_used)
            }
            Some(stopwatch) => stopwatch.count_time_away(io.now),
            None => {}
        }
        Self {
            obstacle: restore::obstacle(&log, &metadata, device),
            session: restore::session(log, pending, was_delivered, &metadata, device, io),
            links: copies::first_link_state(&metadata, device, io),
            metadata,
            timestamps,
            on_disk,
            screen: None,
            messages: MessageExchange::default(),
            clock_timer: ClockTimer::default(),
            save_at: None,
            changes: None,
        }
    }

    pub fn id(&self) -> Digest {
        self.session.log().id()
    }

    pub fn is_match(&self) -> bool {
        !self.session.log().table().is_local()
    }

    pub fn is_stopped(&self) -> bool {
        // An ending that has yet to be delivered waits for the seats to be taken back.
        if self.has_stood_down() {
            return self.session.shown().table().ending().is_none();
        }
        self.obstacle.is_some() || self.session.halt().is_some()
    }

    pub fn facts(&self, date: i64) -> Facts<'_> {
        facts_of(&self.session, &self.metadata, self.timestamps, self.is_stopped(), date)
    }

    pub fn context<'a>(&'a self, device: &'a Device, io: &Io) -> GameContext<'a> {
        GameContext {
            facts: self.facts(io.now.date),
            session: &self.session,
            links: &self.links,
            messages: &self.messages,
            device,
            stopped_by: self.stopped_by(device),
            is_shown: self.screen.is_some(),
        }
    }

    pub fn status(&self, device: &Device, io: &Io) -> GameStatus {
        let context = self.context(device, io);
        status::of_loaded(&context, clock::can_claim(&context, io.now), io.now)
    }

    pub fn stopped_by(&self, device: &Device) -> Option<Problem> {
        stop_reason::of(&self.session, &self.metadata, self.obstacle, device)
    }

    pub fn turn_clock(&self, device: &Device, io: &Io) -> Option<TurnClock> {
        self.session.log().header().clock?;
        TurnClock::of(&self.context(device, io), io.now)
    }

    pub fn save(&mut self, along: Option<&StoredGame>, device: &Device, io: &mut Io) -> Result<(), Problem> {
        if let Some(saved) =
            saving::save(&self.context(device, io), self.is_stopped(), &self.on_disk, along, io)?
        {
            let changes = self.changes.get_or_insert_default();
            changes.has_moved_on |= saved.has_acts || saved.has_new_status;
            changes.has_new_status |= saved.has_new_status;
            changes.rematch = saved.rematch.or(changes.rematch);
            self.on_disk.on_written(saved.write);
            self.metadata = saved.metadata;
            self.timestamps = saved.timestamps;
        }
        self.session.saved();
        Ok(())
    }

    /// Whether it has no key to play with, or may not use the one that it has.
    pub fn is_without_seat(&self) -> bool {
        matches!(self.obstacle, Some(Code::SeatLost | Code::SeatsMoved))
    }

    pub fn has_stood_down(&self) -> bool {
        self.obstacle == Some(Code::SeatsMoved)
    }

    pub fn is_called_off(&self) -> bool {
        self.metadata.stopping.standing(self.session.shown().table()).is_some()
    }

    pub fn key(&self) -> Option<PlayerKey> {
        self.metadata.membership.me
    }
}
