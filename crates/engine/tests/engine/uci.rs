fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    uttt_engine::uci::serve(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

#[test]
fn introduces_itself_and_ends_at_quit() {
    let lines = replies("uci\r\n\nisready\nucinewgame\nquit\nisready\n");
    assert!(lines[0].starts_with("id name "));
    assert_eq!(lines[lines.len() - 2..], ["uciok", "readyok"]);
}

#[test]
fn accepts_the_default_of_every_option_it_lists() {
    let options: Vec<_> = replies("uci").into_iter().filter(|line| line.starts_with("option")).collect();
    assert_eq!(options.len(), uttt_rules::settings::SettingKey::ALL.len() + 3);
    for option in options {
        let words: Vec<_> = option.split(' ').collect();
        assert_eq!(replies(format!("setoption name {} value {}", words[2], words[6])), [""; 0]);
    }
}

#[test]
fn answers_every_kind_of_go_in_the_right_board() {
    for go in [
        "go movetime 5",
        "go depth 3",
        "go nodes 500",
        "go depth 0 nodes 0",
        "setoption name level value 2\ngo",
    ] {
        let lines =
            replies(format!("setoption name rules value standard\nposition startpos moves 44 40\n{go}"));
        assert!(lines[0].starts_with("info depth "), "{lines:?}");
        assert!(lines[1].starts_with("bestmove 0"), "{lines:?}");
    }
}

#[test]
fn reports_a_proof_and_a_finished_game() {
    let lines = replies(
        "setoption name depth value 1\nposition startpos moves 0 3 1 4\ngo nodes 999\n\
         position startpos moves 0 3 1 4 2\ngo",
    );
    assert!(lines[0].ends_with("chances 1.000 0.000 proof winner 0 moves 1"), "{lines:?}");
    assert_eq!([&lines[1], &lines[3]], ["bestmove 2", "bestmove (none)"]);
}

#[test]
fn a_seed_repeats_a_search() {
    let best = |seed: u64| {
        replies(format!("setoption name seed value {seed}\nsetoption name level value 1\ngo")).pop()
    };
    assert_eq!(best(5), best(5));
    assert!((0..5).any(|seed| best(seed) != best(5)));
}

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let oversized = vec![b'x'; 1 << 20];
    let cases: [(&[u8], &str); 14] = [
        (b"dance", "unknown command \"dance\""),
        (b"\xff\xfe", "not UTF-8"),
        (&oversized, "longer than"),
        (b"setoption name colour value red", "unknown option \"colour\""),
        (b"setoption name size value 9", "size cannot be \"9\""),
        (b"setoption name level value 7", "from 1 to 6"),
        (b"setoption name MultiPV value 0", "from 1 to 81"),
        (b"setoption size", "expected: setoption"),
        (b"position fen", "expected: position"),
        (b"position startpos moves 44 44", "move 2 (44) is illegal: that cell is taken"),
        (b"position startpos moves 4?", "\"4?\" is not a move"),
        (b"go movetime -1", "movetime must be a whole number"),
        (b"go depth", "expected: go"),
        (b"quit now", "nothing after"),
    ];
    for (line, cause) in cases {
        let lines = replies([b"position startpos moves 47\n", line, b"\ngo nodes 10\n"].concat());
        assert!(lines[0].starts_with("error ") && lines[0].contains(cause), "{lines:?}");
        assert!(lines[2].starts_with("bestmove 7"), "{lines:?}");
    }
}

#[test]
fn several_lines_are_told_at_each_depth_with_the_best_first() {
    for rules in ["standard", "classic"] {
        let lines = replies(format!(
            "setoption name rules value {rules}\nsetoption name multipv value 3\nposition startpos moves 44 40\ngo depth 4"
        ));
        let words: Vec<Vec<&str>> = lines.iter().map(|line| line.split(' ').collect()).collect();
        assert_eq!(words.len(), 4 * 3 + 1);
        for (index, line) in words[..12].iter().enumerate() {
            assert_eq!(
                line[..5].join(" "),
                format!("info depth {} multipv {}", index / 3 + 1, index % 3 + 1)
            );
            assert_eq!([line[9], line[11]], ["score", "pv"]);
        }
        assert!(words[9][10] >= words[10][10] && words[10][10] >= words[11][10], "{lines:?}");
        assert_eq!(words[12], ["bestmove", words[9][12]]);
    }
}

#[test]
fn a_stop_ends_the_search_that_is_running_and_not_the_next() {
    use std::io::{BufRead, BufReader, Write};
    for rules in ["standard", "pick"] {
        let (input, mut commands) = std::io::pipe().unwrap();
        let (answers, output) = std::io::pipe().unwrap();
        let engine = std::thread::spawn(|| uttt_engine::uci::serve(BufReader::new(input), output));
        let mut answers = BufReader::new(answers).lines().map(Result::unwrap);
        let mut until = |start: &str| answers.find(|line| line.starts_with(start)).unwrap();
        writeln!(commands, "setoption name rules value {rules}\ngo infinite").unwrap();
        until("info");
        writeln!(commands, "isready").unwrap();
        until("readyok");
        writeln!(commands, "stop").unwrap();
        until("bestmove");
        writeln!(commands, "go movetime 86400000\nstop\ngo nodes 5000").unwrap();
        until("bestmove");
        assert!(until("info").split(' ').nth(4).unwrap().parse::<u32>().unwrap() >= 5000);
        writeln!(commands, "go infinite\nquit").unwrap();
        engine.join().unwrap().unwrap();
    }
}
