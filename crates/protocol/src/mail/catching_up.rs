//! What the mail tells a copy of a player that is behind. The player's own letters count too, since a later copy
//! may have written them.

use std::time::Duration;

use super::{Arrived, News, reading::new_entries};
use crate::{
    Act, Fault, Pending, PlayerKey, SeatAct, Session,
    pending::MAX_AHEAD,
    session::{Host, Replica},
};

pub struct OwnLetters<'a> {
    /// The latest that a mailbox gave back, and that this run of the app did not write.
    pub found: Option<&'a News>,
    /// One that lies beyond the log. It is saved, because asking for the entries between replaces it in the mailboxes.
    pub kept: &'a mut Option<Box<News>>,
    /// Whether the latest asks for those entries.
    pub has_asked: bool,
}

/// Call it before and after [`super::read`], which may bring the log to where an own letter goes on.
pub fn catch_up(session: &mut Session, letters: &[Arrived<'_>], own: OwnLetters<'_>, now: Duration) {
    let Some(me) = session.replica.key() else { return };
    for letter in letters {
        if let Some(branch) = &letter.news.branch {
            session.replica.hear_branch(letter.from, branch);
        }
    }
    if !session.is_active() {
        return;
    }
    let replica = &mut session.replica;
    let found = own.found.filter(|found| found.branch.is_none());
    for news in own.kept.as_deref().into_iter().chain(found) {
        append_from(replica, me, news);
    }
    if let Some(found) = found {
        resume_pending(replica, found);
        let is_further = own.kept.as_ref().is_none_or(|kept| kept.until() < found.until());
        if found.after > replica.log().seq() && is_further {
            replica.copies.known_seq = replica.copies.known_seq.max(found.until());
            let entries = found.entries.clone();
            let ahead = found.ahead.clone();
            *own.kept = Some(Box::new(News { after: found.after, entries, ahead, ..News::at(found.head) }));
        }
    }
    if let Some(reached) = own.kept.take_if(|kept| kept.after <= replica.log().seq()) {
        resume_pending(replica, &reached);
    }

    for letter in letters {
        // A host that was copied in its lobby does not know its guests yet.
        let may_be_guest =
            replica.seat() == Some(0) && replica.is_behind() && replica.log().table().has_free_seat();
        if may_be_guest || replica.counterparts().contains(&letter.from) {
            // A guest's reading takes its host's entries.
            if replica.seat() == Some(0) || letter.news.after > replica.log().seq() {
                append_from(replica, letter.from, letter.news);
            }
        }
        if letter.is_fresh && replica.counterparts().contains(&letter.from) {
            replica.hear_of(letter.news.head.seq);
        }
    }
    let is_kept_in_reach = own.kept.as_ref().is_some_and(|kept| kept.after <= replica.log().seq());
    if has_nobody_more(replica, letters, own.has_asked) && !is_kept_in_reach {
        replica.copies.known_seq = 0;
    }
    session.after_input(now);
}

/// A letter that does not follow from this log is of another branch, and is left to [`super::read`].
fn append_from(replica: &mut Replica, from: PlayerKey, news: &News) {
    let mut entries = new_entries(replica.log(), news);
    if replica.seat() == Some(0) && replica.key() != Some(from) {
        entries = Host::trusted_entries(replica.log(), from, entries);
    }
    let is_appended = replica.append_entries(entries).is_ok();
    if is_appended
        && news.head.seq > replica.log().seq()
        && let Some(abridged) = &news.abridged
        && replica.append_abridged(from, abridged) == Err(Fault::Diverged)
        && replica.key() != Some(from)
    {
        replica.stop(Fault::Diverged, false);
    }
}

/// A move that the later copy has posted is this player's move, though the host has yet to order it.
fn resume_pending(replica: &mut Replica, own: &News) {
    let Some(seat) = replica.seat() else { return };
    if replica.pending.is_some() || !replica.log().table().has_started() {
        return;
    }
    let confirmed = replica.log().seq().checked_sub(own.head.seq);
    let posted = confirmed.and_then(|confirmed| own.ahead.get(confirmed as usize..)).unwrap_or_default();
    if !posted.iter().any(|action| action.seat == seat && !matches!(action.act, Act::Offer { .. })) {
        return;
    }
    let mut trial = replica.log().clone();
    let follows =
        |action: &&SeatAct| trial.check_signature(action).is_ok() && trial.append((*action).clone()).is_ok();
    let mut run: Vec<SeatAct> = posted.iter().take(MAX_AHEAD).take_while(follows).cloned().collect();
    while run.pop_if(|action| action.seat != seat).is_some() {}
    if !run.is_empty() {
        replica.preview.clear();
        replica.pending = Pending::of(replica.log(), run);
    }
}

/// If every player has lost the later entries, the match goes on from what they still have.
fn has_nobody_more(replica: &Replica, letters: &[Arrived<'_>], has_asked: bool) -> bool {
    let latest: Option<Vec<_>> =
        replica.counterparts().iter().map(|key| letters.iter().find(|letter| letter.from == *key)).collect();
    let Some(latest) = latest else { return false };
    has_asked
        && latest.iter().all(|letter| letter.news.head.seq <= replica.log().seq())
        && latest.iter().any(|letter| letter.is_fresh || letter.news.is_stuck)
}
