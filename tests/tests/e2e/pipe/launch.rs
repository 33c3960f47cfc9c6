//! Real apps that are only launched, and what outlasts a kill. `crates/app/tests/apps` has many more such stories.

use serde_json::{Value, json};
use uttt_api::{Action, Event, Progress, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Pipe};

async fn launch(device: &Device) -> Pipe {
    let mut pipe = Pipe::start(device);
    pipe.send(Request::WatchInbox).await;
    pipe
}

async fn until_inbox(pipe: &mut Pipe, progress: Progress) {
    let holds = |event| matches!(event, Event::Inbox { games, .. } if games.len() == 1 && games[0].status.progress == progress);
    pipe.event(&format!("{progress:?} in the inbox"), |event| holds(event).then_some(())).await;
}

#[tokio::test]
async fn a_move_reaches_an_app_that_is_only_launched() {
    let devices = [Device::default(), Device::default()];
    let [mut host, guest] = Pipe::table(&devices, Settings::default()).await;
    guest.kill().await;
    host.click("44").await;
    host.kill().await;
    let _host = launch(&devices[0]).await;
    let mut guest = launch(&devices[1]).await;
    until_inbox(&mut guest, Progress::YourMove).await;
}

#[tokio::test]
async fn a_match_that_was_abandoned_and_deleted_while_the_other_was_away_still_ends_for_them() {
    for leaver in [0, 1] {
        let devices = [Device::default(), Device::default()];
        let mut pipes = Pipe::table(&devices, Settings::default()).await;
        pipes.swap(0, leaver);
        let [mut leaving, other] = pipes;
        other.kill().await;
        let game = leaving.game().id.clone();
        assert_eq!(leaving.ask(Request::Abandon).await, []);
        assert_eq!(leaving.ask(Request::Delete { game }).await, []);
        leaving.kill().await;
        let _leaving = launch(&devices[leaver]).await;
        let mut other = launch(&devices[1 - leaver]).await;
        until_inbox(&mut other, Progress::Ended).await;
    }
}

#[tokio::test]
async fn a_rematch_offered_after_the_end_reaches_a_guest_who_is_busy_with_another_match() {
    let devices = [Device::default(), Device::default()];
    let third = Device::default();
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    guest.act(Action::Resign).await;
    host.until("the end", |game| {
        game.table.outcome.is_some() && game.table.network.as_ref().unwrap().acknowledged
    })
    .await;
    let mut other_host = Pipe::start(&third);
    guest.join(&other_host.host(Settings::default()).await, false).await;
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
    pipe.prefer(json!({"sound": false})).await;
    pipe.kill().await;
    let (_, output, _) = device.run(&["pipe"], br#"{"type":"home"}"#).await;
    let preferences = &serde_json::from_str::<Value>(&output).unwrap()["preferences"];
    assert_eq!((&preferences["name"], &preferences["sound"]), (&json!("Ann"), &json!(false)));
}
