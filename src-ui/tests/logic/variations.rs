use crate::{analysis::variations::Variations, fixture::*};

fn game(clicks: &str) -> Variations {
    Variations::new(usual("").game.state, tiles(clicks))
}

#[test]
fn the_games_own_move_follows_it_and_another_begins_a_variation() {
    let mut lines = game("44 40 04");
    lines.go(1);
    lines.play(tile("40"));
    assert!(lines.is_in_game());
    lines.play(tile("01"));
    lines.play(tile("14"));
    assert_eq!(lines.line(), tiles("44 40 01 14"));
    assert_eq!((lines.shared(), lines.at()), (2, 4));
}

#[test]
fn going_back_past_a_variation_returns_to_the_game_which_then_offers_it() {
    let mut lines = game("44 40 04");
    lines.go(2);
    lines.play(tile("01"));
    lines.go(2);
    assert_eq!(lines.others(), tiles("04"));
    lines.go(1);
    lines.go(2);
    assert_eq!(lines.line(), tiles("44 40 04"));
    assert_eq!(lines.others(), tiles("01"));
}

#[test]
fn kept_lines_come_back_unless_the_game_has_followed_them_and_can_be_deleted() {
    let mut lines = game("44 40 04").with_tried(&[tiles("44 40"), tiles("44 41 14")]);
    assert_eq!(lines.tried(), [tiles("44 41 14")]);
    lines.go(1);
    lines.play(tile("41"));
    lines.delete_current();
    assert_eq!((lines.tried().len(), lines.is_in_game(), lines.at()), (0, true, 1));
}
