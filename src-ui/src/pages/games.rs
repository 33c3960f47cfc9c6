//! My games: the saved ones, the results, and importing more.

use std::rc::Rc;

use gloo_timers::callback::Timeout;
use strum::VariantArray;
use uttt_api::{Code, GameSummary, Request, Results};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::summary;
use crate::{
    board::Picture,
    client::{Client, Tab, use_client},
    route::Dialog,
    store::use_select,
    text::{t, words},
    widgets::{Header, Icon, Sheet, button, icon, icon_button, segments},
};

/// Several times what the most games that can be imported at once take.
const MAX_FILE_BYTES: f64 = 2e6;
const FIRST_ROWS: usize = 8;
const OTHER_ROWS_AFTER_MS: u32 = 100;

#[component]
pub fn Games() -> Html {
    let client = use_client();
    use_effect_with(client.clone(), |client| {
        let tab = client.model.get().shelf.tab;
        client.show_tab(tab);
    });
    let shelf = use_select(&client.model, |model| model.shelf.clone());
    let tabs = Tab::VARIANTS.iter().map(|&tab| (tab, format!("games-{}", <&str>::from(tab))));
    let finished = shelf.tab == Tab::Finished;
    let is_empty = if shelf.tab == Tab::Results {
        shelf.results.as_ref().map(Vec::is_empty)
    } else {
        shelf.games.as_ref().map(Vec::is_empty)
    };
    html! {
        <main class="page games">
            <Header title={t!("my-games")}>{icon_button("import", Icon::Import, client.shows(Dialog::Import))}</Header>
            <div class="content" tabindex={(shelf.tab == Tab::Results).then_some("0")}>
                {segments(t!("my-games"), tabs, shelf.tab, client.callback(Client::show_tab))}
                if is_empty == Some(true) {
                    <p id="no-games" class="muted empty">{t!(&format!("games-{}-none", <&str>::from(shelf.tab)))}</p>
                } else if shelf.tab == Tab::Results {
                    <ul class="stack">{for shelf.results.iter().flatten().map(results)}</ul>
                } else if let Some(games) = shelf.games.clone() {
                    <Rows {games}/>
                    if shelf.next.is_some() { {button("games-more", "", client.requests(Request::Games { finished, after: shelf.next }))} }
                }
            </div>
            <Sheet dialog={Dialog::Import} title={t!("import")}><Import/></Sheet>
        </main>
    }
}

#[derive(PartialEq, Properties)]
struct RowsProps {
    games: Vec<Rc<GameSummary>>,
}

/// The rows that fill a phone's screen come first, so that the list opens without waiting for the others.
#[component]
fn Rows(RowsProps { games }: &RowsProps) -> Html {
    let count = use_state(|| FIRST_ROWS);
    let setter = count.setter();
    use_effect_with((), move |()| {
        let later = Timeout::new(OTHER_ROWS_AFTER_MS, move || setter.set(usize::MAX));
        move || drop(later)
    });
    html! {
        <ul class="stack">for game in games.iter().take(*count) { <Row key={game.id.clone()} game={game.clone()}/> }</ul>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    game: Rc<GameSummary>,
}

#[component]
fn Row(RowProps { game }: &RowProps) -> Html {
    let (client, id) = (use_client(), game.id.clone());
    let open = if game.unfinished {
        Request::Open { game: id.clone() }
    } else {
        Request::Replay { game: id.clone() }
    };
    html! {
        <li class="row">
            <button class="card saved" onclick={client.requests(open)}>
                <Picture state={game.state.clone()}/>
                <span class="card-text">
                    <b>{summary::players(game)}</b>
                    <small>{summary::standing(game)}</small>
                    <small>{words().settings(game.state.settings())}{" · "}{summary::date(game)}</small>
                </span>
            </button>
            if !(game.network && game.unfinished) {
                <button class="icon-button delete" onclick={client.requests(Request::Delete { game: id })} aria-label={t!("delete")}>
                    {icon(Icon::Trash)}
                </button>
            }
        </li>
    }
}

fn results(Results { name, computer, wins, draws, losses }: &Results) -> Html {
    let name = match computer {
        Some(level) => t!("results-computer", name = words().level(*level), level = *level),
        None if name.is_empty() => t!("someone"),
        None => name.clone(),
    };
    let (won, drawn, all) = (*wins, wins + draws, wins + draws + losses);
    html! {
        <li class="card results">
            <span class="card-text">
                <b>{name}</b>
                <small>{t!("wins", count = *wins)}{" · "}{t!("draws", count = *draws)}{" · "}{t!("losses", count = *losses)}</small>
                <svg viewBox={format!("0 0 {all} 1")} preserveAspectRatio="none" aria-hidden="true">
                    <path class="drawn" d={format!("M0 0h{drawn}v1H0z")}/><path class="won" d={format!("M0 0h{won}v1H0z")}/>
                </svg>
            </span>
        </li>
    }
}

#[component]
fn Import() -> Html {
    let (client, text) = (use_client(), use_state(String::new));
    use_effect_with(client.clone(), |client| client.model.update(|model| model.shelf.import_problem = None));
    let problem = use_select(&client.model, |model| model.shelf.import_problem.clone());
    let (typed, setter) = ((*text).clone(), text.setter());
    let oninput =
        move |event: InputEvent| setter.set(event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let import = client.callback(move |client, _| {
        client.request(Request::Import { text: typed.clone(), bytes: Vec::new() })
    });
    let onchange = client.callback(|client, event: Event| {
        spawn_local(import_file(client.clone(), event.target_unchecked_into()))
    });
    html! {
        <>
            <textarea id="record-text" class="text-area" rows="5" {oninput} spellcheck="false" aria-label={t!("import-paste")} placeholder={t!("import-paste")}/>
            <div role="alert">if let Some(problem) = &*problem { <p id="import-problem" class="remark">{words().problem(problem)}</p> }</div>
            <div class="buttons">
                <label class="button file">{t!("import-file")}<input id="record-file" type="file" {onchange}/></label>
                <button id="import-text" class="button primary" onclick={import} disabled={text.trim().is_empty()}>{t!("import-text")}</button>
            </div>
        </>
    }
}

/// The app reads the bytes, since files come in many encodings.
async fn import_file(client: Client, input: HtmlInputElement) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    let fail = |code: Code| client.model.update(|model| model.shelf.import_problem = Some(code.into()));
    if file.size() > MAX_FILE_BYTES {
        fail(Code::RecordTooLarge);
    } else if let Ok(buffer) = JsFuture::from(file.array_buffer()).await {
        client.request(Request::Import {
            text: String::new(),
            bytes: js_sys::Uint8Array::new(&buffer).to_vec(),
        });
    } else {
        fail(Code::RecordEmpty);
    }
    // So that the same file can be chosen again, once it is mended.
    input.set_value("");
}
