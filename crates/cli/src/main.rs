//! `uttt`: Ultimate Tic-Tac-Toe in a terminal, and a way for scripts to drive real peers.

mod args;
mod backup;
mod check;
mod input;
mod join;
mod output;
mod pipe;
mod puzzles;
mod relay;
mod replay;
mod sync;
mod terminal;

use std::{io, process::ExitCode};
use uttt_rules::record::link;

use anyhow::{Context, Result, anyhow};
use args::{Args, Command};
use clap::{CommandFactory, Parser};
use output::{say, warn};
use terminal::Terminal;
use uttt_api::{GameOptions, Problem, Request};
use uttt_native::Config;
use uttt_words::Words;

fn main() -> ExitCode {
    let args = Args::parse();
    uttt_log::init(args.verbose);
    match run(args.command) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has what it wanted, as with `| head`.
        Err(error)
            if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            warn(format_args!("uttt: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play { game, play } => {
            let start = game.request()?;
            let mut config = play.folder.config()?;
            // It has no flags for the network, so it stays off it.
            config.core.connects_unasked = false;
            Terminal::run(config, play, None, async |_| Ok(Some(start)))
        }
        Command::Host { settings, clock, web, network, play } => {
            let options = GameOptions { clock, ..settings.checked()?.into() };
            let start = Request::Host { options, seat: 0, online: false, opponent: None };
            let config = Config { bundle: web.bundle()?, ..network.config(&play.folder)? };
            Terminal::run(config, play, network.name, async |_| Ok(Some(start)))
        }
        Command::Join { target, network, play } => {
            Terminal::run(network.config(&play.folder)?, play, network.name, async |terminal| {
                join::join(terminal, target).await
            })
        }
        Command::Resume { game, take_back, carry_on, web, network, play } => {
            let config =
                Config { listen_as_before: true, bundle: web.bundle()?, ..network.config(&play.folder)? };
            let chosen = game.map(|start| uttt_native::game_by_start(&config.core.data_dir, &start));
            let open = match chosen.transpose().map_err(explain)? {
                Some(game) => Request::Open { game },
                None => Request::Continue { or_latest: true },
            };
            Terminal::run(config, play, network.name, async |terminal| {
                if take_back {
                    terminal.request(Request::TakeSeatsBack);
                }
                if !carry_on {
                    return Ok(Some(open));
                }
                terminal.request(open);
                terminal
                    .wait_for(|event| matches!(event, uttt_api::Event::Opened { .. }).then_some(()))
                    .await?;
                Ok(Some(Request::CarryOn { seat: None }))
            })
        }
        Command::Sync { folder, json, look: false } => {
            runtime()?.block_on(sync::sync(folder.config()?, json))
        }
        Command::Sync { folder, json, look: true } => {
            runtime()?.block_on(sync::background_check(folder.config()?, json))
        }
        Command::Export { folder, link } => export(&folder.config()?, link),
        Command::Backup { file, folder, json } => {
            runtime()?.block_on(backup::back_up(folder.config()?, &file, json))
        }
        Command::Restore { file, folder, dry_run, json } => {
            runtime()?.block_on(backup::restore(folder.config()?, &file, dry_run, json))
        }
        Command::Replay { file, json } => replay::replay(&file, json),
        Command::Puzzles { json } => puzzles::list(json),
        Command::Perft { settings, plies } => {
            say(uttt_rules::perft(&uttt_rules::initialize_game_manager(settings.checked()?), plies))
        }
        Command::Check { folder, network, json } => {
            runtime()?.block_on(check::check(network.config_or_saved(&folder)?, json))
        }
        Command::Pipe { folder, web, network } => {
            let config = Config { bundle: web.bundle()?, ..network.config_or_saved(&folder)? };
            runtime()?.block_on(pipe::pipe(config))
        }
        Command::Relay(args) => tokio::runtime::Runtime::new()?.block_on(relay::relay(args)),
        Command::Engine => Ok(uttt_engine::uci::serve(io::stdin().lock(), io::stdout())?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "uttt", &mut script);
            say(String::from_utf8_lossy(&script))
        }
    }
}

fn export(config: &Config, as_link: bool) -> Result<()> {
    let record = uttt_native::export(&config.core.data_dir).map_err(explain)?;
    if !as_link {
        return say(record.to_string().trim_end());
    }
    let site =
        config.core.site.as_ref().context("a link needs a site: set UTTT_SITE to its https:// address")?;
    say(link::to_site(&record, site)?)
}

fn explain(problem: Problem) -> anyhow::Error {
    anyhow!(Words::of_system().problem(&problem))
}

fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// Ends when the process is asked to: by Ctrl-C, or by the system. It listens from this call on, not from
/// its first poll, so call it before anything that needs a clean stop.
#[cfg(unix)]
fn interrupted() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn interrupted() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
