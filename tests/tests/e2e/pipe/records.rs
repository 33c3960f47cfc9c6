//! What a record says comes through import and export.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

use tokio::io::AsyncWriteExt;
use uttt_api::{Action, Code, EndReason, Event, GameId, GameSummary, Outcome, Request};
use uttt_rules::Owner::{Player, Tied};
use uttt_tests::{Device, Pipe, until, within};

async fn import(pipe: &mut Pipe, text: &str) -> GameId {
    pipe.send(Request::Import { text: text.into(), bytes: Vec::new() }).await;
    let pick = |event| match event {
        Event::Imported { games } => Some(games[0].clone()),
        Event::Problem { problem } => panic!("{text:?}: {problem:?}"),
        _ => None,
    };
    pipe.event("the import", pick).await
}

async fn export(pipe: &mut Pipe, game: &str) -> String {
    pipe.send(Request::Export { game: Some(game.into()) }).await;
    pipe.event("a record", |event| if let Event::Record { text, .. } = event { Some(text) } else { None })
        .await
}

async fn listed(pipe: &mut Pipe) -> Vec<GameSummary> {
    let mut all = Vec::new();
    for finished in [false, true] {
        pipe.send(Request::Games { finished, after: None }).await;
        let pick = |event| if let Event::Games { games, .. } = event { Some(games) } else { None };
        all.extend(pipe.event("the games", pick).await);
    }
    all
}

async fn summary(pipe: &mut Pipe, game: &str) -> GameSummary {
    listed(pipe).await.into_iter().find(|listed| listed.id == game).unwrap()
}

/// A `classic` record as the app writes it.
fn written(tags: &[(&str, &str)], moves: &str) -> String {
    let tags: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
    format!("[Rules \"classic\"]\n{tags}{moves}\n")
}

/// The `Date` line of a game last played at `time`, by the system's own calendar.
fn date_line(time: i64) -> String {
    let date = std::process::Command::new("date").args(["-u", "+%F", &format!("--date=@{time}")]).output();
    format!("[Date \"{}\"]\n", String::from_utf8(date.unwrap().stdout).unwrap().trim())
}

/// Release 1's export of a game, with the date that is exported now.
pub fn dated(released: &str, played: i64) -> String {
    let is_before_date = |line: &&str| line.starts_with('[') && !line.starts_with("[Result ");
    let at = released.split_inclusive('\n').take_while(is_before_date).map(str::len).sum();
    format!("{}{}{}", &released[..at], date_line(played), &released[at..])
}

#[tokio::test]
async fn the_date_the_players_and_other_tags_survive_a_round_trip() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let name = "Ana Maria de los Angeles Fernandez";
    for (date, noon) in
        [("2024.12.15", 1_734_264_000), ("2024-02-29", 1_709_208_000), ("1.2.2020", 1_580_558_400)]
    {
        let tags = [("X", name), ("O", "Computer 3"), ("Date", date), ("Event", "Cup"), ("Result", "*")];
        let record = written(&tags, "44 40");
        let game = import(&mut pipe, &record).await;
        let summary = summary(&mut pipe, &game).await;
        assert_eq!((summary.played, summary.computers), (noon, vec![None, Some(3)]));
        assert_eq!(export(&mut pipe, &game).await, record);
        assert_eq!(device.run(&["export"], b"").await.1, record);
    }
    for tags in [&[][..], &[("X", "Computer 7"), ("Date", "01/02/2024"), ("Square", "absent")]] {
        let game = import(&mut pipe, &written(tags, "44")).await;
        assert_eq!(export(&mut pipe, &game).await, written(tags, "44"));
        let summary = summary(&mut pipe, &game).await;
        assert!(summary.played > 1_750_000_000 && summary.computers.iter().all(Option::is_none));
    }
}

#[tokio::test]
async fn an_imported_computer_plays_on_and_the_game_then_has_its_own_date() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let game = import(&mut pipe, "[O \"Computer 1\"] [Date 2024.12.15] [Event Cup] [Result *] 44 40").await;
    assert_eq!(pipe.ask(Request::Open { game: game.clone() }).await, []);
    pipe.click("04").await;
    pipe.until_moves(4).await;
    let played = summary(&mut pipe, &game).await.played;
    assert!(played > 1_750_000_000);
    let start =
        format!("[Rules \"classic\"]\n[O \"Computer 1\"]\n{}[Event \"Cup\"]\n44 40 04 4", date_line(played));
    let record = export(&mut pipe, &game).await;
    assert!(record.starts_with(&start), "{record}");
    assert_eq!(import(&mut pipe, &record).await, game);
}

#[tokio::test]
async fn an_ending_is_a_resignation_only_if_the_record_says_so() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let stated = |winner| Some(Outcome { winner, reason: EndReason::Board });
    let resigned = |winner, seat| Some(Outcome { winner, reason: EndReason::Resignation { seat } });
    let agreed = Some(Outcome { winner: Tied, reason: EndReason::Agreement });
    let cases: [(&str, _, &[(&str, &str)]); 11] = [
        ("[Result X]", stated(Player(0)), &[("Result", "X")]),
        ("[Result \"0–1\"]", stated(Player(1)), &[("Result", "O")]),
        ("[Result 1/2-1/2]", stated(Tied), &[("Result", "draw")]),
        ("[O Bo] [Result Bo]", stated(Player(1)), &[("O", "Bo"), ("Result", "O")]),
        (
            "[Result X] [Termination O lost on time]",
            stated(Player(0)),
            &[("Result", "X"), ("Termination", "O lost on time")],
        ),
        (
            "[O Bo] [Termination Bo resigns]",
            resigned(Player(0), 1),
            &[("O", "Bo"), ("Result", "X"), ("Termination", "O resigned")],
        ),
        ("[Players 3] [Result Square]", stated(Player(2)), &[("Players", "3"), ("Result", "Square")]),
        (
            "[Players 4] [Result 3] [Termination O resigned]",
            stated(Player(3)),
            &[("Players", "4"), ("Result", "Triangle"), ("Termination", "O resigned")],
        ),
        (
            "[Players 3] [Termination O resigned]",
            resigned(Tied, 1),
            &[("Players", "3"), ("Result", "draw"), ("Termination", "O resigned")],
        ),
        (
            "[Players 4] [Termination draw agreed]",
            agreed,
            &[("Players", "4"), ("Result", "draw"), ("Termination", "draw agreed")],
        ),
        ("[Termination adjourned]", None, &[("Termination", "adjourned")]),
    ];
    for (given, outcome, exported) in cases {
        let game = import(&mut pipe, &format!("{given} 44 40")).await;
        let summary = summary(&mut pipe, &game).await;
        assert_eq!((summary.outcome, summary.unfinished), (outcome, outcome.is_none()), "{given}");
        let record = export(&mut pipe, &game).await;
        assert_eq!(record, written(exported, "44 40"), "{given}");
        assert_eq!(import(&mut pipe, &record).await, game, "{given}");
    }
    assert_eq!(listed(&mut pipe).await.len(), cases.len());
}

#[tokio::test]
async fn one_game_in_any_notation_is_imported_once() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let game = import(&mut pipe, "[Rule \"standard\"] 44 40 08").await;
    for text in ["See https://uttt.ai/init?actions=X40O36X8!", "1. 5-5 5-1 2. 1-9", "E5 D6 C7", "55 51 19"] {
        assert_eq!(import(&mut pipe, text).await, game, "{text}");
    }
    assert_eq!(device.run(&["export"], b"").await.1, "[Rules \"standard\"]\n44 40 08\n");
}

#[tokio::test]
async fn an_import_is_at_the_records_position_whatever_became_of_the_last() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let record = written(&[("X", "Ana")], "44 40");
    let mut games = Vec::new();
    for action in [Action::Click { tile_id: "04".parse().unwrap() }, Action::Undo, Action::Resign] {
        let game = import(&mut pipe, &record).await;
        assert!(!games.contains(&game));
        assert_eq!(import(&mut pipe, &record).await, game);
        assert_eq!(pipe.ask(Request::Open { game: game.clone() }).await, []);
        assert_eq!((pipe.game().state.moves(), pipe.game().table.outcome), (2, None));
        pipe.act(action).await;
        games.push(game);
    }
    assert_eq!(listed(&mut pipe).await.len(), 3);
}

/// Release 1 made this database from these records, one a line. It is never regenerated.
#[tokio::test]
async fn what_release_1_imported_is_not_imported_again() {
    let device = Device::default();
    fs::write(device.folder().join("games.db"), include_bytes!("../../fixtures/version-1-imports.db"))
        .unwrap();
    let mut pipe = Pipe::start(&device);
    let saved = listed(&mut pipe).await;
    let records: Vec<_> = include_str!("../../fixtures/version-1-imports.txt").lines().collect();
    assert_eq!(saved.len(), records.len());
    for record in records {
        let game = import(&mut pipe, record).await;
        let exported = export(&mut pipe, &game).await;
        assert_eq!(import(&mut pipe, &exported).await, game, "{record}");
        assert_eq!(listed(&mut pipe).await, saved, "{record}");
    }
}

#[tokio::test]
async fn each_fault_in_a_record_has_its_code_and_line() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    for (text, code) in [
        ("[X a]\n[X b] 44", Code::RecordRepeatedTag),
        ("\n[Player 3] 44", Code::RecordMisspeltSetting),
        ("\n[Result Cy] 44", Code::RecordUnreadableResult),
        ("[Result O]\n44 1-0", Code::RecordConflictingResult),
        ("44\n[Result O]\n40", Code::RecordAmbiguousResult),
        ("44\n{", Code::RecordUnclosedComment),
        ("\nuttt.ai/init?state=0", Code::RecordPosition),
        ("5-5\n6-6", Code::RecordIllegalMove),
        (&format!("\n{}", "[Note a]".repeat(257)), Code::RecordGameTooLong),
    ] {
        pipe.send(Request::Import { text: text.into(), bytes: Vec::new() }).await;
        let problem = pipe.problem().await;
        assert_eq!((problem.code, &*problem.values["line"]), (code, "2"), "{text}");
    }
}

#[tokio::test]
async fn replay_names_the_notation_and_prints_no_direction_character() {
    let device = Device::default();
    let (_, shown, _) = device.run(&["replay", "-"], "[X \"A\u{202e}na\"]\n1. 5-5 5-1 1-0".as_bytes()).await;
    assert!(shown.starts_with("Notation: utn\n") && shown.contains("Ana"), "{shown}");
    let (_, _, errors) = device.run(&["replay", "-"], "44 4\u{2067}x!".as_bytes()).await;
    assert!(errors.contains("cannot read \"4x!\""), "{errors}");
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
        let (mut stdin, _unread) = (child.stdin.take().unwrap(), child.stdout.take());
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
