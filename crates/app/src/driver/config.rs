//! What a driver tells the core about itself, at the launch.

use std::{path::PathBuf, time::Duration};

use super::{
    TimeZone,
    online::{OnlineConfig, site_address},
};

/// A [`Config::computer_pace`] for pages.
pub const COMPUTER_PACE: Duration = Duration::from_millis(450);

#[derive(Clone, Debug)]
pub struct Config {
    /// Where the player is told that games are saved. It is empty in a browser.
    pub data_dir: PathBuf,
    /// Differs once the saved games have been copied, be it back to where they were. `None` if the driver cannot tell.
    pub installation: Option<String>,
    /// Takes the place of the online preferences. If it names anything, every match is online.
    pub online: Option<OnlineConfig>,
    /// Whether matches that are unfinished or undelivered start the network by themselves.
    pub connects_unasked: bool,
    pub links: LinkSupport,
    /// Whether the driver has the site, to serve to friends nearby.
    pub serves_site: bool,
    /// Where the site is published. Online invites are links to it.
    pub site: Option<String>,
    /// Whether mail is only read, and from few mailboxes, as a closed app does.
    pub is_background_check: bool,
    /// Whether the shell can check the mail while the app is closed, and so wants [`uttt_api::Event::BackgroundChecks`].
    pub schedules_background_checks: bool,
    /// A link that is silent for this long is dropped.
    pub silence: Duration,
    /// How long after a pause the app asks to be kept reachable.
    pub background_limit: Duration,
    /// Whether a paused app goes on reading its mail past that limit, as a hidden tab does.
    pub always_reads_mail: bool,
    /// The computer takes at least this long over a move, so that a person can follow.
    pub computer_pace: Duration,
    pub time_zone: TimeZone,
}

/// Which links the driver can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkSupport {
    Any,
    /// A browser's, to the phone that served it the site. Nobody can dial it.
    ToSiteHost,
    /// Matches go only by post.
    None,
}

impl Config {
    pub fn new(data_dir: PathBuf) -> Self {
        Self {
            data_dir,
            installation: None,
            online: None,
            connects_unasked: true,
            links: LinkSupport::Any,
            serves_site: false,
            site: option_env!("UTTT_SITE").and_then(site_address),
            is_background_check: false,
            schedules_background_checks: false,
            silence: Duration::from_secs(5),
            background_limit: Duration::from_secs(15 * 60),
            always_reads_mail: false,
            computer_pace: Duration::ZERO,
            time_zone: TimeZone::UTC,
        }
    }
}
