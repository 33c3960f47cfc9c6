//! A match whose seats are not all taken.

use uttt_api::{Link, NetworkView, Reach, Role};
use yew::prelude::*;

use super::{
    join::{PATIENCE_MS, use_overdue},
    multiplayer::{LinkBadge, Prompt, goes_online},
};
use crate::{
    client::use_client,
    game::Players,
    manager::use_play,
    phone,
    route::Dialog,
    share,
    text::{t, words},
    widgets::{Header, NetworkAccess, Qr, button},
};

#[component]
pub fn Lobby() -> Html {
    let client = use_client();
    let lobby = use_play(|play| {
        let table = &play.game.table;
        let is_host = table.network.as_ref().is_some_and(|network| network.role == Role::Host);
        (play.game.state.settings(), is_host, table.outcome.map(|_| words().detail(&play.game)))
    });
    let (settings, is_host, ending) = &*lobby;
    html! {
        <main class="page lobby">
            <Header title={words().settings(*settings)}><LinkBadge/></Header>
            <div class="content">
                <Players/>
                <NetworkAccess to_notify=true/>
                <Prompt/>
                if let Some(ending) = ending {
                    <p class="remark">{ending}</p>
                } else {
                    if *is_host { <InviteCard/> } else { <p class="muted">{t!("lobby-about")}</p> }
                    {button(if *is_host { "cancel-lobby" } else { "leave-lobby" }, "quiet", client.shows(Dialog::Abandon))}
                }
            </div>
        </main>
    }
}

#[component]
pub fn InviteCard() -> Html {
    let client = use_client();
    let network = use_play(|play| play.game.table.network.clone());
    let is_unanswered =
        use_overdue(network.as_ref().as_ref().is_some_and(|n| n.link == Link::Hosting), PATIENCE_MS);
    let Some(NetworkView { invite, has_network, reach, .. }) = (*network).clone() else {
        return Html::default();
    };
    let Some(link) = invite else {
        return html! { if reach.online { <p class="searching" role="status"><span class="pulse"/>{t!("invite-finding-relay")}</p> } };
    };
    let (copied, shared) = (link.clone(), link.clone());
    let copy = client.callback(move |client, _| share::copy(client, &copied));
    let (class, about) = match reach {
        Reach { online: true, relays: 0, .. } => ("remark", t!("invite-no-relay")),
        Reach { online: true, .. } => ("muted", t!("invite-about-online")),
        _ if !has_network => ("remark", t!("invite-no-network")),
        _ if is_unanswered => ("muted", t!("lobby-no-luck")),
        _ => ("muted", t!("invite-about")),
    };
    html! {
        <section class="invite">
            <Qr text={link.clone()}/>
            <div class="stack">
                <p id="invite-about" {class} role="status">{about}</p>
                <div class="invite-form">
                    <label class="field"><input id="invite-link" readonly=true value={link} aria-label={t!("invite-link")}/></label>
                    {button("invite-copy", if phone::is_android() { "" } else { "primary" }, copy)}
                </div>
                if phone::is_android() { {button("invite-share", "primary", client.callback(move |client, _| share::share(client, message(&shared))))} }
                if is_unanswered && !reach.online { {button("go-online", "", goes_online(&client))} }
            </div>
        </section>
    }
}

fn message(link: &str) -> String {
    let download = option_env!("UTTT_DOWNLOAD_URL")
        .filter(|url| !url.is_empty())
        .map(|url| t!("invite-download", url = url));
    [t!("invite-message", link = link)].into_iter().chain(download).collect::<Vec<_>>().join("\n\n")
}
