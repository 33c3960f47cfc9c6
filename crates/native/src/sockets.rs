//! The WebSockets to mailboxes. They carry text, and know nothing of what it says.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
    time::{Duration, SystemTime},
};

use futures::{Sink, SinkExt, Stream, StreamExt};
use tokio::{
    runtime::Handle,
    sync::{Semaphore, mpsc},
    task::JoinSet,
    time::timeout,
};
use tokio_tungstenite::{
    Connector, connect_async_tls_with_config,
    tungstenite::{
        ClientRequestBuilder, Error, Message, handshake::client::Response, http::header::DATE,
        protocol::WebSocketConfig,
    },
};
use uttt_app::Input;
use uttt_mail::{MAX_FRAME_BYTES, SocketCall, SocketEvent, SocketId};
use uttt_protocol::Mailbox;

use crate::inbox::{Arrival, Queue};

/// Past this, a socket is not read until the core has caught up.
const QUEUED_FRAMES: usize = 16;
/// Under the minute after which proxies and NATs forget a quiet connection.
const PING_AFTER: Duration = Duration::from_secs(45);
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);
/// For sending what is left when a socket is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);
const READ_BUFFER_BYTES: usize = 8 << 10;

/// The roots are built in, since Android's own can be reached only through JNI.
static TLS: LazyLock<Arc<rustls::ClientConfig>> = LazyLock::new(|| {
    let roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.expect("the default provider has the default versions");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth())
});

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
            if let Err(error) = run_socket(&mailbox, outgoing, &reporter).await {
                tracing::debug!(mailbox = mailbox.as_str(), %error, "a mailbox's socket failed");
            }
            reporter.queue.push(Arrival::Work(Input::Socket(id, SocketEvent::Closed)));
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
    // Some front ends turn away a request that names no client.
    let request = ClientRequestBuilder::new(mailbox.as_str().parse()?).with_header("User-Agent", "uttt");
    let limits = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_FRAME_BYTES))
        .max_message_size(Some(MAX_FRAME_BYTES));
    let tls = Connector::Rustls(TLS.clone());
    let (socket, response) = tokio::select! {
        opened = connect_async_tls_with_config(request, Some(limits), true, Some(tls)) => opened?,
        // Nothing is sent on a socket that has not opened.
        None = outgoing.recv() => return Ok(()),
    };
    reporter.report(SocketEvent::Opened { date: date_of(&response) }).await;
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
    while let Ok(Some(message)) = timeout(IDLE_TIMEOUT, stream.next()).await {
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
    let mut pings = tokio::time::interval_at(tokio::time::Instant::now() + PING_AFTER, PING_AFTER);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let message = tokio::select! {
            text = outgoing.recv() => match text {
                Some(text) => Message::text(text),
                None => return timeout(CLOSE_TIMEOUT, sink.close()).await.unwrap_or(Ok(())),
            },
            _ = pings.tick() => Message::Ping(Vec::new().into()),
        };
        timeout(IDLE_TIMEOUT, sink.send(message)).await.map_err(std::io::Error::from)??;
    }
}

fn date_of(response: &Response) -> Option<i64> {
    let date = httpdate::parse_http_date(response.headers().get(DATE)?.to_str().ok()?).ok()?;
    date.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs().try_into().ok()
}
