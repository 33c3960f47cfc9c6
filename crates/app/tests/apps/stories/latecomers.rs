//! Someone who asks for a seat that is gone is told why, wherever they are looking.

use uttt_api::{Code, GameId, GameOptions, Progress, Request, Shelf, TurnedAway};

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, host_online, one_board},
    settings,
};
use crate::world::pair;

const CASES: [(TurnedAway, Code); 2] =
    [(TurnedAway::TableFull, Code::TableFull), (TurnedAway::LobbyClosed, Code::LobbyClosed)];

/// Cy asks for a seat while Ann is away, and closes his app. She then seats Bo, or cancels.
fn too_late(is_by_post: bool, reason: TurnedAway) -> (Story, GameId) {
    let mut story = if is_by_post { far_apart() } else { Story::new() };
    story.does(ANN, Request::Host { options: one_board(), seat: 0, online: is_by_post, opponent: None });
    let game = story.game(ANN).id.clone();
    story.world.close(ANN).unwrap();
    if reason == TurnedAway::TableFull {
        story.join(BO, false);
    }
    story.join(CY, false);
    story.world.close(CY).unwrap();
    if reason == TurnedAway::LobbyClosed {
        // Or Ann would seat him as she opens the app.
        story.world.mailboxes.wipe_all();
    }
    story.launch(ANN);
    story.open(ANN, &game);
    if reason == TurnedAway::LobbyClosed {
        story.does(ANN, Request::Abandon);
    }
    story.wait(30);
    (story, game)
}

#[test]
fn off_screen_the_reason_waits_on_a_card_until_it_is_seen() {
    for is_by_post in [false, true] {
        for (reason, code) in CASES {
            let (mut story, game) = too_late(is_by_post, reason);
            let card = [Progress::TurnedAway { reason }];
            for _ in 0..2 {
                story.launch(CY);
                story.wait(5);
                assert_eq!(story.inbox(CY), card, "by post: {is_by_post}");
                assert_eq!(story.continues(CY), None);
            }
            story.open(CY, &game);
            assert_eq!(story.stopped_by(CY), Some(code));
            assert!(story.game(CY).table.was_turned_away());
            story.launch(CY);
            assert_eq!((story.inbox(CY), story.shelf(CY, Shelf::Finished)), (vec![], card.to_vec()));
        }
    }
}

#[test]
fn on_screen_the_page_gives_the_reason_and_still_does_after_a_restart() {
    for is_by_post in [false, true] {
        for (reason, code) in CASES {
            let (mut story, game) = too_late(is_by_post, reason);
            story.world.launch(CY).unwrap();
            story.world.ask(CY, Request::Open { game: game.clone() }).unwrap();
            story.wait(5);
            assert_eq!((story.stopped_by(CY), story.inbox(CY)), (Some(code), vec![]));
            story.world.kill(ANN);
            story.launch(CY);
            story.open(CY, &game);
            assert_eq!(story.stopped_by(CY), Some(code));
        }
    }
}

#[test]
fn the_second_to_ask_by_post_is_not_shown_the_firsts_game_and_gets_the_seat_if_they_withdraw() {
    let mut story = far_apart();
    story.does(ANN, host_online(one_board(), None));
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.join(CY, false);
    story.wait(30);
    let table = &story.game(CY).table;
    assert!(!table.has_started() && table.network.as_ref().unwrap().is_queued);
    assert_eq!(story.shelf(CY, Shelf::Playing), [Progress::Lobby]);
    story.does(BO, Request::Abandon);
    story.wait(30);
    story.launch(ANN);
    story.wait(30);
    assert_eq!(story.game(CY).table.my_seat(), Some(1));
}

#[test]
fn a_host_whose_guest_is_linked_still_posts_that_the_table_is_full() {
    let mut story = far_apart();
    story.world.partitions.remove(&pair(ANN, BO));
    story.does(ANN, host_online(one_board(), None));
    story.join(BO, false);
    story.wait(30);
    story.join(CY, false);
    story.wait(30);
    assert_eq!(story.stopped_by(CY), Some(Code::TableFull));
}

#[test]
fn someone_whose_goodbye_is_undelivered_cannot_drop_it_by_watching() {
    let mut story = far_apart();
    story.does(ANN, host_online(one_board(), None));
    let game = story.game(ANN).id.clone();
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.does(BO, Request::Abandon);
    assert_eq!(story.ask(BO, Request::Join { game, watch: true }), [Code::CannotWatch]);
}

#[test]
fn someone_who_asks_again_is_seated_though_the_mailboxes_have_lost_their_goodbye() {
    let mut story = far_apart();
    story.does(ANN, host_online(one_board(), None));
    let game = story.game(ANN).id.clone();
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    let with_first_request = story.world.mailboxes.all[0].latest.clone();
    story.does(BO, Request::Abandon);
    story.wait(30);
    story.launch(ANN);
    story.wait(30);
    story.world.close(BO).unwrap();
    story.world.mailboxes.all.iter_mut().for_each(|mailbox| mailbox.latest = with_first_request.clone());
    story.launch(BO);
    story.does(BO, Request::Join { game, watch: false });
    story.wait(30);
    assert_eq!(story.game(BO).table.my_seat(), Some(1));
    assert_eq!(story.inbox(ANN), [Progress::YourMove]);
}

#[test]
fn someone_who_leaves_a_lobby_that_only_seems_closed_is_not_seated_in_it() {
    let mut story = far_apart();
    story
        .does(ANN, host_online(GameOptions { settings: settings(r#"{"players": 4}"#), ..one_board() }, None));
    let game = story.game(ANN).id.clone();
    story.join(BO, false);
    story.wait(30);
    story.world.close(ANN).unwrap();
    story.join(CY, false);
    story.wait(30);
    story.does(BO, Request::Abandon);
    story.wait(30);
    assert_eq!(story.stopped_by(CY), Some(Code::LobbyClosed));
    story.does(CY, Request::Abandon);
    story.wait(30);
    story.launch(ANN);
    story.wait(30);
    story.open(ANN, &game);
    assert_eq!(story.game(ANN).table.seats.iter().filter(|seat| seat.taken).count(), 2);
}
