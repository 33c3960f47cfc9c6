//! A real guest, and a double on loopback as its host.

use serde_json::json;
use uttt_api::{Action, Code, LinkStatus, Request};
use uttt_protocol::{
    Act, Digest, Entry, Fault, Head, Header, Invite, Log, OfferKind, SeatAct, Secret,
    wire::{Listing, LobbyMessage, MatchMessage, Message, Roster},
};
use uttt_rules::Settings;
use uttt_tests::{Device, Double, Pipe};

use crate::settings;

const SECRET: Secret = Secret([1; 16]);

fn click(tile: &str) -> Act {
    Act::Click { tile_id: tile.parse().unwrap() }
}

fn invite_to(double: &Double) -> Request {
    let host = double.identity.key();
    let addresses = double.addresses.clone();
    Request::inspect(
        Invite {
            host,
            secret: SECRET,
            online: false,
            header: None,
            addresses,
            mailboxes: Vec::new(),
            host_mark: 0,
            no_help: false,
        }
        .to_string(),
    )
}

async fn show(double: &mut Double, header: Header) {
    double
        .expect("a search", |message| {
            matches!(message, Message::Lobby(LobbyMessage::Find { .. })).then_some(())
        })
        .await;
    let listing = Some(Listing {
        header,
        host_name: "\u{1b}[2JMal\u{202e}".into(),
        free_seats: 1,
        host_mark: 0,
        no_help: false,
    });
    double.send_lobby(LobbyMessage::Found { secret: SECRET, listing });
}

struct Scene {
    host: Double,
    log: Log,
    guest: Pipe,
    device: Device,
}

impl Scene {
    /// The guest is seated, 44 40 has been played, and the host is to move.
    async fn new() -> Self {
        let mut host = Double::start(1).await;
        let device = Device::default();
        let log =
            Log::new(Header::new(Settings::default(), Digest([0; 32]), Some(host.identity.key()))).unwrap();
        let mut guest = Pipe::start(&device);
        guest.send(invite_to(&host)).await;
        show(&mut host, log.header().clone()).await;
        let lobby = guest
            .event(
                "the game",
                |event| if let uttt_api::Event::Invitation { lobby } = event { lobby } else { None },
            )
            .await;
        assert_eq!(lobby.host_name, "[2JMal");
        guest.send(Request::Join { game: lobby.game, watch: false }).await;
        let mut scene = Self { host, log, guest, device };
        scene.welcome(scene.log.head()).await;
        scene.order_submission().await;
        scene.play(click("44"));
        scene.guest.until_moves(1).await;
        scene.guest_plays(Action::Click { tile_id: "40".parse().unwrap() }).await;
        scene
    }

    async fn welcome(&mut self, head: Head) {
        let hello = |message| {
            if let Message::Match { body: MatchMessage::Hello { visit, .. }, .. } = message {
                Some(visit)
            } else {
                None
            }
        };
        let visit = self.host.expect("a hello", hello).await;
        self.host.send(
            self.log.id(),
            MatchMessage::Welcome {
                visit,
                head,
                roster: Roster::default(),
                secret: None,
                support: Default::default(),
            },
        );
    }

    async fn order_submission(&mut self) {
        let next = self.log.seq() + 1;
        let submission = |message| match message {
            Message::Match { body: MatchMessage::Submit { seq, action }, .. } if seq == next => Some(action),
            _ => None,
        };
        let entry = self.log.append(self.host.expect("a submission", submission).await).unwrap().clone();
        self.send(entry);
    }

    async fn guest_plays(&mut self, action: Action) {
        self.guest.act(action).await;
        self.order_submission().await;
        self.guest.until("its action to be confirmed", |game| game.table.pending.is_none()).await;
    }

    /// Adds an entry that the host has signed to its log, without sending it.
    fn entry(&mut self, seat: u8, act: Act) -> Entry {
        let action = SeatAct::signed(seat, act, &self.host.identity, self.log.id(), self.log.head().hash);
        self.log.append(action).unwrap().clone()
    }

    fn play(&mut self, act: Act) {
        let entry = self.entry(0, act);
        self.send(entry);
    }

    fn send(&self, entry: Entry) {
        self.host.send(self.log.id(), MatchMessage::Entries { entries: vec![entry] });
    }

    fn forget_after(&mut self, seq: usize) {
        self.log = Log::restore(self.log.header().clone(), self.log.entries()[..seq].to_vec()).unwrap();
    }

    async fn stops_with(mut self, fault: Fault, clicks: &[&str]) {
        assert_eq!(self.host.refusal().await, fault);
        self.guest.until_link(LinkStatus::Stopped).await;
        let problem = self.guest.game().table.stopped_by().unwrap();
        assert_eq!((problem.code, json!(problem.values["fault"])), (Code::PeerFault, json!(fault)));
        assert_eq!(self.guest.ask(Request::dispatch(Action::Resign)).await, [Code::MatchStopped]);
        assert_eq!(self.device.saved_clicks().await, clicks);
    }
}

#[tokio::test]
async fn a_host_cannot_forge_its_guests_move() {
    let mut scene = Scene::new().await;
    scene.play(click("04"));
    let forged = scene.entry(1, click("41"));
    scene.send(forged);
    scene.stops_with(Fault::BadSignature, &["44", "40", "04"]).await;
}

#[tokio::test]
async fn a_host_cannot_replay_a_move_that_was_taken_back() {
    let mut scene = Scene::new().await;
    scene.guest_plays(Action::Offer { kind: uttt_api::OfferKind::TakeBack }).await;
    assert_eq!(scene.log.table().offer().unwrap().kind, OfferKind::TakeBack);
    scene.play(Act::Accept);
    let replayed = scene.log.append(scene.log.entries()[2].action.clone()).unwrap().clone();
    scene.send(replayed);
    scene.stops_with(Fault::BadSignature, &["44"]).await;
}

#[tokio::test]
async fn a_wrong_patch_or_hash_is_caught_by_the_replay() {
    for fault in [Fault::WrongPatch, Fault::WrongHash] {
        let mut scene = Scene::new().await;
        let mut entry = scene.entry(0, click("04"));
        match fault {
            Fault::WrongPatch => entry.patch.turn = Some(0),
            _ => entry.hash.0[0] ^= 1,
        }
        scene.send(entry);
        scene.stops_with(fault, &["44", "40"]).await;
    }
}

#[tokio::test]
async fn a_host_cannot_move_twice() {
    let mut scene = Scene::new().await;
    let first = scene.entry(0, click("04"));
    let action = SeatAct::signed(0, click("41"), &scene.host.identity, scene.log.id(), first.hash);
    scene.send(first.clone());
    scene.send(Entry { seq: first.seq + 1, action, ..first });
    scene.stops_with(Fault::NotYourTurn, &["44", "40", "04"]).await;
}

#[tokio::test]
async fn entries_of_a_game_with_other_settings_do_not_pass_for_this_one() {
    let mut scene = Scene::new().await;
    let header = Header { settings: settings(json!({"rules": "standard"})), ..scene.log.header().clone() };
    // The match id covers the settings, so this is what a guest that was told `standard` would get.
    let action = SeatAct::signed(0, click("04"), &scene.host.identity, header.id(), scene.log.head().hash);
    let entry = scene.log.append(action).unwrap().clone();
    scene.send(entry);
    scene.stops_with(Fault::BadSignature, &["44", "40"]).await;
}

#[tokio::test]
async fn a_host_cannot_rewrite_history() {
    let mut scene = Scene::new().await;
    scene.forget_after(1);
    scene.play(click("00"));
    scene.stops_with(Fault::Diverged, &["44", "40"]).await;
}

#[tokio::test]
async fn a_host_that_shortens_history_is_sent_the_rest_and_cannot_play_on_without_it() {
    let mut scene = Scene::new().await;
    let whole = scene.log.entries().to_vec();
    scene.forget_after(1);
    scene.host.send(scene.log.id(), MatchMessage::Refused { reason: Fault::NotGreeted });
    scene.welcome(scene.log.head()).await;
    let entries = |message| {
        if let Message::Match { body: MatchMessage::Entries { entries }, .. } = message {
            Some(entries)
        } else {
            None
        }
    };
    assert_eq!(scene.host.expect("the rest", entries).await, whole[1..]);
    scene.entry(0, click("00"));
    scene.host.send(scene.log.id(), MatchMessage::Head(scene.log.head()));
    scene.stops_with(Fault::Diverged, &["44", "40"]).await;
}

#[tokio::test]
async fn an_unknown_match_is_refused_for_good_and_can_be_copied_to_hot_seat() {
    let mut scene = Scene::new().await;
    scene.host.send(scene.log.id(), MatchMessage::Refused { reason: Fault::UnknownMatch });
    scene.guest.until_link(LinkStatus::Stopped).await;
    assert_eq!(scene.guest.game().table.stopped_by().unwrap().code, Code::UnknownMatch);
    scene.guest.ask(Request::CopyToLocal).await;
    scene.guest.click("04").await;
    assert_eq!(scene.device.saved_clicks().await, ["44", "40", "04"]);
}

#[tokio::test]
async fn a_newer_or_impossible_game_is_refused_before_anything_is_saved() {
    let device = Device::default();
    let mut guest = Pipe::start(&device);
    let newer = Double::speaking("/uttt/2", 1).await;
    guest.send(invite_to(&newer)).await;
    assert_eq!(guest.problem().await.code, Code::PeerNewer);

    for (seed, code) in [(2, Code::PeerNewer), (3, Code::PeerFault), (4, Code::PeerFault)] {
        let mut host = Double::start(seed).await;
        let mut header = Header::new(Settings::default(), Digest([0; 32]), Some(host.identity.key()));
        match seed {
            2 => header.version = Header::TIMED_VERSION + 1,
            3 => header.opening = vec!["44".parse().unwrap(); 2],
            _ => header.seats[0] = newer.identity.key(),
        }
        guest.send(invite_to(&host)).await;
        show(&mut host, header).await;
        assert_eq!(guest.problem().await.code, code);
    }
    assert_eq!(guest.ask(Request::Continue { or_latest: true }).await, [Code::NothingToContinue]);
}
