//! A match between phones.

mod badge;
mod challenge;
mod invite;
mod lobby;
mod prompt;

use strum::VariantArray;
use uttt_api::{Action, OfferKind, Reaction, Request, Role};
use yew::prelude::*;

use self::{badge::LinkBadge, invite::InviteCard, lobby::Lobby, prompt::Prompt};
use super::{share, singleplayer::Props};
use crate::{
    client::{use_client, use_preferences},
    game::GameLayout,
    manager::{GameManager, use_manager, use_play},
    play::Play,
    route::Dialog,
    store::use_select,
    text::{t, words},
    widgets::{Confirm, Icon, NetworkAccess, Sheet, action, button},
};

#[component]
pub fn Multiplayer(Props { manager }: &Props) -> Html {
    let client = use_client();
    let has_started = *use_select(&manager.play, |play| play.game.table.has_started());
    let resign = client.dispatches(manager, Action::Resign);
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            if has_started {
                <GameLayout badge={html! { <LinkBadge/> }} prompt={html! { <><NetworkAccess to_notify=true/><Prompt/></> }}><Actions/></GameLayout>
            } else {
                <Lobby/>
            }
            <Sheet dialog={Dialog::Menu} title={t!("more")}><Menu/></Sheet>
            <Reactions/>
            {share::sheet(&client, manager.id())}
            <Sheet dialog={Dialog::Invite} title={if has_started { t!("invite-watchers") } else { t!("invite-link") }}><InviteCard/></Sheet>
            <Confirm dialog={Dialog::Resign} message="resign" onconfirm={resign}/>
            <Confirm dialog={Dialog::Abandon} message="abandon" onconfirm={client.callback(|client, _| client.game.abandon())}/>
        </ContextProvider<GameManager>>
    }
}

#[component]
fn Actions() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let [is_seated, can_offer, has_moves] = *use_play(|play| {
        let table = &play.game.table;
        // A host that is there confirms a move in a moment, and the bar would blink at each.
        let is_busy = table.pending.is_some() && !play.can_act() && play.click_in_flight().is_none();
        let can_offer = table.is_running() && table.offer.is_none() && !is_busy;
        [table.my_seat().is_some(), can_offer, play.game.state.moves() > 0]
    });
    let no_help = *use_play(|play| play.game.table.options.no_help);
    let offer = |kind: OfferKind| manager.dispatches(Action::Offer { kind });
    html! {
        <>
            {action("more", Icon::Menu, client.shows(Dialog::Menu), true)}
            if is_seated {
                {action("react", Icon::Smile, client.shows(Dialog::React), true)}
                {action("ask-draw", Icon::Draw, offer(OfferKind::Draw), can_offer)}
                if !no_help { {action("ask-take-back", Icon::Undo, offer(OfferKind::TakeBack), can_offer && has_moves)} }
            }
        </>
    }
}

#[component]
fn Menu() -> Html {
    let (client, manager) = (use_client(), use_manager());
    let table = use_play(|play| play.game.table.clone());
    let can_act = *use_play(Play::can_act);
    // A saved match may be online through relays alone. It gains mailboxes once the player has agreed to those.
    let lacks_mailboxes = table.post.is_none() && !client.consent.is_given();
    let Some(network) = &table.network else { return Html::default() };
    let is_unfinished = table.outcome.is_none();
    let settings = manager.play.get().game.state.settings();
    html! {
        <div class="menu">
            {action("rules-button", Icon::Help, client.shows(Dialog::Rules), true)}
            if network.invite.is_some() { {action("invite-watchers", Icon::Link, client.shows(Dialog::Invite), is_unfinished)} }
            if !network.reach.online || lacks_mailboxes { {action("go-online", Icon::Globe, client.requests_online(Request::GoOnline), is_unfinished)} }
            {share::button(&client, manager.id(), settings, true)}
            {action("copy-to-local", Icon::Phone, client.requests(Request::CopyToLocal), true)}
            if network.role == Role::Spectator {
                {action("stop-watching", Icon::Close, client.callback(|client, _| client.game.abandon()), is_unfinished)}
            } else if table.my_seat().is_some() {
                {action("resign", Icon::Flag, client.shows(Dialog::Resign), table.is_running() && can_act)}
                {action("abandon", Icon::Trash, client.shows(Dialog::Abandon), is_unfinished)}
            } else {
                {action("leave-lobby", Icon::Close, client.callback(|client, _| client.game.abandon()), is_unfinished)}
            }
        </div>
    }
}

#[component]
fn Reactions() -> Html {
    let client = use_client();
    let is_muted = *use_preferences(|all| all.mute_reactions);
    let toggle = client.callback(move |client, _| {
        client.preferences.change(|all| all.mute_reactions = !is_muted);
        client.navigator.show_dialog(None);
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
