//! Game after game between a phone and a friend's browser at its table, and a browser's way to a mailbox by TLS.

use uttt_api::{Action, Event, GameOptions, OfferKind, Progress, Request};
use uttt_rules::Settings;
use uttt_tests::{Authority, Chromium, Device, Habit, Kind, Mailbox, Pipe, Site, StandIn, bundle, until};

use super::site::play_the_computer;

fn one_board() -> Settings {
    serde_json::from_str(r#"{"depth": 1}"#).unwrap()
}

#[tokio::test]
async fn after_the_host_leaves_a_game_a_rematch_a_challenge_and_a_review_all_work() {
    let device = Device::default().with(&[&format!("--web={}", bundle().display())]);
    let guest = Chromium::start(&[]).await;
    // As over plain http.
    guest.on_every_page("delete Navigator.prototype.serviceWorker").await;
    let mut host = Pipe::start(&device);
    host.host(one_board()).await;
    guest.visit(&host.invite_url().await).await;
    guest.sit_unnamed().await;
    host.until("the guest", |game| game.table.has_started()).await;
    let first = host.game().id.clone();
    host.act(Action::Resign).await;
    guest.read("#ask-rematch", "1").await;
    host.ask(Request::Close).await;

    host.send(Request::WatchInbox).await;
    guest.click("#ask-rematch").await;
    host.event("the offer", |event| {
        let Event::Inbox { games, .. } = event else { return None };
        matches!(games.first()?.status.progress, Progress::Offer { kind: OfferKind::Rematch, .. })
            .then_some(())
    })
    .await;
    host.ask(Request::Open { game: first.clone() }).await;
    host.act(Action::Accept).await;
    host.until("the rematch", |game| game.id != first).await;
    guest.until_address(&format!("#game/{}", host.game().id)).await;
    guest.play("4").await;
    host.until_moves(1).await;
    host.act(Action::Resign).await;
    guest.read("#ask-rematch", "1").await;
    host.ask(Request::Close).await;
    guest.click("#back").await;
    guest.read("main.home", "1").await;

    host.send(Request::WatchPeople).await;
    let person =
        |event| if let Event::People { people } = event { Some(people.first()?.id.clone()) } else { None };
    let opponent = Some(host.event("the opponent", person).await);
    host.ask(Request::Host { options: GameOptions::from(one_board()), seat: 0, online: false, opponent })
        .await;
    guest.click("#inbox .tiles .primary").await;
    host.until("the guest", |game| game.table.has_started()).await;
    host.click("4").await;
    guest.until_moves(1).await;
    guest.play("0").await;
    host.until_moves(2).await;
    host.act(Action::Resign).await;
    guest.read("#review", "1").await;

    let is_fetched =
        "return performance.getEntriesByType('resource').some(({name}) => name.endsWith('jobs_bg.wasm'))";
    until("the engine", async || (guest.script(is_fetched, ().into()).await == true).then_some(())).await;
    host.kill().await;
    guest.click("#review").await;
    guest.read("#accuracies", "1").await;
    guest.click_all(&["#back", "#back"]).await;
    guest.start_against_computer(&["#more-settings", "#depth-1"]).await;
    play_the_computer(&guest).await;
}

#[tokio::test]
async fn a_browser_checks_its_connection_and_plays_a_whole_match_over_tls() {
    let (site, mailbox, refusing) =
        tokio::join!(Site::start(), Mailbox::start(Kind::Sdk), StandIn::start(Habit::RefusesEvents));
    let authority = Authority::default();
    let front = authority.in_front_of(mailbox.port(), 2100).await;
    let untrusted = Authority::default().in_front_of(mailbox.port(), 2100).await;
    let guest = Chromium::start(&[&front.chromium_flag()]).await;
    guest.visit(&site.url).await;
    guest.use_only(&[&front.url, &refusing.url, &untrusted.url], &[]).await;
    guest.click_all(&["#options", "#check-connection"]).await;
    guest.until_text("#check-verdict", "Online play is off").await;
    assert_eq!(refusing.take_events(), 0);
    guest.click_all(&["#go-online", "#consent-agree"]).await;
    for words in ["Works", "members only", "Could not be reached", "You can play online"] {
        guest.until_text("dialog[open]", words).await;
    }

    let device = Device::default().trusting(&authority).with(&[&front.flag()]);
    let mut host = Pipe::start(&device);
    let invite = host.host(one_board()).await;
    guest.visit(&format!("{}#{invite}", site.url)).await;
    guest.sit_unnamed().await;
    host.until("the guest", |game| game.table.has_started()).await;
    for (hosts, guests, moves) in [("0", "3", 2), ("1", "4", 4)] {
        host.click(hosts).await;
        guest.until_moves(moves - 1).await;
        guest.play(guests).await;
        host.until_moves(moves as u32).await;
    }
    host.click("2").await;
    guest.until_text("#status", "wins").await;
    assert_eq!(guest.hash().await, host.game().table.hash.to_string());
}
