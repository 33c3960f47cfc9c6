//! The WebSockets to mailboxes. `core.js` passes their calls to the page.

use gloo_events::EventListener;
use uttt_app::Input;
use uttt_mail::{MAX_FRAME_BYTES, SocketCall, SocketEvent, SocketId};
use uttt_sorted::SortedMap;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, WebSocket};

use crate::inputs::InputSender;

struct Socket {
    inner: WebSocket,
    _listeners: [EventListener; 3],
}

impl Drop for Socket {
    fn drop(&mut self) {
        // It fails only for a code or a reason, and this gives neither.
        drop(self.inner.close());
    }
}

pub(crate) struct Mailboxes {
    sender: InputSender,
    sockets: SortedMap<SocketId, Socket>,
}

impl Mailboxes {
    pub fn new(sender: InputSender) -> Self {
        Self { sender, sockets: SortedMap::new() }
    }

    pub fn carry_out(&mut self, call: SocketCall) {
        match call {
            SocketCall::Open(id, mailbox) => {
                self.sockets.retain(|_, socket| socket.inner.ready_state() != WebSocket::CLOSED);
                match WebSocket::new(mailbox.as_str()) {
                    Ok(socket) => drop(self.sockets.insert(id, self.listen(id, socket))),
                    Err(_) => self.sender.send(Input::Socket(id, SocketEvent::Closed)),
                }
            }
            SocketCall::Send(id, text) => {
                if self.sockets.get(&id).is_some_and(|socket| socket.inner.send_with_str(&text).is_err()) {
                    self.sockets.remove(&id);
                    self.sender.send(Input::Socket(id, SocketEvent::Closed));
                }
            }
            SocketCall::Close(id) => drop(self.sockets.remove(&id)),
        }
    }

    fn listen(&self, id: SocketId, inner: WebSocket) -> Socket {
        let tell = |name: &'static str, read: fn(&web_sys::Event) -> Option<SocketEvent>| {
            let sender = self.sender.clone();
            EventListener::new(&inner, name, move |event| {
                if let Some(event) = read(event) {
                    sender.send(Input::Socket(id, event));
                }
            })
        };
        let listeners = [
            tell("open", |event| Some(SocketEvent::Opened { date: date_of(event) })),
            tell("message", text_of),
            tell("close", |_| Some(SocketEvent::Closed)),
        ];
        Socket { inner, _listeners: listeners }
    }
}

fn text_of(event: &web_sys::Event) -> Option<SocketEvent> {
    let text: js_sys::JsString = event.unchecked_ref::<MessageEvent>().data().dyn_into().ok()?;
    (text.length() as usize <= MAX_FRAME_BYTES).then(|| SocketEvent::Text(text.into()))
}

/// `shell.js` passes the site's date with the opening, since a page may not read the mailbox's.
fn date_of(event: &web_sys::Event) -> Option<i64> {
    let seconds = event.dyn_ref::<MessageEvent>()?.data().as_f64()?;
    seconds.is_finite().then_some(seconds as i64)
}
