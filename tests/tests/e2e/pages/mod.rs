//! The pages in Chromium at phone size, against the real core in `uttt pipe`.

mod backups;
mod basics;
mod by_post;
mod clocks;
mod computer;
mod copies;
mod feel;
mod game;
mod game_options;
mod input;
pub mod layout;
pub mod learning;
mod lobby;
mod main_screen;
mod match_status;
mod my_games;
mod one_phone;
mod opponents;
mod races;
mod relays;
mod stopping;
