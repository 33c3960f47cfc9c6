//! What an imported record becomes, and what an exported one says.

use uttt_api::{
    Action, Code, GameId, GameOptions, GameResult, GameSummary, ListFilter, Opponent, Request, Shelf,
};
use uttt_app::TimeZone;
use uttt_protocol::{Digest, Header};
use uttt_rules::{Settings, record};
use uttt_store::{GameWrite, Storage};

use super::{ANN, BO, Story, settings};

const HOUR: i64 = 60 * 60;
const DAY: i64 = 24 * HOUR;
/// 2026-12-25, in days since 1970.
const CHRISTMAS: i64 = 20_812;

impl Story {
    fn imports(&mut self, who: usize, text: &str) {
        self.does(who, Request::ReadRecords { text: text.into(), bytes: Vec::new() });
        self.does(who, Request::SaveRecords);
    }

    fn exports(&mut self, who: usize, game: &GameId) -> String {
        self.does(who, Request::Export { game: Some(game.clone()) });
        self.front_end(who).record.clone()
    }

    fn summaries(&mut self, who: usize, filter: ListFilter) -> Vec<GameSummary> {
        self.does(who, Request::ShowList { filter });
        self.wait(1);
        let front_end = self.front_end(who);
        let games = &front_end.list.as_ref().unwrap().games;
        games.iter().map(|id| front_end.cards[id].summary.clone().unwrap()).collect()
    }

    fn latest(&mut self, who: usize, shelf: Shelf) -> GameSummary {
        self.summaries(who, ListFilter { shelf, ..ListFilter::default() }).remove(0)
    }

    fn starts_with_names(&mut self, options: GameOptions, names: &[&str]) -> GameId {
        self.does(
            ANN,
            Request::NewLocal {
                options,
                names: names.iter().map(|&name| name.into()).collect(),
                replaces_blank: false,
            },
        );
        self.game(ANN).id.clone()
    }

    fn moves_to(&mut self, who: usize, time_zone: TimeZone, date: i64) {
        self.world.phones[who].time_zone = time_zone;
        self.world.phones[who].clock_error = date - self.world.true_date();
        self.launch(who);
    }
}

#[test]
fn a_record_keeps_its_calendar_day_in_every_time_zone() {
    let zones =
        [TimeZone(|_| -8 * 3600), TimeZone(|_| 13 * 3600), TimeZone(|_| -12 * 3600), TimeZone(|_| 14 * 3600)];
    for (zone, hour, days_later) in
        zones.into_iter().flat_map(|zone| [(zone, 18, 0), (zone, 1, 0), (zone, 23, 9)])
    {
        let offset = i64::from(zone.0(0));
        let mut story = Story::new();
        let date = CHRISTMAS * DAY + hour * HOUR + HOUR / 2 - offset;
        story.moves_to(ANN, zone, date);
        story.moves_to(BO, zone, date + days_later * DAY);
        let game = story.starts_with_names(GameOptions::default(), &[]);
        story.clicks(ANN, "44 40");
        let text = story.exports(ANN, &game);
        assert_eq!(text, "[Rules \"classic\"]\n[Date \"2026-12-25\"]\n44 40\n");
        story.imports(BO, &text);
        assert_eq!((story.latest(BO, Shelf::Playing).played + offset).div_euclid(DAY), CHRISTMAS);

        // Her own export is known, and so is the one that a release dated in UTC.
        let day_in_utc = 25 + date.div_euclid(DAY) - CHRISTMAS;
        story.imports(ANN, &text);
        story.imports(ANN, &text.replace("-25", &format!("-{day_in_utc}")));
        assert_eq!(story.games_saved(ANN), 1);
    }
}

#[test]
fn an_unfinished_timed_record_goes_on_as_an_untimed_game() {
    let mut story = Story::new();
    story.imports(ANN, "[TimeControl \"180+2\"] 44 40");
    let game = story.latest(ANN, Shelf::Playing).id;
    story.open(ANN, &game);
    assert_eq!((&story.game(ANN).table.clocks, story.game(ANN).table.options.clock), (&None, None));
    assert!(story.exports(ANN, &game).contains("180+2"));
    story.clicks(ANN, "04");
    assert!(!story.exports(ANN, &game).contains("TimeControl"));
}

#[test]
fn a_game_against_the_computer_is_the_named_players_until_it_is_played_on() {
    let mut story = Story::new();
    story.imports(ANN, "[X Di] [O \"Computer 2\"] [Result O] 44 40\n[X Ed] [O \"Computer 2\"] 44 40");
    let lost = story.latest(ANN, Shelf::Finished);
    assert_eq!((lost.my_seat, &*lost.names[0]), (None, "Di"));
    let my_losses =
        ListFilter { shelf: Shelf::Finished, result: Some(GameResult::Lost), ..ListFilter::default() };
    assert_eq!(story.summaries(ANN, my_losses), []);

    let unfinished = story.latest(ANN, Shelf::Playing);
    assert_eq!(unfinished.my_seat, None);
    story.clicks_in(ANN, &unfinished.id, "04");
    assert_eq!(story.latest(ANN, Shelf::Playing).my_seat, Some(0));
}

#[test]
fn a_person_named_like_the_computer_comes_back_as_a_person() {
    let mut story = Story::new();
    let options =
        GameOptions { computers: vec![None, None, Some(3)], ..settings(r#"{"players": 3}"#).into() };
    let game = story.starts_with_names(options, &["Computer 3", "computer 1"]);
    story.clicks(ANN, "44");
    let text = story.exports(ANN, &game);
    story.imports(BO, &text);
    let imported = story.latest(BO, Shelf::Playing);
    assert_eq!(imported.names[..2], ["Computer 3", "computer 1"]);
    assert_eq!(imported.computers, [None, None, Some(3)]);
    assert_eq!(story.exports(BO, &imported.id), text);
}

#[test]
fn a_game_with_only_a_loser_is_no_draw_and_keeps_the_id_that_release_2_gave_it() {
    for termination in ["O resigned", "O lost on time"] {
        let mut story = Story::new();
        let released = format!(
            "[Rules \"classic\"]\n[Players \"3\"]\n[Result \"draw\"]\n[Termination \"{termination}\"]\n44 40\n"
        );
        let current = released.replace("draw", "none");
        story.imports(ANN, &current);
        story.imports(ANN, &released);
        let game = story.latest(ANN, Shelf::Finished);
        let settings = record::read(released.as_bytes()).unwrap()[0].settings;
        let released_id = Header::new(settings, Digest::of(&[released.as_bytes()]), None).id().to_string();
        assert_eq!((story.games_saved(ANN), &game.id), (1, &released_id));
        assert_eq!(game.outcome.unwrap().loser, Some(1));
        assert_eq!(story.exports(ANN, &game.id), current);
    }

    let mut story = Story::new();
    let game = story.starts_with_names(settings(r#"{"players": 3}"#).into(), &[]);
    story.clicks(ANN, "44");
    story.acts(ANN, Action::Resign);
    let text = story.exports(ANN, &game);
    assert!(text.contains("[Result \"none\"]\n[Termination \"O resigned\"]"), "{text}");
    story.imports(ANN, &text);
    story.imports(ANN, &text.replace("none", "draw"));
    assert_eq!(story.games_saved(ANN), 1);
}

#[test]
fn the_player_chooses_between_two_notations() {
    let mut story = Story::new();
    let choose = |notation: &str| Request::ChooseNotation { notation: notation.into() };
    let text = "[X a] 55 51 15\n[X b] E5 E4\n[X c] 44 40";
    story.does(ANN, Request::ReadRecords { text: text.into(), bytes: Vec::new() });
    assert_eq!(story.ask(ANN, choose("utn")), [Code::BadRequest]);
    for notation in ["ugn", "digit-pairs", "upgn"] {
        story.does(ANN, choose(notation));
    }
    story.does(ANN, Request::SaveRecords);
    let games = story.summaries(ANN, ListFilter::default());
    let moves: Vec<String> =
        games.iter().map(|game| story.exports(ANN, &game.id).lines().last().unwrap().into()).collect();
    assert_eq!(moves, ["44 40", "44 47", "44 40 04"]);
}

#[test]
fn imports_are_listed_by_their_date_among_the_other_games() {
    let mut story = Story::new();
    story.moves_to(ANN, TimeZone::UTC, (CHRISTMAS - 1) * DAY);
    story.starts_with_names(GameOptions::default(), &["played"]);
    story.clicks(ANN, "44");
    story.moves_to(ANN, TimeZone::UTC, (CHRISTMAS + 5) * DAY);
    story.imports(ANN, "[X later] [Date 2026-12-25] 40\n[X oldest] [Date 2020-01-01] 40");
    story.imports(ANN, "[X undated] 40\n[X old] [Date 2024-01-01] 40");
    let games = story.summaries(ANN, ListFilter::default());
    let names: Vec<&str> = games.iter().map(|game| &*game.names[0]).collect();
    assert_eq!(names, ["undated", "later", "played", "old", "oldest"]);
}

#[test]
fn won_and_lost_are_those_of_the_named_person_in_games_on_one_phone() {
    let mut story = Story::new();
    let games = [["Cy", "Di"], ["Di", "Cy"]].map(|names| {
        let game = story.starts_with_names(Settings::default().into(), &names);
        story.clicks(ANN, "44");
        story.acts(ANN, Action::Resign);
        game
    });
    story.imports(ANN, "[X Cy] [O Di] [Result draw] 40");
    // Release 2 saved the first game without these labels.
    let mut disk = story.world.phones[ANN].disk.state_mut();
    let mut row = disk.rows[&games[0]].clone();
    row.labels.retain(|label| !label.contains(" by "));
    disk.store
        .write(&[GameWrite { row, entries: Vec::new(), played: false, replaces_entries: false }])
        .unwrap();
    drop(disk);
    story.launch(ANN);

    let mut found = |name: &str, result| -> Vec<GameId> {
        let opponent = Some(Opponent::Person(name.into()));
        let filter =
            ListFilter { shelf: Shelf::Finished, opponent, result: Some(result), ..ListFilter::default() };
        story.summaries(ANN, filter).into_iter().map(|game| game.id).collect()
    };
    assert_eq!(found("Cy", GameResult::Won), games[..1]);
    assert_eq!(found("Cy", GameResult::Lost), games[1..]);
    assert_eq!(found("Di", GameResult::Won), games[1..]);
    assert_eq!(found("Di", GameResult::Lost), games[..1]);
    assert_eq!(found("Di", GameResult::Drawn).len(), 1);
}
