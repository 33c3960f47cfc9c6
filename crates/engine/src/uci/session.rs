//! Carrying out the commands of the text protocol.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use uttt_rules::{
    GameState, Owner, Settings, TileId, initialize_game_manager,
    settings::{SettingKey, SettingValue},
};

use super::command::{Command, CommandError};
use crate::{Engine, Level, Limits, Line, Proof, Ranking, Thought, Wanted};

const STOP_CHECKED_EVERY: Duration = Duration::from_millis(10);

const OPTIONS: &str = "\
option name rules type combo default classic var classic var standard var pick
option name size type spin default 3 min 3 max 6
option name line type spin default 3 min 3 max 6
option name depth type spin default 2 min 1 max 3
option name players type spin default 2 min 2 max 4
option name first type spin default 0 min 0 max 3
option name level type spin default 6 min 1 max 6
option name seed type string default random
option name MultiPV type spin default 1 min 1 max 81";

pub(super) struct Session<'a> {
    engine: Engine,
    level: Level,
    lines: usize,
    state: GameState,
    say: &'a dyn Fn(&str) -> io::Result<()>,
}

impl<'a> Session<'a> {
    pub fn new(say: &'a dyn Fn(&str) -> io::Result<()>) -> Self {
        let state = initialize_game_manager(Settings::default());
        Self { engine: Engine::new(fastrand::u64(..)), level: Level::STRONGEST, lines: 1, state, say }
    }

    pub fn answer(&mut self, command: Result<Command, CommandError>, stop: &AtomicBool) -> io::Result<()> {
        let reply = command.and_then(|command| self.execute(command, stop));
        reply
            .unwrap_or_else(|error| vec![format!("error {error}")])
            .iter()
            .try_for_each(|line| (self.say)(line))
    }

    /// Carries out a command and returns the last lines of its reply. A refused one changes nothing.
    fn execute(&mut self, command: Command, stop: &AtomicBool) -> Result<Vec<String>, CommandError> {
        match command {
            Command::Uci => {
                let name = format!("id name uttt {}", env!("CARGO_PKG_VERSION"));
                return Ok(vec![name, OPTIONS.into(), "uciok".into()]);
            }
            Command::IsReady => return Ok(vec!["readyok".into()]),
            Command::Go(limits) => {
                let limits = limits.unwrap_or_else(|| Engine::limits_of(self.level, &self.state));
                return Ok(if self.lines == 1 {
                    self.play(limits, stop)
                } else {
                    self.analyse(limits, stop)
                });
            }
            Command::GoInfinite => {
                let reply = self.analyse(Limits::time(Duration::MAX), stop);
                // A search ends once all is proven, but its client expects no answer before its `stop`.
                while !stop.load(Ordering::Relaxed) {
                    thread::sleep(STOP_CHECKED_EVERY);
                }
                return Ok(reply);
            }
            Command::NewGame => self.set_position(&[])?,
            Command::Position(clicks) => self.set_position(&clicks)?,
            Command::Set(key, value) => self.change_setting(key, value)?,
            Command::SetLevel(level) => self.level = level,
            Command::SetSeed(seed) => self.engine = Engine::new(seed),
            Command::SetLines(count) => self.lines = count,
            Command::Nothing | Command::Stop | Command::Quit => {}
        }
        Ok(Vec::new())
    }

    fn change_setting(&mut self, key: SettingKey, value: SettingValue) -> Result<(), CommandError> {
        let (settings, mut report) = self.state.settings().changed([(key, value)])?;
        if let Some(dropped) = report.dropped.pop() {
            return Err(CommandError::Setting(dropped.into()));
        }
        self.state = initialize_game_manager(settings);
        Ok(())
    }

    fn set_position(&mut self, clicks: &[TileId]) -> Result<(), CommandError> {
        let mut state = initialize_game_manager(self.state.settings());
        for (number, &click) in (1..).zip(clicks) {
            state.click(click).map_err(|reason| CommandError::IllegalMove { number, click, reason })?;
        }
        self.state = state;
        Ok(())
    }

    fn play(&mut self, limits: Limits, stop: &AtomicBool) -> Vec<String> {
        let started = Instant::now();
        let Thought { analysis, depth, nodes } = self.engine.think(&self.state, self.level, limits, stop);
        let time = started.elapsed().as_millis();
        let chances: Vec<_> = analysis.chances.iter().map(|chance| format!("{chance:.3}")).collect();
        let chances = chances.join(" ");
        let proof = proof_words(analysis.proof);
        vec![
            format!("info depth {depth} nodes {nodes} time {time} chances {chances}{proof}"),
            best_move(analysis.best),
        ]
    }

    fn analyse(&mut self, limits: Limits, stop: &AtomicBool) -> Vec<String> {
        let started = Instant::now();
        let say = self.say;
        let report = |Ranking { lines, depth, nodes }: &Ranking| {
            let time = started.elapsed().as_millis();
            for (Line { click, continuation, chance, proof }, rank) in lines.iter().zip(1..) {
                let continuation: String = continuation.iter().map(|click| format!(" {click}")).collect();
                let found = format!("score {chance:.3}{} pv {click}{continuation}", proof_words(*proof));
                // If this fails, so does the `bestmove`, and that ends the program.
                drop(say(&format!("info depth {depth} multipv {rank} nodes {nodes} time {time} {found}")));
            }
        };
        let ranking = self.engine.rank_moves(&self.state, Wanted::Best(self.lines), limits, stop, report);
        vec![best_move(ranking.lines.first().map(|line| line.click))]
    }
}

fn proof_words(proof: Option<Proof>) -> String {
    match proof {
        Some(Proof { winner: Owner::Player(seat), moves }) => format!(" proof winner {seat} moves {moves}"),
        Some(Proof { winner: Owner::Tied, .. }) => " proof draw".into(),
        None => String::new(),
    }
}

fn best_move(click: Option<TileId>) -> String {
    format!("bestmove {}", click.map_or("(none)".into(), |click| click.to_string()))
}
