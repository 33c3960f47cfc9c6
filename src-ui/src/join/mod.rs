use uttt_api::{LobbyView, Request};
use yew::prelude::*;

use super::{card, clock, in_browser::OpenInApp};
use crate::{
    board::Picture,
    browser,
    client::{Invitation, use_client},
    play::position,
    route::Dialog,
    store::use_store,
    text::{t, words},
    widgets::{Field, Icon, NetworkAccess, PATIENCE_MS, Scanner, Sheet, button, icon, use_overdue},
};

const NEARBY_PATIENCE_MS: u32 = 8_000;

#[component]
pub fn Join() -> Html {
    let client = use_client();
    use_effect_with(client.clone(), |client| {
        client.joining.start();
        client.list.show_matches();
    });
    html! {
        <>
            <NetworkAccess/>
            if !browser::is_in_one() { <Nearby/> }
            <InviteForm/>
            <Matches/>
            <LobbySheet/>
            <Sheet dialog={Dialog::Scan} title={t!("scan-title")}><Scanner oninvite={client.callback(|client, text| client.joining.open_invite(text))}/></Sheet>
        </>
    }
}

#[component]
fn Nearby() -> Html {
    let client = use_client();
    let games = use_store(&client.joining.nearby);
    let is_overdue = use_overdue(games.is_empty(), NEARBY_PATIENCE_MS);
    let card = |lobby: &LobbyView| {
        let chosen = lobby.clone();
        html! {
            <button class="card nearby" onclick={client.callback(move |client, _| client.joining.show_lobby(chosen.clone()))}>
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

/// The unfinished matches.
#[component]
fn Matches() -> Html {
    let client = use_client();
    let listing = use_store(&client.list.listing);
    let Some(listing) = &*listing else { return Html::default() };
    html! {
        if !listing.rows.is_empty() {
            <section>
                <h2>{t!("matches")}</h2>
                <div class="stack">
                    {card::rows(&listing.rows, false)}
                    if listing.more { {button("games-more", "", client.callback(|client, _| client.list.show_more()))} }
                    if listing.rows.iter().all(|card| card.delivery.is_none()) {
                        <small class="muted">{t!("link-away-hint")}</small>
                    }
                </div>
            </section>
        }
    }
}

fn details(lobby: &LobbyView) -> String {
    let parts = [
        words().lobby_terms(lobby.settings, lobby.clock, lobby.no_help),
        t!("join-seats", count = lobby.free_seats),
    ];
    parts.into_iter().chain(lobby.known.then(|| t!("join-known"))).collect::<Vec<_>>().join(" · ")
}

#[component]
fn InviteForm() -> Html {
    let client = use_client();
    let invitation = use_store(&client.joining.invitation);
    let is_overdue = use_overdue(*invitation == Invitation::Reaching, PATIENCE_MS);
    let text = use_state(String::new);
    let (typed, setter) = ((*text).clone(), text.setter());
    let onsubmit = client.callback(move |client, event: SubmitEvent| {
        event.prevent_default();
        client.joining.open_invite(typed.clone());
    });
    html! {
        <section>
            <h2>{t!("join-invite")}</h2>
            if !browser::is_at_a_table() {
                <button id="scan" class="card" onclick={client.shows(Dialog::Scan)}>{icon(Icon::Scan)}<b>{t!("scan")}</b></button>
            }
            <form class="invite-form" {onsubmit}>
                <Field id="invite-text" label={t!("join-paste")} value={(*text).clone()} onchange={move |new| setter.set(new)}/>
                <button id="join-open" class="button" disabled={text.trim().is_empty()}>{t!("join-open")}</button>
            </form>
            <div role="status">{match &*invitation {
                Invitation::None => Html::default(),
                Invitation::Reaching => html! {
                    <p class="searching"><span class="pulse"/>{t!(if is_overdue { "join-unreachable" } else { "join-reaching" })}</p>
                },
                Invitation::Failed(problem) => html! {
                    <div class="stack"><p id="invite-problem" class="remark">{words().problem(problem)}</p><OpenInApp/></div>
                },
            }}</div>
        </section>
    }
}

/// The rules of a game, before a seat is taken.
#[component]
fn LobbySheet() -> Html {
    let client = use_client();
    let lobby = use_store(&client.joining.lobby);
    let Some(lobby) = &*lobby else { return Html::default() };
    let join = |watch: bool| client.requests(Request::Join { game: lobby.game.clone(), watch });
    let game = lobby.game.clone();
    let sit = client.callback(move |client, _| client.starting.take_seat(game.clone()));
    let settings = lobby.settings;
    let state = position(settings, &lobby.opening);
    html! {
        <Sheet dialog={Dialog::Lobby} title={words().lobby(lobby)}>
            <p id="lobby-rules"><b>{details(lobby)}</b></p>
            <p class="muted">
                {t!(&format!("rules-{}-about", settings.rules().name()))}{" "}
                {t!("join-first", mark = words().player(state.turn(), ""))}
            </p>
            if let Some(control) = lobby.clock {
                <p id="lobby-clock" class="muted">{clock::describe(control)}{" "}{t!("clock-stay")}</p>
            }
            if state.moves() > 0 {
                <div id="lobby-opening" class="card"><Picture state={state.clone()}/><small>{t!("join-opening", number = state.moves() + 1)}</small></div>
            }
            if lobby.host_away { <p id="host-away" class="remark">{t!("join-host-silent")}</p> }
            <div class="buttons">
                if lobby.joined {
                    {button("join-return", "primary", join(false))}
                } else {
                    {button("join-watch", "", join(true))}
                    if lobby.free_seats > 0 { {button("join-sit", "primary", sit)} }
                }
            </div>
            <OpenInApp/>
        </Sheet>
    }
}
