//! Taking the latest letters of a match into its session. Reading a letter again changes nothing.

use std::time::Duration;

use super::{Arrived, News};
use crate::{
    Act, Entry, Fault, Log, Pending, SeatAct, Session,
    session::{Guest, Host, Replica, Side},
};

const JUST_REPLAYED: &str = "these entries have just replayed";

/// `is_all` is whether the mailboxes have been read to the end, and `joins` how often this device has
/// asked to join.
pub fn read(session: &mut Session, letters: &[Arrived<'_>], is_all: bool, joins: u32, now: Duration) {
    if !session.is_active() {
        return;
    }
    match &mut session.side {
        Side::Local => {}
        Side::Host(host) => read_as_host(host, &mut session.replica, letters, is_all),
        Side::Guest(guest) => read_as_guest(guest, &mut session.replica, letters, is_all, joins),
    }
    session.after_input(now);
}

fn read_as_host(host: &mut Host, replica: &mut Replica, letters: &[Arrived<'_>], is_all: bool) {
    for &Arrived { from, news, is_fresh } in letters {
        let log = replica.log();
        if log.table().seat_of(&from).is_some() {
            let entries = Host::trusted_entries(log, from, new_entries(log, news));
            replica.append_entries(entries).expect(JUST_REPLAYED);
        } else if is_fresh && news.goodbye.is_some() {
            // Its request for a seat may still be on its way by a link, and must find no welcome.
            host.drop_peer(replica, from);
        }
    }
    let seats_before = replica.log().table().seats().len();
    // A letter of its own that a restored host has yet to read may have filled the next place.
    let may_order = is_all || !replica.copies.is_unchecked;
    while may_order
        && !replica.is_behind()
        && let Some(action) = next_act(replica.log(), letters, |action| host.is_due(replica.log(), action))
        && replica.order_for_guest(action).is_ok()
    {}
    for &Arrived { from, news, is_fresh } in letters {
        let Some(seat) = replica.log().table().seat_of(&from).filter(|&seat| seat > 0) else { continue };
        // A player whose letter shows another history stops the match, as on a link.
        match replica.log().check_head(news.head) {
            Ok(()) => host.acknowledge(replica.log(), from, news.head),
            Err(fault) => replica.stop(fault, false),
        }
        if is_fresh && news.is_stuck {
            host.resend_from(seat, news.head.seq);
        }
        let is_news = is_fresh || usize::from(seat) >= seats_before;
        if is_news && let Some(name) = news.names.first() {
            replica.rename_seat(seat, name);
        }
    }
}

fn read_as_guest(
    guest: &mut Guest,
    replica: &mut Replica,
    letters: &[Arrived<'_>],
    is_all: bool,
    joins: u32,
) {
    let Some(host) = replica.log().header().host() else { return };
    let Some(me) = replica.key() else { return };
    let mut letters = letters.to_vec();
    if let Some(&Arrived { news, is_fresh, .. }) = letters.iter().find(|letter| letter.from == host) {
        letters.retain(|letter| !news.ignored.contains(&letter.from));
        let entries = new_entries(replica.log(), news);
        if !entries.is_empty() {
            guest.append_entries(replica, entries).expect(JUST_REPLAYED);
        }
        if let Err(fault) = replica.log().check_head(news.head) {
            replica.stop(fault, false);
        }
        if is_fresh && !replica.is_linked_to(&host) {
            for (seat, name) in (0..=u8::MAX).zip(&news.names) {
                replica.rename_seat(seat, name);
            }
        }
        if replica.seat().is_none() && !news.seats.contains(&me) {
            if news.seats.len() >= replica.log().header().settings.players().into() {
                guest.drop_pending(replica);
                return replica.stop(Fault::TableFull, true);
            }
            if news.farewells.contains(&(me, joins)) {
                guest.has_asked_by_post = false;
            }
        }
    }
    if is_all && !replica.is_leaving && follows_a_withdrawn_seat(replica, &letters) {
        // The seat is asked for afresh below, but what was played after it is lost.
        replica.report_lapsed(replica.pending.as_ref().and_then(Pending::first_own_play));
        guest.drop_pending(replica);
    }
    guest.preview(replica, is_all, |tip| {
        let is_of_another =
            |action: &SeatAct| Some(action.seat) != tip.table().seat_of(&me) && action.seat > 0;
        next_act(tip, &letters, is_of_another)
    });
    if is_all {
        guest.ask_for_seat_by_post(replica);
    }
}

/// The host seats a guest only on that guest's own word.
fn follows_a_withdrawn_seat(replica: &Replica, letters: &[Arrived<'_>]) -> bool {
    let hosts = letters.iter().find(|letter| Some(letter.from) == replica.log().header().host());
    let is_turned_down = |key| {
        hosts.is_some_and(|hosts| {
            hosts.news.ignored.contains(&key) || hosts.news.farewells.iter().any(|(left, _)| *left == key)
        })
    };
    let is_withdrawn = |action: &SeatAct| match action.act {
        Act::Sit { key } if Some(key) != replica.key() => {
            let is_asked =
                letters.iter().any(|letter| letter.from == key && letter.news.ahead.contains(action));
            // A seated guest gives up its moves only on the host's word.
            !is_asked && (replica.seat().is_none() || is_turned_down(key))
        }
        _ => false,
    };
    replica.pending.iter().flat_map(|pending| &pending.before).any(is_withdrawn)
}

/// A pending act that is signed to follow `log`, and is legal there. Of several, all but one are displaced, and
/// wait for their writer's next visit. So an ending or a move goes first.
fn next_act(log: &Log, letters: &[Arrived<'_>], is_wanted: impl Fn(&SeatAct) -> bool) -> Option<SeatAct> {
    let candidates = letters.iter().filter_map(|letter| {
        let action = letter.news.ahead_after(log.seq())?;
        let is_theirs_to_say = !matches!(action.act, Act::Sit { key } if key != letter.from);
        let is_good = is_theirs_to_say
            && is_wanted(action)
            && log.table().check_with_time(action).is_ok()
            && log.check_signature(action).is_ok();
        is_good.then(|| action.clone())
    });
    candidates.min_by_key(|action| match action.act {
        Act::Resign | Act::Dispute => 0,
        Act::Click { .. } => 1,
        _ => 2,
    })
}

/// The entries that are new, up to the first that is wrong.
pub(super) fn new_entries(log: &Log, news: &News) -> Vec<Entry> {
    let known = log.seq().checked_sub(news.after);
    let new = known.and_then(|known| news.entries.get(known as usize..)).unwrap_or_default();
    if new.is_empty() {
        return Vec::new();
    }
    let mut trial = log.clone();
    let replayed = new.iter().map_while(|action| {
        trial.check_signature(action).ok()?;
        trial.append(action.clone()).ok().cloned()
    });
    replayed.collect()
}
