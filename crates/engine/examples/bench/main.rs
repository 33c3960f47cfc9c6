//! The measurements that `scripts/engine-bench.sh` runs. That script installs the peers.

mod duel;
mod players;

use std::{
    error::Error,
    hint::black_box,
    process::Command,
    time::{Duration, Instant},
};

use uttt_engine::{
    Level, Limits,
    tuned::{Position, Variant},
};
use uttt_rules::RuleSet;

use players::{Ours, Peer, Protocol};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: bench alpha-beta GAMES PEER... | open-spiel GAMES PEER... | ladder GAMES \
    | release RULES LEVEL GAMES PEER... | step RULES LEVEL GAMES MS | perft PEER...";
const MOVE_TIME: Duration = Duration::from_millis(30);
const PERFT_PLIES: u32 = 9;
const PERFT_ROUNDS: usize = 5;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["alpha-beta", games, peer @ ..] => {
            against(Peer::start(Protocol::AlphaBeta, command(peer)?)?, games.parse()?)
        }
        ["open-spiel", games, peer @ ..] => {
            against(Peer::start(Protocol::OpenSpiel, command(peer)?)?, games.parse()?)
        }
        ["ladder", games] => ladder(games.parse()?),
        ["release", rules, level, games, peer @ ..] => {
            let (rules, level) = (rule_set(rules)?, Level::new(level.parse()?).ok_or(USAGE)?);
            let mut release = Peer::start(Protocol::Release(rules, level), command(peer)?)?;
            let outcome = duel::play([&mut ours(level, MOVE_TIME), &mut release], rules, games.parse()?)?;
            println!("{}: {outcome}", rules.name());
            Ok(())
        }
        ["step", rules, level, games, time] => {
            step(rule_set(rules)?, level.parse()?, games.parse()?, Duration::from_millis(time.parse()?))
        }
        ["perft", peer @ ..] => perft(command(peer)?),
        _ => Err(USAGE.into()),
    }
}

fn rule_set(name: &str) -> Result<RuleSet> {
    Ok(RuleSet::ALL.into_iter().find(|rules| rules.name() == name).ok_or(USAGE)?)
}

fn command(words: &[&str]) -> Result<Command> {
    let (program, arguments) = words.split_first().ok_or(USAGE)?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// The top level is held to `time`, a small part of what it takes in the app.
fn ours(level: Level, time: Duration) -> Ours {
    Ours::new(level, (level == Level::STRONGEST).then_some(Limits::time(time)))
}

fn against(mut peer: Peer, games: u32) -> Result<()> {
    println!(
        "{}",
        duel::play([&mut ours(Level::STRONGEST, MOVE_TIME), &mut peer], RuleSet::Standard, games)?
    );
    Ok(())
}

fn ladder(games: u32) -> Result<()> {
    for rules in RuleSet::ALL {
        for level in &Level::ALL[1..] {
            step(rules, level.number(), games, MOVE_TIME)?;
        }
    }
    Ok(())
}

/// A level against the one below it.
fn step(rules: RuleSet, number: u8, games: u32, top_time: Duration) -> Result<()> {
    let [Some(upper), Some(lower)] = [number, number.saturating_sub(1)].map(Level::new) else {
        return Err("a step's level is from 2 to 6".into());
    };
    let outcome = duel::play([&mut ours(upper, top_time), &mut ours(lower, top_time)], rules, games)?;
    println!("{}: {outcome}", rules.name());
    Ok(())
}

/// The two take turns, so that a busy spell on the machine slows both.
fn perft(mut peer: Command) -> Result<()> {
    peer.arg(PERFT_PLIES.to_string());
    let mut rounds = Vec::new();
    for _ in 0..PERFT_ROUNDS {
        let started = Instant::now();
        let count = black_box(Position::start(Variant::Standard)).perft(black_box(PERFT_PLIES));
        let ours = started.elapsed().as_secs_f64();
        let reply = String::from_utf8(peer.output()?.stdout)?;
        let (their_count, theirs) = reply.trim().split_once(' ').ok_or("the peer gave no count and time")?;
        if their_count.parse::<u64>()? != count {
            return Err(format!("we count {count}, and the peer {their_count}").into());
        }
        let theirs: f64 = theirs.parse()?;
        println!("perft {PERFT_PLIES} = {count}: {ours:.2} s, and board-game {theirs:.2} s");
        rounds.push(theirs / ours);
    }
    rounds.sort_by(f64::total_cmp);
    let [least, median, most] = [0, PERFT_ROUNDS / 2, PERFT_ROUNDS - 1].map(|rank| rounds[rank]);
    println!("perft speed: {median:.2} times board-game's (median; {least:.2} to {most:.2})");
    Ok(())
}
