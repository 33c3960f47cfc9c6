//! Every status that a page, a card or a notification shows must be true.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use uttt_api::{Alert, Delivery, GameId, GameStatus, Hearing, Progress, TurnedAway};
use uttt_app::NetEvent;
use uttt_protocol::{Log, PlayerKey, SeatAct, mail::News};
use uttt_rules::GameState;
use uttt_store::GameRow;

use super::{Referee, lists::position, stopping::call_off_in};
use crate::{
    fakes::{disk::host_mark_in, phone::Phone},
    violation::{Verdict, Violation, require},
};

/// A link that is being replaced counts for a moment longer.
const HANDOVER: Duration = Duration::from_secs(3);

/// What has truly happened outside the disks.
#[derive(Default)]
pub struct Evidence {
    /// For each phone and peer, when it was told that their link is lost. `None` while it stands.
    links: BTreeMap<(usize, PlayerKey), Option<Duration>>,
    /// The signatures in the letter that a mailbox is being sent.
    sending: Vec<[u8; 64]>,
    /// Those that a mailbox has said that it has.
    posted: BTreeSet<[u8; 64]>,
    refused: BTreeSet<[u8; 64]>,
}

impl Evidence {
    pub fn on_net_event(&mut self, phone: usize, event: &NetEvent, now: Duration) {
        match event {
            NetEvent::Linked(peer, _) => drop(self.links.insert((phone, *peer), None)),
            NetEvent::Unlinked(peer) => drop(self.links.insert((phone, *peer), Some(now))),
            _ => {}
        }
    }

    pub fn on_closed(&mut self, phone: usize) {
        self.links.retain(|(owner, _), _| *owner != phone);
    }

    pub fn on_letter(&mut self, news: &News) {
        self.sending =
            news.entries.iter().chain(&news.ahead).filter_map(|action| Some(action.signature?.0)).collect();
    }

    pub fn on_mailbox_answer(&mut self, outcome: &str) {
        let is_taken = ["events taken", "events lost", "events outdated"].contains(&outcome);
        if is_taken { &mut self.posted } else { &mut self.refused }.extend(self.sending.drain(..));
    }

    /// A mailbox may serve even what it has refused.
    pub fn on_replay(&mut self) {
        self.posted.append(&mut self.refused);
    }

    fn is_linked(&self, phone: usize, peer: PlayerKey, now: Duration) -> bool {
        self.links.get(&(phone, peer)).is_some_and(|lost| lost.is_none_or(|at| now < at + HANDOVER))
    }
}

/// What one phone shows of one game.
pub struct Shown<'a> {
    pub id: &'a GameId,
    pub state: &'a GameState,
    pub has_outcome: bool,
    pub status: &'a GameStatus,
}

pub fn check(shown: &Shown<'_>, index: usize, phones: &[Phone], referee: &Referee, now: Duration) -> Verdict {
    let disk = phones[index].disk.state();
    let (row, log) = (&disk.rows[shown.id], &disk.logs[shown.id]);
    let stands_still = matches!(
        shown.status.progress,
        Progress::Stopped | Progress::PutAside | Progress::NeverBegan | Progress::TurnedAway { .. }
    );
    // So does one that has ended in the log, and that its host has deleted.
    let stands_still = stands_still || log.table().ending().is_some() && referee.deleted.contains(shown.id);
    let mut verdict = Err("its position is not all that the phone has signed");
    for log in
        referee.pending_logs.showable(log, row, stands_still).filter(|log| position(log, row) == *shown.state)
    {
        let truth = Truth { log, row, index, phones, referee, now };
        verdict = truth
            .progress(shown)
            .and_then(|()| truth.delivery(shown.status))
            .and_then(|()| truth.hearing(shown.status));
        if verdict.is_ok() {
            break;
        }
    }
    verdict.map_err(|why| {
        Violation::FalseStatus(format!("phone {index}, {}: {why}: {:?}", shown.id, shown.status))
    })
}

struct Truth<'a> {
    /// As the phone shows it.
    log: &'a Log,
    row: &'a GameRow,
    index: usize,
    phones: &'a [Phone],
    referee: &'a Referee,
    now: Duration,
}

type Judgement = Result<(), &'static str>;

fn unless(is_true: bool, why: &'static str) -> Judgement {
    if is_true { Ok(()) } else { Err(why) }
}

impl Truth<'_> {
    fn key(&self) -> PlayerKey {
        self.phones[self.index].key
    }

    fn mark(&self, seat: u8) -> u8 {
        (seat + host_mark_in(self.row) as u8) % self.log.header().settings.players()
    }

    /// Those whom this phone hears from: its host, or its guests.
    fn counterparts(&self) -> Vec<PlayerKey> {
        match self.log.header().host() {
            Some(host) if host != self.key() => vec![host],
            _ => self.log.table().seats().iter().skip(1).copied().collect(),
        }
    }

    fn progress(&self, shown: &Shown<'_>) -> Judgement {
        let table = self.log.table();
        let me = table.seat_of(&self.key());
        let turn = table.state().turn();
        let has_ended = table.ending().is_some();
        let is_called_off = call_off_in(self.row).is_some_and(|notice| notice.stands(table));
        let is_running = table.has_started() && !has_ended && !is_called_off && me.is_some();
        let awaits_me = table.offer().filter(|offer| me.is_some_and(|me| !offer.agreed[usize::from(me)]));
        let is_true = match shown.status.progress {
            Progress::YourMove => is_running && awaits_me.is_none() && me == Some(turn),
            Progress::TheirMove { seat } => {
                is_running && awaits_me.is_none() && me != Some(turn) && seat == self.mark(turn)
            }
            Progress::CanClaim { seat } => {
                is_running && self.log.header().clock.is_some() && me != Some(turn) && seat == self.mark(turn)
            }
            Progress::Offer { kind, by } => {
                awaits_me.is_some_and(|offer| offer.kind == kind && self.mark(offer.by) == by)
            }
            Progress::Lobby => !has_ended && (table.has_free_seat() || me.is_none()),
            Progress::Watching => !has_ended && me.is_none(),
            Progress::OnThisPhone => table.is_local() && !has_ended,
            Progress::Ended => table.has_started() && (has_ended || table.is_local()),
            Progress::NoResult { by, carried_on } => call_off_in(self.row).is_some_and(|notice| {
                notice.stands(table) && by == self.mark(notice.by) && carried_on == notice.next.is_some()
            }),
            Progress::NeverBegan => !table.has_started(),
            Progress::PutAside | Progress::Stopped => !has_ended,
            Progress::JoinRequest { .. } => self.log.header().host() == Some(self.key()),
            Progress::TurnedAway { reason: TurnedAway::LobbyClosed } => {
                me.is_none() && has_ended && !table.has_started()
            }
            Progress::TurnedAway { .. } => me.is_none(),
            Progress::CatchingUp => {
                let saved = self.phones[self.index].disk.state().logs[shown.id].seq();
                !has_ended
                    && (self.referee.has_gone_past(shown.id, saved)
                        || self.referee.copies.is_restored(self.key()))
            }
            Progress::Damaged => false,
        };
        unless(is_true, "it waits for someone else")?;
        unless(
            table.is_local() || shown.has_outcome == (has_ended && table.has_started() && !is_called_off),
            "its result is not the position's",
        )
    }

    fn delivery(&self, status: &GameStatus) -> Judgement {
        let me = self.log.table().seat_of(&self.key());
        let last =
            self.log.entries().iter().rfind(|entry| Some(entry.action.seat) == me).map(|entry| &entry.action);
        let Some(last) = last else { return Ok(()) };
        let is_received = self.counterparts().iter().all(|key| self.holds(*key, last));
        match status.delivery {
            Some(Delivery::Received) => unless(is_received, "it has not been received"),
            Some(Delivery::Posted) => unless(
                last.signature.is_some_and(|signature| self.referee.evidence.posted.contains(&signature.0)),
                "no mailbox took it",
            ),
            Some(Delivery::Saved) => Ok(()),
            None => unless(
                is_received || !matches!(status.progress, Progress::TheirMove { .. }),
                "it has no mark, and has not arrived",
            ),
        }
    }

    /// Someone who has deleted the match has had all that they want of it.
    fn holds(&self, key: PlayerKey, action: &SeatAct) -> bool {
        let disk = self.phones.iter().find(|phone| phone.key == key).unwrap().disk.state();
        let is_it = |held: &SeatAct| match (held.signature, action.signature) {
            (Some(_), Some(_)) => held == action,
            _ => held.seat == action.seat && held.act == action.act,
        };
        self.referee.deleted.contains(&self.row.id)
            || self.referee.copies.is_restored(key)
            || disk
                .logs
                .get(&self.row.id)
                .is_some_and(|log| log.entries().iter().any(|entry| is_it(&entry.action)))
    }

    fn hearing(&self, status: &GameStatus) -> Judgement {
        let is_linked = |key: &PlayerKey| self.referee.evidence.is_linked(self.index, *key, self.now);
        match status.hearing {
            Some(Hearing::Linked) => unless(self.counterparts().iter().all(is_linked), "it has no link"),
            Some(Hearing::ByPost | Hearing::ReadingMail | Hearing::NoMailbox | Hearing::Refused { .. }) => {
                unless(self.phones[self.index].has_mailboxes, "it has no mailboxes")
            }
            // None of these is ever so here.
            Some(Hearing::NoNetwork | Hearing::OnlineOff | Hearing::BadCertificate | Hearing::WrongDate) => {
                Err("it blames the wrong thing")
            }
            Some(Hearing::Unlinked) | None => Ok(()),
        }
    }
}

/// A notification names no match, so it must be true of one.
pub fn check_alert(alert: &Alert, phone: &Phone, referee: &Referee) -> Verdict {
    let is_true_of = |log: &Log| {
        let table = log.table();
        let Some(me) = table.seat_of(&phone.key) else { return false };
        let is_running = table.has_started() && table.ending().is_none();
        match alert {
            Alert::Joined { .. } => table.seats().len() > 1,
            Alert::WantsToJoin { .. } => me == 0,
            Alert::YourMove => is_running && me == table.state().turn(),
            Alert::CanClaim { .. } => {
                is_running && log.header().clock.is_some() && me != table.state().turn()
            }
            Alert::NoResult { .. } => call_off_in(&phone.disk.state().rows[&log.id().to_string()])
                .is_some_and(|notice| notice.stands(table) && notice.by != me),
            Alert::GameOver => table.ending().is_some(),
            Alert::Message { .. } => table.seats().len() > 1,
        }
    };
    let disk = phone.disk.state();
    let is_true = disk
        .rows
        .values()
        .any(|row| referee.pending_logs.showable(&disk.logs[&row.id], row, false).any(is_true_of));
    require(is_true, Violation::FalseStatus(format!("{alert:?} is true of no match")))
}
