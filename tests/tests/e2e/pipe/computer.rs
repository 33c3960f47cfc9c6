//! The computer player, hints and reviews.

use std::time::Duration;

use serde_json::json;
use uttt_api::{Action, Code, Event, GameView, Level, Request};
use uttt_tests::{Device, Phone, Pipe, until};

use crate::{X_WINS, settings};

fn against(computers: &[Option<Level>], rules: serde_json::Value, fair_start: bool) -> Request {
    Request::NewLocal {
        settings: settings(rules),
        names: Vec::new(),
        computers: computers.into(),
        fair_start,
    }
}

#[tokio::test]
async fn the_computer_plays_any_seat_under_every_kind_of_setting_and_its_games_replay() {
    for flags in [
        "--rules=standard --fair-start",
        "--rules=pick --players=3 --computer=2:2",
        "--rules=pick --depth=3",
        "--size=5 --line=4 --depth=1 --players=4 --computer=2:1 --computer=3:3",
    ] {
        let device = Device::default();
        let words: Vec<&str> =
            "play --computer=0:2 --computer=1 --auto".split(' ').chain(flags.split(' ')).collect();
        let end = device.start(&words).end().await;
        let (_, record, _) = device.run(&["export"], b"").await;
        let (_, replayed, _) = device.run(&["replay", "--json", "-"], record.as_bytes()).await;
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&replayed).unwrap()["winner"],
            end["winner"],
            "{flags}"
        );
    }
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
    host.ask(Request::Host { settings: settings(json!({})), online: false, fair_start: true }).await;
    host.until("the invite", |game| game.table.network.as_ref().unwrap().invite.is_some()).await;
    let lobby = guest.inspect(host.network().invite.as_ref().unwrap()).await;
    assert!(!lobby.opening.is_empty() && lobby.opening == host.game().clicks);
}

#[tokio::test]
async fn the_engine_gives_no_help_with_a_match_until_it_is_over() {
    let devices = [Device::default(), Device::default()];
    let [mut host, _guest] = Pipe::table(&devices, settings(json!({}))).await;
    let game = host.game().id.clone();
    let (review, play_on) = (
        Request::Review { game: Some(game.clone()) },
        Request::PlayFrom { game: game.clone(), moves: 0, computers: Vec::new() },
    );
    for request in [Request::Hint, review.clone(), play_on] {
        assert_eq!(host.ask(request).await, [Code::NoHelpInMatch]);
    }
    host.ask(Request::CopyToLocal).await;
    assert_eq!(host.ask(Request::Hint).await, [Code::NoHelpInMatch]);
    host.ask(Request::Open { game }).await;
    host.act(Action::Resign).await;
    host.send(review).await;
    host.event("the review", |event| matches!(event, Event::TurningPoints { .. }).then_some(())).await;
}

#[tokio::test]
async fn the_engine_command_names_a_bad_line_and_goes_on() {
    let lines = b"setoption name rules value standard\nposition startpos moves 44 55\nposition startpos moves 44 40\ngo movetime 30\n";
    let (ok, output, _) = Device::default().run(&["engine"], lines).await;
    assert!(
        ok && output.starts_with("error") && output.lines().last().unwrap().starts_with("bestmove 0"),
        "{output}"
    );
}

#[tokio::test]
async fn a_hint_finds_the_win_and_the_review_marks_a_mistake_to_play_on_from() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    let (most, last) = X_WINS.trim().rsplit_once(' ').unwrap();
    phone.start_local(&["#rules-standard"]).await;
    phone.play_all(most).await;
    phone.click("#hint").await;
    phone.until_text("#status", "X wins in 1").await;
    assert_eq!(phone.read(".hinted", "e.dataset.tile").await, last);
    phone.play(last).await;

    phone.click_all(&["#review", "#coach", ".point"]).await;
    phone.read("#comment", "1").await;
    let (moves, played) = (phone.moves().await, phone.read(".pending", "e.dataset.tile").await);
    assert_eq!(X_WINS.split_whitespace().nth(moves), Some(played.as_str()));
    let better = phone.read(".hinted", "e.dataset.tile").await;
    assert!(better != played && phone.has("#graph path").await);
    phone.click("#play-from-here").await;
    phone.read("#hint", "1").await;
    phone.play(&better).await;
    assert_eq!(device.saved_clicks().await.len(), moves + 1);
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn a_game_against_the_computer_is_set_up_played_and_counted() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#new-game", "#against-computer", "#more-settings", "#depth-1"]).await;
    phone.set("#seat-0", "6").await;
    phone.set("#seat-1", "").await;
    phone.click("#start-local").await;
    loop {
        let turn = async || {
            phone
                .each(".mood:not(.waiting) ~ .board .available, .over", "e.dataset.tile ?? ''")
                .await
                .into_iter()
                .next()
        };
        match until("its turn or the end", turn).await.as_str() {
            "" => break,
            tile => phone.play(tile).await,
        }
    }
    assert!(!phone.text("#status h2").await.contains("You win"));
    phone.click_all(&["#back", "#my-games", "#games-results"]).await;
    phone.until_text(".results", "(level 6)0 wins").await;
}
