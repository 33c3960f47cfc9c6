//! Matches between real processes that are never running together, through stock Nostr relays.

use serde_json::{Value, json};
use uttt_api::{Action, Delivery, Event, GameOptions, GameView, OfferKind, Path, Request};
use uttt_rules::{Settings, initialize_game_manager};
use uttt_tests::{Device, Habit, Kind, Lab, Mailbox, Nat, Pipe, Relay, StandIn, X_WINS, free_port};

use crate::settings;

/// On one board, X takes the top row.
const SHORT_GAME: [&str; 5] = ["0", "3", "1", "4", "2"];

/// The host has left its invite, and the guest has joined and left.
pub async fn joined(flags: &[&str], rules: &[&str]) -> ([Device; 2], String) {
    let [ann, bo] = [Device::default().with(flags), Device::default()];
    let invite = ann.host_by_post(&[&["--name=Annabel"], rules].concat()).await;
    bo.visit(&["join", &invite, "--name=Bonifacio"], "").await;
    ([ann, bo], invite)
}

/// One visit for each click, by the players in turn from `first`. Gives the last visit's output.
pub async fn take_turns(devices: &[Device], first: usize, clicks: &[&str]) -> Vec<Value> {
    let mut printed = Vec::new();
    for (click, device) in clicks.iter().zip(devices.iter().cycle().skip(first)) {
        printed = device.visit(&["resume"], &format!("{click}\n")).await;
    }
    printed
}

/// Everyone looks in once more, the host first, and all have the same game.
pub async fn assert_ends_alike(devices: &[Device], clicks: &[&str]) {
    let mut ends = Vec::new();
    for device in devices {
        ends.push(device.visit(&["resume"], "").await.pop().unwrap());
        assert_eq!(device.saved_clicks().await, clicks);
    }
    assert!(ends[0].get("winner").is_some() && ends.iter().all(|end| *end == ends[0]), "{ends:?}");
}

async fn whole_game_through(kind: Kind) {
    let mailbox = Mailbox::start(kind).await;
    let counter = StandIn::in_front_of(mailbox.url()).await;
    let (devices, invite) = joined(&[&counter.flag()], &[]).await;
    assert!((2..=4).contains(&counter.take_events()), "two visits");
    let clicks: Vec<&str> = X_WINS.split_whitespace().collect();
    for (turn, click) in clicks.iter().enumerate() {
        take_turns(&devices, turn, &[click]).await;
        assert!((1..=2).contains(&counter.take_events()), "turn {turn}");
    }
    assert_ends_alike(&devices, &clicks).await;

    let invite: uttt_protocol::Invite = invite.parse().unwrap();
    let game = uttt_protocol::Log::new(invite.header.unwrap()).unwrap().id();
    let mut secrets =
        vec![b"Annabel".to_vec(), b"Bonifacio".to_vec(), b"tileId".to_vec(), b"entries".to_vec()];
    secrets.extend([game.to_string().into_bytes(), invite.host.to_string().into_bytes()]);
    for bytes in [game.0.as_slice(), &invite.host.0, &invite.secret.0] {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        secrets.extend([bytes.to_vec(), hex.into_bytes()]);
    }
    let events = mailbox.events().await;
    let mut seen = mailbox.database();
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    assert!(holds(&seen, events[0].content.as_bytes()[..64].as_ref()), "the search finds what is there");
    for event in &events {
        seen.extend(data_encoding::BASE64.decode(event.content.as_bytes()).unwrap());
    }
    for secret in secrets {
        assert!(!holds(&seen, &secret), "the mailbox holds {}", String::from_utf8_lossy(&secret));
    }
}

#[tokio::test]
async fn a_whole_game_goes_through_nostr_sdk_which_learns_nothing_of_it() {
    whole_game_through(Kind::Sdk).await;
}

#[tokio::test]
async fn a_whole_game_goes_through_nostr_relay_which_learns_nothing_of_it() {
    whole_game_through(Kind::Sqlite).await;
}

/// Each visit plays all the clicks of one turn.
async fn random_game_by_post(settings: Settings, flags: &[&str], seed: u64) {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let mut devices = vec![Device::default().with(&[&mailbox.flag()])];
    let invite = devices[0].host_by_post(flags).await;
    for _ in 1..settings.players() {
        devices.push(Device::default());
        devices.last().unwrap().visit(&["join", &invite], "").await;
    }
    let mut state = initialize_game_manager(settings);
    let mut random = fastrand::Rng::with_seed(seed);
    let mut clicks = Vec::new();
    while !state.legal_clicks().is_empty() {
        let seat = state.turn();
        let first = clicks.len();
        while let Some(tile) = random.choice(state.legal_clicks())
            && state.turn() == seat
        {
            state.click(tile).unwrap();
            clicks.push(tile.to_string());
        }
        devices[usize::from(seat)].visit(&["resume"], &clicks[first..].join("\n")).await;
    }
    assert_ends_alike(&devices, &clicks.iter().map(String::as_str).collect::<Vec<_>>()).await;
}

#[tokio::test]
async fn pick_takes_one_visit_for_each_turn() {
    random_game_by_post(settings(json!({"rules": "pick"})), &["--rules=pick"], 1).await;
}

#[tokio::test]
async fn tables_of_three_and_four_take_one_visit_for_each_turn() {
    for players in [3, 4] {
        let flags = ["--depth=1", "--size=4", &format!("--players={players}")];
        random_game_by_post(settings(json!({"depth": 1, "size": 4, "players": players})), &flags, 2).await;
    }
}

async fn opened(device: &Device) -> Pipe {
    let mut pipe = Pipe::start(device);
    assert_eq!(pipe.ask(Request::Continue { or_latest: true }).await, []);
    pipe.until_post("the mail", |post| post.has_read).await;
    pipe
}

#[tokio::test]
async fn offers_a_resignation_and_a_rematch_go_by_post() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let ([ann, bo], _) = joined(&[&mailbox.flag()], &[]).await;
    ann.visit(&["resume"], "44\n").await;
    bo.visit(&["resume"], "40\ntakeback\n").await;
    ann.visit(&["resume"], "accept\n").await;
    bo.visit(&["resume"], "41\ndraw\n").await;
    ann.visit(&["resume"], "decline\n14\n").await;
    bo.visit(&["resume"], "resign\n").await;

    let mut host = opened(&ann).await;
    host.until("the resignation", |game| game.table.outcome.is_some()).await;
    assert_eq!(host.game().clicks.iter().map(ToString::to_string).collect::<Vec<_>>(), ["44", "41", "14"]);
    let first_game = host.game().id.clone();
    host.act(Action::Offer { kind: OfferKind::Rematch }).await;
    host.close().await;
    let mut guest = opened(&bo).await;
    guest.until("the offer", |game| game.table.offer.is_some()).await;
    guest.act(Action::Accept).await;
    guest.close().await;
    let mut host = opened(&ann).await;
    host.until("the rematch", |game| game.id != first_game).await;
    host.close().await;
    let mut guest = opened(&bo).await;
    guest.until("its move in the rematch", |game| game.id != first_game && game.is_my_turn()).await;
    guest.act(Action::Click { tile_id: "00".parse().unwrap() }).await;
    guest.close().await;
    ann.visit(&["resume"], "01\n").await;
    assert_eq!(ann.saved_clicks().await, ["00", "01"]);
}

#[tokio::test]
async fn with_five_of_six_mailboxes_dead_silent_or_refusing_the_game_ends() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let habits = [Habit::Silent, Habit::Mute, Habit::RefusesEvents, Habit::RefusesAll];
    let stand_ins = futures::future::join_all(habits.map(StandIn::start)).await;
    let mut flags: Vec<String> = stand_ins.iter().map(StandIn::flag).collect();
    flags.extend([format!("--mailbox=ws://127.0.0.1:{}", free_port()), mailbox.flag()]);
    let (devices, _) = joined(&flags.iter().map(String::as_str).collect::<Vec<_>>(), &["--depth=1"]).await;
    take_turns(&devices, 0, &SHORT_GAME).await;
    assert_ends_alike(&devices, &SHORT_GAME).await;
}

#[tokio::test]
async fn when_every_mailbox_is_wiped_mid_game_the_game_ends() {
    let mut mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &["--depth=1"]).await;
    for turn in 0..SHORT_GAME.len() {
        take_turns(&devices, turn, &SHORT_GAME[turn..=turn]).await;
        // Once the guest's move is lost, and once the host's.
        if turn == 1 || turn == 2 {
            mailbox = mailbox.wiped().await;
            assert_eq!(devices[(turn + 1) % 2].visit(&["sync"], "").await, [] as [Value; 0]);
            devices[turn % 2].visit(&["sync"], "").await;
        }
    }
    assert_ends_alike(&devices, &SHORT_GAME).await;
}

#[tokio::test]
async fn with_no_mailbox_a_move_is_saved_the_command_fails_and_sync_posts_it_later() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    devices[0].visit(&["sync"], "").await;
    mailbox.signal("STOP");
    let (is_well, _, errors) = devices[0].run(&["resume"], b"44\n").await;
    assert!(!is_well && errors.contains("No mailbox answered"), "{errors}");
    mailbox.signal("CONT");
    devices[0].visit(&["sync"], "").await;
    assert_eq!(devices[1].visit(&["sync"], "").await[0]["moves"], 1);
}

#[tokio::test]
async fn a_background_check_tells_each_move_once_and_changes_nothing_and_sync_saves_it() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let counter = StandIn::in_front_of(mailbox.url()).await;
    let (devices, _) = joined(&[&counter.flag()], &[]).await;
    let check = async |who: usize| {
        let notices = devices[who].visit(&["sync", "--look"], "").await;
        notices.iter().map(|notice| notice["text"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(check(0).await, ["Your game with Bonifacio has begun"]);
    take_turns(&devices, 0, &["44", "40", "04"]).await;
    counter.take_events();
    assert_eq!(check(0).await, [""; 0]);
    assert_eq!(check(1).await, ["Annabel moved"]);
    assert_eq!(check(1).await, [""; 0]);
    assert_eq!((counter.take_events(), devices[1].saved_clicks().await.len()), (0, 2));

    let waiting = devices[1].visit(&["sync"], "").await;
    assert_eq!((&waiting[0]["moves"], &waiting[0]["names"]), (&json!(3), &json!(["Annabel", "Bonifacio"])));
    assert_eq!(devices[1].saved_clicks().await, ["44", "40", "04"]);
    take_turns(&devices, 1, &["41"]).await;
    // The job may run while the app does.
    let mut app = Pipe::start(&devices[0]);
    assert_eq!(app.ask(Request::Ping).await, []);
    check(0).await;
    assert_eq!(app.ask(Request::Continue { or_latest: false }).await, []);
    app.until_moves(4).await;
}

#[tokio::test]
async fn a_letter_leads_to_the_link_which_then_carries_every_move() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let counter = StandIn::in_front_of(mailbox.url()).await;
    let (mut devices, _) = joined(&[&counter.flag()], &[]).await;
    // The invite's addresses are of no use now.
    devices[0].network = vec![format!("--listen=/ip4/127.0.0.1/tcp/{}", free_port())];
    let mut pair = [opened(&devices[0]).await, opened(&devices[1]).await];
    pair[0].click("44").await;
    pair[1].until_path(Path::Direct).await;
    Pipe::play_on(&mut pair, 2).await;
    counter.take_events();
    Pipe::play_on(&mut pair, 10).await;
    pair[0].until_post("the receipt", |post| post.delivery == Delivery::Received).await;
    assert_eq!(counter.take_events(), 0);
}

#[tokio::test]
async fn behind_symmetric_nats_with_no_bootstrap_node_a_live_game_goes_by_mailbox_and_then_by_relay() {
    let Some(lab) = Lab::new() else { return };
    let _routers = [1, 2].map(|number| lab.router(number, Nat::Symmetric));
    let server = lab.server(8);
    let relays_host = lab.server(9);
    let mailbox = Mailbox::on(&server, "44.8.0.1", Kind::Sdk).await;
    let listen = ["--listen=/ip4/44.9.0.1/tcp/4001"];
    let mut relay = Relay::on(&relays_host, &listen).await;
    relay.stop().await;
    let phones = [1, 2].map(|number| lab.phone(number, 2));
    // The host names it as a relay too: walks through a dead Kademlia soon come over a minute apart.
    let online = ["--online", &format!("--bootstrap={}", relay.address)];
    let devices = [
        Device::on(&phones[0]).with(&online).with(&[&mailbox.flag(), &relay.flag()]),
        Device::on(&phones[1]).with(&online),
    ];

    let mut pair = Pipe::table(&devices, settings(json!({"depth": 1}))).await;
    Pipe::play_on(&mut pair, 9).await;
    assert!(pair.iter().all(|pipe| pipe.game().table.outcome.is_some() && pipe.network().path.is_none()));

    let first_game = pair[0].game().id.clone();
    pair[0].act(Action::Offer { kind: OfferKind::Rematch }).await;
    pair[1].until("the offer", |game| game.table.offer.is_some()).await;
    pair[1].act(Action::Accept).await;
    for pipe in &mut pair {
        pipe.until("the rematch", |game| game.id != first_game).await;
    }
    let _relay = Relay::start(relay.device, &listen).await;
    let holds_relay = |game: &GameView| game.table.network.as_ref().is_some_and(|it| it.reach.relays > 0);
    pair[0].until("a reservation", holds_relay).await;
    pair[1].until_path(Path::Relayed).await;
    drop(mailbox);
    Pipe::play_on(&mut pair, 9).await;
    assert!(pair[1].game().table.outcome.is_some());
}

#[tokio::test]
async fn a_challenge_by_post_needs_no_invite_and_a_background_check_tells_of_it() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (mut devices, _) = joined(&[&mailbox.flag()], &["--depth=1"]).await;
    devices[1].network.push(mailbox.flag());
    take_turns(&devices, 0, &SHORT_GAME).await;
    assert_ends_alike(&devices, &SHORT_GAME).await;
    let people = |event| if let Event::People { people } = event { people.into_iter().next() } else { None };

    let mut bo = Pipe::start(&devices[1]);
    bo.send(Request::WatchPeople).await;
    let ann = bo.event("the opponents", people).await;
    assert_eq!((ann.name.as_str(), ann.wins, ann.losses), ("Annabel", 0, 1));
    bo.close().await;
    // It is closed before it knows its own addresses.
    let mut bo = Pipe::start(&devices[1]);
    bo.send(Request::Host { options: GameOptions::default(), seat: 0, online: true, opponent: Some(ann.id) })
        .await;
    bo.close().await;

    assert_eq!(devices[0].visit(&["sync", "--look"], "").await[0]["text"], "Bonifacio challenges you");
    let mut ann = Pipe::start(&devices[0]);
    ann.send(Request::WatchPeople).await;
    let game = ann.event("the challenge", |event| people(event)?.challenge).await.game;
    assert_eq!(ann.ask(Request::AnswerChallenge { game, accept: true }).await, []);
    ann.close().await;
    take_turns(&devices, 1, &["44", "40"]).await;
    devices[1].visit(&["sync"], "").await;
    assert_eq!(devices[1].saved_clicks().await, ["44", "40"]);
}

#[tokio::test]
async fn resume_takes_the_lobby_hosted_last_or_a_match_that_sync_has_listed() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    take_turns(&devices, 0, &["44", "40"]).await;
    let ann = &devices[0];
    let cy = Device::default();
    let (is_well, printed, errors) = ann.run(&["host", "--json"], b"").await;
    assert_eq!((is_well, errors.as_str()), (true, ""));
    let first: Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    cy.visit(&["join", first["invite"].as_str().unwrap()], "").await;
    assert!(ann.visit(&["resume"], "00\n").await.contains(&json!({"seq": 1, "tileId": "00"})));

    let waiting = ann.visit(&["sync"], "").await;
    let choice = format!("--game={:.8}", waiting[0]["game"].as_str().unwrap());
    assert!(ann.visit(&["resume", &choice], "04\n").await.contains(&json!({"seq": 3, "tileId": "04"})));
}

#[tokio::test]
async fn the_terminal_shows_a_guests_posted_move_and_names_one_that_was_left() {
    let mailbox = Mailbox::start(Kind::Sdk).await;
    let (devices, _) = joined(&[&mailbox.flag()], &[]).await;
    take_turns(&devices, 0, &["44"]).await;
    let (is_well, printed, errors) = devices[1].run(&["resume"], b"40\n41\n").await;
    let (before, after) = printed.rsplit_once("Last move: 40").expect(&printed);
    assert!(is_well && before.contains("Online game") && !after.contains("Your move"), "{printed}");
    assert!(after.contains("Annabel to move") && after.contains("Your last action: Sent"), "{printed}");
    assert!(errors.contains("41 was not played"), "{errors}");
}

#[tokio::test]
async fn sync_on_a_full_disk_does_not_say_that_nothing_is_waiting() {
    let mailbox = Mailbox::start(Kind::Sqlite).await;
    let (devices, _) = joined(&[&format!("--mailbox={}", mailbox.url())], &[]).await;
    take_turns(&devices, 0, &["44"]).await;
    // Bo's folder is copied to a small disk, which is filled but for the room that opening the database takes.
    let script = r#"mount -t tmpfs -o size=1m tmpfs "$UTTT_DATA_DIR" && cp -R "$1"/. "$UTTT_DATA_DIR" &&
        { cat /dev/zero > "$UTTT_DATA_DIR/filler" 2>/dev/null; truncate -s -32K "$UTTT_DATA_DIR/filler"; } && "$2" sync"#;
    let Some(_lab) = Lab::new() else { return };
    let disk = tempfile::tempdir().unwrap();
    let mut command = tokio::process::Command::new("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]);
    command.arg(devices[1].folder()).arg(uttt_tests::program("uttt"));
    let output = command.env("UTTT_DATA_DIR", disk.path()).env("LANGUAGE", "en").output().await.unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains("The disk is full") && errors.contains("more may be waiting"), "{errors}");
    assert_eq!((output.status.success(), output.stdout), (false, Vec::new()));
}
