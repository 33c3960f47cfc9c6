//! What happens to an app on a phone, as far as a desktop can show it.

use std::time::Duration;

use serde_json::{Value, json};
use uttt_api::{Alert, DeviceNeeds, Event, LinkStatus, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, LOOPBACK, Lab, Phone, Pipe, Window, until};

use crate::{AS_ANDROID, settings};

async fn until_needs(pipe: &mut Pipe, [multicast, screen_on, reachable]: [bool; 3]) {
    let needs = DeviceNeeds { multicast, screen_on, reachable };
    pipe.event(&format!("{needs:?}"), |event| (event == Event::Device { needs }).then_some(())).await;
}

async fn alert(pipe: &mut Pipe) -> Alert {
    pipe.event("an alert", |event| if let Event::Alert { alert } = event { Some(alert) } else { None }).await
}

async fn phone_call(phone: &Phone, command: &str) -> Value {
    let find = "return phoneCalls.find(call => call.command == arguments[0])";
    until(command, async || Some(phone.script(find, json!(command)).await).filter(Value::is_object)).await
}

#[tokio::test]
async fn either_peer_can_be_frozen_for_longer_than_every_timeout() {
    // With this the longest timeout is 4 s.
    let silence = "--silence=1000";
    let frozen_for = Duration::from_secs(5);
    let over = async |transport| {
        let devices = [(); 2].map(|()| Device::listening_on(&[transport]).with(&[silence]));
        let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
        for (tile, moves) in [("44", 1), ("40", 2)] {
            let (mover, sleeper) = if moves == 1 { (&mut host, &mut guest) } else { (&mut guest, &mut host) };
            sleeper.ask(Request::Pause).await;
            sleeper.process.signal("STOP");
            mover.act(uttt_api::Action::Click { tile_id: tile.parse().unwrap() }).await;
            mover.until_link(LinkStatus::Reconnecting).await;
            tokio::time::sleep(frozen_for).await;
            sleeper.process.signal("CONT");
            sleeper.send(Request::Resume).await;
            tokio::join!(sleeper.until_moves(moves), mover.until_moves(moves));
            tokio::join!(sleeper.until_link(LinkStatus::Connected), mover.until_link(LinkStatus::Connected));
        }
        assert_eq!(host.game().table.hash, guest.game().table.hash);
    };
    futures::future::join_all(LOOPBACK.map(over)).await;
}

#[tokio::test]
async fn a_host_that_has_left_the_app_stays_reachable_and_is_told_of_the_join_and_its_move() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    let invite = host.host(settings(json!({"first": 1}))).await;
    host.send(Request::Pause).await;
    until_needs(&mut host, [true; 3]).await;
    guest.join(&invite, false).await;
    assert_eq!(alert(&mut host).await, Alert::Joined { name: String::new() });
    guest.click("44").await;
    assert_eq!(alert(&mut host).await, Alert::YourMove);
    host.send(Request::Resume).await;
    host.send(Request::Close).await;
    until_needs(&mut host, [false; 3]).await;
}

#[tokio::test]
async fn staying_reachable_is_limited_in_time_and_starts_again_on_resume() {
    let device = Device::default().with(&["--background-limit=200"]);
    let mut host = Pipe::start(&device);
    host.host(Settings::default()).await;
    host.send(Request::Pause).await;
    until_needs(&mut host, [false, true, false]).await;
    host.send(Request::Resume).await;
    until_needs(&mut host, [true; 3]).await;
}

#[tokio::test]
async fn a_hotspot_turned_on_after_hosting_becomes_the_network() {
    let Some(lab) = Lab::new() else { return };
    let hosts = [lab.host(), lab.lan_host("192.168.43.7/24")];
    let devices = hosts.each_ref().map(Device::on);
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    host.host(Settings::default()).await;
    assert!(!host.network().has_network);
    lab.plug(&hosts[0], "ap0", "lan", "192.168.43.1/24");
    // The default route is the mobile network's, as on a phone.
    lab.plug(&hosts[0], "rmnet0", "mobile", "10.9.0.2/24");
    hosts[0].sh("ip route add default via 10.9.0.1");
    host.until_network("a network", |network| network.has_network).await;
    guest.send(Request::Browse { on: true }).await;
    guest
        .event("the game", |event| {
            matches!(event, Event::Nearby { games } if !games.is_empty()).then_some(())
        })
        .await;
    guest.join(host.network().invite.as_ref().unwrap(), false).await;
    host.until_link(LinkStatus::Connected).await;
}

#[tokio::test]
async fn a_link_opens_the_join_page_from_cold() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let app = Window::open_link(&devices[1], &host.host(settings(json!({"rules": "pick"}))).await).await;
    app.until_text("#lobby-rules", "Winner picks").await;
}

/// One grey frame of video, in the format that Chromium's fake camera plays.
fn as_video(png: &[u8]) -> Vec<u8> {
    let (side, grey) = uttt_tests::brightness(png);
    let header = format!("YUV4MPEG2 W{side} H{side} F10:1 Ip A1:1 C420jpeg\nFRAME\n");
    let brightness = grey.into_iter().skip(side * side / 6).take(side * side);
    header.bytes().chain(brightness).chain(std::iter::repeat_n(128, side * side / 2)).collect()
}

#[tokio::test]
async fn scan_reads_the_code_off_the_hosts_screen_and_turns_the_camera_off() {
    let devices = [Device::default(), Device::default()];
    let host = Phone::open(&devices[0]).await;
    host.host(&["#rules-standard"]).await;
    let video = devices[1].folder().join("camera.y4m");
    std::fs::write(&video, as_video(&host.screenshot().await)).unwrap();
    let file = format!("--use-file-for-fake-video-capture={}", video.display());
    let guest = Phone::open_with(
        &devices[1],
        &["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", &file],
    )
    .await;
    let keep_stream = "const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
        navigator.mediaDevices.getUserMedia = async (wish) => (window.camera = await open(wish))";
    guest.script(keep_stream, Value::Null).await;
    guest.click_all(&["#new-game", "#new-friend", "#scan", "#join-sit", "#name-skip"]).await;
    host.until_text("#link", "Connected").await;
    assert_eq!(guest.script("return camera.active", Value::Null).await, false);
    assert_eq!(guest.violations().await, [""; 0]);
}

#[tokio::test]
async fn refused_permissions_leave_a_way_forward() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[AS_ANDROID, "--deny-permission-prompts"]).await;
    phone.script("window.phoneAnswer = {granted: false}", Value::Null).await;
    phone.start_local(&[]).await;
    phone.play("44").await;
    phone_call(&phone, "checkSilentMode").await;
    assert_eq!(
        phone.script("return phoneCalls", Value::Null).await,
        json!([{"command": "haptic"}, {"command": "checkSilentMode"}])
    );

    phone.click_all(&["#back", "#new-game", "#new-friend", "#open-settings"]).await;
    assert_eq!(phone_call(&phone, "checkAccess").await["ask"], true);
    phone_call(&phone, "openSettings").await;
    phone
        .script(
            "phoneAnswer.granted = true; document.dispatchEvent(new Event('visibilitychange'))",
            Value::Null,
        )
        .await;
    phone.until_gone("#no-access").await;
    phone.click("#scan").await;
    phone.until_text("#scan-hint", "paste the link instead").await;
}

#[tokio::test]
async fn the_shared_message_opens_as_an_invite_in_an_app_that_is_in_another_game() {
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Phone::open_with(&devices[0], &[AS_ANDROID]), Phone::open(&devices[1]));
    host.host(&["#rules-pick"]).await;
    host.click("#invite-share").await;
    let text = phone_call(&host, "share").await["text"].clone();
    guest.start_local(&[]).await;
    guest.click("#more").await;
    guest.script("fromShell(arguments[0])", json!({"type": "incoming", "text": text})).await;
    guest.sit_unnamed().await;
    guest.until_text("#status", "Your friend picks a board").await;
}
