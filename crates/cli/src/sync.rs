//! `uttt sync`: one round of the post.

use anyhow::{Result, ensure};
use serde_json::json;
use uttt_api::{Code, GameCard, Progress, Unposted};
use uttt_native::Config;
use uttt_words::Words;

use crate::{
    explain,
    join::SHORT_ID,
    output::{say, warn},
};

pub async fn sync(config: Config, is_json: bool) -> Result<()> {
    let words = Words::of_system();
    let round = uttt_native::sync(config).await.map_err(explain)?;
    for problem in &round.problems {
        warn(words.problem(problem));
    }
    // Mail that could not be saved is not in the list, and may hold a move.
    let is_all_saved =
        !round.problems.iter().any(|problem| matches!(problem.code, Code::DiskFull | Code::Unwritable));
    let is_mine = |card: &&GameCard| card.status.progress.is_up_to_player();
    let waiting: Vec<&GameCard> = round.games.iter().filter(is_mine).collect();
    for card in &waiting {
        let Some(game) = &card.summary else { continue };
        if is_json {
            let moves = game.state.moves();
            say(
                json!({"game": card.id, "names": game.names, "moves": moves, "progress": card.status.progress}),
            )?;
        } else {
            say(format_args!("{:.SHORT_ID$}  {}", card.id, words.news(card).unwrap_or_default()))?;
        }
    }
    let with_messages: Vec<&GameCard> = round.games.iter().filter(|card| card.messages.unread > 0).collect();
    for card in &with_messages {
        if is_json {
            say(json!({"game": card.id, "unread": card.messages.unread}))?;
        } else {
            say(format_args!("{:.SHORT_ID$}  {}", card.id, words.message_news(card).unwrap_or_default()))?;
        }
    }
    let mut is_all_known = true;
    for card in &round.games {
        let why = match card.status.progress {
            Progress::CatchingUp => words.problem(&Code::CatchingUp.into()),
            Progress::Stopped => words.get("terminal-match-stopped"),
            _ => continue,
        };
        warn(format!("{:.SHORT_ID$}  {why}", card.id));
        is_all_known = false;
    }
    for Unposted { game, refusal } in &round.unposted {
        let why = match refusal {
            Some(reason) => words.with("terminal-letter-refused", [("reason", reason.as_str().into())]),
            None => words.get("terminal-letter-waits"),
        };
        warn(format!("{game:.SHORT_ID$}  {why}"));
    }
    ensure!(is_all_saved, words.get("terminal-mail-not-saved"));
    ensure!(
        round.failed.is_empty(),
        words.with("terminal-not-synced", [("count", round.failed.len().into())])
    );
    ensure!(
        round.unposted.is_empty(),
        words.with("terminal-still-to-post", [("count", round.unposted.len().into())])
    );
    if is_all_known && waiting.is_empty() && with_messages.is_empty() && !is_json {
        say(words.get("terminal-none-waiting"))?;
    }
    Ok(())
}

pub async fn background_check(config: Config, is_json: bool) -> Result<()> {
    for notice in uttt_native::background_check(config, &Words::of_system()).await.map_err(explain)? {
        if is_json {
            say(json!({"game": notice.id, "text": notice.text}))?;
        } else {
            say(format_args!("{:.SHORT_ID$}  {}", notice.id, notice.text))?;
        }
    }
    Ok(())
}
