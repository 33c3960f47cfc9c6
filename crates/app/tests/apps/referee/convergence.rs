//! What must come to hold once every app is open and they can all reach each other.

use uttt_api::GameView;
use uttt_protocol::Log;
use uttt_store::{GameRow, Status};

use crate::{
    phone::Phone,
    referee::{Verdict, Violation, require},
    world::World,
};

/// `has_anyone_moved` is whether a phone has had a new address, so that only discovery can find it.
pub fn check(world: &World, has_links: bool, has_anyone_moved: bool) -> Verdict {
    for (index, phone) in world.phones.iter().enumerate() {
        require(phone.page.asked.is_empty(), Violation::Unanswered)?;
        let is_thinking = |game: &GameView| {
            phone.page.awaits_hint
                || game.table.is_running()
                    && game.table.seats[usize::from(game.state.turn())].computer.is_some()
        };
        let is_put_aside = |game: &GameView| phone.disk.0.borrow().rows[&game.id].status == Status::Abandoned;
        require(
            phone
                .page
                .game
                .as_ref()
                .is_none_or(|game| !is_thinking(game) || is_put_aside(game) || phone.page.clocks.paused),
            Violation::StillThinking(index),
        )?;

        let disk = phone.disk.0.borrow();
        for (id, row) in disk.rows.iter().filter(|(_, row)| row.network) {
            let (log, which) = (
                &disk.logs[id],
                format!("{id} on phone {index}, {:?} at {}", row.status, disk.logs[id].seq()),
            );
            if log.table().seat_of(&phone.key).is_some() && world.referee.is_ending_owed(id) {
                require(log.table().ending().is_some(), Violation::EndingNeverArrived(which.clone()))?;
            }
            if row.status == Status::Watching && !has_links {
                continue;
            }
            let host = world.phones.iter().find(|host| Some(host.key) == log.header().host()).unwrap();
            // A rematch is offered after the end, when an app may rightly have nothing to connect for.
            let can_talk_on = has_links && phone.plan.is_some() && host.plan.is_some() && !has_anyone_moved;
            require(
                is_level(
                    phone,
                    row,
                    log,
                    host,
                    can_talk_on && !world.referee.deleted.contains(id),
                    has_anyone_moved,
                ),
                Violation::Undelivered(which),
            )?;
        }
    }
    Ok(())
}

fn is_level(
    guest: &Phone,
    row: &GameRow,
    log: &Log,
    host: &Phone,
    can_talk_on: bool,
    has_anyone_moved: bool,
) -> bool {
    let hosts_disk = host.disk.0.borrow();
    let (Some(hosts_row), Some(hosts_log)) = (hosts_disk.rows.get(&row.id), hosts_disk.logs.get(&row.id))
    else {
        return true;
    };
    let is_seated = log.table().seat_of(&guest.key).is_some();
    if !is_seated {
        let has_invite = String::from_utf8_lossy(&row.notes).contains("\"secret\"");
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
