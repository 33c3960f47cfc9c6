//! One run: random players under random faults, and then under none.

use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use uttt_api::Request;
use uttt_mail::SocketEvent;

use super::player::{CLOCKS, DAYS, Player};
use crate::{
    fakes::{
        disk::Flaw,
        mailboxes::{Behaviour, is_dated_well},
    },
    referee::{Tally, convergence},
    violation::{Verdict, Violation},
    world::{Message, World, pair, prefer},
};

/// Once all is well, everything must be delivered within this.
const SECONDS_TO_CONVERGE: u32 = 30;

/// A host holds a claim back until its own clock may have run out.
const SECONDS_TO_SETTLE_CLAIMS: u32 = 240;

/// A mailbox that has lied is read again within the hour.
const MINUTES_TO_CONVERGE_BY_POST: u32 = 70;
const DAY: i64 = 24 * 60 * 60;
/// With the wrong dates, more would pass the 90 days after which an ending is rightly given up on.
const MOST_WEEKS: u8 = 2;

/// What can carry a match between the phones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Links,
    Mailboxes,
    Both,
}

#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub transport: Transport,
    /// Whether games have clocks. The phones' own clocks then drift, and the phones reboot.
    pub is_timed: bool,
    /// Whether games have days for each move instead. Days and weeks then pass, with apps closed.
    pub has_days: bool,
    /// Whether weeks pass with every app closed, and players end matches or carry them on.
    pub has_long_silences: bool,
}

impl Scenario {
    pub fn has_links(self) -> bool {
        self.transport != Transport::Mailboxes
    }

    pub fn has_mailboxes(self) -> bool {
        self.transport != Transport::Links
    }
}

struct Run {
    world: World,
    scenario: Scenario,
    player: Player,
    /// Scales the chance of every fault, in thousandths.
    hostility: u32,
    has_anyone_moved: bool,
    weeks_passed: u8,
}

/// Gives what happened, if the referee found nothing wrong.
pub fn run(seed: u64, scenario: Scenario, flaw: Option<Flaw>) -> Result<Tally, Violation> {
    let mut rng = Rng::with_seed(seed);
    let phones = rng.choice([2, 2, 3, 3, 4, 5]).unwrap();
    let steps = rng.u32(100..400);
    let hostility = rng.choice([3, 10, 30]).unwrap();
    let player = Player {
        most_seats: phones,
        is_patient: rng.u8(..3) > 0,
        clocks: match scenario {
            Scenario { is_timed: true, .. } => &CLOCKS,
            Scenario { has_days: true, .. } => &DAYS,
            _ => &[],
        },
        stops_matches: scenario.has_long_silences,
        online_in_four: match scenario.transport {
            Transport::Links => 0,
            Transport::Both => 3,
            Transport::Mailboxes => 4,
        },
        rng: rng.fork(),
    };
    let world = World::new(phones, rng, flaw);
    let mut run = Run { world, scenario, player, hostility, has_anyone_moved: false, weeks_passed: 0 };
    run.set_up()?;
    (0..steps).try_for_each(|_| run.step())?;
    run.heal()?;
    Ok(run.world.referee.tally)
}

impl Run {
    fn set_up(&mut self) -> Verdict {
        let world = &mut self.world;
        if self.scenario.is_timed {
            world.let_clocks_drift();
        }
        if !self.scenario.has_links() {
            world.partition_everyone();
        }
        for index in 0..world.phones.len() {
            world.launch(index)?;
            // Listening for challenges keeps the network on, which would hide a match that fails to start it.
            let ignores_challenges = world.rng.u8(..3) == 0;
            world.ask(index, prefer(json!({ "ignoreChallenges": ignores_challenges })))?;
        }
        if self.scenario.has_mailboxes() {
            world.agree_to_mailboxes()?;
        }
        Ok(())
    }

    fn chance(&mut self, weight: u32) -> bool {
        self.world.rng.u32(..1000) < weight * self.hostility
    }

    fn step(&mut self) -> Verdict {
        let index = self.world.rng.usize(..self.world.phones.len());
        if self.chance(2) {
            return self.disturb(index);
        }
        if self.scenario.is_timed && self.world.rng.u8(..60) == 0 {
            return self.let_time_run(index);
        }
        if self.scenario.has_days && self.world.rng.u8(..40) == 0 {
            return self.let_days_pass();
        }
        if self.scenario.has_long_silences
            && !self.scenario.has_days
            && self.weeks_passed < MOST_WEEKS
            && self.world.rng.u8(..100) == 0
        {
            return self.let_a_week_pass(index);
        }
        if self.scenario.has_mailboxes() && self.step_mail(index)? {
            return Ok(());
        }
        let fails = self.chance(2);
        let world = &mut self.world;
        match world.rng.u8(..16) {
            0..=2 if world.phones[index].core.is_none() => world.launch(index),
            0 => {
                world.phones[index].disk.state_mut().is_full = false;
                let time = Duration::from_millis(world.rng.u64(..4000));
                world.wait(time)?;
                (0..world.phones.len())
                    .try_for_each(|index| world.referee.check_lists(index, &world.phones, world.uptime))
            }
            1..=2 => world.follow_plans(),
            3..=12 if !world.phones[index].jobs.is_empty() => world.finish_job(index, fails),
            3..=12 if !world.in_flight.is_empty() => {
                (0..world.rng.u8(1..10)).try_for_each(|_| self.deliver())
            }
            _ => {
                let request = self.player.next_request(&world.phones[index], &world.referee.invites);
                world.ask(index, request)
            }
        }
    }

    fn let_days_pass(&mut self) -> Verdict {
        let world = &mut self.world;
        // In all, a run stays under the 90 days for which an ending is delivered, whatever the phones' dates.
        if world.uptime > Duration::from_secs(12 * DAY as u64) {
            return Ok(());
        }
        world.settle()?;
        for index in 0..world.phones.len() {
            world.reboot(index);
        }
        let hours = world.rng.choice([5, 20, 30, 80, 180]).unwrap();
        world.wait(Duration::from_secs(hours * 60 * 60))?;
        let index = world.rng.usize(..world.phones.len());
        world.launch(index)?;
        world.ask(index, Request::Continue { or_latest: false })?;
        world.run_for(2)
    }

    /// Either in truth, or by one phone's date alone. That phone's player then looks at a match again.
    fn let_a_week_pass(&mut self, index: usize) -> Verdict {
        self.weeks_passed += 1;
        let world = &mut self.world;
        let open = world.phones[index].front_end.game.as_ref().map(|game| game.id.clone());
        if world.rng.u8(..3) == 0 {
            world.phones[index].clock_error += 8 * DAY;
        } else {
            (0..world.phones.len()).for_each(|index| world.kill(index));
            world.wait(Duration::from_secs(8 * DAY as u64))?;
        }
        world.launch(index)?;
        world
            .ask(index, open.map_or(Request::Continue { or_latest: true }, |game| Request::Open { game }))?;
        world.run_for(2)
    }

    fn let_time_run(&mut self, index: usize) -> Verdict {
        let world = &mut self.world;
        match world.rng.u8(..4) {
            0 => world.reboot(index),
            // Every app sleeps through it.
            1 => {
                let time = Duration::from_millis(world.rng.u64(..40_000));
                return world.wait(time);
            }
            2 => {
                for other in 0..world.phones.len() {
                    world.partitions.insert(pair(index, other));
                    world.cut(index, other);
                }
                world.follow_plans()?;
            }
            _ => {}
        }
        (0..world.rng.u8(..16)).try_for_each(|_| world.wait(Duration::from_secs(5)))
    }

    fn disturb(&mut self, index: usize) -> Verdict {
        let world = &mut self.world;
        let other = world.rng.usize(..world.phones.len());
        match world.rng.u8(..12) {
            0..=2 => world.kill(index),
            3 => {
                world.kill(index);
                self.has_anyone_moved = true;
                world.phones[index].address =
                    format!("/ip4/192.168.0.{index}/tcp/{}", world.rng.u16(2..)).parse().unwrap();
            }
            4..=5 => world.phones[index].disk.state_mut().dies_after = Some(world.rng.u32(..3)),
            6..=7 => world.phones[index].disk.state_mut().is_full = true,
            8..=9 => world.cut(index, other),
            _ if !self.scenario.has_links() => {}
            _ if world.partitions.remove(&pair(index, other)) => {}
            _ => {
                world.referee.count("partitions");
                world.partitions.insert(pair(index, other));
                world.cut(index, other);
            }
        }
        Ok(())
    }

    /// Returns whether it did anything.
    fn step_mail(&mut self, index: usize) -> Result<bool, Violation> {
        if self.chance(2) {
            self.disturb_mail(index);
        } else if !self.world.mailboxes.in_flight.is_empty() && self.world.rng.bool() {
            (0..self.world.rng.u8(1..20)).try_for_each(|_| self.deliver_mail())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn disturb_mail(&mut self, index: usize) {
        let date = self.world.true_date();
        let World { rng, mailboxes, referee, phones, .. } = &mut self.world;
        let which = rng.usize(..mailboxes.all.len());
        match rng.u8(..8) {
            0 => {
                referee.count("mailboxes wiped");
                mailboxes.all[which].latest.clear();
            }
            1..=2 => {
                let from = &mailboxes.all[rng.usize(..mailboxes.all.len())];
                if let Some(old) = rng.choice(&from.past).filter(|old| is_dated_well(old, date)).cloned() {
                    referee.count("events replayed");
                    referee.evidence.on_replay();
                    mailboxes.store(which, old);
                }
            }
            // A leap of over 90 days would rightly end the delivery of a finished match.
            3 => {
                let error = rng.choice([-40 * DAY, -DAY, -600, 600, DAY, 30 * DAY]).unwrap();
                // With the date put back by days, a match that had been given up as too old is rightly taken up again.
                phones[index].may_use_network |= error <= phones[index].clock_error - DAY;
                phones[index].clock_error = error;
                phones[index].has_had_wrong_date = true;
            }
            4 => {
                referee.count("sockets gone silent");
                mailboxes.silence_sockets_of(which);
            }
            _ => {
                let behaviours = [
                    Behaviour::Honest,
                    Behaviour::Honest,
                    Behaviour::Dead,
                    Behaviour::Refuses,
                    Behaviour::LimitsRate,
                    Behaviour::Loses,
                ];
                mailboxes.all[which].behaviour = rng.choice(behaviours).unwrap();
                if mailboxes.all[which].behaviour == Behaviour::Dead {
                    mailboxes.drop_sockets_of(which);
                }
            }
        }
    }

    /// Only text is lost or reordered: a socket's opening and closing are the driver's own news.
    fn deliver_mail(&mut self) -> Verdict {
        let is_late = self.chance(3);
        let is_lost = self.chance(1);
        let world = &mut self.world;
        let Some((end, event)) = world.mailboxes.in_flight.pop_front() else { return Ok(()) };
        match event {
            SocketEvent::Text(_) if is_lost => world.referee.count("replies lost"),
            SocketEvent::Text(_) if is_late => {
                world.referee.count("replies reordered");
                world.mailboxes.in_flight.push_back((end, event));
            }
            _ => world.deliver_mail(end, event)?,
        }
        Ok(())
    }

    fn deliver(&mut self) -> Verdict {
        let is_reordered = self.chance(3);
        let is_lost = self.chance(2);
        let is_duplicated = self.chance(2);
        let world = &mut self.world;
        let position = if is_reordered { world.rng.usize(..=world.in_flight.len()) } else { 0 };
        let Some(message) = world.in_flight.remove(position) else { return Ok(()) };
        if position > 0 {
            world.referee.count("messages reordered");
        }
        if is_lost {
            world.referee.count("messages lost");
            return Ok(());
        }
        if is_duplicated {
            world.referee.count("messages duplicated");
            world.in_flight.push_back(Message { bytes: message.bytes.clone(), ..message });
        }
        world.deliver(message)
    }

    /// Faults stop, and everyone has the app in front of them: as they left it, or launched afresh.
    fn heal(&mut self) -> Verdict {
        let world = &mut self.world;
        let has_links = self.scenario.has_links();
        if has_links {
            world.partitions.clear();
        } else {
            // One honest mailbox is enough, and the clocks stay wrong.
            let which = world.rng.usize(..world.mailboxes.all.len());
            world.mailboxes.all[which].behaviour = Behaviour::Honest;
        }
        for index in 0..world.phones.len() {
            let mut disk = world.phones[index].disk.state_mut();
            disk.is_full = false;
            disk.dies_after = None;
            drop(disk);
            if world.phones[index].core.is_none() || world.rng.bool() {
                world.launch(index)?;
            } else {
                world.ask(index, Request::Resume)?;
            }
        }
        let mut verdict = Ok(());
        let minutes = if self.scenario.has_mailboxes() { MINUTES_TO_CONVERGE_BY_POST } else { 0 };
        let seconds = SECONDS_TO_CONVERGE + if self.scenario.is_timed { SECONDS_TO_SETTLE_CLAIMS } else { 0 };
        for step in 0..seconds + minutes {
            if step >= seconds {
                world.wait(Duration::from_secs(59))?;
            }
            world.run_for(1)?;
            verdict = convergence::check(&world.phones, &world.referee, has_links, self.has_anyone_moved);
            if verdict.is_ok() {
                break;
            }
        }
        verdict?;
        (0..world.phones.len())
            .try_for_each(|index| world.referee.check_lists(index, &world.phones, world.uptime))
    }
}
