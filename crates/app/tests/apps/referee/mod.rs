//! What must hold at every moment, whatever has gone wrong.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use uttt_api::{Action, Event, GameCard, GameId, Progress, Request, Shelf};
use uttt_mail::{ChannelId, Keys, SocketCall, nostr, seal};
use uttt_protocol::{
    Act, Digest, Entry, Fault, Identity, Log, OfferKind, Pending, PlayerKey, SeatAct,
    mail::Letter,
    wire::{MatchMessage, Message},
};
use uttt_store::{GameRow, Status};

use crate::{
    disk::{Change, pending_in, secret_in},
    phone::Phone,
    timekeeper::Timekeeper,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "the values are printed with a failure")]
pub enum Violation {
    DifferentEntriesConfirmed,
    ConfirmedEntryLost,
    AppliedTwice(Act),
    ReleasedBeforeSaved,
    SignedUnasked(Act),
    HonestMatchHalted(Fault),
    AnsweredOutOfTurn,
    Unanswered,
    DeadBoard,
    ListDisagrees(String),
    ResultWithoutGame,
    SocketUnasked,
    NeverRests,
    StillThinking(usize),
    Undelivered(String),
    EndingNeverArrived(String),
    Mistimed(String),
}

pub type Verdict = Result<(), Violation>;

pub fn require(holds: bool, violation: Violation) -> Verdict {
    if holds { Ok(()) } else { Err(violation) }
}

/// How often each kind of thing has happened.
pub type Tally = BTreeMap<&'static str, u64>;

/// What one player has asked for in one match.
#[derive(Default)]
struct Wishes {
    /// Those not in the log yet.
    acts: Vec<Act>,
    wants_seat: bool,
    has_abandoned: bool,
}

pub struct Referee {
    pub tally: Tally,
    keys: Vec<PlayerKey>,
    confirmed: BTreeMap<(GameId, u32), Digest>,
    wishes: BTreeMap<(usize, GameId), Wishes>,
    /// The game that each phone's unanswered Abandon is about.
    abandoning: BTreeMap<usize, GameId>,
    ended: BTreeSet<GameId>,
    /// The seated players who have left a match, and not asked to join it again.
    left: BTreeSet<(usize, GameId)>,
    /// Each log as it would be with some of a guest's saved, pending acts. By post, such a one may be shown.
    foreseen: BTreeMap<GameId, Vec<Log>>,
    signed: Vec<SeatAct>,
    declined: BTreeSet<GameId>,
    channels: BTreeMap<(usize, GameId), Keys>,
    timekeeper: Timekeeper,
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

impl Referee {
    pub fn new(keys: Vec<PlayerKey>) -> Self {
        Self {
            tally: Tally::new(),
            keys,
            confirmed: BTreeMap::new(),
            wishes: BTreeMap::new(),
            abandoning: BTreeMap::new(),
            ended: BTreeSet::new(),
            left: BTreeSet::new(),
            foreseen: BTreeMap::new(),
            signed: Vec::new(),
            declined: BTreeSet::new(),
            channels: BTreeMap::new(),
            timekeeper: Timekeeper::default(),
            deleted: BTreeSet::new(),
            invites: Vec::new(),
        }
    }

    pub fn count(&mut self, event: &'static str) {
        *self.tally.entry(event).or_default() += 1;
    }

    pub fn is_ending_owed(&self, game: &str) -> bool {
        self.ended.contains(game) || self.left.iter().any(|(_, left)| left == game)
    }

    fn wishes(&mut self, index: usize, game: &str) -> &mut Wishes {
        self.wishes.entry((index, game.to_owned())).or_default()
    }

    pub fn on_request(&mut self, index: usize, phone: &mut Phone, request: &Request) {
        use Request::{
            Browse, Continue, Host, HostWith, Inspect, Join, MoveToNetwork, Open, PlayAgain, Sync,
            WatchPeople,
        };
        phone.may_use_network |= matches!(
            request,
            Browse { on: true }
                | Continue { .. }
                | Host { .. }
                | Inspect { .. }
                | Join { .. }
                | MoveToNetwork { .. }
                | Open { .. }
                | PlayAgain
                | HostWith { .. }
                | Sync
                | WatchPeople
        );
        match request {
            Request::Dispatch { game: Some(game), action } => {
                self.wishes(index, game).acts.extend(act_of(*action))
            }
            Request::Join { game, watch } => {
                self.wishes(index, game).wants_seat |= !watch;
                self.left.remove(&(index, game.clone()));
            }
            Request::AnswerChallenge { game, accept: true } => {
                self.wishes(index, game).wants_seat = true;
                self.left.remove(&(index, game.clone()));
            }
            Request::AnswerChallenge { game, accept: false } => drop(self.declined.insert(game.clone())),
            Request::Delete { game } => drop(self.deleted.insert(game.clone())),
            Request::Abandon => {
                if let Some(open) = &phone.page.game {
                    self.wishes(index, &open.id).has_abandoned = true;
                    self.abandoning.insert(index, open.id.clone());
                }
            }
            _ => {}
        }
    }

    pub fn on_writes(&mut self, index: usize, phone: &Phone, now: Duration) -> Verdict {
        let mut disk = phone.disk.0.borrow_mut();
        for _ in 0..std::mem::take(&mut disk.failed_writes) {
            self.count("failed writes");
        }
        for change in std::mem::take(&mut disk.changes) {
            let Change { id, entries, new_pending, has_lost_entries } = change;
            require(!has_lost_entries, Violation::ConfirmedEntryLost)?;
            let log = &disk.logs[&id];
            if let Some(row) = disk.rows.get(&id) {
                require(row.result.is_none() || log.table().has_started(), Violation::ResultWithoutGame)?;
            }
            if let Some(pending) = new_pending {
                // It is saved again as the acts before it are confirmed.
                if !self.signed.contains(&pending.action) {
                    self.check_asked(index, &id, pending.action.act)?;
                    self.signed.push(pending.action.clone());
                }
                self.foresee(&id, log, &pending);
            }
            // By post a turn may begin with a letter, which is not saved.
            if log.header().clock.is_some() && !log.table().is_local() && !phone.has_mailboxes {
                let pending = disk.rows.get(&id).and_then(pending_in);
                if self.timekeeper.on_write(index, phone, log, pending, now)? {
                    self.count("turns timed");
                }
            }
            if !log.table().is_local() {
                entries.iter().try_for_each(|entry| self.on_entry(&id, log, entry))?;
                if log.table().ending().is_some() {
                    self.ended.insert(id);
                }
            }
        }
        Ok(())
    }

    fn foresee(&mut self, game: &str, log: &Log, pending: &Pending) {
        let (known, mut ahead) = (self.foreseen.entry(game.to_owned()).or_default(), log.clone());
        for action in pending.run() {
            if ahead.append(action.clone()).is_ok() && known.iter().all(|log| log.head() != ahead.head()) {
                known.push(ahead.clone());
            }
        }
    }

    /// What `phone` may show for `log`, besides that itself.
    fn ahead_of<'a>(&'a self, log: &'a Log, phone: &Phone) -> impl Iterator<Item = &'a Log> {
        let is_guest = log.header().host() != Some(phone.key);
        let runs_ahead = is_guest && (phone.has_mailboxes || log.header().clock.is_some());
        let foreseen = self.foreseen.get(&log.id().to_string()).filter(|_| runs_ahead);
        foreseen.into_iter().flatten().filter(|ahead| ahead.hash_at(log.seq()) == Some(log.head().hash))
    }

    fn check_asked(&mut self, index: usize, game: &str, act: Act) -> Verdict {
        let wishes = self.wishes(index, game);
        let is_asked = match act {
            Act::Sit { .. } => wishes.wants_seat,
            Act::Resign if wishes.has_abandoned => true,
            Act::Flag => true,
            _ => wishes.acts.contains(&act),
        };
        require(is_asked, Violation::SignedUnasked(act))
    }

    /// The first time that an entry is saved anywhere, it uses up something that its player did.
    fn on_entry(&mut self, game: &str, log: &Log, entry: &Entry) -> Verdict {
        if let Some(first) = self.confirmed.insert((game.to_owned(), entry.seq), entry.hash) {
            return require(first == entry.hash, Violation::DifferentEntriesConfirmed);
        }
        let (act, key) = (entry.action.act, log.table().seats()[usize::from(entry.action.seat)]);
        let closes_declined =
            self.declined.contains(game) && entry.action.seat == 0 && !log.table().has_started();
        let wishes = self.wishes(self.keys.iter().position(|known| *known == key).unwrap(), game);
        match wishes.acts.iter().position(|wished| *wished == act) {
            Some(position) => drop(wishes.acts.remove(position)),
            None if act == Act::Resign && (wishes.has_abandoned || closes_declined)
                || matches!(act, Act::Sit { .. } | Act::Flag) => {}
            None => return Err(Violation::AppliedTwice(act)),
        }
        self.count(match act {
            _ if log.table().rematch_agreed() && entry.seq == log.seq() => "rematches",
            Act::Resign if !log.table().has_started() => "lobbies closed",
            Act::Sit { .. } => "seats taken",
            Act::Click { .. } | Act::Undo => "clicks",
            Act::Resign => "resignations",
            Act::Flag => "times run out",
            Act::Claim => "games claimed",
            Act::Offer { .. } => "offers",
            Act::Accept => "offers accepted",
            Act::Decline => "offers declined",
        });
        Ok(())
    }

    pub fn on_sent(&mut self, phone: &Phone, bytes: &[u8]) -> Verdict {
        let Ok(Message::Match { id, body }) = Message::decode(bytes) else { return Ok(()) };
        let (disk, id) = (phone.disk.0.borrow(), id.to_string());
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
        let disk = phone.disk.0.borrow();
        for (id, row) in disk.rows.iter().filter(|(_, row)| row.network) {
            let log = &disk.logs[id];
            let Some(secret) = secret_in(row) else { continue };
            let keys = self.channels.entry((index, id.clone())).or_insert_with(|| {
                let channel = ChannelId::Match { secret, nonce: log.header().nonce };
                Keys::of(channel, &Identity::from_seed([index as u8; 32])).unwrap()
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
                let (head, entries, ahead) = (news.head.seq, acts(&news.entries), acts(&news.ahead));
                println!("         phone {index}: posts in {id} at {head}: {entries:?}, ahead {ahead:?}");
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
        require(
            phone.may_use_network || phone.disk.0.borrow().rows.values().any(is_waiting),
            Violation::SocketUnasked,
        )
    }

    pub fn on_event(&mut self, index: usize, phone: &mut Phone, event: &Event) -> Verdict {
        let done = phone.page.hear(event)?;
        match event {
            Event::Opened { .. } | Event::Updated { .. } => self.check_open_game(phone)?,
            Event::Alert { .. } => self.count("alerts"),
            Event::Hint { .. } => self.count("hints"),
            Event::TurningPoints { .. } => self.count("reviews"),
            Event::Coached { .. } => self.count("games coached"),
            Event::Exercise { .. } => self.count("exercises"),
            Event::Imported { .. } | Event::RecordsSaved { .. } => self.count("imports"),
            _ => {}
        }
        let disk = phone.disk.0.borrow();
        match done {
            Some(Request::Abandon) => {
                let game = self.abandoning.remove(&index).expect("a game was open");
                self.wishes(index, &game).wants_seat = false;
                if disk.logs[&game].table().seat_of(&phone.key).is_some() {
                    self.left.insert((index, game));
                }
            }
            Some(Request::AnswerChallenge { .. }) => self.count("challenges answered"),
            Some(Request::Sync) => self.count("rounds of the post"),
            Some(Request::Admit { .. }) => self.count("join requests"),
            Some(Request::Join { watch: true, .. }) => self.count("matches watched"),
            Some(Request::Delete { game }) if disk.rows.contains_key(&game) => {
                self.count("deleted before delivery")
            }
            _ => {}
        }
        Ok(())
    }

    fn check_open_game(&mut self, phone: &Phone) -> Verdict {
        let (Some(game), disk) = (&phone.page.game, phone.disk.0.borrow()) else { return Ok(()) };
        let log = disk.logs.get(&game.id).ok_or(Violation::ReleasedBeforeSaved)?;
        let is_saved =
            (0..=log.seq()).rev().any(|seq| log.hash_at(seq).unwrap().to_string() == game.table.hash)
                || self.ahead_of(log, phone).any(|ahead| ahead.game_hash().to_string() == game.table.hash);
        require(is_saved, Violation::ReleasedBeforeSaved)?;
        require(game.table.outcome.is_none() || game.table.has_started(), Violation::ResultWithoutGame)?;
        let invite = game.table.network.as_ref().and_then(|network| network.invite.as_ref());
        if let Some(invite) = invite.filter(|invite| !self.invites.contains(invite)) {
            self.invites.push(invite.clone());
        }
        Ok(())
    }

    /// For when the app has nothing left to do at this moment.
    pub fn check_lists(&mut self, phone: &Phone) -> Verdict {
        let (page, disk) = (&phone.page, phone.disk.0.borrow());
        let disagrees = |what: &str, id: &str| Violation::ListDisagrees(format!("{what}: {id}"));
        if let Some(open) = &page.game {
            let is_level = disk.logs.get(&open.id).is_some_and(|log| {
                self.ahead_of(log, phone).chain([log]).any(|shown| *shown.table().state() == open.state)
            });
            require(is_level, Violation::DeadBoard)?;
        }
        let listed = page.list.iter().flat_map(|list| &list.games).map(|id| &page.cards[id]);
        for card in listed.chain(page.inbox.iter().flatten()) {
            let row = disk.rows.get(&card.id).filter(|row| row.status != Status::Deleted);
            let row = row.ok_or_else(|| disagrees("a deleted game is listed", &card.id))?;
            let log = &disk.logs[&card.id];
            let is_true_ahead = |ahead: &Log| {
                let waits = pending_in(row).is_some_and(|pending| pending.seq > ahead.seq());
                check_card(card, ahead, row, waits, phone.key).is_ok()
            };
            if !self.ahead_of(log, phone).any(is_true_ahead) {
                check_card(card, log, row, row.pending.is_some(), phone.key)
                    .map_err(|what| disagrees(what, &card.id))?;
            }
            self.count("cards checked");
        }
        for (id, row) in &disk.rows {
            let table = disk.logs[id].table();
            let is_my_move = row.status == Status::Unfinished
                && row.pending.is_none()
                && table.has_started()
                && table.seat_of(&phone.key) == Some(table.state().turn());
            if let (Some(inbox), true) = (&page.inbox, is_my_move) {
                require(
                    inbox.iter().any(|card| card.id == *id),
                    disagrees("a move is not in the inbox", id),
                )?;
            }
            let is_over = table.ending().is_some();
            let is_playing = matches!(row.status, Status::Lobby | Status::Unfinished | Status::Watching);
            require(!(is_over && is_playing), disagrees("an ended game is filed as playing", id))?;
            if let Some(list) = page.list.as_ref().filter(|list| !list.more && is_whole_shelf(list)) {
                let belongs =
                    row.status != Status::Deleted && is_playing == (list.filter.shelf == Shelf::Playing);
                require(list.games.contains(id) == belongs, disagrees("a game is on the wrong shelf", id))?;
            }
        }
        Ok(())
    }
}

fn is_whole_shelf(list: &uttt_api::ListView) -> bool {
    list.filter.rules.is_none() && !list.filter.matches_only
}

/// `waits` is whether the device has a pending act that `log` lacks.
fn check_card(
    card: &GameCard,
    log: &Log,
    row: &GameRow,
    waits: bool,
    me: PlayerKey,
) -> Result<(), &'static str> {
    let (summary, table) = (card.summary.as_ref().ok_or("it is damaged")?, log.table());
    let (seat, has_ended) = (table.seat_of(&me), table.ending().is_some());
    let is_running = table.has_started() && !has_ended && !waits;
    let awaits_me = table.offer().zip(seat).is_some_and(|(offer, seat)| !offer.agreed[usize::from(seat)]);
    let is_true = match card.progress {
        Progress::YourMove => is_running && !awaits_me && seat == Some(table.state().turn()),
        Progress::TheirMove => is_running && !awaits_me && seat != Some(table.state().turn()),
        Progress::Offer { .. } => awaits_me && !waits,
        Progress::Saved { .. } => row.pending.is_some() || row.status == Status::Settling,
        Progress::Lobby => table.has_free_seat(),
        Progress::Watching => !has_ended && seat.is_none(),
        Progress::OnThisPhone => table.is_local() && !has_ended,
        Progress::Ended => table.has_started() && (has_ended || table.is_local()),
        Progress::NeverBegan => !table.has_started() && summary.outcome.is_none(),
        Progress::PutAside | Progress::Stopped => !has_ended,
        Progress::JoinRequest { .. } => log.header().host() == Some(me),
        _ => false,
    };
    if summary.state != *table.state() {
        return Err("its position is not the log's");
    }
    if is_true { Ok(()) } else { Err("its progress is not the log's") }
}
