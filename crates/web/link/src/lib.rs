//! The one link that a browser can have: libp2p over a WebSocket, to the phone that served its page.
//! It is a module of its own, so that visitors to a site need not download it. Peers are their keys' bytes.
//!
//! This crate is internal: its items may change in any release.
#![cfg(target_arch = "wasm32")]

use std::{cell::RefCell, collections::BTreeSet, future::poll_fn, rc::Rc, time::Duration};

use futures::future::{AbortHandle, Abortable};
use js_sys::{Function, Uint8Array};
use libp2p_core::{
    Endpoint, Multiaddr, Transport,
    muxing::StreamMuxerExt,
    transport::{DialOpts, PortUse},
    upgrade::Version,
};
use multistream_select::{NegotiationError, dialer_select_proto};
use n0_future::time::timeout;
use tokio::sync::{Notify, mpsc};
use uttt_link::{Limits, Violation};
use uttt_protocol::{Fault, Identity, PlayerKey, wire};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

const QUEUED_MESSAGES: usize = 256;
/// The wait grows by this with each dial that fails.
const REDIAL_STEP: Duration = Duration::from_millis(250);
const LONGEST_REDIAL: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Shared {
    /// Those who may be the page's host.
    wanted: RefCell<BTreeSet<PlayerKey>>,
    linked: RefCell<Option<(PlayerKey, mpsc::Sender<Vec<u8>>)>>,
    woken: Notify,
}

#[wasm_bindgen]
pub struct PhoneDialler {
    shared: Rc<Shared>,
    task: AbortHandle,
}

#[wasm_bindgen]
impl PhoneDialler {
    /// `listener` is called with `linked`, `unlinked`, `incompatible` or `message`, the peer, and any bytes.
    pub fn start(address: &str, seed: &[u8], silence_ms: u32, listener: Function) -> Result<Self, JsError> {
        let shared = Rc::default();
        let dial_loop = DialLoop {
            shared: Rc::clone(&shared),
            address: address.parse()?,
            identity: Identity::from_seed(seed.try_into()?),
            silence: Duration::from_millis(silence_ms.into()),
            listener,
        };
        let (task, aborted) = AbortHandle::new_pair();
        spawn_local(async { Abortable::new(dial_loop.run(), aborted).await.unwrap_or_default() });
        Ok(Self { shared, task })
    }

    /// Keeps a link to whichever of these peers is at the address.
    pub fn want(&self, peers: &[u8]) {
        let wanted: BTreeSet<PlayerKey> = peers.as_chunks().0.iter().copied().map(PlayerKey).collect();
        self.shared.linked.borrow_mut().take_if(|(peer, _)| !wanted.contains(peer));
        if self.shared.wanted.replace(wanted.clone()) != wanted {
            self.wake();
        }
    }

    pub fn wake(&self) {
        self.shared.woken.notify_one();
    }

    /// Without a link, the message is dropped. A peer that does not read loses its link.
    pub fn send(&self, to: &[u8], message: Vec<u8>) {
        self.shared
            .linked
            .borrow_mut()
            .take_if(|(peer, outbox)| peer.0 == to && outbox.try_send(message).is_err());
    }
}

impl Drop for PhoneDialler {
    fn drop(&mut self) {
        self.task.abort();
    }
}

struct DialLoop {
    shared: Rc<Shared>,
    address: Multiaddr,
    identity: Identity,
    silence: Duration,
    listener: Function,
}

impl DialLoop {
    async fn run(self) {
        let mut wait = Duration::ZERO;
        loop {
            if self.shared.wanted.borrow().is_empty() {
                self.shared.woken.notified().await;
                continue;
            }
            let has_linked = self.link().await.is_some();
            wait = if has_linked { REDIAL_STEP } else { LONGEST_REDIAL.min(wait + REDIAL_STEP) };
            drop(timeout(wait, self.shared.woken.notified()).await);
        }
    }

    /// Lasts as long as the link does. `None` if there was none.
    async fn link(&self) -> Option<()> {
        let mut transport = libp2p_websocket_websys::Transport::default()
            .upgrade(Version::V1Lazy)
            .authenticate(libp2p_noise::Config::new(&self.identity.keypair()).ok()?)
            .multiplex(libp2p_yamux::Config::default());
        let options = DialOpts { role: Endpoint::Dialer, port_use: PortUse::New };
        // A socket that is refused never wakes its reader.
        let dialling = timeout(self.silence, transport.dial(self.address.clone(), options).ok()?);
        let (peer, mut muxer) = dialling.await.ok()?.ok()?;
        let peer = PlayerKey::of_peer(&peer).filter(|peer| self.shared.wanted.borrow().contains(peer))?;
        let stream = poll_fn(|context| muxer.poll_outbound_unpin(context)).await.ok()?;

        // The connection moves only while it is polled. The streams that the phone opens are of no use here.
        let connection =
            async { while poll_fn(|context| muxer.poll_inbound_unpin(context)).await.is_ok() {} };
        let mut has_linked = false;
        let carrying = async {
            match timeout(self.silence, dialer_select_proto(stream, [wire::PROTOCOL], Version::V1)).await {
                Ok(Ok((_, stream))) => {
                    has_linked = true;
                    self.carry(peer, stream).await;
                }
                Ok(Err(NegotiationError::Failed)) => self.tell("incompatible", peer, &[]),
                Ok(Err(_)) | Err(_) => {}
            }
        };
        tokio::select! {
            () = connection => {}
            () = carrying => {}
        }
        self.shared.linked.take();
        has_linked.then(|| self.tell("unlinked", peer, &[]))
    }

    async fn carry(&self, peer: PlayerKey, stream: impl futures::AsyncRead + futures::AsyncWrite) {
        let (outbox, outgoing) = mpsc::channel(QUEUED_MESSAGES);
        self.shared.linked.replace(Some((peer, outbox)));
        self.tell("linked", peer, &[]);
        let limits = Limits { max_message_bytes: wire::MAX_MESSAGE_BYTES, silence: self.silence, farewell };
        uttt_link::run(stream, limits, outgoing, async |bytes| self.tell("message", peer, &bytes)).await;
    }

    fn tell(&self, what: &str, peer: PlayerKey, bytes: &[u8]) {
        let [peer, bytes] = [&peer.0, bytes].map(Uint8Array::from);
        self.listener.call3(&JsValue::NULL, &what.into(), &peer, &bytes).unwrap_throw();
    }
}

fn farewell(violation: Violation) -> Vec<u8> {
    wire::rejection(if violation == Violation::TooLarge { Fault::TooLarge } else { Fault::TooFast })
}
