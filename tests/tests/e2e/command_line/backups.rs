//! `uttt backup` and `uttt restore`, with real files, disks and links.

use std::{fs, os::unix::fs::PermissionsExt};

use uttt_api::{Request, Shelf};
use uttt_rules::{Record, Settings, initialize_game_manager};
use uttt_tests::{Device, Lab, Pipe};

async fn with_finished_games(count: u64) -> Device {
    let record = |seed| {
        let mut state = initialize_game_manager(Settings::default());
        let mut random = fastrand::Rng::with_seed(seed);
        let moves = std::iter::from_fn(|| {
            random.choice(state.legal_clicks()).inspect(|&tile| drop(state.click(tile)))
        });
        Record { moves: moves.collect(), ..Record::default() }.to_string()
    };
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    pipe.import(&(0..count).map(record).collect::<String>()).await;
    pipe.close().await;
    device
}

#[tokio::test]
async fn a_backup_is_private_shows_what_it_holds_and_is_refused_with_its_cause() {
    let (old, new) = (Device::default(), Device::default());
    old.run(&["play"], b"44\n40\n").await;
    let file = old.folder().join("a.uttt-backup");
    let path = file.to_str().unwrap();
    let (is_well, output, errors) = old.run(&["backup", path], b"").await;
    assert!(is_well && errors.contains("Whoever has this file can play as you"), "{errors}");
    assert_eq!(output, "1 game · 0 unfinished matches · 0 opponents\n");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let whole = fs::read(&file).unwrap();
    let spoilt = new.folder().join("spoilt");
    for (bytes, cause) in [(&whole[..whole.len() - 1], "cut short"), (b"44 40", "not a backup")] {
        fs::write(&spoilt, bytes).unwrap();
        let (is_well, _, errors) = new.run(&["restore", spoilt.to_str().unwrap()], b"").await;
        assert!(!is_well && errors.contains(cause), "{errors}");
    }
    fs::File::create(&spoilt).unwrap().set_len(1 << 40).unwrap();
    assert!(new.run(&["restore", spoilt.to_str().unwrap()], b"").await.2.contains("at most 100 MB"));
    assert!(new.run(&["restore", "/dev/zero"], b"").await.2.contains("not a backup"));
    assert!(
        new.run(&["restore", path, "--dry-run"], b"").await.1.ends_with("1 game is new to this device.\n")
    );

    assert_eq!([new.restore(&file).await, new.restore(&file).await].map(|held| held["new"].clone()), [1, 0]);
    assert_eq!(new.saved_clicks().await, ["44", "40"]);
}

#[tokio::test]
async fn one_app_plays_its_own_match_and_a_restored_one_over_real_links() {
    let [host, lost, kept] = [(); 3].map(|()| Device::default());
    let mut hosting = Pipe::start(&host);
    let mut games = Vec::new();
    for device in [&lost, &kept] {
        let mut guest = Pipe::start(device);
        guest.join(&hosting.host(Settings::default()).await, false).await;
        hosting.until("the guest", |game| game.table.has_started()).await;
        hosting.click("44").await;
        guest.until_moves(1).await;
        games.push(guest.game().id.clone());
        guest.close().await;
    }
    assert_eq!(kept.restore(&lost.back_up().await).await["matches"], 1);

    let mut pair = [hosting, Pipe::start(&kept)];
    for (game, moves) in [(&games[0], 3), (&games[1], 3), (&games[0], 5)] {
        for player in &mut pair {
            assert_eq!(player.ask(Request::Open { game: game.clone() }).await, []);
        }
        let [reply, next] = if moves == 3 { ["40", "04"] } else { ["41", "14"] };
        pair[1].until("the turn", |game| game.is_my_turn()).await;
        pair[1].click(reply).await;
        pair[0].until_moves(moves - 1).await;
        pair[0].click(next).await;
        pair[1].until_moves(moves).await;
    }
}

#[tokio::test]
async fn a_restore_that_fills_the_disk_leaves_the_old_state_and_works_once_there_is_room() {
    let Some(lab) = Lab::new() else { return };
    let source = with_finished_games(600).await;
    let file = source.back_up().await;
    let device = Device::on(&lab.hub);
    let folder = device.folder().display();
    lab.hub.sh(&format!("mount -t tmpfs -o size=700k tmpfs {folder}"));
    device.run(&["play"], b"44\n").await;
    let (is_well, _, errors) = device.run(&["restore", file.to_str().unwrap()], b"").await;
    assert!(!is_well && errors.contains("is full"), "{errors}");
    let mut pipe = Pipe::start(&device);
    assert_eq!((pipe.list(Shelf::Finished).await.len(), pipe.list(Shelf::Playing).await.len()), (0, 1));
    pipe.close().await;

    lab.hub.sh(&format!("mount -o remount,size=20m {folder}"));
    assert_eq!(device.restore(&file).await["new"], 600);
    assert_eq!(device.restore(&file).await["new"], 0);
}
