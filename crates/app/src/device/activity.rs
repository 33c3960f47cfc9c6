//! Leaving the screen and coming back, and what the phone must do for the app meanwhile.

use std::time::Duration;

use uttt_api::{DeviceNeeds, Event};

use crate::driver::{Config, Io};

/// However soon a paused app stops asking to be kept running, it has this long to post.
const LEAST_TIME_TO_POST: Duration = Duration::from_secs(60);

/// Which matches someone may be about to move in.
#[derive(Clone, Copy)]
pub(crate) struct LiveMatches {
    pub on_screen: bool,
    pub elsewhere: bool,
    /// The open game is one on this phone, and is going on.
    pub is_played_here: bool,
}

pub(crate) struct Activity {
    background_limit: Duration,
    always_reads_mail: bool,
    paused_at: Option<Duration>,
    /// As the shell last heard them. `None` if it must hear them again.
    needs: Option<DeviceNeeds>,
    wants_background_checks: Option<bool>,
}

impl Activity {
    pub fn new(config: &Config) -> Self {
        Self {
            background_limit: config.background_limit,
            always_reads_mail: config.always_reads_mail,
            paused_at: None,
            needs: Some(DeviceNeeds::default()),
            wants_background_checks: None,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    pub fn set_paused(&mut self, is_paused: bool, now: Duration) {
        self.paused_at = is_paused.then(|| self.paused_at.unwrap_or(now));
        // Said again even if unchanged: the system may have refused or ended the service meanwhile.
        self.needs.take_if(|needs| *needs != DeviceNeeds::default());
    }

    /// When the app stops asking to be kept running off screen, if that is still to come.
    pub fn deadline(&self) -> Option<Duration> {
        if !self.needs?.reachable {
            return None;
        }
        Some(self.paused_at? + self.background_limit)
    }

    /// When a paused app lets go of its mailboxes.
    pub fn stops_reading_at(&self) -> Option<Duration> {
        if self.always_reads_mail {
            return None;
        }
        Some(self.paused_at? + self.background_limit.max(LEAST_TIME_TO_POST))
    }

    pub fn update_background_checks(&mut self, wanted: bool, io: &mut Io) {
        if self.wants_background_checks.replace(wanted) != Some(wanted) {
            io.emit(Event::BackgroundChecks { wanted });
        }
    }

    /// Whether the app is on screen, or has a reason and the time left to run without it.
    pub fn is_awake(&self, live: LiveMatches, now: Duration) -> bool {
        self.paused_at.is_none_or(|at| (live.on_screen || live.elsewhere) && now < at + self.background_limit)
    }

    pub fn update_needs(&mut self, live: LiveMatches, is_discovering: bool, io: &mut Io) {
        let needs = DeviceNeeds {
            multicast: is_discovering,
            screen_on: live.on_screen || live.is_played_here,
            reachable: (live.on_screen || self.is_paused()) && self.is_awake(live, io.now.uptime),
        };
        if self.needs.replace(needs) != Some(needs) {
            io.emit(Event::Device { needs });
        }
    }
}
