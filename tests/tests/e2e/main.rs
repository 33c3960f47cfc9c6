//! End to end. `./x test` builds the programs and the UI that these drive.

mod android;
mod browser;
mod command_line;
mod hostile_guests;
mod hostile_hosts;
mod lan;
mod matches;
mod online;
mod phone_life;
mod relay;
mod saving;
mod table;
mod window;

use uttt_tests::X_WINS;

fn settings(json: serde_json::Value) -> uttt_rules::Settings {
    serde_json::from_value(json).unwrap()
}
