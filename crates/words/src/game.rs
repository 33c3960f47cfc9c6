//! Sentences about a game.

use uttt_api::{
    ClosedOffer, Code, EndReason, GameView, Level, LobbyView, OfferView, Outcome, Problem, Proof, Reach,
    Reaction, SeatView, TableView,
};
use uttt_rules::{Owner, Settings, TileId, TimeControl};

use crate::Words;

impl Words {
    /// A player's name, or failing that their mark's.
    pub fn player(&self, seat: u8, name: &str) -> String {
        if name.is_empty() { self.get(&format!("mark-{seat}")) } else { name.to_owned() }
    }

    /// What a seat's player is called. Namesakes are told apart by their marks.
    pub fn seat(&self, table: &TableView, seat: u8) -> String {
        let name_of = |seat: u8| match table.seats.get(usize::from(seat)) {
            Some(SeatView { computer: Some(level), .. }) => self.character(*level),
            view => self.player(seat, view.map_or("", |view| &view.name)),
        };
        let name = name_of(seat);
        let is_namesake = |other: u8| other != seat && name_of(other).to_lowercase() == name.to_lowercase();
        if (0..table.seats.len() as u8).any(is_namesake) {
            return format!("{name} ({})", self.player(seat, ""));
        }
        name
    }

    /// The name of the character who plays at `level`.
    pub fn character(&self, level: Level) -> String {
        self.get(&format!("character-{level}"))
    }

    /// How strong that is.
    pub fn level(&self, level: Level) -> String {
        self.get(&format!("level-{level}"))
    }

    /// Where a tile is, as it is read out.
    pub fn place(&self, settings: Settings, tile: TileId) -> String {
        let parts = tile.digits().iter().zip(1..).map(|(index, level)| {
            let id = if level == settings.depth() { "tile-cell" } else { "tile-board" };
            self.with(
                id,
                [
                    ("row", (index / settings.size() + 1).into()),
                    ("column", (index % settings.size() + 1).into()),
                ],
            )
        });
        parts.collect::<Vec<_>>().join("; ")
    }

    /// The last click, as it is read out.
    pub fn last_click(&self, GameView { state, table, .. }: &GameView) -> String {
        let Some(tile) = state.last_move() else { return String::new() };
        let place = ("place", self.place(state.settings(), tile).into());
        let Some(Owner::Player(seat)) = state.owner(tile) else { return self.with("said-pick", [place]) };
        let board = tile.parent().filter(|board| *board != TileId::ROOT).and_then(|board| state.owner(board));

        let owner = board.map(|owner| match owner {
            Owner::Player(seat) => self.about_seat("said-board-won", table, seat),
            Owner::Tied => self.get("said-board-tied"),
        });
        let played = if table.my_seat() == Some(seat) {
            self.with("said-move-you", [place])
        } else {
            self.with("said-move", [("name", self.seat(table, seat).into()), place])
        };
        [played, owner.unwrap_or_default()].join(" ")
    }

    pub fn proof(&self, table: &TableView, proof: Proof) -> String {
        match proof.winner {
            Owner::Player(seat) if table.my_seat() == Some(seat) => {
                self.with("proof-win-you", [("moves", proof.moves.into())])
            }
            Owner::Player(seat) => self
                .with("proof-win", [("name", self.seat(table, seat).into()), ("moves", proof.moves.into())]),
            Owner::Tied => self.get("proof-draw"),
        }
    }

    /// The rule set, and whatever else differs from the usual game.
    pub fn settings(&self, settings: Settings) -> String {
        let usual = Settings::default();
        let mut parts = vec![self.get(&format!("rules-{}", settings.rules().name()))];
        if settings.size() != usual.size() {
            parts.push(
                self.with(
                    "summary-size",
                    [("size", settings.size().into()), ("line", settings.line().into())],
                ),
            );
        }
        if settings.depth() != usual.depth() {
            parts.push(self.with("summary-depth", [("depth", settings.depth().into())]));
        }
        if settings.players() != usual.players() {
            parts.push(self.with("summary-players", [("players", settings.players().into())]));
        }
        parts.join(" · ")
    }

    /// The same, with the clock if there is one.
    pub fn terms(&self, settings: Settings, clock: Option<TimeControl>) -> String {
        let settings = self.settings(settings);
        match clock {
            Some(clock) => format!("{settings} · {}", self.time_control(clock)),
            None => settings,
        }
    }

    /// The same, for someone who has yet to play by them.
    pub fn lobby_terms(&self, settings: Settings, clock: Option<TimeControl>, no_help: bool) -> String {
        let terms = self.terms(settings, clock);
        if no_help { format!("{terms} · {}", self.get("no-help")) } else { terms }
    }

    /// A time control in a few words, such as "3 min + 2 s".
    pub fn time_control(&self, clock: TimeControl) -> String {
        if let Some(days) = clock.days() {
            return self.with("clock-per-move", [("count", days.into())]);
        }
        let time = self.duration(clock.seconds());
        if clock.increment() == 0 { time } else { format!("{time} + {}", self.duration(clock.increment())) }
    }

    /// A time control as a sentence.
    pub fn clock(&self, clock: TimeControl) -> String {
        if let Some(days) = clock.days() {
            return self.with("clock-days-about", [("count", days.into())]);
        }
        let time = self.duration(clock.seconds());
        self.with("clock-about", [("time", time.into()), ("increment", clock.increment().into())])
    }

    /// What a clock shows with `ms` left.
    pub fn clock_face(&self, control: TimeControl, ms: u32) -> String {
        if control.is_live() { crate::clock_face(ms) } else { self.long_time(ms / 1000) }
    }

    pub fn duration(&self, seconds: u16) -> String {
        if seconds > 0 && seconds.is_multiple_of(60) {
            self.with("clock-minutes", [("count", (seconds / 60).into())])
        } else {
            self.with("clock-seconds", [("count", seconds.into())])
        }
    }

    /// Whose turn it is, or how the game ended.
    pub fn headline(&self, game: &GameView) -> String {
        let GameView { state, table, .. } = game;
        let in_turn = table.seats.get(usize::from(state.turn()));
        if let Some(loser) = table.outcome.and_then(|outcome| outcome.loser) {
            return self.about_seat("result-loses", table, loser);
        }
        match table.outcome.map(|outcome| outcome.winner) {
            Some(Owner::Tied) => self.get("result-draw"),
            Some(Owner::Player(winner)) => self.about_seat("result-wins", table, winner),
            None if table.is_called_off() => self.get("no-result"),
            None if table.stopped_by().is_some() => self.get("status-stopped"),
            None if table.status.progress == uttt_api::Progress::CatchingUp => self.get("status-catching-up"),
            None if !table.has_started() => self.get("status-lobby"),
            None if in_turn.is_some_and(|seat| seat.computer.is_some()) => {
                self.about_seat("status-thinks", table, state.turn())
            }
            None => self.turn(game),
        }
    }

    /// Whose turn it is in a position, whether or not anyone is playing it now.
    pub fn turn(&self, GameView { state, table, .. }: &GameView) -> String {
        self.about_seat(if state.is_picking() { "status-picks" } else { "status-moves" }, table, state.turn())
    }

    /// The message `id` with the seat's name, or for the player's own seat, `id-you`.
    fn about_seat(&self, id: &str, table: &TableView, seat: u8) -> String {
        if table.my_seat() == Some(seat) {
            self.get(&format!("{id}-you"))
        } else {
            self.with(id, [("name", self.seat(table, seat).into())])
        }
    }

    /// Why the game ended, or for the player who may click, where.
    pub fn detail(&self, game: &GameView) -> String {
        let GameView { state, table, .. } = game;
        match table.outcome {
            Some(outcome) => self.end_reason(game, outcome),
            None if !table.is_running() || !game.is_my_turn() => String::new(),
            None if state.is_picking() => self.get("hint-pick"),
            None if state.moves() == 0 || state.settings().depth() == 1 => self.get("hint-anywhere"),
            None if state.is_free_move() => self.get("hint-free"),
            None => self.get("hint-sent"),
        }
    }

    fn end_reason(&self, GameView { state, table, .. }: &GameView, outcome: Outcome) -> String {
        let cause = match outcome.reason {
            EndReason::Board if outcome.winner == Owner::Tied => self.get("result-no-line"),
            EndReason::Board => {
                let line = state.winning_line().unwrap_or_default();
                let has_tie = line.into_iter().any(|board| state.owner(board) == Some(Owner::Tied));
                let id = if has_tie { "result-line-with-tie" } else { "result-line" };
                self.with(id, [("line", state.settings().line().into())])
            }
            EndReason::Resignation { seat } => self.about_seat("result-resigned", table, seat),
            EndReason::Agreement => self.get("result-agreed"),
            EndReason::Time { seat, claimed: true } => self.about_seat("result-claimed", table, seat),
            EndReason::Time { seat, claimed: false } => self.about_seat("result-time", table, seat),
            EndReason::Stated => self.get("result-stated"),
        };
        let is_drawn = outcome.winner == Owner::Tied && outcome.loser.is_none();
        if is_drawn && matches!(outcome.reason, EndReason::Time { .. }) {
            return self.with("result-no-line-left", [("cause", cause.into())]);
        }
        cause
    }

    /// What a guest has tried so far, to reach its host.
    pub fn tried(&self, reach: Reach) -> String {
        let relays = reach.online.then(|| self.with("tried-relays", [("count", reach.relays.into())]));
        let parts =
            [Some(self.get("tried-nearby")), relays, reach.searches.then(|| self.get("tried-search"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn reaction(&self, reaction: Reaction) -> String {
        self.get(&format!("reaction-{}", <&str>::from(reaction)))
    }

    pub fn lobby(&self, lobby: &LobbyView) -> String {
        match lobby.host_name.as_str() {
            "" => self.get("join-game"),
            name => self.with("join-game-of", [("name", name.into())]),
        }
    }

    pub fn join_request(&self, name: &str, watch: bool) -> String {
        self.about_someone(if watch { "knock-watch" } else { "knock-play" }, name)
    }

    pub fn challenge(&self, name: &str) -> String {
        self.about_someone("challenge-from", name)
    }

    /// The name of a person who has no seat to be called by.
    pub fn someone(&self, name: &str) -> String {
        if name.is_empty() { self.get("someone") } else { name.to_owned() }
    }

    pub(crate) fn about_someone(&self, id: &str, name: &str) -> String {
        self.with(id, [("name", self.someone(name).into())])
    }

    pub fn offer(&self, table: &TableView, offer: &OfferView) -> String {
        self.about_seat(&format!("offer-{}", <&str>::from(offer.kind)), table, offer.by)
    }

    /// What became of an offer that was not agreed.
    pub fn closed_offer(&self, table: &TableView, closed: ClosedOffer) -> String {
        let offer = ("offer", self.get(&format!("the-{}-offer", <&str>::from(closed.kind))).into());
        match closed.declined_by {
            None => self.with("offer-lapsed", [offer]),
            Some(seat) if seat == closed.by => self.with("offer-withdrawn", [offer]),
            Some(seat) if table.my_seat() == Some(seat) => self.with("offer-declined-you", [offer]),
            Some(seat) => self.with("offer-declined", [offer, ("name", self.seat(table, seat).into())]),
        }
    }

    /// Why a match stands still. Of a closed lobby, that says who closed it.
    pub fn stopped(&self, table: &TableView, problem: &Problem) -> String {
        let host_seat = table.network.as_ref().map_or(0, |network| network.host_seat);
        match (problem.code, problem.values.get("seat").and_then(|seat| seat.parse().ok())) {
            (Code::LobbyClosed, Some(seat)) if seat == host_seat => {
                self.about_seat("lobby-cancelled", table, seat)
            }
            (Code::LobbyClosed, Some(seat)) => self.about_seat("lobby-left", table, seat),
            (Code::NoResult, Some(seat)) => self.about_seat("ended-by", table, seat),
            (Code::CarriedOn, Some(seat)) => self.about_seat("carried-on-by", table, seat),
            (Code::ChallengeDeclined, _) => self
                .about_someone("challenge-declined", problem.values.get("name").map_or("", String::as_str)),
            _ => self.problem(problem),
        }
    }
}
