//! Other sites' notations.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use uttt_rules::{
    Owner, Record, RuleSet, Settings, TileId, initialize_game_manager,
    record::{self, Notation, Reading},
    settings::SettingKey,
};

use crate::misreads::refused;

const LINK: &str = "https://www.uttt.ai/init?actions=";

fn standard() -> Settings {
    Settings::from_values([(SettingKey::Rules, RuleSet::Standard.into())]).unwrap()
}

fn describe(game: &Reading) -> String {
    let moves: Vec<_> = game.record.moves.iter().map(ToString::to_string).collect();
    format!("{}: {}", game.notation.name(), moves.join(" "))
}

/// Each game as its notation's name and its moves.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let games =
        record::read_with_notation(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let mut read = Vec::new();
    for game in games {
        assert_eq!(game.record.settings == standard(), game.notation != Notation::Ours, "{text:?}");
        read.push(describe(&game));
    }
    assert_eq!(read, expected, "{text:?}");
}

#[test]
fn each_notation_is_read_with_text_around_it() {
    for (name, moves) in [
        ("uttt-ai", "https://www.uttt.ai/init?actions=X40O36X8"),
        ("uttt-ai", "uttt.ai/init?from=a&actions=x40o36x08&b=c"),
        ("utn", "1. 5-5 5-1 2. 1-9"),
        ("utn", "5–5 5–1! 1–9"),
        ("utn", "1.5-5 {good} 1... 5-1\n2.1-9 *"),
        ("upgn", "1. E5 D6 2. C7"),
        ("upgn", "e5, d6, c7"),
        ("ugn", "E5 E1 A9"),
        ("ugn", "1. e5! e1/ 2. a9%"),
        ("compass", "1 X C/C\n2 O C/NW\n3 X NW/SE"),
        ("compass", "C/C c/nw NW/SE"),
    ] {
        for text in [
            moves.to_owned(),
            format!("Our game of 25 December, 19:05\n\n{moves}\n\nAna leads 3-2 now.\nSent from my phone"),
            format!("Look at game 2: {moves} what do you think?"),
            format!("[25/12/2026, 19:05] Ana: \"{moves}\"."),
            format!("[Event \"Friday\"]\n[X \"Ana\"]\n\n{moves}\n"),
        ] {
            check(&text, &[&format!("{name}: 44 40 08")]);
        }
    }
    check("Our game\n55 51 19\nGood game!", &["digit-pairs: 44 40 08"]);
    check("[X Ana]\n1. 55 51 2. 19 1-0", &["digit-pairs: 44 40 08"]);
}

#[test]
fn a_file_may_mix_notations() {
    check(
        &format!(
            "1. {LINK}X40\n2. [this one]({LINK}X0), and <{LINK}>\n1. 5-5 5-1 1-0 1. E5 0-1\n[X a]\n44\n\n1 X N/S"
        ),
        &["uttt-ai: 44", "uttt-ai: 00", "uttt-ai: ", "utn: 44 40", "upgn: 44", "ours: 44", "compass: 17"],
    );
    check("C/C C/NW\n[X a]\n5-5\n[X b]\n44", &["compass: 44 40", "utn: 44", "ours: 44"]);
    check(&format!("[Site \"{LINK}X0\"]\n44"), &["ours: 44"]);
    check(&format!("[Rules classic]\n{LINK}X0"), &["ours: ", "uttt-ai: 00"]);
    check("[Size 4]\ne5 5e", &["ours: e5 5e"]);
}

#[test]
fn ugn_names_its_players_with_tags_of_its_own() {
    let games = record::read(b"[PlayerX \"a\"] [PlayerO \"b\"] [Result b] E5 E1 A5").unwrap();
    assert_eq!(
        games[0].to_string(),
        "[Rules \"standard\"]\n[X \"a\"]\n[O \"b\"]\n[Result \"b\"]\n44 40 04\n"
    );
}

#[test]
fn a_text_that_is_legal_in_two_notations_has_both_readings() {
    for (text, expected) in [
        ("55 51 15 52 25 53", &["ours: 55 51 15 52 25 53", "digit-pairs: 44 40 04 41 14 42"][..]),
        ("[Rules classic] 55 51", &["ours: 55 51"]),
        ("44 40", &["ours: 44 40"]),
        ("E5 E4", &["upgn: 44 47", "ugn: 44 43"]),
        ("[PlayerX a] E5 E4", &["ugn: 44 43", "upgn: 44 47"]),
        ("E5", &["upgn: 44"]),
    ] {
        let games = record::read_with_notation(text.as_bytes()).unwrap();
        let readings = std::iter::successors(games.first(), |reading| reading.alternative.as_deref());
        assert_eq!(readings.map(describe).collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn tags_and_results_come_with_the_moves() {
    let games = record::read("[X \"Ana\"]\n[TimeControl \"3+2\"]\n\n1. 5-5 5-1 ½-½".as_bytes()).unwrap();
    assert_eq!((games[0].tag("TimeControl"), games[0].stated_result()), (Some("3+2"), Some(Owner::Tied)));
}

#[test]
fn a_fault_in_another_notation_is_refused_with_its_cause() {
    for (text, message) in [
        ("1. 5-5 6-6", "line 1, move 2: 6-6 is illegal: the move must be in board 5"),
        ("55 51 19 11", "line 1, move 4: 11 is illegal: the move must be in board 9"),
        ("1. E5 D6 2. E4", "line 1, move 3: E4 is illegal: the move must be in board A7–C9"),
        ("E5 E1 B5", "line 1, move 3: B5 is illegal: the move must be in board A"),
        ("C/C C/NW S/S", "line 1, move 3: S/S is illegal: the move must be in board NW"),
        ("1. 5-5 5-x", "line 1, move 2: cannot read \"5-x\": a move looks like 5-5"),
        ("[Rules standard] 55 51 19", "line 1, move 3: 19 is illegal"),
        ("1. 5-5 51", "line 1, move 2: cannot read \"51\""),
        ("1. 5-5 5-1 2. oops", "line 1, move 3: cannot read \"oops\""),
        ("5-0 5-1 1-9", "line 1, move 1: cannot read \"5-0\""),
        ("1. 5-5 5-1\n1-9 resigns\n[X b]", "line 2, move 3: cannot read \"1-9\""),
        ("1. 5-5 5-1\nand then 1-9", "line 2, move 3: cannot read \"and\""),
        ("1. 5-5 hm 5-1", "line 1, move 2: cannot read \"hm\""),
        ("1. 5-5\nhm\n5-1", "line 2, move 2: cannot read \"hm\""),
        ("12. 5-5 5-1", "line 1, move 1: cannot read \"12.\""),
        ("1. E5 J6", "line 1, move 2: cannot read \"J6\""),
        ("1. E5 D", "line 1, move 2: cannot read \"D\""),
        ("1. E5 D6 (1... F4", "line 1: a variation opens"),
        ("1. E5 5-1", "line 1, move 2: cannot read \"5-1\""),
        ("44 40\n1-9", "line 2, move 3: cannot read \"1-9\""),
        ("1 X C/C\n2 O C/Q", "line 2, move 2: cannot read \"C/Q\""),
        ("1 X C/Q\n2 O C/N", "line 1, move 1: cannot read \"C/Q\""),
        ("1 X C/C\n2 X C/N", "line 2, move 2: X C/N is illegal: it is O's turn"),
        ("uttt.ai/init?actions=X40X36", "line 1, move 2: X36 is illegal: it is O's turn"),
        ("uttt.ai/init?actions=X81", "line 1, move 1: cannot read \"X81\""),
        ("uttt.ai/init?actions=X40O", "line 1, move 2: cannot read \"O\""),
        ("uttt.ai/init?actions=X40O36…", "line 1, move 3: cannot read \"…\""),
        ("uttt.ai/init?actions=X40\nO36X8", "line 2, move 1: cannot read \"O36X8\""),
        ("uttt.ai/init?actions=X40O0", "line 1, move 2: O0 is illegal: the move must be in board 36–44"),
        ("See\nhttps://uttt.ai/init?state=000", "line 2: this is a position"),
        ("[Position \"x/./././././././. o 1\"]\n1. 1-2", "line 1: this is a position"),
    ] {
        refused(text, message);
    }
}

#[test]
fn ids_with_no_rules_are_standard_only_if_they_must_be() {
    // X wins board 4, and is sent there again.
    let moves = "40 04 41 14 42 24 88";
    check(moves, &[&format!("standard: {moves}")]);
    check("55 51", &["ours: 55 51"]);
    refused(&format!("[Rules classic] {moves}"), "line 1, move 7: 88 is illegal");
    refused(&format!("{moves} 00"), "line 1, move 8: 00 is illegal: the move must be in board 8");
}

#[test]
fn only_the_usual_standard_game_has_a_link() {
    let link = |text: &str| record::read(text.as_bytes()).unwrap()[0].uttt_ai_link();
    assert_eq!(link("[Rules standard] 44 40"), Some(format!("{LINK}X40O36")));
    for tags in
        ["", "[Rules standard] [First 1]", "[Rules standard] [Size 4]", "[Rules standard] [Players 3]"]
    {
        assert_eq!(link(&format!("{tags} 44 40")), None, "{tags}");
    }
}

fn whole_games() -> impl Strategy<Value = Vec<TileId>> {
    proptest::collection::vec(any::<Index>(), 81).prop_map(|choices| {
        let mut state = initialize_game_manager(standard());
        let mut moves = Vec::new();
        for choice in choices {
            let legal = state.legal_clicks();
            if !legal.is_empty() {
                moves.push(*choice.get(&legal));
                state.click(*choice.get(&legal)).unwrap();
            }
        }
        moves
    })
}

fn written(notation: Notation, moves: &[TileId]) -> String {
    const POINTS: [&str; 9] = ["NW", "N", "NE", "W", "C", "E", "SW", "S", "SE"];
    let mut text = String::new();
    for (index, tile) in moves.iter().enumerate() {
        let (board, cell) = (usize::from(tile.digits()[0]), usize::from(tile.digits()[1]));
        let number = if index % 2 == 0 { format!("{}. ", index / 2 + 1) } else { String::new() };
        let column = char::from(b"ABCDEFGHI"[board % 3 * 3 + cell % 3]);
        let sharp = if index + 1 == moves.len() { "#" } else { "" };
        text += &match notation {
            Notation::Utn => format!("{number}{}-{} ", board + 1, cell + 1),
            Notation::Upgn => format!("{number}{column}{}{sharp}\n", 9 - board / 3 * 3 - cell / 3),
            Notation::Ugn => format!("{}{}{sharp} ", char::from(b"ABCDEFGHI"[board]), cell + 1),
            Notation::Compass => {
                format!("{} {} {}/{}\n", index + 1, ["X", "O"][index % 2], POINTS[board], POINTS[cell])
            }
            _ => format!("{number}{}{} ", board + 1, cell + 1),
        };
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_whole_game_reads_the_same_in_every_notation(moves in whole_games()) {
        let game = Record { settings: standard(), tags: Vec::new(), moves };
        let mut texts = vec![(Notation::UtttAi, game.uttt_ai_link().unwrap())];
        for notation in [Notation::Utn, Notation::Upgn, Notation::Ugn, Notation::Compass, Notation::DigitPairs] {
            texts.push((notation, written(notation, &game.moves)));
        }
        for (notation, text) in texts {
            let read = record::read_with_notation(format!("Hello\n{text}\nBye").as_bytes()).unwrap();
            prop_assert_eq!((read.len(), read[0].notation, &read[0].record), (1, notation, &game));
        }
    }

    #[test]
    fn what_is_read_from_any_mix_of_notations_reads_back_once_written(
        text in r"([ \n{}\[\]*.é]|5-5|5-1|E5|D6|C/C|44|55|19|1\. |X |1-0|\[Result X\]|\[Rules pick\]|uttt\.ai/init\?actions=|X40){0,12}",
    ) {
        for game in record::read(text.as_bytes()).unwrap_or_default() {
            prop_assert_eq!(record::read(game.to_string().as_bytes()), Ok(vec![game]));
        }
    }
}
