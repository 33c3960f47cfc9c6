//! `uttt check`, and mailboxes behind TLS.

use uttt_tests::{Authority, Device, Gate, Habit, Kind, Mailbox, Pipe, Relay, StandIn};

use crate::objects;

async fn found(device: &Device) -> Vec<String> {
    let (_, output, _) = device.run(&["check", "--json"], b"").await;
    objects(&output).iter().map(|part| part["found"].as_str().unwrap().to_owned()).collect()
}

#[tokio::test]
async fn each_kind_of_mailbox_is_told_for_what_it_is() {
    let (sdk, sqlite) = tokio::join!(Mailbox::start(Kind::Sdk), Mailbox::start(Kind::Sqlite));
    let mut stand_ins = Vec::new();
    for habit in
        [Habit::Slow { url: sdk.url() }, Habit::Silent, Habit::Mute, Habit::RefusesEvents, Habit::Forgets]
    {
        stand_ins.push(StandIn::start(habit).await);
    }
    let odd = stand_ins.iter().fold(Device::default(), |device, stand_in| device.with(&[&stand_in.flag()]));

    let authority = Authority::default();
    let trusted = authority.in_front_of(sqlite.port(), 2100).await;
    let expired = authority.in_front_of(sdk.port(), 2020).await;
    let untrusted = Authority::default().in_front_of(sdk.port(), 2100).await;
    let dead = Gate::in_front_of(sdk.port()).await;
    dead.close();
    let dead_flag = format!("--mailbox={}", dead.url());
    let secure = Device::default().trusting(&authority).with(&[
        &trusted.flag(),
        &expired.flag(),
        &untrusted.flag(),
        &dead_flag,
    ]);

    let (odd, secure) = tokio::join!(found(&odd), found(&secure));
    // The last is the local network, which loopback is not.
    assert_eq!(odd, ["slow", "unreachable", "silent", "refuses", "forgets", "noNetwork"]);
    assert!(["works", "slow"].contains(&secure[0].as_str()));
    assert_eq!(secure[1..], ["wrongDate", "badCertificate", "unreachable", "noNetwork"]);
    assert_eq!(sqlite.events().await.iter().map(|event| event.content.len()).collect::<Vec<_>>(), [4096]);
}

#[tokio::test]
async fn it_fails_in_plain_words_when_nothing_online_works() {
    let refusing = StandIn::start(Habit::RefusesAll).await;
    let (is_ok, output, errors) = Device::default().with(&[&refusing.flag()]).run(&["check"], b"").await;
    assert!(!is_ok && output.contains("Does not take moves. It said: “blocked: members only”"), "{output}");
    assert!(errors.contains("Online play does not work from here."), "{errors}");
}

#[tokio::test]
async fn a_relay_is_tried_by_reserving_a_place_on_it() {
    let (live, mut dead) =
        tokio::join!(Relay::start(Device::default(), &[]), Relay::start(Device::default(), &[]));
    dead.stop().await;
    let device = Device::default().with(&[&live.flag(), &dead.flag()]);
    assert_eq!(found(&device).await, ["works", "unreachable", "noNetwork"]);
    live.logs("the reservation", |line| line["reservations"] == 1).await;
}

#[tokio::test]
async fn no_server_is_tried_before_the_player_agrees() {
    let mailbox = StandIn::start(Habit::RefusesEvents).await;
    let device = Device::default();
    for (agreed, expected) in [(false, &["noNetwork"][..]), (true, &["refuses", "noNetwork"])] {
        let online = serde_json::json!({
            "mailboxes": [mailbox.url], "ownRelaysOnly": true, "agreed": agreed, "agreedToMailboxes": agreed,
        });
        let mut pipe = Pipe::start(&device);
        let changes = [("online".to_owned(), online)].into_iter().collect();
        assert_eq!(pipe.ask(uttt_api::Request::Prefer { changes }).await, []);
        pipe.close().await;
        assert_eq!(mailbox.take_events(), 0);
        assert_eq!(found(&device).await, expected);
    }
    assert_eq!(mailbox.take_events(), 1);
}

#[tokio::test]
async fn a_whole_match_goes_by_post_over_tls() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let authority = Authority::default();
    let front = authority.in_front_of(mailbox.port(), 2100).await;
    let [host, guest] = [(); 2].map(|()| Device::default().trusting(&authority).with(&[&front.flag()]));
    let invite = host.host_by_post(&["--depth=1"]).await;
    guest.visit(&["join", &invite], "").await;
    for (player, tile) in [(&host, "0"), (&guest, "3"), (&host, "1"), (&guest, "4"), (&host, "2")] {
        player.visit(&["resume"], &format!("{tile}\n")).await;
    }
    let printed = guest.visit(&["resume"], "").await;
    assert_eq!(printed.iter().find_map(|line| line["winner"].as_i64()), Some(0));
    assert_eq!(guest.saved_clicks().await, ["0", "3", "1", "4", "2"]);
}
