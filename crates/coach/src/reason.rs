//! The plain reason for a mistake. The engine only suggests where to look: each reason is checked on the rules.

use uttt_api::Reason;
use uttt_engine::{
    Line,
    tuned::{Position, Solver},
};
use uttt_rules::{GameState, Owner, RuleSet, TileId};

use crate::forcing::{after, way_to_take, wins_at_once};

/// Nobody is blamed for missing a longer win.
const LONGEST_WIN: u32 = 4;
const SOLVER_WORK: u64 = 300_000;

pub(crate) struct Explanation {
    pub reason: Reason,
    pub board: TileId,
    pub shown_by: Vec<TileId>,
}

pub(crate) struct Case<'a> {
    state: &'a GameState,
    played: &'a Line,
    better: &'a Line,
    after_played: GameState,
    after_better: GameState,
}

impl<'a> Case<'a> {
    pub fn new(state: &'a GameState, played: &'a Line, better: &'a Line) -> Self {
        let after_played = after(state, played.click);
        let after_better = after(state, better.click);
        Self { state, played, better, after_played, after_better }
    }

    /// The gravest that is true.
    pub fn explain(&self) -> Option<Explanation> {
        self.missed_win()
            .or_else(|| self.gave_game())
            .or_else(|| self.lost_board())
            .or_else(|| self.missed_board())
            .or_else(|| self.sent_to_board())
            .or_else(|| self.free_move())
    }

    fn missed_win(&self) -> Option<Explanation> {
        let seat = self.state.turn();
        let moves = self.better.proof.filter(|proof| proof.winner == Owner::Player(seat))?.moves;
        let rest = match Position::of(&self.after_better).zip(Position::of(&self.after_played)) {
            Some((better, played)) => solved_win(&better, &played, seat, moves.min(LONGEST_WIN))?,
            None => {
                let win = |state: &GameState, clicks: u32| way_to_take(state, seat, TileId::ROOT, clicks);
                let (clicks, rest) = (0..self.foresight())
                    .find_map(|clicks| Some((clicks, win(&self.after_better, clicks)?)))?;
                win(&self.after_played, clicks).is_none().then_some(rest)?
            }
        };
        let shown_by = [vec![self.better.click], rest].concat();
        Some(Explanation { reason: Reason::MissedWin, board: TileId::ROOT, shown_by })
    }

    fn gave_game(&self) -> Option<Explanation> {
        let opponent = self.opponent()?;
        let winning =
            |state: &GameState| state.legal_clicks().into_iter().find(|&click| wins_at_once(state, click));
        let reply = winning(&self.after_played)?;
        if self.after_better.turn() == opponent && winning(&self.after_better).is_some() {
            return None;
        }
        Some(Explanation {
            reason: Reason::GaveGame,
            board: reply.parent()?,
            shown_by: vec![self.played.click, reply],
        })
    }

    fn lost_board(&self) -> Option<Explanation> {
        let opponent = self.opponent()?;
        let clicks = self.foresight();
        let settings = self.state.settings();
        let small_boards = settings.tiles().into_iter().filter(|tile| tile.level() + 1 == settings.depth());
        small_boards.filter(|board| is_needed(self.state, *board)).find_map(|board| {
            let way = way_to_take(&self.after_played, opponent, board, clicks)?;
            if way_to_take(&self.after_better, opponent, board, clicks).is_some() {
                return None;
            }
            Some(Explanation {
                reason: Reason::LostBoard,
                board,
                shown_by: [vec![self.played.click], way].concat(),
            })
        })
    }

    fn missed_board(&self) -> Option<Explanation> {
        if board_taken(self.state, self.played.click).is_some() {
            return None;
        }
        let board = board_taken(self.state, self.better.click)?;
        Some(Explanation { reason: Reason::MissedBoard, board, shown_by: vec![self.better.click] })
    }

    /// Only if the engine would take that board, or it would be no reason.
    fn sent_to_board(&self) -> Option<Explanation> {
        if self.opponent().is_none() || !self.sends() {
            return None;
        }
        let reply = *self.played.continuation.first()?;
        let board =
            board_taken(&self.after_played, reply).filter(|board| *board == self.after_played.focus())?;
        let can_take_anyway = self
            .after_better
            .legal_clicks()
            .into_iter()
            .any(|click| board_taken(&self.after_better, click) == Some(board));
        if can_take_anyway {
            return None;
        }
        Some(Explanation { reason: Reason::SentToBoard, board, shown_by: vec![self.played.click, reply] })
    }

    fn free_move(&self) -> Option<Explanation> {
        if self.opponent().is_none() || !self.sends() {
            return None;
        }
        let has_choice_of_boards = |state: &GameState| {
            let clicks = state.legal_clicks();
            clicks.iter().any(|click| click.parent() != clicks[0].parent())
        };
        if !has_choice_of_boards(&self.after_played) || has_choice_of_boards(&self.after_better) {
            return None;
        }
        let board = self.played.click.destination();
        Some(Explanation { reason: Reason::FreeMove, board, shown_by: vec![self.played.click] })
    }

    /// Whoever is in turn after the mistake, if that is someone else.
    fn opponent(&self) -> Option<u8> {
        let next = self.after_played.turn();
        (self.after_played.winner().is_none() && next != self.state.turn()).then_some(next)
    }

    /// Whether a move decides where the next must be.
    fn sends(&self) -> bool {
        self.state.settings().rules() != RuleSet::Pick && self.state.settings().depth() > 1
    }

    /// How many clicks of one player can be tried in full, in a few milliseconds.
    fn foresight(&self) -> u32 {
        let settings = self.state.settings();
        match (settings.size(), settings.depth(), settings.players()) {
            (3, _, 2) if !self.sends() => 3,
            (3, 2, 2) => 2,
            _ => 1,
        }
    }
}

/// The rest of a win in `moves` that `better` keeps, if `played` has no win so quick.
fn solved_win(better: &Position, played: &Position, seat: u8, moves: u32) -> Option<Vec<TileId>> {
    let mut solver = Solver::new(seat.into(), SOLVER_WORK);
    let mut plies = solver.shortest_win(better, 2 * moves - 1).ok()??;
    // Under `classic`, one more ply may be the loser's own.
    if solver.wins_within(played, plies | 1).ok()? {
        return None;
    }
    let mut position = *better;
    let mut clicks = Vec::new();
    while !position.is_over() {
        let step = if position.turn() == usize::from(seat) {
            *solver.winning_moves(&position, plies).ok()?.first()?
        } else {
            solver.longest_defence(&position, plies).ok()??
        };
        clicks.push(step.tile()?);
        position = position.after(step);
        plies -= 1;
    }
    Some(clicks)
}

/// The small board that a click wins for its player.
fn board_taken(state: &GameState, click: TileId) -> Option<TileId> {
    let board = click.parent().filter(|board| *board != TileId::ROOT && state.owner(*board).is_none())?;
    (after(state, click).owner(board) == Some(Owner::Player(state.turn()))).then_some(board)
}

/// Whether `board` is open, and would complete a line for the player in turn.
fn is_needed(state: &GameState, board: TileId) -> bool {
    let settings = state.settings();
    let seat = Owner::Player(state.turn());
    let (Some(parent), Some(&index)) = (board.parent(), board.digits().last()) else { return false };
    let size = i16::from(settings.size());
    let counts = |row: i16, column: i16| {
        let is_inside = (0..size).contains(&row) && (0..size).contains(&column);
        let owner = parent.child((row * size + column) as u8).and_then(|tile| state.owner(tile));
        is_inside && (owner == Some(seat) || owner == Some(Owner::Tied) && settings.rules().ties_are_wild())
    };
    let (row, column) = (i16::from(index) / size, i16::from(index) % size);
    let reach =
        |down: i16, right: i16| (1..size).take_while(|n| counts(row + n * down, column + n * right)).count();
    let completes_line = [(0, 1), (1, 0), (1, 1), (1, -1)]
        .into_iter()
        .any(|(down, right)| reach(down, right) + 1 + reach(-down, -right) >= settings.line().into());
    completes_line && state.owner(board).is_none() && state.owner(parent).is_none()
}
