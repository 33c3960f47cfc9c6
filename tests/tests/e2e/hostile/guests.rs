//! A real host, and doubles on loopback that misbehave.

use serde_json::json;
use tokio::{io::AsyncWriteExt, net::TcpStream};
use uttt_api::{Action, LinkStatus};
use uttt_protocol::{
    Act, Digest, Fault, Head, Invite, Log, SeatAct, Secret,
    wire::{LobbyMessage, MatchMessage, Message, Reaction},
};
use uttt_rules::Settings;
use uttt_tests::{Device, Double, LOOPBACK, Pipe, within};

use crate::settings;

fn click(tile: &str) -> Act {
    Act::Click { tile_id: tile.parse().unwrap() }
}

struct Guest {
    double: Double,
    log: Log,
}

impl Guest {
    async fn arrive(invite: &str, seed: u8) -> Self {
        let invite: Invite = invite.parse().unwrap();
        let mut double = Double::start(seed).await;
        double.dial(&invite).await;
        double.send_lobby(LobbyMessage::Find { secret: invite.secret });
        let found = |message| {
            if let Message::Lobby(LobbyMessage::Found { listing, .. }) = message { listing } else { None }
        };
        Self { log: Log::new(double.expect("the game", found).await.header).unwrap(), double }
    }

    fn hello(&self, secret: Option<Secret>, watch: bool) {
        self.send(MatchMessage::Hello {
            visit: 1,
            head: self.log.head(),
            name: "Mal".into(),
            secret,
            watch,
            support: Default::default(),
        });
    }

    fn send(&self, body: MatchMessage) {
        self.double.send(self.log.id(), body);
    }

    fn signed(&self, seat: u8, act: Act) -> SeatAct {
        SeatAct::signed(seat, act, &self.double.identity, self.log.id(), self.log.head().hash)
    }

    fn submission(&self, action: SeatAct) -> MatchMessage {
        MatchMessage::Submit { seq: self.log.seq() + 1, action }
    }

    async fn follow(&mut self, until: u32) {
        while self.log.seq() < until {
            let entries = |message| match message {
                Message::Match { body: MatchMessage::Entries { entries }, .. } => Some(entries),
                _ => None,
            };
            for entry in self.double.expect("entries", entries).await {
                if entry.seq > self.log.seq() {
                    self.log.verify_and_append(entry).unwrap();
                }
            }
        }
    }

    async fn play(&mut self, act: Act) {
        self.send(self.submission(self.signed(1, act)));
        self.follow(self.log.seq() + 1).await;
    }

    async fn is_refused(&mut self, body: MatchMessage, fault: Fault) {
        self.send(body.clone());
        assert_eq!(self.double.refusal().await, fault, "{body:?}");
    }
}

fn secret(invite: &str) -> Option<Secret> {
    Some(invite.parse::<Invite>().unwrap().secret)
}

/// A host whose guest is a double, with the host to move.
async fn seated(device: &Device) -> (Pipe, Guest) {
    let mut host = Pipe::start(device);
    let invite = host.host(Settings::default()).await;
    let mut guest = Guest::arrive(&invite, 1).await;
    guest.hello(secret(&invite), false);
    guest.play(Act::Sit { key: guest.double.identity.key() }).await;
    (host, guest)
}

#[tokio::test]
async fn a_seated_guests_bad_moves_are_refused_and_the_match_goes_on() {
    let device = Device::default();
    let (mut host, mut guest) = seated(&device).await;
    guest.is_refused(guest.submission(guest.signed(1, click("44"))), Fault::NotYourTurn).await;
    guest.is_refused(guest.submission(guest.signed(0, click("44"))), Fault::NotYourSeat).await;
    guest.is_refused(guest.submission(guest.signed(200, Act::Resign)), Fault::NotYourSeat).await;
    guest.is_refused(MatchMessage::React { seat: 0, reaction: Reaction::Oops }, Fault::NotYourSeat).await;
    host.click("44").await;
    guest.follow(2).await;

    let elsewhere =
        SeatAct::signed(1, click("40"), &guest.double.identity, Digest([9; 32]), guest.log.head().hash);
    guest.is_refused(guest.submission(elsewhere), Fault::BadSignature).await;
    guest.is_refused(guest.submission(SeatAct::unsigned(1, click("40"))), Fault::BadSignature).await;
    for act in [click("00"), click("zzz"), Act::Undo, Act::Accept] {
        guest.is_refused(guest.submission(guest.signed(1, act)), Fault::IllegalAct).await;
    }
    guest.play(click("40")).await;

    let earlier = guest.log.entries()[2].action.clone();
    guest.is_refused(guest.submission(earlier), Fault::BadSignature).await;
    guest
        .is_refused(MatchMessage::Submit { seq: 3, action: guest.signed(1, click("41")) }, Fault::Overtaken)
        .await;
    // Entries are taken from a guest that is ahead, but only what each seat has signed.
    let forged = guest.log.clone().append(guest.signed(0, Act::Resign)).unwrap().clone();
    guest.is_refused(MatchMessage::Entries { entries: vec![forged] }, Fault::BadSignature).await;

    host.click("04").await;
    guest.follow(4).await;
    assert_eq!(host.game().table.hash, guest.log.head().hash.to_string());
    assert_eq!(device.saved_clicks().await, ["44", "40", "04"]);
}

#[tokio::test]
async fn strangers_and_spectators_cannot_touch_a_match() {
    let device = Device::default();
    let (mut host, mut guest) = seated(&device).await;
    host.click("44").await;
    let invite = host.network().invite.clone().unwrap();
    let mut stranger = Guest::arrive(&invite, 2).await;
    stranger.is_refused(stranger.submission(stranger.signed(1, Act::Resign)), Fault::NotGreeted).await;
    for (shown, fault) in [(Some(Secret([0; 16])), Fault::WrongSecret), (secret(&invite), Fault::TableFull)] {
        stranger.hello(shown, false);
        assert_eq!(stranger.double.refusal().await, fault);
    }
    stranger.double.send(Digest([9; 32]), MatchMessage::Head(stranger.log.head()));
    assert_eq!(stranger.double.refusal().await, Fault::UnknownMatch);

    stranger.hello(secret(&invite), true);
    stranger.follow(2).await;
    stranger.is_refused(stranger.submission(stranger.signed(1, click("40"))), Fault::NotYourSeat).await;
    stranger.is_refused(MatchMessage::Head(Head { seq: 1, hash: Digest([9; 32]) }), Fault::Diverged).await;
    stranger.send(MatchMessage::Refused { reason: Fault::Diverged });

    guest.follow(2).await;
    guest.play(click("41")).await;
    host.click("14").await;
    assert_eq!(device.saved_clicks().await, ["44", "41", "14"]);
}

#[tokio::test]
async fn a_guest_with_another_history_stops_the_match_at_the_last_agreed_move() {
    let device = Device::default();
    let (mut host, mut guest) = seated(&device).await;
    host.click("44").await;
    guest.is_refused(MatchMessage::Head(Head { seq: 2, hash: Digest([9; 32]) }), Fault::Diverged).await;
    host.until_link(LinkStatus::Stopped).await;
    assert_eq!(host.game().table.stopped_by().unwrap().values["fault"], "diverged");
    assert_eq!(device.saved_clicks().await, ["44"]);
}

#[tokio::test]
async fn garbage_and_floods_are_refused_in_bounded_memory_while_the_match_goes_on() {
    let devices = [(); 2].map(|()| Device::listening_on(&LOOPBACK[1..]));
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    let text = host.network().invite.clone().unwrap();
    let (invite, id, memory): (Invite, _, _) =
        (text.parse().unwrap(), host.game().id.clone(), host.process.memory("VmHWM"));

    let mut double = Guest::arrive(&text, 1).await.double;
    let broken = json!({"match": id, "type": "submit", "seq": -1}).to_string();
    for garbage in [b"\xff\xfe".to_vec(), b"{}".to_vec(), vec![b'['; 60_000], broken.into_bytes()] {
        double.send_bytes(garbage);
        assert_eq!(double.refusal().await, Fault::Malformed);
    }
    double.send_bytes(vec![b' '; 70_000]);
    assert_eq!(double.refusal().await, Fault::TooLarge);
    double.dropped().await;
    host.click("44").await;

    // Messages of an unknown type get no answer, so the only reply can be the limit's.
    let mut double = Guest::arrive(&text, 2).await.double;
    let filler = json!({"type": "later", "filler": " ".repeat(60_000)}).to_string().into_bytes();
    let refusal = within("the flood to be refused", async {
        loop {
            (0..20).for_each(|_| double.send_bytes(filler.clone()));
            if let Ok(fault) =
                tokio::time::timeout(std::time::Duration::from_millis(50), double.refusal()).await
            {
                return fault;
            }
        }
    });
    assert_eq!(refusal.await, Fault::TooFast);
    guest.click("40").await;

    let mut crowd = Vec::new();
    for seed in 10..70 {
        let mut double = Double::start(seed).await;
        double.dial(&invite).await;
        double.send(
            id.parse().unwrap(),
            MatchMessage::Hello {
                support: Default::default(),
                visit: 1,
                head: Head { seq: 0, hash: id.parse().unwrap() },
                name: "".into(),
                secret: None,
                watch: true,
            },
        );
        crowd.push(double);
    }
    crowd[0].dropped().await;
    let port: u16 = invite.addresses[0].to_string().rsplit('/').next().unwrap().parse().unwrap();
    let mut sockets = Vec::new();
    for _ in 0..200 {
        let mut socket = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        socket.write_all(&[0xff; 512][..fastrand::usize(..512)]).await.ok();
        sockets.push(socket);
    }
    host.click("04").await;
    guest.until_moves(3).await;
    guest.act(Action::Resign).await;
    host.until("the end", |game| game.table.outcome.is_some()).await;
    assert!(host.network().join_requests.len() <= 4);
    assert!(host.process.memory("VmHWM") - memory < 30 << 10, "it grew by over 30 MB");
    assert_eq!(devices[0].saved_clicks().await, ["44", "40", "04"]);
}

#[tokio::test]
async fn a_guest_cannot_seat_others_and_a_spectator_is_not_told_the_secret() {
    let device = Device::default();
    let mut host = Pipe::start(&device);
    let invite = host.host(settings(json!({"players": 3}))).await;
    let mut guest = Guest::arrive(&invite, 1).await;
    guest.hello(secret(&invite), false);
    guest.play(Act::Sit { key: guest.double.identity.key() }).await;
    let puppet = uttt_protocol::Identity::from_seed([5; 32]);
    let mut log = guest.log.clone();
    let sit = SeatAct::signed(2, Act::Sit { key: puppet.key() }, &puppet, log.id(), log.head().hash);
    let mut entries = vec![log.append(sit).unwrap().clone()];
    let as_host = SeatAct::signed(0, click("44"), &puppet, log.id(), log.head().hash);
    entries.push(log.append(as_host).unwrap().clone());
    guest.send(MatchMessage::Entries { entries });
    let head = |message| {
        if let Message::Match { body: MatchMessage::Head(head), .. } = message { Some(head) } else { None }
    };
    assert_eq!(guest.double.expect("the host's head", head).await, guest.log.head());

    let mut spectator = Guest::arrive(&invite, 2).await;
    spectator.hello(None, true);
    host.until_network("a join request", |network| !network.join_requests.is_empty()).await;
    host.ask(uttt_api::Request::Admit { peer: host.network().join_requests[0].peer.clone(), accept: true })
        .await;
    let told = |message| match message {
        Message::Match { body: MatchMessage::Welcome { secret, .. }, .. } => Some(secret),
        _ => None,
    };
    assert_eq!(spectator.double.expect("a welcome", told).await, None);
    assert!(!host.game().table.has_started());
}

#[tokio::test]
async fn a_host_that_reopens_a_stopped_match_asks_its_guest_to_say_hello_again() {
    let device = Device::default();
    let (mut host, mut guest) = seated(&device).await;
    guest.send(MatchMessage::Refused { reason: Fault::WrongHash });
    host.until_link(LinkStatus::Stopped).await;
    host.ask(uttt_api::Request::Open { game: host.game().id.clone() }).await;
    assert_eq!(guest.double.refusal().await, Fault::NotGreeted);
    guest.hello(None, false);
    host.click("44").await;
    guest.follow(2).await;
}
