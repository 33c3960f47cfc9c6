//! What is on the disk after a kill, and what happens when the disk is full or damaged.

use std::fs;

use serde_json::json;
use uttt_api::{Action, Code, Event, GameSummary, Preferences, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Lab, Pipe, Process, checkout};

use crate::settings;

async fn home(pipe: &mut Pipe) -> (Option<Box<GameSummary>>, Preferences) {
    pipe.send(Request::Home).await;
    pipe.event("home", |event| {
        if let Event::Home { unfinished, preferences, .. } = event {
            Some((unfinished, preferences))
        } else {
            None
        }
    })
    .await
}

async fn new_local(pipe: &mut Pipe) -> String {
    assert_eq!(pipe.ask(Request::local(Settings::default())).await, []);
    pipe.game().id.clone()
}

#[tokio::test]
async fn no_confirmed_move_is_lost_to_kills_in_mid_stride() {
    let device = Device::default();
    let mut run = device.start(&["play", "--auto", "--size", "6", "--line", "6"]);
    let mut confirmed = Vec::new();
    for _ in 0..12 {
        run.click(confirmed.len() + 1).await;
        assert!(run.clicks().starts_with(&confirmed));
        confirmed = run.kill().await;
        run = device.start(&["resume", "--auto"]);
    }
    run.end().await;
    assert!(run.clicks().starts_with(&confirmed));
}

#[tokio::test]
async fn continue_is_the_unfinished_game_played_last_and_never_an_empty_lobby() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    assert_eq!(home(&mut pipe).await.0, None);
    let first = new_local(&mut pipe).await;
    let second = new_local(&mut pipe).await;
    pipe.ask(Request::Open { game: first.clone() }).await;
    pipe.click("44").await;
    pipe.host(Settings::default()).await;
    assert_eq!(home(&mut pipe).await.0.unwrap().id, first);

    pipe.ask(Request::Continue { or_latest: false }).await;
    pipe.ask(Request::Restart).await;
    pipe.act(Action::Resign).await;
    assert_eq!(home(&mut pipe).await.0.unwrap().id, second);
    pipe.ask(Request::Open { game: first }).await;
    assert_eq!(pipe.game().state.moves(), 1, "restarting destroys nothing");
}

#[tokio::test]
async fn pause_flushes_the_draft() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let draft = settings(json!({"size": 4}));
    pipe.prefer(json!({"settings": draft, "page": "host"})).await;
    let preferences = Preferences { draft: draft.into(), page: "host".into(), ..Preferences::default() };
    pipe.send(Request::Pause).await;
    pipe.event("the flush", |event| (event == Event::Flushed).then_some(())).await;
    pipe.kill().await;
    assert_eq!(home(&mut Pipe::start(&device)).await.1, preferences);
}

#[tokio::test]
async fn a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room() {
    let Some(lab) = Lab::new() else { return };
    let device = Device::on(&lab.hub);
    let folder = device.folder().display();
    lab.hub.sh(&format!("mount -t tmpfs -o size=1m tmpfs {folder}"));
    let mut pipe = Pipe::start(&device);
    new_local(&mut pipe).await;
    pipe.click("44").await;
    lab.hub.sh(&format!("cat /dev/zero > {folder}/filler || true"));
    let click = Request::dispatch(Action::Click { tile_id: "40".parse().unwrap() });
    assert_eq!(pipe.ask(click).await, [Code::DiskFull]);
    assert_eq!(pipe.game().state.moves(), 1);
    lab.hub.sh(&format!("rm {folder}/filler"));
    pipe.click("41").await;
    assert_eq!(device.saved_clicks().await, ["44", "41"]);
}

#[tokio::test]
async fn an_unwritable_folder_is_named() {
    let Some(lab) = Lab::new() else { return };
    let device = Device::on(&lab.hub);
    let folder = device.folder().display().to_string();
    lab.hub.sh(&format!("mount -t tmpfs -o ro tmpfs {folder}"));
    let (ok, output, errors) = device.run(&["play", "--json"], b"44\n").await;
    assert!(!ok && output.is_empty() && errors.contains(&folder) && errors.contains("Read-only"), "{errors}");
}

#[tokio::test]
async fn a_damaged_database_is_kept_aside_and_the_player_is_told() {
    let device = Device::default();
    fs::write(device.folder().join("games.db"), "scribbles").unwrap();
    let (ok, _, errors) = device.run(&["play"], b"44\n").await;
    assert!(ok && errors.contains("damaged-1.db"), "{errors}");
    assert_eq!(fs::read_to_string(device.folder().join("damaged-1.db")).unwrap(), "scribbles");
}

#[tokio::test]
async fn a_game_whose_log_was_altered_is_reported_and_passed_over() {
    let device = Device::default();
    device.run(&["play"], b"00\n").await;
    device.run(&["play"], b"44\n").await;
    let db = rusqlite::Connection::open(device.folder().join("games.db")).unwrap();
    db.execute("UPDATE entries SET body = CAST(replace(body, '\"44\"', '\"45\"') AS BLOB)", []).unwrap();
    let mut pipe = Pipe::start(&device);
    assert_eq!(pipe.ask(Request::Continue { or_latest: false }).await, [Code::GameDamaged]);
    assert_eq!(pipe.game().clicks, ["00".parse().unwrap()]);
}

#[tokio::test]
async fn local_play_opens_no_socket() {
    let internet_sockets = |process: &Process| {
        let read =
            |table| fs::read_to_string(format!("/proc/{}/net/{table}", process.id())).unwrap_or_default();
        let tables = ["tcp", "udp", "tcp6", "udp6"].map(read).concat();
        let open = fs::read_dir(format!("/proc/{}/fd", process.id()))
            .unwrap()
            .filter_map(|fd| fs::read_link(fd.ok()?.path()).ok());
        let inodes = open.filter_map(|file| Some(file.to_str()?.strip_prefix("socket:[")?.replace(']', "")));
        inodes.filter(|inode| tables.contains(&format!(" {inode} "))).count()
    };
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    home(&mut pipe).await;
    new_local(&mut pipe).await;
    pipe.click("44").await;
    pipe.ask(Request::Resume).await;
    assert_eq!(internet_sockets(&pipe.process), 0);
    pipe.host(Settings::default()).await;
    assert_ne!(internet_sockets(&pipe.process), 0);
}

/// When the last of its games was played. All are of that day.
const VERSION_1_PLAYED: i64 = 1_798_175_653;

/// `fixtures/version-1.db` is never regenerated: each new version adds a file beside it.
#[tokio::test]
async fn the_games_of_database_version_1_open_whole() {
    let device = Device::default();
    fs::copy(checkout().join("tests/fixtures/version-1.db"), device.folder().join("games.db")).unwrap();
    let mut pipe = Pipe::start(&device);
    let (unfinished, preferences) = home(&mut pipe).await;
    assert_eq!((unfinished.unwrap().names, preferences.name), (vec!["Ana".into(), "Bo".into()], "Bo".into()));
    let mut records = String::new();
    for game in include_str!("../../../fixtures/version-1.ids").lines() {
        records += &pipe.export(game).await;
    }
    let released = include_str!("../../../fixtures/version-1.txt").split("[Rules ").skip(1);
    let dated = released.map(|rest| super::records::dated(&format!("[Rules {rest}"), VERSION_1_PLAYED));
    assert_eq!(records, dated.collect::<String>());
    pipe.ask(Request::Continue { or_latest: false }).await;
    pipe.click("41").await;
}
