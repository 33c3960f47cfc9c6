//! A game takes its options from the one that it follows, and neither reads nor writes the New game form.

use serde_json::json;
use uttt_api::{Action, Code, GameOptions, OfferKind, Request};

use super::{ANN, BO, Story, against_computer, host, local, settings};
use crate::world::prefer;

const TAKE_BACK: Action = Action::Offer { kind: OfferKind::TakeBack };

#[test]
fn the_next_level_has_no_fair_start_just_because_the_form_has_one() {
    let mut story = Story::new();
    story.does(ANN, prefer(json!({ "fairStart": true })));
    story.does(ANN, local(against_computer(1, settings("{}"))));
    story.beat_computer(|_| ());
    assert_eq!(story.game(ANN).table.next_level, Some(2));
    story.does(ANN, Request::NextLevel);
    assert_eq!(story.game(ANN).table.options, against_computer(2, settings("{}")));
    assert_eq!(story.game(ANN).clicks, []);
}

#[test]
fn starting_a_game_leaves_the_form_as_it_was() {
    let mut story = Story::new();
    let draft = GameOptions::from(settings(r#"{"size": 4, "players": 3}"#));
    story.does(ANN, prefer(json!(draft)));
    for start in [local(against_computer(1, settings("{}"))), host(GameOptions::default())] {
        story.does(ANN, start);
        story.launch(ANN);
        assert_eq!(story.front_end(ANN).draft, draft);
    }
}

#[test]
fn a_game_that_is_finished_on_two_phones_keeps_its_score_and_allows_no_take_back() {
    let mut story = Story::new();
    let clock = Some("3+2".parse().unwrap());
    story.does(ANN, local(GameOptions { no_help: true, clock, ..settings(r#"{"depth": 1}"#).into() }));
    story.clicks(ANN, "0 3 1 4 2");
    story.does(ANN, Request::PlayAgain);
    story.clicks(ANN, "4");
    let options = story.game(ANN).table.options.clone();
    story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
    story.join(BO, false);
    story.clicks(ANN, "0");
    story.clicks(BO, "1");
    for who in [ANN, BO] {
        let table = &story.game(who).table;
        assert_eq!((&table.options, table.seats[0].wins, table.seats[1].wins), (&options, 1, 0));
        assert_eq!(story.tries(who, TAKE_BACK), [Code::NoHelpInGame]);
    }

    story.acts(BO, Action::Resign);
    story.acts(BO, Action::Offer { kind: OfferKind::Rematch });
    story.acts(ANN, Action::Accept);
    story.clicks(ANN, "0");
    story.clicks(BO, "1");
    for who in [ANN, BO] {
        assert_eq!(story.tries(who, TAKE_BACK), [Code::NoHelpInGame]);
    }
}

#[test]
fn moving_a_game_to_two_phones_opens_no_way_to_the_engine() {
    let mut story = Story::new();
    story.does(ANN, local(GameOptions { no_help: true, ..GameOptions::default() }));
    story.clicks(ANN, "44 40");
    let original = story.game(ANN).id.clone();
    let play_from = |game: &str| Request::PlayFrom { game: game.to_owned(), moves: 2, computers: Vec::new() };

    story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
    let closed_lobby = story.game(ANN).id.clone();
    story.does(ANN, Request::Abandon);
    assert_eq!(story.ask(ANN, play_from(&closed_lobby)), [Code::NoHelpInGame]);

    story.does(ANN, Request::MoveToNetwork { seat: 0, online: false });
    story.join(BO, false);
    assert_eq!(story.ask(ANN, play_from(&original)), [Code::NoHelpInMatch]);
    story.acts(BO, Action::Resign);
    story.does(ANN, play_from(&original));
}
