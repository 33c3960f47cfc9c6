//! What the front end has heard of the open game, so that it is told only what is new.

use uttt_api::{ClosedOffer, Event, TableView};
use uttt_rules::Patch;

use super::{scene::Scene, view};
use crate::{convert, io::Io};

pub(super) struct Screen {
    table: TableView,
    closed_offer: Option<ClosedOffer>,
}

impl Screen {
    pub fn open(scene: &Scene<'_>, io: &mut Io) -> Self {
        let game = Box::new(view::game(scene));
        let screen = Self { table: game.table.clone(), closed_offer: None };
        io.emit(Event::Opened { game });
        screen
    }

    pub fn update(&mut self, scene: &Scene<'_>, patches: Vec<Patch>, io: &mut Io) {
        let (game, table) = (scene.facts.log.id().to_string(), view::table(scene));
        if table != self.table {
            self.table = table.clone();
            io.emit(Event::Updated { game: game.clone(), patches, table: Box::new(table) });
        }
        let closed = scene.facts.table().closed_offer().map(convert::closed_offer);
        if closed != self.closed_offer {
            self.closed_offer = closed;
            io.emit(Event::LastOffer { game, closed });
        }
    }
}
