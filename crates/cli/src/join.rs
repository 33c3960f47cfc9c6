//! Finding the game to join.

use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::json;
use tokio::time::timeout;
use uttt_api::{Event, LobbyView, Request};

use crate::{
    args::JoinArgs,
    output::{say, warn},
    table::Table,
};

/// Long enough for two rounds of mDNS.
const LIST_FOR: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(20);
pub const SHORT_ID: usize = 8;

pub async fn join(
    table: &mut Table,
    JoinArgs { invite, nearby, watch }: JoinArgs,
) -> Result<Option<Request>> {
    let lobby = match (invite, nearby) {
        (Some(text), _) => invited(table, text).await?,
        (None, Some(id)) => find_nearby(table, &id).await?,
        (None, None) => return list_nearby(table).await.map(|()| None),
    };
    if !table.options.json {
        say(describe(table, &lobby))?;
    }
    if lobby.host_away {
        warn(table.words.get("join-host-away"));
    }
    Ok(Some(Request::Join { game: lobby.game, watch }))
}

async fn invited(table: &mut Table, text: String) -> Result<LobbyView> {
    if text.is_empty() {
        bail!(table.words.get("problem-not-an-invite"));
    }
    table.request(Request::inspect(text));
    let found = |event| if let Event::Invitation { lobby } = event { lobby } else { None };
    if let Ok(lobby) = timeout(PATIENCE, table.wait_for(found)).await {
        return lobby;
    }
    warn(table.words.get("join-unreachable"));
    table.wait_for(found).await
}

async fn find_nearby(table: &mut Table, id: &str) -> Result<LobbyView> {
    table.request(Request::Browse { on: true });
    let found = |event| nearby(event)?.into_iter().find(|lobby| lobby.game.starts_with(id));
    match timeout(PATIENCE, table.wait_for(found)).await {
        Ok(lobby) => lobby,
        Err(_) => bail!(table.words.get("join-none")),
    }
}

async fn list_nearby(table: &mut Table) -> Result<()> {
    table.request(Request::Browse { on: true });
    let mut games = Vec::new();
    let keep_latest = |event| {
        games = nearby(event)?;
        None::<()>
    };
    timeout(LIST_FOR, table.wait_for(keep_latest)).await.unwrap_or(Ok(()))?;
    if table.options.json {
        return games.iter().try_for_each(|lobby| say(json!({"nearby": lobby})));
    }
    for lobby in &games {
        say(format_args!("{:.SHORT_ID$}  {}", lobby.game, describe(table, lobby)))?;
    }
    say(table.words.get(if games.is_empty() { "join-none" } else { "terminal-join-nearby" }))
}

fn nearby(event: Event) -> Option<Vec<LobbyView>> {
    if let Event::Nearby { games } = event { Some(games) } else { None }
}

fn describe(Table { words, .. }: &Table, lobby: &LobbyView) -> String {
    let seats = words.with("join-seats", [("count", lobby.free_seats.into())]);
    format!("{}: {} ({seats})", words.lobby(lobby), words.settings(lobby.settings))
}
