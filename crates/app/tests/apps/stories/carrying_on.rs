//! Carry on with a new invite. Where Bo has lost his key, Cy's phone stands for his new one.

use uttt_api::{Action, Code, GameOptions, OfferKind, Progress, Request, Shelf};

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, far_apart},
    named, settings,
    stopping::progress,
};

/// More than an invite can hold.
const OPENING: [&str; 10] = ["44", "40", "04", "41", "14", "43", "34", "45", "54", "48"];

fn play_in_turn(story: &mut Story, players: &[usize], tiles: &[&str]) {
    for tile in tiles {
        let who = *players.iter().find(|&&who| story.game(who).is_my_turn()).unwrap();
        story.clicks(who, tile);
        story.wait(15);
    }
}

#[test]
fn a_host_or_a_guest_carries_on_with_the_same_position_marks_score_and_row() {
    for (is_by_post, host) in [(false, ANN), (false, BO), (true, ANN), (true, BO)] {
        let mut story = if is_by_post { far_apart() } else { Story::new() };
        [BO, CY].into_iter().for_each(|who| story.does(who, named("Bo")));
        let options = GameOptions { no_help: true, ..GameOptions::default() };
        story.does(host, Request::Host { options, seat: 1, online: is_by_post, opponent: None });
        story.join(ANN + BO - host, false);
        let rematch = Action::Offer { kind: OfferKind::Rematch };
        for (who, action) in [(BO, Action::Resign), (BO, rematch), (ANN, Action::Accept)] {
            story.wait(15);
            story.acts(who, action);
        }
        story.wait(15);
        play_in_turn(&mut story, &[ANN, BO], &OPENING);
        story.world.kill(BO);

        let old = story.game(ANN).clone();
        story.does(ANN, Request::CarryOn { seat: None });
        story.wait(15);
        story.join(CY, false);
        story.wait(15);
        let mine = old.table.my_seat().unwrap();
        for (who, seat) in [(ANN, mine), (CY, 1 - mine)] {
            let new = story.game(who);
            assert_ne!(new.id, old.id);
            assert_eq!((&new.state, &new.table.options), (&old.state, &old.table.options));
            assert_eq!(new.table.my_seat(), Some(seat));
            assert_eq!(new.table.seats[usize::from(mine)].wins, 1);
        }
        play_in_turn(&mut story, &[ANN, CY], &["84"]);
        story.acts(CY, Action::Resign);
        story.wait(15);

        assert!(
            story.shelf(ANN, Shelf::Finished).contains(&Progress::NoResult { by: mine, carried_on: true })
        );
        story.launch(ANN);
        story.show_results(ANN);
        assert_eq!(story.front_end(ANN).results, [("Bo".to_owned(), 2)]);
        let rows: Vec<_> = story.front_end(ANN).people.iter().map(|row| (row.id.clone(), row.wins)).collect();
        assert_eq!(rows, [(story.world.phones[CY].key.to_string(), 2)]);
    }
}

#[test]
fn it_is_no_escape_from_a_player_who_still_has_their_key() {
    let (mut story, game) = Story::with_match();
    story.does(ANN, Request::CarryOn { seat: None });
    story.wait(3);
    assert_eq!((&story.game(ANN).id, progress(&story, ANN)), (&game, Progress::YourMove));
    assert_eq!(progress(&story, BO), Progress::TheirMove { seat: 0 });
    assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::YourMove]);
}

#[test]
fn a_lobby_that_was_closed_can_be_made_again_and_an_open_one_is_not() {
    let (mut story, game) = Story::with_match();
    story.world.kill(BO);
    assert_eq!(story.ask(ANN, Request::CarryOn { seat: Some(0) }), [Code::BadRequest]);
    let carry_on = |story: &mut Story| {
        story.open(ANN, &game);
        story.does(ANN, Request::CarryOn { seat: None });
        story.game(ANN).id.clone()
    };
    let first = carry_on(&mut story);
    assert_eq!(carry_on(&mut story), first);
    story.does(ANN, Request::Abandon);
    assert_ne!(carry_on(&mut story), first);
    assert_eq!(progress(&story, ANN), Progress::Lobby);
}

#[test]
fn three_players_keep_their_marks_whoever_takes_the_invite_first() {
    const BOS_NEW_PHONE: usize = 3;
    for is_by_post in [false, true] {
        let mut story = Story { world: crate::world::World::new(4, fastrand::Rng::with_seed(0), None) };
        (0..4).for_each(|who| story.launch(who));
        if is_by_post {
            story.world.agree_to_mailboxes().unwrap();
            story.world.partition_everyone();
        }
        let options = settings(r#"{"players": 3}"#).into();
        story.does(ANN, Request::Host { options, seat: 0, online: is_by_post, opponent: None });
        for who in [BO, CY] {
            story.join(who, false);
            story.wait(15);
        }
        play_in_turn(&mut story, &[ANN, BO, CY], &OPENING[..4]);
        story.world.kill(BO);
        story.does(ANN, Request::CarryOn { seat: Some(1) });
        story.wait(15);
        assert_eq!(progress(&story, CY), Progress::NoResult { by: 0, carried_on: true });

        for who in [CY, BOS_NEW_PHONE] {
            story.join(who, false);
            story.wait(30);
        }
        come_back(&mut story, CY);
        let seats = [ANN, BOS_NEW_PHONE, CY].map(|who| story.game(who).table.my_seat());
        assert_eq!(seats, [Some(0), Some(1), Some(2)]);
        play_in_turn(&mut story, &[BOS_NEW_PHONE, CY], &OPENING[4..6]);
        assert_eq!(progress(&story, ANN), Progress::YourMove);
    }
}
