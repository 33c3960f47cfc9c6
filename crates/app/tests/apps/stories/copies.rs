//! One player on an old copy of their phone, or on two phones.

use uttt_api::{Action, Code, GameId, GameOptions, Progress, Request};
use uttt_protocol::{Log, packed};
use uttt_store::Storage;

use super::{
    ANN, BO, CY, Story,
    by_post::{come_back, far_apart, host_online, visit},
};
use crate::{copies::Snapshot, world::pair};

impl Story {
    /// Ann and Bo have the match on screen, and only mailboxes join them.
    fn with_match_by_post() -> (Self, GameId) {
        far_apart().with_online_match()
    }

    fn with_online_match(mut self) -> (Self, GameId) {
        self.does(ANN, host_online(GameOptions::default(), None));
        self.join(BO, false);
        self.wait(12);
        let game = self.game(ANN).id.clone();
        (self, game)
    }

    /// Ann and Bo click by turns, from `first`.
    fn alternate(&mut self, first: usize, tiles: &str) {
        for (turn, tile) in tiles.split(' ').enumerate() {
            self.clicks((first + turn) % 2, tile);
            self.wait(2);
        }
    }

    fn put_back(&mut self, who: usize, snapshot: &Snapshot, game: &str) {
        self.world.put_back(who, snapshot).unwrap();
        self.open(who, game);
        self.wait(2);
    }

    fn progress(&self, who: usize) -> Progress {
        self.game(who).table.status.progress.clone()
    }

    fn tries_click(&mut self, who: usize, tile: &str) -> Vec<Code> {
        self.tries(who, Action::Click { tile_id: tile.parse().unwrap() })
    }

    #[track_caller]
    fn assert_level(&self, players: [usize; 2], moves: u32) {
        for who in players {
            assert_eq!((self.game(who).state.moves(), self.stopped_by(who)), (moves, None));
        }
        assert_eq!(self.game(players[0]).table.hash, self.game(players[1]).table.hash);
    }
}

#[test]
fn an_old_copy_of_either_player_offers_no_move_until_the_mail_has_brought_it_level() {
    for (who, other) in [(ANN, BO), (BO, ANN)] {
        let (mut story, game) = Story::with_match_by_post();
        story.alternate(ANN, if who == ANN { "44 40" } else { "44" });
        let old = story.world.snapshot(who);
        story.alternate(who, if who == ANN { "04 48 84 41" } else { "40 04 48 84 41" });
        story.world.close(other).unwrap();
        story.world.close(who).unwrap();

        story.put_back(who, &old, &game);
        assert_eq!(story.progress(who), Progress::CatchingUp);
        assert!(!story.game(who).is_my_turn());
        assert_eq!(story.tries_click(who, if who == ANN { "00" } else { "43" }), [Code::CatchingUp]);
        story.world.close(who).unwrap();

        come_back(&mut story, other);
        come_back(&mut story, who);
        story.assert_level([ANN, BO], 6);
        story.alternate(ANN, "14 42");
        story.assert_level([ANN, BO], 8);
    }
}

#[test]
fn a_move_that_only_the_mailboxes_have_is_not_asked_for_again() {
    for (who, other, before, last) in [(ANN, BO, "44 40", "04"), (BO, ANN, "44 40 04", "48")] {
        let (mut story, game) = Story::with_match_by_post();
        story.alternate(ANN, before);
        story.world.close(other).unwrap();
        let old = story.world.snapshot(who);
        story.clicks(who, last);
        story.world.close(who).unwrap();

        story.put_back(who, &old, &game);
        assert_eq!(story.game(who).clicks.last().unwrap().to_string(), last);
        assert!(matches!(story.progress(who), Progress::TheirMove { .. }));
    }
}

#[test]
fn the_mail_tells_an_old_copy_of_moves_that_went_by_link() {
    let mut story = Story::new();
    story.world.agree_to_mailboxes().unwrap();
    let (mut story, game) = story.with_online_match();
    let old = story.world.snapshot(ANN);
    story.alternate(ANN, "44 40 04 48");
    story.world.kill(ANN);
    story.wait(0);
    story.world.close(BO).unwrap();

    story.world.put_back_unnoticed(ANN, &old).unwrap();
    story.open(ANN, &game);
    story.wait(2);
    assert_eq!(story.progress(ANN), Progress::CatchingUp);
}

#[test]
fn a_move_made_on_an_old_copy_with_no_link_gives_way_to_what_was_played() {
    let (mut story, game) = Story::with_match();
    let old = story.world.snapshot(ANN);
    story.alternate(ANN, "44 40");
    story.world.partition_everyone();
    story.put_back(ANN, &old, &game);
    story.clicks(ANN, "00");

    story.world.partitions.clear();
    story.wait(3);
    assert_eq!(story.ask(ANN, Request::Ping), [Code::Overtaken]);
    story.assert_level([ANN, BO], 2);
}

#[test]
fn the_phone_restored_last_takes_over_until_the_other_takes_the_seats_back() {
    for (who, other) in [(ANN, BO), (BO, ANN)] {
        let (mut story, game) = Story::with_match_by_post();
        story.alternate(ANN, if who == ANN { "44 40" } else { "44" });
        let moves = story.game(who).state.moves();
        let tiles = if who == ANN { ["04", "48", "84"] } else { ["40", "04", "48"] };
        story.put_back(CY, &story.world.snapshot(who), &game);
        story.wait(12);
        assert_eq!(story.stopped_by(who), Some(Code::SeatsMoved));
        assert_eq!(story.tries_click(who, tiles[0]), [Code::MatchStopped]);
        story.launch(who);
        story.open(who, &game);
        assert_eq!(story.stopped_by(who), Some(Code::SeatsMoved));
        story.clicks(CY, tiles[0]);
        story.wait(2);
        story.clicks(other, tiles[1]);
        story.wait(12);

        story.does(who, Request::TakeSeatsBack);
        story.wait(30);
        assert_eq!(story.stopped_by(CY), Some(Code::SeatsMoved));
        story.clicks(who, tiles[2]);
        story.wait(15);
        story.assert_level([who, other], moves + 3);
    }
}

#[test]
fn with_no_mailbox_the_opponent_tells_the_old_phone_before_its_move_can_fork_the_match() {
    let (mut story, game) = Story::with_match();
    let old = story.world.snapshot(ANN);
    story.world.partitions.insert(pair(ANN, BO));
    story.world.cut(ANN, BO);
    story.wait(0);
    story.clicks(ANN, "00");
    story.put_back(CY, &old, &game);
    story.clicks(CY, "44");
    story.world.close(CY).unwrap();

    story.world.partitions.clear();
    story.wait(3);
    assert_eq!(story.stopped_by(ANN), Some(Code::SeatsMoved));
    assert_eq!((story.game(BO).clicks[0].to_string(), story.stopped_by(BO)), ("44".into(), None));
}

/// Ann's whole machine is rolled back after `44 40`, and she plays another move where Bo has `04 48`.
fn forked(is_by_post: bool) -> (Story, GameId) {
    let (mut story, game) = if is_by_post { Story::with_match_by_post() } else { Story::with_match() };
    story.world.referee.copies.may_fork = true;
    story.alternate(ANN, "44 40");
    let old = story.world.snapshot(ANN);
    story.alternate(ANN, "04 48");
    story.world.close(BO).unwrap();
    story.world.close(ANN).unwrap();
    for mailbox in &mut story.world.mailboxes.all {
        mailbox.latest.clear();
    }
    story.world.put_back_unnoticed(ANN, &old).unwrap();
    visit(&mut story, ANN, "00");
    come_back(&mut story, BO);
    come_back(&mut story, ANN);
    story.wait(3);
    (story, game)
}

#[test]
fn a_fork_is_told_to_both_with_the_moves_that_they_share() {
    for is_by_post in [false, true] {
        let (story, _) = forked(is_by_post);
        for who in [ANN, BO] {
            let problem = story.game(who).table.stopped_by().unwrap();
            assert_eq!((problem.code, problem.values["moves"].as_str()), (Code::Forked, "2"));
        }
    }
}

#[test]
fn either_player_carries_a_fork_on_from_the_last_position_that_they_share() {
    for is_by_post in [false, true] {
        for (who, other) in [(ANN, BO), (BO, ANN)] {
            let (mut story, old) = forked(is_by_post);
            story.does(who, Request::CarryOn { seat: None });
            story.wait(15);
            let challenge =
                story.front_end(other).people[0].challenge.clone().expect("it comes as a challenge");
            story.does(other, Request::AnswerChallenge { game: challenge.game, accept: true });
            story.wait(15);
            assert_ne!(story.game(who).id, old);
            story.assert_level([ANN, BO], 2);
            story.alternate(ANN, "08 80");
            story.wait(15);
            story.assert_level([ANN, BO], 4);
            for player in [ANN, BO] {
                assert_eq!(story.shelf(player, uttt_api::Shelf::Finished), [Progress::PutAside]);
            }
        }
    }
}

/// Both click at random, until the game ends.
fn play_out(story: &mut Story) {
    while story.game(ANN).table.outcome.is_none() {
        let who = usize::from(story.game(ANN).state.turn());
        let legal = story.game(who).state.legal_clicks();
        let tile_id = story.world.rng.choice(legal).unwrap();
        story.acts(who, Action::Click { tile_id });
        story.wait(2);
    }
    story.wait(15);
}

#[test]
fn an_old_copy_learns_how_a_match_ended_though_its_signatures_are_gone() {
    for is_by_post in [false, true] {
        for (who, other) in [(ANN, BO), (BO, ANN)] {
            let (mut story, game) =
                if is_by_post { Story::with_match_by_post() } else { Story::with_match() };
            story.alternate(ANN, "44 40");
            let old = story.world.snapshot(who);
            play_out(&mut story);
            let end = story.game(who).clone();
            story.launch(other);
            if is_by_post {
                story.world.close(other).unwrap();
            } else {
                story.open(other, &game);
            }

            story.put_back(who, &old, &game);
            story.launch(who);
            story.open(who, &game);
            let caught_up = story.game(who);
            assert_eq!((&caught_up.clicks, &caught_up.table.hash), (&end.clicks, &end.table.hash));
            assert_eq!(caught_up.table.outcome, end.table.outcome);
        }
    }
}

#[test]
fn a_finished_match_keeps_only_its_last_signatures_and_can_still_lead_to_a_rematch() {
    let (mut story, game) = Story::with_match();
    play_out(&mut story);
    for who in [ANN, BO] {
        let saved = story.world.phones[who].disk.clone().game(&game).unwrap().unwrap();
        let [piece] = &saved.entries[..] else { panic!("it is not packed") };
        let log: Log = packed::unpack(serde_json::from_slice(&saved.row.header).unwrap(), piece).unwrap();
        assert!(log.seq() > 30 && log.seq() - log.unsigned_until() == 3 && piece.len() < 700);
        story.launch(who);
        story.open(who, &game);
    }
    story.wait(3);
    for who in [ANN, BO] {
        story.acts(who, Action::Offer { kind: uttt_api::OfferKind::Rematch });
    }
    story.alternate(BO, "44 40");
    story.assert_level([ANN, BO], 2);
}

#[test]
fn an_old_phone_that_is_still_linked_stands_down_at_once() {
    let (mut story, game) = Story::with_match();
    story.alternate(ANN, "44 40");
    let file = story.back_up(ANN);
    story.restore(CY, &file);
    story.open(CY, &game);
    story.wait(3);
    assert_eq!(story.stopped_by(ANN), Some(Code::SeatsMoved));
    assert_eq!(story.ask(ANN, Request::host(Default::default())), [Code::SeatsMoved]);
    assert_eq!(story.games_saved(ANN), 1);
    story.clicks(CY, "04");
    story.wait(12);
    story.assert_level([CY, BO], 3);
}

#[test]
fn a_posted_move_outlasts_the_restore_of_a_copy_from_several_moves_before() {
    for (who, other, later) in [(ANN, BO, "40 04 48 84"), (BO, ANN, "40 04 48 84 41")] {
        let (mut story, game) = Story::with_match_by_post();
        story.alternate(ANN, "44");
        let old = story.world.snapshot(who);
        let (read, unread) = later.rsplit_once(' ').unwrap();
        story.alternate(BO, read);
        story.world.close(other).unwrap();
        story.clicks(who, unread);
        story.world.close(who).unwrap();
        story.put_back(who, &old, &game);
        story.world.close(who).unwrap();

        come_back(&mut story, other);
        if who == BO {
            come_back(&mut story, who);
            story.wait(2);
        }
        assert_eq!(story.game(other).clicks.last().unwrap().to_string(), unread);
    }
}

#[test]
fn two_players_who_are_both_restored_go_on_from_the_longer_copy() {
    let (mut story, game) = Story::with_match_by_post();
    let bos = story.world.snapshot(BO);
    story.alternate(ANN, "44 40");
    let anns = story.world.snapshot(ANN);
    story.alternate(ANN, "04 48");
    story.wait(12);
    story.world.close(BO).unwrap();
    story.clicks(ANN, "84");
    story.world.close(ANN).unwrap();
    story.put_back(ANN, &anns, &game);
    story.put_back(BO, &bos, &game);
    story.wait(30);
    story.assert_level([ANN, BO], 2);
    assert_eq!(story.progress(ANN), Progress::YourMove);
}
