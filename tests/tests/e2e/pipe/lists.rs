//! The lists of My games through the pipe: pages, results, deleting and restoring.

use serde_json::json;
use uttt_api::{Action, Code, Event, ListFilter, OfferKind, Request, Shelf};
use uttt_rules::Settings;
use uttt_tests::{Device, Pipe};

use crate::X_WINS;

#[tokio::test]
async fn games_come_in_pages_and_a_deleted_one_returns_to_its_place() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let records: String = (0..45).map(|number| format!("[X \"{number}\"]\n{X_WINS}")).collect();
    for _ in 0..2 {
        pipe.import(&records).await;
    }
    let games = pipe.list(Shelf::Finished).await;
    assert!(games.iter().map(|game| game.names[0].parse::<u32>().unwrap()).eq((0..45).rev()));
    assert_eq!(pipe.ask(Request::Delete { game: games[7].id.clone() }).await, []);
    assert_eq!(pipe.list(Shelf::Finished).await, [&games[..7], &games[8..]].concat());
    assert_eq!(pipe.ask(Request::Restore { game: games[7].id.clone() }).await, []);
    assert_eq!(pipe.list(Shelf::Finished).await, games);
}

#[tokio::test]
async fn results_add_up_by_opponent_and_a_live_match_cannot_be_deleted() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    guest.call_me("Bo").await;
    for ending in [Action::Resign, Action::Offer { kind: OfferKind::Draw }, Action::Resign] {
        guest.join(&host.host(Settings::default()).await, false).await;
        guest.until("the start", |game| game.table.has_started()).await;
        assert_eq!(host.ask(Request::Delete { game: host.game().id.clone() }).await, [Code::StillPlaying]);
        guest.act(ending).await;
        host.until("the news", |game| game.table.outcome.is_some() || game.table.offer.is_some()).await;
        host.ask(Request::dispatch(Action::Accept)).await;
    }
    host.send(Request::ShowList { filter: ListFilter { shelf: Shelf::Results, ..ListFilter::default() } })
        .await;
    let results =
        host.event("results", |event| {
            if let Event::Results { opponents, .. } = event { Some(opponents) } else { None }
        })
        .await;
    assert_eq!(json!(results), json!([{"name": "Bo", "computer": null, "wins": 2, "draws": 1, "losses": 0}]));
}
