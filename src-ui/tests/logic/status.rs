use uttt_api::{Action, Delivery, EndReason, LinkStatus, Outcome, PostView};
use uttt_rules::Owner;

use crate::{
    board::Play,
    fixture::*,
    game::{delivery, status_text::lines},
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
        (EndReason::Time { seat: 1, claimed: true }, "Claimed on time while you could not be reached"),
        (EndReason::Stated, "As the record states"),
    ] {
        play.game.table.outcome = Some(Outcome { winner: Owner::Player(0), reason });
        assert_eq!(status(&play), format!("Ada wins! / {detail}"));
    }
}

#[test]
fn an_unconfirmed_move_waits_for_the_host_unless_it_goes_by_post() {
    let mut play = guest("44", LinkStatus::Reconnecting);
    play.game.table.pending = Some(Action::Click { tile_id: tile("40") });
    assert_eq!(status(&play), "Saved, waiting for Ada / It arrives once you both have the app open");
    assert!(!delivery::can_act(&play));

    play.game.table.post = Some(PostView { delivery: Delivery::Posted, ..PostView::default() });
    assert_eq!(status(&play), "Ada to move / ");
    assert_eq!(lines(&play).delivery, Some(Delivery::Posted));
    assert!(delivery::can_act(&play));
}
