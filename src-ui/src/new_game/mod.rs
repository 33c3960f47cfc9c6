//! New game asks one question, who to play. The rest of the draft is one line, and a sheet of options.

mod clock;
mod computer;
mod draft;
mod friend;
mod names;
mod options;
mod rules;

use uttt_api::OpponentKind;
use uttt_rules::Owner;
use yew::prelude::*;

use self::{computer::Characters, friend::Friends, names::Names, options::OptionsForm};
use crate::{
    client::{Dialog, navigator, preferences, requests, shows, use_store},
    learning::{learning, next_level},
    platform::browser,
    text::{t, words},
    widgets::{Header, Icon, Sheet, button, face, icon, mark},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kind: OpponentKind,
}

/// The level that is played until the player chooses one: the next on the ladder.
fn suggested_level() -> uttt_api::Level {
    next_level(&learning().progress.get(), preferences().current.get().draft.settings.rules())
}

#[component]
pub fn NewGame(&Props { kind }: &Props) -> Html {
    let all = use_store(&preferences().current);
    let choice = |choice: OpponentKind, message: &'static str, picture: Html| {
        let onclick = Callback::from(move |_| {
            preferences().change(|all| all.plays_against = choice);
            navigator().open(choice.into());
        });
        html! {
            <button id={message} role="radio" aria-checked={(choice == kind).to_string()} {onclick}>
                <span class="emblem">{picture}</span><b>{t!(message)}</b>
            </button>
        }
    };
    let start = Callback::from(move |_| {
        let request = draft::local_request(&preferences().current.get(), kind, suggested_level());
        requests().send_once(request);
    });
    let (form, start) = match kind {
        OpponentKind::Computer => {
            let levels: Vec<_> = draft::computers(&all, suggested_level()).into_iter().flatten().collect();
            let label = match levels[..] {
                [level] => t!("start-against", name = words().character(level)),
                _ => t!("start-against-several", count = levels.len()),
            };
            (
                html! { <Characters/> },
                html! { <button id="start-local" class="button large primary" onclick={start}>{label}</button> },
            )
        }
        OpponentKind::Friend => (html! { <Friends/> }, friend::invite_buttons(&all.online)),
        OpponentKind::PassAndPlay => (
            html! { <Names seats={(0..all.draft.settings.players()).collect::<Vec<_>>()}/> },
            button("start-local", "large primary", start),
        ),
    };
    // A page from a friend's phone can only join that phone's games.
    let can_start = kind != OpponentKind::Friend || !browser::is_served_by_phone();
    html! {
        <main class="page new-game">
            <Header title={t!("new-who")}/>
            <div class="content">
                <div class="who-to-play" role="radiogroup" aria-label={t!("new-who")}>
                    {choice(OpponentKind::Computer, "new-computer", face(6))}
                    {choice(OpponentKind::Friend, "new-friend", html! { <span class="face face-friends"/> })}
                    {choice(OpponentKind::PassAndPlay, "new-pass-and-play", html! { <>{mark(Owner::Player(0))}{mark(Owner::Player(1))}</> })}
                </div>
                <div class="form">{form}</div>
            </div>
            if can_start {
                <footer>
                    <button id="game-options" class="draft" onclick={shows(Dialog::Options)}>
                        <span id="terms">{draft::terms(&all, kind)}</span><b>{icon(Icon::SLIDERS)}{t!("game-options")}</b>
                    </button>
                    {start}
                </footer>
            }
            <Sheet dialog={Dialog::Options} title={t!("game-options")}><OptionsForm {kind}/></Sheet>
        </main>
    }
}
