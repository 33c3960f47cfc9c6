//! What a record says comes through import and export.

use std::fs;

use uttt_api::{Action, Code, EndReason, GameSummary, Outcome, Request, Shelf};
use uttt_rules::Owner::{Player, Tied};
use uttt_tests::{Device, Pipe};

async fn listed(pipe: &mut Pipe) -> Vec<GameSummary> {
    [pipe.list(Shelf::Playing).await, pipe.list(Shelf::Finished).await].concat()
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

/// A record that has no `Date` tag, with the one that an export gives it.
pub fn dated(undated: &str, played: i64) -> String {
    let is_before_date = |line: &&str| line.starts_with('[') && !line.starts_with("[Result ");
    let at = undated.split_inclusive('\n').take_while(is_before_date).map(str::len).sum();
    format!("{}{}{}", &undated[..at], date_line(played), &undated[at..])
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
        let game = pipe.import_one(&record).await;
        let summary = summary(&mut pipe, &game).await;
        assert_eq!((summary.played, summary.computers), (noon, vec![None, Some(3)]));
        assert_eq!(pipe.export(&game).await, record);
        assert_eq!(device.run(&["export"], b"").await.1, record);
    }
    for tags in [&[][..], &[("X", "Computer 7"), ("Date", "01/02/2024"), ("Square", "absent")]] {
        let game = pipe.import_one(&written(tags, "44")).await;
        assert_eq!(pipe.export(&game).await, written(tags, "44"));
        let summary = summary(&mut pipe, &game).await;
        assert!(summary.played > 1_750_000_000 && summary.computers.iter().all(Option::is_none));
    }
}

#[tokio::test]
async fn an_imported_computer_plays_on_and_the_game_then_has_its_own_date() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let game = pipe.import_one("[O \"Computer 1\"] [Date 2024.12.15] [Event Cup] [Result *] 44 40").await;
    assert_eq!(pipe.ask(Request::Open { game: game.clone() }).await, []);
    pipe.click("04").await;
    pipe.until_moves(4).await;
    let played = summary(&mut pipe, &game).await.played;
    assert!(played > 1_750_000_000);
    let start =
        format!("[Rules \"classic\"]\n[O \"Computer 1\"]\n{}[Event \"Cup\"]\n44 40 04 4", date_line(played));
    let record = pipe.export(&game).await;
    assert!(record.starts_with(&start), "{record}");
    assert_eq!(pipe.import_one(&record).await, game);
}

#[tokio::test]
async fn an_ending_is_a_resignation_only_if_the_record_says_so() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let stated = |winner| Some(Outcome { winner, loser: None, reason: EndReason::Stated });
    let resigned = |winner, seat| {
        Some(Outcome {
            winner,
            loser: (winner == Tied).then_some(seat),
            reason: EndReason::Resignation { seat },
        })
    };
    let agreed = Some(Outcome { winner: Tied, loser: None, reason: EndReason::Agreement });
    let cases: [(&str, _, &[(&str, &str)]); 11] = [
        ("[Result X]", stated(Player(0)), &[("Result", "X")]),
        ("[Result \"0–1\"]", stated(Player(1)), &[("Result", "O")]),
        ("[Result 1/2-1/2]", stated(Tied), &[("Result", "draw")]),
        ("[O Bo] [Result Bo]", stated(Player(1)), &[("O", "Bo"), ("Result", "O")]),
        (
            "[Result X] [Termination O lost on time]",
            Some(Outcome {
                winner: Player(0),
                loser: None,
                reason: EndReason::Time { seat: 1, claimed: false },
            }),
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
            &[("Players", "3"), ("Result", "none"), ("Termination", "O resigned")],
        ),
        (
            "[Players 4] [Termination draw agreed]",
            agreed,
            &[("Players", "4"), ("Result", "draw"), ("Termination", "draw agreed")],
        ),
        ("[Termination adjourned]", None, &[("Termination", "adjourned")]),
    ];
    for (given, outcome, exported) in cases {
        let game = pipe.import_one(&format!("{given} 44 40")).await;
        let summary = summary(&mut pipe, &game).await;
        assert_eq!((summary.outcome, summary.unfinished), (outcome, outcome.is_none()), "{given}");
        let record = pipe.export(&game).await;
        assert_eq!(record, written(exported, "44 40"), "{given}");
        assert_eq!(pipe.import_one(&record).await, game, "{given}");
    }
    assert_eq!(listed(&mut pipe).await.len(), cases.len());
}

#[tokio::test]
async fn one_game_in_any_notation_is_imported_once() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let game = pipe.import_one("[Rule \"standard\"] 44 40 08").await;
    for text in ["See https://uttt.ai/init?actions=X40O36X8!", "1. 5-5 5-1 2. 1-9", "E5 D6 C7", "55 51 19"] {
        assert_eq!(pipe.import_one(text).await, game, "{text}");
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
        let game = pipe.import_one(&record).await;
        assert!(!games.contains(&game));
        assert_eq!(pipe.import_one(&record).await, game);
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
    fs::write(device.folder().join("games.db"), include_bytes!("../../../fixtures/version-1-imports.db"))
        .unwrap();
    let mut pipe = Pipe::start(&device);
    let saved = listed(&mut pipe).await;
    let records: Vec<_> = include_str!("../../../fixtures/version-1-imports.txt").lines().collect();
    assert_eq!(saved.len(), records.len());
    for record in records {
        let game = pipe.import_one(record).await;
        let exported = pipe.export(&game).await;
        assert_eq!(pipe.import_one(&exported).await, game, "{record}");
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
        ("44\n40 (41", Code::RecordUnclosedVariation),
        ("\nuttt.ai/init?actions=X40X36", Code::RecordOutOfTurn),
        ("\nuttt.ai/init?state=0", Code::RecordPosition),
        ("5-5\n6-6", Code::RecordIllegalMove),
        (&format!("\n{}", "[Note a]".repeat(257)), Code::RecordGameTooLong),
    ] {
        pipe.send(Request::ReadRecords { text: text.into(), bytes: Vec::new() }).await;
        let problem = pipe.problem().await;
        assert_eq!((problem.code, &*problem.values["line"]), (code, "2"), "{text}");
    }
}

#[tokio::test]
async fn a_record_keeps_its_ending_through_import_and_export_and_a_bad_one_imports_nothing() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    pipe.send(Request::ReadRecords { text: "44\n[Rules \"pick\"]\n4 40 55".into(), bytes: Vec::new() }).await;
    let problem = pipe.problem().await;
    assert_eq!(
        (problem.code, &*problem.values["line"], &*problem.values["number"]),
        (Code::RecordIllegalMove, "3", "3")
    );
    assert_eq!(pipe.ask(Request::SaveRecords).await, [Code::RecordIllegalMove]);
    let too_many = Request::ReadRecords { text: "[X \"a\"] 44\n".repeat(50_001), bytes: Vec::new() };
    for request in [too_many, Request::SaveRecords] {
        assert_eq!(pipe.ask(request).await, [Code::RecordTooLarge]);
    }
    assert_eq!(pipe.list(Shelf::Playing).await, []);
    for tags in [
        "[Result \"O\"]\n[Termination \"X resigned\"]",
        "[Result \"draw\"]\n[Termination \"draw agreed\"]",
        "[Players \"3\"]\n[Result \"none\"]\n[Termination \"Square resigned\"]",
    ] {
        let record = format!("[Rules \"standard\"]\n{tags}\n44 40 04\n");
        pipe.import(&record).await;
        assert_eq!(device.run(&["export"], b"").await.1, record);
    }
}

#[tokio::test]
async fn a_fault_is_told_in_the_terms_of_its_notation() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    for (text, name, value) in
        [("5-5 5-1 2-2", "board", "1"), ("E5 D6 E4", "board", "A7–C9"), ("1. 5-5 5-x", "example", "5-5")]
    {
        pipe.send(Request::ReadRecords { text: text.into(), bytes: Vec::new() }).await;
        assert_eq!(pipe.problem().await.values[name], value, "{text}");
    }
}

#[tokio::test]
async fn a_file_of_thousands_of_games_is_imported_once() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let text: String = (0..3000).map(|number| format!("[X {number}] 44 40\n")).collect();
    assert_eq!(pipe.import(&text).await.added.len(), 3000);
    let again = pipe.import(&text).await;
    assert_eq!((again.added.len(), again.known.len()), (0, 3000));
}

#[tokio::test]
async fn an_export_has_the_day_of_the_systems_time_zone() {
    // 02:30 in UTC on 26 December 2023.
    let device = Device::default().with(&["--start-date=1703557800"]);
    let mut pipe = Pipe::start(&device);
    pipe.send(Request::local(Default::default())).await;
    assert_eq!(pipe.ask(Request::Ping).await, []);
    pipe.click("44").await;
    pipe.until_moves(1).await;
    for (zone, date) in [("PST8PDT,M3.2.0,M11.1.0", "2023-12-25"), ("UTC", "2023-12-26")] {
        let output = device.command(&["export"]).env("TZ", zone).output().await.unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), written(&[("Date", date)], "44"));
    }
}

#[tokio::test]
async fn replay_names_the_other_notation_and_the_only_loser() {
    let device = Device::default();
    let other = "Also legal as digit-pairs, which gives: [Rules \"standard\"] 44 40 04 41 14 42";
    let (_, output, _) = device.run(&["replay", "-"], b"55 51 15 52 25 53").await;
    assert!(output.contains(other), "{output}");
    let (_, output, errors) = device.run(&["replay", "--json", "-"], b"55 51 15 52 25 53").await;
    assert!(output.lines().count() == 1 && errors.contains(other), "{errors}");

    let record = b"[Players 3] [O Bo] [Result draw] [Termination O resigned] 44 40";
    let (_, output, _) = device.run(&["replay", "-"], record).await;
    assert!(output.contains("Bo loses") && !output.contains("Draw"), "{output}");
    let (_, output, _) = device.run(&["replay", "--json", "-"], record).await;
    let line: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!((&line["winner"], &line["loser"]), (&(-1).into(), &1.into()));
}
