use uttt_api::{GameView, LinkStatus, NetworkView, Reach, Role, SeatView, TableView};
use uttt_rules::{
    Settings, TileId,
    settings::{SettingKey, SettingValue},
};

use crate::{
    board::{Play, position},
    platform::Timestamp,
};

pub fn tile(id: &str) -> TileId {
    id.parse().unwrap()
}

pub fn tiles(ids: &str) -> Vec<TileId> {
    ids.split_whitespace().map(tile).collect()
}

pub fn settings_with(key: SettingKey, value: u8) -> Settings {
    Settings::from_values([(key, SettingValue::Number(value.into()))]).unwrap()
}

/// Ada and Ben at one phone, after `clicks`.
pub fn hot_seat(settings: Settings, clicks: &str) -> Play {
    let seat = |name: &str| SeatView {
        name: name.into(),
        taken: true,
        mine: true,
        present: true,
        ..SeatView::default()
    };
    let table = TableView { seats: vec![seat("Ada"), seat("Ben")], ..TableView::default() };
    let clicks = tiles(clicks);
    Play::new(
        GameView { id: "game".into(), state: position(settings, &clicks), clicks, table },
        Timestamp::default(),
    )
}

pub fn usual(clicks: &str) -> Play {
    hot_seat(Settings::default(), clicks)
}

/// Ben's phone, in a match that Ada hosts.
pub fn guest(clicks: &str, link: LinkStatus) -> Play {
    let mut play = usual(clicks);
    play.game.table.seats[0].mine = false;
    play.game.table.network = Some(NetworkView {
        role: Role::Guest,
        host_seat: 0,
        link,
        path: None,
        reach: Reach::default(),
        invite: None,
        invite_url: None,
        challenged: None,
        challenge: None,
        is_queued: false,
        allows_watching: true,
        has_network: true,
        join_requests: Vec::new(),
        spectators: 0,
        awaits_seat: false,
        acknowledged: true,
        stopped_by: None,
    });
    play
}

/// The core tells of a click.
pub fn receive(play: &mut Play, click: &str) {
    let patch = play.game.state.clone().click(tile(click)).unwrap();
    play.update(&[patch], play.game.table.clone()).unwrap();
}
