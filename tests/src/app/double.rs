use std::time::Duration;

use uttt_net::{Config, Event, Multiaddr, Net, PeerId, Plan};
use uttt_protocol::{
    Digest, Fault, Identity, Invite,
    wire::{self, LobbyMessage, MatchMessage, Message},
};

use super::LOOPBACK;
use crate::wait::within;

/// A peer on loopback that says whatever the test tells it to.
pub struct Double {
    pub identity: Identity,
    pub addresses: Vec<Multiaddr>,
    net: Net,
    /// The peer that was linked last.
    other: Option<PeerId>,
}

impl Double {
    pub async fn start(seed: u8) -> Self {
        Self::speaking(wire::PROTOCOL, seed).await
    }

    pub async fn speaking(protocol: &'static str, seed: u8) -> Self {
        let identity = Identity::from_seed([seed; 32]);
        let config = Config {
            keypair: identity.keypair(),
            protocol,
            max_message_bytes: wire::MAX_MESSAGE_BYTES,
            farewell: |_| Vec::new(),
            listen: vec![LOOPBACK[1].parse().unwrap()],
            bound_before: Vec::new(),
            silence: Duration::from_secs(5),
        };
        let mut net = Net::start(config).unwrap();
        loop {
            if let Some(Event::Listening { addresses, .. }) = net.next_event().await {
                return Self { identity, addresses, net, other: None };
            }
        }
    }

    /// Returns once it is linked to the invite's host.
    pub async fn dial(&mut self, invite: &Invite) {
        let dial = [(invite.host.peer_id().unwrap(), invite.addresses.clone())].into();
        self.net.follow(Plan { dial, ..Plan::default() });
        within("a link", async {
            while self.other.is_none() {
                self.next().await;
            }
        })
        .await;
    }

    pub fn send_bytes(&self, bytes: Vec<u8>) {
        self.net.sender().send(self.other.unwrap(), bytes);
    }

    pub fn send_lobby(&self, message: LobbyMessage) {
        self.send_bytes(Message::Lobby(message).encode());
    }

    pub fn send(&self, id: Digest, body: MatchMessage) {
        self.send_bytes(Message::Match { id, body }.encode());
    }

    /// Reads up to the next message that `pick` takes.
    pub async fn expect<T>(&mut self, what: &str, mut pick: impl FnMut(Message) -> Option<T>) -> T {
        let search = async {
            loop {
                if let Some(picked) = self.next().await.and_then(&mut pick) {
                    return picked;
                }
            }
        };
        within(what, search).await
    }

    pub async fn refusal(&mut self) -> Fault {
        self.expect("a refusal", |message| match message {
            Message::Match { body: MatchMessage::Refused { reason }, .. }
            | Message::Lobby(LobbyMessage::Rejected { reason }) => Some(reason),
            _ => None,
        })
        .await
    }

    /// Returns once the other side has dropped the link.
    pub async fn dropped(&mut self) {
        within("the link to be dropped", async {
            while self.other.is_some() {
                self.next().await;
            }
        })
        .await;
    }

    async fn next(&mut self) -> Option<Message> {
        match self.net.next_event().await.unwrap() {
            Event::Linked { peer, .. } => self.other = Some(peer),
            Event::Unlinked(_) => self.other = None,
            Event::Message(_, bytes) => return Some(Message::decode(&bytes).unwrap()),
            _ => {}
        }
        None
    }
}
