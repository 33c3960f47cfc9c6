//! A match between phones.

use strum::VariantArray;
use uttt_api::{Action, KnockView, Link, NetworkView, OfferKind, Reaction, Request, Role, TableView};
use yew::prelude::*;

use super::{
    join::{PATIENCE_MS, use_overdue},
    lobby::{InviteCard, Lobby},
    singleplayer::Props,
};
use crate::{
    client::{Client, use_client},
    game::GameLayout,
    manager::{GameManager, use_manager, use_play},
    route::{Dialog, Page},
    store::use_select,
    text::{t, words},
    widgets::{Confirm, Icon, NetworkAccess, Sheet, action, button},
};

/// A link that drops for less than this is not worth a sentence.
const AWAY_PATIENCE_MS: u32 = 8_000;
/// A host that is there answers a join within this.
const BRIEF_MS: u32 = 1_000;

#[component]
pub fn Multiplayer(Props { manager }: &Props) -> Html {
    let client = use_client();
    let has_started = *use_select(&manager.play, |play| play.game.table.has_started());
    let abandon = client.callback(|client, _| {
        client.request(Request::Abandon);
        client.go(Page::Home.into());
    });
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            if has_started {
                <GameLayout badge={html! { <LinkBadge/> }} prompt={html! { <><NetworkAccess to_notify=true/><Prompt/></> }}><Actions/></GameLayout>
            } else {
                <Lobby/>
            }
            <Menu/>
            <Reactions/>
            <Sheet dialog={Dialog::Invite} title={t!("invite-watchers")}><InviteCard/></Sheet>
            <Confirm dialog={Dialog::Resign} onconfirm={manager.dispatches(Action::Resign)}/>
            <Confirm dialog={Dialog::Abandon} onconfirm={abandon}/>
        </ContextProvider<GameManager>>
    }
}

#[component]
pub fn LinkBadge() -> Html {
    let network = use_play(|play| play.game.table.network.clone());
    let Some(network) = &*network else { return Html::default() };
    html! {
        <span id="link" class={classes!("badge", <&str>::from(network.link))} role="status">
            {words().link(network)}
            if network.spectators > 0 { {" · "}{t!("spectators", count = network.spectators)} }
        </span>
    }
}

/// What has been tried to reach the others, and what the player can do about it.
fn advice(client: &Client, network: &NetworkView) -> Html {
    let tried = (network.role != Role::Host).then(|| words().tried(network.reach));
    let parts = [tried, Some(t!("advice-open-app")), (!network.reach.online).then(|| t!("advice-online"))];
    html! {
        <div id="advice" class="question wide" role="status">
            <p>{parts.into_iter().flatten().collect::<Vec<_>>().join(" ")}</p>
            if !network.reach.online { {button("go-online", "primary", goes_online(client))} }
        </div>
    }
}

pub fn goes_online(client: &Client) -> Callback<MouseEvent> {
    client.callback(|client, _| client.request_online(Request::GoOnline))
}

/// The one thing that most needs saying or answering.
#[component]
pub fn Prompt() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let table = use_play(|play| play.game.table.clone());
    let network = table.network.as_ref();
    let is_away =
        network.is_some_and(|network| matches!(network.link, Link::Reconnecting | Link::Connecting));
    let is_briefly_away = use_overdue(is_away, BRIEF_MS);
    let (is_long_away, needs_advice) =
        (use_overdue(is_away, AWAY_PATIENCE_MS), use_overdue(is_away, PATIENCE_MS));
    let question = |text: String, answers: Html| {
        html! { <div id="question" class="question" role="alert"><p>{text}</p><div class="buttons">{answers}</div></div> }
    };
    let yes_or_no = |answer: &dyn Fn(bool) -> Callback<MouseEvent>| {
        html! { <>{button("decline", "", answer(false))}{button("accept", "primary", answer(true))}</> }
    };
    if let Some(problem) = table.stopped_by().filter(|_| table.outcome.is_none()) {
        return html! { <p id="stopped" class="remark" role="alert">{words().problem(problem)}</p> };
    }
    if let Some(knock @ KnockView { peer, known, .. }) = network.and_then(|network| network.knocks.first()) {
        let text = format!(
            "{}. {}",
            words().knock(knock),
            t!(if *known { "knock-known" } else { "knock-stranger" })
        );
        return question(
            text,
            yes_or_no(&|accept| client.requests(Request::Admit { peer: peer.clone(), accept })),
        );
    }
    match (&table.offer, table.my_seat()) {
        (Some(offer), Some(me)) if table.pending.is_none() => {
            let answers = if offer.awaiting.contains(&me) {
                yes_or_no(&|yes| manager.dispatches(if yes { Action::Accept } else { Action::Decline }))
            } else {
                button("withdraw", "", manager.dispatches(Action::Decline))
            };
            question(words().offer(&table, offer), answers)
        }
        (None, _) if table.outcome.is_some() && table.has_started() => {
            let (id, rematch) =
                (manager.id(), manager.dispatches(Action::Offer { kind: OfferKind::Rematch }));
            html! {
                <div class="buttons">
                    {button("review", "", client.callback(move |client, _| client.review(id.clone())))}
                    if can_act(&table) { {button("ask-rematch", "primary", rematch)} }
                </div>
            }
        }
        _ if needs_advice => network.map(|network| advice(&client, network)).unwrap_or_default(),
        _ if is_briefly_away && !table.has_started() => {
            html! { <p id="join-saved" class="muted">{t!("join-host-away")}</p> }
        }
        _ if is_long_away => html! { <p class="muted">{t!("link-away-hint")}</p> },
        (_, None) if table.has_started() => html! { <p class="muted">{t!("watching")}</p> },
        _ => Html::default(),
    }
}

fn can_act(table: &TableView) -> bool {
    table.my_seat().is_some() && table.pending.is_none() && table.stopped_by().is_none()
}

#[component]
fn Actions() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let (is_seated, can_offer, has_moves) = *use_play(|play| {
        let table = &play.game.table;
        (table.my_seat().is_some(), table.is_running() && table.offer.is_none(), play.game.state.moves() > 0)
    });
    let offer = |kind: OfferKind| manager.dispatches(Action::Offer { kind });
    html! {
        <>
            {action("more", Icon::Menu, client.shows(Dialog::Menu), true)}
            if is_seated {
                {action("react", Icon::Smile, client.shows(Dialog::React), true)}
                {action("ask-draw", Icon::Draw, offer(OfferKind::Draw), can_offer)}
                {action("ask-take-back", Icon::Undo, offer(OfferKind::TakeBack), can_offer && has_moves)}
            }
        </>
    }
}

#[component]
fn Menu() -> Html {
    let client = use_client();
    let is_online =
        *use_play(|play| play.game.table.network.as_ref().is_some_and(|network| network.reach.online));
    let (can_resign, is_unfinished, has_invite) = *use_play(|play| {
        let table = &play.game.table;
        let has_invite = table.network.as_ref().is_some_and(|network| network.invite.is_some());
        (table.is_running() && can_act(table), table.outcome.is_none(), has_invite)
    });
    html! {
        <Sheet dialog={Dialog::Menu} title={t!("more")}>
            <div class="menu">
                {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
                if has_invite { {action("invite-watchers", Icon::Link, client.shows(Dialog::Invite), is_unfinished)} }
                if !is_online { {action("go-online", Icon::Globe, goes_online(&client), is_unfinished)} }
                {action("share-record", Icon::Share, client.requests(Request::Export { game: None }), true)}
                {action("copy-to-local", Icon::Phone, client.requests(Request::CopyToLocal), true)}
                {action("resign", Icon::Flag, client.shows(Dialog::Resign), can_resign)}
                {action("abandon", Icon::Trash, client.shows(Dialog::Abandon), is_unfinished)}
            </div>
        </Sheet>
    }
}

#[component]
fn Reactions() -> Html {
    let client = use_client();
    let is_muted = *use_select(&client.model, |model| model.preferences.mute_reactions);
    let toggle = client.callback(move |client, _| {
        client.change_preferences(|preferences| preferences.mute_reactions = !is_muted);
        client.show_dialog(None);
    });
    html! {
        <Sheet dialog={Dialog::React} title={t!("react")}>
            <div class="reactions">
                for &reaction in Reaction::VARIANTS {
                    <button id={<&str>::from(reaction)} class="button" onclick={client.requests(Request::React { reaction })}>
                        {words().reaction(reaction)}
                    </button>
                }
            </div>
            {button(if is_muted { "reactions-unmute" } else { "reactions-mute" }, "quiet", toggle)}
        </Sheet>
    }
}
