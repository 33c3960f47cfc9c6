//! The commands that a person or a script runs in a terminal.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use uttt_rules::initialize_game_manager;
use uttt_tests::{Device, Process, until, within};

use crate::{X_WINS, objects, pipe::records::dated, settings};

#[tokio::test]
async fn play_goes_on_past_illegal_lines_and_resume_reprints_the_saved_clicks() {
    let device = Device::default();
    let (ok, output, errors) =
        device.run(&["play", "--json", "--depth", "1"], b"0\r\n0\n\n\xff\x1b[2J!\n3\n").await;
    assert!(ok);
    assert_eq!(output, "{\"seq\":1,\"tileId\":\"0\"}\n{\"seq\":2,\"tileId\":\"3\"}\n");
    assert!(
        errors.contains("That cell is taken.")
            && errors.contains("neither a tile id")
            && !errors.contains('\x1b')
    );

    let (ok, output, _) = device.run(&["resume", "--json"], b"1\n4\n2\n8\n").await;
    let printed = objects(&output);
    assert!(ok && printed.len() == 6);
    assert_eq!((&printed[0], &printed[5]["winner"]), (&json!({"seq": 1, "tileId": "0"}), &json!(0)));
    assert_eq!(device.run(&["resume", "--json"], b"").await.1, output);
}

#[tokio::test]
async fn an_exported_game_replays() {
    let device = Device::default();
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64;
    let started = now();
    device.run(&["play", "--rules", "PICK", "--name", "A\"]na"], b"4\n40\nresign\n").await;
    let (_, record, _) = device.run(&["export"], b"").await;
    let undated =
        "[Rules \"pick\"]\n[X \"A\\\"\\]na\"]\n[Result \"O\"]\n[Termination \"X resigned\"]\n4 40\n";
    // Midnight may pass meanwhile.
    assert!([started, now()].map(|time| dated(undated, time)).contains(&record), "{record}");
    let (_, output, _) =
        device.run(&["replay", "--json", "-"], format!("{record}[Size 3] 44").as_bytes()).await;
    let expected = [
        json!({"legal": [9, 9], "turns": [0, 1], "winner": 1}),
        json!({"legal": [81], "turns": [0], "winner": null}),
    ];
    assert_eq!(objects(&output), expected);
}

#[tokio::test]
async fn a_link_to_the_latest_game_replays_and_a_cut_one_says_so() {
    let device = Device::default();
    device.run(&["play", "--name", "Ann"], b"44\n40\nresign\n").await;
    let export = |site: &str| {
        let mut command = std::process::Command::new(uttt_tests::program("uttt"));
        command.args(["export", "--link"]).env("UTTT_DATA_DIR", device.folder()).env("UTTT_SITE", site);
        command.output().unwrap()
    };
    assert!(String::from_utf8(export("").stderr).unwrap().contains("set UTTT_SITE"));
    let link = String::from_utf8(export("https://site.test/play").stdout).unwrap();
    assert!(link.starts_with("https://site.test/play/#game="), "{link}");
    let expected = [json!({"legal": [81, 8], "turns": [0, 1], "winner": 1})];
    assert_eq!(objects(&device.run(&["replay", "--json", link.trim()], b"").await.1), expected);
    assert_eq!(objects(&device.run(&["replay", "--json", "-"], link.as_bytes()).await.1), expected);
    let (_, _, errors) = device.run(&["replay", &link[..link.len() - 5]], b"").await;
    assert!(errors.contains("damaged or cut short"), "{errors}");
}

#[tokio::test]
async fn perft_prints_the_count() {
    assert_eq!(Device::default().run(&["perft", "--rules", "pick", "4"], b"").await.1, "4536\n");
}

#[tokio::test]
async fn errors_name_their_cause_and_fail() {
    let device = Device::default();
    for (arguments, cause) in [
        (&["play", "--size", "5", "--depth", "3"][..], "depth cannot be \"3\""),
        (&["resume"], "no game to continue"),
        (&["export"], "No such game"),
        (&["replay", "-"], "standard input: line 1, move 2: 55 is illegal"),
        (&["replay", "/dev/zero"], "over the limit of 16 MiB"),
        (&["replay", "missing.txt"], "missing.txt: No such file"),
        (&["join", "hello"], "not an invite"),
        (&["join", "uttt://join/AEAE"], "cut short"),
        (&["host", "--listen", "nowhere"], "“nowhere” is not a network address"),
    ] {
        let (ok, output, errors) = device.run(arguments, b"44 55").await;
        assert!(!ok && output.is_empty() && errors.contains(cause), "{arguments:?}: {errors}");
    }
}

#[tokio::test]
async fn two_scripts_that_give_only_their_own_moves_both_see_the_end() {
    let devices = [Device::default(), Device::default()];
    let mut host = devices[0].start(&["host"]);
    let mut guest = devices[1].start(&["join", &host.invite().await]);
    for (tile, turn) in X_WINS.split_whitespace().zip([0, 1].into_iter().cycle()) {
        [&mut host, &mut guest][turn].process.write_line(tile).await;
    }
    [&mut host.process, &mut guest.process].into_iter().for_each(Process::close_input);
    let end = host.end().await;
    assert_eq!((&end["winner"], &end), (&json!(0), &guest.end().await));
    assert_eq!(guest.clicks().join(" "), X_WINS.trim());
}

#[tokio::test]
async fn the_computer_plays_any_seat_under_every_kind_of_setting_and_its_games_replay() {
    for flags in [
        "--rules=standard --fair-start",
        "--rules=pick --players=3 --computer=2:2",
        "--rules=pick --depth=3",
        "--size=5 --line=4 --depth=1 --players=4 --computer=2:1 --computer=3:3",
    ] {
        let device = Device::default();
        let words: Vec<&str> =
            "play --computer=0:2 --computer=1 --auto".split(' ').chain(flags.split(' ')).collect();
        let end = device.start(&words).end().await;
        let (_, record, _) = device.run(&["export"], b"").await;
        let (_, replayed, _) = device.run(&["replay", "--json", "-"], record.as_bytes()).await;
        assert_eq!(serde_json::from_str::<Value>(&replayed).unwrap()["winner"], end["winner"], "{flags}");
    }
}

#[tokio::test]
async fn the_engine_command_names_a_bad_line_and_goes_on() {
    let lines = b"setoption name rules value standard\nposition startpos moves 44 55\nposition startpos moves 44 40\ngo movetime 30\n";
    let (ok, output, _) = Device::default().run(&["engine"], lines).await;
    assert!(
        ok && output.starts_with("error") && output.lines().last().unwrap().starts_with("bestmove 0"),
        "{output}"
    );
}

#[tokio::test]
async fn the_puzzles_command_lists_them_as_json_and_as_records() {
    let device = Device::default();
    let (is_ok, output, _) = device.run(&["puzzles", "--json"], b"").await;
    let rows = objects(&output);
    assert!(is_ok && rows.len() >= 1000);
    for row in rows.iter().filter(|row| row["winIn"] == 1) {
        let mut state = initialize_game_manager(settings(row["settings"].clone()));
        for click in row["moves"].as_array().unwrap().iter().chain([&row["solution"]]) {
            state.click(click.as_str().unwrap().parse().unwrap()).unwrap();
        }
        assert_eq!(state.winner().unwrap().player(), Some(1 - state.turn()));
    }
    let (_, records, _) = device.run(&["puzzles"], b"").await;
    assert_eq!(uttt_rules::record::read(records.as_bytes()).unwrap().len(), rows.len());
}

#[tokio::test]
async fn replay_names_the_notation_and_prints_no_direction_character() {
    let device = Device::default();
    let (_, shown, _) = device.run(&["replay", "-"], "[X \"A\u{202e}na\"]\n1. 5-5 5-1 1-0".as_bytes()).await;
    assert!(shown.starts_with("Notation: utn\n") && shown.contains("Ana"), "{shown}");
    let (_, _, errors) = device.run(&["replay", "-"], "44 4\u{2067}x%".as_bytes()).await;
    assert!(errors.contains("cannot read \"4x%\""), "{errors}");
}

#[tokio::test]
async fn export_works_from_a_read_only_folder() {
    let device = Device::default();
    device.run(&["play"], b"44\n40\n").await;
    let (_, expected, _) = device.run(&["export"], b"").await;
    assert!(expected.ends_with("44 40\n"));
    let files = || fs::read_dir(device.folder()).unwrap().map(|file| file.unwrap().path());
    let set_modes = |folder, file| {
        files().for_each(|path| fs::set_permissions(path, fs::Permissions::from_mode(file)).unwrap());
        fs::set_permissions(device.folder(), fs::Permissions::from_mode(folder)).unwrap();
    };
    // A reader may leave these behind, and with them there it would need to create nothing.
    for path in files().filter(|path| path.to_string_lossy().contains("games.db-")) {
        fs::remove_file(path).unwrap();
    }
    set_modes(0o555, 0o444);
    // Root may write anywhere, unless it gives that up.
    let is_root = fs::write(device.folder().join("probe"), "").is_ok();
    let launcher: &[&str] = if is_root { &["setpriv", "--bounding-set=-dac_override"] } else { &["env"] };
    let run = |arguments: &[&std::ffi::OsStr]| {
        let mut command = std::process::Command::new(launcher[0]);
        command.args(&launcher[1..]).args(arguments).env("UTTT_DATA_DIR", device.folder()).output().unwrap()
    };
    let touched = run(&["touch".as_ref(), device.folder().join("new").as_ref()]);
    let exported = run(&[uttt_tests::program("uttt").as_ref(), "export".as_ref()]);
    set_modes(0o755, 0o644);
    assert!(!touched.status.success(), "the folder is not read-only");
    assert_eq!(String::from_utf8_lossy(&exported.stdout), expected, "{exported:?}");
}

#[tokio::test]
async fn ctrl_c_ends_a_command_whose_output_nobody_reads() {
    let requests = "{\"type\":\"newLocal\"}\n".repeat(500);
    for (arguments, input) in
        [(&["play", "--auto", "--size", "4", "--depth", "3"][..], ""), (&["pipe"], &requests)]
    {
        let device = Device::default();
        let mut command = device.command(arguments);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let _unread = child.stdout.take();
        stdin.write_all(input.as_bytes()).await.unwrap();
        let id = child.id().unwrap();
        let is_blocked = || {
            let mut threads = fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten();
            threads.any(|thread| {
                fs::read_to_string(thread.path().join("wchan")).is_ok_and(|call| call.contains("pipe_write"))
            })
        };
        until("the pipe to fill", async || is_blocked().then_some(())).await;
        assert!(
            std::process::Command::new("kill").args(["-INT", &id.to_string()]).status().unwrap().success()
        );
        assert!(within("the exit", child.wait()).await.unwrap().success(), "{arguments:?}");
        assert!(device.run(&["export"], b"").await.0);
    }
}
