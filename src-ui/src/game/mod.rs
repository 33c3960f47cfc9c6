//! The layout that the singleplayer and multiplayer pages share.

mod players;
mod status;

pub use players::Players;
use status::Status;
use uttt_rules::{Settings, TileId};
use yew::prelude::*;

use crate::{
    board::{Board, Picture},
    manager::{use_manager, use_play},
    play::Play,
    route::Dialog,
    text::{t, words},
    widgets::{Header, Sheet},
    zoom,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub class: Classes,
    /// Shown in the header.
    #[prop_or_default]
    pub badge: Html,
    /// Shown under the status.
    #[prop_or_default]
    pub prompt: Html,
    /// The bar of actions.
    pub children: Html,
}

#[component]
pub fn GameLayout(Props { class, badge, prompt, children }: &Props) -> Html {
    let settings = *use_play(|play| play.game.state.settings());
    let zooms = zoom::playable_level(settings) > 0;
    html! {
        <main class={classes!("game", class.clone(), zooms.then_some("zooms"))}>
            <Header title={words().settings(settings)}>{badge}</Header>
            <Players/>
            <Board/>
            <section class="panel">
                if zooms { <Overview/> }
                <div class="talk"><Status/>{prompt.clone()}</div>
            </section>
            <nav class="actions">{children}</nav>
            <Sheet dialog={Dialog::Rules} title={words().settings(settings)}>{rules(settings)}</Sheet>
        </main>
    }
}

pub fn rules(settings: Settings) -> Html {
    html! {
        <>
            <p>{t!("rules-goal", line = settings.line(), depth = settings.depth())}</p>
            if settings.depth() > 1 {
                if settings.rules() != uttt_rules::RuleSet::Pick {
                    <p>{t!("rules-send")}</p>
                }
                <p>{t!(&format!("how-{}", settings.rules().name()))}</p>
                if settings.rules().ties_are_wild() {
                    <p>{t!("how-ties")}</p>
                }
            }
        </>
    }
}

/// The whole of a large board, which a tap swaps with the part in play.
#[component]
fn Overview() -> Html {
    let manager = use_manager();
    let overview = use_play(|play| (play.game.state.clone(), zoom::board_shown(play)));
    let (state, shown) = (*overview).clone();
    let destination = *use_play(Play::destination);
    let is_zoomed = shown != TileId::ROOT;
    let onclick = move |_| manager.play.update(|play| play.looking_at = is_zoomed.then_some(TileId::ROOT));
    html! {
        <button id="overview" class="overview" {onclick} aria-label={t!(if is_zoomed { "zoom-out" } else { "zoom-in" })}>
            <Picture {state} framed={destination.or(is_zoomed.then_some(shown))}/>
        </button>
    }
}
