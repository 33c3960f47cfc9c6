//! Messages come from whoever wrote them, to seated players only, once and in order, and after they are saved.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use uttt_api::{Delivery, GameId, Request};
use uttt_protocol::{
    PlayerKey,
    messages::Batch,
    wire::{MatchMessage, Message},
};
use uttt_store::{GameRow, Status};

use crate::{
    fakes::{disk::host_mark_in, phone::Phone},
    violation::{Verdict, Violation, require},
};

/// The counts that a phone has saved in one match.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Saved {
    sent: u16,
    receipts: [u16; 4],
}

fn saved(row: Option<&GameRow>) -> Saved {
    #[derive(Deserialize)]
    struct Metadata {
        #[serde(default)]
        messages: Saved,
    }
    row.map(|row| serde_json::from_slice::<Metadata>(&row.metadata).unwrap().messages).unwrap_or_default()
}

fn wrong(what: &str, game: &str) -> Violation {
    Violation::WrongMessage(format!("{what} in {game}"))
}

#[derive(Default)]
pub struct MessagesCheck {
    /// All that each player has asked to say, in any game.
    said: BTreeMap<PlayerKey, Vec<String>>,
    /// How far each reader has been shown that, by reader, writer and game.
    shown: BTreeMap<(PlayerKey, PlayerKey, GameId), usize>,
}

impl MessagesCheck {
    pub fn on_request(&mut self, phone: &Phone, request: &Request) {
        if let Request::Say { text, .. } = request {
            self.said.entry(phone.key).or_default().push(uttt_protocol::messages::plain_text(text));
        }
    }

    pub fn on_shown(&mut self, phone: &Phone, game: &GameId, mark: u8, text: &str) -> Verdict {
        let disk = phone.disk.state();
        // A match that is opened and deleted in one step is gone by now.
        let Some(row) = disk.rows.get(game) else { return Ok(()) };
        let log = &disk.logs[game];
        require(log.table().seat_of(&phone.key).is_some(), wrong("someone with no seat is shown one", game))?;
        let players = usize::from(log.header().settings.players());
        let seat = (usize::from(mark) + players - host_mark_in(row) as usize) % players;
        let writer = log.table().seats()[seat];
        let shown = self.shown.entry((phone.key, writer, game.clone())).or_default();
        let later = self.said.get(&writer).into_iter().flatten().skip(*shown).position(|said| said == text);
        *shown += 1 + later.ok_or_else(|| wrong(&format!("{text:?} is repeated, late or invented"), game))?;
        Ok(())
    }
}

pub fn check_sent(phone: &Phone, to: PlayerKey, bytes: &[u8]) -> Verdict {
    let Ok(Message::Match { id, body: MatchMessage::Messages(signed) }) = Message::decode(bytes) else {
        return Ok(());
    };
    let game = id.to_string();
    let disk = phone.disk.state();
    require(
        disk.logs[&game].table().seat_of(&to).is_some(),
        wrong("a batch goes to someone with no seat", &game),
    )?;
    let batch = signed.verify(id).ok_or_else(|| wrong("a batch does not verify", &game))?;
    if signed.writer == phone.key { check_saved(&batch, disk.rows.get(&game)) } else { Ok(()) }
}

pub fn check_saved(batch: &Batch, row: Option<&GameRow>) -> Verdict {
    // A deleted match may go for good in the very step that sends its last batch.
    if row.is_none() {
        return Ok(());
    }
    let saved = saved(row);
    let has_receipts = batch.receipts.iter().zip(saved.receipts).all(|(told, saved)| *told <= saved);
    require(batch.until() <= saved.sent && has_receipts, Violation::ReleasedBeforeSaved)
}

/// The first other seated player who still has the match, and lacks a message of `writer`'s.
fn first_lacking<'a>(writer: &Phone, game: &str, phones: &'a [Phone]) -> Option<&'a Phone> {
    let disk = writer.disk.state();
    let table = disk.logs.get(game)?.table();
    let seat = usize::from(table.seat_of(&writer.key)?);
    let sent = saved(disk.rows.get(game)).sent;
    let mut readers = phones.iter().filter(|it| it.key != writer.key && table.seat_of(&it.key).is_some());
    readers.find(|reader| {
        reader.disk.state().rows.get(game).is_some_and(|row| saved(Some(row)).receipts[seat] < sent)
    })
}

/// "Received" is said only once it is so. Whoever deletes a game and joins it again has lost its messages.
pub fn check_delivery_mark(phone: &Phone, phones: &[Phone], deleted: &BTreeSet<GameId>) -> Verdict {
    let Some(game) = phone.front_end.game.as_ref().filter(|game| !deleted.contains(&game.id)) else {
        return Ok(());
    };
    let Some(messages) = &game.table.messages else { return Ok(()) };
    let is_for_all = messages.readers.iter().all(|reader| !reader.has_older_app);
    let is_received = messages.sent > 0 && messages.delivery == Delivery::Received && is_for_all;
    require(
        !is_received || first_lacking(phone, &game.id, phones).is_none(),
        wrong("a false receipt", &game.id),
    )
}

/// Once all can reach each other, every player of a match that is going on has every message.
pub fn check_delivered(phones: &[Phone]) -> Verdict {
    for writer in phones {
        for (game, row) in writer.disk.state().rows.iter().filter(|(_, row)| row.status == Status::Unfinished)
        {
            let is_lacking = row.network && first_lacking(writer, game, phones).is_some();
            require(!is_lacking, wrong("a message never arrived", game))?;
        }
    }
    Ok(())
}
