//! Finding the game to join.

use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::json;
use tokio::time::timeout;
use uttt_api::{Event, LobbyView, Request};

use crate::{
    args::JoinArgs,
    output::{say, warn},
    terminal::Terminal,
};

/// Long enough for two rounds of mDNS.
const LIST_FOR: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(20);
pub const SHORT_ID: usize = 8;

pub async fn join(
    terminal: &mut Terminal,
    JoinArgs { invite, nearby, watch }: JoinArgs,
) -> Result<Option<Request>> {
    let lobby = match (invite, nearby) {
        (Some(text), _) => invited(terminal, text).await?,
        (None, Some(id)) => find_nearby(terminal, &id).await?,
        (None, None) => return list_nearby(terminal).await.map(|()| None),
    };
    if !terminal.options.json {
        say(describe(terminal, &lobby))?;
    }
    if lobby.free_seats == 0 && !lobby.joined && !watch {
        warn(terminal.words.get("terminal-lost-seat"));
    }
    if lobby.host_away {
        warn(terminal.words.get("join-host-away"));
    }
    Ok(Some(Request::Join { game: lobby.game, watch }))
}

async fn invited(terminal: &mut Terminal, text: String) -> Result<LobbyView> {
    if text.is_empty() {
        bail!(terminal.words.get("problem-not-an-invite"));
    }
    terminal.request(Request::inspect(text));
    let found = |event| if let Event::Invitation { lobby } = event { lobby } else { None };
    if let Ok(lobby) = timeout(PATIENCE, terminal.wait_for(found)).await {
        return lobby;
    }
    warn(terminal.words.get("join-unreachable"));
    terminal.wait_for(found).await
}

async fn find_nearby(terminal: &mut Terminal, id: &str) -> Result<LobbyView> {
    terminal.request(Request::Browse { on: true });
    let found = |event| nearby(event)?.into_iter().find(|lobby| lobby.game.starts_with(id));
    match timeout(PATIENCE, terminal.wait_for(found)).await {
        Ok(lobby) => lobby,
        Err(_) => bail!(terminal.words.get("join-none")),
    }
}

async fn list_nearby(terminal: &mut Terminal) -> Result<()> {
    terminal.request(Request::Browse { on: true });
    let mut games = Vec::new();
    let keep_latest = |event| {
        games = nearby(event)?;
        None::<()>
    };
    timeout(LIST_FOR, terminal.wait_for(keep_latest)).await.unwrap_or(Ok(()))?;
    if terminal.options.json {
        return games.iter().try_for_each(|lobby| say(json!({"nearby": lobby})));
    }
    for lobby in &games {
        say(format_args!("{:.SHORT_ID$}  {}", lobby.game, describe(terminal, lobby)))?;
    }
    say(terminal.words.get(if games.is_empty() { "join-none" } else { "terminal-join-nearby" }))
}

fn nearby(event: Event) -> Option<Vec<LobbyView>> {
    if let Event::Nearby { games } = event { Some(games) } else { None }
}

fn describe(Terminal { words, .. }: &Terminal, lobby: &LobbyView) -> String {
    let seats = words.with("join-seats", [("count", lobby.free_seats.into())]);
    format!("{}: {} ({seats})", words.lobby(lobby), words.settings(lobby.settings))
}
