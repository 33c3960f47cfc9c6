//! End to end. `./x test` builds the programs and the UI that these drive.

mod android;
mod browser;
mod command_line;
mod hostile;
mod lab;
mod pages;
mod pipe;
mod releases;
mod window;

use serde_json::Value;
use uttt_tests::X_WINS;

const AS_ANDROID: &str = "--user-agent=Mozilla/5.0 (Linux; Android 15; wv) Chrome/140 Mobile";

fn settings(json: Value) -> uttt_rules::Settings {
    serde_json::from_value(json).unwrap()
}

/// Reads output that has one JSON object on each line.
fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
