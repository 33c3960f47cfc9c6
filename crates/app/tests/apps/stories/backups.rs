//! What a restore brings to a new phone, and what it leaves alone on one that is in use.

use serde_json::json;
use uttt_api::{Action, Code, GameId, GameOptions, Progress, Request, Shelf, Topic};
use uttt_protocol::PlayerKey;
use uttt_rules::{Owner, Settings};
use uttt_store::{Query, SavedGame, Status, Storage};

use super::{
    ANN, BO, CY, Story,
    by_post::{far_apart, host_online, one_board},
    local,
    messages::{history, say},
    named,
};
use crate::world::prefer;

impl Story {
    pub(super) fn back_up(&mut self, who: usize) -> Vec<u8> {
        self.world.back_up(who).unwrap()
    }

    /// Gives how many games were new.
    #[track_caller]
    pub(super) fn restore(&mut self, who: usize, file: &[u8]) -> u32 {
        self.world.restore(who, file).unwrap();
        self.does(who, Request::Ping);
        self.front_end(who).backup_summary.as_ref().unwrap().new
    }

    /// Ann's phone is lost after a backup, and Cy's takes its place.
    fn move_ann_to_cy(&mut self) {
        let file = self.back_up(ANN);
        self.world.kill(ANN);
        // Nobody can reach it any more.
        self.world.phones[ANN].key = PlayerKey([0; 32]);
        self.restore(CY, &file);
    }

    /// The latest first.
    pub(super) fn stored_games(&self, who: usize) -> Vec<SavedGame> {
        let store = &mut self.world.phones[who].disk.state_mut().store;
        let statuses = vec![Status::Lobby, Status::Unfinished, Status::Settling, Status::Finished];
        let listed = store.list(&Query { statuses, limit: u32::MAX, ..Query::default() }).unwrap();
        listed.iter().map(|game| store.game(&game.id).unwrap().unwrap()).collect()
    }

    fn stored_ids(&self, who: usize) -> Vec<GameId> {
        self.stored_games(who).into_iter().map(|game| game.row.id).collect()
    }

    pub(super) fn plays_alone(&mut self, who: usize, tiles: &str) -> GameId {
        self.wait(1);
        self.does(who, local(one_board()));
        self.clicks(who, tiles);
        self.game(who).id.clone()
    }

    /// `host` has moved in a new match, and both have left its page.
    fn begins_match(&mut self, host: usize, guest: usize) -> GameId {
        let is_by_post = self.world.phones[host].has_mailboxes;
        self.does(host, if is_by_post { host_online(one_board(), None) } else { super::host(one_board()) });
        self.wait(30);
        self.join(guest, false);
        self.wait(30);
        self.clicks(host, "0");
        self.wait(30);
        let game = self.game(host).id.clone();
        [host, guest].into_iter().for_each(|who| self.does(who, Request::Close));
        game
    }

    /// Each takes a turn in a match of [`Self::begins_match`].
    #[track_caller]
    fn plays_on(&mut self, host: usize, guest: usize, game: &str) {
        [host, guest].into_iter().for_each(|who| self.open(who, game));
        for (who, tile) in [(guest, "4"), (host, "8")] {
            self.wait(30);
            self.clicks(who, tile);
        }
        self.wait(30);
        assert_eq!([host, guest].map(|who| self.game(who).state.moves()), [3, 3]);
        [host, guest].into_iter().for_each(|who| self.does(who, Request::Close));
    }

    /// Bo challenges the player whom he knows by `key`, and Cy's phone accepts.
    #[track_caller]
    fn bo_challenges(&mut self, key: PlayerKey) {
        let online = self.world.phones[BO].has_mailboxes;
        self.does(
            BO,
            Request::Host { options: one_board(), seat: 0, online, opponent: Some(key.to_string()) },
        );
        let game = self.game(BO).id.clone();
        self.wait(70);
        self.does(CY, Request::AnswerChallenge { game: game.clone(), accept: true });
        self.wait(30);
        assert_eq!(self.world.phones[BO].disk.state().logs[&game].table().seats()[1], key);
        [BO, CY].into_iter().for_each(|who| self.does(who, Request::Close));
    }
}

#[test]
fn a_new_phone_has_every_list_result_setting_and_streak_as_they_were() {
    let (mut story, _) = Story::with_match();
    story.does(BO, named("Bo"));
    story.acts(BO, Action::Resign);
    story.does(ANN, prefer(json!({ "name": "Ann", "sound": false })));
    story.does(ANN, local(super::against_computer(1, Settings::default())));
    story.beat_computer(|_| ());
    story.does(ANN, Request::Practise { topic: Topic::Daily });
    story.does(ANN, Request::Attempted { solved: true });
    let continued = story.plays_alone(ANN, "0 4");
    story.plays_alone(ANN, "1");
    story.open(ANN, &continued);
    story.does(ANN, Request::Close);
    let seen = |story: &mut Story, who| {
        let shelves = [Shelf::Playing, Shelf::Finished].map(|shelf| story.shelf(who, shelf));
        story.show_results(who);
        let to_continue = story.continues(who);
        let front_end = story.front_end(who);
        let saved = (story.stored_ids(who), story.world.phones[who].disk.saved_preferences());
        (
            shelves,
            to_continue,
            front_end.results.clone(),
            front_end.people.clone(),
            front_end.learning.clone(),
            saved,
        )
    };
    let before = seen(&mut story, ANN);
    assert_eq!((before.2.len(), before.4.streak, before.4.ladder.len()), (2, 1, 1));

    story.move_ann_to_cy();
    let summary = story.front_end(CY).backup_summary.clone().unwrap();
    assert_eq!((summary.name.as_str(), summary.games, summary.new, summary.opponents), ("Ann", 4, 4, 1));
    assert_eq!(seen(&mut story, CY), before);
    story.launch(CY);
    assert_eq!(seen(&mut story, CY), before);
}

#[test]
fn a_phone_in_use_keeps_its_own_seats_beside_the_restored_ones_and_is_challenged_under_both_keys() {
    for is_by_post in [false, true] {
        let mut story = if is_by_post { far_apart() } else { Story::new() };
        let keys = [ANN, CY].map(|who| story.world.phones[who].key);
        let hosted = story.begins_match(ANN, BO);
        let joined = story.begins_match(BO, ANN);
        let own = story.begins_match(CY, BO);
        story.move_ann_to_cy();

        story.plays_on(CY, BO, &hosted);
        story.plays_on(CY, BO, &own);
        story.launch(CY);
        story.plays_on(BO, CY, &joined);
        keys.into_iter().for_each(|key| story.bo_challenges(key));
    }
}

#[test]
fn matches_under_each_key_hear_of_moves_while_none_is_open() {
    let mut story = Story::new();
    let games = [ANN, CY].map(|host| story.begins_match(host, BO));
    story.move_ann_to_cy();
    for game in &games {
        story.clicks_in(BO, game, "4");
    }
    story.wait(70);
    assert_eq!(story.inbox(CY), [Progress::YourMove, Progress::YourMove]);
}

#[test]
fn a_match_against_the_backups_own_player_stays_in_this_phones_seat() {
    let mut story = Story::new();
    let game = story.begins_match(ANN, CY);
    story.move_ann_to_cy();
    story.open(CY, &game);
    assert_eq!(
        (story.games_saved(CY), story.game(CY).table.status.progress.clone()),
        (1, Progress::YourMove)
    );
}

#[test]
fn restoring_twice_or_on_the_same_phone_changes_nothing() {
    let mut story = Story::new();
    story.begins_match(ANN, BO);
    story.plays_alone(ANN, "0 3 1 4 2");
    story.plays_alone(CY, "8");
    let file = story.back_up(ANN);
    let before = story.stored_games(ANN);
    assert_eq!((story.restore(ANN, &file), story.stored_games(ANN)), (0, before));

    story.world.kill(ANN);
    story.world.kill(BO);
    assert_eq!(story.restore(CY, &file), 2);
    let once = (story.stored_games(CY), story.back_up(CY));
    assert_eq!(story.restore(CY, &file), 0);
    assert_eq!((story.stored_games(CY), story.back_up(CY)), once);
}

#[test]
fn a_game_that_both_have_is_replaced_only_by_one_that_goes_further_along_the_same_line() {
    let mut story = Story::new();
    let [behind, ahead, parted] = ["0", "0", "0"].map(|tiles| story.plays_alone(ANN, tiles));
    let earlier = story.back_up(ANN);
    story.restore(CY, &earlier);
    story.clicks_in(ANN, &behind, "3 1 4 2");
    story.clicks_in(ANN, &parted, "1 2");
    story.clicks_in(CY, &ahead, "4");
    story.clicks_in(CY, &parted, "8");
    story.open(CY, &behind);

    let later = story.back_up(ANN);
    assert_eq!(story.restore(CY, &later), 1);
    assert_eq!(story.game(CY).state.winner(), Some(Owner::Player(0)));
    for game in [ahead, parted] {
        story.open(CY, &game);
        assert_eq!(story.game(CY).state.moves(), 2);
    }
    assert_eq!(story.restore(CY, &earlier), 0);
}

#[test]
fn restored_games_are_listed_among_the_phones_own_by_their_dates() {
    let mut story = Story::new();
    let [first, own, last] = [ANN, CY, ANN].map(|who| story.plays_alone(who, "0"));
    story.move_ann_to_cy();
    story.shelf(CY, Shelf::Playing);
    assert_eq!(story.front_end(CY).list.as_ref().unwrap().games, [last, own, first]);
}

#[test]
fn settings_that_were_chosen_here_stay_and_streaks_that_touch_are_joined() {
    let mut story = Story::new();
    story.does(ANN, prefer(json!({ "name": "Ann", "sound": false, "noHelp": true, "knownNames": ["Al"] })));
    story.does(CY, prefer(json!({ "name": "Cy", "colourBlind": true, "knownNames": ["Di"] })));
    for who in [ANN, ANN, CY] {
        story.world.wait(std::time::Duration::from_secs(24 * 60 * 60)).unwrap();
        story.does(who, Request::Practise { topic: Topic::Daily });
        story.does(who, Request::Attempted { solved: true });
    }
    story.move_ann_to_cy();
    let merged = story.world.phones[CY].disk.saved_preferences();
    assert_eq!((merged.name.as_str(), merged.sound, merged.colour_blind), ("Cy", false, true));
    assert_eq!(merged.draft, GameOptions { no_help: true, ..GameOptions::default() });
    assert_eq!(merged.known_names, ["Di", "Al"]);
    assert_eq!(story.front_end(CY).learning.streak, 3);
}

#[test]
fn a_kill_or_a_full_disk_at_any_write_leaves_the_old_state_or_the_new() {
    let mut source = Story::new();
    source.does(ANN, named("Ann"));
    for _ in 0..250 {
        source.does(ANN, local(one_board()));
    }
    let file = source.back_up(ANN);
    let state =
        |story: &Story| (story.stored_games(CY).len(), story.world.phones[CY].disk.saved_preferences().name);
    let (old, new) = ((1, String::new()), (251, "Ann".to_owned()));
    let mut outcomes = Vec::new();
    for writes in 0..7 {
        let mut story = Story::new();
        story.plays_alone(CY, "0");
        story.world.phones[CY].disk.state_mut().dies_after = Some(writes);
        story.world.restore(CY, &file).unwrap();
        outcomes.push(state(&story));
        story.world.phones[CY].disk.state_mut().is_full = true;
        story.launch(CY);
        if state(&story) == old {
            story.world.restore(CY, &file).unwrap();
            assert_eq!((story.ask(CY, Request::Ping), state(&story)), (vec![Code::DiskFull], old.clone()));
        }
        story.fill_disk(CY, false);
        story.restore(CY, &file);
        assert_eq!(state(&story), new);
    }
    outcomes.dedup();
    assert_eq!(outcomes, [old, new]);
}

#[test]
fn messages_come_with_their_match_and_a_later_backup_brings_the_later_ones() {
    let (mut story, game) = Story::with_match();
    let said: Vec<String> = (0..45).map(|number| format!("message {number}")).collect();
    let mut files = Vec::new();
    for texts in [&said[..40], &said[40..]] {
        for text in texts {
            story.does(BO, say(text));
            story.wait(5);
        }
        files.push(story.back_up(ANN));
    }
    [ANN, BO].into_iter().for_each(|who| story.world.kill(who));
    for (file, count) in [(&files[0], 40), (&files[1], 45), (&files[0], 45)] {
        story.restore(CY, file);
        story.open(CY, &game);
        assert_eq!(history(&mut story, CY), said[..count]);
    }
}

#[test]
fn a_backup_with_more_messages_does_not_replace_one_that_only_this_phone_has() {
    let (mut story, game) = Story::with_match();
    let earlier = story.back_up(ANN);
    story.world.partition_everyone();
    story.restore(CY, &earlier);
    story.open(CY, &game);
    story.does(CY, say("only here"));
    for text in ["one", "two"] {
        story.does(ANN, say(text));
    }
    let later = story.back_up(ANN);
    story.restore(CY, &later);
    assert_eq!(history(&mut story, CY), ["only here"]);
}

#[test]
fn a_phone_that_restored_a_friends_backup_hosts_with_its_own_key_once_they_take_it_back() {
    let (mut story, game) = Story::with_match();
    story.does(CY, super::host(one_board()));
    story.does(CY, Request::Abandon);
    let file = story.back_up(ANN);
    story.restore(CY, &file);
    story.open(CY, &game);
    story.wait(12);
    story.does(ANN, Request::TakeSeatsBack);
    story.wait(12);
    assert_eq!(story.stopped_by(CY), Some(Code::SeatsMoved));
    story.does(CY, super::host(one_board()));
    assert_eq!(story.stopped_by(CY), None);
}
