use crate::client::route::{Dialog, HistoryStep, Page, Route};

#[test]
fn a_route_is_written_in_the_hash_and_an_unknown_one_leads_home() {
    for (hash, route) in [
        ("#saved-game/menu", Route { page: Page::SavedGame, dialog: Some(Dialog::Menu) }),
        ("#options/", Page::Settings.into()),
        ("#how/", Page::Tutorial.into()),
    ] {
        assert_eq!(route.hash(), hash);
        assert_eq!(Route::from_hash(hash), route);
    }
    assert_eq!(Route::from_hash("#uttt://nonsense"), Page::Home.into());
}

#[test]
fn the_history_always_holds_the_parents_of_a_route() {
    let step = |from, to| Route::from_hash(from).step_towards(Route::from_hash(to));
    assert_eq!(step("#home/", "#mistakes/"), HistoryStep::Push(Page::Games.into()));
    assert_eq!(step("#friend/", "#game/"), HistoryStep::Replace(Page::Game.into()));
    assert_eq!(step("#game/menu", "#game/resign"), HistoryStep::Replace(Route::from_hash("#game/resign")));
    assert_eq!(step("#game/menu", "#home/"), HistoryStep::Back(2));
    assert_eq!(step("#replay/coach", "#game/"), HistoryStep::Back(2));
}
