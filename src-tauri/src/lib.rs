//! The shell: a window around the app. It relays, and decides nothing.
//!
//! This crate is internal: its items may change in any release.

#[cfg(target_os = "android")]
mod background_check;
mod phone;

use std::{
    env,
    path::{Path, PathBuf},
    sync::Mutex,
};

use serde_json::Value;
use tauri::{AppHandle, Manager, RunEvent, State, WindowEvent, async_runtime, ipc::Channel};
use tokio::sync::watch;
use uttt_api::{Event, PhoneCall, Request};
use uttt_native::{App, Bundle, COMPUTER_PACE, Call, Config, Events};

/// The channel that takes events to the web view. A reload subscribes again, and replaces it.
type EventChannel = watch::Sender<Option<Channel<String>>>;

/// On a desktop, the invite that the program was started with.
struct LaunchInvite(Mutex<Option<String>>);

#[tauri::command]
fn subscribe(shell: AppHandle, events: Channel<String>) {
    shell.state::<EventChannel>().send_replace(Some(events));
    async_runtime::spawn(forward_incoming(shell));
}

#[tauri::command]
fn request(app: State<App>, json: &str) {
    app.request(Call::from_json(json));
}

#[tauri::command]
async fn ask_phone(shell: AppHandle, json: String) -> Result<Value, String> {
    phone::call(&shell, serde_json::from_str(&json).map_err(|error| error.to_string())?).await
}

/// Events wait for the first subscriber, since one of them may say that saved games were damaged.
async fn send_to_ui(shell: &AppHandle, event: &Event) {
    let Ok(json) = serde_json::to_string(event) else { return };
    let mut channel = shell.state::<EventChannel>().subscribe();
    if let Ok(channel) = channel.wait_for(Option::is_some).await {
        channel.as_ref().map(|channel| channel.send(json));
    }
}

async fn forward_events(shell: AppHandle, mut events: Events) {
    while let Some(event) = events.recv().await {
        match phone::call_for(&event) {
            // If the system refuses, play goes on without.
            Some(call) => drop(phone::call(&shell, call).await),
            None => send_to_ui(&shell, &event).await,
        }
    }
}

async fn forward_incoming(shell: AppHandle) {
    let answer = phone::call(&shell, PhoneCall::TakeIncoming).await.unwrap_or_default();
    let argument = shell.state::<LaunchInvite>().0.lock().ok().and_then(|mut argument| argument.take());
    if let Some(text) = answer["text"].as_str().map(str::to_owned).or(argument) {
        send_to_ui(&shell, &Event::Incoming { text }).await;
    }
}

fn config(shell: &tauri::App) -> tauri::Result<Config> {
    let folder =
        env::var_os("UTTT_DATA_DIR").map(PathBuf::from).map_or_else(|| shell.path().app_data_dir(), Ok)?;
    if cfg!(target_os = "android") {
        return Ok(android_config(&folder));
    }
    let listen = env::var("UTTT_LISTEN").unwrap_or_default().split_whitespace().map(Into::into).collect();
    Ok(Config { listen, ..Config::new(folder) })
}

/// The site, which is among the window's own files.
fn bundle(shell: AppHandle) -> Bundle {
    Bundle::new(move || {
        let assets = shell.asset_resolver();
        let file =
            |path: &str| Some((path.strip_prefix("/site/")?.to_owned(), assets.get(path.to_owned())?.bytes));
        assets.iter().filter_map(|(path, _packed)| file(&path)).collect()
    })
}

fn android_config(folder: &Path) -> Config {
    // Backups take `files`, and encrypted ones `keys` too. A restored phone takes over, as it lacks `no_backup`.
    Config {
        key_dir: folder.join("keys"),
        installation_dir: folder.join("no_backup"),
        ..Config::new(folder.join("files"))
    }
}

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    uttt_log::init(0);
    let invite =
        env::args_os().skip(1).filter_map(|word| word.into_string().ok()).find(|word| word.contains("uttt:"));
    let shell = tauri::Builder::default()
        .plugin(phone::plugin())
        .manage(EventChannel::default())
        .manage(LaunchInvite(Mutex::new(invite)))
        .invoke_handler(tauri::generate_handler![subscribe, request, ask_phone])
        .setup(|shell| {
            let mut config = config(shell)?;
            config.bundle = Some(bundle(shell.handle().clone()));
            config.core.computer_pace = COMPUTER_PACE;
            config.core.schedules_background_checks = cfg!(target_os = "android");
            let (app, events) = async_runtime::block_on(async { App::start(config) });
            async_runtime::spawn(forward_events(shell.handle().clone(), events));
            shell.manage(app);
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
            RunEvent::WindowEvent { event: WindowEvent::Resumed, .. } => {
                app.request(Request::Resume);
                // A new intent always comes just before a resume.
                async_runtime::spawn(forward_incoming(shell.clone()));
            }
            RunEvent::WindowEvent { event: WindowEvent::CloseRequested { .. }, .. } => {
                app.request(Request::Pause)
            }
            RunEvent::Exit => async_runtime::block_on(app.stop()),
            _ => {}
        }
    });
}
