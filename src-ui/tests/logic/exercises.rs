use uttt_api::{Exercise, Judgement, Learning, Rung};
use uttt_rules::RuleSet;

use crate::{
    board::overlay::Overlay,
    fixture::*,
    learning::{
        attempt::{Attempt, Help, Stage},
        ladder::next_level,
    },
};

fn attempt() -> Attempt {
    let lines = vec![tiles("41 14 42 24 43"), tiles("40 04 41")];
    Attempt::new(Exercise { clicks: tiles("44"), lines, win_in: Some(2), ..Exercise::default() })
}

#[test]
fn a_right_line_is_answered_until_it_is_solved() {
    let mut attempt = attempt();
    attempt.play(tile("40"));
    assert_eq!(attempt.stage, Stage::Replying);
    attempt.show_next_click();
    assert_eq!(attempt.position().last_move(), Some(tile("04")));
    attempt.play(tile("41"));
    assert_eq!((attempt.stage, attempt.is_done), (Stage::Solved, true));
}

#[test]
fn a_wrong_click_stays_until_it_alone_is_taken_back() {
    let mut attempt = attempt();
    attempt.play(tile("40"));
    attempt.show_next_click();
    attempt.play(tile("48"));
    assert_eq!(attempt.stage, Stage::Wrong(tile("48")));
    assert_eq!(attempt.position().last_move(), Some(tile("48")));
    attempt.try_again();
    assert_eq!((attempt.stage, attempt.made), (Stage::ToMove, tiles("40 04")));
}

#[test]
fn the_solution_is_the_shortest_line_numbered_in_the_players_colours() {
    let mut attempt = attempt();
    attempt.take(Help::Solution);
    assert!(attempt.is_done);
    let labels = Overlay::of_line(&attempt.position(), attempt.rest()).labels;
    let labels: Vec<_> =
        labels.iter().map(|label| format!("{} {} {}", label.text, label.tile, label.class)).collect();
    assert_eq!(labels, ["1 40 p1", "2 04 p0", "3 41 p1"]);
}

#[test]
fn a_lone_reply_is_numbered_one() {
    let reason = Overlay::of_reason(&attempt().position(), tile("40"), &tiles("40 04"), tile("0"));
    let labels: Vec<_> = reason.labels.iter().map(|label| (&*label.text, label.tile, label.class)).collect();
    assert_eq!(labels, [("1", tile("04"), "p0")]);
}

#[test]
fn the_ladder_goes_on_at_the_lowest_level_not_beaten_under_those_rules() {
    let ladder = [1, 2, 4].map(|level| Rung { rules: RuleSet::Classic, level, has_star: false }).into();
    let progress = Learning { ladder, ..Learning::default() };
    assert_eq!([RuleSet::Classic, RuleSet::Pick].map(|rules| next_level(&progress, rules)), [3, 1]);
}

#[test]
fn a_click_that_is_not_listed_waits_for_the_coach_who_accepts_or_refutes_it() {
    let exercise = Exercise { clicks: tiles("44"), lines: vec![tiles("40")], ..Exercise::default() };
    let mut attempt = Attempt::new(exercise);
    attempt.play(tile("41"));
    assert_eq!(attempt.stage, Stage::Judging(tile("41")));
    attempt.on_judged(Judgement { refutation: tiles("14 42"), ..Judgement::default() });
    for last in ["14", "42", "42"] {
        attempt.show_next_click();
        assert_eq!(attempt.position().last_move(), Some(tile(last)));
    }
    attempt.try_again();
    assert_eq!(attempt.position(), attempt.start());

    attempt.play(tile("42"));
    attempt.on_judged(Judgement { is_right: true, ..Judgement::default() });
    assert_eq!((attempt.stage, attempt.position().last_move()), (Stage::Solved, Some(tile("42"))));
}
