use uttt_api::{Preferences, Request};
use yew::prelude::*;

use super::{
    join::Join,
    seats::{MAX_NAME_LENGTH, Seats},
    settings::SettingsForm,
};
use crate::{
    client::use_client,
    route::Page,
    store::use_select,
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
        let preferences = client.model.get().preferences.clone();
        let Preferences { settings, names, computers, fair_start, online, .. } = preferences;
        match page {
            Page::Host if online.chosen => {
                client.request_online(Request::Host { settings, online: true, fair_start })
            }
            Page::Host => client.request(Request::Host { settings, online: false, fair_start }),
            _ => {
                let names = if computers.is_empty() { names } else { Vec::new() };
                client.request(Request::NewLocal { settings, names, computers, fair_start });
            }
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
    let is_online = *use_select(&client.model, |model| model.preferences.online.chosen);
    let choose =
        client.callback(|client, is_online| client.change_preferences(|all| all.online.chosen = is_online));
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
    let name = use_select(&client.model, |model| model.preferences.name.clone());
    let onchange =
        client.callback(|client, name| client.change_preferences(|preferences| preferences.name = name));
    html! {
        <section>
            <h2>{t!("your-name")}</h2>
            <Field id="own-name" label={t!("your-name-hint")} value={(*name).clone()} {onchange} max_length={MAX_NAME_LENGTH}/>
        </section>
    }
}
