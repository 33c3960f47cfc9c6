//! What the pages say when a player has two copies.

use uttt_api::Request;
use uttt_tests::{Device, Phone, Pipe};

use super::layout::faults_at_every_size;

async fn resume(device: &Device) -> Pipe {
    let mut pipe = Pipe::start(device);
    assert_eq!(pipe.ask(Request::Continue { or_latest: true }).await, []);
    pipe
}

#[tokio::test]
async fn a_phone_that_has_been_taken_over_says_so_and_can_take_its_seats_back() {
    let devices = [Device::default(), Device::default()];
    let [mut host, guest] = Pipe::table(&devices, Default::default()).await;
    guest.close().await;
    let second = Device::default();
    second.copy_folder_from(&devices[1]);
    let mut copy = resume(&second).await;
    host.click("44").await;
    copy.until_moves(1).await;
    copy.click("40").await;
    host.until_moves(2).await;
    copy.close().await;

    let phone = Phone::open(&devices[1]).await;
    phone.click("#continue").await;
    phone.until_text("#stopped", "on another device").await;
    assert_eq!(faults_at_every_size(&phone).await, [""; 0]);
    phone.click("#take-seats-back").await;
    host.click("04").await;
    phone.until_moves(3).await;
    phone.play("48").await;
    host.until_moves(4).await;
}

#[tokio::test]
async fn a_fork_is_told_in_the_page_and_the_terminal_and_carried_on() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Default::default()).await;
    host.click("44").await;
    guest.until_moves(1).await;
    guest.click("40").await;
    host.until_moves(2).await;
    host.click("04").await;
    guest.until_moves(3).await;
    guest.close().await;
    host.kill().await;
    // The host loses its last move in a way that it cannot notice, and plays another.
    let db = rusqlite::Connection::open(devices[0].folder().join("games.db")).unwrap();
    assert_eq!(db.execute("DELETE FROM entries WHERE seq > 3", []), Ok(1));
    drop(db);
    let phone = Phone::open(&devices[0]).await;
    phone.click("#continue").await;
    phone.play("00").await;

    let mut bo = devices[1].start(&["resume"]);
    assert!(!bo.process.exit().await.success());
    phone.until_text("#stopped", "different moves after move 2").await;
    assert_eq!(faults_at_every_size(&phone).await, [""; 0]);

    let mut bo = devices[1].start(&["resume", "--carry-on"]);
    let invite = bo.until("the invite", |line| line["invite"].is_string()).await;
    phone.click("#back").await;
    phone.open_invite(invite["invite"].as_str().unwrap()).await;
    phone.sit_unnamed().await;
    phone.until_text("#status", "Your move").await;
    phone.play("08").await;
    bo.click(3).await;
    assert_eq!(bo.clicks(), ["44", "40", "08"]);
}
