//! Joining a friend's game: nearby, or by their invite.

mod scanner;
mod state;

pub use state::joining;

use crate::widgets::update_button;
use uttt_api::{LobbyView, Request};
use yew::prelude::*;

use self::{scanner::Scanner, state::Invitation};
use crate::{
    board::{Picture, position},
    client::{Dialog, sends, shows, use_store},
    onboarding::sends_with_name,
    platform::browser,
    text::{t, words},
    widgets::{Field, Icon, NetworkAccess, OpenInApp, PATIENCE_MS, Sheet, button, icon, use_overdue},
};

const NEARBY_PATIENCE_MS: u32 = 8_000;

#[component]
pub fn Join() -> Html {
    use_effect_with((), |()| joining().start());
    html! {
        <>
            <NetworkAccess/>
            if !browser::is_web_build() { <Nearby/> }
            <InviteForm/>

            <LobbySheet/>
            <Sheet dialog={Dialog::Scan} title={t!("scan-title")}><Scanner/></Sheet>
        </>
    }
}

#[component]
fn Nearby() -> Html {
    let games = use_store(&joining().nearby);
    let is_overdue = use_overdue(games.is_empty(), NEARBY_PATIENCE_MS);
    let card = |lobby: &LobbyView| {
        let chosen = lobby.clone();
        html! {
            <button class="card nearby" onclick={Callback::from(move |_| joining().show_lobby(chosen.clone()))}>
                <span class="card-text"><b>{words().lobby(lobby)}</b><small>{details(lobby)}</small></span>
                {icon(Icon::NEXT)}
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

fn details(lobby: &LobbyView) -> String {
    let parts = [
        words().lobby_terms(lobby.settings, lobby.clock, lobby.no_help),
        t!("join-seats", count = lobby.free_seats),
    ];
    parts.into_iter().chain(lobby.known.then(|| t!("join-known"))).collect::<Vec<_>>().join(" · ")
}

#[component]
fn InviteForm() -> Html {
    let text = use_state(String::new);
    let (typed, setter) = ((*text).clone(), text.setter());
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        joining().open_invite(typed.clone());
    });
    html! {
        <section>
            <h2>{t!("join-invite")}</h2>
            <form class="invite-form" {onsubmit}>
                <Field id="invite-text" label={t!("join-paste")} value={(*text).clone()} onchange={move |new| setter.set(new)}/>
                if !text.trim().is_empty() {
                    <button id="join-open" class="button">{t!("join-open")}</button>
                } else if !browser::is_served_by_phone() {
                    <button id="scan" type="button" class="button" onclick={shows(Dialog::Scan)}>{icon(Icon::SCAN)}{t!("scan")}</button>
                }
            </form>
        </section>
    }
}

/// How far the invite that the player has opened has got.
#[component]
pub fn InvitationNews() -> Html {
    let invitation = use_store(&joining().invitation);
    let is_overdue = use_overdue(*invitation == Invitation::Reaching, PATIENCE_MS);
    let node = use_node_ref();
    // The field that took the invite may be far down the page.
    use_effect_with((invitation.clone(), node.clone()), |(invitation, node)| {
        if **invitation != Invitation::None
            && let Some(news) = node.cast::<web_sys::Element>()
        {
            news.scroll_into_view_with_bool(false);
        }
    });
    let news = match &*invitation {
        Invitation::None => Html::default(),
        Invitation::AwaitingConsent(text) => {
            let text = text.clone();
            html! {
                <div id="kept-invite" class="question">
                    <p>{t!("join-kept")}</p>
                    {button("join-kept-open", "primary", Callback::from(move |_| joining().open_invite(text.clone())))}
                </div>
            }
        }
        Invitation::Reaching => html! {
            <p class="searching"><span class="pulse"/>{t!(match is_overdue {
                false => "join-reaching",
                true if browser::is_served_by_phone() => "join-no-link",
                true => "join-unreachable",
            })}</p>
        },
        Invitation::Failed(problem) => html! {
            <><p id="invite-problem" class="remark">{words().problem(problem)}</p>{update_button(problem)}<OpenInApp/></>
        },
    };
    html! { <div class="invitation-news stack" role="status" ref={node}>{news}</div> }
}

/// The rules of a game, before a seat is taken.
#[component]
fn LobbySheet() -> Html {
    let lobby = use_store(&joining().lobby);
    let Some(lobby) = &*lobby else { return Html::default() };
    let join = |watch: bool| sends(Request::Join { game: lobby.game.clone(), watch });
    let sit = sends_with_name(Request::Join { game: lobby.game.clone(), watch: false });
    let settings = lobby.settings;
    let state = position(settings, &lobby.opening);
    html! {
        <Sheet dialog={Dialog::Lobby} title={words().lobby(lobby)}>
            <p id="lobby-rules"><b>{details(lobby)}</b></p>
            <p class="muted">
                {t!(&format!("rules-{}-about", settings.rules().name()))}{" "}
                if lobby.free_seats > 0 { {t!("join-first", mark = words().player(state.turn(), ""))} }
            </p>
            if let Some(control) = lobby.clock {
                <p id="lobby-clock" class="muted">{words().clock(control)}{" "}{t!("clock-stay")}</p>
            }
            if state.moves() > 0 {
                <div id="lobby-opening" class="card"><Picture state={state.clone()}/><small>{t!("join-opening", number = state.moves() + 1)}</small></div>
            }
            if lobby.host_away { <p id="host-away" class="remark">{t!("join-host-silent")}</p> }
            if lobby.free_seats == 0 && !lobby.joined {
                <p id="lobby-full" class="remark">
                    {t!("join-full")}
                    if !lobby.allows_watching { {" "}{t!("problem-cannot-watch")} }
                </p>
                <p id="lost-seat" class="muted">{t!("lost-seat")}</p>
            }
            <div class="buttons">
                if lobby.joined {
                    {button("join-return", "primary", join(false))}
                } else {
                    if lobby.allows_watching { {button("join-watch", "", join(true))} }
                    if lobby.free_seats > 0 { {button("join-sit", "primary", sit)} }
                }
            </div>
            <OpenInApp/>
        </Sheet>
    }
}
