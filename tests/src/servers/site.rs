//! A static host, which knows nothing of the game.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    extract::{self, State},
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::net::TcpListener;

use crate::paths::bundle;

/// Not the root, since the site must work under any path.
const PATH: &str = "/games/uttt/";

/// `None` while it is down.
type Folder = Arc<Mutex<Option<PathBuf>>>;

pub struct Site {
    pub origin: String,
    pub url: String,
    folder: Folder,
}

impl Site {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let folder = Arc::new(Mutex::new(Some(bundle())));
        let routes = Router::new()
            .route(PATH, get(|folder| serve(folder, extract::Path("index.html".into()))))
            .route(&format!("{PATH}{{*name}}"), get(serve));
        tokio::spawn(axum::serve(listener, routes.with_state(folder.clone())).into_future());
        Self { url: format!("{origin}{PATH}"), origin, folder }
    }

    pub fn publish(&self, folder: &Path) {
        *self.folder.lock().unwrap() = Some(folder.into());
    }

    /// From now on it has no file to give.
    pub fn go_down(&self) {
        *self.folder.lock().unwrap() = None;
    }
}

async fn serve(State(folder): State<Folder>, extract::Path(name): extract::Path<String>) -> Response {
    let Some(folder) = folder.lock().unwrap().clone() else { return StatusCode::BAD_GATEWAY.into_response() };
    ([(header::CACHE_CONTROL, "no-store")], file_response(&folder, &name)).into_response()
}

pub(crate) fn file_response(folder: &Path, name: &str) -> Response {
    let Ok(body) = std::fs::read(folder.join(name)) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match name.rsplit('.').next() {
        Some("wasm") => "application/wasm",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("html") => "text/html",
        _ => "application/octet-stream",
    };
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}
