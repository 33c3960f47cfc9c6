//! End to end. `./x test` builds the programs and the UI that these drive.

mod android;
mod browser;
mod by_post;
mod clocks;
mod command_line;
mod computer;
mod every_page;
mod game_page;
mod hands;
mod history;
mod hostile_guests;
mod hostile_hosts;
mod hostile_mail;
mod lan;
mod launch;
mod learning;
mod lobby_life;
mod logging;
mod match_life;
mod matches;
mod my_games;
mod one_phone;
mod online;
mod pages_by_post;
mod pages_of_opponents;
mod phone_life;
mod races;
mod reaching;
mod records;
mod relay;
mod release_1;
mod saving;
mod table;
mod web_at_the_table;
mod web_by_post;
mod web_site;
mod window;

use uttt_tests::X_WINS;

const AS_ANDROID: &str = "--user-agent=Mozilla/5.0 (Linux; Android 15; wv) Chrome/140 Mobile";

fn settings(json: serde_json::Value) -> uttt_rules::Settings {
    serde_json::from_value(json).unwrap()
}
