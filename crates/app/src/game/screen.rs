//! What the front end has heard of the open game, so that it is told only what is new.

use uttt_api::{ClockView, ClosedOffer, Event, MatchDetails, TableView};
use uttt_protocol::{Digest, Head};
use uttt_rules::Patch;

use super::{scene::Scene, timing, view};
use crate::{convert, io::Io, stopwatch::Stopwatch};

pub(super) struct Screen {
    head: Head,
    table: TableView,
    closed_offer: Option<ClosedOffer>,
    details: MatchDetails,
    /// Without the times while one of them runs: then the stopwatch says whether there is news.
    clocks: Option<(ClockView, Option<Stopwatch>)>,
}

impl Screen {
    pub fn open(scene: &Scene<'_>, io: &mut Io) -> Self {
        let game = Box::new(view::game(scene));
        let table = game.table.clone();
        io.emit(Event::Opened { game });
        let head = scene.facts.shown.head();
        Self { head, table, closed_offer: None, details: MatchDetails::default(), clocks: None }
    }

    pub fn update(&mut self, scene: &Scene<'_>, io: &mut Io) {
        let (log, marks) = (scene.facts.shown, scene.facts.marks());
        // What was shown ahead of the host's word has been overtaken.
        if log.hash_at(self.head.seq) != Some(self.head.hash) {
            *self = Self::open(scene, io);
        }
        self.tell_clocks(scene, io);
        let new =
            log.entries()[self.head.seq as usize..].iter().filter(|entry| entry.patch != Patch::default());
        let patches: Vec<Patch> = new.map(|entry| marks.patch(entry.patch.clone())).collect();
        self.head = log.head();
        let (game, table) = (log.id().to_string(), view::table(scene));
        if table != self.table {
            self.table = table.clone();
            io.emit(Event::Updated { game: game.clone(), patches, table: Box::new(table) });
        }
        let closed = log.table().closed_offer().map(|closed| convert::closed_offer(closed, marks));
        if closed != self.closed_offer {
            self.closed_offer = closed;
            io.emit(Event::LastOffer { game, closed });
        }
    }

    fn tell_clocks(&mut self, scene: &Scene<'_>, io: &mut Io) {
        let clocks = timing::view(scene, io.now);
        let stopwatch = scene.facts.notes.stopwatch;
        let at_rest = clocks.clone().map(|mut clocks| {
            if stopwatch.is_some_and(|stopwatch| stopwatch.is_running()) {
                clocks.left_ms.clear();
            }
            (clocks, stopwatch)
        });
        if at_rest != self.clocks {
            self.clocks = at_rest;
            io.emit(Event::Clocks {
                game: scene.facts.log.id().to_string(),
                clocks: clocks.unwrap_or_default(),
            });
        }
    }

    pub fn tell_details(&mut self, game: Digest, details: MatchDetails, io: &mut Io) {
        if details != self.details {
            self.details = details.clone();
            io.emit(Event::Details { game: game.to_string(), details });
        }
    }
}
