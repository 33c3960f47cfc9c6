//! My games: lists, results, deleting, records, and moving a game to the network.

use serde_json::{Value, json};
use uttt_api::{Action, Code, Event, GameSummary, OfferKind, Request};
use uttt_tests::{Device, Phone, Pipe};

use crate::{X_WINS, settings};

fn import(text: &str) -> Request {
    Request::Import { text: text.into(), bytes: Vec::new() }
}

async fn all_games(pipe: &mut Pipe, finished: bool) -> Vec<GameSummary> {
    let (mut all, mut after) = (Vec::new(), None);
    loop {
        pipe.send(Request::Games { finished, after }).await;
        let page =
            |event| if let Event::Games { games, next, .. } = event { Some((games, next)) } else { None };
        let (games, next) = pipe.event("a page of games", page).await;
        all.extend(games);
        after = next;
        if next.is_none() {
            return all;
        }
    }
}

#[tokio::test]
async fn games_come_in_pages_and_a_deleted_one_returns_to_its_place() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let records: String = (0..45).map(|number| format!("[X \"{number}\"]\n{X_WINS}")).collect();
    for _ in 0..2 {
        assert_eq!(pipe.ask(import(&records)).await, []);
    }
    let games = all_games(&mut pipe, true).await;
    assert!(games.iter().map(|game| game.names[0].parse::<u32>().unwrap()).eq((0..45).rev()));
    assert_eq!(pipe.ask(Request::Delete { game: games[7].id.clone() }).await, []);
    assert_eq!(all_games(&mut pipe, true).await, [&games[..7], &games[8..]].concat());
    assert_eq!(pipe.ask(Request::Undelete).await, []);
    assert_eq!(all_games(&mut pipe, true).await, games);
}

#[tokio::test]
async fn a_record_keeps_its_ending_through_import_and_export_and_a_bad_one_imports_nothing() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    pipe.send(import("44\n[Rules \"pick\"]\n4 40 55")).await;
    let problem = pipe.problem().await;
    assert_eq!(
        (problem.code, &*problem.values["line"], &*problem.values["number"]),
        (Code::RecordIllegalMove, "3", "3")
    );
    assert_eq!(pipe.ask(import(&"[X \"a\"] 44\n".repeat(1001))).await, [Code::RecordTooLarge]);
    assert_eq!(all_games(&mut pipe, false).await, []);
    for tags in [
        "[Result \"O\"]\n[Termination \"X resigned\"]",
        "[Result \"draw\"]\n[Termination \"draw agreed\"]",
        "[Players \"3\"]\n[Result \"draw\"]\n[Termination \"Square resigned\"]",
    ] {
        let record = format!("[Rules \"standard\"]\n{tags}\n44 40 04\n");
        assert_eq!(pipe.ask(import(&record)).await, []);
        assert_eq!(device.run(&["export"], b"").await.1, record);
    }
}

#[tokio::test]
async fn results_add_up_by_opponent_and_a_live_match_cannot_be_deleted() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    guest.call_me("Bo").await;
    for ending in [Action::Resign, Action::Offer { kind: OfferKind::Draw }, Action::Resign] {
        guest.join(&host.host(settings(json!({}))).await, false).await;
        guest.until("the start", |game| game.table.has_started()).await;
        assert_eq!(host.ask(Request::Delete { game: host.game().id.clone() }).await, [Code::StillPlaying]);
        guest.act(ending).await;
        host.until("the news", |game| game.table.outcome.is_some() || game.table.offer.is_some()).await;
        host.ask(Request::dispatch(Action::Accept)).await;
    }
    host.send(Request::Results).await;
    let results = host
        .event(
            "results",
            |event| if let Event::Results { opponents } = event { Some(opponents) } else { None },
        )
        .await;
    assert_eq!(json!(results), json!([{"name": "Bo", "computer": null, "wins": 2, "draws": 1, "losses": 0}]));
}

#[tokio::test]
async fn a_file_is_imported_replayed_shared_deleted_and_brought_back() {
    let device = Device::default();
    let phone = Phone::open_with(&device, &[crate::AS_ANDROID]).await;
    phone.click_all(&["#my-games", "#import"]).await;
    phone.fill("#record-text", "44 40\n04 x9").await;
    phone.click("#import-text").await;
    phone.until_text("#import-problem", "Line 2, move 4").await;

    let (file, record) = (device.folder().join("game.txt"), format!("[X \"<b>Zoë\"]\r\n{X_WINS}"));
    std::fs::write(&file, record.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let input = phone.0.find(fantoccini::Locator::Css("#record-file")).await.unwrap();
    input.send_keys(file.to_str().unwrap()).await.unwrap();
    phone.click("#import-save").await;
    phone.until_text("#status", "<b>Zoë wins!").await;
    phone.set("#replay-slider", "2").await;
    phone.until_moves(2).await;
    phone.click("#replay-on").await;
    phone.read("[data-tile='37'].last", "1").await;
    phone.click("#share-record").await;
    let shared =
        async || phone.script("return phoneCalls.at(-1)?.text", Value::Null).await.as_str().map(String::from);
    assert!(uttt_tests::until("the share sheet", shared).await.contains("47 73 37"));

    phone.0.back().await.unwrap();
    phone.until_text(".saved", "<b>Zoë won").await;
    phone.click(".delete").await;
    phone.read("#no-games", "1").await;
    phone.click("#notice #undo").await;
    phone.until_text(".saved", "<b>Zoë vs O").await;
}

#[tokio::test]
async fn the_list_shows_a_whole_page_of_games_and_more_on_request() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#my-games", "#import"]).await;
    let records: String = (0..21).map(|number| format!("[X \"{number}\"]\n{X_WINS}")).collect();
    phone.set("#record-text", &records).await;
    phone.click_all(&["#import-text", "#import-save"]).await;
    phone.until_text(".row:nth-child(20):last-child", "1 vs O").await;
    // Scrolling to the button would load the rest without it.
    phone.read("#games-more", "e.focus({preventScroll: true})").await;
    phone.press(fantoccini::key::Key::Enter).await;
    phone.until_text(".row:nth-child(21):last-child", "0 vs O").await;
}

#[tokio::test]
async fn a_local_game_is_moved_to_the_network_and_finished_on_two_phones() {
    let devices = [Device::default(), Device::default()];
    let (host, guest) = tokio::join!(Phone::open(&devices[0]), Phone::open(&devices[1]));
    let (opening, ending) = X_WINS.split_at(3 * 20);
    host.start_local(&[]).await;
    host.play_all(opening).await;
    host.click_all(&["#undo", "#redo", "#more", "#move", "#where-nearby", "#name-skip"]).await;
    guest.open_invite(&host.read("#invite-link", "e.value").await).await;
    guest.until_text("#lobby-opening", "at move 21").await;
    guest.sit_unnamed().await;
    for (tile, phone) in ending.split_whitespace().zip([&host, &guest, &host]) {
        phone.read(".mood:not(.waiting)", "1").await;
        phone.play(tile).await;
    }
    guest.until_text("#status", "wins!").await;
    assert_eq!(host.hash().await, guest.hash().await);
    host.click("#back").await;
    host.until_text("#continue", "No unfinished game").await;
}
