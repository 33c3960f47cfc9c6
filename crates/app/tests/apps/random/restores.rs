//! One match under restores from any earlier moment, with the old phone left running or not.

use std::time::Duration;

use fastrand::Rng;
use uttt_api::{Action, Code, GameId, OfferKind, Progress, Request};
use uttt_rules::Settings;

use super::{run::Transport, run_seeds};
use crate::{
    copies::Snapshot,
    fakes::disk::is_behind_in,
    referee::Tally,
    violation::{Verdict, Violation, require},
    world::{World, pair},
};

const USUAL_SEEDS: u64 = 300;
const SECONDS_TO_CONVERGE: u32 = 120;

struct Run {
    world: World,
    transport: Transport,
    game: GameId,
    /// Each has the phone with their number, and there is one more.
    players: usize,
    /// Whether the restores are of one player, whose old phone is gone. There must then be no fork.
    is_calm: bool,
    /// The player whom the spare phone is for.
    mover: usize,
    is_spare_in_use: bool,
    /// By player.
    snapshots: Vec<Vec<Snapshot>>,
    /// The mover's backup files.
    backups: Vec<Vec<u8>>,
}

#[test]
fn restored_players_catch_up_take_over_and_are_told_of_any_fork() {
    let milestones = [
        "restores",
        "BackUp",
        "ReadBackup",
        "RestoreBackup",
        "seen catching up",
        "old phones stood down",
        "TakeSeatsBack",
        "forks told",
        "resignations",
    ];
    run_seeds("restores", USUAL_SEEDS, &milestones, run);
}

fn run(seed: u64) -> Result<Tally, Violation> {
    let mut rng = Rng::with_seed(seed);
    let transport = rng.choice([Transport::Links, Transport::Mailboxes, Transport::Both]).unwrap();
    let is_calm = transport != Transport::Both && rng.bool();
    let players = if is_calm || rng.u8(..4) > 0 { 2 } else { 3 };
    let mover = rng.usize(..players);
    let steps = rng.u32(40..200);
    let mut run = Run {
        world: World::new(players + 1, rng, None),
        transport,
        game: GameId::new(),
        players,
        is_calm,
        mover,
        is_spare_in_use: false,
        backups: Vec::new(),
        snapshots: (0..players).map(|_| Vec::new()).collect(),
    };
    run.world.referee.copies.may_fork = !is_calm;
    run.set_up()?;
    (0..steps).try_for_each(|_| run.step())?;
    run.heal()?;
    Ok(run.world.referee.tally)
}

impl Run {
    fn set_up(&mut self) -> Verdict {
        let world = &mut self.world;
        (0..=self.players).try_for_each(|index| world.launch(index))?;
        let online = self.transport != Transport::Links;
        if online {
            world.agree_to_mailboxes()?;
        }
        if self.transport == Transport::Mailboxes {
            world.partition_everyone();
        }
        world.kill(self.players);
        let settings: Settings =
            serde_json::from_value(serde_json::json!({ "players": self.players })).unwrap();
        world.ask(0, Request::Host { options: settings.into(), seat: 0, online, opponent: None })?;
        world.run_for(2)?;
        self.game = world.phones[0].front_end.game.as_ref().unwrap().id.clone();
        for guest in 1..self.players {
            world.ask(guest, Request::inspect(&world.referee.invites[0]))?;
            world.run_for(2)?;
            world.ask(guest, Request::Join { game: self.game.clone(), watch: false })?;
            world.run_for(12)?;
        }
        Ok(())
    }

    fn phones_in_use(&self) -> std::ops::Range<usize> {
        0..self.players + usize::from(self.is_spare_in_use)
    }

    fn player_of(&self, index: usize) -> usize {
        if index == self.players { self.mover } else { index }
    }

    fn open(&mut self, index: usize) -> Verdict {
        self.world.ask(index, Request::Open { game: self.game.clone() })?;
        // Opening waits for the sockets.
        self.world.finish_job(index, false)
    }

    fn step(&mut self) -> Verdict {
        let (phones, in_use) = (self.world.phones.len(), self.phones_in_use());
        let index = self.world.rng.usize(in_use);
        let player = self.player_of(index);
        self.snapshots[player].push(self.world.snapshot(index));
        if self.world.phones[index].core.is_none() {
            self.world.launch(index)?;
            return self.open(index);
        }
        match self.world.rng.u8(..40) {
            0..=1 => self.restore(player),
            38 if player == self.mover => {
                self.backups.push(self.world.back_up(index)?);
                Ok(())
            }
            39 if !self.is_calm => self.restore_backup(),
            2 => self.world.close(index),
            3 => {
                self.world.kill(index);
                Ok(())
            }
            4..=5 if self.transport != Transport::Mailboxes => {
                let other = self.world.rng.usize(..phones);
                if !self.world.partitions.remove(&pair(index, other)) {
                    self.world.partitions.insert(pair(index, other));
                    self.world.cut(index, other);
                }
                Ok(())
            }
            6..=7 if self.world.referee.copies.has_stood_down(index) => {
                self.world.ask(index, Request::TakeSeatsBack)
            }
            6..=20 => {
                let seconds = self.world.rng.u32(..8);
                self.world.run_for(seconds)
            }
            _ => self.act(index),
        }
    }

    fn restore(&mut self, player: usize) -> Verdict {
        let player = if self.is_calm { self.mover } else { player };
        let Some(moment) = self.world.rng.choice(0..self.snapshots[player].len()) else { return Ok(()) };
        if self.is_calm {
            // A later copy may hold a move that nobody received, and whose place is about to be taken.
            self.snapshots[player].truncate(moment + 1);
        }
        let snapshot = &self.snapshots[player][moment];
        let is_old_left_running = !self.is_calm && player == self.mover && self.world.rng.bool();
        let index = if is_old_left_running { self.players } else { player };
        self.is_spare_in_use |= is_old_left_running;
        // What the old phone has posted is in the mailboxes by the time that a new one is set up.
        self.world.kill(index);
        self.world.wait(Duration::from_secs(5))?;
        self.world.put_back(index, snapshot)?;
        self.open(index)
    }

    /// Onto the spare phone, which may be new, or have a copy of its own.
    fn restore_backup(&mut self) -> Verdict {
        let Some(file) = self.world.rng.choice(&self.backups) else { return Ok(()) };
        let spare = self.players;
        self.is_spare_in_use = true;
        self.world.wait(Duration::from_secs(5))?;
        self.world.launch(spare)?;
        self.world.settle()?;
        self.world.referee.on_restored(spare, self.world.phones[self.mover].key);
        self.world.restore(spare, file)?;
        self.open(spare)
    }

    fn act(&mut self, index: usize) -> Verdict {
        let world = &mut self.world;
        let Some(game) = &world.phones[index].front_end.game else { return Ok(()) };
        let is_catching_up = is_behind_in(&world.phones[index].disk.state().rows[&self.game]);
        let action = match (world.rng.u8(..60), world.rng.choice(game.state.legal_clicks())) {
            (0, _) => Action::Resign,
            (1..=3, _) => Action::Offer { kind: OfferKind::TakeBack },
            (4..=9, _) | (_, None) => Action::Accept,
            (_, Some(tile_id)) => Action::Click { tile_id },
        };
        let before = game.state.clone();
        world.ask(index, Request::Dispatch { game: Some(self.game.clone()), action })?;
        if is_catching_up {
            world.referee.count("seen catching up");
            let is_unmoved =
                world.phones[index].front_end.game.as_ref().is_some_and(|game| game.state == before);
            require(is_unmoved, Violation::CopiesUnsettled("it moved while it was behind".into()))?;
        }
        Ok(())
    }

    /// Everyone has the match on screen. An old phone is on its own for a while, since a link tells only one of two.
    fn heal(&mut self) -> Verdict {
        if self.transport != Transport::Mailboxes {
            self.world.partitions.clear();
        }
        let turns =
            if self.is_spare_in_use { vec![self.mover, self.players, self.mover] } else { Vec::new() };
        for absent in turns.into_iter().map(Some).chain([None]) {
            for index in self.phones_in_use() {
                self.world.kill(index);
            }
            for index in self.phones_in_use().filter(|index| Some(*index) != absent) {
                self.world.launch(index)?;
                self.open(index)?;
            }
            self.world.run_for(15)?;
        }
        for _ in 0..SECONDS_TO_CONVERGE {
            if self.check_settled().is_ok() {
                break;
            }
            self.world.run_for(1)?;
        }
        let outcome = self.check_settled()?;
        let world = &mut self.world;
        world.referee.count(outcome);
        if self.is_spare_in_use {
            world.referee.count("old phones stood down");
        }
        self.phones_in_use().try_for_each(|index| {
            let world = &mut self.world;
            world.referee.check_lists(index, &world.phones, world.uptime)
        })
    }

    fn check_settled(&self) -> Result<&'static str, Violation> {
        let World { phones, referee, .. } = &self.world;
        let playing = self.phones_in_use().filter(|index| !referee.copies.has_stood_down(*index));
        let games: Vec<_> = playing.filter_map(|index| phones[index].front_end.game.as_ref()).collect();
        let stops: Vec<_> = games.iter().map(|game| game.table.stopped_by()).collect();
        let is_level = games.iter().all(|game| {
            game.table.hash == games[0].table.hash
                && game.table.pending.is_none()
                && game.table.status.progress != Progress::CatchingUp
        });
        let is_fork_told = stops.iter().all(|stop| stop.is_some_and(|problem| problem.code == Code::Forked));
        let is_fork_agreed = stops.iter().all(|stop| *stop == stops[0]);
        if games.len() == self.players && is_level && stops.iter().all(Option::is_none) {
            Ok("matches level")
        } else if games.len() == self.players && is_fork_told && is_fork_agreed && !self.is_calm {
            Ok("forks told")
        } else {
            let each = games
                .iter()
                .map(|game| (game.state.moves(), &game.table.status.progress, game.table.stopped_by()));
            let (transport, players) = (self.transport, self.players);
            Err(Violation::CopiesUnsettled(format!(
                "{transport:?}, {players} players: {:?}",
                each.collect::<Vec<_>>()
            )))
        }
    }
}
