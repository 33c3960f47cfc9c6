//! What release 2 showed of one player's saved data, and whether today's app shows the same.

use super::pending::{Recorded, add_one};
use std::time::Instant;

use serde_json::{Map, Value, json};
use uttt_tests::{PATIENCE, Script, Transport};

use super::{Differences, known_game, list, read};

/// When release 2 was asked what it showed, in seconds since 1970. That is two hours after the data was made.
pub const DATE: i64 = 1_705_320_000;
/// The port of the mailbox that the saved matches name.
pub const MAILBOX_PORT: u16 = 7447;

pub struct Recording {
    /// By name.
    pub games: Map<String, Value>,
    pub lists: Value,
    people: Value,
}

impl Recording {
    /// The one in that folder of `tests/fixtures/release-2`, in the words of today's API.
    pub fn of(folder: &str) -> Self {
        let games = read(&format!("release-2/{folder}/games.json"));
        let games: Map<String, Value> = games
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, game)| (name.clone(), as_of_today(name, game)))
            .collect();
        let mut lists = read(&format!("release-2/{folder}/lists.json"));
        let clock = lists.as_object_mut().unwrap().remove("lobbyClock").unwrap();
        let mut people = lists.as_object_mut().unwrap().remove("people").unwrap();
        for person in people.as_array_mut().unwrap() {
            if person["challenge"].is_object() {
                person["challenge"]["clock"] = clock.clone();
            }
        }
        // An open lobby waits for others, and so is no longer in the inbox.
        let is_lobby = |id: &Value| {
            games.values().any(|game| game["card"]["id"] == *id && game["card"]["progress"]["is"] == "lobby")
        };
        lists["inbox"].as_array_mut().unwrap().retain(|id| !is_lobby(id));
        let resigned = &games["joined, resignation pending"];
        if resigned["table"]["pending"].is_object() {
            count_resignation(&resigned["card"]["id"], &mut lists);
            add_one(&mut people[0]["losses"]);
        }
        order_by_date(&games, &mut lists);
        with_puzzle_rating(&mut lists);
        Self { games, lists, people }
    }

    pub fn id(&self, name: &str) -> &Value {
        &self.games[name]["card"]["id"]
    }

    /// The app must have just been launched, at [`DATE`].
    pub async fn assert_shown_by(&self, script: &mut Script<impl Transport>) {
        // Matches are loaded after the launch, and one of them is then lost on time.
        let deadline = Instant::now() + PATIENCE;
        let mut differences = self.compare_lists(script).await;
        while !differences.0.is_empty() && Instant::now() < deadline {
            differences = self.compare_lists(script).await;
        }
        script.ask(json!({"type": "prefer", "changes": {"ignoreChallenges": false}})).await;
        let people = script.get("people", json!({"type": "watchPeople"})).await;
        differences.compare("people", &self.people, &people["people"]);
        for (name, game) in &self.games {
            compare_game(name, game, script, &mut differences).await;
        }
        differences.assert_none();
    }

    async fn compare_lists(&self, script: &mut Script<impl Transport>) -> Differences {
        let home = script.get("home", json!({"type": "home"})).await;
        let inbox = script.get("inbox", json!({"type": "watchInbox"})).await;
        let inbox: Vec<&Value> = inbox["games"].as_array().unwrap().iter().map(|card| &card["id"]).collect();
        let mut lists = Vec::new();
        for recorded in self.lists["lists"].as_array().unwrap() {
            lists.push(list(script, &recorded["filter"]).await);
        }
        let results =
            script.get("results", json!({"type": "showList", "filter": {"shelf": "results"}})).await;
        let learning = script.get("learning", json!({"type": "watchLearning", "utcOffsetMinutes": 60})).await;
        let mut exercises = Vec::new();
        for recorded in self.lists["exercises"].as_array().unwrap() {
            exercises
                .push(script.get("exercise", json!({"type": "practise", "topic": recorded["topic"]})).await);
        }
        let actual = json!({
            "continue": home["unfinished"]["id"],
            "preferences": home["preferences"],
            "inbox": inbox,
            "lists": lists,
            "results": results["opponents"],
            "standings": results["standings"],
            "learning": learning["learning"],
            "exercises": exercises,
        });

        let mut differences = Differences::default();
        differences.compare("lists", &self.lists, &actual);
        for (name, game) in &self.games {
            let card = script.cards.get(self.id(name).as_str().unwrap());
            differences.compare(name, &game["card"], card.unwrap_or(&Value::Null));
        }
        differences
    }
}

async fn compare_game(
    name: &str,
    game: &Value,
    script: &mut Script<impl Transport>,
    differences: &mut Differences,
) {
    let id = &game["card"]["id"];
    let replay = script.get("replay", json!({"type": "replay", "game": id})).await;
    differences.compare(name, &game["replay"], &replay);
    let record = script.get("record", json!({"type": "export", "game": id})).await;
    differences.compare(name, &game["record"], &record["text"]);
    if let Some(review) = game.get("review") {
        let coached = script.get("coached", json!({"type": "coach", "game": id, "onlyKept": true})).await;
        differences.compare(name, review, &coached["coaching"]);
    }
    if let Some(record) = game.get("importedFrom") {
        differences.compare(name, id, &known_game(script, record).await);
    }
    let opened = script.get("opened", json!({"type": "open", "game": id})).await;
    let board = json!({"id": id, "state": game["card"]["summary"]["state"], "clicks": game["clicks"]});
    differences.compare(name, &board, &opened["game"]);
    differences.compare(name, &game["table"], &script.table);
}

/// Folds release 2's side events into the table, and gives each ending its true reason.
fn as_of_today(name: &str, recorded: &Value) -> Value {
    let details = &recorded["details"];
    let summary = &recorded["card"]["summary"];
    let mut game = recorded.clone();

    let table = &mut game["table"];
    table["clocks"] = clocks(&recorded["clocks"]);
    table["lastOffer"] = recorded["lastOffer"].clone();
    table["post"] = details["post"].clone();
    if table["network"].is_object() {
        table["network"]["hostSeat"] = details["hostSeat"].clone();
        table["network"]["challenged"] = details["challenged"].clone();
    }
    // A challenge's delivery has a field of its own.
    if details["challenged"].is_string()
        && let Some(post) = table["post"].as_object_mut()
    {
        table["network"]["challenge"] = json!({"delivery": post.remove("delivery")});
    }
    table["options"] = json!({
        "settings": summary["state"]["settings"],
        "computers": summary["computers"],
        "noHelp": details["noHelp"],
        "fairStart": recorded["fairStart"] == true,
        // An imported game only tells of the clock that it once had.
        "clock": if recorded.get("importedFrom").is_some() { &Value::Null } else { &recorded["clocks"]["control"] },
    });

    let outcome = &mut table["outcome"];
    if let Some(seat) = recorded["clocks"]["outOfTime"].as_u64() {
        outcome["reason"] = json!("time");
        outcome["seat"] = json!(seat);
        outcome["claimed"] = recorded["clocks"]["claimed"].clone();
    } else if name == "imported, stated result" {
        outcome["reason"] = json!("stated");
    }
    game["card"]["summary"]["outcome"] = outcome.clone();
    with_one_status(name, &mut game);
    game["replay"]["game"] = game["card"]["summary"].clone();
    game["replay"]["clocks"] = clocks(&recorded["replay"]["clocks"]);
    game
}

/// Without the two fields that the outcome has now.
fn clocks(recorded: &Value) -> Value {
    let mut clocks = recorded.clone();
    if let Some(fields) = clocks.as_object_mut() {
        fields.remove("outOfTime");
        fields.remove("claimed");
    }
    clocks
}

/// The game is shown with its pending act, and delivery is a mark beside whose turn it is.
fn with_one_status(name: &str, game: &mut Value) {
    if game["table"]["pending"].is_object() {
        let mut summary = game["card"]["summary"].take();
        let [mut table, mut clicks, mut record] = ["table", "clicks", "record"].map(|key| game[key].take());
        Recorded { summary: &mut summary, table: &mut table, clicks: &mut clicks, record: &mut record }
            .make_pending_act();
        // Release 2 did not show this hash. The tests that play on compare it with the host's.
        table.as_object_mut().unwrap().remove("hash");
        game["card"]["canDelete"] = json!(summary["outcome"].is_object());
        game["card"]["summary"] = summary;
        game["replay"]["clicks"] = clicks.clone();
        game["clicks"] = clicks;
        game["table"] = table;
        game["record"] = record;
    }
    let card = &mut game["card"];
    if card["progress"]["is"] == "saved" {
        card["recipient"] = card["progress"]["seat"].take();
        card["progress"] =
            json!({"is": if card["summary"]["outcome"].is_object() { "ended" } else { "theirMove" }});
    }
    // A card has this only while it is news. The table's `post` always has it.
    if card["delivery"] == "received" {
        card.as_object_mut().unwrap().remove("delivery");
    }
    // Release 2 offered a claim with the mail unread.
    if game["table"]["clocks"].is_object() {
        game["table"]["clocks"]["canClaim"] = json!(false);
    }
    // It ran Bo's clock, though Ann's move had never left her phone.
    if name == "hosted, timed, move undelivered" && game["card"]["delivery"] == "saved" {
        let left = game["replay"]["clocks"]["leftMs"].clone();
        let clocks = &mut game["table"]["clocks"];
        clocks["leftMs"] = left;
        clocks["running"] = Value::Null;
    }
}

/// Ann's resignation counts before Bo has it, so the game moves to the finished ones.
fn count_resignation(id: &Value, lists: &mut Value) {
    add_one(&mut lists["results"][0]["losses"]);
    for list in lists["lists"].as_array_mut().unwrap() {
        let belongs = list["filter"]["shelf"] == "finished" && list["filter"]["result"].is_null();
        let games = list["games"].as_array_mut().unwrap();
        games.retain(|game| game != id);
        if belongs {
            games.insert(1, id.clone());
        }
    }
}

/// Lists go by the date on each card. The imported records are older than all that was played, and the match that
/// runs out at the launch is the latest.
fn order_by_date(games: &Map<String, Value>, lists: &mut Value) {
    let date = |id: &Value| {
        let game = games.values().find(|game| game["card"]["id"] == *id).unwrap();
        std::cmp::Reverse(game["card"]["summary"]["played"].as_i64().unwrap_or(DATE))
    };
    for list in lists["lists"].as_array_mut().unwrap() {
        list["games"].as_array_mut().unwrap().sort_by_key(date);
    }
}

/// The puzzle rating starts from how far the run had got, and picks its next puzzle.
fn with_puzzle_rating(lists: &mut Value) {
    let win_in = lists["learning"].as_object_mut().unwrap().remove("winIn").unwrap();
    // Those players' runs stood at a skill of 145.
    lists["learning"]["puzzleRating"] = if win_in == 2 { json!(740) } else { Value::Null };
    for recorded in lists["exercises"].as_array_mut().unwrap() {
        if recorded["topic"]["type"] == "run" {
            recorded["exercise"] = json!({"settings": recorded["exercise"]["settings"]});
        }
    }
}
