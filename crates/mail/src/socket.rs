//! What a driver does for the mail: it opens WebSockets, and moves their text.

use uttt_protocol::Mailbox;

/// A driver may close a socket that sends more at once. Our own events are under 5 KB.
pub const MAX_FRAME_BYTES: usize = 128 << 10;

/// Each is used once, so late news of an old socket is not taken for a new one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId(pub u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketCall {
    Open(SocketId, Mailbox),
    Send(SocketId, String),
    Close(SocketId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SocketEvent {
    /// `date` is the server's own, in seconds since 1970, if its answer had one.
    Opened {
        date: Option<i64>,
    },
    Text(String),
    /// Also for one that never opened.
    Closed,
    /// It did not open, because the server's certificate cannot be trusted.
    BadCertificate,
    /// It did not open, because the server's certificate is not valid on this device's date.
    WrongDate,
}

/// The calls that a driver has yet to make.
#[derive(Default)]
pub(crate) struct Sockets {
    last: u64,
    pub calls: std::collections::VecDeque<SocketCall>,
}

impl Sockets {
    pub fn open(&mut self, mailbox: &Mailbox) -> SocketId {
        self.last += 1;
        self.calls.push_back(SocketCall::Open(SocketId(self.last), mailbox.clone()));
        SocketId(self.last)
    }

    pub fn send(&mut self, socket: SocketId, text: String) {
        self.calls.push_back(SocketCall::Send(socket, text));
    }

    pub fn close(&mut self, socket: SocketId) {
        self.calls.push_back(SocketCall::Close(socket));
    }
}
