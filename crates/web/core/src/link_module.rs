//! The core's end of `uttt-web-link`, which is loaded when the network starts.

use std::time::Duration;

use tokio::sync::mpsc;
use uttt_address::{Multiaddr, Route};
use uttt_api::{Code, Event};
use uttt_app::{Input, NetEvent, Plan};
use uttt_protocol::{Identity, PlayerKey};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{emit, inputs::InputSender, scope};

#[wasm_bindgen]
extern "C" {
    type PhoneDialler;

    /// In `core.js`.
    #[wasm_bindgen(catch, js_name = startLink)]
    async fn start_link(
        address: &str,
        seed: Vec<u8>,
        silence_ms: u32,
        listener: &JsValue,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method)]
    fn want(this: &PhoneDialler, peers: &[u8]);

    #[wasm_bindgen(method)]
    fn wake(this: &PhoneDialler);

    #[wasm_bindgen(method)]
    fn send(this: &PhoneDialler, to: &[u8], message: &[u8]);

    #[wasm_bindgen(method)]
    fn free(this: &PhoneDialler);
}

type Command = Box<dyn FnOnce(&PhoneDialler)>;

/// Commands wait, in order, until the module has loaded. Dropping this ends the link.
pub(crate) struct LinkModule(mpsc::UnboundedSender<Command>);

impl LinkModule {
    pub fn start(identity: &Identity, silence: Duration, sender: InputSender) -> Self {
        let (commands, mut waiting) = mpsc::unbounded_channel::<Command>();
        let seed = identity.seed().to_vec();
        let location = scope().location();
        let address = format!("/dns/{}/tcp/{}/x-parity-ws/%2Flink", location.hostname(), location.port());
        let owner = commands.downgrade();
        let listener = Closure::<dyn Fn(String, Vec<u8>, Vec<u8>)>::new(move |what: String, peer, bytes| {
            // A link that has been dropped for one with another key has nothing more to say.
            if owner.strong_count() > 0
                && let Some(event) = event(&what, peer, bytes)
            {
                sender.send(Input::Net(event));
            }
        });
        spawn_local(async move {
            let started =
                start_link(&address, seed, silence.as_millis() as u32, &listener.into_js_value()).await;
            let Ok(loaded) = started.map(PhoneDialler::unchecked_from_js) else {
                return emit(&Event::Problem { problem: Code::PartMissing.into() });
            };
            while let Some(command) = waiting.recv().await {
                command(&loaded);
            }
            loaded.free();
        });
        Self(commands)
    }

    /// Of those to be dialled, only one at the page's own address can be reached.
    pub fn follow(&self, plan: &Plan) {
        let page_host = scope().location().hostname().parse().ok();
        let is_there = |address: &Multiaddr| page_host.is_some() && uttt_address::ip(address) == page_host;
        let wanted = plan.dial.iter().filter(|(_, addresses)| addresses.iter().any(is_there));
        let peers: Vec<u8> = wanted.flat_map(|(peer, _)| peer.0).collect();
        self.command(move |link| link.want(&peers));
    }

    pub fn wake(&self) {
        self.command(PhoneDialler::wake);
    }

    pub fn send(&self, to: PlayerKey, message: Vec<u8>) {
        self.command(move |link| link.send(&to.0, &message));
    }

    /// It is dropped if the module could not be loaded, which the player has been told.
    fn command(&self, command: impl FnOnce(&PhoneDialler) + 'static) {
        drop(self.0.send(Box::new(command)));
    }
}

fn event(what: &str, peer: Vec<u8>, bytes: Vec<u8>) -> Option<NetEvent> {
    let peer = PlayerKey(peer.try_into().ok()?);
    match what {
        "linked" => Some(NetEvent::Linked(peer, Route::default())),
        "unlinked" => Some(NetEvent::Unlinked(peer)),
        "incompatible" => Some(NetEvent::Incompatible(peer)),
        "message" => Some(NetEvent::Message(peer, bytes)),
        _ => None,
    }
}
