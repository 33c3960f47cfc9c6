//! What a driver and the core say to each other.

mod call;
mod config;
mod io;
pub(crate) mod job;
mod online;
mod plan;
mod records;
mod time_zone;

use std::{net::SocketAddr, time::Duration};

use uttt_address::{Multiaddr, PeerId, Route};
use uttt_api::{Event, Problem};
use uttt_mail::{SocketCall, SocketEvent, SocketId};
use uttt_protocol::{Identity, PlayerKey};
use uttt_sorted::SortedSet;

pub use self::{
    call::Call,
    config::{COMPUTER_PACE, Config, LinkSupport},
    job::{Answer, JobId, Question},
    online::{OnlineConfig, node_address, site_address},
    plan::Plan,
    records::{ReadGames, Records},
    time_zone::TimeZone,
};
pub(crate) use self::{
    call::{Handled, NotDone, bad_request},
    io::{Io, json},
    online::{CIRCUITS_IN_INVITE, for_invite, worth_keeping},
    records::ReadGame,
    time_zone::LocalMoment,
};

/// A server of the site, for friends nearby. It passes its WebSockets on to this device's own listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteServer {
    /// The server takes the same IP address.
    pub listener: SocketAddr,
    /// The port that it had before, or 0. A browser keeps its seat under that port.
    pub port: u16,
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
    /// A browser has opened a link through that server.
    BrowserLinked,
    Socket(SocketId, SocketEvent),
    Answer(JobId, Answer),
    /// How many of the games of an [`Effect::Read`] are ready.
    Reading {
        job: JobId,
        done: u32,
        total: u32,
    },
    Read(JobId, Result<ReadGames, Problem>),
    /// The device has a network again, after having none.
    Online,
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
        reached: SortedSet<PeerId>,
    },
    /// Whether mobile data is this device's only network. It comes on a change, just before `Listening`.
    OnlyMobileData(bool),
    /// Where a browser nearby would reach this device by TCP. It comes on a change, just before `Listening`.
    LocalListener(Option<SocketAddr>),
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
    /// If they are open under another identity, close them first, and pass on nothing more from them.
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
    /// On each link that the peer has, and not only the newest, since they may lead to different devices.
    SendToEveryCopy(PlayerKey, Vec<u8>),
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
