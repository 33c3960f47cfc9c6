//! `./x compat`: plays the `uttt` of release 1 and of release 2, which the arguments name, against today's.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use uttt_tests::{Device, Habit, Kind, Mailbox, Script, StandIn, X_WINS};

const HOST: usize = 0;
const GUEST: usize = 1;

#[tokio::main]
async fn main() {
    let programs: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [release_1, release_2] = programs.try_into().expect("name the uttt of each release");

    println!("Release 1");
    untimed_matches(&release_1).await;
    let mailbox = StandIn::start(Habit::RefusesEvents).await;
    commands([today().with(&[&mailbox.flag()]), old(&release_1)]).await;
    println!("ok: it joins by an invite that names a mailbox");
    refuses_timed_invite(old(&release_1)).await;
    println!("ok: a timed invite tells it to update");

    println!("Release 2");
    untimed_matches(&release_2).await;
    timed([old(&release_2), today()]).await;
    timed_update(&release_2).await;
    refuses_timed_invite(old(&release_2)).await;
    println!("ok: its timed matches play on by their own rules, and today's tell it to update");
    let mailbox = Mailbox::start(Kind::Sdk).await;
    for devices in either_way_round(&release_2) {
        let devices = devices.map(|device| device.with(&[&mailbox.flag()]));
        by_post(&devices).await;
        challenge(&devices).await;
    }
    println!("ok: a match is played by post, and a challenge follows it, either way round");
    moved_to_network(old(&release_2)).await;
    println!("ok: it joins a game that was moved to the network with a score and no help");
}

fn today() -> Device {
    Device::default()
}

fn old(release: &Path) -> Device {
    let mut device = Device::default();
    device.program = Some(release.into());
    device
}

/// The host comes first in each pair.
fn either_way_round(release: &Path) -> [[Device; 2]; 2] {
    [[old(release), today()], [today(), old(release)]]
}

/// What every release can play.
async fn untimed_matches(release: &Path) {
    for devices in either_way_round(release) {
        series(devices, old(release)).await;
    }
    series([old(release), old(release)], today()).await;
    println!("ok: it hosts, joins and watches a series, and today's watches one of its own");
    for devices in either_way_round(release) {
        commands(devices).await;
    }
    println!("ok: uttt host and uttt join play to the same end, either way round");
    for devices in either_way_round(release) {
        abandon(devices).await;
    }
    println!("ok: an abandoned match ends as a resignation, either way round");
    for updated in [&[HOST][..], &[GUEST], &[HOST, GUEST]] {
        update([old(release), old(release)], updated).await;
    }
    println!("ok: host, guest or both are updated in mid-match, with a move pending and an offer open");
}

async fn series(devices: [Device; 2], spectator_device: Device) {
    let mut pair = start_match(&devices, json!({"type": "host"})).await;
    play_until(&mut pair, HOST, 6).await;
    agree(&mut pair, GUEST, "takeBack").await;
    for script in &mut pair {
        script.until("the take-back", |script| script.moves == 5).await;
    }

    let mut spectator = Script::start(&spectator_device);
    join(&mut spectator, &mut pair[HOST], true).await;
    spectator.until("the position", |script| script.moves == 5).await;
    pair[GUEST].ask(json!({"type": "react", "reaction": "nice"})).await;
    for script in [&mut pair[HOST], &mut spectator] {
        script.event("reaction", |event| event["seat"] == GUEST && event["reaction"] == "nice").await;
    }
    agree(&mut pair, HOST, "draw").await;
    ends_as(&mut pair, json!({"winner": -1, "reason": "agreement"})).await;
    spectator.until("the same end", |script| script.table["hash"] == pair[HOST].table["hash"]).await;

    assert_eq!(rematch(&mut pair, GUEST).await, json!([0, 0, 1]));
    play_until(&mut pair, GUEST, 3).await;
    act(&mut pair[GUEST], json!({"type": "resign"})).await;
    ends_as(&mut pair, json!({"winner": HOST, "reason": "resignation", "seat": GUEST})).await;
    assert_eq!(rematch(&mut pair, HOST).await, json!([1, 0, 1]));
    play_to_the_end(&mut pair, HOST).await;
}

async fn commands(devices: [Device; 2]) {
    let mut host = devices[HOST].start(&["host", "--auto", "--rules", "pick"]);
    let mut guest = devices[GUEST].start(&["join", &host.invite().await, "--auto"]);
    assert_eq!(host.end().await, guest.end().await);
    assert_eq!(host.clicks(), guest.clicks());
}

async fn abandon(devices: [Device; 2]) {
    for leaver in [HOST, GUEST] {
        let stayer = 1 - leaver;
        let mut pair = start_match(&devices, json!({"type": "host"})).await;
        play_until(&mut pair, HOST, 2).await;
        pair[leaver].ask(json!({"type": "abandon"})).await;
        let resigned = json!({"winner": stayer, "reason": "resignation", "seat": leaver});
        assert_eq!(outcome(&mut pair[stayer]).await, resigned);
        for script in pair {
            script.kill().await;
        }
    }
}

/// The old release leaves one match with the host's offer open, and one with the guest's move pending.
async fn update(mut devices: [Device; 2], updated: &[usize]) {
    let mut pair = start_match(&devices, json!({"type": "host"})).await;
    let with_offer = pair[HOST].game.clone();
    play_until(&mut pair, HOST, 2).await;
    act(&mut pair[HOST], json!({"type": "offer", "kind": "draw"})).await;
    pair[GUEST].until("the offer", |script| script.table["offer"].is_object()).await;
    for script in pair {
        script.kill().await;
    }

    let mut pair = start_match(&devices, json!({"type": "host"})).await;
    let with_move = pair[HOST].game.clone();
    play_until(&mut pair, HOST, 1).await;
    let [host, mut guest] = pair;
    host.kill().await;
    act(&mut guest, click(1)).await;
    guest.kill().await;

    for &index in updated {
        devices[index].program = None;
    }
    let guest = reopen(&devices[GUEST], &with_move).await;
    // A release shows the game without its pending act.
    let shown = if devices[GUEST].program.is_some() { 1 } else { 2 };
    assert_eq!((guest.moves, &guest.table["pending"]), (shown, &click(1)));
    let mut pair = [reopen(&devices[HOST], &with_move).await, guest];
    for script in &mut pair {
        script.until("the pending move", |script| script.moves == 2).await;
    }
    play_to_the_end(&mut pair, HOST).await;

    for script in &mut pair {
        script.ask(json!({"type": "open", "game": with_offer})).await;
    }
    accept(&mut pair[GUEST], "draw").await;
    ends_as(&mut pair, json!({"winner": -1, "reason": "agreement"})).await;
    assert_eq!(rematch(&mut pair, HOST).await, json!([0, 0, 1]));
    play_until(&mut pair, GUEST, 4).await;
}

async fn refuses_timed_invite(guest_device: Device) {
    let host_device = today();
    let mut host = host_device.start(&["host", "--clock", "3+2"]);
    let mut guest = Script::start(&guest_device);
    guest.send(&json!({"type": "inspect", "text": host.invite().await})).await;
    assert_eq!(guest.event("problem", |_| true).await["problem"]["code"], "inviteNewer");
}

async fn timed(devices: [Device; 2]) {
    let options = json!({"clock": {"seconds": 180, "increment": 2}});
    let mut pair = start_match(&devices, host_with(&devices[HOST], options)).await;
    play_to_the_end(&mut pair, HOST).await;
    for script in pair {
        script.kill().await;
    }

    for loser in [HOST, GUEST] {
        let options = json!({"settings": {"first": loser}, "clock": {"seconds": 1, "increment": 0}});
        let mut pair = start_match(&devices, host_with(&devices[HOST], options)).await;
        for (script, device) in pair.iter_mut().zip(&devices) {
            let expected = match device.program {
                Some(_) => json!({"winner": 1 - loser, "reason": "board"}),
                None => json!({"winner": 1 - loser, "reason": "time", "seat": loser, "claimed": false}),
            };
            assert_eq!(outcome(script).await, expected);
        }
        assert_eq!(pair[HOST].table["hash"], pair[GUEST].table["hash"]);
        for script in pair {
            script.kill().await;
        }
    }
}

/// The host is updated in the middle of a timed match. A take-back keeps its increment, as the old guest expects.
async fn timed_update(release: &Path) {
    let mut devices = [old(release), old(release)];
    let options = json!({"clock": {"seconds": 180, "increment": 60}});
    let mut pair = start_match(&devices, host_with(&devices[HOST], options)).await;
    play_until(&mut pair, HOST, 2).await;
    let [host, guest] = pair;
    let game = host.game.clone();
    host.kill().await;
    devices[HOST].program = None;
    let mut pair = [reopen(&devices[HOST], &game).await, guest];
    agree(&mut pair, GUEST, "takeBack").await;
    for script in &mut pair {
        script.until("the take-back", |script| script.moves == 1).await;
    }
    assert!(pair[HOST].table["clocks"]["leftMs"][GUEST].as_u64() > Some(180_000));
    play_to_the_end(&mut pair, HOST).await;
    assert_eq!(rematch(&mut pair, GUEST).await, json!([1, 0, 0]));
    play_until(&mut pair, GUEST, 3).await;
}

/// Here and in `challenge`, the two apps never run together.
async fn by_post([host, guest]: &[Device; 2]) {
    let invite = host.host_by_post(&["--depth=1"]).await;
    guest.visit(&["join", &invite], "").await;
    for (device, line) in [(host, "0\n"), (guest, "3\n"), (host, "1\n"), (guest, "4\n")] {
        device.visit(&["resume"], line).await;
    }
    let end = |printed: Vec<Value>| printed.into_iter().find(|line| line["winner"] == HOST).expect("a win");
    assert_eq!(end(host.visit(&["resume"], "2\n").await), end(guest.visit(&["resume"], "").await));
}

async fn challenge(devices: &[Device; 2]) {
    let is_posted = |event: &Value| event["details"]["post"]["delivery"] == "posted";
    let mut host = Script::start(&devices[HOST]);
    let people = host.get("people", json!({"type": "watchPeople"})).await;
    host.ask(host_with(&devices[HOST], json!({"online": true, "opponent": people["people"][0]["id"]}))).await;
    if devices[HOST].program.is_some() {
        host.event("details", is_posted).await;
    } else {
        host.until("its posting", |script| script.table["network"]["challenge"]["delivery"] == "posted")
            .await;
    }
    let game = host.game.clone();
    host.close().await;

    let mut guest = Script::start(&devices[GUEST]);
    guest.ask(json!({"type": "watchPeople"})).await;
    guest.event("people", |event| event["people"][0]["challenge"]["game"] == game).await;
    guest.ask(json!({"type": "answerChallenge", "game": game, "accept": true})).await;
    guest.close().await;

    until_started(&mut reopen(&devices[HOST], &game).await).await;
}

/// The old guest does not know that take-backs are ruled out, so it can offer one. The host cannot accept.
async fn moved_to_network(guest_device: Device) {
    let host_device = today();
    let mut pair = [Script::start(&host_device), Script::start(&guest_device)];
    let [host, guest] = &mut pair;
    host.ask(json!({"type": "newLocal", "noHelp": true})).await;
    act(host, json!({"type": "resignFor", "seat": GUEST})).await;
    host.ask(json!({"type": "playAgain"})).await;
    act(host, click(0)).await;
    host.ask(json!({"type": "moveToNetwork"})).await;
    join(guest, host, false).await;
    for script in &mut pair {
        until_started(script).await;
        assert_eq!((script.moves, score(script)), (1, json!([1, 0, 0])));
    }

    play_until(&mut pair, GUEST, 3).await;
    let [host, guest] = &mut pair;
    act(guest, json!({"type": "offer", "kind": "takeBack"})).await;
    host.until("the offer", |script| script.table["offer"].is_object()).await;
    host.send(&json!({"type": "dispatch", "action": {"type": "accept"}})).await;
    assert_eq!(host.event("problem", |_| true).await["problem"]["code"], "noHelpInGame");
    play_to_the_end(&mut pair, GUEST).await;
    assert_eq!(rematch(&mut pair, GUEST).await, json!([1, 1, 0]));
}

/// The request to host with options that release 1 lacks. Release 2 had one of its own for that.
fn host_with(device: &Device, mut options: Value) -> Value {
    if device.program.is_some() {
        return json!({"type": "hostWith", "options": options});
    }
    options["type"] = json!("host");
    options
}

async fn start_match(devices: &[Device; 2], request: Value) -> [Script; 2] {
    let mut pair = devices.each_ref().map(Script::start);
    let [host, guest] = &mut pair;
    host.ask(request).await;
    join(guest, host, false).await;
    for script in &mut pair {
        until_started(script).await;
    }
    pair
}

async fn join(guest: &mut Script, host: &mut Script, watch: bool) {
    host.until("the invite", |script| script.table["network"]["invite"].is_string()).await;
    guest.ask(json!({"type": "inspect", "text": host.table["network"]["invite"]})).await;
    guest.event("invitation", |event| event["lobby"]["game"] == host.game).await;
    guest.ask(json!({"type": "join", "game": host.game, "watch": watch})).await;
}

async fn until_started(script: &mut Script) {
    script
        .until("the start", |script| {
            script.table["seats"][GUEST]["taken"] == true && script.table["network"]["awaitsSeat"] != true
        })
        .await;
}

async fn reopen(device: &Device, game: &Value) -> Script {
    let mut script = Script::start(device);
    script.ask(json!({"type": "open", "game": game})).await;
    script
}

async fn act(script: &mut Script, action: Value) {
    script.until("its last act to be confirmed", |script| script.table["pending"].is_null()).await;
    script.ask(json!({"type": "dispatch", "action": action})).await;
}

/// The click that follows `moves` others, in a game that its first player wins.
fn click(moves: usize) -> Value {
    json!({"type": "click", "tileId": X_WINS.split_whitespace().nth(moves).unwrap()})
}

/// Plays that game on until it has `length` clicks. `first` is the seat that began it.
async fn play_until(pair: &mut [Script; 2], first: usize, length: usize) {
    for moves in pair[HOST].moves..length {
        act(&mut pair[(first + moves) % 2], click(moves)).await;
        for script in pair.iter_mut() {
            script
                .until("the click", |script| script.moves == moves + 1 && script.table["pending"].is_null())
                .await;
        }
    }
    assert_eq!(pair[HOST].table["hash"], pair[GUEST].table["hash"]);
}

async fn play_to_the_end(pair: &mut [Script; 2], first: usize) {
    play_until(pair, first, X_WINS.split_whitespace().count()).await;
    ends_as(pair, json!({"winner": first, "reason": "board"})).await;
}

async fn accept(script: &mut Script, kind: &str) {
    script.until("the offer", |script| script.table["offer"]["kind"] == kind).await;
    act(script, json!({"type": "accept"})).await;
}

async fn agree(pair: &mut [Script; 2], by: usize, kind: &str) {
    act(&mut pair[by], json!({"type": "offer", "kind": kind})).await;
    accept(&mut pair[1 - by], kind).await;
}

async fn outcome(script: &mut Script) -> Value {
    script
        .until("the end", |script| script.table["outcome"].is_object() && script.table["pending"].is_null())
        .await;
    script.table["outcome"].clone()
}

async fn ends_as(pair: &mut [Script; 2], expected: Value) {
    for script in pair.iter_mut() {
        assert_eq!(outcome(script).await, expected);
    }
    assert_eq!(pair[HOST].table["hash"], pair[GUEST].table["hash"]);
}

/// The host's wins, the guest's, and the draws.
fn score(script: &Script) -> Value {
    let table = &script.table;
    json!([table["seats"][HOST]["wins"], table["seats"][GUEST]["wins"], table["draws"]])
}

/// Returns the score that the next game starts with.
async fn rematch(pair: &mut [Script; 2], by: usize) -> Value {
    let ended = pair[HOST].game.clone();
    agree(pair, by, "rematch").await;
    for script in pair.iter_mut() {
        script.until("the rematch", |script| script.game != ended).await;
        script.until("its link", |script| script.table["network"]["link"] == "connected").await;
    }
    assert_eq!(pair[HOST].game, pair[GUEST].game);
    assert_eq!(score(&pair[HOST]), score(&pair[GUEST]));
    score(&pair[HOST])
}
