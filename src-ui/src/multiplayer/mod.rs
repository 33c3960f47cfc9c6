//! A match between phones.

mod badge;
mod challenge;
mod invite;
mod lobby;
mod message_sheet;
mod prompt;
mod qr;
mod stopping;

use uttt_api::{Action, OfferKind, Request, Role};
use yew::prelude::*;

use self::{
    badge::LinkBadge,
    invite::InviteCard,
    lobby::Lobby,
    message_sheet::{MessageSheet, MessagesButton},
    prompt::Prompt,
};
use crate::{
    board::{GameManager, use_manager, use_play},
    client::{Dialog, sends, shows, use_select},
    game::{GameLayout, GamePageProps, Steps, open_game},
    onboarding::{consent, sends_with_consent},
    sharing,
    text::t,
    widgets::{Confirm, Icon, NetworkAccess, Sheet, action, menu_item},
};

#[component]
pub fn Multiplayer(GamePageProps { manager }: &GamePageProps) -> Html {
    let has_started = *use_select(&manager.play, |play| {
        play.game.table.has_started() && !play.game.table.was_turned_away()
    });
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            if has_started {
                <GameLayout badge={html! { <LinkBadge/> }} prompt={html! { <><NetworkAccess to_notify=true/><Prompt/></> }}><Actions/></GameLayout>
            } else {
                <Lobby/>
            }
            <Sheet dialog={Dialog::Menu} title={t!("more")}><Menu/></Sheet>
            <MessageSheet/>
            <sharing::OpenGameSheet/>
            <Sheet dialog={Dialog::Invite} title={if has_started { t!("invite-watchers") } else { t!("invite-link") }}><InviteCard/></Sheet>
            <Confirm dialog={Dialog::Copy} message="copy-to-local" onconfirm={sends(Request::CopyToLocal)}/>
            <stopping::Sheets/>
        </ContextProvider<GameManager>>
    }
}

#[component]
fn Actions() -> Html {
    let is_seated = *use_play(|play| play.game.table.my_seat().is_some());
    html! {
        <>
            {action("more", Icon::MENU, shows(Dialog::Menu), true)}
            if is_seated { <MessagesButton/> }
            <Steps/>
        </>
    }
}

#[component]
fn Menu() -> Html {
    let manager = use_manager();
    let table = use_play(|play| play.game.table.clone());

    // A saved match may be online through relays alone. It gains mailboxes once the player has agreed to those.
    let lacks_mailboxes = table.post.is_none() && !consent().is_given();
    let Some(network) = &table.network else { return Html::default() };
    let has_clock_to_mind = table.options.clock.is_some_and(|clock| clock.is_live())
        && table.is_running()
        && table.my_seat().is_some();
    let is_unfinished = table.outcome.is_none() && !table.is_called_off();
    let copy = if has_clock_to_mind { shows(Dialog::Copy) } else { sends(Request::CopyToLocal) };
    let settings = manager.play.get().game.state.settings();
    let has_moves = manager.play.get().game.state.moves() > 0;
    let can_offer = table.my_seat().is_some() && table.is_running() && table.offer.is_none();
    let offer = |kind: OfferKind| manager.dispatches_from_dialog(Action::Offer { kind });
    let can_go_online = is_unfinished && (!network.reach.online || lacks_mailboxes);
    html! {
            <>
            <stopping::LastMoved id="menu-last-moved"/>
            <div class="menu">
                {menu_item("ask-take-back", Icon::UNDO, offer(OfferKind::TakeBack), can_offer && has_moves && !table.options.no_help)}
                    {menu_item("ask-draw", Icon::DRAW, offer(OfferKind::Draw), can_offer)}
                    if network.role == Role::Spectator {
                    {menu_item("stop-watching", Icon::CLOSE, Callback::from(|_| open_game().abandon()), is_unfinished)}
                } else if table.my_seat().is_some() {
                    {stopping::menu_items(&table)}
                } else {
                    {menu_item("leave-lobby", Icon::CLOSE, Callback::from(|_| open_game().abandon()), is_unfinished)}
                }
                {action("rules-button", Icon::HELP, shows(Dialog::Rules), true)}
                    {menu_item("invite-watchers", Icon::LINK, shows(Dialog::Invite), is_unfinished && network.invite.is_some())}
                    {menu_item("go-online", Icon::GLOBE, sends_with_consent(Request::GoOnline), can_go_online)}
                    if has_moves { {sharing::menu_items(manager.id(), settings, table.outcome.is_none())} }
    {action("copy-to-local", Icon::PHONE, copy, true)}
                </div>
            </>
        }
}
