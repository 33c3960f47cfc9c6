//! A match ends with no result only for a player who has waited, and every phone comes to agree on whether it has.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use serde_json::Value;
use uttt_api::GameId;
use uttt_protocol::{CallOff, Log};
use uttt_store::GameRow;

use super::Referee;
use crate::{
    fakes::phone::Phone,
    violation::{Verdict, Violation, require},
};

const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);

#[derive(Default)]
pub struct StoppingCheck {
    /// When each phone first saved each match.
    first_saved: BTreeMap<(usize, GameId), Duration>,
    notices: BTreeMap<(usize, GameId), CallOff>,
    carrying_on: BTreeSet<GameId>,
    ever_misdated: BTreeSet<usize>,
}

pub fn call_off_in(row: &GameRow) -> Option<CallOff> {
    let metadata: Value = serde_json::from_slice(&row.metadata).unwrap();
    serde_json::from_value(metadata["call_off"].clone()).unwrap()
}

impl StoppingCheck {
    pub fn carries_on(&self, game: &str) -> bool {
        self.carrying_on.contains(game)
    }

    /// Names what has become of the match's notice, if anything.
    pub fn on_write(
        &mut self,
        index: usize,
        phone: &Phone,
        log: &Log,
        row: &GameRow,
        now: Duration,
    ) -> Result<Option<&'static str>, Violation> {
        let game = (index, row.id.clone());
        let first_saved = *self.first_saved.entry(game.clone()).or_insert(now);
        if phone.clock_error != 0 {
            self.ever_misdated.insert(index);
        }
        let Some(notice) = call_off_in(row) else { return Ok(None) };
        self.carrying_on.extend(notice.next.map(|next| next.to_string()));
        let unfair = |why: &str| Violation::EndedUnfairly(format!("phone {index}, {}: {why}", row.id));
        let is_counted = row.result.is_some() && notice.stands(log.table()) && row.pending.is_none();
        require(!is_counted, unfair("it counts as a result"))?;
        if self.notices.insert(game, notice).is_some_and(|before| before.sig == notice.sig) {
            return Ok(None);
        }
        if log.table().seat_of(&phone.key) != Some(notice.by) {
            return Ok(Some(if notice.is_refused { "call-offs refused" } else { "call-offs heard" }));
        }
        if notice.next.is_none() && log.header().clock.is_none() && !self.ever_misdated.contains(&index) {
            require(now - first_saved >= WEEK, unfair("no week has passed"))?;
        }
        Ok(None)
    }
}

/// A seated guest and its host agree on whether the match has ended with no result.
pub fn check_same_story(guest: &Phone, host: &Phone, id: &str, referee: &Referee) -> Verdict {
    let is_called_off = |phone: &Phone| {
        let disk = phone.disk.state();
        let (row, log) = (disk.rows.get(id)?, disk.logs.get(id)?);
        log.table().seat_of(&phone.key)?;
        Some(call_off_in(row).is_some_and(|notice| notice.stands(log.table())))
    };
    match (is_called_off(guest), is_called_off(host)) {
        (Some(here), Some(there)) if !referee.deleted.contains(id) => require(
            here == there,
            Violation::EndingsDiffer(format!("{id}: {here} for a guest, {there} for its host")),
        ),
        _ => Ok(()),
    }
}
