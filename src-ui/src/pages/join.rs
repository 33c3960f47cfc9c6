use gloo_timers::callback::Timeout;
use uttt_api::{GameSummary, LobbyView, Request};
use yew::prelude::*;

use super::summary;
use crate::{
    board::Picture,
    client::{Client, Invitation, use_client},
    route::Dialog,
    store::use_select,
    text::{t, words},
    widgets::{Field, Icon, NetworkAccess, Scanner, Sheet, button, icon},
};

const NEARBY_PATIENCE_MS: u32 = 8_000;
/// After this, a wait is explained.
pub const PATIENCE_MS: u32 = 20_000;

/// Whether `is_waiting` has held for `ms`, so that no wait goes unexplained.
#[hook]
pub fn use_overdue(is_waiting: bool, ms: u32) -> bool {
    let is_overdue = use_state_eq(|| false);
    let setter = is_overdue.setter();
    use_effect_with(is_waiting, move |is_waiting| {
        setter.set(false);
        let timer = is_waiting.then(|| Timeout::new(ms, move || setter.set(true)));
        move || drop(timer)
    });
    is_waiting && *is_overdue
}

#[component]
pub fn Join() -> Html {
    let client = use_client();
    use_effect_with(client.clone(), |client| {
        let client = client.clone();
        client.request(Request::Browse { on: true });
        move || client.request(Request::Browse { on: false })
    });
    html! {
        <>
            <NetworkAccess/>
            <Nearby/>
            <InviteForm/>
            <Matches/>
            <LobbySheet/>
            <Sheet dialog={Dialog::Scan} title={t!("scan-title")}><Scanner oninvite={client.callback(Client::open_invite)}/></Sheet>
        </>
    }
}

#[component]
fn Nearby() -> Html {
    let client = use_client();
    let games = use_select(&client.model, |model| model.nearby.clone());
    let is_overdue = use_overdue(games.is_empty(), NEARBY_PATIENCE_MS);
    let card = |lobby: &LobbyView| {
        let chosen = lobby.clone();
        html! {
            <button class="card nearby" onclick={client.callback(move |client, _| client.show_lobby(chosen.clone()))}>
                <span class="card-text"><b>{words().lobby(lobby)}</b><small>{details(lobby)}</small></span>
                {icon(Icon::Next)}
            </button>
        }
    };
    html! {
        <section>
            <h2>{t!("join-nearby")}</h2>
            <div class="stack">{for games.iter().map(card)}</div>
            if games.is_empty() {
                <p class="searching" role="status"><span class="pulse"/>{t!(if is_overdue { "join-none" } else { "join-looking" })}</p>
            }
        </section>
    }
}

/// The unfinished matches, which all sync while this page is open.
#[component]
fn Matches() -> Html {
    let client = use_client();
    let games = use_select(&client.model, |model| model.matches.clone());
    let card = |game: &GameSummary| {
        let (players, turn) = (summary::players(game), summary::standing(game));
        html! {
            <button class="card match" onclick={client.requests(Request::Open { game: game.id.clone() })}>
                <Picture state={game.state.clone()}/>
                <span class="card-text"><b>{players}</b><small>{turn}</small></span>
                {icon(Icon::Next)}
            </button>
        }
    };
    html! {
        if !games.is_empty() {
            <section>
                <h2>{t!("matches")}</h2>
                <div class="stack">{for games.iter().map(card)}<small class="muted">{t!("link-away-hint")}</small></div>
            </section>
        }
    }
}

fn details(lobby: &LobbyView) -> String {
    let parts = [words().settings(lobby.settings), t!("join-seats", count = lobby.free_seats)];
    parts.into_iter().chain(lobby.known.then(|| t!("join-known"))).collect::<Vec<_>>().join(" · ")
}

#[component]
fn InviteForm() -> Html {
    let client = use_client();
    let invitation = use_select(&client.model, |model| model.invitation.clone());
    let is_overdue = use_overdue(*invitation == Invitation::Reaching, PATIENCE_MS);
    let text = use_state(String::new);
    let (typed, setter) = ((*text).clone(), text.setter());
    let onsubmit = client.callback(move |client, event: SubmitEvent| {
        event.prevent_default();
        client.open_invite(typed.clone());
    });
    html! {
        <section>
            <h2>{t!("join-invite")}</h2>
            <button id="scan" class="card" onclick={client.shows(Dialog::Scan)}>{icon(Icon::Scan)}<b>{t!("scan")}</b></button>
            <form class="invite-form" {onsubmit}>
                <Field id="invite-text" label={t!("join-paste")} value={(*text).clone()} onchange={move |new| setter.set(new)}/>
                <button id="join-open" class="button" disabled={text.trim().is_empty()}>{t!("join-open")}</button>
            </form>
            <div role="status">{match &*invitation {
                Invitation::None => Html::default(),
                Invitation::Reaching => html! {
                    <p class="searching"><span class="pulse"/>{t!(if is_overdue { "join-unreachable" } else { "join-reaching" })}</p>
                },
                Invitation::Failed(problem) => html! { <p id="invite-problem" class="remark">{words().problem(problem)}</p> },
            }}</div>
        </section>
    }
}

/// The rules of a game, before a seat is taken.
#[component]
fn LobbySheet() -> Html {
    let client = use_client();
    let lobby = use_select(&client.model, |model| model.lobby.clone());
    let Some(lobby) = &*lobby else { return Html::default() };
    let join = |watch: bool| client.requests(Request::Join { game: lobby.game.clone(), watch });
    let settings = lobby.settings;
    let mut state = uttt_rules::initialize_game_manager(settings);
    lobby.opening.iter().for_each(|&tile| drop(state.click(tile)));
    html! {
        <Sheet dialog={Dialog::Lobby} title={words().lobby(lobby)}>
            <p id="lobby-rules"><b>{details(lobby)}</b></p>
            <p class="muted">
                {t!(&format!("rules-{}-about", settings.rules().name()))}{" "}
                {t!("join-first", mark = words().player(state.turn(), ""))}
            </p>
            if state.moves() > 0 {
                <div id="lobby-opening" class="card"><Picture state={state.clone()}/><small>{t!("join-opening", number = state.moves() + 1)}</small></div>
            }
            if lobby.host_away { <p id="host-away" class="remark">{t!("join-host-silent")}</p> }
            <div class="buttons">
                if lobby.joined {
                    {button("join-return", "primary", join(false))}
                } else {
                    {button("join-watch", "", join(true))}
                    if lobby.free_seats > 0 { {button("join-sit", "primary", join(false))} }
                }
            </div>
        </Sheet>
    }
}
