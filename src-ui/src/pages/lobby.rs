//! A match whose seats are not all taken.

use uttt_api::{PhoneCall, Role};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::multiplayer::{LinkBadge, Prompt};
use crate::{
    bridge::window,
    client::use_client,
    game::Players,
    manager::use_play,
    phone,
    route::Dialog,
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
    let invite = use_play(|play| {
        let network = play.game.table.network.as_ref()?;
        Some((network.invite.clone()?, network.has_network))
    });
    let Some((link, has_network)) = (*invite).clone() else { return Html::default() };
    let copied = link.clone();
    let copy = client.callback(move |client, _| {
        let (client, clipboard) = (client.clone(), window().navigator().clipboard());
        // A web view that does not count the page as secure has no clipboard at all.
        let writing = (!clipboard.is_undefined()).then(|| JsFuture::from(clipboard.write_text(&copied)));
        spawn_local(async move {
            let is_copied = match writing {
                Some(writing) => writing.await.is_ok(),
                None => false,
            };
            client.notify(t!(if is_copied { "invite-copied" } else { "invite-copy-failed" }), false);
        });
    });
    html! {
        <section class="invite">
            <Qr text={link.clone()}/>
            <div class="stack">
                if has_network { <p class="muted">{t!("invite-about")}</p> } else { <p class="remark">{t!("invite-no-network")}</p> }
                <div class="invite-form">
                    <label class="field"><input id="invite-link" readonly=true value={link.clone()} aria-label={t!("invite-link")}/></label>
                    {button("invite-copy", if phone::is_android() { "" } else { "primary" }, copy)}
                </div>
                if phone::is_android() {
                    {button("invite-share", "primary", Callback::from(move |_| share(&link)))}
                }
            </div>
        </section>
    }
}

fn share(link: &str) {
    let download = option_env!("UTTT_DOWNLOAD_URL")
        .filter(|url| !url.is_empty())
        .map(|url| t!("invite-download", url = url));
    let lines: Vec<String> = [t!("invite-message", link = link)].into_iter().chain(download).collect();
    phone::tell(PhoneCall::Share { text: lines.join("\n\n") });
}
