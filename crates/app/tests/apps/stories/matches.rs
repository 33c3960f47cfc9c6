//! Matches nearby and series of games, from the lobby to the rematch.

use uttt_api::Delivery;
use uttt_api::{Action, Alert, Code, GameId, GameOptions, LinkStatus, OfferKind, Progress, Request, Shelf};
use uttt_rules::Settings;

use super::{ANN, BO, CY, Story, named, settings};

#[test]
fn apps_on_their_main_screens_deliver_and_one_with_no_match_opens_no_socket() {
    let (mut story, game) = Story::with_match();
    story.clicks(ANN, "44");
    story.world.kill(ANN);
    story.clicks(BO, "40");
    assert_eq!(story.shelf(BO, Shelf::Playing), [Progress::TheirMove { seat: 0 }]);
    assert_eq!(story.front_end(BO).cards[&game].status.delivery, Some(Delivery::Saved));
    story.ignore_challenges(BO);
    [BO, ANN, CY].into_iter().for_each(|who| story.launch(who));
    assert_eq!((story.inbox(ANN), story.inbox(BO)), (vec![Progress::YourMove], vec![]));
    assert!(story.world.phones[CY].plan.is_none());

    story.open(ANN, &game);
    story.acts(ANN, Action::Resign);
    assert_eq!(story.inbox(BO), [Progress::Ended]);
    story.launch(BO);
    assert!(story.world.phones[BO].plan.is_none() && story.inbox(BO) == [Progress::Ended]);
    story.open(BO, &game);
    assert_eq!(story.inbox(BO), []);
}

#[test]
fn a_paused_app_is_alerted_about_a_match_that_is_not_open() {
    let (mut story, _) = Story::with_match();
    story.does(BO, Request::Close);
    story.does(BO, Request::Pause);
    story.clicks(ANN, "44");
    story.acts(ANN, Action::Resign);
    assert_eq!(story.front_end(BO).alerts, [Alert::YourMove, Alert::GameOver]);
}

#[test]
fn an_offer_that_is_declined_or_lapses_is_said_even_after_a_restart() {
    let (mut story, game) = Story::with_match();
    story.acts(BO, Action::Offer { kind: OfferKind::Draw });
    story.world.kill(BO);
    assert_eq!(story.inbox(ANN), [Progress::Offer { kind: OfferKind::Draw, by: 1 }]);
    story.acts(ANN, Action::Decline);
    story.launch(BO);
    story.open(BO, &game);
    let declined_by = |story: &Story| story.game(BO).table.last_offer.map(|offer| offer.declined_by);
    assert_eq!(declined_by(&story), Some(Some(0)));
    story.acts(BO, Action::Offer { kind: OfferKind::Draw });
    story.clicks(ANN, "44");
    assert_eq!(declined_by(&story), Some(None));
    story.clicks(BO, "40");
    assert_eq!(declined_by(&story), None);
}

#[test]
fn an_action_that_was_overtaken_off_screen_is_told_when_the_match_is_opened() {
    let (mut story, game) = Story::with_match();
    story.acts(ANN, Action::Offer { kind: OfferKind::Draw });
    story.world.kill(ANN);
    story.acts(BO, Action::Accept);
    story.world.kill(BO);
    story.launch(ANN);
    story.open(ANN, &game);
    story.clicks(ANN, "44");
    story.launch(BO);
    story.launch(BO);
    assert_eq!(story.ask(BO, Request::Open { game: game.clone() }), [Code::Overtaken]);
    story.open(BO, &game);
}

#[test]
fn a_join_that_was_left_never_sits() {
    let mut story = Story::new();
    story.does(ANN, Request::host(Settings::default()));
    story.world.kill(ANN);
    story.join(BO, false);
    story.does(BO, Request::Abandon);
    story.launch(ANN);
    story.does(BO, Request::Browse { on: true });
    story.does(BO, Request::inspect(story.world.referee.invites[0].clone()));
    story.wait(5);
    assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::Lobby]);
    assert_eq!(story.shelf(BO, Shelf::Finished), [Progress::NeverBegan]);
}

/// Bo asks for a seat, and the network fails once `has_got_far_enough`. He gives up, and comes back only to watch.
fn watching_after_an_unanswered_join(has_got_far_enough: fn(&Story) -> bool) -> Story {
    let mut story = Story::with_join_under_way();
    while !has_got_far_enough(&story) {
        let message = story.world.in_flight.pop_front().unwrap();
        story.world.deliver(message).unwrap();
    }
    story.world.partition_everyone();
    story.does(BO, Request::Abandon);
    story.does(BO, Request::Join { game: story.game(ANN).id.clone(), watch: true });
    story.world.partitions.clear();
    story.wait(5);
    story
}

#[test]
fn coming_to_watch_does_not_renew_a_request_for_a_seat_that_was_withdrawn() {
    let has_signed =
        |story: &Story| story.world.phones[BO].disk.state().rows.values().any(|row| row.pending.is_some());
    let mut story = watching_after_an_unanswered_join(has_signed);
    assert!(!story.game(ANN).table.has_started());
    assert_eq!(story.shelf(BO, Shelf::Playing), [Progress::Watching]);
}

#[test]
fn a_watcher_whose_earlier_request_for_a_seat_was_granted_is_a_player() {
    let mut story = watching_after_an_unanswered_join(|story| story.game(ANN).table.has_started());
    story.clicks(ANN, "44");
    assert_eq!(story.inbox(BO), [Progress::YourMove]);
    story.clicks(BO, "40");
    assert_eq!(story.game(ANN).state.moves(), 2);
}

#[test]
fn a_lobby_that_a_guest_leaves_has_no_result_for_anyone() {
    let mut story = Story::new();
    story.seat_bo(r#"{"players": 3}"#);
    story.does(BO, Request::Abandon);
    let table = &story.game(ANN).table;
    assert_eq!((table.outcome, table.draws, story.stopped_by(ANN)), (None, 0, Some(Code::LobbyClosed)));
    assert_eq!(table.stopped_by().unwrap().values["seat"], "1");
    assert_eq!(story.shelf(BO, Shelf::Finished), [Progress::NeverBegan]);
}

#[test]
fn an_ending_is_delivered_after_its_game_is_deleted_and_then_the_game_goes() {
    for (leaver, other) in [(ANN, BO), (BO, ANN)] {
        let (mut story, game) = Story::with_match();
        story.world.kill(other);
        story.does(leaver, Request::Abandon);
        story.does(leaver, Request::Delete { game: game.clone() });
        story.does(leaver, Request::Restore { game: game.clone() });
        assert_eq!(story.shelf(leaver, Shelf::Finished), [Progress::Ended]);
        assert_eq!(story.front_end(leaver).cards[&game].status.delivery, Some(Delivery::Saved));
        story.does(leaver, Request::Delete { game: game.clone() });
        assert_eq!(story.list(leaver), []);
        assert_eq!(story.ask(leaver, Request::Open { game }), [Code::NoSuchGame]);
        story.launch(leaver);
        story.launch(other);
        assert_eq!((story.inbox(other), story.games_saved(leaver)), (vec![Progress::Ended], 0));
    }
}

#[test]
fn a_rematch_is_offered_and_accepted_across_restarts_and_the_old_game_leads_to_it() {
    let (mut story, first) = Story::with_match();
    story.acts(ANN, Action::Resign);
    story.acts(ANN, Action::Offer { kind: OfferKind::Rematch });
    [ANN, BO].into_iter().for_each(|who| story.launch(who));
    assert_eq!(story.inbox(BO), [Progress::Offer { kind: OfferKind::Rematch, by: 0 }]);
    story.open(BO, &first);
    story.acts(BO, Action::Accept);
    let second = story.game(BO).id.clone();
    assert!(second != first && story.game(BO).table.seats[1].wins == 1);
    story.open(ANN, &first);
    story.acts(ANN, Action::Offer { kind: OfferKind::Rematch });
    assert_eq!(story.game(ANN).id, second);
}

#[test]
fn play_again_from_an_old_result_goes_on_with_the_series() {
    let mut story = Story::new();
    story.does(ANN, Request::local(settings(r#"{"depth": 1}"#)));
    let first = story.game(ANN).id.clone();
    for (games, wins) in [(2, [1, 0]), (3, [1, 1])] {
        story.clicks(ANN, "0 3 1 4 2");
        for _ in 0..2 {
            story.launch(ANN);
            story.open(ANN, &first);
            story.does(ANN, Request::PlayAgain);
            let seats = &story.game(ANN).table.seats;
            assert_eq!((story.games_saved(ANN), [seats[0].wins, seats[1].wins]), (games, wins));
        }
    }
}

#[test]
fn a_game_moved_to_the_network_stays_until_someone_sits_and_keeps_its_names() {
    let mut story = Story::new();
    let names = vec!["Ann".into(), "Bo".into()];
    story.does(ANN, Request::NewLocal { options: GameOptions::default(), names, replaces_blank: false });
    story.clicks(ANN, "44");
    let original = story.game(ANN).id.clone();
    story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
    assert_eq!(story.continues(ANN), Some(original.clone()));
    story.does(ANN, Request::Abandon);
    assert_eq!(story.game(ANN).id, original);

    story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
    story.join(BO, false);
    let names: Vec<_> = story.game(BO).table.seats.iter().map(|seat| seat.name.as_str()).collect();
    assert_eq!(names, ["Ann", "Bo"]);
    assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::TheirMove { seat: 1 }]);
}

#[test]
fn someone_who_was_declined_can_ask_again_and_a_request_shows_on_the_main_screen() {
    let mut story = Story::new();
    story.does(ANN, Request::host(Settings::default()));
    let game = story.game(ANN).id.clone();
    story.does(BO, named("Bo"));
    story.does(BO, Request::Browse { on: true });
    for accept in [false, true] {
        story.does(BO, Request::Join { game: game.clone(), watch: false });
        story.does(ANN, Request::Close);
        assert_eq!(story.inbox(ANN), [Progress::JoinRequest { name: "Bo".into(), watch: false }]);
        story.open(ANN, &game);
        story.does(ANN, Request::Admit { peer: story.world.phones[BO].key.to_string(), accept });
        assert_eq!(story.stopped_by(BO), (!accept).then_some(Code::Declined));
    }
    assert!(story.game(BO).table.has_started());
}

#[test]
fn a_watched_match_is_being_played_until_it_ends_or_the_watcher_stops() {
    let (mut story, game) = Story::with_match();
    story.join(CY, true);
    assert_eq!(story.shelf(CY, Shelf::Playing), [Progress::Watching]);
    story.does(CY, Request::Abandon);
    assert_eq!((story.list(CY), story.game(ANN).table.network.as_ref().unwrap().spectators), (vec![], 0));
    story.does(CY, Request::Join { game, watch: true });
    story.does(CY, Request::Close);
    story.acts(ANN, Action::Resign);
    assert_eq!(story.shelf(CY, Shelf::Finished), [Progress::Ended]);
}

#[test]
fn a_hundred_and_fifty_matches_all_sync_in_turn() {
    let mut story = Story::new();
    let games: Vec<GameId> = (0..150).map(|_| story.seat_bo("{}")).collect();
    story.world.kill(BO);
    for game in &games {
        story.open(ANN, game);
        story.clicks(ANN, "44");
    }
    [ANN, BO].into_iter().for_each(|who| story.launch(who));
    story.wait(60);
    assert_eq!(story.inbox(BO), vec![Progress::YourMove; 150]);
}

#[test]
fn a_new_name_reaches_the_other_side_of_a_loaded_match() {
    let (mut story, _) = Story::with_match();
    for (who, other, name) in [(ANN, BO, "Ann"), (BO, ANN, "Bo")] {
        let game = story.game(who).id.clone();
        story.does(who, Request::Close);
        story.does(who, named(name));
        story.wait(1);
        assert_eq!(story.game(other).table.seats[who].name, name);
        story.open(who, &game);
        assert_eq!(story.game(who).table.network.as_ref().unwrap().link, LinkStatus::Connected);
    }
}
