//! Going online in the pages, and what they say when the other phone cannot be reached.

use uttt_api::Request;
use uttt_protocol::Invite;
use uttt_rules::Settings;
use uttt_tests::{Device, Kind, Mailbox, Phone, Pipe, Relay, until};

/// The invite has a fair start and two relays, each by both transports. Its mailbox takes more room in it
/// than the whole public list would.
#[tokio::test]
async fn online_play_is_agreed_to_first_and_its_code_scans_on_the_smallest_phone() {
    let relays = tokio::join!(Relay::start(Device::default(), &[]), Relay::start(Device::default(), &[]));
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    for phone in [&host, &guest] {
        phone.click_all(&["#options", "#advanced", "#option-own-only"]).await;
        phone.set("#option-relays", "nonsense").await;
        phone.until_text("#notice", "“nonsense” is not a node's address").await;
        phone.set("#option-relays", &format!("{}\n{}", relays.0.address, relays.1.address)).await;
        phone.set("#option-mailboxes", &mailbox.url()).await;
        phone.click("#back").await;
    }
    host.draft("#new-friend", &["#fair-start"]).await;
    host.click("#invite-online").await;
    host.until_text("dialog", "internet address and a lasting id").await;
    assert_eq!(relays.0.logs("its load", |line| line["event"] == "load").await["connections"], 0);
    host.click("#consent-agree").await;
    let circuits = |invite: &String| {
        invite.parse::<Invite>().unwrap().addresses.into_iter().filter(uttt_net::is_circuit).count()
    };
    let invite = until("both relays", async || {
        Some(host.read("#invite-link", "e.value").await).filter(|text| circuits(text) == 4)
    })
    .await;

    host.resize(320, 568).await;
    assert_eq!(host.scan_screen().await, invite);

    guest.open_invite(&invite).await;
    guest.click_all(&["#consent-agree", "#join-sit", "#name-skip"]).await;
    guest.read(".arena", "1").await;
    guest.until_text("#link", "Connected").await;

    relays.0.logs("the host", |line| line["reservations"] == 1).await;
    host.click_all(&["#back", "#options", "#option-agreed", "#back", "#continue"]).await;
    host.until_text("#link", "Connected").await;
    host.click("#more").await;
    host.read("#go-online", "1").await;
    relays.0.until_unreserved().await;
}

#[tokio::test]
async fn a_guest_whose_host_is_away_is_told_what_was_tried_and_what_to_do() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    let invite = host.host(Settings::default()).await;
    host.kill().await;
    let phone = Phone::open(&devices[1]).await;
    phone.hurry().await;
    phone.open_invite(&invite).await;
    phone.read("#host-away", "1").await;
    phone.sit_unnamed().await;
    phone
        .until_text(
            "#advice",
            "Looked on this network and at their last address. Ask your friend to open the app",
        )
        .await;
    assert!(phone.has("#advice #go-online").await);
    let mut host = Pipe::start(&devices[0]);
    host.ask(Request::Continue { or_latest: true }).await;
    phone.until_text("#link", "Connected").await;
}
