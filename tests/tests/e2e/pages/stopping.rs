//! The ways out of a match, in the pages.

use uttt_tests::{Device, Kind, Mailbox, Phone};

use super::layout::faults_at_every_size;
use crate::command_line::{
    by_post::{joined, take_turns},
    stopping::age_matches,
};

async fn open_by_post(device: &Device, mailbox: &Mailbox) -> Phone {
    let phone = Phone::open(device).await;
    phone.use_only(&[&mailbox.url()], &[]).await;
    phone
}

#[tokio::test]
async fn a_week_of_silence_offers_an_end_with_no_result_and_the_other_page_says_so() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    take_turns(&devices, 0, &["44"]).await;
    devices.iter().for_each(age_matches);

    let ann = open_by_post(&devices[0], &mailbox).await;
    ann.click("#continue").await;
    ann.until_text("#question", "No move has come from Bonifacio").await;
    assert_eq!(faults_at_every_size(&ann).await, [""; 0]);
    ann.click("#keep-waiting").await;
    ann.until_text("#last-moved", "Last moved 8 days ago").await;
    ann.click_all(&["#more", "#resign"]).await;
    ann.until_text("#counts-as", "a loss for you, and a win for Bonifacio").await;
    ann.click("#end-match").await;
    ann.until_text("dialog", "Nobody wins or loses").await;
    ann.click("#confirm").await;
    ann.until_text("#stopped", "You ended the match with no result").await;
    assert_eq!(ann.violations().await, [""; 0]);

    let bo = open_by_post(&devices[1], &mailbox).await;
    bo.until_text("#inbox .match", "Annabel ended the match with no result").await;
    bo.click("#inbox .match").await;
    bo.until_text("#status", "No result").await;
    assert!(bo.available().await.is_empty());
}

#[tokio::test]
async fn a_friend_with_an_old_invite_is_told_what_to_ask_for_and_plays_on() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, old_invite) = joined(&[&mailbox.flag()], &[]).await;
    take_turns(&devices, 0, &["44", "40", "04"]).await;

    let new_phone = Device::default();
    let bo = open_by_post(&new_phone, &mailbox).await;
    bo.open_invite(&old_invite).await;
    bo.click("#consent-agree").await;
    bo.until_text("#lost-seat", "Carry on with a new invite").await;
    bo.kill().await;

    let ann = open_by_post(&devices[0], &mailbox).await;
    ann.click_all(&["#continue", "#more", "#carry-on"]).await;
    ann.click("#carry-on-1").await;
    ann.until_text("#invite-about", "can join while your app is closed").await;
    let invite = ann.read("#invite-link", "e.value").await;
    new_phone.visit(&["join", &invite], "41\n").await;
    ann.until_moves(4).await;
    ann.until_text("#status", "Your move").await;
}
