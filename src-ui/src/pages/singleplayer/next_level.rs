//! After a win against the computer, the same game one level up.

use uttt_api::{Level, LocalOptions, Request, TOP_LEVEL};
use yew::prelude::*;

use crate::{
    client::Client,
    play::{Fortune, Play},
    text::{t, words},
};

#[derive(PartialEq)]
pub struct NextLevel {
    level: Level,
    options: LocalOptions,
}

pub fn after_win(play: &Play) -> Option<NextLevel> {
    let (table, settings) = (&play.game.table, play.game.state.settings());
    if play.fortune() != Some(Fortune::Won) || settings.players() != 2 {
        return None;
    }
    let level = table.seats.get(usize::from(1 - table.my_seat()?))?.computer? + 1;
    let mut options = LocalOptions::default();
    options.computers = table.seats.iter().map(|seat| seat.computer.map(|_| level)).collect();
    options.names = table.seats.iter().map(|seat| seat.name.clone()).collect();
    (options.settings, options.clock, options.no_help) = (settings, play.control(), play.details.no_help);
    (level <= TOP_LEVEL).then_some(NextLevel { level, options })
}

pub fn button(NextLevel { level, options }: &NextLevel, client: &Client) -> Html {
    let mut options = options.clone();
    options.fair_start = client.preferences.current.get().fair_start;
    let onclick = client.requests(Request::NewLocalWith { options });
    html! { <button id="play-level" class="button primary" {onclick}>{t!("play-level", name = words().level(*level))}</button> }
}
