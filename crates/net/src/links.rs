//! The open links, and which one each peer's messages take.

use libp2p::{PeerId, Stream, swarm::ConnectionId};
use tokio::sync::mpsc;
use tracing::{debug, trace};
use uttt_link::Limits;

const MAX_LINKS_PER_PEER: usize = 4;
const QUEUED_MESSAGES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LinkId(u64);

pub(crate) enum Report {
    Message(PeerId, Vec<u8>),
    Ended(LinkId),
}

pub(crate) struct Link {
    pub id: LinkId,
    pub peer: PeerId,
    pub connection: ConnectionId,
    /// Whether this side opened it, and so decides when it is no longer needed.
    pub ours: bool,
    /// `None` once the link is closing.
    outbox: Option<mpsc::Sender<Vec<u8>>>,
}

pub(crate) struct Links {
    /// Oldest first.
    links: Vec<Link>,
    next_id: u64,
    limits: Limits,
    reports: mpsc::Sender<Report>,
}

impl Links {
    pub fn new(limits: Limits, reports: mpsc::Sender<Report>) -> Self {
        Self { links: Vec::new(), next_id: 0, limits, reports }
    }

    pub fn add(&mut self, peer: PeerId, connection: ConnectionId, stream: Stream, ours: bool) {
        if self.links.iter().filter(|link| link.peer == peer).count() >= MAX_LINKS_PER_PEER {
            debug!(%peer, "a link is refused: the peer has too many");
            return;
        }
        let id = LinkId(self.next_id);
        self.next_id += 1;
        let (outbox, outgoing) = mpsc::channel(QUEUED_MESSAGES);
        self.links.push(Link { id, peer, connection, ours, outbox: Some(outbox) });
        let limits = self.limits;
        let reports = self.reports.clone();
        tokio::spawn(async move {
            let messages = reports.clone();
            let deliver = async move |message| drop(messages.send(Report::Message(peer, message)).await);
            let reason = uttt_link::run(stream, limits, outgoing, deliver).await;
            debug!(%peer, %reason, "a link ended");
            if reports.send(Report::Ended(id)).await.is_err() {
                trace!("the network stopped before its link");
            }
        });
    }

    pub fn remove(&mut self, id: LinkId) -> Option<Link> {
        let index = self.links.iter().position(|link| link.id == id)?;
        Some(self.links.remove(index))
    }

    /// The link that messages to `peer` take: the newest, since an older one may be dead or worse.
    pub fn in_use(&self, peer: &PeerId) -> Option<&Link> {
        self.links.iter().rfind(|link| link.peer == *peer && link.outbox.is_some())
    }

    pub fn send(&mut self, peer: PeerId, message: Vec<u8>) {
        if let Some(link) = self.in_use(&peer) {
            self.send_on(link.id, message);
        }
    }

    pub fn send_on_every_link(&mut self, peer: PeerId, message: &[u8]) {
        let ids: Vec<LinkId> =
            self.links.iter().filter(|link| link.peer == peer).map(|link| link.id).collect();
        for id in ids {
            self.send_on(id, message.to_vec());
        }
    }

    fn send_on(&mut self, id: LinkId, message: Vec<u8>) {
        let outbox = self.links.iter().find(|link| link.id == id).and_then(|link| link.outbox.as_ref());
        // A peer that does not read loses its link, not our memory.
        if outbox.is_some_and(|outbox| outbox.try_send(message).is_err()) {
            self.close("the peer does not read", |link| link.id == id);
        }
    }

    /// Lets these links deliver what they hold, and end.
    pub fn close(&mut self, reason: &str, which: impl Fn(&Link) -> bool) {
        for link in self.links.iter_mut().filter(|link| link.outbox.is_some() && which(link)) {
            debug!(peer = %link.peer, reason, "closing a link");
            link.outbox = None;
        }
    }

    pub fn uses(&self, connection: ConnectionId) -> bool {
        self.links.iter().any(|link| link.connection == connection)
    }

    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }
}
