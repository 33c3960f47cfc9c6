//! What must hold at every moment, whatever has gone wrong.

pub mod convergence;
mod copies;
mod days;
mod lists;
pub mod messages;
mod options;
mod pending_logs;
mod statuses;
mod stopping;
mod timekeeper;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};
use uttt_protocol::{Ending, Pending};

use options::OptionsCheck;
use pending_logs::PendingLogs;
use timekeeper::Timekeeper;
pub use timekeeper::{GRACE_MS, MOST_DRIFT};
use uttt_api::{Action, Event, GameId, Request};
use uttt_mail::{ChannelId, Keys, SocketCall, nostr, seal};
use uttt_protocol::{
    Act, Digest, Entry, Fault, Identity, Log, OfferKind, PlayerKey, SeatAct,
    mail::Letter,
    wire::{MatchMessage, Message},
};
use uttt_store::{GameRow, Status, Storage};

use crate::{
    fakes::{
        disk::{Change, key_in, pending_in, secret_in},
        phone::Phone,
    },
    violation::{Verdict, Violation, require},
};

/// How often each kind of thing has happened. A request or an action that succeeds counts under its own name.
pub type Tally = BTreeMap<&'static str, u64>;

/// What one player has asked for in one match.
#[derive(Default)]
struct Requested {
    /// Those not in the log yet.
    acts: Vec<Act>,
    wants_seat: bool,
    has_abandoned: bool,
}

#[derive(Default)]
pub struct Referee {
    pub tally: Tally,
    keys: Vec<PlayerKey>,
    /// The phone that each key was last restored on.
    restored_on: BTreeMap<PlayerKey, usize>,
    confirmed: BTreeMap<(GameId, u32), Digest>,
    requested: BTreeMap<(usize, GameId), Requested>,
    /// The game that each phone's unanswered Abandon is about.
    abandoning: BTreeMap<usize, GameId>,
    /// How far the longest log of each match goes, and whether it has an ending. A dispute takes one away.
    ended: BTreeMap<GameId, (u32, bool)>,
    /// The seated players who have left a match, and not asked to join it again.
    left: BTreeSet<(usize, GameId)>,
    pending_logs: PendingLogs,
    signed: Vec<SeatAct>,
    declined: BTreeSet<GameId>,
    /// The lobbies that a newer challenge, or a second move to two phones, may close.
    replaced: BTreeSet<GameId>,
    channels: BTreeMap<(usize, GameId), Keys>,
    pub copies: copies::Copies,
    timekeeper: Timekeeper,
    days: days::DaysCheck,
    stopping: stopping::StoppingCheck,
    options: OptionsCheck,
    messages: messages::MessagesCheck,
    pub evidence: statuses::Evidence,
    /// Each phone's own pending acts, as last saved.
    pending_acts: BTreeMap<(usize, GameId), Vec<Act>>,
    pub deleted: BTreeSet<GameId>,
    pub invites: Vec<String>,
}

fn act_of(action: Action) -> Option<Act> {
    Some(match action {
        Action::Click { tile_id } => Act::Click { tile_id },
        Action::Resign => Act::Resign,
        Action::Offer { kind: uttt_api::OfferKind::Draw } => Act::Offer { kind: OfferKind::Draw },
        Action::Offer { kind: uttt_api::OfferKind::TakeBack } => Act::Offer { kind: OfferKind::TakeBack },
        Action::Offer { kind: uttt_api::OfferKind::Rematch } => Act::Offer { kind: OfferKind::Rematch },
        Action::Claim => Act::Claim,
        Action::Accept => Act::Accept,
        Action::Decline => Act::Decline,
        _ => return None,
    })
}

fn may_need_network(request: &Request) -> bool {
    match request {
        Request::Browse { on } => *on,
        Request::Prefer { changes } => changes.get("ignoreChallenges") == Some(&false.into()),
        Request::AnswerChallenge { accept, .. } => *accept,
        Request::Continue { .. }
        | Request::CarryOn { .. }
        | Request::Host { .. }
        | Request::HostAgain
        | Request::Inspect { .. }
        | Request::Join { .. }
        | Request::MoveToNetwork { .. }
        | Request::Open { .. }
        | Request::PlayAgain
        | Request::RestoreBackup
        | Request::CheckConnection
        | Request::Sync => true,
        _ => false,
    }
}

/// Whether `request` starts a game that takes the place of the lobby in `row`.
fn may_replace(request: &Request, row: &GameRow) -> bool {
    let metadata = || serde_json::from_slice::<serde_json::Value>(&row.metadata).unwrap();
    match request {
        Request::Host { opponent: Some(opponent), .. } => metadata()["challenged"] == *opponent,
        Request::AnswerChallenge { accept: true, .. } => metadata()["challenged"].is_string(),
        Request::MoveToNetwork { .. } => metadata()["moved_from"].is_string(),
        _ => false,
    }
}

impl Referee {
    pub fn new(keys: Vec<PlayerKey>) -> Self {
        Self { keys, ..Self::default() }
    }

    pub fn count(&mut self, event: &'static str) {
        *self.tally.entry(event).or_default() += 1;
    }

    pub fn is_ending_owed(&self, game: &str) -> bool {
        self.ended.get(game).is_some_and(|(_, has_ended)| *has_ended)
            || self.left.iter().any(|(_, left)| left == game)
    }

    /// Whether any phone has ever saved an entry after number `seq`.
    pub fn has_gone_past(&self, game: &str, seq: u32) -> bool {
        self.ended.get(game).is_some_and(|(longest, _)| *longest > seq)
    }

    fn requested(&mut self, index: usize, game: &str) -> &mut Requested {
        // Two phones with one key are one player.
        let player = self.keys.iter().position(|key| *key == self.keys[index]).unwrap();
        self.requested.entry((player, game.to_owned())).or_default()
    }

    pub fn on_request(&mut self, index: usize, phone: &mut Phone, request: &Request) {
        self.copies.on_request(index, request);
        phone.may_use_network |= may_need_network(request);
        self.messages.on_request(phone, request);
        match request {
            Request::Dispatch { action: Action::Flag | Action::Dispute, .. } => self.count("flags refused"),
            Request::Dispatch { game: Some(game), action } => {
                self.requested(index, game).acts.extend(act_of(*action))
            }
            Request::Join { game, watch } => {
                self.requested(index, game).wants_seat |= !watch;
                self.left.remove(&(index, game.clone()));
            }
            Request::AnswerChallenge { game, accept: true } => {
                self.requested(index, game).wants_seat = true;
                self.left.remove(&(index, game.clone()));
            }
            Request::AnswerChallenge { game, accept: false } => drop(self.declined.insert(game.clone())),
            Request::Delete { game } => drop(self.deleted.insert(game.clone())),
            Request::Abandon => {
                if let Some(open) = &phone.front_end.game {
                    self.requested(index, &open.id).has_abandoned = true;
                    self.abandoning.insert(index, open.id.clone());
                }
            }
            _ => {}
        }
    }

    pub fn on_writes(&mut self, index: usize, phone: &Phone, now: Duration) -> Verdict {
        let mut disk = phone.disk.state_mut();
        for _ in 0..std::mem::take(&mut disk.failed_writes) {
            self.count("failed writes");
        }
        for change in std::mem::take(&mut disk.changes) {
            let Change { id, entries, new_pending, has_lost_entries } = change;
            require(!has_lost_entries, Violation::ConfirmedEntryLost)?;
            require(
                new_pending.is_none() && entries.is_empty() || !self.copies.has_stood_down(index),
                Violation::PlayedAfterStandingDown,
            )?;
            let log = &disk.logs[&id];
            if let Some(row) = disk.rows.get(&id)
                && row.result.is_some()
                && !log.table().has_started()
            {
                let shown = log.extended(pending_in(row).iter().flat_map(Pending::run));
                let may_have_begun = shown.table().has_started()
                    || self.pending_logs.from(&shown).any(|ahead| ahead.table().has_started());
                require(may_have_begun, Violation::ResultWithoutGame)?;
            }
            if let Some(row) = disk.rows.get(&id) {
                if phone.front_end.asked.iter().any(|(_, request)| may_replace(request, row)) {
                    self.replaced.insert(id.clone());
                }
                if let Some(event) = self.stopping.on_write(index, phone, log, row, now)? {
                    self.count(event);
                }
                if row.status == Status::Deleted && self.replaced.contains(&id) {
                    self.deleted.insert(id.clone());
                }
            }
            if let Some(pending) = new_pending {
                // It is saved again as the acts before it are confirmed, and signed again if one is overtaken.
                let was_pending = self
                    .pending_acts
                    .get(&(index, id.clone()))
                    .is_some_and(|acts| acts.contains(&pending.action.act));
                if !was_pending && !self.signed.contains(&pending.action) {
                    self.check_asked(index, &id, pending.action.act)?;
                    self.signed.push(pending.action.clone());
                }
                self.pending_logs.add(log, &pending);
            }
            self.check_claims(index, phone.key, log, &entries, disk.rows.get(&id).and_then(pending_in))?;
            if log.header().clock.is_some_and(|clock| !clock.is_live()) {
                let pending = disk.rows.get(&id).and_then(pending_in);
                if self.days.on_write(phone, &log.extended(pending.iter().flat_map(Pending::run)), now)? {
                    self.count("losses on days judged");
                }
            }
            // By post a turn may begin with a letter, which is not saved.
            if log.header().has_live_clock() && !log.table().is_local() && !phone.has_mailboxes {
                let pending = disk.rows.get(&id).and_then(pending_in);
                if self.timekeeper.on_write(index, phone, log, pending, now)? {
                    self.count("turns timed");
                }
            }
            if !log.table().is_local() {
                entries
                    .iter()
                    .filter(|entry| entry.action.signature.is_some())
                    .try_for_each(|entry| self.on_entry(&id, log, entry))?;
                let longest = self.ended.entry(id).or_default();
                *longest = (log.seq(), log.table().ending().is_some()).max(*longest);
            }
        }
        Ok(())
    }

    /// A player who has moved in time does not lose to a claim that crossed the move.
    fn check_claims(
        &mut self,
        index: usize,
        key: PlayerKey,
        log: &Log,
        entries: &[Entry],
        pending: Option<Pending>,
    ) -> Verdict {
        let Some(me) = log.table().seat_of(&key) else { return Ok(()) };
        let game = (index, log.id().to_string());
        let own: Vec<Act> = pending
            .iter()
            .flat_map(Pending::run)
            .filter(|action| action.seat == me)
            .map(|action| action.act)
            .collect();
        let had_moved = matches!(
            self.pending_acts.insert(game.clone(), own.clone()).as_deref(),
            Some([Act::Click { .. }])
        );
        let is_click_in = entries.iter().any(|entry| matches!(entry.action.act, Act::Click { .. }));
        let has_lost = log.table().ending() == Some(Ending::OutOfTime { seat: me, is_claimed: true })
            && !own.contains(&Act::Dispute);
        // With days, a click may be late.
        require(
            !(had_moved && !is_click_in && has_lost && log.header().has_live_clock()),
            Violation::LostThoughInTime(game.1),
        )
    }

    fn check_asked(&mut self, index: usize, game: &str, act: Act) -> Verdict {
        let requested = self.requested(index, game);
        let is_asked = match act {
            Act::Sit { .. } => requested.wants_seat,
            Act::Resign if requested.has_abandoned => true,
            Act::Flag | Act::Dispute => true,
            _ => requested.acts.contains(&act),
        };
        require(is_asked || self.copies.is_restored(self.keys[index]), Violation::SignedUnasked(act))
    }

    /// The first time that an entry is saved anywhere, it uses up something that its player did.
    fn on_entry(&mut self, game: &str, log: &Log, entry: &Entry) -> Verdict {
        if let Some(first) = self.confirmed.insert((game.to_owned(), entry.seq), entry.hash) {
            // Only a copy can have lost the first.
            return require(
                first == entry.hash || self.copies.are_about(),
                Violation::DifferentEntriesConfirmed,
            );
        }
        let act = entry.action.act;
        let key = log.table().seats()[usize::from(entry.action.seat)];
        let closes_lobby =
            (self.declined.contains(game) || self.replaced.contains(game) || self.stopping.carries_on(game))
                && entry.action.seat == 0
                && !log.table().has_started();
        let first_owner = self.keys.iter().position(|known| *known == key).unwrap();
        let requested = self.requested(self.restored_on.get(&key).copied().unwrap_or(first_owner), game);
        match requested.acts.iter().position(|asked| *asked == act) {
            Some(position) => drop(requested.acts.remove(position)),
            None if act == Act::Resign && (requested.has_abandoned || closes_lobby)
                || matches!(act, Act::Sit { .. } | Act::Flag | Act::Dispute) => {}
            // A copy has the pending acts of its original.
            None if self.copies.is_restored(key) => {}
            None => return Err(Violation::AppliedTwice(act)),
        }
        self.count(match act {
            _ if log.table().rematch_agreed() && entry.seq == log.seq() => "rematches",
            Act::Resign if !log.table().has_started() => "lobbies closed",
            Act::Sit { .. } => "seats taken",
            Act::Click { .. } | Act::Undo | Act::Reopen => "clicks",
            Act::Resign => "resignations",
            Act::Flag => "times run out",
            Act::Claim => "games claimed",
            Act::Dispute => "claims disputed",
            Act::Offer { .. } => "offers",
            Act::Accept => "offers accepted",
            Act::Decline => "offers declined",
        });
        Ok(())
    }

    pub fn on_sent(&mut self, phone: &Phone, bytes: &[u8]) -> Verdict {
        let Ok(Message::Match { id, body }) = Message::decode(bytes) else { return Ok(()) };
        let disk = phone.disk.state();
        let id = id.to_string();
        let seq = match body {
            MatchMessage::Hello { head, .. }
            | MatchMessage::Welcome { head, .. }
            | MatchMessage::Head(head) => head.seq,
            MatchMessage::Entries { entries } => entries.last().map_or(0, |entry| entry.seq),
            MatchMessage::Submit { action, .. } => {
                let saved = disk.rows.get(&id).and_then(pending_in);
                // The mail may have confirmed it in the same step.
                let is_confirmed = disk
                    .logs
                    .get(&id)
                    .is_some_and(|log| log.entries().iter().any(|entry| entry.action == action));
                return require(
                    is_confirmed || saved.is_some_and(|saved| saved.run().any(|own| *own == action)),
                    Violation::ReleasedBeforeSaved,
                );
            }
            MatchMessage::Refused { reason: Fault::NotGreeted | Fault::Overtaken } => return Ok(()),
            MatchMessage::Refused { reason: Fault::Diverged } if self.copies.may_fork => return Ok(()),
            MatchMessage::Refused { reason } => {
                return require(reason.is_turning_away(), Violation::HonestMatchHalted(reason));
            }
            _ => 0,
        };
        require(disk.logs.get(&id).is_some_and(|log| seq <= log.seq()), Violation::ReleasedBeforeSaved)
    }

    /// A letter says nothing that is not saved.
    pub fn on_socket_call(&mut self, index: usize, phone: &Phone, call: &SocketCall) -> Verdict {
        let SocketCall::Send(_, text) = call else { return Ok(()) };
        let Ok((_, event)) = serde_json::from_str::<(String, nostr::Event)>(text) else { return Ok(()) };
        require(!self.copies.has_stood_down(index), Violation::PlayedAfterStandingDown)?;
        let disk = phone.disk.state();
        for (id, row) in disk.rows.iter().filter(|(_, row)| row.network) {
            let log = &disk.logs[id];
            let Some(secret) = secret_in(row) else { continue };
            let keys = self.channels.entry((index, id.clone())).or_insert_with(|| {
                let channel = ChannelId::Match { secret, nonce: log.header().nonce };
                // A restored match has the key of the phone that it came from.
                let owner = self.keys.iter().position(|key| Some(*key) == key_in(row)).unwrap_or(index);
                Keys::of(channel, &Identity::from_seed([owner as u8; 32])).unwrap()
            });
            if event.name() != Some(&keys.name) {
                continue;
            }
            let Letter::News(news) = seal::open(&event.content, keys.author(), keys).unwrap().letter else {
                continue;
            };
            if std::env::var_os("UTTT_TRACE").is_some() {
                let acts =
                    |actions: &[SeatAct]| actions.iter().map(|one| (one.seat, one.act)).collect::<Vec<_>>();
                println!(
                    "         phone {index}: posts in {id} at {}: {:?}, ahead {:?}",
                    news.head.seq,
                    acts(&news.entries),
                    acts(&news.ahead)
                );
            }
            self.evidence.on_letter(&news);
            require(
                news.branch.is_none() || self.copies.may_fork,
                Violation::HonestMatchHalted(Fault::Diverged),
            )?;
            if let Some(posted) = &news.messages {
                messages::check_saved(&posted.batch, Some(row))?;
                let are_seated = posted.readers.iter().all(|key| log.table().seat_of(key).is_some());
                require(are_seated, Violation::WrongMessage("sealed for someone with no seat".into()))?;
            }
            let saved: Vec<_> = pending_in(row).iter().flat_map(|pending| pending.run().cloned()).collect();
            let is_saved = log.hash_at(news.head.seq) == Some(news.head.hash)
                && (news.head.seq < log.seq() || saved.starts_with(&news.ahead));
            return require(is_saved, Violation::ReleasedBeforeSaved);
        }
        Ok(())
    }

    pub fn on_socket(&self, phone: &Phone) -> Verdict {
        let is_waiting = |row: &GameRow| {
            row.network && !matches!(row.status, Status::Finished | Status::Abandoned | Status::Watched)
        };
        let awaits_challenges = phone.front_end.people.iter().any(|person| !person.blocked)
            && !phone.disk.saved_preferences().ignore_challenges;
        require(
            phone.may_use_network || awaits_challenges || phone.disk.state().rows.values().any(is_waiting),
            Violation::SocketUnasked,
        )
    }

    pub fn on_event(&mut self, index: usize, phone: &mut Phone, event: &Event) -> Verdict {
        self.copies.on_event(index, event);
        if let Event::Opened { game } = event
            && let Some(origin) = self.options.on_opened(index, phone, game)?
        {
            self.count(origin);
        }
        if let Some(request) = phone.front_end.hear(event)? {
            return self.on_success(index, phone, request);
        }
        match event {
            Event::Opened { .. } | Event::Updated { .. } => self.check_open_game(phone)?,
            Event::Alert { alert } => {
                statuses::check_alert(alert, phone, self)?;
                self.count("alerts");
            }
            Event::Message { game, seat, text } => {
                self.messages.on_shown(phone, game, *seat, text)?;
                self.count("messages shown");
            }
            Event::Hint { .. } => self.count("hints"),
            Event::Reviewed { .. } => self.count("positions reviewed"),
            Event::Coached { .. } => self.count("games coached"),
            Event::Exercise { .. } => self.count("exercises"),
            Event::RecordsSaved { .. } => self.count("imports"),
            _ => {}
        }
        Ok(())
    }

    fn on_success(&mut self, index: usize, phone: &Phone, request: Request) -> Verdict {
        let disk = phone.disk.state();
        self.count((&request).into());
        match request {
            Request::Dispatch { action: Action::Flag | Action::Dispute, .. } => {
                return Err(Violation::FlagDispatched);
            }
            Request::Dispatch { action, .. } => self.count(action.into()),
            Request::Abandon => {
                let game = self.abandoning.remove(&index).expect("a game was open");
                self.requested(index, &game).wants_seat = false;
                // It only closes a match that the player sees as over.
                let metadata: serde_json::Value = disk
                    .rows
                    .get(&game)
                    .map(|row| serde_json::from_slice(&row.metadata).unwrap())
                    .unwrap_or_default();
                if metadata["abandoned"] == true && disk.logs[&game].table().seat_of(&phone.key).is_some() {
                    self.left.insert((index, game));
                }
            }
            Request::RestoreBackup => {
                let seeds = disk.store.clone().seeds().unwrap().restored;
                self.restored_on
                    .extend(seeds.into_iter().map(|seed| (Identity::from_seed(seed).key(), index)));
            }
            Request::Join { watch: true, .. } => self.count("matches watched"),
            Request::Delete { game } if disk.rows.contains_key(&game) => {
                self.count("deleted before delivery")
            }
            _ => {}
        }
        Ok(())
    }

    fn check_open_game(&mut self, phone: &Phone) -> Verdict {
        let Some(game) = &phone.front_end.game else { return Ok(()) };
        let disk = phone.disk.state();
        let log = disk.logs.get(&game.id).ok_or(Violation::ReleasedBeforeSaved)?;
        let is_saved = (0..=log.seq())
            .rev()
            .any(|seq| log.hash_at(seq).is_some_and(|hash| hash.to_string() == game.table.hash))
            || self.pending_logs.from(log).any(|ahead| ahead.game_hash().to_string() == game.table.hash);
        require(is_saved, Violation::ReleasedBeforeSaved)?;
        require(game.table.outcome.is_none() || game.table.has_started(), Violation::ResultWithoutGame)?;
        let invite = game.table.network.as_ref().and_then(|network| network.invite.as_ref());
        if let Some(invite) = invite.filter(|invite| !self.invites.contains(invite)) {
            self.invites.push(invite.clone());
        }
        Ok(())
    }

    /// For when the app has nothing left to do at this moment.
    pub fn check_lists(&mut self, index: usize, phones: &[Phone], now: Duration) -> Verdict {
        messages::check_delivery_mark(&phones[index], phones, &self.deleted)?;
        let cards = lists::check(&phones[index], &self.pending_logs)?;
        (0..cards).for_each(|_| self.count("cards checked"));

        let front_end = &phones[index].front_end;
        let listed = front_end.list.iter().flat_map(|list| &list.games).map(|id| &front_end.cards[id]);
        let cards = listed.chain(front_end.inbox.iter().flatten()).chain(&front_end.open_lobbies).filter_map(
            |card| {
                let summary = card.summary.as_ref()?;
                Some(statuses::Shown {
                    id: &card.id,
                    state: &summary.state,
                    has_outcome: summary.outcome.is_some(),
                    status: &card.status,
                })
            },
        );
        let page = front_end.game.iter().map(|game| statuses::Shown {
            id: &game.id,
            state: &game.state,
            has_outcome: game.table.outcome.is_some(),
            status: &game.table.status,
        });
        for shown in cards.chain(page) {
            statuses::check(&shown, index, phones, self, now)?;
            self.count("statuses checked");
        }
        Ok(())
    }
}
