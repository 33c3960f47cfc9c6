use uttt_api::{EndReason, LinkStatus, Outcome};
use uttt_rules::Owner;

use crate::{board::Play, fixture::*, game::status_text::lines};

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
        (EndReason::Time { seat: 1, claimed: true }, "Claimed on time while you could not be reached"),
        (EndReason::Stated, "As the record states"),
    ] {
        play.game.table.outcome = Some(Outcome { winner: Owner::Player(0), loser: None, reason });
        assert_eq!(status(&play), format!("Ada wins! / {detail}"));
    }
}

#[test]
fn it_tells_a_draw_on_time_and_a_game_with_only_a_loser() {
    let mut play = guest("44", LinkStatus::Connected);
    let reason = EndReason::Time { seat: 0, claimed: false };
    play.game.table.outcome = Some(Outcome { winner: Owner::Tied, loser: None, reason });
    assert_eq!(status(&play), "Draw / Ada ran out of time, but no line was left to win with");
    play.game.table.outcome = Some(Outcome { winner: Owner::Tied, loser: Some(0), reason });
    assert_eq!(status(&play), "Ada loses / Ada ran out of time");
}
