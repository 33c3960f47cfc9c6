//! Time by post, with real processes that never run together.

use std::time::SystemTime;

use serde_json::{Value, json};
use uttt_tests::{Device, Kind, Mailbox, StandIn};

use super::by_post::{joined, take_turns};

/// A run of `arguments`, on a device whose date is that many hours ahead.
async fn later(device: &Device, hours: u64, arguments: &[&str], input: &str) -> Vec<Value> {
    let date = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() + hours * 60 * 60;
    device.visit(&[arguments, &[&format!("--start-date={date}")]].concat(), input).await
}

async fn notices(device: &Device, hours: u64) -> Vec<String> {
    let notices = later(device, hours, &["sync", "--look"], "").await;
    notices.iter().map(|notice| notice["text"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn the_background_check_reminds_once_and_then_tells_the_other_player_that_the_days_are_up() {
    // This kind takes letters of any date, and the stand-in tells no date, so the devices' own dates pass the time.
    let mailbox = Mailbox::start(Kind::Sqlite).await;
    let undated = StandIn::in_front_of(mailbox.url()).await;
    let (devices, _) = joined(&[&undated.flag()], &["--clock=3d"]).await;
    let [ann, bo] = &devices;
    take_turns(&devices, 0, &["44", "40", "04"]).await;

    assert_eq!(notices(bo, 1).await, ["Annabel moved"]);
    assert_eq!(notices(bo, 40).await, [""; 0]);
    let reminder = notices(bo, 50).await;
    assert!(
        reminder[0].starts_with("Your move against Annabel: 2") && reminder[0].ends_with(" h left"),
        "{reminder:?}"
    );
    assert_eq!(notices(bo, 60).await, [""; 0]);

    assert_eq!(notices(ann, 71).await, [""; 0]);
    assert_eq!(notices(ann, 73).await, ["No move has come from Bonifacio, whose time is up"]);
    assert_eq!(later(ann, 73, &["sync"], "").await[0]["progress"], json!({"is": "canClaim", "seat": 1}));
    let hers = later(ann, 73, &["resume"], "claim\n").await.pop().unwrap();
    assert_eq!((&hers["winner"], &hers["lostOnTime"]), (&json!(0), &json!(1)));
    assert_eq!(later(bo, 74, &["resume"], "").await.pop().unwrap(), hers);
}

#[tokio::test]
async fn a_move_that_was_posted_in_time_is_never_claimed_against() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &["--clock=1+0"]).await;
    take_turns(&devices, 0, &["44", "40", "04", "41"]).await;
    let date = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() + 600;
    let mut host = devices[0].start(&["resume", "--auto", &format!("--start-date={date}")]);
    host.click(5).await;
    assert_eq!(host.kill().await[..4], ["44", "40", "04", "41"]);
}
