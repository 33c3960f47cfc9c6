//! The ladder, puzzles, the coach and the analysis board, as a player meets them.

use fantoccini::key::Key;
use serde_json::{Value, json};
use uttt_api::{Exercise, GameOptions, Request};
use uttt_puzzles::Choice;
use uttt_rules::{RuleSet, Settings, initialize_game_manager};
use uttt_tests::{Device, Phone, Pipe, Tab, until};

use crate::{X_WINS, settings};

fn cell(tile: impl ToString) -> String {
    format!("button[data-tile='{}']", tile.to_string())
}

/// The puzzle whose marks are on the board.
async fn puzzle_shown(tab: &Tab) -> Exercise {
    tab.until_text("#lesson", "to move").await;
    let crosses = tab.each(".cell.p0", "e.dataset.tile").await;
    let has_those = |puzzle: &Exercise| {
        let mut own: Vec<String> = puzzle.clicks.iter().step_by(2).map(ToString::to_string).collect();
        own.sort();
        own == crosses
    };
    uttt_puzzles::all().find(has_those).unwrap()
}

/// By its last line, which is not the one that the solution shows, if it has several.
pub async fn solve(tab: &Tab) -> Exercise {
    let puzzle = puzzle_shown(tab).await;
    for (click, moves) in puzzle.lines.last().unwrap().iter().zip(puzzle.clicks.len()..).step_by(2) {
        tab.until_moves(moves).await;
        tab.play(&click.to_string()).await;
    }
    tab.until_text("#lesson", "Solved!").await;
    puzzle
}

/// Until they have solved one, a player's daily puzzle is a win in one move.
async fn solve_first_puzzle(tab: &Tab) {
    tab.click_all(&["#learn", "#run"]).await;
    assert_eq!(solve(tab).await.win_in, Some(1));
    tab.click("#back").await;
}

async fn strip(tab: &Tab) -> String {
    tab.each(".scroller button", "e.childNodes[1]?.textContent ?? e.textContent").await.join(" ")
}

#[tokio::test]
async fn the_tutorial_leads_through_the_lessons_to_beginner_and_a_win_to_a_star_and_the_next_level() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    for rules in [RuleSet::Pick, RuleSet::Classic, RuleSet::Standard] {
        phone
            .click_all(&["#how-to-play", "#skip", &format!("#rules-{}", rules.name()), "#skip", "#strategy"])
            .await;
        for number in 0..3 {
            let lesson = Choice::Lesson { rules, number }.exercise().unwrap();
            phone.until_moves(lesson.clicks.len()).await;
            let right: Vec<String> = lesson.lines.concat().iter().map(ToString::to_string).collect();
            phone.play(phone.available().await.iter().find(|tile| !right.contains(tile)).unwrap()).await;
            phone.read("#lesson.wrong", "1").await;
            phone.click("#retry").await;
            phone.until_moves(lesson.clicks.len()).await;
            phone.play(right.last().unwrap()).await;
            phone.read("#lesson.right", "1").await;
            phone.click("#next").await;
        }
        phone.until_text("#play-level", "Pip").await;
        phone.click("#back").await;
        phone.read("#how-summary", "1").await;
        phone.click("#back").await;
    }

    phone.click_all(&["#how-to-play", "#skip", "#first-game"]).await;
    phone.until_text(".players", "Beginner").await;
    phone.beat_the_computer(settings(json!({"rules": "standard"}))).await;
    phone.until_text("#star", "Star earned").await;
    let rating = phone.text("#new-rating").await;
    phone.click("#play-level").await;
    phone.until_text(".players", "Casual").await;
    assert_eq!([phone.text("h1").await, phone.text("#terms").await], ["Mimi", "Standard"]);
    assert!(!phone.has("#star").await);
    phone.kill().await;
    phone.launch(&device).await;
    phone.click("#learn").await;
    phone.read("#level-1.starred", "1").await;
    phone.click("#progress").await;
    assert!(rating.starts_with(&format!("Your rating: {}", phone.text("#rating").await)), "{rating}");
    phone.read("#rating-graph", "1").await;
    phone.click("#rules-classic").await;
    phone.until_text("#standing", "to get a rating").await;
    phone.click_all(&["#back", "#level-1.next", "#back"]).await;
    phone.read(".learn", "1").await;
}

#[tokio::test]
async fn resigning_says_when_it_is_rated_and_taking_that_back_says_that_the_rating_stays() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#learn", "#level-1", "#more", "#resign"]).await;
    assert!(!phone.text("dialog:has(#confirm) p").await.contains("rating"), "nobody has moved");
    phone.click("#cancel").await;
    phone.play("44").await;
    phone.until_moves(2).await;
    phone.click_all(&["#more", "#resign"]).await;
    phone.until_text("dialog p", "a loss in your rating").await;
    phone.click("#confirm").await;
    phone.read("#new-rating", "1").await;

    phone.click("#undo").await;
    phone.until_text("#notice", "Your rating and any star stay").await;
    phone.until_gone(".ending").await;
    phone.click_all(&["#notice .notice", "#more", "#resign"]).await;
    assert!(!phone.text("dialog:has(#confirm) p").await.contains("rating"), "it has counted already");
}

#[tokio::test]
async fn a_look_at_each_character_leaves_one_blank_game_and_those_with_moves() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#learn").await;
    for (level, name) in [(1, "Pip"), (2, "Mimi"), (3, "Bruno")] {
        phone.click(&format!("#level-{level}")).await;
        phone.until_text("h1", name).await;
        phone.click("#back").await;
    }
    // The blank one gets a move, and is left before the page has heard that it is saved.
    phone.click_all(&["#back", "#continue"]).await;
    phone.read(".game .available", "1").await;
    phone.hold_events().await;
    phone.click_all(&[&cell("44"), "#back"]).await;
    phone.release_events().await;
    phone.click_all(&["#learn", "#level-4"]).await;
    phone.until_text("h1", "Juno").await;
    phone.kill().await;
    phone.launch(&device).await;
    phone.until_text(".game-cards", "Bruno").await;
    assert_eq!(phone.each(".game-cards b", "e.textContent").await, ["Juno", "Bruno"]);
}

#[tokio::test]
async fn puzzles_take_any_winning_line_give_help_adapt_and_are_in_no_list() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    solve_first_puzzle(&phone).await;
    phone.click("#daily").await;
    let daily = puzzle_shown(&phone).await;
    let line: Vec<String> = daily.lines[0].iter().map(ToString::to_string).collect();
    phone.play(phone.available().await.iter().find(|tile| **tile != line[0]).unwrap()).await;
    phone.until_text("#lesson", "does not win in time. The board shows the likely reply.").await;
    phone.until_moves(daily.clicks.len() + 2).await;
    phone.read(".cell.last .label", "1").await;
    phone.click_all(&["#retry", "#hint"]).await;
    assert_eq!(phone.read(".hinted", "e.dataset.tile").await, line[0]);
    phone.play(&line[0]).await;
    phone.until_moves(daily.clicks.len() + 2).await;
    assert_eq!(phone.read(".cell.last", "e.dataset.tile").await, line[1]);
    phone.click("#solution").await;
    phone.read(&format!("{}:is(.hinted, :has(.label))", cell(&line[2])), "1").await;

    phone.click_all(&["#retry", "#solution"]).await;
    phone.read(&format!("{} .label", cell(&line[0])), "1").await;

    // Left halfway, and the app killed.
    phone.kill().await;
    phone.launch(&device).await;
    assert_eq!(solve(&phone).await, daily);
    phone.until_text("#exercise-about", "1-day streak").await;

    phone.click("#more-puzzles").await;
    let mut ratings = Vec::new();
    for solved in 1..4 {
        phone.until_text("#exercise-about", &format!("{solved} in a row · Rating")).await;
        ratings.push(solve(&phone).await.rating.unwrap());
        phone.click("#next").await;
    }
    assert!(ratings[0] < ratings[2], "{ratings:?}");
    phone.until_text("#exercise-about", "4 in a row").await;
    phone.click_all(&["#solution", "#next"]).await;
    phone.until_text("#exercise-about", "0 in a row").await;
    phone.click("#back").await;
    phone.until_text("#run", "best run: 4").await;
    phone.click("#back").await;
    phone.until_text("#learn", "Solved today").await;
    phone.until_nothing_to_continue().await;
    phone.click("#my-games").await;
    for shelf in ["#games-finished", "#games-results"] {
        phone.click(shelf).await;
        phone.read(".games .empty", "1").await;
    }
    assert_eq!(phone.violations().await, [""; 0]);
}

#[tokio::test]
async fn a_daily_puzzle_that_is_finished_on_a_later_day_leads_on_to_that_days() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Etc/GMT+12"})).await;
    phone.click_all(&["#learn", "#daily"]).await;
    puzzle_shown(&phone).await;
    phone.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Etc/GMT-12"})).await;
    phone.script("document.dispatchEvent(new Event('visibilitychange'))", Value::Null).await;
    let yesterdays = solve(&phone).await;
    phone.click("#daily-today").await;
    assert_ne!(solve(&phone).await, yesterdays);
    phone.until_text("#exercise-about", "2-day streak").await;
    phone.read("#more-puzzles", "1").await;
}

#[tokio::test]
async fn a_puzzle_is_solved_by_keyboard_and_its_moves_are_spoken() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    solve_first_puzzle(&phone).await;
    phone.click("#daily").await;
    let puzzle = puzzle_shown(&phone).await;
    phone.read(".available", "e.focus()").await;
    for (click, made) in puzzle.lines[0].iter().zip(0..).step_by(2) {
        phone.until_moves(puzzle.clicks.len() + made).await;
        phone.read(".available:focus", "1").await;
        assert!(phone.text("#lesson .spoken").await.contains("played: board in row"));
        while !phone.has(&format!("{}:focus", cell(click))).await {
            phone.press(Key::Tab).await;
        }
        phone.press(Key::Enter).await;
    }
    phone.until_text("#lesson[role=status]", "Solved!").await;
}

#[tokio::test]
async fn a_review_is_kept_shows_its_reasons_and_sets_the_mistakes_as_exercises() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Etc/GMT+12"})).await;
    phone.rebuild_view().await;
    phone.click("#my-games").await;
    // X could win with 48 at the 23rd click, and goes elsewhere.
    let (most, _) = X_WINS.trim().rsplit_once(' ').unwrap();
    phone.import(&format!("[Rules \"standard\"]\n[Result \"O\"]\n{most} 45")).await;
    phone.click("#review").await;
    let accuracies = phone.text("#accuracies").await;
    phone.kill().await;
    phone.launch(&device).await;
    phone.click_all(&["#my-games", "#games-finished", ".saved"]).await;
    assert_eq!(phone.text("#accuracies").await, accuracies);
    assert!(phone.requests("coach").await.iter().all(|request| request["onlyKept"] == true));

    phone.click(".scroller button.p0[data-move='22']:has(.sign)").await;
    phone.until_text("#comment", ": move 23, on f5. It misses a win with one move: the ringed one.").await;
    assert_eq!(
        [phone.read(".hinted", "e.dataset.tile").await, phone.read(".pending", "e.dataset.tile").await],
        ["48", "45"]
    );

    phone.click("#coach").await;
    let count: usize = phone.read(".report", "e.querySelectorAll('.point').length").await.parse().unwrap();
    phone.click("#learn-0").await;
    for left in (1..count).rev() {
        phone.until_text("#exercise-about", &format!("{left} more")).await;
        phone.click_all(&["#solution", "#next"]).await;
    }
    phone.until_moves(22).await;
    phone.click(&cell("45")).await;
    phone.until_text("#lesson.wrong", "played in the game").await;
    phone.read("#refuted", "1").await;
    phone.click("#retry").await;
    phone.until_moves(22).await;
    phone.click(&cell("48")).await;
    phone.until_text("#lesson", "Best move!").await;
    phone.click_all(&["#next", "#close"]).await;
    phone.until_text("#comment", "It misses a win").await;

    // Those were missed just east of the date line. West of it, it is already a later day.
    phone.click("#back").await;
    phone.read(".games", "1").await;
    phone.click_all(&["#back", "#learn"]).await;
    phone.read(".learn", "1").await;
    assert!(!phone.has("#due").await);
    phone.devtools("Emulation.setTimezoneOverride", json!({"timezoneId": "Etc/GMT-14"})).await;
    phone.click_all(&["#back", "#learn"]).await;
    phone.until_text("#due", &format!("{count} for today")).await;
    phone.click("#due").await;
    phone.until_text("#lesson", "X played the faded move here").await;
}

#[tokio::test]
async fn a_solution_says_which_move_was_the_mistake_and_a_reload_keeps_the_place_among_them() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#my-games").await;
    // Always the first cell that is free, which overlooks almost everything.
    let mut state = initialize_game_manager(settings(json!({"rules": "standard"})));
    let mut record = String::from("[Rules \"standard\"]\n");
    while let Some(&tile) = state.legal_clicks().first() {
        state.click(tile).unwrap();
        record += &format!("{tile} ");
    }
    phone.import(&record).await;
    phone.click_all(&["#review", "#coach", "#learn-1", "#solution"]).await;
    phone.until_text("#lesson", "The faded one was the mistake.").await;
    let (first, address) = (phone.moves().await, phone.address().await);

    phone.click("#next").await;
    let second = until("the next", async || Some(phone.moves().await).filter(|moves| *moves != first)).await;
    phone.until_address(&address.replace(&format!("/{first}."), "/")).await;
    phone.reload().await;
    phone.until_moves(second).await;
}

#[tokio::test]
async fn a_review_can_be_cancelled_and_started_again() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#my-games").await;
    phone.import(&format!("[Rules \"standard\"]\n{X_WINS}")).await;
    phone.read("#review", "1").await;
    phone.with_requests_held(phone.click_all(&["#review", "#review-state #cancel"])).await;
    phone.until_gone("progress").await;
    assert_eq!(phone.requests("coach").await.pop().unwrap()["game"], Value::Null);
    phone.click_all(&["#review", "#coach"]).await;
    phone.read(".report", "1").await;
}

#[tokio::test]
async fn moves_that_are_tried_in_a_replay_are_kept_beside_its_game_until_they_are_deleted() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click("#my-games").await;
    phone.import("[Result \"O\"]\n44 40 04 41").await;
    phone.click("[data-move='2']").await;
    phone.play_all("01 12").await;
    assert_eq!(strip(&phone).await, "e5 d4 b1 f1");
    let best = phone.read("[data-tile^='2']:has(> .best)", "e.dataset.tile").await;
    assert!(phone.read(&cell(&best), "e.ariaLabel").await.contains("choice "));
    assert_eq!(phone.each("[data-candidate^='2']", "1").await.len(), 3);
    phone.click("#more").await;
    phone.read("dialog #rules-button", "1").await;
    assert!(!phone.has("#play-from-here").await);
    phone.click("#close").await;

    phone.click("#replay-back").await;
    phone.until_moves(3).await;
    phone.play("13").await;
    phone.click("#replay-back").await;
    phone.read(".other", "1").await;
    assert_eq!(strip(&phone).await, "e5 d4 b1 (f1) d2");
    phone.click("#moves-return").await;
    phone.until_moves(2).await;
    assert_eq!(strip(&phone).await, "e5 d4 (b1) b2 e4");
    phone.read(".other", "e.focus()").await;
    phone.press(Key::Enter).await;
    phone.read("[data-tile^='1'].available:focus", "1").await;
    phone.click("#moves-return").await;
    phone.until_moves(2).await;
    phone.play_all("04 41 14").await;
    phone.read(".label", "1").await;
    phone.click("#moves-return").await;
    phone.until_text("#status", "O wins").await;
    assert!(!phone.has(".label").await);
    assert_eq!(device.saved_clicks().await.len(), 4);
    phone.click("#back").await;
    phone.read(".saved", "1").await;
    assert_eq!(phone.each(".saved", "1").await.len(), 1);

    phone.kill().await;
    phone.launch(&device).await;
    phone.click_all(&["#games-finished", ".saved", "[data-move='2']", ".other"]).await;
    phone.read("#variation-delete", "1").await;
    assert_eq!(strip(&phone).await, "e5 d4 b1 (d2) f1");
    phone.click("#variation-delete").await;
    phone.until_gone("#variation-delete").await;
    phone.click("#notice #undo").await;
    phone.until_gone("#undo").await;
    assert_eq!(strip(&phone).await, "e5 d4 b1 (d2) f1");
    phone.click_all(&["#variation-delete", ".other", "#variation-delete"]).await;
    phone.until_gone("#variation-delete, .other").await;
    phone.click("#back").await;
    phone.read(".saved", "1").await;
    assert!(!phone.has("#undo").await, "it has nothing to bring the moves back to");
    phone.click_all(&[".saved", "[data-move='2']"]).await;
    phone.until_moves(2).await;
    assert_eq!(strip(&phone).await, "e5 d4 b2 e4");
}

#[tokio::test]
async fn progress_finds_the_commonest_mistake_by_itself_and_sets_five_puzzles_on_it() {
    let device = Device::default();
    let mut pipe = Pipe::start(&device);
    // Always the first cell that is free, which overlooks almost everything.
    for _ in 0..2 {
        let options = GameOptions { computers: vec![None, Some(2)], ..GameOptions::default() };
        assert_eq!(
            pipe.ask(Request::NewLocal { options, names: Vec::new(), replaces_blank: false }).await,
            []
        );
        loop {
            pipe.until("a turn", |game| game.is_my_turn() || game.table.outcome.is_some()).await;
            let Some(tile) = pipe.game().state.legal_clicks().first().copied() else { break };
            pipe.click(&tile.to_string()).await;
        }
    }
    pipe.kill().await;

    let phone = Phone::open(&device).await;
    phone.click_all(&["#learn", "#progress"]).await;
    phone.until_text("#standing", "from 2 games").await;
    phone.until_text("#weakness", "in your last 2 games").await;
    phone.click("#practise").await;
    let mut puzzles = Vec::new();
    for left in ["4 more", "3 more", "2 more", "1 more", "The last one"] {
        phone.until_text("#exercise-about", left).await;
        puzzles.push(solve(&phone).await);
        phone.click("#next").await;
    }
    assert!(puzzles.windows(2).all(|pair| pair[0].theme == pair[1].theme && pair[0] != pair[1]));
    phone.click("#close").await;
    phone.until_text("#run", "Your puzzle rating is").await;
}

#[tokio::test]
async fn the_analysis_board_takes_a_position_refuses_an_impossible_one_and_is_still_there_later() {
    let device = Device::default();
    let phone = Phone::open(&device).await;
    phone.click_all(&["#learn", "#analysis"]).await;
    phone.play_all("44 40").await;
    phone.read("[data-tile^='0'] > .best", "1").await;
    assert!(!phone.text("#status").await.contains("can win"));

    // X has a line in the second board, which is given as open.
    let cells = [
        "111000000",
        "111000000",
        "110000000",
        "220000000",
        "220000000",
        "220000000",
        "002000000",
        "002000000",
        "000000000",
    ];
    let link = |rest: &str| format!("https://www.uttt.ai/init?state={}{rest}", cells.concat());
    phone.click("#position").await;
    phone.fill("#position-text", &link("100000000120")).await;
    phone.click("#position-open").await;
    phone
        .until_text("#position-problem", "The marks do not fit the owner of the board in row 1, column 2.")
        .await;
    assert_eq!(phone.moves().await, 2);

    let mut state = initialize_game_manager(settings(json!({"rules": "standard"})));
    X_WINS.split_whitespace().take(22).for_each(|click| drop(state.click(click.parse().unwrap()).unwrap()));
    let mut tiles = Settings::default().tiles();
    tiles.sort_by_key(|tile| std::cmp::Reverse(tile.level()));
    let digits: String = tiles[..90]
        .iter()
        .map(|&tile| state.owner(tile).map_or(0, |owner| i8::from(owner) + 1).to_string())
        .collect();
    phone.fill("#position-text", &format!("uttt.ai/init?state={digits}140")).await;
    phone.click("#position-open").await;
    phone.until_text("#status", "X can win with one move").await;
    phone.click("[data-candidate='48']").await;
    phone.until_text("#status", "X wins!").await;

    phone.click("#back").await;
    phone.click("#analysis").await;
    phone.until_moves(23).await;
    phone.click("#analysis-clear").await;
    phone.until_text(".titles", "AnalysisStandard").await;
    phone.click("#back").await;
    phone.read(".learn", "1").await;
    assert_eq!(phone.requests("analyse").await.pop().unwrap()["position"], Value::Null);
}
