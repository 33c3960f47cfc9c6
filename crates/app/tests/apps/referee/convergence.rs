//! What must come to hold once every app is open and they can all reach each other.

use uttt_protocol::Log;
use uttt_store::{GameRow, Status};

use super::Referee;
use crate::{
    fakes::{disk::secret_in, phone::Phone},
    violation::{Verdict, Violation, require},
};

/// `has_anyone_moved` is whether a phone has had a new address, so that only discovery can find it.
pub fn check(phones: &[Phone], referee: &Referee, has_links: bool, has_anyone_moved: bool) -> Verdict {
    for (index, phone) in phones.iter().enumerate() {
        require(phone.front_end.asked.is_empty(), Violation::Unanswered)?;
        require(!waits_for_engine(phone), Violation::StillThinking(index))?;

        let disk = phone.disk.state();
        for (id, row) in disk.rows.iter().filter(|(_, row)| row.network) {
            let log = &disk.logs[id];
            let which = format!("{id} on phone {index}, {:?} at {}", row.status, log.seq());
            if log.table().seat_of(&phone.key).is_some() && referee.is_ending_owed(id) {
                require(log.table().ending().is_some(), Violation::EndingNeverArrived(which.clone()))?;
            }
            if row.status == Status::Watching && !has_links {
                continue;
            }
            let host = phones.iter().find(|host| Some(host.key) == log.header().host()).unwrap();
            // A rematch is offered after the end, when an app may rightly have nothing to connect for.
            let can_talk_on = has_links
                && phone.plan.is_some()
                && host.plan.is_some()
                && !has_anyone_moved
                && !referee.deleted.contains(id);
            let is_level = is_level(phone, row, log, host, can_talk_on, has_anyone_moved);
            super::stopping::check_same_story(phone, host, id, referee)?;
            require(is_level, Violation::Undelivered(which))?;
        }
    }
    super::messages::check_delivered(phones)
}

fn waits_for_engine(phone: &Phone) -> bool {
    let Some(game) = &phone.front_end.game else { return false };
    let is_put_aside = phone.disk.state().rows[&game.id].status == Status::Abandoned;
    if is_put_aside || phone.front_end.clocks().is_some_and(|clocks| clocks.paused) {
        return false;
    }
    let is_computers_turn = game.table.seats[usize::from(game.state.turn())].computer.is_some();
    phone.front_end.awaits_hint || game.table.is_running() && is_computers_turn
}

/// Whether `guest` has all of the match that it can expect from `host`.
fn is_level(
    guest: &Phone,
    row: &GameRow,
    log: &Log,
    host: &Phone,
    can_talk_on: bool,
    has_anyone_moved: bool,
) -> bool {
    let hosts_disk = host.disk.state();
    let Some(hosts_row) = hosts_disk.rows.get(&row.id) else { return true };
    let hosts_log = &hosts_disk.logs[&row.id];
    let is_seated = log.table().seat_of(&guest.key).is_some();
    if !is_seated {
        let guest_id = guest.key.to_string();
        if host.front_end.people.iter().any(|person| person.id == guest_id && person.blocked) {
            return true;
        }
        let has_invite = secret_in(row).is_some();
        let is_over = matches!(hosts_row.status, Status::Finished | Status::Abandoned | Status::Deleted)
            || hosts_log.table().ending().is_some();
        // A host with a full table does not look for latecomers, so one that has moved is not found.
        let is_served = can_talk_on || !is_over && (!has_anyone_moved || hosts_log.table().has_free_seat());
        return match row.status {
            Status::Unfinished => !has_invite || !is_served,
            Status::Watching => !has_invite || !is_served || log.game_hash() == hosts_log.game_hash(),
            _ => true,
        };
    }
    if log.table().ending().is_some() && !can_talk_on {
        return log.game_hash() == hosts_log.game_hash();
    }
    log.head() == hosts_log.head() && row.pending.is_none()
}
