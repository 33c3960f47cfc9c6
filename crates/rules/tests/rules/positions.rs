//! uttt.ai's positions.

use uttt_rules::{
    GameState, Owner, RuleSet, Settings, TileId, initialize_game_manager,
    record::{PositionError, read_position},
    settings::SettingKey,
};

fn start() -> GameState {
    initialize_game_manager(Settings::from_values([(SettingKey::Rules, RuleSet::Standard.into())]).unwrap())
}

fn digits(state: &GameState) -> String {
    let digit = |tile| match state.owner(tile) {
        None => '0',
        Some(Owner::Tied) => '3',
        Some(Owner::Player(seat)) => char::from(b'1' + seat),
    };
    let boards = || state.settings().children(TileId::ROOT);
    let tiles: String =
        boards().flat_map(|board| state.settings().children(board)).chain(boards()).map(digit).collect();
    format!(
        "{tiles}{}{}{}",
        state.turn() + 1,
        state.focus().digits().first().unwrap_or(&9),
        digit(TileId::ROOT)
    )
}

/// The digits after `clicks`, with some of them changed.
fn altered(clicks: &str, changes: &[(usize, &str)]) -> String {
    let mut state = start();
    clicks.split_whitespace().for_each(|click| drop(state.click(click.parse().unwrap()).unwrap()));
    let mut text = digits(&state);
    changes.iter().for_each(|(at, new)| text.replace_range(*at..at + new.len(), new));
    text
}

#[test]
fn every_position_of_a_real_game_is_read_and_no_change_to_it_panics() {
    for seed in 0..150 {
        let mut state = start();
        let mut rng = fastrand::Rng::with_seed(seed);
        loop {
            let mut text = digits(&state);
            let read = read_position(&text).unwrap_or_else(|error| panic!("{error} in {text}"));
            assert_eq!(digits(&read)[..91], text[..91]);
            assert_eq!(
                (read.legal_clicks(), read.moves(), read.winner()),
                (state.legal_clicks(), state.moves(), state.winner())
            );
            let at = rng.usize(..text.len());
            text.replace_range(at..=at, &rng.digit(10).to_string());
            if let Ok(other) = read_position(&text) {
                assert_eq!(other.winner().is_some(), other.legal_clicks().is_empty(), "{text}");
            }
            let Some(click) = rng.choice(state.legal_clicks()) else { break };
            state.click(click).unwrap();
        }
    }
}

#[test]
fn it_is_found_as_people_paste_it() {
    let text = altered("44 40 04", &[]);
    let (front, back) = text.split_at(40);
    for pasted in [
        format!("https://www.uttt.ai/init?state={text}"),
        format!("Game 2 — look: <HTTPS://UTTT.AI/init?STATE={text}&x=1>. Win in 3?"),
        format!("uttt.ai/init?state={text} 12 moves in"),
        format!("\u{feff} “{front}\r\n  {back}”\r\n"),
        format!("{front}\u{200b}{back}"),
    ] {
        assert_eq!(read_position(&pasted), Ok(read_position(&text).unwrap()), "{pasted}");
    }
}

#[test]
fn an_impossible_one_is_refused_with_the_reason() {
    use PositionError::*;
    let board = |id: &str| id.parse().unwrap();
    let won = "40 04 41 14 42";
    for (text, reason) in [
        (String::new(), NotFound),
        ("https://www.uttt.ai/init?actions=X40O36".into(), NotFound),
        ("0".repeat(1 << 20), NotFound),
        ("state=".to_owned() + &"0".repeat(92), WrongLength { digits: 92 }),
        (altered("", &[]) + "0", WrongLength { digits: 94 }),
        (altered("", &[(4, "3")]), BadDigit { place: 5, digit: 3 }),
        (altered("", &[(90, "0")]), BadDigit { place: 91, digit: 0 }),
        (altered("44", &[(0, "1")]), WrongCounts { x: 2, o: 0 }),
        (altered("44", &[(90, "1")]), WrongCounts { x: 1, o: 0 }),
        (altered("44", &[(81, "2")]), WrongOwner { board: board("0") }),
        (altered(won, &[(85, "0")]), WrongOwner { board: board("4") }),
        (altered("", &[(0, "111222"), (81, "1")]), WrongOwner { board: board("0") }),
        (altered(won, &[(92, "1")]), WrongResult),
        (altered(won, &[(91, "4")]), SentToClosed { board: board("4") }),
        (altered("", &[(91, "4")]), NoLastMove),
        (altered("44", &[(91, "0")]), NoLastMove),
        (altered("44", &[(91, "9")]), NoLastMove),
        (altered("", &[(1, "1"), (80, "2"), (91, "8")]), TooFewMarks { board: board("1") }),
        (altered("44", &[(1, "1"), (9, "2")]), NoOrder),
    ] {
        assert_eq!(read_position(&text), Err(reason), "{:.100}", text);
    }
}
