//! Serves the site to the local network, so that a friend needs only a camera and a browser.
//!
//! The page's WebSocket is passed on, byte for byte, to this device's own TCP listener. So libp2p runs from
//! end to end, and the page and its link share one port and one set of limits.
//!
//! This crate is internal: its items may change in any release.

mod bundle;
mod limit;
mod routes;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

pub use bundle::Bundle;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use limit::ConnectionLimit;
use routes::Connection;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
    time::{sleep, timeout},
};
use tracing::debug;

/// For a request's head to arrive, and so for a connection to lie idle.
const REQUEST_WAIT: Duration = Duration::from_secs(10);
/// For all that a connection fetches. A WebSocket lasts for as long as libp2p keeps its other end.
const CONNECTION_LIFE: Duration = Duration::from_secs(60);
const MAX_HEAD_BYTES: usize = 16 << 10;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(200);

pub type OnLink = Arc<dyn Fn() + Send + Sync>;

/// Dropping it closes the port and every connection.
pub struct Server {
    port: u16,
    _running: watch::Sender<()>,
}

impl Server {
    /// Listens on `listener`'s IP address, at `port` if that is free. Call it on a tokio runtime. `on_link` is called
    /// whenever a browser opens a link.
    pub fn start(bundle: Bundle, listener: SocketAddr, port: u16, on_link: OnLink) -> io::Result<Self> {
        let bind = |port: u16| std::net::TcpListener::bind((listener.ip(), port));
        let socket = bind(port).or_else(|_| bind(0))?;
        socket.set_nonblocking(true)?;
        let socket = TcpListener::from_std(socket)?;
        let port = socket.local_addr()?.port();
        let (running, stopped) = watch::channel(());
        tokio::spawn(until_stopped(stopped.clone(), accept(socket, bundle, listener, on_link, stopped)));
        Ok(Self { port, _running: running })
    }

    pub fn port(&self) -> u16 {
        self.port
    }
}

async fn until_stopped(mut stopped: watch::Receiver<()>, work: impl Future<Output = ()>) {
    tokio::select! {
        () = work => {}
        _ = stopped.changed() => {}
    }
}

async fn accept(
    socket: TcpListener,
    bundle: Bundle,
    listener: SocketAddr,
    on_link: OnLink,
    stopped: watch::Receiver<()>,
) {
    let mut limit = ConnectionLimit::default();
    loop {
        let (stream, from) = match socket.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                debug!(%error, "a browser could not be accepted");
                sleep(PAUSE_AFTER_FAILURE).await;
                continue;
            }
        };
        let Some(permit) = limit.take(from.ip()) else {
            debug!(%from, "a caller is not nearby, or there are too many");
            continue;
        };
        let connection = Connection {
            bundle: bundle.clone(),
            listener,
            on_link: on_link.clone(),
            stopped: stopped.clone(),
            _permit: permit,
        };
        tokio::spawn(until_stopped(stopped.clone(), serve(stream, connection)));
    }
}

async fn serve(stream: TcpStream, connection: Connection) {
    if let Err(error) = stream.set_nodelay(true) {
        debug!(%error, "a browser's moves may be held back");
    }
    let serving = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_WAIT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes::all(Arc::new(connection))))
        .with_upgrades();
    if let Ok(Err(error)) = timeout(CONNECTION_LIFE, serving).await {
        debug!(%error, "a browser's connection ended");
    }
}
