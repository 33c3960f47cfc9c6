//! Games with a clock, and between people on one phone.

use uttt_api::{Action, Code, EndReason, GameId, GameOptions, OfferKind, Outcome, Request};
use uttt_rules::Owner;

use super::{ANN, BO, CY, Story, host, local, settings};
use crate::referee::GRACE_MS;

pub(super) const GRACE: u32 = GRACE_MS / 1000;

pub(super) fn timed(control: &str) -> GameOptions {
    GameOptions { clock: Some(control.parse().unwrap()), ..GameOptions::default() }
}

/// A minute each, and two seconds a move. Both have moved once, at once.
pub(super) fn timed_match() -> (Story, GameId) {
    let mut story = Story::new();
    story.does(ANN, host(timed("1+2")));
    story.join(BO, false);
    story.clicks(ANN, "44");
    story.clicks(BO, "40");
    let game = story.game(ANN).id.clone();
    (story, game)
}

fn on_one_phone(options: GameOptions) -> Story {
    let mut story = Story::new();
    story.does(ANN, local(options));
    story
}

fn seconds_left(story: &Story, who: usize) -> Vec<u32> {
    story.front_end(who).clocks().unwrap().left_ms.iter().map(|ms| ms / 1000).collect()
}

/// Opening the game again has the running clock told afresh.
pub(super) fn seconds_left_now(story: &mut Story, who: usize) -> Vec<u32> {
    story.open(who, &story.game(who).id.clone());
    seconds_left(story, who)
}

pub(super) fn outcome(story: &Story, who: usize) -> Option<Outcome> {
    story.game(who).table.outcome
}

/// In a game for two.
pub(super) fn lost_on_time(seat: u8, claimed: bool) -> Option<Outcome> {
    Some(Outcome { winner: Owner::Player(1 - seat), loser: None, reason: EndReason::Time { seat, claimed } })
}

#[test]
fn a_broken_network_costs_nobody_time() {
    let (mut story, _) = timed_match();
    story.world.partition_everyone();
    story.wait(5);
    story.clicks(ANN, "04");
    story.wait(40);
    story.world.partitions.clear();
    story.wait(3);
    story.world.partition_everyone();
    story.clicks(BO, "41");
    story.wait(40);
    story.world.partitions.clear();
    story.wait(0);
    assert_eq!([seconds_left(&story, ANN), seconds_left(&story, BO)], [[59, 61], [59, 61]]);
}

#[test]
fn a_phone_whose_time_is_out_says_so_and_the_rematch_and_the_record_keep_the_clock() {
    let (mut story, game) = timed_match();
    story.wait(61);
    assert_eq!(outcome(&story, BO), None);
    story.wait(1);
    assert_eq!([outcome(&story, ANN), outcome(&story, BO)], [lost_on_time(0, false); 2]);

    story.does(BO, Request::Export { game: Some(game.clone()) });
    let record = &story.front_end(BO).record;
    assert!(record.contains("[TimeControl \"60+2\"]") && record.contains("\"X lost on time\""), "{record}");

    story.acts(ANN, Action::Offer { kind: OfferKind::Rematch });
    story.acts(BO, Action::Accept);
    assert_ne!(story.game(BO).id, game);
    assert_eq!(seconds_left(&story, BO), [60, 60]);
}

#[test]
fn a_silent_player_can_be_claimed_against_only_after_their_time_and_the_grace() {
    let (mut story, game) = timed_match();
    story.clicks(ANN, "04");
    story.world.kill(BO);
    story.wait(62 + GRACE - 1);
    assert_eq!(story.tries(ANN, Action::Claim), [Code::TooEarlyToClaim]);
    story.wait(1);
    assert!(story.front_end(ANN).clocks().unwrap().can_claim);
    story.acts(ANN, Action::Claim);
    story.launch(BO);
    story.open(BO, &game);
    assert_eq!([outcome(&story, ANN), outcome(&story, BO)], [lost_on_time(1, true); 2]);
}

#[test]
fn a_guests_claim_lapses_if_it_crosses_a_move_that_was_made_in_time() {
    let (mut story, _) = timed_match();
    story.world.partition_everyone();
    story.wait(10);
    story.clicks(ANN, "04");
    story.wait(52 + GRACE);
    story.acts(BO, Action::Claim);
    assert_eq!(outcome(&story, BO), lost_on_time(0, true));
    story.world.partitions.clear();
    story.wait(0);
    assert_eq!(story.front_end(BO).problems, [Code::Overtaken]);
    assert!(story.game(BO).is_my_turn());
    assert_eq!(seconds_left(&story, BO), [54, 62]);
}

#[test]
fn a_first_turn_starts_on_every_phone_when_it_is_seen_and_can_be_claimed_only_from_someone_who_has_gone() {
    for has_gone in [false, true] {
        let mut story = Story::new();
        story.does(ANN, host(timed("1+0")));
        let game = story.game(ANN).id.clone();
        story.does(ANN, Request::Close);
        story.join(BO, false);
        story.wait(200);
        assert_eq!(story.tries(BO, Action::Claim), [Code::TooEarlyToClaim]);
        assert_eq!(
            (seconds_left(&story, BO), story.front_end(BO).clocks().unwrap().running),
            (vec![60, 60], None)
        );
        if has_gone {
            story.world.kill(ANN);
            story.wait(60 + GRACE);
            story.acts(BO, Action::Claim);
            story.launch(ANN);
            story.open(ANN, &game);
            assert_eq!([outcome(&story, ANN), outcome(&story, BO)], [lost_on_time(0, true); 2]);
        } else {
            story.open(ANN, &game);
            story.wait(20);
            story.join(CY, true);
            assert_eq!([ANN, BO, CY].map(|who| seconds_left_now(&mut story, who)), [[40, 60]; 3]);
        }
    }
}

#[test]
fn killing_the_app_rebooting_or_setting_the_date_gives_no_time_back() {
    let away: [fn(&mut Story); 3] = [
        |story| story.world.kill(ANN),
        |story| story.world.reboot(ANN),
        |story| {
            story.world.kill(ANN);
            story.world.phones[ANN].clock_error = -3600;
        },
    ];
    for leave in away {
        let (mut story, game) = timed_match();
        story.wait(10);
        leave(&mut story);
        story.wait(20);
        story.launch(ANN);
        story.open(ANN, &game);
        assert!((30..=32).contains(&seconds_left(&story, ANN)[0]), "{:?}", seconds_left(&story, ANN));
    }
}

#[test]
fn a_game_on_one_phone_stands_still_while_it_is_paused_or_off_the_screen() {
    let mut story = on_one_phone(timed("1+0"));
    let game = story.game(ANN).id.clone();
    story.clicks(ANN, "44");
    let breaks = [
        (Request::PauseClock { paused: true }, Request::PauseClock { paused: false }),
        (Request::Pause, Request::Resume),
        (Request::Close, Request::Open { game: game.clone() }),
    ];
    for (stop, go_on) in breaks {
        story.wait(5);
        story.does(ANN, stop);
        story.wait(100);
        story.does(ANN, go_on);
        assert!(story.front_end(ANN).keeps_screen_on);
    }
    story.does(ANN, Request::Pause);
    story.world.kill(ANN);
    story.wait(100);
    story.launch(ANN);
    story.open(ANN, &game);
    assert_eq!(seconds_left(&story, ANN), [60, 45]);
    story.wait(45);
    assert_eq!(outcome(&story, ANN), lost_on_time(1, false));
    assert!(!story.front_end(ANN).keeps_screen_on);
}

#[test]
fn a_game_with_no_help_refuses_hints_undo_and_copies_but_can_be_drawn() {
    let mut story = on_one_phone(GameOptions { no_help: true, ..GameOptions::default() });
    story.clicks(ANN, "44");
    assert_eq!(story.tries(ANN, Action::Undo), [Code::NoHelpInGame]);
    let game = Some(story.game(ANN).id.clone());
    for request in [Request::Hint, Request::CopyToLocal, Request::Coach { game, only_kept: false }] {
        assert_eq!(story.ask(ANN, request), [Code::NoHelpInGame]);
    }
    story.acts(ANN, Action::AgreeDraw);
    assert_eq!(story.game(ANN).table.outcome.unwrap().reason, EndReason::Agreement);
}

#[test]
fn people_on_one_phone_are_ranked_by_name_in_any_seat_and_letter_case() {
    let mut story = Story::new();
    let games = [
        (["Ann", "Bo"], Action::ResignFor { seat: 1 }),
        (["bo", "Ann"], Action::ResignFor { seat: 0 }),
        (["Bo", "Cy"], Action::AgreeDraw),
        (["Cy", ""], Action::ResignFor { seat: 1 }),
    ];
    for (names, end) in games {
        story.does(
            ANN,
            Request::NewLocal {
                options: GameOptions::default(),
                names: names.map(String::from).to_vec(),
                replaces_blank: false,
            },
        );
        story.clicks(ANN, "44");
        story.acts(ANN, end);
    }
    story.show_results(ANN);
    let standings = &story.front_end(ANN).standings;
    let rows: Vec<_> =
        standings.iter().map(|row| (row.name.to_lowercase(), row.wins, row.draws, row.losses)).collect();
    assert_eq!(rows, [("ann".into(), 2, 0, 0), ("cy".into(), 0, 1, 0), ("bo".into(), 0, 1, 2)]);
}

#[test]
fn whoever_resigns_among_three_loses_in_the_standings_with_a_computer_at_the_table_too() {
    let mut story = Story::new();
    let options =
        GameOptions { computers: vec![None, None, Some(1)], ..settings(r#"{"players": 3}"#).into() };
    story.does(
        ANN,
        Request::NewLocal { options, names: vec!["Ann".into(), "Bo".into()], replaces_blank: false },
    );
    story.clicks(ANN, "44");
    story.acts(ANN, Action::ResignFor { seat: 1 });
    story.show_results(ANN);
    let standings = &story.front_end(ANN).standings;
    let rows: Vec<_> = standings.iter().map(|row| (row.name.as_str(), row.draws, row.losses)).collect();
    assert_eq!(rows, [("Ann", 0, 0), ("Bo", 0, 1)]);
}

#[test]
fn a_pause_outlasts_an_undo_and_a_kill_but_no_undo_saves_a_game_that_is_lost_on_time() {
    let mut story = on_one_phone(timed("1+0"));
    let game = story.game(ANN).id.clone();
    story.clicks(ANN, "44 40");
    story.does(ANN, Request::PauseClock { paused: true });
    story.acts(ANN, Action::Undo);
    story.world.kill(ANN);
    story.launch(ANN);
    story.open(ANN, &game);
    story.wait(100);
    assert_eq!(outcome(&story, ANN), None);
    story.clicks(ANN, "40");
    story.wait(60);
    assert_eq!(outcome(&story, ANN), lost_on_time(0, false));
    assert_eq!(story.tries(ANN, Action::Undo), [Code::NothingToTakeBack]);
}

#[test]
fn on_one_phone_a_kill_keeps_the_time_used_and_the_time_away_is_not_counted() {
    let mut story = on_one_phone(timed("1+0"));
    let game = story.game(ANN).id.clone();
    story.clicks(ANN, "44");
    for left in [40, 20] {
        story.wait(20);
        story.world.kill(ANN);
        story.wait(100);
        story.launch(ANN);
        story.open(ANN, &game);
        assert_eq!(seconds_left(&story, ANN), [60, left]);
    }
    story.clicks(ANN, "40");
    story.world.kill(ANN);
    story.launch(ANN);
    story.open(ANN, &game);
    assert_eq!(seconds_left(&story, ANN), [60, 20]);
}

#[test]
fn taking_back_earns_no_time() {
    let mut story = on_one_phone(timed("1+5"));
    for _ in 0..10 {
        story.wait(1);
        story.clicks(ANN, "44");
        story.wait(2);
        story.acts(ANN, Action::Undo);
    }
    assert_eq!(seconds_left(&story, ANN), [50, 40]);

    let (mut story, _) = timed_match();
    story.acts(ANN, Action::Offer { kind: OfferKind::TakeBack });
    story.acts(BO, Action::Accept);
    assert_eq!([seconds_left(&story, ANN), seconds_left(&story, BO)], [[60, 60]; 2]);
}

#[test]
fn time_that_runs_out_against_a_player_with_no_line_left_is_a_draw() {
    for (clicks, winner) in [("4 0 1 7 6 2 5 3", Owner::Tied), ("4 0", Owner::Player(1))] {
        let mut story = on_one_phone(GameOptions { settings: settings(r#"{"depth": 1}"#), ..timed("1+0") });
        story.clicks(ANN, clicks);
        story.wait(60);
        let reason = EndReason::Time { seat: 0, claimed: false };
        assert_eq!(outcome(&story, ANN), Some(Outcome { winner, loser: None, reason }), "{clicks}");
    }
}

#[test]
fn an_accepted_draw_that_is_overtaken_gives_no_time_back() {
    let (mut story, _) = timed_match();
    story.clicks(ANN, "04");
    story.acts(ANN, Action::Offer { kind: OfferKind::Draw });
    story.world.partition_everyone();
    story.acts(ANN, Action::Decline);
    story.wait(20);
    story.acts(BO, Action::Accept);
    story.world.partitions.clear();
    story.wait(0);
    assert_eq!((outcome(&story, BO), seconds_left(&story, BO)[1]), (None, 42));
}
