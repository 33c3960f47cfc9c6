//! My games: the saved ones, the results, and importing more.

mod address;
pub mod card;
mod filters;
mod import_sheet;
mod importer;
mod list;
mod storage_note;
pub mod summary;
mod trash;

use std::rc::Rc;

pub use address::{filter_in_address, open_finished_games};
use gloo_timers::callback::Timeout;
pub use importer::importer;
pub use list::{Listing, game_list};
pub use storage_note::storage_note;
pub use trash::trash;
use uttt_api::{GameResult, Opponent, Results, Shelf, Standing};
use web_sys::Element;
use yew::prelude::*;

use self::{address::filter_address, import_sheet::ImportForm, list::is_narrowed};
use crate::{
    backup::back_up_button,
    client::{Dialog, Page, use_address, use_store},
    text::{t, words},
    widgets::{Header, Icon, Sheet, button, face, icon_button, segments},
};

const SHELVES: [Shelf; 3] = [Shelf::Playing, Shelf::Finished, Shelf::Results];
const FIRST_ROWS: usize = 8;
const OTHER_ROWS_AFTER_MS: u32 = 100;
/// More rows are asked for this long before the list's end comes into view.
const LOOK_AHEAD_PIXELS: i32 = 600;

/// The message that names a shelf. With `-none`, it says that the shelf is empty.
fn shelf_name(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Finished => "games-finished",
        Shelf::Results => "games-results",
        Shelf::Playing => "games-unfinished",
    }
}

fn show_more_near_the_end(scroller: &Element) {
    if scroller.scroll_top() + scroller.client_height() + LOOK_AHEAD_PIXELS > scroller.scroll_height() {
        game_list().show_more();
    }
}

#[component]
pub fn MyGames() -> Html {
    let filter = use_store(&game_list().filter);
    let listing = use_store(&game_list().listing);
    let results = use_store(&game_list().results);
    let standings = use_store(&game_list().standings);
    let scroller = use_node_ref();
    use_address(Page::Games, filter_address(&filter));
    use_effect_with((scroller.clone(), filter.clone()), |(scroller, _)| {
        game_list().show_my_games();
        if let Some(scroller) = scroller.cast::<Element>() {
            scroller.set_scroll_top(game_list().place.get());
        }
    });
    let onscroll = Callback::from(|event: Event| {
        let scroller: Element = event.target_unchecked_into();
        game_list().place.set(scroller.scroll_top());
        show_more_near_the_end(&scroller);
    });
    let shelves = SHELVES.map(|shelf| (shelf, shelf_name(shelf).to_owned()));
    let choose = Callback::from(|shelf| game_list().show_whole_shelf(shelf));
    let none = || html! { <p id="no-games" class="muted empty">{t!(&format!("{}-none", shelf_name(filter.shelf)))}</p> };
    let body = match (filter.shelf, &*results, &*listing) {
        (Shelf::Results, Some(results), _) if results.is_empty() && standings.is_empty() => none(),
        (Shelf::Results, Some(results), _) => html! {
            <>
                if !standings.is_empty() { {standings_table(&standings)} }
                <ul class="tiles">{for results.iter().map(result_row)}</ul>
            </>
        },
        (Shelf::Results, None, _) | (_, _, None) => Html::default(),
        (_, _, Some(listing)) if is_empty(listing) && !is_narrowed(&listing.filter) => none(),
        (_, _, Some(listing)) => html! {
            <>
                {filters::filters(&filter, &listing.opponents)}
                <Rows listing={listing.clone()} scroller={scroller.clone()}/>
                if !listing.more { {storage_note(back_up_button())} }
            </>
        },
    };
    html! {
        <main class="page games">
            <Header title={t!("my-games")}>{icon_button("import", Icon::IMPORT, Callback::from(|_| importer().open()))}</Header>
            <div class="shelves">{segments(t!("my-games"), shelves, filter.shelf, choose)}</div>
            <div class="content" ref={scroller} {onscroll} tabindex={(filter.shelf == Shelf::Results).then_some("0")}>{body}</div>
            <Sheet dialog={Dialog::Import} title={t!("import")}><ImportForm/></Sheet>
        </main>
    }
}

fn is_empty(listing: &Listing) -> bool {
    listing.rows.is_empty() && !listing.more
}

#[derive(PartialEq, Properties)]
struct RowsProps {
    listing: Rc<Listing>,
    scroller: NodeRef,
}

/// The rows that fill a phone's screen come first, so that the list opens without waiting for the others.
#[component]
fn Rows(RowsProps { listing, scroller }: &RowsProps) -> Html {
    // A list that returns to its place needs all the rows above that.
    let shows_all = use_state_eq(|| game_list().place.get() > 0);
    let setter = shows_all.setter();
    use_effect_with((), move |()| {
        let later = Timeout::new(OTHER_ROWS_AFTER_MS, move || setter.set(true));
        move || drop(later)
    });
    // Deleting rows, or a tall screen, brings the end into view with no scrolling.
    let scroller = scroller.clone();
    use_effect_with((listing.clone(), *shows_all), move |(_, shows_all)| {
        if *shows_all && let Some(scroller) = scroller.cast::<Element>() {
            show_more_near_the_end(&scroller);
        }
    });
    if is_empty(listing) {
        let shelf = listing.filter.shelf;
        // No seat in such a game is the player's own, so it is won or lost only by a name.
        let needs_name = matches!(listing.filter.result, Some(GameResult::Won | GameResult::Lost))
            && listing.filter.opponent.is_none()
            && listing.opponents.iter().any(|opponent| matches!(opponent, Opponent::Person(_)));
        return html! {
            <div class="empty stack">
                <p id="no-match" class="muted">{t!("filter-none")}if needs_name { {" "}{t!("filter-needs-name")} }</p>
                {button("filter-clear", "", Callback::from(move |_| game_list().show_whole_shelf(shelf)))}
            </div>
        };
    }
    let count = if *shows_all { listing.rows.len() } else { listing.rows.len().min(FIRST_ROWS) };
    html! {
        <>
            {card::rows(&listing.rows[..count])}
            if listing.more && *shows_all { {button("games-more", "", Callback::from(|_| game_list().show_more()))} }
        </>
    }
}

fn result_row(Results { name, computer, wins, draws, losses }: &Results) -> Html {
    let name = match computer {
        Some(level) => t!("results-computer", name = words().character(*level), level = *level),
        None => words().someone(name),
    };
    let (won, drawn, all) = (*wins, wins + draws, wins + draws + losses);
    html! {
        <li class="card results">
            {computer.map(face)}
            <span class="card-text">
                <b>{name}</b>
                <small>{summary::score(*wins, *draws, *losses)}</small>
                <svg viewBox={format!("0 0 {all} 1")} preserveAspectRatio="none" aria-hidden="true">
                    <path class="drawn" d={format!("M0 0h{drawn}v1H0z")}/><path class="won" d={format!("M0 0h{won}v1H0z")}/>
                </svg>
            </span>
        </li>
    }
}

fn standings_table(people: &[Standing]) -> Html {
    html! {
        <table id="standings" class="standings">
            <caption>{t!("standings")}</caption>
            <thead>
                <tr>
                    <th scope="col"><span aria-hidden="true">{"#"}</span><span class="spoken">{t!("standings-rank")}</span></th>
                    <th scope="col" class="name">{t!("standings-name")}</th>
                    for column in ["won", "drawn", "lost"] {
                        <th scope="col"><span aria-hidden="true">{t!(&format!("standings-{column}"))}</span><span class="spoken">{t!(&format!("filter-{column}"))}</span></th>
                    }
                </tr>
            </thead>
            <tbody>
                for (person, rank) in people.iter().zip(summary::ranks(people)) {
                    <tr class={classes!((rank == Some(1)).then_some("leader"))}>
                        <td>{rank.map_or("–".to_owned(), |rank| rank.to_string())}</td>
                        <th scope="row" class="name"><bdi>{&person.name}</bdi></th>
                        <td>{person.wins}</td><td>{person.draws}</td><td>{person.losses}</td>
                    </tr>
                }
            </tbody>
        </table>
    }
}
