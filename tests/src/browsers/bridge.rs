//! Serves the built UI under the app's own CSP, with a real `uttt pipe` behind it.

use std::sync::Arc;

use axum::{
    Router,
    extract::{State, WebSocketUpgrade, ws::Message},
    http::{Uri, header},
    response::{IntoResponse, Response},
    routing::any,
    serve::ListenerExt,
};
use serde_json::Value;
use tokio::{net::TcpListener, sync::Mutex};

use crate::{paths::checkout, process::Process, servers::file_response};

/// A page that loads again finds the same process, as a rebuilt WebView does.
pub(crate) type Core = Arc<Mutex<Process>>;

/// Returns the port.
pub(crate) async fn serve(core: Core) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = listener.local_addr().unwrap().port();
    let routes = Router::new().route("/pipe", any(pipe)).fallback(file).with_state(core);
    tokio::spawn(
        axum::serve(listener.tap_io(|stream| stream.set_nodelay(true).unwrap()), routes).into_future(),
    );
    port
}

async fn pipe(State(core): State<Core>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(async move |mut socket| {
        let mut core = core.lock().await;
        loop {
            tokio::select! {
                request = socket.recv() => match request {
                    Some(Ok(Message::Text(line))) => core.write_line(&line).await,
                    _ => return,
                },
                Some(line) = core.line() => drop(socket.send(line.into()).await),
            }
        }
    })
}

async fn file(uri: Uri) -> Response {
    let name = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let config: Value = serde_json::from_str(include_str!("../../../tauri.conf.json")).unwrap();
    let policy = config["app"]["security"]["csp"].as_str().unwrap();
    ([(header::CONTENT_SECURITY_POLICY, policy)], file_response(&checkout().join("src-ui/dist"), name))
        .into_response()
}
