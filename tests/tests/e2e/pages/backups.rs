//! Backups in the Android app, with stand-ins for the phone's answers.

use data_encoding::BASE64;
use serde_json::{Value, json};
use uttt_tests::{Device, Phone, until};

use crate::AS_ANDROID;

#[tokio::test]
async fn a_backup_goes_to_the_share_sheet_and_one_that_is_shared_to_the_app_is_shown_and_restored() {
    let (old, new) = (Device::default(), Device::default());
    old.run(&["play"], b"44\n40\n").await;
    let phone = Phone::open_with(&old, &[AS_ANDROID]).await;
    phone.click_all(&["#options", "#option-colour-blind", "#back-up", "#backup-share"]).await;
    let calls = until("the share sheet", async || {
        let calls: Vec<Value> =
            serde_json::from_value(phone.script("return phoneCalls", Value::Null).await).ok()?;
        (calls.last()?["command"] == "shareBackup").then_some(calls)
    })
    .await;
    let parts = calls.iter().filter(|call| call["command"] == "writeBackup");
    let file: Vec<u8> =
        parts.flat_map(|call| BASE64.decode(call["data"].as_str().unwrap().as_bytes()).unwrap()).collect();
    drop(phone);

    let phone = Phone::open_with(&new, &[AS_ANDROID]).await;
    let share = "phoneAnswer = arguments[0]; fromShell({type: 'incoming', text: 'uttt://file'})";
    phone.script(share, json!({"data": BASE64.encode(&file), "more": false})).await;
    phone.until_text("#backup-contents", "1 game is new to this device").await;
    assert!(!phone.has("#continue").await);
    phone.click("#restore-backup").await;
    phone.until_text("#continue", "move 3").await;
    phone.read("html.colour-blind", "1").await;
}
