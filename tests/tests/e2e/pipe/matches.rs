//! Real peers on loopback.

use serde_json::json;
use uttt_api::{Action, Code, LinkStatus, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, LOOPBACK, Pipe};

const CONTINUE: Request = Request::Continue { or_latest: false };

#[tokio::test]
async fn a_match_runs_over_quic_alone_and_over_tcp_alone() {
    for transport in LOOPBACK {
        let devices = [Device::listening_on(&[transport]), Device::listening_on(&[transport])];
        let mut host = devices[0].start(&["host", "--auto", "--rules", "pick"]);
        let mut guest = devices[1].start(&["join", &host.invite().await, "--auto"]);
        assert_eq!(host.end().await, guest.end().await);
        assert_eq!(host.clicks(), guest.clicks());
    }
}

#[tokio::test]
async fn a_move_made_while_the_host_is_gone_survives_both_being_killed() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    host.click("44").await;
    guest.until_moves(1).await;
    host.kill().await;
    guest.until_link(LinkStatus::Reconnecting).await;
    let click = Action::Click { tile_id: "40".parse().unwrap() };
    guest.act(click).await;
    assert_eq!(guest.ask(Request::dispatch(click)).await, [Code::NotYourTurn]);
    guest.kill().await;

    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    guest.ask(CONTINUE).await;
    assert_eq!((guest.game().state.moves(), guest.game().table.pending), (2, Some(click)));
    host.ask(CONTINUE).await;
    tokio::join!(host.until_moves(2), guest.until_moves(2));
    assert_eq!(host.game().table.hash, guest.game().table.hash);
}

#[tokio::test]
async fn a_host_serves_a_finished_match_until_its_guest_has_the_end() {
    let devices = [Device::default(), Device::default()];
    let [mut host, guest] = Pipe::table(&devices, Settings::default()).await;
    guest.kill().await;
    host.act(Action::Resign).await;
    host.kill().await;
    let mut host = devices[0].start(&["resume"]);
    let mut guest = devices[1].start(&["resume"]);
    let end = guest.end().await;
    assert_eq!((&end["winner"], &end), (&json!(1), &host.end().await));
}

#[tokio::test]
async fn a_host_restored_from_an_old_copy_catches_up_from_its_guest() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    host.click("44").await;
    guest.click("40").await;
    host.click("04").await;
    guest.until_moves(3).await;
    host.kill().await;
    let db = rusqlite::Connection::open(devices[0].folder().join("games.db")).unwrap();
    assert_eq!(db.execute("DELETE FROM entries WHERE seq > 2", []), Ok(2));
    let mut host = Pipe::start(&devices[0]);
    host.ask(CONTINUE).await;
    host.until_moves(3).await;
    assert_eq!(host.game().table.hash, guest.game().table.hash);
}

#[tokio::test]
async fn a_match_restored_without_its_key_says_that_the_seat_is_lost() {
    let devices = [Device::default(), Device::default()];
    for (pipe, device) in Pipe::table(&devices, Settings::default()).await.into_iter().zip(&devices) {
        pipe.kill().await;
        std::fs::remove_file(device.folder().join("device.key")).unwrap();
        let mut pipe = Pipe::start(device);
        pipe.ask(CONTINUE).await;
        assert_eq!(pipe.game().table.stopped_by().unwrap().code, Code::SeatLost);
    }
}

#[tokio::test]
async fn an_invite_that_cannot_give_a_seat_says_why() {
    let devices = [Device::default(), Device::default()];
    let [mut host, _guest] = Pipe::table(&devices, Settings::default()).await;
    let invite = host.network().invite.clone().unwrap();
    assert_eq!(host.ask(Request::inspect(invite.clone())).await, [Code::OwnInvite]);
    let (ok, _, errors) = Device::default().run(&["join", &invite, "--auto"], b"").await;
    assert!(!ok && errors.contains("Every seat is taken"), "{errors}");
    host.act(Action::Resign).await;
    let (ok, _, errors) = Device::default().run(&["join", &invite, "--auto"], b"").await;
    assert!(!ok && errors.contains("game is over"), "{errors}");
}
