//! Every reason is replayed on the reducer, with nothing of the coach's own code.

use std::sync::atomic::AtomicBool;

use uttt_api::{Grade, Mistake, Reason};
use uttt_coach::{Cost, accuracy, examine};
use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{GameState, Owner, Patch, Settings, TileId, initialize_game_manager};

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

fn can_force(state: &GameState, seat: u8, board: TileId, clicks: usize) -> bool {
    if state.owner(board).is_some() || state.winner().is_some() {
        return state.owner(board) == Some(Owner::Player(seat));
    }
    let mut next = state.legal_clicks().into_iter().map(|click| after(state, &[click]));
    if state.turn() == seat {
        clicks > 0 && next.any(|next| can_force(&next, seat, board, clicks - 1))
    } else {
        next.all(|next| can_force(&next, seat, board, clicks))
    }
}

fn clicks_by(seat: u8, state: &GameState, line: &[TileId]) -> usize {
    (0..line.len()).filter(|&made| after(state, &line[..made]).turn() == seat).count()
}

/// Gives the player in turn all of `board` but one cell, lets them mark it, and sees whether that wins the board around.
fn would_complete_a_line(state: &GameState, board: TileId) -> bool {
    let seat = Some(Owner::Player(state.turn()));
    let mut state = state.clone();
    let cells: Vec<TileId> = state.settings().children(board).collect();
    let mut patch = Patch { focus: Some(board), ..Patch::default() };
    patch.owners = cells.iter().map(|&cell| (cell, if cell == cells[0] { None } else { seat })).collect();
    state.apply(&patch).unwrap();
    after(&state, &cells[..1]).owner(board.parent().unwrap()) == seat
}

fn is_true(mistake: &Mistake, state: &GameState) -> bool {
    let Mistake { seat, board, ref shown_by, .. } = *mistake;
    let played = after(state, &[mistake.played]);
    let better = after(state, &mistake.better[..1]);
    let shown = after(state, shown_by);
    let other = played.turn();
    let goes_to_other = other != seat
        && shown_by[0] == mistake.played
        && played.owner(board).is_none()
        && shown.owner(board) == Some(Owner::Player(other));
    match mistake.reason.unwrap() {
        Reason::MissedWin => {
            let more = clicks_by(seat, state, shown_by) - 1;
            shown.winner() == Some(Owner::Player(seat))
                && can_force(&better, seat, TileId::ROOT, more)
                && !can_force(&played, seat, TileId::ROOT, more)
        }
        Reason::GaveGame => {
            let is_reply = other != seat && shown_by.len() == 2 && shown_by[0] == mistake.played;
            is_reply && board.contains(shown_by[1]) && shown.winner() == Some(Owner::Player(other))
        }
        Reason::LostBoard => {
            let clicks = clicks_by(other, state, shown_by);
            goes_to_other
                && would_complete_a_line(state, board)
                && can_force(&played, other, board, clicks)
                && !can_force(&better, other, board, clicks)
        }
        Reason::MissedBoard => {
            let own_board = mistake.played.parent().unwrap();
            (state.owner(board), better.owner(board)) == (None, Some(Owner::Player(seat)))
                && (state.owner(own_board).is_some() || played.owner(own_board) != Some(Owner::Player(seat)))
        }
        Reason::SentToBoard => goes_to_other && shown_by.len() == 2 && played.focus() == board,
        Reason::FreeMove => {
            played.is_free_move() && !played.legal_clicks().iter().any(|click| board.contains(*click))
        }
    }
}

#[test]
fn every_reason_is_true_of_its_position_and_each_kind_is_given() {
    let mut reasons = Vec::new();
    for (settings, games, work) in [
        (r#"{"rules": "standard"}"#, 10, 10_000),
        (r#"{"rules": "classic"}"#, 10, 10_000),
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
            assert!(mistake.reason.is_none() || is_true(&mistake, &state), "{mistake:?} in {state:?}");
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
