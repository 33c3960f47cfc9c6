//! The shell: a window around the app. It relays, and decides nothing.
//!
//! This crate is internal: its items may change in any release.

use std::env;

use tauri::{Manager, RunEvent, State, WindowEvent, async_runtime, ipc::Channel};
use tokio::sync::watch;
use uttt_api::Request;
use uttt_app::{App, Config, Events};

/// The channel to the page that subscribed last.
type Page = watch::Sender<Option<Channel<String>>>;

#[tauri::command]
fn subscribe(page: State<Page>, events: Channel<String>) {
    page.send_replace(Some(events));
}

#[tauri::command]
fn request(app: State<App>, json: &str) -> Result<(), String> {
    serde_json::from_str(json).map(|request| app.request(request)).map_err(|error| error.to_string())
}

async fn relay(mut events: Events, mut page: watch::Receiver<Option<Channel<String>>>) {
    while let Some(event) = events.recv().await {
        // Events wait for the first page, since one of them may say that saved games were damaged.
        if let (Ok(page), Ok(json)) = (page.wait_for(Option::is_some).await, serde_json::to_string(&event)) {
            page.as_ref().map(|page| page.send(json));
        }
    }
}

fn config(shell: &tauri::App) -> tauri::Result<Config> {
    let folder = env::var_os("UTTT_DATA_DIR")
        .map_or_else(|| shell.path().app_data_dir(), |folder| Ok(folder.into()))?;
    let listen = env::var("UTTT_LISTEN").unwrap_or_default().split_whitespace().map(Into::into).collect();
    Ok(Config { listen, ..Config::new(folder) })
}

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    let shell = tauri::Builder::default()
        .invoke_handler(tauri::generate_handler![subscribe, request])
        .setup(|shell| {
            let config = config(shell)?;
            let (app, events) = async_runtime::block_on(async { App::start(config) });
            let page = Page::default();
            async_runtime::spawn(relay(events, page.subscribe()));
            shell.manage(app);
            shell.manage(page);
            Ok(())
        })
        .build(tauri::generate_context!())
        .expect("the window could not be created");
    shell.run(|shell, event| {
        let Some(app) = shell.try_state::<App>() else { return };
        match event {
            #[cfg(mobile)]
            RunEvent::WindowEvent { event: WindowEvent::Suspended, .. } => app.request(Request::Pause),
            #[cfg(mobile)]
            RunEvent::WindowEvent { event: WindowEvent::Resumed, .. } => app.request(Request::Resume),
            RunEvent::WindowEvent { event: WindowEvent::CloseRequested { .. }, .. } => {
                app.request(Request::Pause)
            }
            RunEvent::Exit => async_runtime::block_on(app.stop()),
            _ => {}
        }
    });
}
