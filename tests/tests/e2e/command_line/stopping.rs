//! Ending a match with no result, and carrying one on, between real processes that never run together.

use serde_json::{Value, json};
use uttt_store::{GameWrite, Query, Status, Storage, Store};
use uttt_tests::{Device, Kind, Mailbox};

use super::by_post::{assert_ends_alike, joined, take_turns};

/// Makes the device's matches look as an older app would have left them, eight days ago.
pub fn age_matches(device: &Device) {
    let mut store = Store::open(device.folder()).unwrap();
    for game in
        store.list(&Query { statuses: vec![Status::Unfinished], limit: 10, ..Query::default() }).unwrap()
    {
        let mut row = store.row(&game.id).unwrap().unwrap();
        let mut metadata: Value = serde_json::from_slice(&row.metadata).unwrap();
        metadata.as_object_mut().unwrap().remove("silence");
        row.metadata = metadata.to_string().into_bytes();
        row.updated -= 8 * 24 * 60 * 60;
        store
            .write(&[GameWrite { row, entries: Vec::new(), played: false, replaces_entries: false }])
            .unwrap();
    }
}

#[tokio::test]
async fn a_silent_match_ends_with_no_result_for_both() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    take_turns(&devices, 0, &["44"]).await;
    let ended = json!({"noResult": true, "by": 0, "carriedOn": false});
    assert!(!devices[0].visit(&["resume"], "end\n").await.contains(&ended));

    devices.iter().for_each(age_matches);
    assert!(devices[0].visit(&["resume"], "end\n").await.contains(&ended));
    for device in devices.iter().rev() {
        assert_eq!(device.visit(&["resume"], "").await.last(), Some(&ended));
    }
}

#[tokio::test]
async fn a_guest_carries_on_with_a_host_who_has_lost_everything() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, old_invite) = joined(&[&mailbox.flag()], &["--depth=1"]).await;
    take_turns(&devices, 0, &["0", "3"]).await;
    let [_, bo] = devices;
    let (_, _, told) = Device::default().run(&["join", &old_invite], b"").await;
    assert!(told.contains("Carry on with a new invite"), "{told}");

    let printed = bo.visit(&["resume"], "carryon\n").await;
    let invite = printed.iter().find_map(|line| line["invite"].as_str()).expect("a new invite");
    let ann = Device::default();
    ann.visit(&["join", invite], "1\n").await;
    let devices = [bo, ann];
    take_turns(&devices, 0, &["4", "2"]).await;
    assert_ends_alike(&devices, &["0", "3", "1", "4", "2"]).await;
}
