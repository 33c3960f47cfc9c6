//! The WebSockets to mailboxes. They carry text, and know nothing of what it says.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures::{Sink, SinkExt, Stream, StreamExt};
use tokio::{
    runtime::Handle,
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::timeout,
};
use tokio_tungstenite::tungstenite::{Error, Message};
use uttt_app::Input;
use uttt_mail::{SocketCall, SocketEvent, SocketId};
use uttt_protocol::Mailbox;

use crate::{
    connect,
    inbox::{Arrival, Queue},
};

/// Past this, a socket is not read until the core has caught up.
const QUEUED_FRAMES: usize = 16;
const SEND_TIMEOUT: Duration = Duration::from_secs(60);
/// For sending what is left when a socket is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

pub(crate) struct Sockets {
    runtime: Handle,
    queue: Queue,
    /// Dropping one closes its socket.
    outboxes: BTreeMap<SocketId, mpsc::UnboundedSender<String>>,
    tasks: JoinSet<()>,
}

impl Sockets {
    pub fn new(runtime: Handle, queue: Queue) -> Self {
        Self { runtime, queue, outboxes: BTreeMap::new(), tasks: JoinSet::new() }
    }

    pub fn carry_out(&mut self, call: SocketCall) {
        match call {
            SocketCall::Open(id, mailbox) => self.open(id, mailbox),
            SocketCall::Send(id, text) => {
                if self.outboxes.get(&id).is_none_or(|outbox| outbox.send(text).is_err()) {
                    tracing::trace!("a socket has closed, as the core is about to hear");
                }
            }
            SocketCall::Close(id) => drop(self.outboxes.remove(&id)),
        }
    }

    fn open(&mut self, id: SocketId, mailbox: Mailbox) {
        while self.tasks.try_join_next().is_some() {}
        self.outboxes.retain(|_, outbox| !outbox.is_closed());
        let (outbox, outgoing) = mpsc::unbounded_channel();
        self.outboxes.insert(id, outbox);
        let reporter =
            Reporter { id, queue: self.queue.clone(), permits: Arc::new(Semaphore::new(QUEUED_FRAMES)) };
        let life = async move {
            let mut end = SocketEvent::Closed;
            if let Err(error) = run_socket(&mailbox, outgoing, &reporter).await {
                tracing::debug!(mailbox = mailbox.as_str(), %error, "a mailbox's socket failed");
                end = connect::failure(&error);
            }
            reporter.queue.push(Arrival::Work(Input::Socket(id, end)));
        };
        self.tasks.spawn_on(life, &self.runtime);
    }

    /// Returns once what has been sent has had a moment to leave.
    pub fn stop(self) {
        let Self { runtime, outboxes, tasks, .. } = self;
        drop(outboxes);
        if runtime.block_on(async { timeout(CLOSE_TIMEOUT, tasks.join_all()).await }).is_err() {
            tracing::debug!("a mailbox's socket did not close in time");
        }
    }
}

struct Reporter {
    id: SocketId,
    queue: Queue,
    permits: Arc<Semaphore>,
}

impl Reporter {
    async fn report(&self, event: SocketEvent) {
        if let Ok(permit) = self.permits.clone().acquire_owned().await {
            self.queue.push(Arrival::Remote(Input::Socket(self.id, event), permit));
        }
    }
}

async fn run_socket(
    mailbox: &Mailbox,
    mut outgoing: mpsc::UnboundedReceiver<String>,
    reporter: &Reporter,
) -> Result<(), Error> {
    let (socket, date) = tokio::select! {
        opened = connect::open(mailbox) => opened?,
        // Nothing is sent on a socket that has not opened.
        None = outgoing.recv() => return Ok(()),
    };
    reporter.report(SocketEvent::Opened { date }).await;
    let (sink, stream) = socket.split();
    tokio::select! {
        outcome = read(stream, reporter) => outcome,
        outcome = write(sink, outgoing) => outcome,
    }
}

async fn read(
    mut stream: impl Stream<Item = Result<Message, Error>> + Unpin,
    reporter: &Reporter,
) -> Result<(), Error> {
    while let Some(message) = stream.next().await {
        if let Message::Text(text) = message? {
            reporter.report(SocketEvent::Text(text.as_str().to_owned())).await;
        }
    }
    Ok(())
}

async fn write(
    mut sink: impl Sink<Message, Error = Error> + Unpin,
    mut outgoing: mpsc::UnboundedReceiver<String>,
) -> Result<(), Error> {
    while let Some(text) = outgoing.recv().await {
        timeout(SEND_TIMEOUT, sink.send(Message::text(text))).await.map_err(std::io::Error::from)??;
    }
    timeout(CLOSE_TIMEOUT, sink.close()).await.unwrap_or(Ok(()))
}
