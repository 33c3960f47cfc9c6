//! What backing up and restoring many games take, and whether they hold up a match.

use std::{fs, path::Path, time::Duration};

use data_encoding::BASE64;
use tokio::time::{Instant, sleep};
use uttt_api::{Action, BACKUP_PART_BYTES, Event, Request};
use uttt_tests::{Chromium, Device, Pipe, Site};

use crate::{LARGEST, percentile, random_game, scaled, settings, storage::device_with};

/// Between the moves that probe for a delay, so a stall can be this much longer than is seen.
const PACE: Duration = Duration::from_millis(5);

pub async fn all() {
    // A debug build can be tried at full size too.
    let most = if std::env::var_os("UTTT_FULL").is_some() { 20_000 } else { scaled(20_000) };
    let mut file = Vec::new();
    for games in [most / 4, most] {
        let source = device_with(games as u64).await;
        let start = Instant::now();
        let path = source.back_up().await;
        let backing_up = start.elapsed().as_secs_f64();
        let start = Instant::now();
        assert_eq!(Device::default().restore(&path).await["new"], games);
        let restoring = start.elapsed().as_secs_f64();
        file = fs::read(path).unwrap();
        println!(
            "backup: {games} games back up in {backing_up:.2} s, into {:.2} MB, and restore in {restoring:.2} s",
            file.len() as f64 / 1e6
        );
        beside_a_match("backing up", &source, vec![Request::BackUp]).await;
        beside_a_match("restoring", &Device::default(), requests_to_restore(&file)).await;
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), file).unwrap();
    in_a_browser(&folder.path().join("file")).await;
}

fn requests_to_restore(file: &[u8]) -> Vec<Request> {
    let part = |(bytes, offset): (&[u8], u32)| Request::ReadBackup {
        data: BASE64.encode(bytes),
        offset,
        more: offset as usize + bytes.len() < file.len(),
    };
    let offsets = (0..).step_by(BACKUP_PART_BYTES as usize);
    file.chunks(BACKUP_PART_BYTES as usize).zip(offsets).map(part).chain([Request::RestoreBackup]).collect()
}

/// The device watches two others, so that moves keep coming with no request of its own between them. Each is
/// checked, saved and shown as an opponent's is.
async fn beside_a_match(what: &str, device: &Device, requests: Vec<Request>) {
    let devices = [Device::default(), Device::default()];
    let mut players = Pipe::table(&devices, settings(LARGEST)).await;
    let mut busy = Pipe::start(device);
    busy.join(players[0].network().invite.as_ref().unwrap(), true).await;
    busy.until("the match", |game| game.table.has_started()).await;

    let mut requests = requests.into_iter();
    let mut delays = Vec::new();
    let mut is_done = false;
    for (index, tile_id) in random_game(settings(LARGEST), 0).into_iter().enumerate() {
        let player = &mut players[index % 2];
        player.until_moves(index as u32).await;
        if let Some(request) = requests.next() {
            busy.send(request).await;
        }
        let sent = Instant::now();
        player.send(Request::dispatch(Action::Click { tile_id })).await;
        while busy.game().clicks.len() <= index {
            match busy.event("the move", Some).await {
                Event::BackedUp { .. } | Event::BackupRestored { .. } => is_done = true,
                Event::Problem { problem } => panic!("{problem:?}"),
                _ => {}
            }
        }
        delays.push(sent.elapsed());
        if is_done {
            println!(
                "backup: while {what}, the slowest of {} moves takes {:.1} ms, and the process peaks at {:.1} MB",
                delays.len(),
                percentile(&delays, 100),
                busy.process.memory("VmHWM") as f64 / 1024.0
            );
            return busy.close().await;
        }
        sleep(PACE).await;
    }
    panic!("{what} outlasted a whole game");
}

async fn in_a_browser(file: &Path) {
    let (site, browser) = tokio::join!(Site::start(), Chromium::start(&[]));
    browser.visit(&site.url).await;
    browser.click("#options").await;
    let start = Instant::now();
    browser.choose_file("#backup-file", file).await;
    browser.click("#restore-backup").await;
    browser.until_text("#notice", "restored").await;
    let restoring = start.elapsed().as_secs_f64();

    browser.click("#options").await;
    let downloads = tempfile::tempdir().unwrap();
    let start = Instant::now();
    browser.click("#back-up").await;
    let made = browser.download_backup("#backup-save", downloads.path()).await;
    println!(
        "backup: in Chromium they restore in {restoring:.2} s, and back up in {:.2} s, into {:.2} MB",
        start.elapsed().as_secs_f64(),
        made.metadata().unwrap().len() as f64 / 1e6
    );
}
