use uttt_api::{EndReason, LinkStatus, Outcome};
use uttt_rules::Owner;

use crate::{fixture::guest, sharing::caption::Caption};

#[test]
fn a_shared_picture_names_the_players_as_others_would() {
    let mut game = guest("44 40", LinkStatus::Connected).game;
    assert_eq!(Caption::of(&game).sentence(), "Ada vs Ben: Who will win?");
    game.table.outcome =
        Some(Outcome { winner: Owner::Player(1), loser: None, reason: EndReason::Resignation { seat: 0 } });
    assert_eq!(Caption::of(&game).sentence(), "Ada vs Ben: Ben wins!");
    assert_eq!(Caption::of(&game).detail, "Ada resigned · Classic · 2 moves");
    game.table.seats[1].name.clear();
    game.table.seats[0].computer = Some(5);
    assert_eq!(Caption::of(&game).sentence(), "Otto · Expert vs Me: I won!");
}
