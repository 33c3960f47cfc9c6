mod truth;

use std::sync::atomic::AtomicBool;

use uttt_api::{Exercise, Grade, Reason};
use uttt_coach::{Cost, accuracy, examine, judge};
use uttt_engine::{Engine, Level, Limits, Wanted};
use uttt_rules::{GameState, Owner, Settings, TileId, initialize_game_manager};

static NEVER: AtomicBool = AtomicBool::new(false);

fn after(state: &GameState, clicks: &[TileId]) -> GameState {
    let mut next = state.clone();
    clicks.iter().for_each(|&click| drop(next.click(click).unwrap()));
    next
}

fn position(settings: &str, clicks: &str) -> GameState {
    let clicks: Vec<TileId> = clicks.split_whitespace().map(|click| click.parse().unwrap()).collect();
    after(&initialize_game_manager(serde_json::from_str(settings).unwrap()), &clicks)
}

/// Each position of a game between levels, with the click that was made there.
fn game(settings: Settings, levels: [u8; 2], seed: u64) -> Vec<(GameState, TileId)> {
    let mut state = initialize_game_manager(settings);
    let mut engine = Engine::new(seed);
    let mut steps = Vec::new();
    while let Some(click) =
        engine.choose(&state, Level::new(levels[usize::from(state.turn() % 2)]).unwrap(), &NEVER)
    {
        steps.push((state.clone(), click));
        state.click(click).unwrap();
    }
    steps
}

#[test]
fn every_reason_is_true_of_its_position_and_each_kind_is_given() {
    let mut reasons = Vec::new();
    for (settings, games, work) in [
        (r#"{"rules": "standard"}"#, 16, 10_000),
        (r#"{"rules": "classic"}"#, 16, 10_000),
        (r#"{"rules": "pick"}"#, 6, 1_000),
        (r#"{"depth": 1}"#, 10, 1_000),
        (r#"{"rules": "standard", "players": 3, "size": 4, "depth": 1}"#, 6, 3_000),
        (r#"{"rules": "standard", "size": 4}"#, 1, 1_000),
    ] {
        let mut engine = Engine::new(1);
        let before = reasons.len();
        let settings: Settings = serde_json::from_str(settings).unwrap();
        for (state, click) in (0..games).flat_map(|seed| game(settings, [1, 1 + seed as u8 % 2], seed)) {
            let Some(mistake) = examine(&mut engine, &state, click, Limits::nodes(work), &NEVER).mistake
            else {
                continue;
            };
            after(&state, &mistake.better);
            assert!(
                mistake.good.contains(&mistake.better[0]) && !mistake.good.contains(&click),
                "{mistake:?}"
            );
            assert!(mistake.reason.is_none() || truth::is_true(&mistake, &state), "{mistake:?} in {state:?}");
            reasons.push(mistake.reason);
        }
        let explained = reasons[before..].iter().flatten().count();
        println!("{settings:?}: {explained} of {} mistakes have a reason", reasons.len() - before);
        assert!(reasons.len() > before);
    }
    for reason in <Reason as strum::VariantArray>::VARIANTS {
        assert!(reasons.contains(&Some(*reason)), "{reason:?} was never given");
    }
    assert!(reasons.contains(&None));
}

#[test]
fn a_missed_win_is_a_blunder_and_the_win_is_no_mistake() {
    let state = position(r#"{"depth": 1}"#, "0 3 1 4");
    let examined = |click: &str| {
        examine(&mut Engine::new(1), &state, click.parse().unwrap(), Limits::nodes(5_000), &NEVER)
    };
    let mistake = examined("8").mistake.unwrap();
    assert_eq!((mistake.seat, mistake.grade, mistake.reason), (0, Grade::Blunder, Some(Reason::MissedWin)));
    assert_eq!(mistake.shown_by, ["2".parse().unwrap()]);
    assert_eq!(examined("2").loss, 0.0);
}

#[test]
fn a_win_on_the_spot_is_never_passed_up_unremarked() {
    let far_ahead = "47 73 37 75 50 01 11 13 34 43 31 12 21 16 67 74 46 65 52 25 51 14";
    // On the small board X has two ways to win, so the third click still wins for certain.
    for (settings, clicks) in [(r#"{"rules": "standard"}"#, far_ahead), (r#"{"depth": 1}"#, "0 3 4 8 2 5")] {
        let state = position(settings, clicks);
        let wins = |click: &TileId| after(&state, &[*click]).winner() == Some(Owner::Player(0));
        let (mut winning, others): (Vec<_>, Vec<_>) = state.legal_clicks().into_iter().partition(wins);
        winning.sort();
        assert!(!winning.is_empty() && !others.is_empty());
        for click in others {
            let found = examine(&mut Engine::new(1), &state, click, Limits::nodes(20_000), &NEVER);
            let mut mistake = found.mistake.unwrap_or_else(|| panic!("{click} after {clicks} passes"));
            mistake.good.sort();
            assert_eq!((mistake.reason, mistake.good), (Some(Reason::MissedWin), winning.clone()));
        }
    }
}

#[test]
fn nobody_is_blamed_for_leaving_the_recipe_of_classic() {
    for (clicks, departure) in [("", "40"), ("44 40", "00"), ("44 40 04 41", "10")] {
        let found = examine(
            &mut Engine::new(1),
            &position("{}", clicks),
            departure.parse().unwrap(),
            Limits::nodes(200_000),
            &NEVER,
        );
        assert!(found.mistake.is_none(), "{found:?} after {clicks}");
    }
}

#[test]
fn a_stronger_player_is_more_accurate() {
    let settings = position(r#"{"rules": "standard"}"#, "").settings();
    let mut engine = Engine::new(1);
    let mut costs = [Vec::new(), Vec::new()];
    for (state, click) in (0..4).flat_map(|seed| game(settings, [1, 4], seed)) {
        let before = engine.analyse(&state, Limits::nodes(10_000), &NEVER).chances[usize::from(state.turn())];
        let loss = examine(&mut engine, &state, click, Limits::nodes(10_000), &NEVER).loss;
        costs[usize::from(state.turn())].push(Cost { before, loss });
    }
    let [weak, strong] = costs.map(|costs| accuracy(costs).unwrap());
    assert!(weak + 15 < strong, "{weak} against {strong}");
    assert_eq!(accuracy([Cost { before: 0.5, loss: 0.0 }, Cost { before: 0.01, loss: 0.01 }]), Some(100));
    assert_eq!(accuracy([]), None);
}

#[test]
fn the_noise_of_a_few_playouts_on_a_large_board_is_not_taken_for_mistakes() {
    let state = position(r#"{"size": 5, "line": 4, "depth": 1}"#, "");
    let mut engine = Engine::new(1);
    // By symmetry, the four cells beside the centre are equally good, and they are good.
    for click in ["7", "b", "d", "h"].repeat(3) {
        let found = examine(&mut engine, &state, click.parse().unwrap(), Limits::nodes(500), &NEVER);
        assert!(found.mistake.is_none(), "{found:?}");
    }
}

const LOST_LONG_BEFORE: &str = "62 23 35 57 71 16 61 10 02 24 47 74 44 48 88 85 50 07 77 75 51 11 17 73 33 38 80 08 86 68 83 \
    36 64 45 56 63 32 25 53 34 40 06 65 13";

/// The clicks before move `number` of that game, and that move.
fn before_move(number: usize) -> (String, TileId) {
    let clicks: Vec<&str> = LOST_LONG_BEFORE.split_whitespace().collect();
    (clicks[..number - 1].join(" "), clicks[number - 1].parse().unwrap())
}

#[test]
fn a_move_that_changes_no_proven_result_is_no_mistake() {
    let (clicks, played) = before_move(35);
    let state = position(r#"{"rules": "standard"}"#, &clicks);
    let found = examine(&mut Engine::new(1), &state, played, Limits::nodes(150_000), &NEVER);
    assert_eq!((found.loss, found.mistake), (0.0, None));
}

#[test]
fn an_answer_is_judged_when_it_is_given_and_a_wrong_one_gets_a_legal_refutation() {
    let (clicks, _) = before_move(23);
    let state = position(r#"{"rules": "standard"}"#, &clicks);
    let clicks = clicks.split(' ').map(|click| click.parse().unwrap()).collect();
    let exercise = Exercise { settings: state.settings(), clicks, ..Exercise::default() };
    let judged = |click: TileId| judge(&mut Engine::new(1), &exercise, &[click], &NEVER);
    assert!(judged("13".parse().unwrap()).unwrap().is_right);
    assert_eq!(judged("55".parse().unwrap()), None);

    let all = Wanted::Best(usize::MAX);
    let worst =
        Engine::new(1).rank_moves(&state, all, Limits::nodes(200_000), &NEVER, |_| ()).lines.pop().unwrap();
    let wrong = judged(worst.click).unwrap();
    assert!(!wrong.is_right && !wrong.refutation.is_empty());
    after(&after(&state, &[worst.click]), &wrong.refutation);
}

#[test]
fn the_mistake_itself_is_never_the_answer_and_a_refusal_gives_no_answer_away() {
    let settings = position(r#"{"rules": "standard"}"#, "").settings();
    let mut engine = Engine::new(1);
    let mut clicks = Vec::new();
    let mut reasons = 0;
    for (state, played) in game(settings, [2, 2], 1) {
        if let Some(mistake) = examine(&mut engine, &state, played, Limits::nodes(2_000), &NEVER).mistake {
            let exercise =
                Exercise { settings, clicks: clicks.clone(), mistake: Some(mistake), ..Exercise::default() };
            let judgement = judge(&mut engine, &exercise, &[played], &NEVER).unwrap();
            assert!(!judgement.is_right);
            after(&after(&state, &[played]), &judgement.refutation);
            assert!(judgement.reason.is_none_or(|reason| !<&str>::from(reason).starts_with("missed")));
            reasons += u32::from(judgement.reason.is_some());
        }
        clicks.push(played);
    }
    assert!(reasons > 1);
}
