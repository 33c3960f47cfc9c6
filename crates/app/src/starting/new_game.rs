//! The header and metadata of a new game, for each way in which one begins.

use uttt_api::{Code, GameOptions, Level, Problem, TOP_LEVEL};
use uttt_protocol::MAX_NAME_CHARS;
use uttt_protocol::{Digest, Header, Mailbox, Name, PlayerKey, Secret};
use uttt_rules::TileId;

use crate::{
    driver::{Io, bad_request},
    saved::{CarriedFrom, Facts, Marks, Membership, Metadata, Phase, StoredGame},
};

/// The metadata of a game on one phone. `names` go by seat.
pub(super) fn local_metadata(mut options: GameOptions, mut names: Vec<Name>) -> Result<Metadata, Problem> {
    let seats = usize::from(options.settings.players());
    if options.clock.is_some_and(|clock| !clock.is_live()) {
        return Err(Code::DaysOnOnePhone.into());
    }
    options.computers.truncate(seats);
    names.truncate(seats);
    if options.computers.iter().flatten().any(|level| !(1..=TOP_LEVEL).contains(level)) {
        return Err(bad_request(format_args!("a level is from 1 to {TOP_LEVEL}")));
    }
    Ok(Metadata::new(options, made_distinct(names)))
}

/// Results are added up by name, so a second Ana at the table becomes "Ana 2".
fn made_distinct(names: Vec<Name>) -> Vec<Name> {
    let mut distinct: Vec<Name> = Vec::new();
    for given in names {
        let is_taken = |name: &Name| {
            distinct.iter().any(|other| other.as_str().to_lowercase() == name.as_str().to_lowercase())
        };
        let stem: String = given.as_str().chars().take(MAX_NAME_CHARS - " 2".len()).collect();
        let mut name = given;
        let mut number = 2;
        while !name.as_str().is_empty() && is_taken(&name) {
            name = format!("{stem} {number}").into();
            number += 1;
        }
        distinct.push(name);
    }
    distinct
}

pub(super) fn on_one_phone(
    metadata: Metadata,
    opening: Vec<TileId>,
    io: &mut Io,
) -> Result<StoredGame, Problem> {
    let options = &metadata.options;
    let header = Header::new(options.settings, Digest(io.random_bytes()), None).with_clock(options.clock);
    StoredGame::new(Header { opening, ..header }, metadata, io.now.date)
}

/// This device, as the host of a new match.
pub(super) struct Host {
    pub key: PlayerKey,
    pub name: Name,
    pub online: bool,
    pub mark: u8,
    pub challenged: Option<PlayerKey>,
    /// Those that the challenged opponent is known to read.
    pub mailboxes: Vec<Mailbox>,
}

impl Host {
    /// Whether `lobby` is open, and is what this host would make of `options`, whatever its opening.
    pub fn already_has(&self, lobby: &Facts<'_>, options: &GameOptions) -> bool {
        lobby.phase == Phase::Lobby
            && lobby.options() == GameOptions { computers: Vec::new(), ..options.clone() }
            && lobby.metadata.membership.host_mark == self.mark
            && lobby.metadata.routes.online == self.online
    }

    pub fn new_lobby(
        self,
        options: GameOptions,
        opening: Vec<TileId>,
        io: &mut Io,
    ) -> Result<StoredGame, Problem> {
        let (header, metadata) = self.header_and_metadata(options, opening, io)?;
        StoredGame::new(header, metadata, io.now.date)
    }

    /// A lobby that goes on from a game on this phone. The seats keep their names until their players bring their own.
    pub fn lobby_from(self, game: &Facts<'_>, io: &mut Io) -> Result<StoredGame, Problem> {
        let to_seats = Marks::new(game.settings(), self.mark).reversed();
        let (mut header, mut metadata) =
            self.header_and_metadata(game.options(), game.table().clicks().collect(), io)?;
        // A friend who takes over from the computer does not take over its score.
        if !game.metadata.options.has_computer()
            && let Some((draws, wins)) = game.log.header().score.split_last()
        {
            header.score = to_seats.list(wins.to_vec());
            header.score.push(*draws);
        }
        metadata.names = to_seats.list(game.names());
        metadata.lineage.moved_from = Some(game.log.id());
        StoredGame::new(header, metadata, io.now.date)
    }

    /// A lobby that carries the match `old` on, in which the player in the seat `lost` can sit with a new key.
    pub fn lobby_after(self, old: &Facts<'_>, lost: u8, io: &mut Io) -> Result<StoredGame, Problem> {
        let me = old.my_seat().ok_or(Code::NoSeat)?;
        // This device is the host now, so every seat moves round the table until its own is the first.
        let to_seats = Marks::new(old.settings(), me).reversed();
        let shared_clicks = old.metadata.copies.shared_clicks.map_or(usize::MAX, |clicks| clicks as usize);
        let opening = old.table().clicks().take(shared_clicks).collect();
        let (mut header, mut metadata) = self.header_and_metadata(old.options(), opening, io)?;
        if let Some((draws, wins)) = old.log.header().score.split_last() {
            header.score = to_seats.list(wins.to_vec());
            header.score.push(draws.saturating_sub(old.metadata.lineage.false_draws));
        }
        metadata.names = to_seats.list(old.metadata.names.clone());
        let mut keys = old.table().seats().to_vec();
        keys.rotate_left(me.into());
        metadata.stopping.carried_from =
            Some(CarriedFrom { game: old.log.id(), keys, lost: to_seats.of(lost) });
        StoredGame::new(header, metadata, io.now.date)
    }

    fn header_and_metadata(
        self,
        options: GameOptions,
        opening: Vec<TileId>,
        io: &mut Io,
    ) -> Result<(Header, Metadata), Problem> {
        if self.mark >= options.settings.players() {
            return Err(bad_request(format_args!("this game has no seat {}", self.mark)));
        }
        let settings = Marks::new(options.settings, self.mark).reversed().settings(options.settings);
        let secret = Secret(io.random_bytes());
        let header = Header::hosted(settings, opening, self.key, &secret).with_clock(options.clock);

        let mut metadata = Metadata::new(GameOptions { computers: Vec::new(), ..options }, vec![self.name]);
        metadata.membership = Membership {
            me: Some(self.key),
            secret: Some(secret),
            host_mark: self.mark,
            challenged: self.challenged,
            ..Membership::default()
        };
        metadata.routes.online = self.online;
        metadata.mail.mailboxes = self.mailboxes;
        Ok((header, metadata))
    }
}

pub(super) fn check_on_one_phone(game: &Facts<'_>) -> Result<(), Problem> {
    if game.is_match() { Err(Code::WrongKindOfGame.into()) } else { Ok(()) }
}

/// Refuses a game that has ended, or has been put aside for another.
pub(super) fn check_in_play_here(game: &Facts<'_>) -> Result<(), Problem> {
    check_on_one_phone(game)?;
    if game.phase.is_unfinished() { Ok(()) } else { Err(Code::GameOver.into()) }
}

/// A match is copied to be finished when the other phone is away, so that is allowed, with no help there either.
pub(super) fn check_may_copy(game: &Facts<'_>) -> Result<(), Problem> {
    if game.metadata.options.no_help && game.phase.is_unfinished() && !game.is_match() {
        return Err(Code::NoHelpInGame.into());
    }
    Ok(())
}

pub(super) fn restart(old: &Facts<'_>, io: &mut Io) -> Result<StoredGame, Problem> {
    check_in_play_here(old)?;
    // It would undo every move at once.
    if old.metadata.options.no_help {
        return Err(Code::NoHelpInGame.into());
    }
    let header = Header { nonce: Digest(io.random_bytes()), ..old.log.header().clone() };
    let mut metadata = old.metadata.for_next_game();
    metadata.lineage.copied_from = old.metadata.lineage.copied_from;
    metadata.lineage.from_replay = old.metadata.lineage.from_replay;
    metadata.lineage.from_fair_start = old.metadata.lineage.from_fair_start;
    StoredGame::new(header, metadata, io.now.date)
}

pub(super) fn next_in_series(
    old: &Facts<'_>,
    opening: Vec<TileId>,
    io: &mut Io,
) -> Result<StoredGame, Problem> {
    let header = Header { nonce: Digest(io.random_bytes()), opening, ..old.log.next_header() };
    StoredGame::new(header, old.metadata.for_next_game(), io.now.date)
}

/// An untimed game between people, from the position that `game` has now.
pub(super) fn copy(game: &Facts<'_>, io: &mut Io) -> Result<StoredGame, Problem> {
    check_may_copy(game)?;
    let no_help = game.metadata.options.no_help && game.phase.is_unfinished();
    let mut metadata = Metadata::new(GameOptions { no_help, ..game.settings().into() }, game.names());
    metadata.lineage.copied_from =
        if game.is_match() { Some(game.log.id()) } else { game.metadata.lineage.copied_from };
    metadata.lineage.from_fair_start = game.random_clicks() > 0;
    on_one_phone(metadata, game.shown.table().clicks().collect(), io)
}

pub(super) fn play_from(
    game: &Facts<'_>,
    moves: u32,
    computers: &[Option<Level>],
    io: &mut Io,
) -> Result<StoredGame, Problem> {
    let options = GameOptions { computers: computers.to_vec(), ..game.settings().into() };
    let mut metadata = local_metadata(options, game.names())?;
    metadata.lineage.from_replay = true;
    metadata.lineage.from_fair_start = game.random_clicks() > 0;
    let new = on_one_phone(metadata, game.table().clicks().take(moves as usize).collect(), io)?;
    if new.log.table().ending().is_some() {
        return Err(Code::GameOver.into());
    }
    Ok(new)
}
