//! A match whose seats are not all taken.

use uttt_api::{Code, Role};
use yew::prelude::*;

use super::{badge::LinkBadge, challenge::ChallengeCard, invite::InviteCard, prompt::Prompt};
use crate::{
    client::use_client,
    game::Players,
    manager::use_play,
    play::Play,
    route::Dialog,
    text::{t, words},
    widgets::{Confirm, Header, NetworkAccess, button},
};

/// What this phone is to the lobby, which decides what leaving does.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Host,
    Seated,
    /// The host has not given it a seat yet.
    Asking,
    Watching,
    /// It has left or been turned away, or the lobby is closed.
    Out,
}

fn part(play: &Play) -> Part {
    let table = &play.game.table;
    let stop = table.stopped_by().map(|problem| problem.code);
    if matches!(
        stop,
        Some(
            Code::LobbyClosed | Code::NotInMatch | Code::Declined | Code::ChallengeDeclined | Code::TableFull
        )
    ) {
        return Part::Out;
    }
    match play.role() {
        Some(Role::Host) => Part::Host,
        Some(Role::Spectator) => Part::Watching,
        _ if table.my_seat().is_some() => Part::Seated,
        _ => Part::Asking,
    }
}

#[component]
pub fn Lobby() -> Html {
    let client = use_client();
    let (settings, part) = *use_play(|play| (play.game.state.settings(), part(play)));
    let control = *use_play(Play::control);
    let is_challenge = *use_play(|play| {
        play.game.table.network.as_ref().is_some_and(|network| network.challenged.is_some())
    });
    let no_help = *use_play(|play| play.game.table.options.no_help);
    // Once the game has begun, or the lobby has closed, the question of leaving it is another one.
    use_effect_with((client.clone(), part), |(client, _)| {
        let navigator = client.navigator.clone();
        move || {
            if navigator.destination().dialog == Some(Dialog::Leave) {
                navigator.show_dialog(None);
            }
        }
    });
    let abandon = client.callback(|client, _| client.game.abandon());
    let leave = |label: &'static str, message: &'static str| {
        html! {
            <>
                {button(label, "quiet", client.shows(Dialog::Leave))}
                <Confirm dialog={Dialog::Leave} {message} onconfirm={abandon.clone()}/>
            </>
        }
    };
    let way_out = match part {
        Part::Host => leave("cancel-lobby", "close-lobby"),
        Part::Seated => leave("leave-lobby", "leave-seat"),
        Part::Asking => leave("leave-lobby", "leave-queue"),
        Part::Watching => button("stop-watching", "quiet", abandon.clone()),
        Part::Out => Html::default(),
    };
    html! {
        <main class="page lobby">
            <Header title={words().lobby_terms(settings, control, no_help)}><LinkBadge/></Header>
            <div class="content">
                <Players/>
                if part != Part::Out { <NetworkAccess to_notify=true/> }
                <Prompt/>
                if part == Part::Host && is_challenge {
                    <ChallengeCard/>
                } else if part == Part::Host {
                    <InviteCard/>
                } else if part != Part::Out {
                    <p class="muted">{t!("lobby-about")}</p>
                }
                if control.is_some() && part != Part::Out { <p id="stay" class="muted">{t!("clock-stay")}</p> }
                {way_out}
            </div>
        </main>
    }
}
