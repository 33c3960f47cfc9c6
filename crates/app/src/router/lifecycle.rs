//! Leaving the screen and coming back, and what the phone must do for the app meanwhile.

use tokio::time::Instant;
use uttt_api::{DeviceNeeds, Event, Problem};

use super::Router;

impl Router {
    pub(super) async fn pause(&mut self) -> Result<(), Problem> {
        self.paused_at.get_or_insert_with(Instant::now);
        self.on_pause_or_resume();
        self.flush().await?;
        self.events.emit(Event::Flushed);
        Ok(())
    }

    pub(super) fn resume(&mut self) {
        self.paused_at = None;
        self.on_pause_or_resume();
        if let Some(network) = &self.network {
            network.net.wake();
        }
    }

    fn on_pause_or_resume(&mut self) {
        self.surroundings.send_modify(|surroundings| surroundings.is_paused = self.paused_at.is_some());
        // Said again even if unchanged: the system may have refused or ended the service meanwhile.
        self.needs.take_if(|needs| *needs != DeviceNeeds::default());
    }

    /// When the app stops asking to be kept running off screen, if that is still to come.
    pub(super) fn background_ends(&self) -> Option<Instant> {
        self.paused_at
            .map(|at| at + self.config.background_limit)
            .filter(|_| self.needs.is_some_and(|needs| needs.reachable))
    }

    /// Whether the app is on screen, or has a reason and the time left to run without it.
    pub(super) fn is_awake(&self) -> bool {
        self.paused_at.is_none_or(|at| self.has_live_match() && at.elapsed() < self.config.background_limit)
    }

    pub(super) fn update_needs(&mut self) {
        let needs = DeviceNeeds {
            multicast: self.network.as_ref().is_some_and(|network| network.is_discovering()),
            screen_on: self.has_live_match(),
            reachable: self.has_live_match() && self.is_awake(),
        };
        if self.needs.replace(needs) != Some(needs) {
            self.events.emit(Event::Device { needs });
        }
    }

    fn has_live_match(&self) -> bool {
        self.open_handle().is_ok_and(|game| game.standing.is_live)
    }
}
