//! All that players do besides moving, over `uttt pipe`.

use futures::future::join_all;
use serde_json::json;
use uttt_api::{
    Action, Code, EndReason, Event, LinkStatus, ListFilter, OfferKind::*, Outcome, Reaction, Request,
};
use uttt_rules::{Owner, Settings};
use uttt_tests::{Device, Pipe};

use crate::settings;

const CONTINUE: Request = Request::Continue { or_latest: false };

fn offer(kind: uttt_api::OfferKind) -> Action {
    Action::Offer { kind }
}

fn click(tile: &str) -> Action {
    Action::Click { tile_id: tile.parse().unwrap() }
}

async fn accept(pipe: &mut Pipe) {
    pipe.until("an offer", |game| game.table.offer.is_some() && game.table.pending.is_none()).await;
    pipe.act(Action::Accept).await;
}

async fn outcome(pipe: &mut Pipe) -> Outcome {
    pipe.until("the end", |game| game.table.outcome.is_some()).await;
    pipe.game().table.outcome.unwrap()
}

/// After 44 40, each acts without knowing of the other's action. Returns the host, once both agree.
async fn cross(host_action: Action, guest_action: Action) -> (Pipe, [Device; 2]) {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    host.click("44").await;
    guest.click("40").await;
    host.kill().await;
    guest.act(guest_action).await;
    guest.kill().await;
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    host.ask(CONTINUE).await;
    host.act(host_action).await;
    guest.ask(Request::Continue { or_latest: true }).await;
    guest.until("its action to be settled", |game| game.table.pending.is_none()).await;
    let theirs = guest.game();
    host.until("the same game", |game| game.table.hash == theirs.table.hash).await;
    assert_eq!((&host.game().state, &host.game().table.offer), (&theirs.state, &theirs.table.offer));
    (host, devices)
}

#[tokio::test]
async fn actions_that_cross_come_out_the_same_on_both_devices() {
    let (mut host, _devices) = cross(offer(Draw), offer(Draw)).await;
    assert_eq!(outcome(&mut host).await.reason, EndReason::Agreement);
    let (host, _devices) = cross(click("04"), offer(Draw)).await;
    assert_eq!((host.game().state.moves(), host.game().table.offer.as_ref().unwrap().by), (3, 1));
    let (host, _devices) = cross(offer(TakeBack), offer(TakeBack)).await;
    assert_eq!((host.game().state.moves(), host.game().table.offer.as_ref().unwrap().by), (2, 0));
    let (mut host, _devices) = cross(click("04"), Action::Resign).await;
    assert_eq!((outcome(&mut host).await.winner, host.game().state.moves()), (Owner::Player(0), 3));
}

#[tokio::test]
async fn a_series_goes_through_a_take_back_a_draw_and_rematches() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    assert_eq!(host.ask(Request::dispatch(offer(TakeBack))).await, [Code::NothingToTakeBack]);
    assert_eq!(host.ask(Request::dispatch(Action::Undo)).await, [Code::WrongKindOfGame]);
    host.click("44").await;
    guest.click("40").await;
    host.until_moves(2).await;
    host.act(offer(TakeBack)).await;
    accept(&mut guest).await;
    tokio::join!(host.until_moves(0), guest.until_moves(0));

    for (action, first, wins, draws) in [(offer(Draw), 1, [0, 0], 1), (Action::Resign, 0, [0, 1], 1)] {
        let old = host.game().id.clone();
        host.act(action).await;
        if action != Action::Resign {
            accept(&mut guest).await;
        }
        assert_eq!(outcome(&mut host).await, outcome(&mut guest).await);
        guest.act(offer(Rematch)).await;
        accept(&mut host).await;
        for pipe in [&mut host, &mut guest] {
            pipe.until("the rematch", |game| game.id != old).await;
            pipe.until_link(LinkStatus::Connected).await;
            let table = &pipe.game().table;
            assert_eq!(
                (pipe.game().state.turn(), [table.seats[0].wins, table.seats[1].wins], table.draws),
                (first, wins, draws)
            );
        }
    }
    host.click("00").await;
    guest.click("01").await;
}

#[tokio::test]
async fn four_players_need_everyones_consent_and_any_resignation_ends_the_game() {
    let devices = [(); 4].map(|()| Device::default());
    let mut table = Pipe::table(&devices, settings(json!({"players": 4}))).await;
    for (pipe, tile) in table.iter_mut().zip(["44", "40", "01", "12"]) {
        pipe.click(tile).await;
    }
    table[3].act(offer(TakeBack)).await;
    accept(&mut table[0]).await;
    accept(&mut table[1]).await;
    table[2]
        .until("its turn to answer", |game| {
            game.table.offer.as_ref().is_some_and(|offer| offer.awaiting == [2])
        })
        .await;
    assert_eq!(table[2].game().state.moves(), 4);
    accept(&mut table[2]).await;
    table[2].until_moves(3).await;
    table[2].act(Action::Resign).await;
    let resigned =
        Outcome { winner: Owner::Tied, loser: Some(2), reason: EndReason::Resignation { seat: 2 } };
    assert_eq!(join_all(table.iter_mut().map(outcome)).await, [resigned; 4]);
    assert!(table.iter().all(|pipe| pipe.game().table.hash == table[0].game().table.hash));
}

#[tokio::test]
async fn a_spectator_joins_mid_game_hears_reactions_and_cannot_act() {
    let devices = [Device::default(), Device::default()];
    let device = Device::default();
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    host.click("44").await;
    let mut spectator = Pipe::start(&device);
    spectator.join(host.network().invite.as_ref().unwrap(), true).await;
    spectator.until_moves(1).await;
    guest.until_network("the spectator", |network| network.spectators == 1).await;
    for action in [click("40"), Action::Resign] {
        assert_eq!(spectator.ask(Request::dispatch(action)).await, [Code::NoSeat]);
    }
    let hash = spectator.game().table.hash.clone();
    guest.send(Request::React { reaction: Reaction::Hello }).await;
    let heard = spectator.event("a reaction", |event| {
        if let Event::Reaction { seat, reaction, .. } = event { Some((seat, reaction)) } else { None }
    });
    assert_eq!((heard.await, &spectator.game().table.hash), ((1, Reaction::Hello), &hash));
    guest.click("40").await;
    spectator.until_moves(2).await;
    assert_eq!(spectator.ask(CONTINUE).await, [Code::NothingToContinue]);
}

#[tokio::test]
async fn a_peers_name_stays_text_in_the_terminal_and_the_record() {
    let devices = [Device::default(), Device::default()];
    let mut host = Pipe::start(&devices[0]);
    host.call_me("\u{1b}[2J\"]\n[Size \"4\"]").await;
    let invite = host.host(settings(json!({"first": 1}))).await;
    let (ok, screen, _) = devices[1].run(&["join", &invite], b"44\nresign\n").await;
    assert!(ok && screen.contains("[2J\"][Size \"4\"] wins!") && !screen.contains('\u{1b}'), "{screen}");
    let (_, record, _) = devices[1].run(&["export"], b"").await;
    let game = &uttt_rules::record::read(record.as_bytes()).unwrap()[0];
    assert_eq!((game.settings.size(), game.tag("X")), (3, Some("[2J\"][Size \"4\"]")));
}

#[tokio::test]
async fn a_known_opponent_is_found_again_with_no_invite_and_no_multicast_whoever_hosts() {
    let devices = [Device::default(), Device::default()];
    let [mut first_host, mut first_guest] = Pipe::table(&devices, Settings::default()).await;
    first_guest.act(Action::Resign).await;
    outcome(&mut first_host).await;
    outcome(&mut first_guest).await;
    tokio::join!(first_host.ask(Request::Ping), first_guest.ask(Request::Ping));
    tokio::join!(first_host.kill(), first_guest.kill());
    for order in [[1, 0], [0, 1]] {
        let [mut host, mut guest] = order.map(|index| Pipe::start(&devices[index]));
        host.host(Settings::default()).await;
        guest.send(Request::Browse { on: true }).await;
        let lobby = guest
            .event(
                "the game",
                |event| if let Event::Nearby { mut games } = event { games.pop() } else { None },
            )
            .await;
        guest.send(Request::Join { game: lobby.game, watch: false }).await;
        host.until_network("a join request", |network| !network.join_requests.is_empty()).await;
        let request = host.network().join_requests[0].clone();
        assert!(lobby.known && request.known);
        host.send(Request::Admit { peer: request.peer, accept: true }).await;
        host.click("44").await;
        guest.until_moves(1).await;
        tokio::join!(host.kill(), guest.kill());
    }
}

#[tokio::test]
async fn every_unfinished_match_syncs_and_one_abandoned_offline_becomes_a_resignation() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = Pipe::table(&devices, Settings::default()).await;
    let first = host.game().id.clone();
    guest.join(&host.host(settings(json!({"rules": "standard"}))).await, false).await;
    host.until_link(LinkStatus::Connected).await;
    host.until("the start", |game| game.table.has_started()).await;
    let second = host.game().id.clone();
    host.kill().await;
    assert_eq!(guest.ask(Request::Abandon).await, []);
    guest.kill().await;

    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    host.ask(Request::Open { game: first.clone() }).await;
    host.click("44").await;
    host.ask(Request::Open { game: second }).await;
    guest
        .send(Request::ShowList { filter: ListFilter { matches_only: true, ..ListFilter::default() } })
        .await;
    let has_synced = |event| {
        let Event::List { list } = event else { return false };
        let mut changed = list.cards.iter().filter_map(|card| card.summary.as_ref());
        list.games == [first.as_str()] && changed.any(|game| game.state.moves() == 1)
    };
    guest.event("the move in the other match", |event| has_synced(event).then_some(())).await;
    assert_eq!(outcome(&mut host).await.reason, EndReason::Resignation { seat: 1 });
}
