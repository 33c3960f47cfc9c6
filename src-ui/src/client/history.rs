//! The entries of the browser's history. Each page and each dialog is one, so Back returns to where the player came from.

use super::{
    address::Address,
    route::{Dialog, Page},
};

/// Browsers keep 50 entries, and a walk back to one that has gone never ends.
const LONGEST_TRAIL: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The pages in the entries before it, the earliest first.
    pub trail: Vec<Address>,
    pub address: Address,
    /// It lies over an entry with the page alone.
    pub dialog: Option<Dialog>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum HistoryStep {
    Push(Entry),
    Replace(Entry),
    /// By that many entries.
    Back(usize),
}

impl Entry {
    /// Whether it is that page, or was reached by way of it.
    pub fn passes(&self, page: Page) -> bool {
        self.trail.iter().chain([&self.address]).any(|address| address.page == page)
    }

    /// The entry that is on top once that is shown.
    pub fn after_going_to(&self, address: Address, dialog: Option<Dialog>) -> Self {
        let mut trail = self.trail.clone();
        if let Some(place) = self.place_in_trail(&address) {
            trail.truncate(place);
        } else if !self.gives_way_to(&address) {
            trail.push(self.address.clone());
        }
        if trail.len() > LONGEST_TRAIL {
            trail.remove(0);
        }
        Self { trail, address, dialog }
    }

    /// Going to a page that the player came by returns to it, so the main screen is never on top of anything.
    fn place_in_trail(&self, address: &Address) -> Option<usize> {
        if self.address.is_same_place(address) {
            return None;
        }
        self.trail.iter().rposition(|earlier| earlier.is_same_place(address))
    }

    fn gives_way_to(&self, address: &Address) -> bool {
        let is_way_out = self.trail.is_empty() && address.page == self.address.page.parent();
        is_way_out || self.address.page.gives_way_to(address.page)
    }

    /// The next step towards showing that, or `None` once it is shown.
    pub fn step_towards(&self, address: &Address, dialog: Option<Dialog>) -> Option<HistoryStep> {
        let has_dialog = self.dialog.is_some();
        if self.address.is_same_place(address) {
            let wanted = self.after_going_to(address.clone(), dialog);
            return match (has_dialog, dialog.is_some()) {
                (true, false) => Some(HistoryStep::Back(1)),
                (false, true) => Some(HistoryStep::Push(wanted)),
                _ => (wanted != *self).then_some(HistoryStep::Replace(wanted)),
            };
        }
        if let Some(place) = self.place_in_trail(address) {
            return Some(HistoryStep::Back(self.trail.len() - place + usize::from(has_dialog)));
        }
        let next = self.after_going_to(address.clone(), None);
        Some(match (self.gives_way_to(address), has_dialog) {
            (true, true) => HistoryStep::Back(1),
            (false, false) => HistoryStep::Push(next),
            _ => HistoryStep::Replace(next),
        })
    }

    /// As the browser keeps it.
    pub fn to_texts(&self) -> Vec<String> {
        let dialog = self.dialog.map_or("", <&str>::from).to_owned();
        let pages = [&self.address].into_iter().chain(&self.trail).map(Address::hash);
        [dialog].into_iter().chain(pages).collect()
    }

    pub fn from_texts(texts: &[String]) -> Option<Self> {
        let [dialog, address, trail @ ..] = texts else { return None };
        Some(Self {
            trail: trail.iter().map(|hash| Address::from_hash(hash)).collect(),
            address: Address::from_hash(address),
            dialog: dialog.parse().ok(),
        })
    }
}
