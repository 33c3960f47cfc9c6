use uttt_api::Request;
use uttt_rules::Owner;
use yew::prelude::*;

use super::{join::Join, settings::SettingsForm};
use crate::{
    client::use_client,
    route::Page,
    store::use_select,
    text::{t, words},
    widgets::{Field, Header, Icon, Mark, button, icon},
};

const MAX_NAME_LENGTH: u32 = 24;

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
        let (settings, names) = (preferences.settings, preferences.names);
        client.request(if page == Page::Host {
            Request::Host { settings }
        } else {
            Request::NewLocal { settings, names }
        });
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
                    <SettingsForm>
                        if page == Page::Host { <OwnName/> } else { <Names/> }
                    </SettingsForm>
                }
            </div>
            if page != Page::Join {
                <footer>{button(if page == Page::Host { "start-host" } else { "start-local" }, "primary", start)}</footer>
            }
        </main>
    }
}

#[component]
fn Names() -> Html {
    let client = use_client();
    let draft = use_select(&client.model, |model| {
        (model.preferences.settings.players(), model.preferences.names.clone())
    });
    let (players, names) = &*draft;
    let field = |seat: u8| {
        let index = usize::from(seat);
        let onchange = client.callback(move |client, name| {
            client.change_preferences(|preferences| {
                preferences.names.resize(preferences.names.len().max(index + 1), String::new());
                preferences.names[index] = name;
            });
        });
        html! {
            <Field id={format!("name-{seat}")} label={t!("name-of", mark = words().player(seat, ""))} {onchange}
                value={names.get(index).cloned().unwrap_or_default()} max_length={MAX_NAME_LENGTH}>
                <Mark owner={Owner::Player(seat)}/>
            </Field>
        }
    };
    html! { <section><h2>{t!("names")}</h2><div class="names">{for (0..*players).map(field)}</div></section> }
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
