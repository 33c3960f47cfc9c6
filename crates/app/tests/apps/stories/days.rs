//! Days for each move.

use std::time::Duration;

use uttt_api::{Action, Code, GameOptions, Progress, Request, Shelf};
use uttt_rules::Owner;

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, host_online, visit},
    clocks::{outcome, timed},
    equal_guests::set_mailboxes,
    host, local, settings,
};
use crate::fakes::mailboxes::Behaviour;

const HOUR: u64 = 60 * 60;
const DAY: i64 = 24 * 60 * 60;

/// Three days a move, by post. `waiter` has just moved, and both apps are closed.
fn waiting(waiter: usize, mut story: Story) -> Story {
    story.does(ANN, host_online(timed("3d"), None));
    story.world.close(ANN).unwrap();
    story.join(BO, false);
    story.world.close(BO).unwrap();
    visit(&mut story, ANN, "44");
    if waiter == BO {
        visit(&mut story, BO, "40");
    }
    story
}

fn opens_after(story: &mut Story, hours: u64, who: usize) {
    (0..3).for_each(|anyone| story.world.close(anyone).unwrap());
    story.world.wait(Duration::from_secs(hours * HOUR)).unwrap();
    story.launch(who);
    story.wait(2);
    story.ask(who, Request::Continue { or_latest: true });
    story.wait(2);
}

fn hours_left(story: &Story, who: usize) -> u32 {
    let clocks = story.front_end(who).clocks().unwrap();
    clocks.left_ms[usize::from(clocks.running.unwrap())].div_ceil(HOUR as u32 * 1000)
}

fn any_click(story: &Story, who: usize) -> Action {
    Action::Click { tile_id: story.game(who).state.legal_clicks()[0] }
}

/// The mailbox that tells the date is gone.
fn with_no_date() -> Story {
    let mut story = far_apart();
    story.world.mailboxes.all[0].behaviour = Behaviour::Dead;
    story
}

#[test]
fn a_turn_runs_from_its_posting_on_both_phones_and_is_claimed_only_after_its_days() {
    for (waiter, late) in [(ANN, BO), (BO, ANN)] {
        let mut story = waiting(waiter, far_apart());
        opens_after(&mut story, 50, late);
        assert_eq!(hours_left(&story, late), 22);
        assert!(story.game(late).table.status.due.unwrap().is_near);
        opens_after(&mut story, 21, waiter);
        assert_eq!(hours_left(&story, waiter), 1);
        assert_eq!(story.tries(waiter, Action::Claim), [Code::TooEarlyToClaim]);

        // Nobody loses by themselves.
        opens_after(&mut story, 2, late);
        assert_eq!((hours_left(&story, late), outcome(&story, late)), (0, None));
        opens_after(&mut story, 1, waiter);
        assert_eq!(story.inbox(waiter), [Progress::CanClaim { seat: late as u8 }]);
        story.acts(waiter, Action::Claim);
        opens_after(&mut story, 1, late);
        assert_eq!(outcome(&story, late).unwrap().winner, Owner::Player(waiter as u8));
    }
}

#[test]
fn a_claim_that_is_due_stands_against_someone_who_never_looked() {
    for has_date in [true, false] {
        for (waiter, late) in [(ANN, BO), (BO, ANN)] {
            let mut story = waiting(BO, if has_date { far_apart() } else { with_no_date() });
            if waiter == ANN {
                visit(&mut story, ANN, "04");
            }
            opens_after(&mut story, 200, waiter);
            story.acts(waiter, Action::Claim);
            opens_after(&mut story, 1, late);
            assert_eq!(outcome(&story, late).unwrap().winner, Owner::Player(waiter as u8));
        }
    }
}

#[test]
fn a_failed_claim_is_no_excuse_once_its_player_has_seen_the_game_go_on() {
    let mut story = waiting(BO, with_no_date());
    story.world.phones[BO].clock_error = 10 * DAY;
    opens_after(&mut story, 1, BO);
    story.acts(BO, Action::Claim);
    story.wait(60);
    story.world.phones[BO].clock_error = 0;
    opens_after(&mut story, 1, ANN);
    story.clicks(ANN, "04");
    opens_after(&mut story, 1, BO);
    assert!(story.game(BO).is_my_turn());
    opens_after(&mut story, 100, ANN);
    story.acts(ANN, Action::Claim);
    opens_after(&mut story, 1, BO);
    assert_eq!(outcome(&story, BO).unwrap().winner, Owner::Player(0));
}

#[test]
fn a_move_made_offline_starts_their_days_only_when_it_is_posted() {
    let mut story = waiting(ANN, far_apart());
    opens_after(&mut story, 1, BO);
    set_mailboxes(&mut story, Behaviour::Dead);
    story.clicks(BO, "40");
    opens_after(&mut story, 40, BO);
    assert_eq!(story.game(BO).table.status.due, None);
    set_mailboxes(&mut story, Behaviour::Honest);
    opens_after(&mut story, 1, BO);
    opens_after(&mut story, 2, ANN);
    assert_eq!(hours_left(&story, ANN), 70);
}

#[test]
fn a_late_move_counts_if_it_comes_before_the_claim_and_not_if_it_comes_after() {
    for ((waiter, late), is_before) in
        [(ANN, BO), (BO, ANN)].into_iter().flat_map(|pair| [(pair, true), (pair, false)])
    {
        let mut story = waiting(waiter, far_apart());
        opens_after(&mut story, 1, late);
        if !is_before {
            opens_after(&mut story, 100, waiter);
            story.acts(waiter, Action::Claim);
            story.world.close(waiter).unwrap();
            set_mailboxes(&mut story, Behaviour::Dead);
        }
        opens_after(&mut story, 100, late);
        story.acts(late, any_click(&story, late));
        story.wait(2);
        set_mailboxes(&mut story, Behaviour::Honest);
        for who in [late, waiter] {
            opens_after(&mut story, 1, who);
            assert_eq!(outcome(&story, who).is_none(), is_before, "{waiter}, {who}");
        }
    }
}

#[test]
fn with_the_mailboxes_date_a_wrong_one_changes_nothing() {
    let mut story = waiting(ANN, far_apart());
    story.world.phones[ANN].clock_error = 30 * DAY;
    story.world.phones[BO].clock_error = -30 * DAY;
    for (who, hours) in [(ANN, 71), (BO, 70)] {
        opens_after(&mut story, 1, who);
        assert_eq!(hours_left(&story, who), hours);
    }
}

#[test]
fn without_it_a_claim_made_by_a_wrong_date_does_not_stand() {
    for (waiter, honest) in [(ANN, BO), (BO, ANN)] {
        let mut story = waiting(waiter, with_no_date());
        story.world.phones[waiter].clock_error = 10 * DAY;
        opens_after(&mut story, 1, waiter);
        story.acts(waiter, Action::Claim);
        story.wait(60);
        opens_after(&mut story, 1, honest);
        assert!(story.game(honest).is_my_turn());
        assert_eq!(hours_left(&story, honest), 72);
        opens_after(&mut story, 1, waiter);
        assert_eq!((outcome(&story, waiter), hours_left(&story, waiter)), (None, 72));
    }
}

#[test]
fn days_run_by_link_too_and_among_three() {
    let mut story = Story::new();
    story.does(ANN, host(GameOptions { settings: settings(r#"{"players": 3}"#), ..timed("1d") }));
    [BO, CY].into_iter().for_each(|who| story.join(who, false));
    story.clicks(ANN, "44");
    opens_after(&mut story, 23, CY);
    assert_eq!(story.tries(CY, Action::Claim), [Code::TooEarlyToClaim]);
    opens_after(&mut story, 2, CY);
    story.acts(CY, Action::Claim);
    for who in [ANN, BO] {
        story.launch(who);
        story.ask(who, Request::Continue { or_latest: true });
        assert_eq!(outcome(&story, who).unwrap().loser, Some(1));
    }
}

#[test]
fn the_most_urgent_move_comes_first() {
    let mut story = Story::new();
    let mut games = Vec::new();
    for clock in ["3d", "1d", "7d"] {
        story.does(ANN, host(timed(clock)));
        story.join(BO, false);
        games.push(story.game(ANN).id.clone());
    }
    story.shelf(ANN, Shelf::Playing);
    let expected = [1, 0, 2].map(|index| games[index].clone());
    let inbox: Vec<_> = story.front_end(ANN).inbox.iter().flatten().map(|card| card.id.clone()).collect();
    assert_eq!(inbox, expected);
    assert_eq!(story.front_end(ANN).list.as_ref().unwrap().games, expected);
}

#[test]
fn a_game_on_one_phone_cannot_have_days() {
    assert_eq!(Story::new().ask(ANN, local(timed("3d"))), [Code::DaysOnOnePhone]);
}
