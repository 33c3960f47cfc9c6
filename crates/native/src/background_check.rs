//! The background check: a closed app reads its mail. It changes no saved game, and reports each piece of news once.

use std::time::SystemTime;
use std::{fs, path::Path};

use serde::Serialize;
use uttt_api::{Code, GameCard, GameId, Person, Problem};
use uttt_app::{copy_for_background_check, store_problem};
use uttt_store::{Storage, Store, StoreError};
use uttt_words::Words;

use crate::{Config, sync::run_round};

/// Lists the notices that have been shown. It is beside the key, since it is of no use to a restored phone.
const SHOWN_FILE: &str = "told.json";
const MAX_SHOWN: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Notice {
    /// The match that a tap opens, or that a challenge is to.
    pub id: GameId,
    pub text: String,
    /// Differs from that of any earlier news of the match.
    #[serde(skip)]
    fingerprint: String,
}

pub async fn background_check(mut config: Config, words: &Words) -> Result<Vec<Notice>, Problem> {
    config.core.is_background_check = true;
    let today =
        config.start_date.unwrap_or(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64);
    let shown_file = config.key_dir.join(SHOWN_FILE);
    let round = match run_round(open_copy, config).await {
        Err(problem) if problem.code == Code::NoSuchGame => return Ok(Vec::new()),
        round => round?,
    };
    let news = round.games.iter().filter(|card| round.news.contains(&card.id));
    let moves = news.filter_map(|card| match_notice(card, words, today));
    let messages = round.games.iter().filter_map(|card| message_notice(card, words));
    let challenges = round.people.iter().filter_map(|person| challenge_notice(person, words));
    Ok(not_yet_shown(messages.chain(moves).chain(challenges).collect(), &shown_file))
}

fn open_copy(config: &Config) -> Result<Box<dyn Storage>, Problem> {
    let folder = &config.core.data_dir;
    let copy = || -> Result<_, StoreError> {
        let Some(saved) = Store::open_to_read(folder)? else { return Ok(None) };
        copy_for_background_check(&mut saved.with_key_folder(config.key_dir.clone()))
    };
    Ok(Box::new(copy().map_err(|error| store_problem(error, folder))?.ok_or(Code::NoSuchGame)?))
}

fn match_notice(card: &GameCard, words: &Words, today: i64) -> Option<Notice> {
    let mut fingerprint =
        serde_json::json!([card.id, card.summary.as_ref()?.state.moves(), card.status.progress]).to_string();
    let mut text = words.news(card)?;
    if let Some(reminder) = words.reminder(card, today) {
        fingerprint += " reminder";
        text = reminder;
    }
    Some(Notice { id: card.id.clone(), text, fingerprint })
}

fn message_notice(card: &GameCard, words: &Words) -> Option<Notice> {
    let fingerprint = serde_json::json!([card.id, "messages", card.messages.total]).to_string();
    Some(Notice { id: card.id.clone(), text: words.message_news(card)?, fingerprint })
}

fn challenge_notice(person: &Person, words: &Words) -> Option<Notice> {
    let id = &person.challenge.as_ref()?.game;
    Some(Notice { id: id.clone(), text: words.challenge(&person.name), fingerprint: id.clone() })
}

/// If the file is lost, the worst that happens is a notice shown twice.
fn not_yet_shown(mut notices: Vec<Notice>, shown_file: &Path) -> Vec<Notice> {
    let saved = fs::read(shown_file).unwrap_or_default();
    let mut shown: Vec<String> = serde_json::from_slice(&saved).unwrap_or_default();
    notices.retain(|notice| !shown.contains(&notice.fingerprint));
    if !notices.is_empty() {
        shown.splice(..0, notices.iter().map(|notice| notice.fingerprint.clone()));
        shown.truncate(MAX_SHOWN);
        if let Err(error) = fs::write(shown_file, serde_json::json!(shown).to_string()) {
            tracing::warn!(%error, "the list of notices shown could not be saved");
        }
    }
    notices
}
