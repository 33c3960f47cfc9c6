//! The JSON of `uttt pipe`, written and read as a script outside the project would.

use serde_json::{Value, json};
use uttt_api::Request;
use uttt_tests::{Device, Pipe, Process, Run, X_WINS};

use crate::objects;

fn start(device: &Device) -> Run {
    Run { process: Process::spawn(&mut device.command(&["pipe"])), printed: Vec::new() }
}

/// Sends a request, and gives the next event of this type.
async fn ask(pipe: &mut Run, request: Value, answer: &str) -> Value {
    pipe.process.write_line(&request.to_string()).await;
    let event = pipe.until(answer, |event| event["type"] == answer || event["type"] == "problem").await;
    assert_eq!(event["type"], answer, "{request}: {event}");
    event
}

/// Imports a record, opens its game, and gives the table.
async fn open_record(pipe: &mut Run, record: &str) -> Value {
    ask(pipe, json!({"type": "readRecords", "text": record}), "recordsRead").await;
    let saved = ask(pipe, json!({"type": "saveRecords"}), "recordsSaved").await;
    ask(pipe, json!({"type": "open", "game": saved["report"]["added"][0]}), "opened").await["game"]["table"]
        .take()
}

fn click(tile: &str) -> Value {
    json!({"type": "dispatch", "action": {"type": "click", "tileId": tile}})
}

#[tokio::test]
async fn pipe_answers_in_order_and_survives_bad_lines() {
    let long = "x".repeat(2 << 20);
    let input = format!(
        "{{\"type\":\"newLocal\"}}\nnonsense\n{long}\n{0}\n{0}\n{{\"type\":\"export\"}}",
        click("44")
    );
    let (ok, output, _) = Device::default().run(&["pipe"], input.as_bytes()).await;
    let events = objects(&output);
    let kinds: Vec<_> = events
        .iter()
        .map(|event| event["problem"]["code"].as_str().or(event["type"].as_str()).unwrap())
        .collect();
    assert!(ok);
    assert_eq!(kinds, ["opened", "device", "badRequest", "badRequest", "updated", "cellTaken", "record"]);
    assert_eq!(
        events[4]["patches"],
        json!([{"owners": {"44": 0}, "turn": 1, "focus": "4", "lastMove": "44", "moves": 1}])
    );
}

#[tokio::test]
async fn each_request_with_an_id_is_answered_once_in_order_and_with_its_own_problem() {
    let lines = [
        json!({"type": "newLocal", "fairStart": true, "id": 1}),
        json!({"type": "playAgain", "id": "again"}),
        json!({"type": "nonsense", "id": [3]}),
        json!({"type": "playAgain", "id": null}),
    ];
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let (_, output, _) = Device::default().run(&["pipe"], input.as_bytes()).await;
    let brief = |line: &str| {
        let event: Value = serde_json::from_str(line).unwrap();
        json!([event["type"], event["id"], event["problem"]["code"]])
    };
    let expected = json!([
        ["opened", null, null],
        ["device", null, null],
        ["done", 1, null],
        ["done", "again", "notOver"],
        ["done", [3], "badRequest"],
        ["problem", null, "notOver"],
    ]);
    assert_eq!(output.lines().map(brief).collect::<Value>(), expected);
}

#[tokio::test]
async fn a_timed_game_has_its_clocks_in_the_table_and_a_loss_on_time_says_so() {
    let device = Device::default();
    let mut pipe = start(&device);
    let clock = json!({"seconds": 180, "increment": 2});
    for kind in ["host", "newLocal"] {
        let opened = ask(&mut pipe, json!({"type": kind, "clock": clock}), "opened").await;
        let table = &opened["game"]["table"];
        assert_eq!(table["options"]["clock"], clock, "{kind}");
        assert_eq!(table["clocks"]["leftMs"], json!([180_000, 180_000]), "{kind}");
        assert_eq!(table["clocks"]["canClaim"], false, "{kind}");
    }

    ask(&mut pipe, json!({"type": "newLocal", "clock": {"seconds": 2, "increment": 0}}), "opened").await;
    ask(&mut pipe, click("44"), "updated").await;
    let end = pipe.until("the end", |event| event["table"]["outcome"].is_object()).await;
    assert_eq!(end["table"]["outcome"], json!({"winner": 0, "reason": "time", "seat": 1, "claimed": false}));
    assert_eq!(end["table"]["clocks"]["leftMs"][1], 0);

    let home = ask(&mut pipe, json!({"type": "home"}), "home").await;
    assert_eq!(home["preferences"]["clock"], Value::Null, "starting a game leaves the draft alone");
}

#[tokio::test]
async fn an_imported_result_is_stated_and_a_win_on_the_board_leads_to_the_next_level() {
    let device = Device::default();
    let mut pipe = start(&device);
    let table = open_record(&mut pipe, "[Result O] 44 40").await;
    assert_eq!(table["outcome"], json!({"winner": 1, "reason": "stated"}));

    let (most, last) = X_WINS.trim().rsplit_once(' ').unwrap();
    open_record(&mut pipe, &format!("[O \"Computer 1\"] {most}")).await;
    pipe.process.write_line(&click(last).to_string()).await;
    let end = pipe.until("the end", |event| event["table"]["outcome"].is_object()).await;
    assert_eq!(end["table"]["outcome"], json!({"winner": 0, "reason": "board"}));
    assert_eq!(end["table"]["nextLevel"], 2);
    let next = ask(&mut pipe, json!({"type": "nextLevel"}), "opened").await;
    assert_eq!(next["game"]["table"]["options"]["computers"], json!([null, 2]));
}

#[tokio::test]
async fn host_again_reopens_a_closed_lobby_with_its_options_and_seat() {
    let devices = [Device::default(), Device::default()];
    let mut host = start(&devices[0]);
    let request = json!({"type": "host", "settings": {"players": 3}, "noHelp": true, "seat": 2});
    let first = ask(&mut host, request, "opened").await["game"].take();
    let invited = host.until("the invite", |event| event["table"]["network"]["invite"].is_string()).await;
    let mut guest = Pipe::start(&devices[1]);
    guest.join(invited["table"]["network"]["invite"].as_str().unwrap(), false).await;
    guest.until("a seat", |game| game.table.my_seat().is_some()).await;
    assert_eq!(guest.ask(Request::Abandon).await, []);
    host.until("the lobby to close", |event| event["table"]["network"]["stoppedBy"]["code"] == "lobbyClosed")
        .await;

    let second = ask(&mut host, json!({"type": "hostAgain"}), "opened").await["game"].take();
    assert_ne!(second["id"], first["id"]);
    assert_eq!(second["table"]["options"], first["table"]["options"]);
    assert_eq!(second["table"]["options"]["noHelp"], true);
    assert_eq!(second["table"]["network"]["hostSeat"], 2);
}

#[tokio::test]
async fn a_request_that_has_been_removed_is_refused() {
    let device = Device::default();
    let mut pipe = start(&device);
    for request in [
        json!({"type": "newLocalWith", "options": {}}),
        json!({"type": "hostWith", "options": {}}),
        json!({"type": "remember", "preferences": {}}),
        json!({"type": "undelete"}),
        json!({"type": "games"}),
        json!({"type": "results"}),
        json!({"type": "import", "text": "44"}),
        json!({"type": "review"}),
    ] {
        assert_eq!(
            ask(&mut pipe, request.clone(), "problem").await["problem"]["code"],
            "badRequest",
            "{request}"
        );
    }
}
