//! A closed app's look at its mail. It changes no saved game, and tells of each piece of news once.

use std::{fs, path::Path};

use serde::Serialize;
use uttt_api::{Code, GameCard, GameId, Person, Problem};
use uttt_app::{copy_for_background_check, store_problem};
use uttt_store::{Storage, Store, StoreError};
use uttt_words::Words;

use crate::{Config, round};

/// Beside the key, since it is of no use to a restored phone.
const TOLD_FILE: &str = "told.json";
const MOST_TOLD: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Notice {
    /// The match that a tap opens, or that a challenge is to.
    pub id: GameId,
    pub text: String,
    /// Differs from that of any earlier news of the match.
    #[serde(skip)]
    mark: String,
}

pub async fn look(mut config: Config, words: &Words) -> Result<Vec<Notice>, Problem> {
    config.core.is_background_check = true;
    let told_file = config.key_dir.join(TOLD_FILE);
    let round = match round::make(open_copy, config).await {
        Err(problem) if problem.code == Code::NoSuchGame => return Ok(Vec::new()),
        round => round?,
    };
    let news = round.games.iter().filter(|card| round.news.contains(&card.id));
    let moves = news.filter_map(|card| of_match(card, words));
    let challenges = round.people.iter().filter_map(|person| of_challenge(person, words));
    Ok(untold(moves.chain(challenges).collect(), &told_file))
}

fn open_copy(config: &Config) -> Result<Box<dyn Storage>, Problem> {
    let folder = &config.core.data_dir;
    let copy = || -> Result<_, StoreError> {
        let saved = Store::open_to_read(folder)?.zip(uttt_store::saved_device_seed(&config.key_dir)?);
        saved.map(|(mut saved, seed)| copy_for_background_check(&mut saved, seed)).transpose()
    };
    Ok(Box::new(copy().map_err(|error| store_problem(error, folder))?.ok_or(Code::NoSuchGame)?))
}

fn of_match(card: &GameCard, words: &Words) -> Option<Notice> {
    let mark = serde_json::json!([card.id, card.summary.as_ref()?.state.moves(), card.progress]).to_string();
    Some(Notice { id: card.id.clone(), text: words.news(card)?, mark })
}

fn of_challenge(person: &Person, words: &Words) -> Option<Notice> {
    let id = &person.challenge.as_ref()?.game;
    Some(Notice { id: id.clone(), text: words.challenge(&person.name), mark: id.clone() })
}

/// If the file is lost, the worst that happens is a notice told twice.
fn untold(mut notices: Vec<Notice>, told_file: &Path) -> Vec<Notice> {
    let saved = fs::read(told_file).unwrap_or_default();
    let mut told: Vec<String> = serde_json::from_slice(&saved).unwrap_or_default();
    notices.retain(|notice| !told.contains(&notice.mark));
    if !notices.is_empty() {
        told.splice(..0, notices.iter().map(|notice| notice.mark.clone()));
        told.truncate(MOST_TOLD);
        if let Err(error) = fs::write(told_file, serde_json::json!(told).to_string()) {
            tracing::warn!(%error, "what was told could not be noted");
        }
    }
    notices
}
