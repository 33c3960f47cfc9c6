//! A guest gets what a host gets: one position, with all that they have signed, to go on acting from.

use uttt_api::{Action, Code, Delivery, EndReason, GameOptions, OfferKind, Progress, Request, Shelf};
use uttt_rules::Owner;

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, far_apart, host_online, joined, played_once, visit},
    clocks::outcome,
    settings,
};
use crate::fakes::mailboxes::Behaviour;

const REMATCH: Action = Action::Offer { kind: OfferKind::Rematch };
const DRAW: Action = Action::Offer { kind: OfferKind::Draw };

pub(super) fn set_mailboxes(story: &mut Story, behaviour: Behaviour) {
    for index in 0..story.world.mailboxes.all.len() {
        story.world.mailboxes.all[index].behaviour = behaviour;
        story.world.mailboxes.drop_sockets_of(index);
    }
}

/// Ann has moved, by post. All three apps are closed.
pub(super) fn three_by_post() -> Story {
    let mut story = far_apart();
    story.does(ANN, host_online(GameOptions::from(settings(r#"{"players": 3}"#)), None));
    for who in [BO, CY] {
        story.join(who, false);
        story.world.close(who).unwrap();
    }
    story.clicks(ANN, "44");
    story.world.close(ANN).unwrap();
    story
}

fn acts_in_one_visit(story: &mut Story, who: usize, actions: &[Action]) {
    come_back(story, who);
    actions.iter().for_each(|&action| story.acts(who, action));
    story.world.close(who).unwrap();
}

#[test]
fn a_guests_win_resignation_or_draw_is_a_result_at_once_in_every_list_and_after_a_restart() {
    let win = Action::Click { tile_id: "5".parse().unwrap() };
    for (action, winner) in
        [(win, Owner::Player(1)), (Action::Resign, Owner::Player(0)), (Action::Accept, Owner::Tied)]
    {
        let mut story = joined(far_apart());
        for (who, tile) in [(ANN, "0"), (BO, "3"), (ANN, "1"), (BO, "4"), (ANN, "8")] {
            visit(&mut story, who, tile);
        }
        acts_in_one_visit(&mut story, ANN, &[DRAW]);
        come_back(&mut story, BO);
        story.acts(BO, action);
        for _ in 0..2 {
            assert_eq!(outcome(&story, BO).unwrap().winner, winner);
            assert_eq!(story.shelf(BO, Shelf::Finished), [Progress::Ended]);
            let ann = &story.front_end(BO).people[0];
            assert_eq!(ann.wins + ann.draws + ann.losses, 1);
            come_back(&mut story, BO);
        }
        come_back(&mut story, ANN);
        assert_eq!(story.game(ANN).table.hash, story.game(BO).table.hash);
    }
}

#[test]
fn a_guest_who_abandons_by_post_has_the_loss_in_opponents_at_once() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    come_back(&mut story, BO);
    story.does(BO, Request::Abandon);
    assert_eq!(story.front_end(BO).people[0].losses, 1);
}

#[test]
fn a_guest_has_its_seat_at_once_and_resigns_and_offers_a_rematch_in_one_visit() {
    let mut story = joined(far_apart());
    come_back(&mut story, BO);
    assert_eq!(story.game(BO).table.my_seat(), Some(1));
    assert!(story.game(BO).table.network.as_ref().unwrap().awaits_seat);
    acts_in_one_visit(&mut story, BO, &[Action::Resign, REMATCH]);
    story.launch(ANN);
    assert_eq!(story.inbox(ANN), [Progress::Offer { kind: OfferKind::Rematch, by: 1 }]);
}

#[test]
fn a_guest_moves_first_in_a_rematch_that_it_accepts() {
    let mut story = played_once();
    acts_in_one_visit(&mut story, ANN, &[REMATCH]);
    acts_in_one_visit(&mut story, BO, &[Action::Accept, Action::Click { tile_id: "4".parse().unwrap() }]);
    story.launch(ANN);
    story.wait(2);
    assert_eq!(story.inbox(ANN), [Progress::YourMove]);
}

#[test]
fn a_rematch_whose_offer_was_withdrawn_first_goes_and_its_player_is_told() {
    let (mut story, game) = Story::with_match();
    story.acts(ANN, Action::Resign);
    story.acts(ANN, REMATCH);
    story.world.partition_everyone();
    story.acts(ANN, Action::Decline);
    story.acts(BO, Action::Accept);
    story.clicks(BO, "44");
    story.world.partitions.clear();
    story.wait(5);
    assert_eq!((&story.game(BO).id, story.games_saved(BO)), (&game, 1));
    assert!(story.front_end(BO).problems.contains(&Code::Overtaken));
}

#[test]
fn an_offer_made_offline_follows_the_move_that_was_posted_meanwhile() {
    for (mover, offerer) in [(BO, ANN), (ANN, BO)] {
        let mut story = joined(far_apart());
        visit(&mut story, ANN, "0");
        if mover == ANN {
            visit(&mut story, BO, "3");
        }
        visit(&mut story, mover, "4");
        set_mailboxes(&mut story, Behaviour::Dead);
        come_back(&mut story, offerer);
        story.acts(offerer, DRAW);
        assert_eq!(story.game(offerer).table.status.delivery, Some(Delivery::Saved));
        set_mailboxes(&mut story, Behaviour::Honest);
        come_back(&mut story, offerer);
        assert!(story.game(offerer).is_my_turn() && story.game(offerer).table.offer.is_some());
        assert_eq!(story.front_end(offerer).problems, []);
    }
}

#[test]
fn a_hosts_offline_move_does_not_displace_a_posted_resignation() {
    let mut story = joined(far_apart());
    visit(&mut story, ANN, "0");
    visit(&mut story, BO, "3");
    come_back(&mut story, ANN);
    story.world.close(ANN).unwrap();
    acts_in_one_visit(&mut story, BO, &[Action::Resign]);
    set_mailboxes(&mut story, Behaviour::Dead);
    visit(&mut story, ANN, "1");
    set_mailboxes(&mut story, Behaviour::Honest);
    story.launch(ANN);
    assert_eq!(story.ask(ANN, Request::Continue { or_latest: true }), [Code::Overtaken]);
    assert_eq!(outcome(&story, ANN).unwrap().reason, EndReason::Resignation { seat: 1 });
}

#[test]
fn one_guests_offline_offer_does_not_displace_anothers_posted_move() {
    let mut story = three_by_post();
    come_back(&mut story, CY);
    story.world.close(CY).unwrap();
    visit(&mut story, BO, "40");
    set_mailboxes(&mut story, Behaviour::Dead);
    acts_in_one_visit(&mut story, CY, &[DRAW]);
    set_mailboxes(&mut story, Behaviour::Honest);
    for who in [CY, ANN] {
        come_back(&mut story, who);
        assert_eq!((story.game(who).state.turn(), story.game(who).table.offer.as_ref().unwrap().by), (2, 2));
    }
}

#[test]
fn one_of_three_who_resigns_loses_and_the_others_do_not_draw_in_this_game_or_the_series() {
    let mut story = three_by_post();
    acts_in_one_visit(&mut story, BO, &[Action::Resign]);
    // Cy learns of it from Bo's letter, and keeps that with no mailbox.
    for behaviour in [Behaviour::Honest, Behaviour::Dead] {
        set_mailboxes(&mut story, behaviour);
        come_back(&mut story, CY);
        assert_eq!(outcome(&story, CY).unwrap().loser, Some(1));
    }
    set_mailboxes(&mut story, Behaviour::Honest);
    for who in [ANN, BO, CY] {
        come_back(&mut story, who);
        for (result, count) in
            [(uttt_api::GameResult::Drawn, 0), (uttt_api::GameResult::Lost, usize::from(who == BO))]
        {
            let listed = story.listed(who, |filter| {
                filter.shelf = Shelf::Finished;
                filter.result = Some(result);
            });
            assert_eq!(listed.len(), count);
        }
    }
    for who in [ANN, BO, CY] {
        story.acts(who, REMATCH);
        story.wait(15);
    }
    for who in [ANN, BO, CY] {
        assert_eq!((outcome(&story, who), story.game(who).table.draws), (None, 0));
    }
}
