//! What follows the `#`: a page, and what it shows. It is enough to show the same again.

use super::route::Page;
use crate::platform::links::{holds_game_link, holds_invite};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    pub page: Page,
    /// The page's own parts, with slashes between. For an invite or a shared game, it is the whole link's end.
    pub detail: String,
}

impl From<Page> for Address {
    fn from(page: Page) -> Self {
        Self { page, detail: String::new() }
    }
}

impl Address {
    /// Anything unknown leads to the main screen.
    pub fn from_hash(hash: &str) -> Self {
        let text = hash.trim_start_matches('#');
        let whole = |page| Self { page, detail: text.to_owned() };
        let (name, detail) = text.split_once('/').unwrap_or((text, ""));
        match name.parse() {
            // A page's name comes first, since its parts may hold a person's name that looks like a link.
            Ok(page) if ![Page::Home, Page::Shared, Page::Friend].contains(&page) => {
                Self { page, detail: detail.to_owned() }
            }
            _ if holds_game_link(&format!("#{text}")) => whole(Page::Shared),
            _ if holds_invite(text) => whole(Page::Friend),
            Ok(Page::Friend) => Page::Friend.into(),
            _ => Self::default(),
        }
    }

    pub fn hash(&self) -> String {
        let name = <&str>::from(self.page);
        match self.page {
            Page::Home => String::new(),
            _ if self.detail.is_empty() => format!("#{name}"),
            Page::Friend | Page::Shared => format!("#{}", self.detail),
            _ => format!("#{name}/{}", self.detail),
        }
    }

    /// Empty if it has none at that place.
    pub fn part(&self, place: usize) -> &str {
        self.detail.split('/').nth(place).unwrap_or_default()
    }

    /// Whether the two are one page about one game, at whatever move.
    pub fn is_same_place(&self, other: &Self) -> bool {
        self.page == other.page && (!self.page.is_of_saved_game() || self.part(0) == other.part(0))
    }

    pub fn parent(&self) -> Self {
        let page = self.page.parent();
        Self { page, detail: if page.is_of_saved_game() { self.part(0).to_owned() } else { String::new() } }
    }
}
