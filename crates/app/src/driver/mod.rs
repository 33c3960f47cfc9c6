//! What a driver and the core say to each other.

use std::{collections::BTreeSet, net::SocketAddr, path::PathBuf, time::Duration};

use uttt_address::{Multiaddr, PeerId, Route};
use uttt_api::{Event, Problem};
use uttt_mail::{SocketCall, SocketEvent, SocketId};
use uttt_protocol::{Identity, PlayerKey};

use crate::{
    job::{Answer, JobId, Question},
    online::{OnlineConfig, site_address},
    plan::Plan,
    reading::{ReadGames, Records},
    requests::Call,
};

/// A [`Config::computer_pace`] for pages.
pub const COMPUTER_PACE: Duration = Duration::from_millis(450);

#[derive(Clone, Debug)]
pub struct Config {
    /// Where the player is told that games are saved. It is empty in a browser.
    pub data_dir: PathBuf,
    /// Takes the place of the online preferences. If it names anything, every match is online.
    pub online: Option<OnlineConfig>,
    /// Whether matches that are unfinished or undelivered start the network by themselves.
    pub connects_unasked: bool,
    pub links: LinkSupport,
    /// Whether the driver has the web bundle, to serve to friends nearby.
    pub serves_site: bool,
    /// Where that bundle is published. Online invites are links to it.
    pub site: Option<String>,
    /// Whether mail is only read, and from few mailboxes, as a closed app does.
    pub is_background_check: bool,
    /// Whether the shell can look at the mail while the app is closed, and so wants [`Event::BackgroundChecks`].
    pub schedules_background_checks: bool,
    /// Whether a game on one phone asks for the screen to stay on. Programs on a pipe expect no such event.
    pub has_screen: bool,
    /// A link that is silent for this long is dropped.
    pub silence: Duration,
    /// How long after a pause the app asks to be kept reachable.
    pub background_limit: Duration,
    /// The computer takes at least this long over a move, so that a person can follow.
    pub computer_pace: Duration,
}

/// Which links the driver can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkSupport {
    Any,
    /// A browser's, to the phone that served its page. Nobody can dial it.
    ToSiteHost,
    /// Matches go only by post.
    None,
}

/// A server of the web bundle. It passes its WebSockets on to this device's own listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteServer {
    /// The server takes the same IP address.
    pub listener: SocketAddr,
    /// The port that it had before, or 0. A browser keeps its seat under that port.
    pub port: u16,
}

impl Config {
    pub fn new(data_dir: PathBuf) -> Self {
        Self {
            data_dir,
            online: None,
            connects_unasked: true,
            links: LinkSupport::Any,
            serves_site: false,
            site: option_env!("UTTT_SITE").and_then(site_address),
            is_background_check: false,
            schedules_background_checks: false,
            has_screen: false,
            silence: Duration::from_secs(5),
            background_limit: Duration::from_secs(15 * 60),
            computer_pace: Duration::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// Since the device was started, or failing that the app. It counts sleep and never goes back.
    /// Deadlines are in it.
    pub uptime: Duration,
    /// Seconds since 1970, by a clock that the player can set.
    pub date: i64,
}

pub enum Input {
    Call(Call),
    Net(NetEvent),
    /// The port that the server of [`Effect::ServeSite`] has got, if it has started.
    ServingSite(Option<u16>),
    Socket(SocketId, SocketEvent),
    Answer(JobId, Answer),
    /// How many of the games of an [`Effect::Read`] are ready.
    Reading {
        job: JobId,
        done: u32,
        total: u32,
    },
    Read(JobId, Result<ReadGames, Problem>),
    /// The app is being closed. It is busy until what is due has been posted, or for a few seconds.
    Close,
    /// The deadline has come.
    Tick,
}

#[derive(Debug)]
pub enum NetEvent {
    Started(Result<(), Problem>),
    /// `bound` is what was asked for, with the ports it got; `addresses` are for others to dial.
    Listening {
        bound: Vec<Multiaddr>,
        addresses: Vec<Multiaddr>,
    },
    /// `circuits` are where others can dial this device through relays.
    Relays {
        circuits: Vec<Multiaddr>,
        reached: BTreeSet<PeerId>,
    },
    /// Whether mobile data is this device's only network. It comes on a change, just before `Listening`.
    OnlyMobileData(bool),
    /// Kademlia servers that have answered lately, in the network that `bootstrap` leads into.
    Servers {
        bootstrap: Vec<Multiaddr>,
        met: Vec<Multiaddr>,
    },
    /// By this device's clock, a relay's reservation had expired when it was granted.
    ClockWrong,
    /// Comes again whenever the link in use changes, since messages may have been lost.
    Linked(PlayerKey, Route),
    Unlinked(PlayerKey),
    /// The peer was reached, but does not speak our protocol.
    Incompatible(PlayerKey),
    Message(PlayerKey, Vec<u8>),
}

/// Whatever an effect depends on has been written to storage before it comes out.
pub enum Effect {
    Emit(Event),
    /// Open the sockets, on the ports of `bound_before` where possible, and answer with [`NetEvent::Started`].
    StartNetwork {
        identity: Box<Identity>,
        bound_before: Vec<Multiaddr>,
    },
    Follow(Plan),
    /// Stop any such server. Start this one, and answer with [`Input::ServingSite`].
    ServeSite(Option<SiteServer>),
    /// The device has slept: listen, discover and dial again at once.
    Wake,
    /// The peer has just been heard from by post: dial it again at once.
    Redial(PlayerKey),
    Send(PlayerKey, Vec<u8>),
    /// For a mailbox. Answer with [`Input::Socket`].
    Socket(SocketCall),
    /// Answer with [`Input::Answer`].
    Think(JobId, Question),
    /// Its answer is no longer wanted, and would be ignored.
    StopThinking(JobId),
    /// Call [`Records::read`] away from the core and the engine, and answer with [`Input::Read`].
    Read(JobId, Records),
    /// Emit [`Event::ConnectionReport`], with what has been traced lately.
    Report,
}
