//! Text that could be taken for another game than it holds is read right, or refused with its cause.

use uttt_rules::{
    Owner::{self, Player, Tied},
    Record, record,
};

/// Each game on one line: its tags and moves, with `Rules` left out where they are `classic`.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let games = record::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let line = |game: &Record| {
        let written = game.to_string();
        assert_eq!(record::read(written.as_bytes()), Ok(vec![game.clone()]), "{written:?}");
        written.replace("[Rules \"classic\"]\n", "").replace('"', "").trim().replace('\n', " ")
    };
    assert_eq!(games.iter().map(line).collect::<Vec<_>>(), expected, "{text:?}");
}

#[track_caller]
pub fn refused(text: &str, message: &str) {
    match record::read(text.as_bytes()) {
        Ok(games) => panic!("{text:?} was read as {games:?}"),
        Err(error) => assert!(error.to_string().starts_with(message), "{text:?}: {error}"),
    }
}

#[test]
fn a_move_among_words_is_not_taken_for_a_title() {
    for (line, word) in [
        ("04 resigns", "resigns"),
        ("55 resigns", "resigns"),
        ("2. 04 and wins", "and"),
        ("then X played 04", "then"),
        ("and then 04.", "and"),
    ] {
        for gap in ["\n", "\n\n"] {
            let number = 2 + gap.len();
            let text = format!("[X \"a\"]\n44 40{gap}{line}{gap}[X \"b\"]\n44");
            refused(&text, &format!("line {number}, move 3: cannot read \"{word}\""));
        }
    }
    refused("44 resigns\n[X \"b\"]\n44", "line 1, move 1: cannot read \"resigns\"");
    refused("[X \"a\"]\n44 oops\n[O \"b\"]\n40", "line 2, move 1: cannot read \"oops\"");
    refused("[Size 4]\naa\nab resigns\n[X b]", "line 3, move 2: cannot read \"resigns\"");
    refused("I opened 44\n40", "line 1, move 1: cannot read \"I\"");
}

#[test]
fn a_title_may_hold_a_date_or_a_count() {
    for title in
        ["Game 12", "Round 12, table 13", "12 March", "12 mars 2026", "2026-12-12 12:12", "Rematch #12"]
    {
        check(&format!("44 41\n{title}\n[X b]\n44"), &["44 41", "[X b] 44"]);
        check(&format!("{title}\n44 41"), &["44 41"]);
    }
    check("10 games from Friday [draft]\n[X b]\n44", &["[X b] 44"]);
    check("Ana 2-1 Bo\n[X b]\n44", &["[X b] 44"]);
}

#[test]
fn a_tag_counts_after_words_on_its_line() {
    check("Friday's game [Rules \"pick\"]\n4 40", &["[Rules pick] 4 40"]);
    check("44 [Result \"X\"]", &["[Result X] 44"]);
}

#[test]
fn a_game_with_no_moves_stays_apart_from_the_next() {
    let empty = "[Rules \"classic\"]\n[X \"Ana\"]\n[Result \"O\"]\n[Termination \"X resigned\"]\n";
    let first = "[X Ana] [Result O] [Termination X resigned]";
    check(&format!("{empty}[Rules \"classic\"]\n[X \"Cy\"]\n44"), &[first, "[X Cy] 44"]);
    check(&format!("{empty}{empty}[Rules \"pick\"]\n4"), &[first, first, "[Rules pick] 4"]);
    check(&format!("{empty}\n[Event e]\n[X Cy]\n44"), &[first, "[Event e] [X Cy] 44"]);
    check(&format!("44\n{empty}"), &["44", first]);
    check("[Rules pick]\n[Size 4]\n[Rules pick]\n4", &["[Rules pick] [Size 4]", "[Rules pick] 4"]);
    refused(&format!("{empty}[X \"Cy\"]\n44"), "line 5: X is given twice");
    check("[Note a] [Note b] [X c] [X c] 44", &["[Note a] [Note b] [X c] 44"]);
}

#[test]
fn a_result_after_the_moves_belongs_to_them() {
    check("44 40\n[Result \"X\"]", &["[Result X] 44 40"]);
    check("44 40\n\n[Date d]\n[Result X]\n", &["[Date d] [Result X] 44 40"]);
    check("44 40\n[Result X]\n[Rules pick]\n4", &["[Result X] 44 40", "[Rules pick] 4"]);
    check("44\n[Result X]\n[Termination t]\n\n[X b]\n40", &["[Result X] [Termination t] 44", "[X b] 40"]);
    check("44 [Result X]\n40 [Result O]", &["[Result X] 44", "[Result O] 40"]);
    check("44\n[Result X]\n[X b]\n[Result O]\n40", &["[Result X] 44", "[X b] [Result O] 40"]);
    refused("[Result O]\n44\n[Result X]", "line 3: Result is given twice");
}

#[test]
fn a_result_before_the_moves_belongs_to_them() {
    check("[Result X]\n44\n[Result O]\n40", &["[Result X] 44", "[Result O] 40"]);
    check("44\n\n[Result O]\n40", &["44", "[Result O] 40"]);
    refused("44\n[Result O]\n40", "line 2: this ending could be either game's");
}

#[test]
fn a_result_is_understood_or_refused() {
    let stated = |tags: &str| -> Option<Owner> {
        record::read(format!("[X Ana] [O \"Bo\"] {tags} 44").as_bytes()).unwrap()[0].stated_result()
    };
    for (tags, winner) in [
        ("[Result \"0–1\"]", Some(Player(1))),
        ("[Result \"1 — 0\"]", Some(Player(0))),
        ("[Result \"½–½\"]", Some(Tied)),
        ("[Result \"−1\"]", Some(Tied)),
        ("[Result \"Bo\"]", Some(Player(1))),
        ("[Result \"ana wins\"]", Some(Player(0))),
        ("[Result \"Bo resigned\"]", Some(Player(0))),
        ("[Termination \"X resigned\"]", Some(Player(1))),
        ("[Termination \"draw agreed\"]", Some(Tied)),
        ("[Players 3] [Result \"Square\"]", Some(Player(2))),
        ("[Players 4] [Triangle Di] [Result Di]", Some(Player(3))),
        ("[Result \"unfinished\"]", None),
    ] {
        assert_eq!(stated(tags), winner, "{tags}");
    }
    refused("[X Ana]\n[Result \"Cy\"] 44", "line 2: cannot read the result \"Cy\"");
    refused("[X Bo] [O Bo] [Result Bo] 44", "line 1: cannot read the result \"Bo\"");
    refused("[Result X]\n[Termination \"X resigned\"] 44", "line 2: \"X resigned\" contradicts");
}

#[test]
fn only_a_resignation_is_one() {
    for (termination, seat) in [("O resigned", Some(1)), ("Bo resigns.", Some(1)), ("O lost on time", None)] {
        let text = format!("[O Bo] [Result X] [Termination \"{termination}\"] 44");
        assert_eq!(record::read(text.as_bytes()).unwrap()[0].resigned(), seat, "{termination}");
    }
}

#[test]
fn a_misspelt_setting_is_not_ignored() {
    for name in ["Rule", "ruleset", "Rule-Set", "Rulse", "Variant"] {
        check(&format!("[{name} \"standard\"] 44"), &["[Rules standard] 44"]);
    }
    refused("[Rule \"standrad\"] 44", "line 1: rules cannot be \"standrad\"");
    refused("[Player 3] 44", "line 1: Player is not a setting: correct it to players");
    refused("[Rules pick]\n[Szie 4] 4", "line 2: Szie is not a setting: correct it to size");
    check("[Site 4] [Player Ana] [Variant blitz] 44", &["[Site 4] [Player Ana] [Variant blitz] 44"]);
    check("[Size 3] [Side 1] 44", &["[Size 3] [Side 1] 44"]);
}

#[test]
fn comments_are_skipped() {
    check("{Friday} 44 {the best, 55} 40 {a long\n[%clk 1] 04\none} 04{!}", &["44 40 04"]);
    check("[X \"{a\"] 44 {[X b] \"}", &["[X {a] 44"]);
    refused("44 {oops 40", "line 1: a comment opens with { and is not closed");
    refused("44 {oops 40\n04 {fine} 48", "line 1: a comment opens");
    refused("44 {oops\n[Rules pick]\n4 }", "line 1: a comment opens");
}

#[test]
fn verdicts_on_moves_are_skipped() {
    for text in ["1. 44 40?! 2. 04?? 48", "1.44! 40!? 2.04‼ 48#", "44 40\n04!\n48?."] {
        check(text, &["44 40 04 48"]);
    }
    check("[X a]\n44 40\n\n04!\n\n[X b]\n44", &["[X a] 44 40 04", "[X b] 44"]);
    refused("44 ?? 40", "line 1, move 2: cannot read \"??\"");
}

#[test]
fn variations_are_skipped() {
    for text in [
        "1. 44 40 (1... 48) 2. 04 48",
        "1. 44 40(1...48 2. 84 (2. 80 04) 1-0)(41) 2. 04 48 (47?)",
        "1. 44 40?!\n(1... 48 {better :)}\n2. 84)\n2. 04 48",
        "Friday (late)\n1) 44 40 (48) 2) 04 48",
    ] {
        check(text, &["44 40 04 48"]);
    }
    for text in ["1. E5 D6 (1... F4) 2. C7", "1. 5-5 5-1 (1...5-9) 2. 1-9", "Look (5-5 5-1 1-9)"] {
        check(text, &["[Rules standard] 44 40 08"]);
    }
    refused("44 40 (48\n04", "line 1: a variation opens");
    refused("44\n40 (48\n[X b]\n44)", "line 2: a variation opens");
    refused("44 40 (oops) 04", "line 1, move 3: cannot read \"(oops)\"");
}

#[test]
fn a_game_of_three_can_have_only_a_loser() {
    for (tags, loser) in [
        ("[Players 3] [Termination O resigned]", Some(1)),
        ("[Players 3] [Result draw] [Termination O resigned]", Some(1)),
        ("[Players 4] [Result none] [Termination Square lost on time]", Some(2)),
        ("[Players 3] [Result draw] [Termination X lost on time]", Some(0)),
        ("[Players 3] [Result X] [Termination O resigned]", None),
        ("[Players 3] [Result draw]", None),
        ("[Result draw] [Termination O lost on time]", None),
    ] {
        assert_eq!(record::read(format!("{tags} 44").as_bytes()).unwrap()[0].sole_loser(), loser, "{tags}");
    }
}

#[test]
fn a_score_ends_the_moves() {
    check("1. 44 40 *", &["44 40"]);
    check("44 40 1-0\n44 0–1.\nThanks!", &["[Result X] 44 40", "[Result O] 44"]);
    check("[Result *]\n44\n1/2-1/2", &["[Result draw] 44"]);
    check("[Result \"1-0\"]\n44 1-0", &["[Result 1-0] 44"]);
    check("[X a]\n*\n[X b]\n44", &["[X a]", "[X b] 44"]);
    check("* * *\n1-0\n[X b]\n44", &["[X b] 44"]);
    refused("[Result O]\n44 1-0", "line 2: \"1-0\" contradicts");
    refused("44 1-0 40", "line 1, move 2: cannot read \"1-0\"");
}

#[test]
fn move_numbers_may_count_clicks_in_twos() {
    check("1. 44 40 3. 04 48 5. 84", &["44 40 04 48 84"]);
    check("1.\n44 40 3.\n04 48 5.\n84", &["44 40 04 48 84"]);
    check("[Rules pick] 1. 4 40 3.\n43 41", &["[Rules pick] 4 40 43 41"]);
    let moves = "44 40 04 48 84 47 74 46 64 41 12";
    check("1. 44 40 3. 04 48 5. 84 47 7. 74 46 9. 64 41 11.\n12", &[moves]);
    check("1. 44 40 3. 04 48 5. 84 47 7. 74 46 9. 64 41 11. 11 12.", &[&moves.replace("12", "11 12")]);
    check("44. 40. 04. 48. 84. 47. 74. 46. 64. 41. 12. 21. 11. 13.", &[&format!("{moves} 21 11 13")]);
}

#[test]
fn direction_characters_are_never_passed_on() {
    for c in "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}"
        .chars()
    {
        check(&format!("[X \"a{c}b\"] {c}44"), &["[X ab] 44"]);
        assert_eq!(record::excerpt(&format!("a{c}")), "a\u{fffd}");
        let built = Record { tags: vec![("X".into(), format!("a{c}b"))], ..Record::default() };
        assert!(built.to_string().contains("\"ab\""));
    }
}

#[test]
fn names_survive_the_encodings_that_editors_save() {
    let name_in = |bytes: &[u8]| record::read(bytes).unwrap()[0].tag("X").unwrap().to_owned();
    for name in ["Zoë", "José", "Søren", "Müller", "Anaïs", "Œdipe", "Iñaki", "João", "Åsa", "Groß"]
    {
        let text = format!("[X “{name}”]\n[Result \"½–½\"]\n44\u{a0}40");
        assert_eq!(name_in(&encoding_rs::WINDOWS_1252.encode(&text).0), name);
        assert_eq!(name_in(text.as_bytes()), name);
        let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(name_in(&utf_16), name);
    }
    assert_eq!(name_in(&encoding_rs::WINDOWS_1251.encode("[X \"Владимир\"] 44").0), "Владимир");
}

#[test]
fn one_game_has_limits() {
    refused(&"[Note a]\n".repeat(257), "line 257: one game may have 256 tags and 100000 lines at most");
    refused(&"words\n".repeat(100_001), "line 100001: one game may have");
}

#[test]
fn an_ending_in_words_is_not_dropped_for_a_title() {
    for ending in ["0-1 (X resigned)", "O resigns", "O wins!", "a resigned."] {
        let text = format!("[X \"a\"]\n44 40\n{ending}\n[X \"b\"]\n44");
        refused(&text, "line 3");
    }
    assert!(record::read(b"1. E5 D6\nO resigns").is_err());
    let linked = record::read(b"https://www.uttt.ai/init?actions=X40O36 0-1").unwrap();
    assert_eq!(linked[0].stated_result(), Some(Player(1)));
}

#[test]
fn a_last_move_that_lacks_its_slash_or_row_is_not_taken_for_a_word() {
    refused("C/C C/NW NWC", "line 1, move 3: cannot read \"NWC\"");
    refused("1. E5 D6 2. B8 EE", "line 1, move 4: cannot read \"EE\"");
    assert_eq!(record::read(b"1. E5 D6 2. B8 GG").unwrap()[0].moves.len(), 3);
}
