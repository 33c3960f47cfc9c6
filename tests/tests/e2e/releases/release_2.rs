//! Today's program opens release 2's data folders whole, and plays on from them by post.

use serde_json::{Value, json};
use uttt_api::{Action, Event, Request};
use uttt_tests::{Device, Kind, Lab, Mailbox, Pipe, Script};

use super::{
    device_with, fixture, open,
    recording::{DATE, MAILBOX_PORT, Recording},
};

fn device_of(lab: &Lab, player: &str) -> Device {
    device_with(&format!("release-2/{player}"), DATE, lab)
}

#[tokio::test]
async fn each_folder_shows_all_that_it_showed() {
    let Some(lab) = Lab::new() else { return };
    for player in ["ann", "bo"] {
        let device = device_of(&lab, player);
        Recording::of(player).assert_shown_by(&mut Script::start(&device)).await;
    }
}

#[tokio::test]
async fn backups_of_anns_folder_show_all_that_it_showed() {
    let Some(lab) = Lab::new() else { return };
    let original = device_of(&lab, "ann");
    for file in [fixture("backup-1.uttt-backup"), original.back_up().await] {
        let device = Device::shut_in(&lab.hub).with(&[&format!("--start-date={DATE}")]);
        device.restore(&file).await;
        let mut script = Script::start(&device);
        // Which page was on screen is the one thing that a restore leaves out.
        script.ask(json!({"type": "prefer", "changes": {"page": "options"}})).await;
        let mut recording = Recording::of("ann");
        // A restored host holds its acts back until it has heard that it is not behind.
        recording.games["hosted, timed, runs out while closed"]["table"]["pending"] = json!({"type": "flag"});
        recording.assert_shown_by(&mut script).await;
    }
}

/// Ann's and Bo's apps, with an empty mailbox at the address that they have saved, and no other way to each other.
struct ByPost {
    ann: Pipe,
    bo: Pipe,
    _devices: [Device; 2],
    _mailbox: Mailbox,
}

impl ByPost {
    async fn start(lab: &Lab) -> Self {
        // This kind takes letters of any date.
        let mailbox = Mailbox::on(&lab.hub, "127.0.0.1", Kind::Sqlite).await;
        let port = mailbox.port();
        lab.hub.sh(&format!(
            "nft 'add table ip mail
               add chain ip mail outgoing {{ type nat hook output priority -100; }}
               add rule ip mail outgoing tcp dport {MAILBOX_PORT} dnat to 127.0.0.1:{port}
               add chain ip mail incoming {{ type filter hook input priority 0; policy drop; }}
               add rule ip mail incoming ct status dnat accept'"
        ));
        let devices = ["ann", "bo"].map(|player| device_of(lab, player));
        let [ann, bo] = devices.each_ref().map(Pipe::start);
        Self { ann, bo, _devices: devices, _mailbox: mailbox }
    }

    /// Plays the game that both have open to its end, and gives its clicks and outcome, on which both must agree.
    async fn finish(&mut self, name: &str) -> Value {
        tokio::join!(click_and_then_resign(&mut self.ann, name), click_and_then_resign(&mut self.bo, name));
        let [hers, his] = [&self.ann, &self.bo].map(|pipe| {
            assert_eq!(pipe.network().path, None, "{name} has a link");
            let game = pipe.game();
            (&game.table.hash, json!([game.clicks.len(), game.table.outcome]))
        });
        assert_eq!(hers, his, "{name}");
        hers.1
    }
}

/// A mailbox is sent only one move a second, so the games are kept short.
async fn click_and_then_resign(pipe: &mut Pipe, name: &str) {
    let mut has_clicked = false;
    loop {
        pipe.until(name, |game| game.is_my_turn() || game.table.outcome.is_some()).await;
        if pipe.game().table.outcome.is_some() {
            return;
        }
        let tile_id = pipe.game().state.legal_clicks().into_iter().next().unwrap();
        pipe.act(if has_clicked { Action::Resign } else { Action::Click { tile_id } }).await;
        has_clicked = true;
    }
}

fn resigned(moves: u32, seat: u8) -> Value {
    json!([moves, {"winner": 1 - seat, "reason": "resignation", "seat": seat}])
}

#[tokio::test]
async fn what_was_on_its_way_arrives_and_each_match_plays_on_to_its_end() {
    let Some(lab) = Lab::new() else { return };
    let recording = Recording::of("ann");
    let mut apps = ByPost::start(&lab).await;
    let won_on_the_board = json!([5, {"winner": 0, "reason": "board"}]);
    let lost_on_time = json!([2, {"winner": 1, "reason": "time", "seat": 0, "claimed": false}]);
    for (name, end) in [
        ("hosted, winning move undelivered", won_on_the_board.clone()),
        ("hosted, timed, runs out while closed", lost_on_time),
        ("joined, resignation pending", resigned(2, 1)),
        ("joined, move pending", won_on_the_board.clone()),
        ("joined, his move, a draw declined", won_on_the_board),
        ("hosted, timed, move undelivered", resigned(5, 1)),
        ("hosted, second of a series, her move", resigned(5, 0)),
        ("hosted as O, fair start, his move", resigned(8, 0)),
    ] {
        open(&mut apps.ann, recording.id(name)).await;
        open(&mut apps.bo, recording.id(name)).await;
        assert_eq!(apps.finish(name).await, end, "{name}");
    }
}

#[tokio::test]
async fn an_invite_a_challenge_and_a_rematch_offer_still_begin_matches() {
    let Some(lab) = Lab::new() else { return };
    let hers = Recording::of("ann");
    let his = Recording::of("bo");
    let mut apps = ByPost::start(&lab).await;

    open(&mut apps.ann, hers.id("hosted, lobby")).await;
    apps.bo.join(hers.games["hosted, lobby"]["invite"].as_str().unwrap(), false).await;
    assert_eq!(apps.finish("the lobby").await, resigned(2, 0));

    open(&mut apps.bo, his.id("his challenge")).await;
    apps.ann.prefer(json!({"ignoreChallenges": false})).await;
    assert_eq!(apps.ann.ask(accept(his.id("his challenge"))).await, []);
    assert_eq!(apps.finish("his challenge").await, resigned(2, 0));

    let ended = hers.id("joined, rematch offered");
    open(&mut apps.ann, ended).await;
    open(&mut apps.bo, ended).await;
    apps.ann.act(Action::Accept).await;
    for pipe in [&mut apps.ann, &mut apps.bo] {
        pipe.until("the rematch", |game| game.id != *ended).await;
    }
    assert_eq!(apps.finish("the rematch").await, resigned(2, 1));
    let wins: Vec<u32> = apps.ann.game().table.seats.iter().map(|seat| seat.wins).collect();
    assert_eq!(wins, [2, 0]);
}

/// The two saved challenges cross, and accepting one closes the other. So this has its own copy of the folders.
#[tokio::test]
async fn a_challenge_that_was_never_posted_still_begins_a_match() {
    let Some(lab) = Lab::new() else { return };
    let hers = Recording::of("ann");
    let mut apps = ByPost::start(&lab).await;
    open(&mut apps.ann, hers.id("her challenge")).await;
    apps.bo.send(Request::WatchPeople).await;
    let challenge = |event| match event {
        Event::People { people } => people.into_iter().find_map(|person| person.challenge),
        _ => None,
    };
    assert_eq!(hers.id("her challenge"), &apps.bo.event("her challenge", challenge).await.game);
    assert_eq!(apps.bo.ask(accept(hers.id("her challenge"))).await, []);
    assert_eq!(apps.finish("her challenge").await, resigned(2, 0));
}

fn accept(game: &Value) -> Request {
    Request::AnswerChallenge { game: game.as_str().unwrap().into(), accept: true }
}
