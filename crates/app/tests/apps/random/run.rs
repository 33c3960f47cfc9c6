//! One run: random players under random faults, and then under none.

use std::time::Duration;

use fastrand::Rng;
use uttt_api::Request;
use uttt_mail::SocketEvent;

use crate::{
    disk::Flaw,
    mailboxes::{Habit, is_dated_well},
    player,
    referee::{Tally, Verdict, Violation},
    rest,
    world::{Message, World, pair},
};

/// Once all is well, everything must be delivered within this.
const SECONDS_TO_REST: u32 = 30;

/// A host holds a claim back until its own clock may have run out.
const SECONDS_TO_SETTLE_CLAIMS: u32 = 240;

/// A mailbox that has lied is read again within the hour.
const MINUTES_TO_REST_BY_POST: u32 = 70;
const DAY: i64 = 24 * 60 * 60;

/// What carries the matches of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    Links,
    Mailboxes,
    Both,
    /// The same, but every game has a clock, and the phones' own clocks drift.
    TimedLinks,
    TimedBoth,
    /// Links, and players who also review, analyse and practise.
    Learning,
}

impl Carrier {
    fn has_mailboxes(self) -> bool {
        !matches!(self, Self::Links | Self::TimedLinks | Self::Learning)
    }

    fn is_timed(self) -> bool {
        matches!(self, Self::TimedLinks | Self::TimedBoth)
    }
}

struct Chaos {
    world: World,
    carrier: Carrier,
    /// Scales the chance of every fault, in thousandths.
    hostility: u32,
    is_patient: bool,
    has_anyone_moved: bool,
}

pub fn run(seed: u64, carrier: Carrier, flaw: Option<Flaw>, tally: &mut Tally) -> Verdict {
    let mut rng = Rng::with_seed(seed);
    let (phones, steps) = (rng.choice([2, 2, 3, 3, 4, 5]).unwrap(), rng.u32(100..400));
    let hostility = rng.choice([3, 10, 30]).unwrap();
    let is_patient = rng.u8(..3) > 0;
    let mut chaos = Chaos {
        world: World::new(phones, rng, flaw),
        carrier,
        hostility,
        is_patient,
        has_anyone_moved: false,
    };
    if carrier.is_timed() {
        chaos.world.let_clocks_drift();
    }
    if carrier.has_mailboxes() {
        chaos.world.go_by_post();
    }
    if carrier == Carrier::Mailboxes {
        chaos.world.part_everyone();
    }
    (0..phones).try_for_each(|index| chaos.world.launch(index))?;
    (0..steps).try_for_each(|_| chaos.step())?;
    chaos.heal()?;
    for (event, count) in chaos.world.referee.tally {
        *tally.entry(event).or_default() += count;
    }
    Ok(())
}

impl Chaos {
    fn chance(&mut self, weight: u32) -> bool {
        self.world.rng.u32(..1000) < weight * self.hostility
    }

    fn step(&mut self) -> Verdict {
        let index = self.world.rng.usize(..self.world.phones.len());
        if self.chance(2) {
            return self.disturb(index);
        }
        if self.carrier.is_timed() && self.world.rng.u8(..60) == 0 {
            return self.let_time_run(index);
        }
        if self.carrier.has_mailboxes() && self.step_by_post(index)? {
            return Ok(());
        }
        let fails = self.chance(2);
        let world = &mut self.world;
        match world.rng.u8(..16) {
            0..=2 if world.phones[index].core.is_none() => world.launch(index),
            0 => {
                world.phones[index].disk.0.borrow_mut().is_full = false;
                let time = Duration::from_millis(world.rng.u64(..4000));
                world.wait(time)?;
                (0..world.phones.len()).try_for_each(|index| world.referee.check_lists(&world.phones[index]))
            }
            1..=2 => world.follow_plans(),
            3..=12 if !world.phones[index].jobs.is_empty() => world.finish_job(index, fails),
            3..=12 if !world.in_flight.is_empty() => {
                (0..world.rng.u8(1..10)).try_for_each(|_| self.deliver())
            }
            _ => {
                let mut request = player::next_request(
                    &world.phones[index],
                    &world.referee.invites,
                    world.phones.len(),
                    self.is_patient,
                    &mut world.rng,
                );
                if self.carrier.is_timed() {
                    request = player::against_the_clock(request, &world.phones[index], &mut world.rng);
                }
                if self.carrier == Carrier::Learning {
                    request = player::or_learning(request, &world.phones[index], &mut world.rng);
                }
                world.ask(index, request)
            }
        }
    }

    fn let_time_run(&mut self, index: usize) -> Verdict {
        if self.world.rng.bool() {
            self.world.reboot(index);
        }
        let time = Duration::from_millis(self.world.rng.u64(..40_000));
        self.world.wait(time)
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
            4..=5 => world.phones[index].disk.0.borrow_mut().dies_after = Some(world.rng.u32(..3)),
            6..=7 => world.phones[index].disk.0.borrow_mut().is_full = true,
            8..=9 => world.cut(index, other),
            _ if self.carrier == Carrier::Mailboxes => {}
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
    fn step_by_post(&mut self, index: usize) -> Result<bool, Violation> {
        if self.chance(2) {
            self.disturb_post(index);
        } else if !self.world.mailboxes.in_flight.is_empty() && self.world.rng.bool() {
            (0..self.world.rng.u8(1..20)).try_for_each(|_| self.deliver_mail())?;
        } else if self.world.rng.u8(..12) == 0 {
            let world = &mut self.world;
            let request = player::request_about_people(&world.phones[index], &mut world.rng);
            world.ask(index, request)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn disturb_post(&mut self, index: usize) {
        let date = self.world.true_date();
        let World { rng, mailboxes, referee, phones, .. } = &mut self.world;
        let which = rng.usize(..mailboxes.all.len());
        match rng.u8(..8) {
            0 => {
                referee.count("mailboxes wiped");
                mailboxes.all[which].slots.clear();
            }
            1..=2 => {
                let from = &mailboxes.all[rng.usize(..mailboxes.all.len())];
                if let Some(old) = rng.choice(&from.past).filter(|old| is_dated_well(old, date)).cloned() {
                    referee.count("events replayed");
                    mailboxes.store(which, old);
                }
            }
            // A leap of over 90 days would rightly end the delivery of a finished match.
            3 => phones[index].clock_error = rng.choice([-40 * DAY, -DAY, -600, 600, DAY, 30 * DAY]).unwrap(),
            _ => {
                let habits = [
                    Habit::Honest,
                    Habit::Honest,
                    Habit::Dead,
                    Habit::Refuses,
                    Habit::LimitsRate,
                    Habit::Loses,
                ];
                mailboxes.all[which].habit = rng.choice(habits).unwrap();
                if mailboxes.all[which].habit == Habit::Dead {
                    mailboxes.drop_sockets_of(which);
                }
            }
        }
    }

    /// Only text is lost or reordered: a socket's opening and closing are the driver's own news.
    fn deliver_mail(&mut self) -> Verdict {
        let (is_late, is_lost) = (self.chance(3), self.chance(1));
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
        let (is_reordered, is_lost, is_duplicated) = (self.chance(3), self.chance(2), self.chance(2));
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
        let has_links = self.carrier != Carrier::Mailboxes;
        if has_links {
            world.partitions.clear();
        } else {
            // One honest mailbox is enough, and the clocks stay wrong.
            let which = world.rng.usize(..world.mailboxes.all.len());
            world.mailboxes.all[which].habit = Habit::Honest;
        }
        for index in 0..world.phones.len() {
            let mut disk = world.phones[index].disk.0.borrow_mut();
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
        let minutes = if self.carrier.has_mailboxes() { MINUTES_TO_REST_BY_POST } else { 0 };
        let seconds = SECONDS_TO_REST + if self.carrier.is_timed() { SECONDS_TO_SETTLE_CLAIMS } else { 0 };
        for step in 0..seconds + minutes {
            if step >= seconds {
                world.wait(Duration::from_secs(59))?;
            }
            world.run_for(1)?;
            verdict = rest::check(world, has_links, self.has_anyone_moved);
            if verdict.is_ok() {
                break;
            }
        }
        verdict?;
        (0..world.phones.len()).try_for_each(|index| world.referee.check_lists(&world.phones[index]))
    }
}
