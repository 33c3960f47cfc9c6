//! Kills, full disks and read-only folders. Each test runs itself again in a process that has them.

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Write},
    os::unix::process::ExitStatusExt,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    thread,
};

use uttt_store::{DATABASE_FILE, Rescue, Status, Storage, Store, StoreError};

use crate::samples::{
    History, INDEX_FILE, PAGE, all_games, copy_files, copy_of, database, entries, folder_with, write,
};

const FOLDER: &str = "UTTT_STORE_TEST_FOLDER";

/// Runs the calling test with `launcher` before it, and `folder` in its environment.
fn run_again(launcher: &[&str], folder: &Path) -> Output {
    let mut command = Command::new(launcher[0]);
    command.args(&launcher[1..]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap()]).env(FOLDER, folder).output().unwrap()
}

/// Runs `test` on an empty file system of 2 MB that only it can see.
fn on_a_disk_of_its_own(test: fn(&Path)) {
    if let Some(folder) = env::var_os(FOLDER).map(PathBuf::from) {
        mount("size=2m", &folder);
        return test(&folder);
    }
    let launcher = ["unshare", "--user", "--map-root-user", "--mount"];
    if !Command::new(launcher[0]).args(&launcher[1..]).arg("true").status().is_ok_and(|end| end.success()) {
        assert!(env::var_os("CI").is_none(), "CI must be able to make namespaces");
        // The test runner would hide `eprintln!` in a test that passes.
        let test = thread::current().name().unwrap().to_owned();
        let line = format!("SKIPPED {test}: namespaces are not permitted here\n");
        return io::stderr().write_all(line.as_bytes()).unwrap();
    }
    let output = run_again(&launcher, tempfile::tempdir().unwrap().path());
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{printed}");
}

fn mount(options: &str, folder: &Path) {
    let mut command = Command::new("mount");
    assert!(command.args(["-t", "tmpfs", "-o", options, "tmpfs"]).arg(folder).status().unwrap().success());
}

fn without_header(history: &History) -> Vec<u8> {
    [&[0; 100], &history.file[100..]].concat()
}

fn assert_rescued(folder: &Path, history: &History) {
    let mut store = Store::open(folder).unwrap();
    let kept = folder.join("damaged-1.db");
    assert!(fs::read(&kept).unwrap() == without_header(history));
    assert_eq!(store.take_rescue(), Some(Rescue { kept, saved: 24, lost: 0, maybe_more: false }));
    assert_eq!(all_games(&mut store), history.games);
}

/// The system kills a process that writes past its limit on the size of files.
#[test]
fn a_rescue_that_is_killed_at_any_page_is_taken_up_again() {
    if let Some(folder) = env::var_os(FOLDER) {
        return drop(Store::open(folder.as_ref()).unwrap());
    }
    let history = History::current();
    for pages in 0.. {
        let folder = folder_with(&without_header(&history));
        let limit = format!("ulimit -c 0; ulimit -f {}; exec \"$@\"", pages * PAGE / 512);
        let end = run_again(&["sh", "-c", &limit, "sh"], folder.path()).status;
        assert_rescued(folder.path(), &history);
        if end.success() {
            assert!(pages > 20, "only {pages} kills");
            break;
        }
        assert!(end.signal().is_some(), "{end}");
    }
}

#[test]
fn play_that_is_read_and_then_killed_is_never_taken_for_damage() {
    if let Some(folder) = env::var_os(FOLDER) {
        let mut store = Store::open(folder.as_ref()).unwrap();
        for seq in entries(&mut store, "a").unwrap_or(0) as u32 + 1.. {
            store.write(&[write("a", Status::Unfinished, seq..seq + 1)]).unwrap();
            io::stderr().write_all(format!("{seq}\n").as_bytes()).unwrap();
            if seq.is_multiple_of(5) {
                store.checkpoint().unwrap();
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    for round in 0..12 {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap()]).env(FOLDER, folder.path());
        let mut player = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut written =
            BufReader::new(player.stderr.take().unwrap()).lines().map(|seq| seq.unwrap().parse().unwrap());
        let durable: usize = written.nth(round).unwrap();
        let read = Store::open_to_read(folder.path()).and_then(|store| store.unwrap().game("a"));
        player.kill().unwrap();
        player.wait().unwrap();
        assert!(read.unwrap().unwrap().entries.len() >= durable);
        let mut store = Store::open(folder.path()).unwrap();
        assert!(entries(&mut store, "a").unwrap() >= written.last().unwrap_or(durable));
        assert_eq!(store.take_rescue(), None);
    }
}

#[test]
fn the_notice_is_given_again_after_a_kill_until_the_log_is_folded() {
    let history = History::current();
    let folder = folder_with(&without_header(&history));
    let mut store = Store::open(folder.path()).unwrap();
    store.checkpoint().unwrap();
    assert!(store.take_rescue().is_some());
    assert_eq!(store.take_rescue(), None);
    let killed = copy_of(folder.path());
    assert_rescued(killed.path(), &history);
    assert_eq!(Store::open(killed.path()).unwrap().take_rescue(), None);
    store.checkpoint().unwrap();
    assert_eq!(Store::open(copy_of(folder.path()).path()).unwrap().take_rescue(), None);
}

#[test]
fn a_loss_that_was_not_yet_told_is_counted_in_the_next_rescue() {
    let mut file = History::current().file;
    file.chunks_mut(PAGE)
        .find(|page| page[0] == 13 && page.windows(7).any(|bytes| bytes == b"<g0707>"))
        .unwrap()
        .fill(0);
    let folder = folder_with(&file);
    let saved = all_games(&mut Store::open(folder.path()).unwrap()).len() as u32;
    assert!(saved < 24);
    fs::write(folder.path().join(DATABASE_FILE), [&[0; 100], &database(folder.path())[100..]].concat())
        .unwrap();
    let rescue =
        Rescue { kept: folder.path().join("damaged-2.db"), saved, lost: 24 - saved, maybe_more: false };
    assert_eq!(Store::open(folder.path()).unwrap().take_rescue(), Some(rescue));
}

#[test]
fn a_rescue_that_fills_the_disk_is_taken_up_again_once_there_is_room() {
    on_a_disk_of_its_own(|disk| {
        let history = History::current();
        let folder = disk.join("games");
        let filler = disk.join("filler");
        for pages in (0..).step_by(3) {
            fs::create_dir(&folder).unwrap();
            fs::write(folder.join(DATABASE_FILE), without_header(&history)).unwrap();
            fs::write(&filler, vec![0; (2 << 20) - history.file.len() - pages * PAGE]).unwrap();
            let failure = Store::open(&folder).err();
            fs::remove_file(&filler).unwrap();
            assert_rescued(&folder, &history);
            fs::remove_dir_all(&folder).unwrap();
            if failure.is_none() {
                assert!(pages > 20, "only {pages} pages were needed");
                break;
            }
            assert_eq!(failure, Some(StoreError::DiskFull), "with room for {pages} pages");
        }
    });
}

#[test]
fn a_first_launch_on_a_full_disk_is_not_later_taken_for_damage() {
    on_a_disk_of_its_own(|disk| {
        fs::write(disk.join("filler"), vec![0; 2 << 20]).unwrap();
        assert_eq!(Store::open(disk).err(), Some(StoreError::DiskFull));
        fs::remove_file(disk.join("filler")).unwrap();
        assert_eq!(Store::open(disk).unwrap().take_rescue(), None);
    });
}

#[test]
fn a_read_only_folder_can_be_read_with_or_without_a_log() {
    on_a_disk_of_its_own(|disk| {
        let folders = ["closed ?#%20 é", "killed", "log alone", "version 1"].map(|name| disk.join(name));
        folders.iter().for_each(|folder| fs::create_dir(folder).unwrap());
        let [closed, killed, log_alone, version_1] = &folders;
        let mut store = Store::open(closed).unwrap();
        store.write(&[write("a", Status::Unfinished, 1..4)]).unwrap();
        copy_files(closed, killed);
        copy_files(closed, log_alone);
        fs::remove_file(log_alone.join(INDEX_FILE)).unwrap();
        drop(store);
        let history = History::version_1();
        fs::write(version_1.join(DATABASE_FILE), &history.file).unwrap();

        mount("remount,ro", disk);
        assert!(matches!(Store::open(closed), Err(StoreError::Unwritable(_))));
        let read = |folder| {
            Store::open_to_read(folder).unwrap_or_else(|error| panic!("{folder:?}: {error}")).unwrap()
        };
        for folder in [closed, killed, log_alone] {
            assert_eq!(entries(&mut read(folder), "a"), Some(3), "{folder:?}");
        }
        assert_eq!(all_games(&mut read(version_1)), history.games);
    });
}
