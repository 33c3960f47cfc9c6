use uttt_api::{Preferences, Request};
use yew::prelude::*;

use super::{
    join::Join,
    seats::{MAX_NAME_LENGTH, Seats},
    settings::SettingsForm,
};
use crate::{
    client::{use_client, use_preferences},
    route::Page,
    text::t,
    widgets::{Field, Header, Icon, button, icon, segments},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
}

#[component]
pub fn NewGame(&Props { page }: &Props) -> Html {
    let client = use_client();
    let tab = |target: Page, picture: Icon| {
        let name = format!("new-{}", <&str>::from(target));
        html! {
            <button id={name.clone()} onclick={client.opens(target)} aria-current={(page == target).then_some("page")}>
                {icon(picture)}<span>{t!(&name)}</span>
            </button>
        }
    };
    let start = client.callback(move |client, _| {
        let preferences = client.preferences.current.get().clone();
        let Preferences { settings, names, computers, fair_start, online, .. } = preferences;
        if page == Page::Local {
            let names = if computers.is_empty() { names } else { Vec::new() };
            return client.app.request_once(Request::NewLocal { settings, names, computers, fair_start });
        }
        let (app, request) =
            (client.app.clone(), Request::Host { settings, online: online.chosen, fair_start });
        if online.chosen {
            client.consent.then(move || app.request_once(request));
        } else {
            app.request_once(request);
        }
    });
    html! {
        <main class="page">
            <Header title={t!("home-new")}/>
            <div class="content">
                <nav class="tabs">{tab(Page::Local, Icon::Phone)}{tab(Page::Host, Icon::Host)}{tab(Page::Join, Icon::Search)}</nav>
                if page == Page::Join {
                    <Join/>
                    <OwnName/>
                } else {
                    if page == Page::Host { <Where/> } else { <Seats/> }
                    <SettingsForm/>
                    if page == Page::Host { <OwnName/> }
                }
            </div>
            if page != Page::Join {
                <footer>{button(if page == Page::Host { "start-host" } else { "start-local" }, "primary", start)}</footer>
            }
        </main>
    }
}

#[component]
fn Where() -> Html {
    let client = use_client();
    let is_online = *use_preferences(|all| all.online.chosen);
    let choose =
        client.callback(|client, is_online| client.preferences.change(|all| all.online.chosen = is_online));
    html! {
        <section>
            <h2>{t!("where")}</h2>
            {segments(t!("where"), [(false, "where-nearby".into()), (true, "where-online".into())], is_online, choose)}
            <small class="muted caption">{if is_online { t!("where-online-about") } else { t!("where-nearby-about") }}</small>
        </section>
    }
}

#[component]
fn OwnName() -> Html {
    let client = use_client();
    let name = use_preferences(|all| all.name.clone());
    let onchange =
        client.callback(|client, name| client.preferences.change(|preferences| preferences.name = name));
    html! {
        <section>
            <h2>{t!("your-name")}</h2>
            <Field id="own-name" label={t!("your-name-hint")} value={(*name).clone()} {onchange} max_length={MAX_NAME_LENGTH}/>
        </section>
    }
}
