//! What can be checked of the Android app with no SDK and no phone.

mod lifecycle;
mod manifest;
mod project;
mod publishing;

const MAIN: &str = "gen/android/app/src/main";

fn read(path: &str) -> String {
    std::fs::read_to_string(uttt_tests::checkout().join(path)).unwrap()
}
