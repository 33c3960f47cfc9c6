//! The sides of a match: this engine, and peers that run as child processes.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    sync::atomic::AtomicBool,
};

use uttt_engine::{Engine, Level, Limits};
use uttt_rules::{GameState, RuleSet, TileId};

use crate::{MOVE_TIME, Result};

pub trait Player {
    fn name(&self) -> String;
    fn new_game(&mut self) -> Result<()>;
    fn click(&mut self, state: &GameState, clicks: &[TileId]) -> Result<TileId>;
}

pub struct Ours {
    engine: Engine,
    level: Level,
    /// In place of the level's own.
    limits: Option<Limits>,
    games: u64,
}

impl Ours {
    pub fn new(level: Level, limits: Option<Limits>) -> Self {
        Self { engine: Engine::new(0), level, limits, games: 0 }
    }
}

impl Player for Ours {
    fn name(&self) -> String {
        format!("level {}", self.level.number())
    }

    fn new_game(&mut self) -> Result<()> {
        self.games += 1;
        self.engine = Engine::new(self.games << 8 | u64::from(self.level.number()));
        Ok(())
    }

    fn click(&mut self, state: &GameState, _: &[TileId]) -> Result<TileId> {
        let limits = self.limits.unwrap_or(Engine::limits_of(self.level, state));
        let thought = self.engine.think(state, self.level, limits, &AtomicBool::new(false));
        Ok(thought.analysis.best.ok_or("the engine gave no move")?)
    }
}

#[derive(Clone, Copy)]
pub enum Protocol {
    AlphaBeta,
    /// That of `peers/open_spiel_bot.py`.
    OpenSpiel,
    /// That of `uttt engine`.
    Release(RuleSet, Level),
}

pub struct Peer {
    protocol: Protocol,
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    pub fn start(protocol: Protocol, mut command: Command) -> Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(process.stdout.take().ok_or("the peer has no output")?);
        Ok(Self { protocol, process, replies })
    }

    /// Sends `lines`, and returns what follows `answer` in the reply.
    fn ask(&mut self, lines: &str, answer: &str) -> Result<String> {
        self.process
            .stdin
            .as_mut()
            .ok_or("the peer has no input")?
            .write_all(format!("{lines}\n").as_bytes())?;
        let mut reply = String::new();
        while reply.is_empty() || reply.starts_with("info") {
            reply.clear();
            if self.replies.read_line(&mut reply)? == 0 {
                return Err("the peer has ended".into());
            }
        }
        let rest =
            reply.strip_prefix(answer).ok_or_else(|| format!("the peer answered {reply:?} to {lines:?}"))?;
        Ok(rest.split_whitespace().next().unwrap_or_default().to_owned())
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes the peer's input first, which ends it.
        let _ = self.process.wait();
    }
}

impl Player for Peer {
    fn name(&self) -> String {
        match self.protocol {
            Protocol::AlphaBeta => "ai-ultimate-tictactoe".into(),
            Protocol::OpenSpiel => "OpenSpiel".into(),
            Protocol::Release(_, level) => format!("release 2's level {}", level.number()),
        }
    }

    /// Waits for the peer, so that its start-up is not counted as thinking.
    fn new_game(&mut self) -> Result<()> {
        let lines = match self.protocol {
            Protocol::Release(rules, level) => format!(
                "setoption name rules value {}\nsetoption name level value {}\nucinewgame\nisready",
                rules.name(),
                level.number()
            ),
            _ => "newgame\nisready".into(),
        };
        self.ask(&lines, "readyok").map(drop)
    }

    fn click(&mut self, state: &GameState, clicks: &[TileId]) -> Result<TileId> {
        let name = match self.protocol {
            Protocol::AlphaBeta => square,
            Protocol::OpenSpiel | Protocol::Release(..) => TileId::to_string,
        };
        let moves = clicks.iter().map(name).collect::<Vec<_>>().join(" ");
        let time = MOVE_TIME.as_millis();
        let request = match self.protocol {
            Protocol::AlphaBeta => {
                format!("position startpos moves {moves}\nplay depth 20 nodes 10000000 softtime {time}")
            }
            Protocol::OpenSpiel => format!("play {moves}"),
            Protocol::Release(_, Level::STRONGEST) => {
                format!("position startpos moves {moves}\ngo movetime {time}")
            }
            Protocol::Release(..) => format!("position startpos moves {moves}\ngo"),
        };
        let best = self.ask(&request, "bestmove")?;
        let click = state.legal_clicks().into_iter().find(|click| name(click) == best);
        Ok(click.ok_or_else(|| format!("the peer played {best:?} after {moves}"))?)
    }
}

/// A cell as on a chess board, with a9 at the top left.
fn square(cell: &TileId) -> String {
    let (column, row) =
        cell.digits().iter().fold((0, 0), |(x, y), digit| (3 * x + digit % 3, 3 * y + digit / 3));
    format!("{}{}", char::from(b'a' + column), 9 - row)
}
