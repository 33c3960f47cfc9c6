//! Every way in which a game begins. Each is a new header.

use uttt_api::{Code, Level, Problem, TOP_LEVEL};
use uttt_protocol::{Digest, Header, Mailbox, Name, PlayerKey, Secret};
use uttt_rules::{Settings, TileId, TimeControl};

use crate::{
    facts::Facts,
    io::Io,
    lifecycle::Kind,
    marks::Marks,
    notes::{Notes, PostNotes},
    requests::bad_request,
    stored::Stored,
};

/// The notes of a game on one phone. `names` and `computers` go by seat.
pub(crate) fn players(
    settings: Settings,
    names: &[String],
    computers: &[Option<Level>],
) -> Result<Notes, Problem> {
    let seats = usize::from(settings.players());
    let computers: Vec<Option<Level>> = computers.iter().copied().take(seats).collect();
    if computers.iter().flatten().any(|level| !(1..=TOP_LEVEL).contains(level)) {
        return Err(bad_request(format_args!("a level is from 1 to {TOP_LEVEL}")));
    }
    let names = names.iter().take(seats).map(|name| name.as_str().into()).collect();
    Ok(Notes { names, is_unaided: computers.iter().any(Option::is_some), computers, ..Notes::default() })
}

pub(crate) fn on_one_phone(
    settings: Settings,
    opening: Vec<TileId>,
    clock: Option<TimeControl>,
    notes: Notes,
    io: &mut Io,
) -> Result<Stored, Problem> {
    let header =
        Header { opening, ..Header::new(settings, Digest(io.random_bytes()), None).with_clock(clock) };
    Stored::new(header, notes, io.now.date)
}

/// This device, as the host of a new match.
pub(crate) struct Host {
    pub key: PlayerKey,
    pub name: Name,
    pub online: bool,
    pub mark: u8,
    pub clock: Option<TimeControl>,
    pub challenged: Option<PlayerKey>,
    /// Those that the challenged opponent is known to read.
    pub mailboxes: Vec<Mailbox>,
}

impl Host {
    pub fn lobby(self, settings: Settings, opening: Vec<TileId>, io: &mut Io) -> Result<Stored, Problem> {
        if self.mark >= settings.players() {
            return Err(bad_request(format_args!("this game has no seat {}", self.mark)));
        }
        let settings = Marks::new(settings, self.mark).reversed().settings(settings);
        let secret = Secret(io.random_bytes());
        let notes = Notes {
            me: Some(self.key),
            names: vec![self.name],
            secret: Some(secret),
            online: self.online,
            host_mark: self.mark,
            challenged: self.challenged,
            post: PostNotes { mailboxes: self.mailboxes, ..PostNotes::default() },
            ..Notes::default()
        };
        Stored::new(
            Header::hosted(settings, opening, self.key, &secret).with_clock(self.clock),
            notes,
            io.now.date,
        )
    }

    /// The seats keep their names until their players bring their own.
    pub fn lobby_from(self, game: &Facts<'_>, io: &mut Io) -> Result<Stored, Problem> {
        let mut lobby = self.lobby(game.log.header().settings, game.table().clicks().collect(), io)?;
        lobby.notes.names = lobby.facts(io.now.date).marks().reversed().list(game.names());
        lobby.notes.moved_from = Some(game.log.id());
        Ok(lobby)
    }
}

pub(crate) fn check_on_one_phone(game: &Facts<'_>) -> Result<(), Problem> {
    if game.kind() == Kind::OnePhone { Ok(()) } else { Err(Code::WrongKindOfGame.into()) }
}

pub(crate) fn restart(old: &Facts<'_>, io: &mut Io) -> Result<Stored, Problem> {
    check_on_one_phone(old)?;
    let header = Header { nonce: Digest(io.random_bytes()), ..old.log.header().clone() };
    let notes = Notes {
        copied_from: old.notes.copied_from,
        from_replay: old.notes.from_replay,
        ..old.notes.for_next_game()
    };
    Stored::new(header, notes, io.now.date)
}

pub(crate) fn next_in_series(old: &Facts<'_>, opening: Vec<TileId>, io: &mut Io) -> Result<Stored, Problem> {
    let header = Header { nonce: Digest(io.random_bytes()), opening, ..old.log.next_header() };
    Stored::new(header, old.notes.for_next_game(), io.now.date)
}

pub(crate) fn copy(game: &Facts<'_>, io: &mut Io) -> Result<Stored, Problem> {
    if game.notes.no_help && game.phase.is_unfinished() {
        return Err(Code::NoHelpInGame.into());
    }
    let copied_from =
        if game.kind() == Kind::OnePhone { game.notes.copied_from } else { Some(game.log.id()) };
    let notes = Notes { names: game.names(), copied_from, ..Notes::default() };
    on_one_phone(game.settings(), game.shown.table().clicks().collect(), None, notes, io)
}

pub(crate) fn play_from(
    game: &Facts<'_>,
    moves: u32,
    computers: &[Option<Level>],
    io: &mut Io,
) -> Result<Stored, Problem> {
    let settings = game.settings();
    let notes = Notes { names: game.names(), from_replay: true, ..players(settings, &[], computers)? };
    let new = on_one_phone(settings, game.table().clicks().take(moves as usize).collect(), None, notes, io)?;
    if new.log.table().ending().is_some() {
        return Err(Code::GameOver.into());
    }
    Ok(new)
}
