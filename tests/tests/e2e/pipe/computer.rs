//! The computer player, hints and reviews.

use std::time::Duration;

use serde_json::json;
use uttt_api::{Action, Code, Event, GameOptions, GameView, Level, Request};
use uttt_rules::Settings;
use uttt_tests::{Device, Pipe, until};

use crate::settings;

fn against(computers: &[Option<Level>], rules: serde_json::Value, fair_start: bool) -> Request {
    let options = GameOptions { computers: computers.into(), fair_start, ..settings(rules).into() };
    Request::NewLocal { options, names: Vec::new(), replaces_blank: false }
}

#[tokio::test]
async fn undo_and_redo_step_over_the_computers_reply_and_survive_a_kill() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    assert_eq!(pipe.ask(against(&[Some(7)], json!({}), false)).await, [Code::BadRequest]);
    pipe.ask(against(&[Some(1)], json!({}), false)).await;
    pipe.until("its turn", GameView::is_my_turn).await;
    assert_eq!(pipe.ask(Request::dispatch(Action::Undo)).await, [Code::NothingToTakeBack]);
    pipe.click(&pipe.game().state.legal_clicks()[0].to_string()).await;
    pipe.until_moves(3).await;
    let clicks = pipe.game().clicks.clone();
    pipe.act(Action::Undo).await;
    assert_eq!(pipe.game().clicks, clicks[..1]);
    pipe.kill().await;

    let mut pipe = Pipe::start(&device);
    pipe.ask(Request::Continue { or_latest: false }).await;
    pipe.act(Action::Redo).await;
    assert_eq!((&pipe.game().clicks, pipe.game().table.can_redo), (&clicks, false));
}

#[tokio::test]
async fn thinking_stops_on_pause_undo_and_leaving_and_goes_on_after_resume() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    let click = Request::dispatch(Action::Click { tile_id: "44".parse().unwrap() });
    for (stop, moves) in [(Request::dispatch(Action::Undo), 0), (Request::Close, 1), (Request::Pause, 1)] {
        pipe.ask(against(&[None, Some(6)], json!({"rules": "standard"}), false)).await;
        pipe.send(click.clone()).await;
        pipe.send(Request::dispatch(Action::Click { tile_id: "40".parse().unwrap() })).await;
        assert_eq!(pipe.ask(stop).await, [Code::NotYourTurn]);
        until("the engine to rest", async || {
            let before = pipe.process.processor_time();
            tokio::time::sleep(Duration::from_millis(100)).await;
            (pipe.process.processor_time() == before).then_some(())
        })
        .await;
        assert_eq!(device.saved_clicks().await.len(), moves);
    }
    pipe.send(Request::Resume).await;
    pipe.until_moves(2).await;
    assert!(pipe.process.memory("RssAnon") < 64 << 10);
}

#[tokio::test]
async fn a_fair_start_is_on_the_board_in_local_games_and_in_invites() {
    let devices = [Device::default(), Device::default()];
    let [mut host, mut guest] = devices.each_ref().map(Pipe::start);
    host.ask(against(&[], json!({}), true)).await;
    assert!(host.game().state.moves() > 0 && !host.game().table.can_undo);
    let options = GameOptions { fair_start: true, ..GameOptions::default() };
    host.ask(Request::Host { options, seat: 0, online: false, opponent: None }).await;
    let lobby = guest.inspect(&host.invite().await).await;
    assert!(!lobby.opening.is_empty() && lobby.opening == host.game().clicks);
}

#[tokio::test]
async fn the_engine_gives_no_help_with_a_match_until_it_is_over() {
    let devices = [Device::default(), Device::default()];
    let [mut host, _guest] = Pipe::table(&devices, Settings::default()).await;
    let game = host.game().id.clone();
    let review = Request::Coach { game: Some(game.clone()), only_kept: false };
    let play_on = Request::PlayFrom { game: game.clone(), moves: 0, computers: Vec::new() };
    for request in [Request::Hint, review.clone(), play_on] {
        assert_eq!(host.ask(request).await, [Code::NoHelpInMatch]);
    }
    host.ask(Request::CopyToLocal).await;
    assert_eq!(host.ask(Request::Hint).await, [Code::NoHelpInMatch]);
    host.ask(Request::Open { game }).await;
    host.act(Action::Resign).await;
    host.send(review).await;
    host.event("the review", |event| matches!(event, Event::Coached { .. }).then_some(())).await;
}
