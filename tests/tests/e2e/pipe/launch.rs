//! Real apps that are only launched, and what outlasts a kill. `crates/app/tests/apps` has many more lives.

use serde_json::{Value, json};
use uttt_api::{Action, Event, Progress, Request};
use uttt_tests::{Device, Pipe};

use crate::settings;

async fn launch(device: &Device) -> Pipe {
    let mut pipe = Pipe::start(device);
    pipe.send(Request::WatchInbox).await;
    pipe
}

async fn until_inbox(pipe: &mut Pipe, progress: Progress) {
    let holds =
        |event| matches!(event, Event::Inbox { games } if games.len() == 1 && games[0].progress == progress);
    pipe.event(&format!("{progress:?} in the inbox"), |event| holds(event).then_some(())).await;
}

#[tokio::test]
async fn a_move_reaches_an_app_that_is_only_launched() {
    let devices = [Device::default(), Device::default()];
    let [mut host, guest] = Pipe::table(&devices, settings(json!({}))).await;
    guest.kill().await;
    host.click("44").await;
    host.kill().await;
    let (_host, mut guest) = (launch(&devices[0]).await, launch(&devices[1]).await);
    until_inbox(&mut guest, Progress::YourMove).await;
}

#[tokio::test]
async fn a_match_that_was_abandoned_and_deleted_while_the_other_was_away_still_ends_for_them() {
    for leaver in [0, 1] {
        let devices = [Device::default(), Device::default()];
        let mut pipes = Pipe::table(&devices, settings(json!({}))).await;
        pipes.swap(0, leaver);
        let [mut leaving, other] = pipes;
        other.kill().await;
        let game = leaving.game().id.clone();
        assert_eq!(leaving.ask(Request::Abandon).await, []);
        assert_eq!(leaving.ask(Request::Delete { game }).await, []);
        leaving.kill().await;
        let (_leaving, mut other) = (launch(&devices[leaver]).await, launch(&devices[1 - leaver]).await);
        until_inbox(&mut other, Progress::Ended).await;
    }
}

#[tokio::test]
async fn a_rematch_offered_after_the_end_reaches_a_guest_who_is_busy_with_another_match() {
    let (devices, third) = ([Device::default(), Device::default()], Device::default());
    let [mut host, mut guest] = Pipe::table(&devices, settings(json!({}))).await;
    guest.act(Action::Resign).await;
    host.until("the end", |game| {
        game.table.outcome.is_some() && game.table.network.as_ref().unwrap().acknowledged
    })
    .await;
    let mut other_host = Pipe::start(&third);
    guest.join(&other_host.host(settings(json!({}))).await, false).await;
    guest.until("the start", |game| game.table.has_started()).await;
    guest.kill().await;
    host.act(Action::Offer { kind: uttt_api::OfferKind::Rematch }).await;
    until_inbox(
        &mut launch(&devices[1]).await,
        Progress::Offer { kind: uttt_api::OfferKind::Rematch, by: 0 },
    )
    .await;
}

#[tokio::test]
async fn a_preference_outlasts_a_kill_and_changing_one_leaves_the_others() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    pipe.call_me("Ann").await;
    pipe.ask(Request::Prefer { changes: [("sound".to_owned(), true.into())].into_iter().collect() }).await;
    pipe.kill().await;
    let (_, output, _) = device.run(&["pipe"], br#"{"type":"home"}"#).await;
    let preferences = &serde_json::from_str::<Value>(&output).unwrap()["preferences"];
    assert_eq!((&preferences["name"], &preferences["sound"]), (&json!("Ann"), &json!(true)));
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
        ["done", 1, null],
        ["done", "again", "notOver"],
        ["done", [3], "badRequest"],
        ["problem", null, "notOver"],
    ]);
    assert_eq!(output.lines().map(brief).collect::<Value>(), expected);
}
