use uttt_rules::{
    Owner,
    record::{self, RecordError},
};

const PLAIN: &str = "[Rules \"pick\"]\n[Size \"4\"]\na a0 ab a1\n";

fn rewritten(bytes: &[u8]) -> String {
    record::read(bytes).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn records_read_as_people_type_them() {
    for text in [
        "[RULES \"PICK\"]\n[size \"4\"]\nA A0 AB A1",
        "\u{feff}[Rules \"pick\"]\r\n\r\n[Size \"4\"]\r\n\r\na a0\r\n\r\nab a1\r\n",
        "[Rules \"pick\"]\r[Size \"4\"]\ra a0\rab\ra1",
        "Ana vs Bo\nGame 1\n2026-12-25\n=====\n[Rules \"pick\"]\n[Size \"4\"]\na a0 ab a1",
        "[Rules “pick”] [Size ‘4’] a a0 ab a1",
        "[ Rules: pick ]\n[Size=4]\na, a0;ab\u{a0}a1.",
        "[Rules \"pick\"]\n[Size \"4\"]\n1. a a0 2. ab a1",
        "[Rules \"pick\"]\n[Size \"4\"]\n1.a 2) a0 3.\nab 3... a1",
    ] {
        assert_eq!(rewritten(text.as_bytes()), PLAIN, "{text:?}");
    }
}

#[test]
fn records_read_as_editors_save_them() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(order).collect();
        assert_eq!(rewritten(&bytes), PLAIN);
    }
    assert_eq!(record::read(b"[X \x93Zo\xeb\x94]").unwrap()[0].tag("x"), Some("Zoë"));
}

#[test]
fn utf_16_without_its_byte_order_mark_is_refused() {
    for text in [PLAIN, "44", "[X \"Владимир\"] 44 40"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(record::read(&bytes), Err(RecordError::NotText), "{text:?}");
        }
    }
}

#[test]
fn a_full_stop_does_not_turn_the_last_move_into_a_number() {
    assert_eq!(rewritten(b"1. 44 40."), "[Rules \"classic\"]\n44 40\n");
}

#[test]
fn a_tag_after_moves_starts_the_next_game_with_default_settings() {
    let text = format!("{PLAIN}\nSecond game\n[X \"Ana\"]\n44");
    assert_eq!(rewritten(text.as_bytes()), format!("{PLAIN}[Rules \"classic\"]\n[X \"Ana\"]\n44\n"));
}

#[test]
fn errors_name_the_line_the_move_and_the_cause() {
    for (text, message) in [
        ("44 40\n\n55", "line 3, move 3: 55 is illegal: the move must be in board 0"),
        ("44 4\u{1b}[2J", "line 1, move 2: cannot read \"4\u{fffd}\""),
        ("44\nhello there\n40", "line 2, move 2: cannot read \"hello\""),
        ("44\nresigns", "line 2, move 2: cannot read \"resigns\""),
        ("44\n4o\n[Size 3]", "line 2, move 2: 4o is illegal: this board has no such tile"),
        ("44\n4004\n[Size 3]", "line 2, move 2: cannot read \"4004\""),
        ("44 was first\n40", "line 1, move 1: cannot read \"was\""),
        ("44.40.04", "line 1, move 1: cannot read \"44.40.04\""),
        (
            "[Rules \"pick\"]\n[Size \"9\"]\n4",
            "line 2: size cannot be \"9\": it must be a whole number from 3 to 6",
        ),
        ("[Size 3]\n[Size 4]", "line 2: size is given twice"),
        ("[Rules \"pick", "line 1: cannot read the tag"),
        ("Dear diary\n", "there is no game here"),
        ("", "there is no game here"),
    ] {
        let error = record::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn input_over_the_limit_is_refused() {
    assert_eq!(record::read(&vec![b' '; record::MAX_BYTES + 1]), Err(RecordError::TooLarge));
}

#[test]
fn the_result_tag_keeps_an_ending_that_the_board_does_not_show() {
    for (result, winner) in [
        ("o", Some(Owner::Player(1))),
        ("1-0", Some(Owner::Player(0))),
        ("Draw", Some(Owner::Tied)),
        ("Square", None),
        ("*", None),
    ] {
        let games = record::read(format!("[Result \"{result}\"] 44").as_bytes()).unwrap();
        assert_eq!(games[0].stated_result(), winner, "{result}");
    }
}
