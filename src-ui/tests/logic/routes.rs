use crate::client::{
    address::Address,
    history::{Entry, HistoryStep},
    route::{Dialog, Page},
};

/// The history's entries, and which one is shown.
struct History(Vec<Entry>, usize);

impl History {
    fn at(hash: &str) -> Self {
        Self(vec![Entry { address: Address::from_hash(hash), ..Entry::default() }], 0)
    }

    /// `#page!dialog` opens a dialog too.
    fn visit(&mut self, targets: &str) -> Vec<String> {
        for target in targets.split(' ') {
            let (hash, dialog) = target.split_once('!').unwrap_or((target, ""));
            let dialog: Option<Dialog> = dialog.parse().ok();
            while let Some(step) = self.0[self.1].step_towards(&Address::from_hash(hash), dialog) {
                match step {
                    HistoryStep::Push(entry) => {
                        self.1 += 1;
                        self.0.truncate(self.1);
                        self.0.push(entry);
                    }
                    HistoryStep::Replace(entry) => self.0[self.1] = entry,
                    HistoryStep::Back(entries) => self.1 -= entries,
                }
                assert_eq!(Entry::from_texts(&self.0[self.1].to_texts()).as_ref(), Some(&self.0[self.1]));
            }
        }
        self.0[..=self.1].iter().map(|entry| entry.address.hash()).collect()
    }
}

#[test]
fn an_address_holds_a_page_and_what_it_shows_and_an_unknown_one_leads_home() {
    for (hash, page) in [
        ("", Page::Home),
        ("#options", Page::Settings),
        ("#replay/id/12", Page::Replay),
        ("#game/id", Page::Game),
        ("#game=AEBA", Page::Shared),
        ("#uttt://join/AEBA", Page::Friend),
    ] {
        assert_eq!((Address::from_hash(hash).page, Address::from_hash(hash).hash().as_str()), (page, hash));
    }
    for hash in ["#nonsense/1", "#shared", "#home/x", "#"] {
        assert_eq!(Address::from_hash(hash), Address::default());
    }
}

#[test]
fn back_returns_to_where_the_player_came_from_but_not_to_a_form() {
    let mut history = History::at("");
    assert_eq!(history.visit("#computer #friend!name #game/a #game/b"), ["", "#game/b"]);
    assert_eq!(history.visit("#game/b!menu #replay/b/9"), ["", "#game/b", "#replay/b/9"]);
    assert_eq!(history.visit("#replay/b/3!coach #game/b"), ["", "#game/b"]);
    assert_eq!(history.visit("#replay/b/9 #game/c"), ["", "#game/b", "#game/c"]);
    assert_eq!(history.visit("#game/c!menu #"), [""]);
}

#[test]
fn a_joined_invite_leaves_the_history_and_a_bookmark_leads_up_to_the_main_screen() {
    assert_eq!(History::at("#uttt://join/AEBA").visit("#uttt://join/AEBA!lobby #game/a"), ["#game/a"]);
    assert_eq!(History::at("#daily").visit("#learn #"), [""]);
}

#[test]
fn a_name_that_looks_like_a_link_leaves_its_page_as_it_is() {
    for name in ["uttt://x", "a#game=b", "uttt%25", "a/b"] {
        let address = Address { page: Page::Games, detail: format!("finished///@{name}") };
        assert_eq!(Address::from_hash(&address.hash()), address);
    }
}
