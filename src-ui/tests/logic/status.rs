use uttt_api::{EndReason, LinkStatus, Outcome};
use uttt_rules::Owner;

use crate::{
    board::Play,
    fixture::*,
    game::{status_text::lines, title::title},
    text::words,
};

fn status(play: &Play) -> String {
    let lines = lines(play);
    format!("{} / {}", lines.headline, lines.detail)
}

#[test]
fn it_says_whose_turn_it_is_and_where_or_which_move_is_shown() {
    let mut play = usual("44 40 04");
    assert_eq!(status(&play), "Ben to move / Play in the board with the dots");
    play.step_to(2);
    assert_eq!(status(&play), "Ben to move / After move 2 of 3");
}

#[test]
fn it_says_how_the_game_ended() {
    let mut play = guest("44", LinkStatus::Connected);
    for (reason, detail) in [
        (EndReason::Resignation { seat: 1 }, "You resigned"),
        (EndReason::Time { seat: 1, claimed: false }, "Your time ran out"),
        (EndReason::Time { seat: 1, claimed: true }, "Your time ran out while you could not be reached"),
        (EndReason::Stated, "The result came with the game"),
    ] {
        play.game.table.outcome = Some(Outcome { winner: Owner::Player(0), loser: None, reason });
        assert_eq!(status(&play), format!("Ada wins! / {detail}"));
    }
}

#[test]
fn a_line_through_a_tied_board_is_explained() {
    // The first click that is allowed, counting from the nth, plays a whole game.
    let game = |nth: usize| {
        let mut play = usual("");
        while play.game.state.winner().is_none() {
            let allowed: Vec<_> = play.game.state.legal_clicks().into_iter().collect();
            receive(&mut play, &allowed[nth % allowed.len()].to_string());
        }
        let winner = play.game.state.winner().unwrap();
        play.game.table.outcome = Some(Outcome { winner, loser: None, reason: EndReason::Board });
        play
    };
    let has_tie = |play: &Play| {
        play.ending.winning_line.iter().any(|board| play.game.state.owner(*board) == Some(Owner::Tied))
    };
    let won = || (0..500).map(game).filter(|play| !play.ending.winning_line.is_empty());
    assert_eq!(lines(&won().find(has_tie).unwrap()).detail, "3 in a row. A tied board counts for everyone.");
    assert_eq!(lines(&won().find(|play| !has_tie(play)).unwrap()).detail, "3 in a row");
}

#[test]
fn it_tells_a_draw_on_time_and_a_game_with_only_a_loser() {
    let mut play = guest("44", LinkStatus::Connected);
    let reason = EndReason::Time { seat: 0, claimed: false };
    play.game.table.outcome = Some(Outcome { winner: Owner::Tied, loser: None, reason });
    assert_eq!(status(&play), "It's a draw / Ada ran out of time, but the other side could no longer win");
    play.game.table.outcome = Some(Outcome { winner: Owner::Tied, loser: Some(0), reason });
    assert_eq!(status(&play), "Ada loses / Ada ran out of time");
}

#[test]
fn a_game_is_titled_by_its_opponent() {
    let mut table = guest("44", LinkStatus::Connected).game.table;
    assert_eq!(title(&table), "Ada");
    table.seats[0].name.clear();
    assert_eq!(title(&table), "Your friend");
    table.seats[0].computer = Some(3);
    assert_eq!(title(&table), "Bruno");
    let mut table = usual("").game.table;
    assert_eq!(title(&table), "Ada vs Ben");
    table.seats.iter_mut().for_each(|seat| seat.name.clear());
    assert_eq!(title(&table), "Pass and play");
}

#[test]
fn namesakes_in_a_match_are_told_apart_by_their_marks() {
    let mut table = guest("", LinkStatus::Connected).game.table;
    table.seats[1].name = "ADA".into();
    assert_eq!([0, 1].map(|seat| words().seat(&table, seat)), ["Ada (X)", "ADA (O)"]);
}
