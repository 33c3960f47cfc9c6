//! What a challenger is told, and what becomes of a second challenge between the same two.

use serde_json::json;
use uttt_api::{Action, Delivery, GameId, GameOptions, Progress, Request, Shelf};
use uttt_protocol::Identity;
use uttt_store::Storage;

use super::{
    ANN, BO, CY, Story,
    by_post::{one_board, played_once},
};
use crate::world::prefer;

/// Ann and Bo have played, and both apps are open.
fn acquaintances(is_by_post: bool) -> Story {
    if is_by_post {
        let mut story = played_once();
        [ANN, BO].into_iter().for_each(|who| story.launch(who));
        return story;
    }
    let (mut story, _) = Story::with_match();
    story.acts(BO, Action::Resign);
    [ANN, BO].into_iter().for_each(|who| story.does(who, Request::Close));
    story
}

fn id_of(story: &Story, who: usize) -> String {
    story.world.phones[who].key.to_string()
}

fn challenge(story: &mut Story, from: usize, to: usize, options: GameOptions) -> GameId {
    let online = story.world.phones[from].has_mailboxes;
    story.does(from, Request::Host { options, seat: 0, online, opponent: Some(id_of(story, to)) });
    story.game(from).id.clone()
}

fn delivery(story: &Story, who: usize) -> Delivery {
    story.game(who).table.network.as_ref().unwrap().challenge.as_ref().unwrap().delivery
}

fn shown_to(story: &Story, who: usize) -> Option<GameId> {
    story.front_end(who).people.iter().find_map(|person| Some(person.challenge.as_ref()?.game.clone()))
}

#[test]
fn a_challenge_is_received_only_once_the_other_app_shows_it_and_that_outlasts_a_restart() {
    for (is_by_post, unconfirmed) in [(false, Delivery::Saved), (true, Delivery::Posted)] {
        let mut story = acquaintances(is_by_post);
        story.world.kill(BO);
        let game = challenge(&mut story, ANN, BO, one_board());
        story.wait(60);
        assert_eq!(delivery(&story, ANN), unconfirmed);
        story.launch(BO);
        story.wait(30);
        assert_eq!((shown_to(&story, BO), delivery(&story, ANN)), (Some(game.clone()), Delivery::Received));
        story.world.kill(BO);
        story.launch(ANN);
        story.open(ANN, &game);
        assert_eq!(delivery(&story, ANN), Delivery::Received);
    }
}

#[test]
fn a_challenge_that_the_other_app_does_not_show_is_never_called_received() {
    let ann = id_of(&Story::new(), ANN);
    let ways_to_miss_it = [
        Request::Forget { person: ann.clone() },
        Request::Block { person: ann, blocked: true },
        prefer(json!({ "ignoreChallenges": true })),
    ];
    for request in ways_to_miss_it {
        for (is_by_post, unconfirmed) in [(false, Delivery::Saved), (true, Delivery::Posted)] {
            let mut story = acquaintances(is_by_post);
            story.does(BO, request.clone());
            challenge(&mut story, ANN, BO, one_board());
            story.wait(60);
            assert_eq!((shown_to(&story, BO), delivery(&story, ANN)), (None, unconfirmed), "{request:?}");
        }
    }

    let mut story = acquaintances(true);
    story.does(BO, prefer(json!({ "online": { "withdrawn": true } })));
    challenge(&mut story, ANN, BO, one_board());
    story.wait(60);
    assert_eq!((shown_to(&story, BO), delivery(&story, ANN)), (None, Delivery::Posted));
}

#[test]
fn an_opponent_is_still_known_after_two_hundred_others() {
    let mut story = acquaintances(false);
    story.world.kill(BO);
    let disk = &mut story.world.phones[BO].disk;
    let known: Vec<serde_json::Value> =
        serde_json::from_slice(&disk.preference("people").unwrap().unwrap()).unwrap();
    let others = (10..210).map(|seed| json!({ "key": Identity::from_seed([seed; 32]).key() }));
    disk.set_preference("people", &serde_json::to_vec(&others.chain(known).collect::<Vec<_>>()).unwrap())
        .unwrap();
    story.launch(BO);
    story.does(CY, Request::host(one_board().settings));
    story.join(BO, false);
    let game = challenge(&mut story, ANN, BO, one_board());
    assert_eq!((story.front_end(BO).people.len(), shown_to(&story, BO)), (202, Some(game)));
}

#[test]
fn a_repeated_challenge_is_the_same_one_and_one_with_other_terms_takes_its_place() {
    for is_by_post in [false, true] {
        let mut story = acquaintances(is_by_post);
        let first = challenge(&mut story, ANN, BO, one_board());
        story.launch(ANN);
        assert_eq!(challenge(&mut story, ANN, BO, one_board()), first);
        let second = challenge(&mut story, ANN, BO, GameOptions::default());
        story.wait(60);
        assert_eq!(shown_to(&story, BO), Some(second));
        assert_eq!(story.shelf(ANN, Shelf::Playing), [Progress::Lobby]);
        assert_eq!(story.shelf(ANN, Shelf::Finished), [Progress::Ended]);
    }
}

fn crossed(is_by_post: bool) -> (Story, usize, usize) {
    let mut story = acquaintances(is_by_post);
    story.world.kill(BO);
    challenge(&mut story, ANN, BO, one_board());
    story.launch(BO);
    challenge(&mut story, BO, ANN, one_board());
    story.wait(60);
    match [ANN, BO].map(|who| shown_to(&story, who).is_some()) {
        [true, false] => (story, ANN, BO),
        [false, true] => (story, BO, ANN),
        shown => panic!("exactly one is asked, but {shown:?}"),
    }
}

#[test]
fn crossed_challenges_become_one_game() {
    for is_by_post in [false, true] {
        let (mut story, asked, other) = crossed(is_by_post);
        let game = shown_to(&story, asked).unwrap();
        story.does(asked, Request::AnswerChallenge { game: game.clone(), accept: true });
        story.wait(60);
        for (who, progress) in [(other, Progress::YourMove), (asked, Progress::TheirMove { seat: 0 })] {
            assert_eq!((&story.game(who).id, shown_to(&story, who)), (&game, None));
            assert_eq!(story.shelf(who, Shelf::Playing), [progress]);
        }
    }
}

#[test]
fn declining_the_one_of_two_crossed_challenges_brings_up_the_other() {
    let (mut story, asked, other) = crossed(true);
    let game = shown_to(&story, asked).unwrap();
    story.does(asked, Request::AnswerChallenge { game, accept: false });
    story.wait(60);
    assert_eq!(shown_to(&story, other), Some(story.game(asked).id.clone()));
}
