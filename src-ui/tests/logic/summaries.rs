use uttt_api::{Delivery, EndReason, GameCard, GameSummary, Outcome, Progress, Standing};
use uttt_api::{GameStatus, Hearing};
use uttt_rules::Owner;

use crate::{fixture::usual, library::summary};

/// A match on Ben's phone.
pub fn game() -> GameSummary {
    GameSummary {
        from_replay: false,
        clock: None,
        id: "game".into(),
        network: true,
        state: usual("44 40").game.state,
        names: vec!["Ada".into(), "Ben".into()],
        computers: Vec::new(),
        my_seat: Some(1),
        started: true,
        unfinished: true,
        outcome: None,
        played: 0,
    }
}

#[test]
fn the_players_are_you_a_name_a_level_a_mark_or_a_free_seat() {
    assert_eq!(summary::players(&game()), "Ada vs You");
    assert_eq!(summary::players(&GameSummary { computers: vec![Some(2)], ..game() }), "Mimi vs You");
    assert_eq!(summary::players(&GameSummary { names: Vec::new(), my_seat: None, ..game() }), "X vs O");
    assert_eq!(summary::players(&GameSummary { names: Vec::new(), started: false, ..game() }), "? vs You");
}

#[test]
fn a_result_is_told_from_this_phones_seat() {
    let outcome = Some(Outcome { winner: Owner::Player(0), loser: None, reason: EndReason::Board });
    let result = |my_seat| summary::result(&GameSummary { outcome, my_seat, ..game() }).unwrap();
    assert_eq!([Some(0), Some(1), None].map(result), ["You won", "You lost", "Ada won"]);
}

#[test]
fn a_running_game_names_its_next_move_and_a_finished_one_counts_those_that_were_made() {
    assert_eq!(summary::progress(&game()), "Classic · move 3");
    let outcome = Some(Outcome { winner: Owner::Player(0), loser: None, reason: EndReason::Board });
    assert_eq!(summary::progress(&GameSummary { outcome, ..game() }), "Classic · 2 moves");
}

#[test]
fn a_card_tells_of_delivery_only_while_the_others_are_waited_for_and_of_waiting_only_if_it_can_hear() {
    let status = |progress, delivery, hearing| {
        let status = GameStatus {
            progress,
            delivery: Some(delivery),
            recipient: None,
            hearing: Some(hearing),
            due: None,
        };
        summary::status(
            &GameCard {
                id: "game".into(),
                summary: Some(game()),
                status,
                unseen: false,
                messages: Default::default(),
                can_delete: false,
                challenged: None,
            },
            0,
        )
    };
    let theirs = || Progress::TheirMove { seat: 0 };
    assert_eq!(status(theirs(), Delivery::Received, Hearing::ByPost), "Waiting for their move · Received");
    assert_eq!(status(Progress::YourMove, Delivery::Received, Hearing::ByPost), "Your move");
    assert_eq!(status(theirs(), Delivery::Saved, Hearing::Unlinked), "Waiting for their move · Saved here");
    assert_eq!(status(theirs(), Delivery::Saved, Hearing::NoMailbox), "No server answers · Saved here");
    assert_eq!(status(theirs(), Delivery::Posted, Hearing::OnlineOff), "Online play is off · Sent");
}

#[test]
fn equal_scores_share_a_place() {
    let standing = |(wins, draws, losses)| Standing { wins, draws, losses, ..Standing::default() };
    assert_eq!(summary::ranks(&[(2, 0, 0), (1, 2, 3), (1, 0, 0)].map(standing)), [1, 1, 3].map(Some));
    assert_eq!(summary::ranks(&[(0, 0, 0), (0, 0, 1)].map(standing)), [None, None]);
}
