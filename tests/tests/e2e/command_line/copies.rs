//! A data folder that is put back from an older copy, or copied to a second machine.

use uttt_api::{Action, Code, Request};
use uttt_protocol::Digest;
use uttt_rules::Settings;
use uttt_store::{GameRow, GameWrite, Query, SavedGame, Status, Storage, Store};
use uttt_tests::{Device, Kind, Mailbox, Pipe};

use super::by_post::{joined, take_turns};

fn copy_of(device: &Device) -> Device {
    let copy = Device::default();
    copy.copy_folder_from(device);
    copy
}

#[tokio::test]
async fn a_hosts_folder_put_back_from_an_older_copy_catches_up_before_it_offers_a_move() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    let [ann, bo] = &devices;
    take_turns(&devices, 0, &["44", "40"]).await;
    ann.visit(&["resume"], "").await;
    let old = copy_of(ann);
    take_turns(&devices, 0, &["04", "48", "84", "41"]).await;

    ann.copy_folder_from(&old);
    let (is_well, output, errors) = ann.run(&["resume"], b"00\n").await;
    assert!(is_well && output.contains("Catching up"), "{output}{errors}");
    assert!(!output.contains("Your move"), "{output}");
    assert_eq!(ann.saved_clicks().await, ["44", "40"]);
    let (_, output, errors) = ann.run(&["sync"], b"").await;
    assert!(output.is_empty() && errors.contains("may be out of date"), "{output}{errors}");

    bo.visit(&["resume"], "").await;
    take_turns(&devices, 0, &["14", "42"]).await;
    ann.visit(&["resume"], "").await;
    for device in &devices {
        assert_eq!(device.saved_clicks().await, ["44", "40", "04", "48", "84", "41", "14", "42"]);
    }
}

#[tokio::test]
async fn a_copied_folder_takes_over_and_the_original_can_take_the_seats_back() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    let [ann, bo] = &devices;
    take_turns(&devices, 0, &["44", "40"]).await;
    let second = copy_of(ann);
    second.visit(&["resume"], "04\n").await;
    bo.visit(&["resume"], "48\n").await;

    let (is_well, _, errors) = ann.run(&["resume"], b"00\n").await;
    assert!(!is_well && errors.contains("on another device") && errors.contains("--take-back"), "{errors}");
    ann.visit(&["resume", "--take-back"], "").await;
    bo.visit(&["resume"], "").await;
    ann.visit(&["resume"], "84\n").await;
    assert_eq!(ann.saved_clicks().await, ["44", "40", "04", "48", "84"]);
    let (is_well, _, errors) = second.run(&["resume"], b"").await;
    assert!(!is_well && errors.contains("on another device"), "{errors}");
}

#[tokio::test]
async fn a_move_on_an_older_copy_with_the_guest_away_does_not_fork_a_nearby_match() {
    let devices = [Device::default(), Device::default()];
    let resume = async |device| {
        let mut pipe = Pipe::start(device);
        assert_eq!(pipe.ask(Request::Continue { or_latest: true }).await, []);
        pipe
    };
    let [host, guest] = Pipe::table(&devices, Settings::default()).await;
    host.close().await;
    let old = copy_of(&devices[0]);
    let mut pair = [resume(&devices[0]).await, guest];
    Pipe::play_on(&mut pair, 4).await;
    let played = pair[0].game().clicks.clone();
    let other = if played[0].to_string() == "00" { "11" } else { "00" };
    for pipe in pair {
        pipe.close().await;
    }

    devices[0].copy_folder_from(&old);
    let mut host = resume(&devices[0]).await;
    host.act(Action::Click { tile_id: other.parse().unwrap() }).await;
    let guest = resume(&devices[1]).await;
    assert_eq!(host.problem().await.code, Code::Overtaken);
    host.until_moves(4).await;
    assert_eq!((&host.game().clicks, &guest.game().clicks), (&played, &played));
}

/// Counted as SQLite stores them, with their indexes and the unused part of each page.
#[tokio::test]
async fn a_finished_match_takes_under_two_kilobytes() {
    const COPIES: u32 = 500;
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let devices = [Device::default().with(&[&mailbox.flag()]), Device::default()];
    let mut host = devices[0].start(&["host", "--auto", "--name=Annabel"]);
    let mut guest = devices[1].start(&["join", &host.invite().await, "--auto", "--name=Bonifacio"]);
    host.end().await;
    guest.end().await;
    for device in &devices {
        let mut store = Store::open(device.folder()).unwrap();
        let size = |store: &mut Store| {
            store.checkpoint().unwrap();
            std::fs::metadata(device.folder().join("games.db")).unwrap().len()
        };
        let before = size(&mut store);
        let saved = only_game(&mut store);
        let copy = |number: u32| GameWrite {
            row: GameRow { id: Digest::of(&[&number.to_be_bytes()]).to_string(), ..saved.row.clone() },
            entries: (1..).zip(saved.entries.clone()).collect(),
            played: true,
            replaces_entries: false,
        };
        store.write(&(0..COPIES).map(copy).collect::<Vec<_>>()).unwrap();
        let each = (size(&mut store) - before) / u64::from(COPIES);
        println!("{each} bytes, with {}", String::from_utf8_lossy(&saved.row.metadata));
        assert!(each < 2000, "{each} bytes");
    }
}

fn only_game(store: &mut Store) -> SavedGame {
    let query = Query { statuses: vec![Status::Settling, Status::Finished], limit: 1, ..Query::default() };
    let id = store.list(&query).unwrap().remove(0).id;
    store.game(&id).unwrap().unwrap()
}

#[tokio::test]
async fn with_no_mailbox_an_old_host_that_is_still_linked_stands_down() {
    let devices = [Device::default(), Device::default()];
    let mut pair = Pipe::table(&devices, Settings::default()).await;
    Pipe::play_on(&mut pair, 2).await;
    let game = pair[0].game().id.clone();
    let second = copy_of(&devices[0]);
    let mut new = Pipe::start(&second);
    assert_eq!(new.ask(Request::Open { game }).await, []);
    let has_stood_down = |game: &uttt_api::GameView| {
        game.table.stopped_by().is_some_and(|problem| problem.code == Code::SeatsMoved)
    };
    pair[0].until("the old host to stand down", has_stood_down).await;
}

#[tokio::test]
async fn a_folder_with_nothing_saved_does_not_replace_a_backup() {
    let device = Device::default();
    device.run(&["play"], b"44\n").await;
    let file = device.back_up().await;
    let before = std::fs::read(&file).unwrap();
    let (is_well, _, errors) = Device::default().run(&["backup", file.to_str().unwrap()], b"").await;
    assert!(!is_well && errors.contains("nothing is saved"), "{errors}");
    assert_eq!(std::fs::read(&file).unwrap(), before);
}
