//! What the server answers: the bundle's files, and the way to libp2p.

use std::{error::Error, net::SocketAddr, sync::Arc};

use axum::{
    Router,
    extract::{
        State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use futures::{SinkExt, StreamExt};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::watch,
};
use tower_http::compression::CompressionLayer;
use tracing::debug;

use crate::{
    OnLink,
    bundle::{Bundle, INDEX},
    limit::Permit,
    until_stopped,
};

/// Above the largest frame of libp2p's encryption.
const MAX_MESSAGE_BYTES: usize = 128 << 10;

/// One connection.
pub(crate) struct Connection {
    pub bundle: Bundle,
    pub listener: SocketAddr,
    pub on_link: OnLink,
    pub stopped: watch::Receiver<()>,
    pub _permit: Permit,
}

pub(crate) fn all(connection: Arc<Connection>) -> Router {
    Router::new()
        .fallback(get(file))
        .layer(CompressionLayer::new())
        .route("/link", get(link))
        .with_state(connection)
}

async fn file(State(connection): State<Arc<Connection>>, uri: Uri) -> Response {
    let path = if uri.path() == "/" { INDEX } else { uri.path().trim_start_matches('/') };
    let Some(bytes) = connection.bundle.file(path) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = mime_guess::from_path(path).first_or_octet_stream();
    // The bundle's one folder is named for what it holds.
    let caching = if path.contains('/') { "max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (header::CONTENT_TYPE, kind.as_ref()),
        (header::CACHE_CONTROL, caching),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    (headers, bytes).into_response()
}

async fn link(State(connection): State<Arc<Connection>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES).on_upgrade(|browser| {
        until_stopped(connection.stopped.clone(), async move {
            if let Err(error) = pass_on(browser, &connection).await {
                debug!(%error, "a browser's link ended");
            }
        })
    })
}

async fn pass_on(browser: WebSocket, connection: &Connection) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut node = TcpStream::connect(connection.listener).await?;
    node.set_nodelay(true)?;
    (connection.on_link)();
    let (mut from_node, mut to_node) = node.split();
    let (mut to_browser, mut from_browser) = browser.split();
    let inwards = async {
        while let Some(message) = from_browser.next().await {
            if let Message::Binary(bytes) = message? {
                to_node.write_all(&bytes).await?;
            }
        }
        Ok(())
    };
    let outwards = async {
        let mut bytes = Vec::with_capacity(MAX_MESSAGE_BYTES);
        while from_node.read_buf(&mut bytes).await? > 0 {
            to_browser.send(Message::binary(bytes.clone())).await?;
            bytes.clear();
        }
        Ok(())
    };
    tokio::select! {
        outcome = inwards => outcome,
        outcome = outwards => outcome,
    }
}
