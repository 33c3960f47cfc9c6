//! Games with a clock, and between people on one phone, told step by step.

use uttt_api::{
    Action, Code, EndReason, GameId, HostOptions, ListFilter, LocalOptions, OfferKind, Request, Shelf,
};
use uttt_rules::Owner;

use crate::{
    story::{ANN, BO, Story, settings},
    timekeeper::GRACE_MS,
};

const GRACE: u32 = GRACE_MS / 1000;

/// A minute each, and two seconds a move. Both have moved once, at once.
fn timed_match() -> (Story, GameId) {
    let (mut story, mut options) = (Story::new(), HostOptions::default());
    options.clock = "1+2".parse().ok();
    story.does(ANN, Request::HostWith { options });
    story.join(BO, false);
    story.clicks(ANN, "44");
    story.clicks(BO, "40");
    let game = story.game(ANN).id.clone();
    (story, game)
}

fn on_one_phone(change: impl FnOnce(&mut LocalOptions)) -> Story {
    let (mut story, mut options) = (Story::new(), LocalOptions::default());
    change(&mut options);
    story.does(ANN, Request::NewLocalWith { options });
    story
}

fn seconds_left(story: &Story, who: usize) -> Vec<u32> {
    story.0.phones[who].page.clocks.left_ms.iter().map(|ms| ms / 1000).collect()
}

/// The winner, the seat that ran out of time, and whether that was claimed.
fn ending(story: &Story, who: usize) -> (Option<Owner>, Option<u8>, bool) {
    let clocks = &story.0.phones[who].page.clocks;
    (story.game(who).table.outcome.map(|outcome| outcome.winner), clocks.out_of_time, clocks.claimed)
}

fn refusal(story: &mut Story, who: usize, action: Action) -> Vec<Code> {
    story.ask(who, Request::Dispatch { game: Some(story.game(who).id.clone()), action })
}

#[test]
fn a_broken_network_costs_nobody_time() {
    let (mut story, _) = timed_match();
    story.0.part_everyone();
    story.wait(5);
    story.clicks(ANN, "04");
    story.wait(40);
    story.0.partitions.clear();
    story.wait(3);
    story.0.part_everyone();
    story.clicks(BO, "41");
    story.wait(40);
    story.0.partitions.clear();
    story.wait(0);
    assert_eq!([seconds_left(&story, ANN), seconds_left(&story, BO)], [[59, 61], [59, 61]]);
}

#[test]
fn a_phone_whose_time_is_out_says_so_and_the_rematch_and_the_record_keep_the_clock() {
    let (mut story, game) = timed_match();
    story.wait(61);
    assert_eq!(ending(&story, BO), (None, None, false));
    story.wait(1);
    assert_eq!([ending(&story, ANN), ending(&story, BO)], [(Some(Owner::Player(1)), Some(0), false); 2]);

    story.does(BO, Request::Export { game: Some(game.clone()) });
    let record = &story.0.phones[BO].page.record;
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
    story.0.kill(BO);
    story.wait(62 + GRACE - 1);
    assert_eq!(refusal(&mut story, ANN, Action::Claim), [Code::TooEarlyToClaim]);
    story.wait(1);
    assert!(story.0.phones[ANN].page.clocks.can_claim);
    story.acts(ANN, Action::Claim);
    story.launch(BO);
    story.open(BO, &game);
    assert_eq!([ending(&story, ANN), ending(&story, BO)], [(Some(Owner::Player(0)), Some(1), true); 2]);
}

#[test]
fn a_guests_claim_lapses_if_it_crosses_a_move_that_was_made_in_time() {
    let (mut story, _) = timed_match();
    story.0.part_everyone();
    story.wait(10);
    story.clicks(ANN, "04");
    story.wait(52 + GRACE);
    story.acts(BO, Action::Claim);
    assert_eq!(ending(&story, BO), (None, None, false));
    story.0.partitions.clear();
    story.wait(0);
    assert_eq!(story.0.phones[BO].page.problems, [Code::Overtaken]);
    assert!(story.game(BO).is_my_turn());
    assert_eq!(seconds_left(&story, BO), [54, 62]);
}

#[test]
fn a_first_turn_starts_when_it_is_seen_but_cannot_keep_the_other_player_waiting_for_ever() {
    for (wait, left) in [(40, Some(60)), (60 + GRACE, None)] {
        let (mut story, mut options) = (Story::new(), HostOptions::default());
        options.clock = "1+0".parse().ok();
        story.does(ANN, Request::HostWith { options });
        let game = story.game(ANN).id.clone();
        story.does(ANN, Request::Close);
        story.join(BO, false);
        story.wait(wait);
        assert_eq!(refusal(&mut story, BO, Action::Claim).is_empty(), left.is_none());
        story.open(ANN, &game);
        assert_eq!(seconds_left(&story, ANN)[0], left.unwrap_or(0));
        assert_eq!(ending(&story, BO).2, left.is_none());
    }
}

#[test]
fn killing_the_app_rebooting_or_setting_the_date_gives_no_time_back() {
    let away: [fn(&mut Story); 3] = [
        |story| story.0.kill(ANN),
        |story| story.0.reboot(ANN),
        |story| {
            story.0.kill(ANN);
            story.0.phones[ANN].clock_error = -3600;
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
    let mut story = on_one_phone(|options| options.clock = "1+0".parse().ok());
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
        assert!(story.0.phones[ANN].page.keeps_screen_on);
    }
    story.does(ANN, Request::Pause);
    story.0.kill(ANN);
    story.wait(100);
    story.launch(ANN);
    story.open(ANN, &game);
    assert_eq!(seconds_left(&story, ANN), [60, 45]);
    story.wait(45);
    assert_eq!(ending(&story, ANN), (Some(Owner::Player(0)), Some(1), false));
    assert!(!story.0.phones[ANN].page.keeps_screen_on);
}

#[test]
fn a_game_with_no_help_refuses_hints_undo_and_copies_but_can_be_drawn() {
    let mut story = on_one_phone(|options| options.no_help = true);
    story.clicks(ANN, "44");
    assert_eq!(refusal(&mut story, ANN, Action::Undo), [Code::NoHelpInGame]);
    let game = Some(story.game(ANN).id.clone());
    for request in [Request::Hint, Request::CopyToLocal, Request::Review { game }] {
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
        let mut options = LocalOptions::default();
        (options.settings, options.names) = (settings("{}"), names.map(String::from).to_vec());
        story.does(ANN, Request::NewLocalWith { options });
        story.clicks(ANN, "44");
        story.acts(ANN, end);
    }
    let mut filter = ListFilter::default();
    filter.shelf = Shelf::Results;
    story.does(ANN, Request::ShowList { filter });
    let standings = &story.0.phones[ANN].page.standings;
    let rows: Vec<_> =
        standings.iter().map(|row| (row.name.to_lowercase(), row.wins, row.draws, row.losses)).collect();
    assert_eq!(rows, [("ann".into(), 2, 0, 0), ("cy".into(), 0, 1, 0), ("bo".into(), 0, 1, 2)]);
}

#[test]
fn whoever_resigns_among_three_loses_in_the_standings_with_a_computer_at_the_table_too() {
    let mut story = on_one_phone(|options| {
        options.settings = settings(r#"{"players": 3}"#);
        (options.names, options.computers) = (vec!["Ann".into(), "Bo".into()], vec![None, None, Some(1)]);
    });
    story.clicks(ANN, "44");
    story.acts(ANN, Action::ResignFor { seat: 1 });
    let mut filter = ListFilter::default();
    filter.shelf = Shelf::Results;
    story.does(ANN, Request::ShowList { filter });
    let standings = &story.0.phones[ANN].page.standings;
    let rows: Vec<_> = standings.iter().map(|row| (row.name.as_str(), row.draws, row.losses)).collect();
    assert_eq!(rows, [("Ann", 1, 0), ("Bo", 0, 1)]);
}

#[test]
fn a_pause_outlasts_an_undo_and_a_kill_but_no_undo_saves_a_game_that_is_lost_on_time() {
    let mut story = on_one_phone(|options| options.clock = "1+0".parse().ok());
    let game = story.game(ANN).id.clone();
    story.clicks(ANN, "44 40");
    story.does(ANN, Request::PauseClock { paused: true });
    story.acts(ANN, Action::Undo);
    story.0.kill(ANN);
    story.launch(ANN);
    story.open(ANN, &game);
    story.wait(100);
    assert_eq!(ending(&story, ANN).0, None);
    story.clicks(ANN, "40");
    story.wait(60);
    assert_eq!(ending(&story, ANN).1, Some(0));
    assert_eq!(refusal(&mut story, ANN, Action::Undo), [Code::NothingToTakeBack]);
}
