//! A game as it stands, loaded or not, and all that follows from that: its row, summary and card.

use std::borrow::Cow;

use uttt_api::{
    ClockView, EndReason, GameCard, GameOptions, GameResult, GameStatus, GameSummary, Level, MessageCount,
    Opponent, Outcome, Progress, TOP_LEVEL,
};
use uttt_engine::FAIR_START_MOVES;
use uttt_protocol::{
    Act, CallOff, Digest, Ending, JoinRequest, Log, Name, Pending, PlayerKey, Signature, Table,
    seats_lacking_hosts_act,
};
use uttt_rules::{Owner, PLAYER_NAMES, Record, Settings, TimeControl};
use uttt_store::GameRow;

use super::{
    labels,
    lifecycle::{Kind, Phase},
    marks::Marks,
    metadata::Metadata,
};
use crate::driver::json;

/// In seconds since 1970.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timestamps {
    pub created: i64,
    pub last_act: i64,
}

pub(crate) struct Facts<'a> {
    pub log: &'a Log,
    pub pending: Option<&'a Pending>,
    /// The one position that the player sees: the log, and all that is known to be signed after it.
    pub shown: Cow<'a, Log>,
    /// For a host, how far each seat is known to have saved.
    pub acknowledged: &'a [u32],
    pub metadata: &'a Metadata,
    pub phase: Phase,
    pub timestamps: Timestamps,
    /// Someone who waits to be let in.
    pub join_request: Option<&'a JoinRequest>,
}

impl Facts<'_> {
    /// As the player sees it.
    pub fn table(&self) -> &Table {
        self.shown.table()
    }

    pub fn marks(&self) -> Marks {
        Marks::new(self.log.header().settings, self.metadata.membership.host_mark)
    }

    /// As the player sees them.
    pub fn settings(&self) -> Settings {
        self.marks().settings(self.log.header().settings)
    }

    pub fn options(&self) -> GameOptions {
        GameOptions {
            settings: self.settings(),
            clock: self.log.header().clock,
            ..self.metadata.options.clone()
        }
    }

    /// By mark.
    pub fn names(&self) -> Vec<Name> {
        self.marks().list(self.metadata.names.clone())
    }

    pub fn kind(&self) -> Kind {
        Kind::of(self.log, self.metadata)
    }

    /// How many of the first clicks were a fair start's, which nobody chose.
    pub fn random_clicks(&self) -> usize {
        let (opening, lineage) = (self.log.header().opening.len(), &self.metadata.lineage);
        // A guest is not told of the option.
        let looks_fair = self.is_match()
            && lineage.moved_from.is_none()
            && opening == FAIR_START_MOVES
            && self.settings().has_fair_start();
        let is_fair = self.metadata.options.fair_start || lineage.from_fair_start || looks_fair;
        if is_fair { opening.min(FAIR_START_MOVES) } else { 0 }
    }

    pub fn is_match(&self) -> bool {
        !self.table().is_local()
    }

    /// Whether it is a game on one phone that holds nothing of the player's: no move, score, variation or invite.
    pub fn is_blank(&self) -> bool {
        let (header, metadata) = (self.log.header(), self.metadata);
        let has_position = self.log.seq() > 0 || header.opening.len() > self.random_clicks();
        let has_score = header.score.iter().any(|games| *games > 0);
        let is_in_use = !metadata.help.variations.is_empty() || metadata.lineage.moved_to.is_some();
        !(self.is_match() || metadata.import.imported || has_position || has_score || is_in_use)
    }

    /// The game that came after it in its series, or took its place. It may not be saved here.
    pub fn next_game(&self) -> Option<Digest> {
        if self.table().rematch_agreed() {
            Some(self.shown.next_header().id())
        } else {
            self.metadata.lineage.next
        }
    }

    /// Whether it was imported, and has not been played on or taken back since.
    pub fn is_as_imported(&self) -> bool {
        self.metadata.import.imported && self.metadata.import.imported_seq == self.log.seq()
    }

    /// A record may be anybody's, so no seat in it is this player's until they play on.
    pub fn my_seat(&self) -> Option<u8> {
        if self.is_as_imported() {
            return None;
        }
        self.metadata.my_seat(self.table())
    }

    /// The opponent whom this lobby is for, while they have not answered.
    pub fn challenged(&self) -> Option<PlayerKey> {
        self.metadata
            .membership
            .challenged
            .filter(|key| self.phase == Phase::Lobby && self.table().seat_of(key).is_none())
    }

    /// Whether this device's player has a network match to finish, or to leave, here.
    pub fn is_match_in_play(&self) -> bool {
        matches!(self.kind(), Kind::Hosted | Kind::Joined) && self.phase.is_unfinished()
    }

    /// The notice by which it has ended with no result, if it has.
    pub fn call_off(&self) -> Option<CallOff> {
        self.metadata.stopping.standing(self.table())
    }

    /// Each seat's wins in the series, and then the draws.
    pub fn score(&self) -> Vec<u32> {
        let mut score = self.shown.score();
        if self.call_off().is_some() {
            let length = score.len();
            score.clone_from(&self.log.header().score);
            score.resize(length, 0);
        }
        score
    }

    /// By mark. A match that never began has none.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_by_seat().map(|outcome| self.marks().outcome(outcome))
    }

    fn outcome_by_seat(&self) -> Option<Outcome> {
        let table = self.table();
        if let Some(winner) = self.metadata.stated_winner(self.log.seq()) {
            let reason = match self.imported_tags().and_then(|record| record.lost_on_time()) {
                Some(seat) => EndReason::Time { seat, claimed: false },
                None => EndReason::Stated,
            };
            let loser = match reason {
                EndReason::Time { seat, .. } if winner == Owner::Tied && self.settings().players() > 2 => {
                    Some(seat)
                }
                _ => None,
            };
            return Some(Outcome { winner, loser, reason });
        }
        if !table.has_started() || self.call_off().is_some() {
            return None;
        }
        let reason = match table.ending()? {
            Ending::Board(_) => EndReason::Board,
            Ending::OutOfTime { seat, is_claimed } => EndReason::Time { seat, claimed: is_claimed },
            Ending::Resigned { seat } => EndReason::Resignation { seat },
            Ending::DrawAgreed => EndReason::Agreement,
        };
        let loser = if table.has_only_a_loser() { table.forfeiter() } else { None };
        Some(Outcome { winner: table.winner()?, loser, reason })
    }

    /// The level above the one that the player has just beaten, in a game of two.
    pub fn next_level(&self) -> Option<Level> {
        let beaten = *self.metadata.options.computers.iter().flatten().next()?;
        let has_won = self.settings().players() == 2 && self.result() == Some(GameResult::Won);
        (has_won && beaten < TOP_LEVEL).then(|| beaten + 1)
    }

    /// Whether it was played from its start, and not copied or imported.
    fn is_whole_game(&self) -> bool {
        let metadata = self.metadata;
        // Games from database version 1 do not say where they began, but only a fair start has an opening otherwise.
        let began_midway =
            self.table().is_local() && !self.log.header().opening.is_empty() && !metadata.options.fair_start;
        !(began_midway || metadata.lineage.from_replay || metadata.import.imported)
    }

    pub fn is_unaided(&self) -> bool {
        let entries = self.log.entries();
        self.metadata.help.is_unaided
            && !entries.iter().any(|entry| matches!(entry.action.act, Act::Undo | Act::Reopen))
    }

    /// Whether its result counts towards the player's rating, or would if it ended now.
    pub fn is_rated(&self) -> bool {
        let has_moved = |seat: u8| self.table().last_click_of(seat).is_some();
        self.metadata.options.has_computer()
            && self.settings().is_usual()
            && self.is_whole_game()
            && self.is_unaided()
            && self.my_seat().is_some_and(has_moved)
    }

    /// The tags of the record that it was imported from, unless it has been played on since.
    fn imported_tags(&self) -> Option<Record> {
        if !self.is_as_imported() {
            return None;
        }
        let mut tags = self.metadata.import.tags.clone();
        let names = PLAYER_NAMES.iter().zip(&self.metadata.names);
        tags.extend(names.map(|(mark, name)| (mark.to_string(), name.as_str().to_owned())));
        Some(Record { settings: self.settings(), tags, moves: Vec::new() })
    }

    /// As the last click left them, or as far as the record of a finished game tells.
    pub fn clocks(&self) -> Option<ClockView> {
        let log = &self.shown;
        let stopped = |control, left_ms| ClockView {
            control,
            left_ms,
            running: None,
            paused: false,
            can_claim: false,
            claim_failed: false,
        };
        if let Some(control) = log.header().clock
            && let Some(seconds) = control.seconds_per_move()
        {
            return Some(stopped(control, vec![seconds * 1000; log.header().settings.players().into()]));
        }
        let Some(clocks) = log.table().clocks() else {
            // A record has no times left, so a game that can go on does so untimed.
            self.outcome()?;
            let control = TimeControl::from_tag(self.imported_tags()?.tag("TimeControl")?).ok()?;
            return Some(stopped(control, Vec::new()));
        };
        let mut left_ms: Vec<u32> =
            (0..log.header().settings.players()).map(|seat| clocks.left_ms(seat)).collect();
        if let Some(Ending::OutOfTime { seat, .. }) = log.table().ending() {
            left_ms[usize::from(seat)] = 0;
        }
        Some(stopped(clocks.control(), self.marks().list(left_ms)))
    }

    pub fn summary(&self) -> GameSummary {
        let (table, marks) = (self.shown.table(), self.marks());
        GameSummary {
            id: self.log.id().to_string(),
            network: !table.is_local(),
            state: marks.state(table.state()),
            clock: self.log.header().clock,
            names: self.names().iter().map(|name| name.as_str().to_owned()).collect(),
            computers: self.metadata.options.computers.clone(),
            my_seat: self.my_seat().map(|seat| marks.of(seat)),
            unfinished: self.phase.is_unfinished() && self.kind() != Kind::Watched,
            started: table.has_started(),
            outcome: self.outcome(),
            played: self.timestamps.last_act,
            from_replay: self.metadata.lineage.from_replay,
        }
    }

    pub fn card(&self, status: GameStatus) -> GameCard {
        GameCard {
            id: self.log.id().to_string(),
            summary: Some(self.summary()),
            status,
            unseen: self.metadata.flags.unseen,
            messages: self.message_count(),
            can_delete: !self.is_match_in_play(),
            challenged: None,
        }
    }

    fn message_count(&self) -> MessageCount {
        let messages = &self.metadata.messages;
        MessageCount {
            total: messages.total,
            unread: messages.unread.map_or(0, |unread| unread.count),
            unread_from: messages.unread.map(|unread| self.marks().of(unread.seat)),
        }
    }

    /// As far as the position tells. `game::status` adds what the device and the clock know.
    pub fn progress(&self) -> Progress {
        if let Some(reason) = self.metadata.membership.turned_away {
            return Progress::TurnedAway { reason };
        }
        let (table, marks) = (self.shown.table(), self.marks());
        if let Some(notice) = self.call_off() {
            return Progress::NoResult { by: marks.of(notice.by), carried_on: notice.next.is_some() };
        }
        let my_seat = self.metadata.my_seat(table);
        match (self.phase, self.kind()) {
            (phase, _) if phase.is_done() => return self.progress_when_over(),
            (Phase::Stopped, _) => return Progress::Stopped,
            (_, Kind::OnePhone) => return Progress::OnThisPhone,
            (_, Kind::Watched) => return Progress::Watching,
            (_, Kind::Hosted | Kind::Joined) => {}
        }
        if self.is_catching_up() {
            return Progress::CatchingUp;
        }
        if let Some(join_request) = self.join_request {
            return Progress::JoinRequest {
                name: join_request.name.as_str().to_owned(),
                watch: join_request.watch,
            };
        }
        if let (Some(offer), Some(me)) = (table.offer(), my_seat)
            && !offer.agreed[usize::from(me)]
        {
            return Progress::Offer { kind: offer.kind, by: marks.of(offer.by) };
        }
        match self.phase {
            Phase::Undelivered | Phase::RematchOffered => self.progress_when_over(),
            _ if !table.has_started() || my_seat.is_none() => Progress::Lobby,
            _ if my_seat == Some(table.state().turn()) => Progress::YourMove,
            _ => Progress::TheirMove { seat: marks.of(table.state().turn()) },
        }
    }

    /// Whether the match is known to have gone on from the position that this device has.
    pub fn is_catching_up(&self) -> bool {
        self.phase.is_unfinished() && self.metadata.copies.behind.is_some_and(|seq| seq > self.log.seq())
    }

    fn progress_when_over(&self) -> Progress {
        match self.outcome() {
            Some(_) => Progress::Ended,
            None if self.table().has_started() => Progress::PutAside,
            None => Progress::NeverBegan,
        }
    }

    /// The signature of this device's last act, which tells it from any other.
    pub fn last_act(&self) -> Option<Signature> {
        let me = self.my_seat()?;
        self.shown.entries().iter().rfind(|entry| entry.action.seat == me)?.action.signature
    }

    /// A seat that is not known to hold this device's last act. A guest hears only from its host.
    pub fn recipient(&self) -> Option<u8> {
        match (self.kind(), self.pending) {
            (Kind::Hosted, Some(_)) => Some(1),
            (Kind::Hosted, None) => seats_lacking_hosts_act(self.log, self.acknowledged).next(),
            (_, Some(_)) => Some(0),
            (_, None) => None,
        }
    }

    /// Whether the player in `seat` is known to read the match's mailboxes, if it has any.
    pub fn reads_mail(&self, seat: u8) -> bool {
        let key = self.table().seats().get(usize::from(seat));
        seat == 0 || key.is_some_and(|key| self.metadata.mail.writers.contains_key(key))
    }

    pub fn row(&self) -> GameRow {
        GameRow {
            id: self.log.id().to_string(),
            network: !self.table().is_local(),
            status: self.phase.status(&self.shown, self.metadata),
            header: json(self.log.header()),
            pending: self.pending.map(json),
            metadata: json(self.metadata),
            result: self.tallied(),
            unseen: self.metadata.flags.unseen || self.metadata.messages.unread.is_some(),
            labels: self.labels(),
            created: self.timestamps.created,
            updated: self.timestamps.last_act,
        }
    }

    fn labels(&self) -> Vec<String> {
        let settings = self.log.header().settings;
        let mut labels = labels::of(Some(settings.rules()), &self.opponents(), self.result());
        if !self.is_match() && self.my_seat().is_none() {
            for seat in 0..settings.players() {
                let name = self.metadata.name(seat);
                if !name.is_empty() {
                    labels.extend(
                        self.result_for(Some(seat)).and_then(|result| labels::personal(name, result)),
                    );
                }
            }
        }
        labels
    }

    fn opponents(&self) -> Vec<Opponent> {
        let others =
            (0..self.table().state().settings().players()).filter(|&seat| self.my_seat() != Some(seat));
        let opponent = |seat: u8| match (self.metadata.options.computer(seat), self.metadata.name(seat)) {
            (Some(level), _) => Some(Opponent::Computer(level)),
            (None, "") => None,
            (None, name) => Some(Opponent::Person(name.to_owned())),
        };
        others.filter_map(opponent).collect()
    }

    fn result(&self) -> Option<GameResult> {
        self.result_for(self.my_seat())
    }

    /// With no seat, only a draw is a result.
    fn result_for(&self, seat: Option<u8>) -> Option<GameResult> {
        let outcome = self.outcome_by_seat()?;
        if let Some(loser) = outcome.loser {
            return (seat? == loser).then_some(GameResult::Lost);
        }
        Some(match outcome.winner {
            Owner::Tied => GameResult::Drawn,
            Owner::Player(winner) if winner == seat? => GameResult::Won,
            Owner::Player(_) => GameResult::Lost,
        })
    }

    /// What it adds to Results: the one opponent, and 2 for a win, 1 for a draw or 0. A game between people on
    /// this phone counts as a win for that table with that outcome.
    pub fn tallied(&self) -> Option<(String, u8)> {
        let (table, metadata) = (self.table(), self.metadata);
        if !self.is_whole_game() || metadata.flags.deleted {
            return None;
        }
        let is_duel_with_computer = self.settings().players() == 2 && metadata.options.has_computer();
        if table.is_local() && !is_duel_with_computer {
            return Some((
                labels::tallied_table(&metadata.names, self.outcome_by_seat()?.winner, table.forfeiter())?,
                2,
            ));
        }
        let other = match (table.state().settings().players(), self.my_seat()?) {
            (2, me) => 1 - me,
            _ => return None,
        };
        let points = match self.result()? {
            GameResult::Won => 2,
            GameResult::Drawn => 1,
            GameResult::Lost => 0,
        };
        let opponent = match metadata.options.computer(other) {
            Some(level) => labels::tallied_level(level),
            None => table.seats().get(usize::from(other))?.to_string(),
        };
        Some((opponent, points))
    }
}
