//! Taking the latest letters of a match into its session. Reading a letter again changes nothing.

use std::time::Duration;

use super::{Arrived, News};
use crate::{Act, Entry, Log, SeatAct, Session};

/// `is_all` is whether the mailboxes have been read to the end, and `joins` how often this device has
/// asked to join.
pub fn read(session: &mut Session, letters: &[Arrived<'_>], is_all: bool, joins: u32, now: Duration) {
    if !session.takes_part() {
        return;
    }
    if session.is_host() {
        read_as_host(session, letters);
    } else {
        read_as_guest(session, letters, is_all, joins);
    }
    session.settle(now);
}

fn read_as_host(session: &mut Session, letters: &[Arrived<'_>]) {
    for letter in letters {
        if session.log().table().seat_of(&letter.from).is_some() {
            take_entries(session, letter);
        } else if letter.is_fresh && letter.news.goodbye.is_some() {
            session.see_off(letter.from);
        }
    }
    let seats_before = session.log().table().seats().len();
    while let Some(action) = next_act(session.log(), letters, |action| session.would_order(action))
        && session.order_posted(&action).is_ok()
    {}
    for &Arrived { from, news, is_fresh } in letters {
        let Some(seat) = session.log().table().seat_of(&from).filter(|&seat| seat > 0) else { continue };
        session.take_head(from, news.head);
        if is_fresh && news.is_stuck {
            session.send_again_from(seat, news.head.seq);
        }
        let is_news = is_fresh || usize::from(seat) >= seats_before;
        if let (Some(name), true) = (news.names.first(), is_news) {
            session.take_name(seat, name);
        }
    }
}

fn read_as_guest(session: &mut Session, letters: &[Arrived<'_>], is_all: bool, joins: u32) {
    let (Some(host), Some(me)) = (session.log().header().host(), session.key()) else { return };
    let hosts = letters.iter().find(|letter| letter.from == host);
    let is_heeded =
        |letter: &Arrived<'_>| hosts.is_none_or(|hosts| !hosts.news.ignored.contains(&letter.from));
    let letters: &[Arrived<'_>] = &letters.iter().copied().filter(is_heeded).collect::<Vec<_>>();
    if let Some(letter @ Arrived { news, .. }) = hosts {
        take_entries(session, letter);
        session.take_head(host, news.head);
        if letter.is_fresh && !session.is_linked_to(&host) {
            news.names.iter().zip(0..=u8::MAX).for_each(|(name, seat)| session.take_name(seat, name));
        }
        if session.seat().is_none() && !news.seats.contains(&me) {
            if news.seats.len() >= session.log().header().settings.players().into() {
                return session.turn_away();
            }
            if news.farewells.contains(&(me, joins)) {
                session.take_farewell();
            }
        }
    }
    if is_all && follows_a_withdrawn_seat(session, letters) {
        session.ask_afresh();
    }
    session.glimpse(|tip| {
        let is_of_another =
            |action: &SeatAct| Some(action.seat) != tip.table().seat_of(&me) && action.seat > 0;
        next_act(tip, letters, is_of_another)
    });
    if is_all {
        session.ask_for_seat_by_post();
    }
}

/// The host seats a guest only on that guest's own word.
fn follows_a_withdrawn_seat(session: &Session, letters: &[Arrived<'_>]) -> bool {
    let Some(pending) = session.signed_pending().filter(|_| session.seat().is_none()) else { return false };
    pending.before.iter().any(|action| match action.act {
        Act::Sit { key } if Some(key) != session.key() => {
            !letters.iter().any(|letter| letter.from == key && letter.news.ahead.contains(action))
        }
        _ => false,
    })
}

/// A pending act that is signed to follow `log`, and is legal there.
fn next_act(log: &Log, letters: &[Arrived<'_>], is_wanted: impl Fn(&SeatAct) -> bool) -> Option<SeatAct> {
    letters.iter().find_map(|letter| {
        let action = letter.news.ahead_after(log.seq())?;
        let is_theirs_to_say = !matches!(action.act, Act::Sit { key } if key != letter.from);
        let is_good = is_theirs_to_say
            && is_wanted(action)
            && log.table().check_with_time(action).is_ok()
            && log.check_signature(action).is_ok();
        is_good.then(|| action.clone())
    })
}

/// Takes the entries that are new, up to the first that is wrong.
fn take_entries(session: &mut Session, letter: &Arrived<'_>) {
    let entries = new_entries(session.log(), letter.news);
    if !entries.is_empty() {
        session.take_posted_entries(letter.from, entries).expect("these entries have just replayed");
    }
}

fn new_entries(log: &Log, news: &News) -> Vec<Entry> {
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
