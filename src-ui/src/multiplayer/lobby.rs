//! A match whose seats are not all taken.

use uttt_api::{Code, Role};
use yew::prelude::*;

use super::{badge::LinkBadge, challenge::ChallengeCard, invite::InviteCard, prompt::Prompt};
use crate::{
    board::{Play, use_play},
    client::{Dialog, navigator, shows},
    game::{Players, open_game},
    text::{t, words},
    widgets::{Confirm, Header, NetworkAccess, button},
};

/// What this phone is to the lobby, which decides what leaving does.
#[derive(Clone, Copy, PartialEq)]
enum Participant {
    Host,
    Seated,
    /// The host has not given it a seat yet.
    Asking,
    Watching,
    /// It has left or been turned away, or the lobby is closed.
    Out,
}

fn participant(play: &Play) -> Participant {
    let table = &play.game.table;
    let stop = table.stopped_by().map(|problem| problem.code);
    if table.was_turned_away()
        || matches!(
            stop,
            Some(
                Code::LobbyClosed
                    | Code::NotInMatch
                    | Code::Declined
                    | Code::ChallengeDeclined
                    | Code::TableFull
            )
        )
    {
        return Participant::Out;
    }
    match play.role() {
        Some(Role::Host) => Participant::Host,
        Some(Role::Spectator) => Participant::Watching,
        _ if table.my_seat().is_some() => Participant::Seated,
        _ => Participant::Asking,
    }
}

#[component]
pub fn Lobby() -> Html {
    let (settings, participant) = *use_play(|play| (play.game.state.settings(), participant(play)));
    let control = *use_play(Play::control);
    let is_challenge = *use_play(|play| {
        play.game.table.network.as_ref().is_some_and(|network| network.challenged.is_some())
    });
    let is_queued =
        *use_play(|play| play.game.table.network.as_ref().is_some_and(|network| network.is_queued));
    let was_turned_away = *use_play(|play| play.game.table.was_turned_away());
    let no_help = *use_play(|play| play.game.table.options.no_help);
    // Once the game has begun, or the lobby has closed, the question of leaving it is another one.
    use_effect_with(participant, |_| {
        || {
            if navigator().dialog() == Some(Dialog::Leave) {
                navigator().show_dialog(None);
            }
        }
    });
    let abandon = Callback::from(|_| open_game().abandon());
    let leave = |label: &'static str, message: &'static str| {
        html! {
            <>
                {button(label, "quiet", shows(Dialog::Leave))}
                <Confirm dialog={Dialog::Leave} {message} onconfirm={abandon.clone()}/>
            </>
        }
    };
    let way_out = match participant {
        Participant::Host => leave("cancel-lobby", "close-lobby"),
        Participant::Seated => leave("leave-lobby", "leave-seat"),
        Participant::Asking => leave("leave-lobby", "leave-queue"),
        Participant::Watching => button("stop-watching", "quiet", abandon.clone()),
        Participant::Out => Html::default(),
    };
    html! {
        <main class="page lobby">
            <Header title={if participant == Participant::Host { t!("title-invite") } else { t!("home-new") }} terms={words().lobby_terms(settings, control, no_help)}><LinkBadge/></Header>
            <div class="content">
                // What it last knew of the seats is out of date.
                if !was_turned_away { <Players/> }
                if participant != Participant::Out { <NetworkAccess to_notify=true/> }
                <Prompt/>
                if participant == Participant::Host && is_challenge {
                    <ChallengeCard/>
                } else if participant == Participant::Host {
                    <InviteCard/>
                } else if is_queued {
                    <p id="queued" class="remark" role="status">{t!("lobby-queued")}</p>
                } else if participant != Participant::Out {
                    <p class="muted">{t!("lobby-about")}</p>
                }
                if control.is_some_and(|clock| clock.is_live()) && participant != Participant::Out { <p id="stay" class="muted">{t!("clock-stay")}</p> }
                {way_out}
            </div>
        </main>
    }
}
