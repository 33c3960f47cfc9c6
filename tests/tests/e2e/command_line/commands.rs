use serde_json::{Value, json};
use uttt_tests::{Device, Process};

use crate::X_WINS;

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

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
    assert!([started, now()].map(|time| crate::records::dated(undated, time)).contains(&record), "{record}");
    let (_, output, _) =
        device.run(&["replay", "--json", "-"], format!("{record}[Size 3] 44").as_bytes()).await;
    let expected = [
        json!({"legal": [9, 9], "turns": [0, 1], "winner": 1}),
        json!({"legal": [81], "turns": [0], "winner": null}),
    ];
    assert_eq!(objects(&output), expected);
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
async fn pipe_answers_in_order_and_survives_bad_lines() {
    let long = "x".repeat(2 << 20);
    let input = format!(
        "{{\"type\":\"newLocal\"}}\nnonsense\n{long}\n{0}\n{0}\n{{\"type\":\"export\"}}",
        json!({"type": "dispatch", "action": {"type": "click", "tileId": "44"}})
    );
    let (ok, output, _) = Device::default().run(&["pipe"], input.as_bytes()).await;
    let events = objects(&output);
    let kinds: Vec<_> = events
        .iter()
        .map(|event| event["problem"]["code"].as_str().or(event["type"].as_str()).unwrap())
        .collect();
    assert!(ok);
    assert_eq!(kinds, ["opened", "badRequest", "badRequest", "updated", "cellTaken", "record"]);
    assert_eq!(
        events[3]["patches"],
        json!([{"owners": {"44": 0}, "turn": 1, "focus": "4", "lastMove": "44", "moves": 1}])
    );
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
