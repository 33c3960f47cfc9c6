//! `uttt engine`: a text protocol in the manner of chess's UCI. `docs/engine.md` lists the commands.

mod command;

use std::{
    io::{self, BufRead, Read, Write},
    sync::atomic::AtomicBool,
    time::Instant,
};

use uttt_rules::{
    GameState, Owner, Settings, TileId, initialize_game_manager,
    settings::{SettingKey, SettingValue},
};

use crate::{Engine, Level, Limits, Proof, Thought};
use command::{Command, Mistake};

/// Room for the longest game: 4,096 cells and their picks.
const MAX_LINE_BYTES: usize = 64 << 10;

const OPTIONS: &str = "\
option name rules type combo default classic var classic var standard var pick
option name size type spin default 3 min 3 max 6
option name line type spin default 3 min 3 max 6
option name depth type spin default 2 min 1 max 3
option name players type spin default 2 min 2 max 4
option name first type spin default 0 min 0 max 3
option name level type spin default 6 min 1 max 6
option name seed type string default random";

/// Answers commands, one a line, until `quit` or the end of input. Only an I/O error ends it sooner.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut session = Session::new();
    while let Some(line) = read_line(&mut input)? {
        let reply = match line.and_then(|line| Command::parse(&line)) {
            Ok(Command::Quit) => break,
            command => command.and_then(|command| session.obey(command)),
        };
        for line in reply.unwrap_or_else(|mistake| vec![format!("error {mistake}")]) {
            writeln!(output, "{line}")?;
        }
        output.flush()?;
    }
    Ok(())
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, Mistake>>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(Mistake::LineTooLong)));
    }
    Ok(Some(String::from_utf8(bytes).map_err(|_| Mistake::NotUtf8)))
}

struct Session {
    engine: Engine,
    level: Level,
    state: GameState,
}

impl Session {
    fn new() -> Self {
        let state = initialize_game_manager(Settings::default());
        Self { engine: Engine::new(fastrand::u64(..)), level: Level::STRONGEST, state }
    }

    /// Carries out a command and returns the lines of its reply. A refused one changes nothing.
    fn obey(&mut self, command: Command) -> Result<Vec<String>, Mistake> {
        match command {
            Command::Uci => {
                let name = format!("id name uttt {}", env!("CARGO_PKG_VERSION"));
                return Ok(vec![name, OPTIONS.into(), "uciok".into()]);
            }
            Command::IsReady => return Ok(vec!["readyok".into()]),
            Command::Go(limits) => return Ok(self.go(limits)),
            Command::NewGame => self.set_position(&[])?,
            Command::Position(clicks) => self.set_position(&clicks)?,
            Command::Set(key, value) => self.change_setting(key, value)?,
            Command::SetLevel(level) => self.level = level,
            Command::SetSeed(seed) => self.engine = Engine::new(seed),
            Command::Nothing | Command::Quit => {}
        }
        Ok(Vec::new())
    }

    fn change_setting(&mut self, key: SettingKey, value: SettingValue) -> Result<(), Mistake> {
        let (settings, mut report) = self.state.settings().changed([(key, value)])?;
        if let Some(dropped) = report.dropped.pop() {
            return Err(Mistake::Setting(dropped.into()));
        }
        self.state = initialize_game_manager(settings);
        Ok(())
    }

    fn set_position(&mut self, clicks: &[TileId]) -> Result<(), Mistake> {
        let mut state = initialize_game_manager(self.state.settings());
        for (number, &click) in (1..).zip(clicks) {
            state.click(click).map_err(|reason| Mistake::IllegalMove { number, click, reason })?;
        }
        self.state = state;
        Ok(())
    }

    fn go(&mut self, limits: Option<Limits>) -> Vec<String> {
        let limits = limits.unwrap_or_else(|| Engine::limits_of(self.level, &self.state));
        let started = Instant::now();
        let Thought { analysis, depth, nodes } =
            self.engine.think(&self.state, self.level, limits, &AtomicBool::new(false));
        let time = started.elapsed().as_millis();
        let chances: Vec<_> = analysis.chances.iter().map(|chance| format!("{chance:.3}")).collect();
        let proof = match analysis.proof {
            Some(Proof { winner: Owner::Player(seat), moves }) => {
                format!(" proof winner {seat} moves {moves}")
            }
            Some(Proof { winner: Owner::Tied, .. }) => " proof draw".into(),
            None => String::new(),
        };
        vec![
            format!("info depth {depth} nodes {nodes} time {time} chances {}{proof}", chances.join(" ")),
            format!("bestmove {}", analysis.best.map_or("(none)".into(), |click| click.to_string())),
        ]
    }
}
