//! The host's invite, as a code and as a link.

use uttt_api::{Delivery, Hearing, LinkStatus, NetworkView, Reach, Request};
use yew::prelude::*;

use super::qr::Qr;
use crate::{
    board::use_play,
    client::share,
    onboarding::sends_with_consent,
    platform::links::download_url,
    text::t,
    widgets::{PATIENCE_MS, button, use_overdue},
};

#[component]
pub fn InviteCard() -> Html {
    let network = use_play(|play| play.game.table.network.clone());
    // Only a mailbox that has taken the lobby's letter is known to take a friend's.
    let has_mailbox = *use_play(|play| play.game.table.status.delivery == Some(Delivery::Posted));
    let is_posting = *use_play(|play| {
        matches!(play.game.table.status.hearing, Some(Hearing::ByPost | Hearing::ReadingMail))
    });
    let is_timed = *use_play(|play| play.has_live_clock());
    let is_unanswered =
        use_overdue(network.as_ref().as_ref().is_some_and(|n| n.link == LinkStatus::Hosting), PATIENCE_MS);
    let is_for_watchers = *use_play(|play| play.game.table.has_started());
    let Some(NetworkView { invite, invite_url, has_network, reach, allows_watching, .. }) =
        (*network).clone()
    else {
        return Html::default();
    };
    if is_for_watchers && !allows_watching {
        return html! { <p id="invite-about" class="remark">{t!("watchers-none")}</p> };
    }
    let Some(link) = invite_url.clone().or(invite) else {
        return html! { if reach.online { <p class="searching" role="status"><span class="pulse"/>{t!("invite-finding-relay")}</p> } };
    };
    let copied = link.clone();
    let shared = link.clone();
    let copy = Callback::from(move |_| share::copy(&copied));
    let (class, about) = match reach {
        Reach { online: true, relays: 0, .. } if is_for_watchers => ("remark", t!("watchers-no-relay")),
        Reach { online: true, .. } if is_for_watchers => ("muted", t!("watchers-online")),
        Reach { online: true, relays, .. } if is_timed && (has_mailbox || relays > 0) => {
            ("muted", t!("invite-about-timed"))
        }
        Reach { online: true, .. } if has_mailbox => ("muted", t!("invite-about-post")),
        Reach { online: true, relays: 0, .. } if is_posting => ("muted", t!("invite-finding-relay")),
        Reach { online: true, relays: 0, .. } => ("remark", t!("invite-no-relay")),
        Reach { online: true, .. } => ("muted", t!("invite-about-online")),
        _ if !has_network => ("remark", t!("invite-no-network")),
        _ if is_unanswered => ("muted", t!("lobby-no-luck")),
        _ if invite_url.is_some() => ("muted", t!("invite-about-camera")),
        _ => ("muted", t!("invite-about")),
    };
    html! {
        <section class="invite">
            <Qr text={link.clone()}/>
            <div class="stack">
                <p id="invite-about" {class} role="status">{about}</p>
                <div class="invite-form">
                    <label class="field"><input id="invite-link" readonly=true value={link} aria-label={t!("invite-link")}/></label>
                    {button("invite-copy", if share::has_share_sheet() { "" } else { "primary" }, copy)}
                </div>
                if share::has_share_sheet() { {button("invite-share", "primary", Callback::from(move |_| share::share( message(&shared))))} }
                if is_unanswered && !reach.online { {button("go-online", "", sends_with_consent(Request::GoOnline))} }
            </div>
        </section>
    }
}

fn message(link: &str) -> String {
    if link.starts_with("https:") {
        return t!("invite-message-site", link = link);
    }
    let download = download_url().map(|url| t!("invite-download", url = url));
    [t!("invite-message", link = link)].into_iter().chain(download).collect::<Vec<_>>().join("\n\n")
}
