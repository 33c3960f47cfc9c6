//! What the front end has been sent of the open game, so that it is sent only what is new.

use uttt_api::{Event, TableView};
use uttt_protocol::Head;
use uttt_rules::Patch;

use super::{context::GameContext, view};
use crate::{driver::Now, saved::Stopwatch};

#[derive(Default)]
pub(super) struct Screen {
    /// `None` until the game's snapshot has been sent.
    sent: Option<Sent>,
}

/// While a clock runs, the table's times change by themselves. So they are left out, and the stopwatch or
/// the status tells whether there is news of them.
#[derive(PartialEq)]
struct Sent {
    head: Head,
    table: TableView,
    stopwatch: Option<Stopwatch>,
}

impl Screen {
    /// The event that brings the front end up to date, unless it is.
    pub fn update(&mut self, context: &GameContext<'_>, now: Now) -> Option<Event> {
        let log = &context.facts.shown;
        let table = view::table(context, now);
        let mut current = Sent {
            head: log.head(),
            table: table.clone(),
            stopwatch: context.facts.metadata.clock.stopwatch,
        };
        let is_running =
            current.stopwatch.is_some_and(|stopwatch| stopwatch.is_running()) || table.status.due.is_some();
        if is_running && let Some(clocks) = &mut current.table.clocks {
            clocks.left_ms.clear();
        }
        let before = self.sent.replace(current);
        match before {
            _ if before == self.sent => None,
            Some(Sent { head, .. }) if log.hash_at(head.seq) == Some(head.hash) => {
                let marks = context.facts.marks();
                let new =
                    log.entries()[head.seq as usize..].iter().filter(|entry| entry.patch != Patch::default());
                let patches = new.map(|entry| marks.patch(entry.patch.clone())).collect();
                Some(Event::Updated { game: log.id().to_string(), patches, table: Box::new(table) })
            }
            // The game has just been opened, or what was shown ahead of the host's word has been overtaken.
            _ => Some(Event::Opened { game: Box::new(view::game(context, table)) }),
        }
    }
}
