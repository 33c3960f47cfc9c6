//! Clocks in real processes. The simulation has the rest, on a clock that it can turn.

use serde_json::json;
use uttt_tests::Device;

#[tokio::test]
async fn a_player_who_lets_the_time_run_out_loses_on_both_devices_and_in_the_record() {
    let devices = [Device::default(), Device::default()];
    let mut host = devices[0].start(&["host", "--clock", "0.05+0", "--auto"]);
    let mut guest = devices[1].start(&["join", &host.invite().await]);
    let end = host.end().await;
    assert_eq!((&end["winner"], &end["lostOnTime"], &end), (&json!(0), &json!(1), &guest.end().await));

    let (_, record, _) = devices[1].run(&["export"], b"").await;
    assert!(record.contains("[TimeControl \"3+0\"]") && record.contains("\"O lost on time\""), "{record}");
    let (_, replayed, _) = devices[1].run(&["replay", "--json", "-"], record.as_bytes()).await;
    assert!(replayed.contains("\"winner\":0"), "{replayed}");
}

#[tokio::test]
async fn a_game_is_claimed_from_a_killed_app_which_learns_of_it_later() {
    let devices = [(); 2].map(|()| Device::default().with(&["--silence=1000"]));
    let mut host = devices[0].start(&["host", "--clock", "0.05+0", "--auto"]);
    let mut guest = devices[1].start(&["join", &host.invite().await]);
    guest.click(1).await;
    guest.kill().await;
    let end = host.until("the end", |object| object.get("winner").is_some()).await;
    assert!(host.printed.contains(&json!({"canClaim": true})));
    assert_eq!(end["lostOnTime"], 1);
    assert_eq!(devices[1].start(&["resume"]).end().await, end);
}

#[tokio::test]
async fn the_top_level_keeps_within_its_time_and_a_bad_clock_is_explained() {
    let device = Device::default();
    // Unbudgeted, it takes about a second for each move.
    let flags = ["play", "--rules", "standard", "--clock", "0.1+0", "--computer", "0:6", "--computer", "1:6"];
    let printed = device.start(&flags).end().await;
    assert_eq!(printed.get("lostOnTime"), None);

    let (is_well, _, errors) = device.run(&["play", "--clock", "3:00"], b"").await;
    assert!(!is_well && errors.contains("such as 3+2"), "{errors}");
}
