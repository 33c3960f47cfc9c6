//! What the pages say when a player has two copies.

use uttt_api::Request;
use uttt_tests::{Device, Phone, Pipe};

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
    phone.until_text("#stopped", "restored later").await;
    std::fs::write("/tmp/copies-moved.png", phone.screenshot().await).unwrap();
    phone.click("#take-seats-back").await;
    host.click("04").await;
    phone.until_moves(3).await;
    phone.play("48").await;
    host.until_moves(4).await;
}
