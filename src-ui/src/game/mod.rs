//! The layout that the singleplayer and multiplayer pages share.

mod players;

pub use players::Players;
use uttt_rules::{Owner, Settings, TileId};
use yew::prelude::*;

use crate::{
    board::{Board, Picture, zoom},
    manager::{use_manager, use_play},
    route::Dialog,
    text::{t, words},
    widgets::{Header, Mark, Sheet, owner_class},
};

#[derive(PartialEq, Properties)]
pub struct Props {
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
pub fn GameLayout(Props { badge, prompt, children }: &Props) -> Html {
    let settings = *use_play(|play| play.game.state.settings());
    let zooms = zoom::playable_level(settings) > 0;
    html! {
        <main class={classes!("game", zooms.then_some("zooms"))}>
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

fn rules(settings: Settings) -> Html {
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

#[component]
fn Status() -> Html {
    let status = use_play(|play| {
        let (game, words) = (&play.game, words());
        let must_zoom = game.is_my_turn()
            && !game.state.is_picking()
            && zoom::board_shown(play).level() < zoom::playable_level(game.state.settings());
        let owner = game.table.outcome.map_or(Owner::Player(game.state.turn()), |outcome| outcome.winner);
        let detail = if must_zoom { t!("zoom-hint") } else { words.detail(game) };
        (owner, words.headline(game), detail, game.table.outcome.is_some(), game.table.hash.clone())
    });
    let (owner, headline, detail, is_over, hash) = &*status;
    html! {
        <div id="status" class={classes!("status", owner_class(*owner), is_over.then_some("over"))} role="status" data-hash={hash.clone()}>
            <h2><Mark owner={*owner}/><span>{headline}</span></h2>
            <p>{detail}</p>
        </div>
    }
}

/// The whole of a large board, which a tap swaps with the part in play.
#[component]
fn Overview() -> Html {
    let manager = use_manager();
    let overview = use_play(|play| (play.game.state.clone(), zoom::board_shown(play)));
    let (state, shown) = (*overview).clone();
    let is_zoomed = shown != TileId::ROOT;
    let onclick = move |_| manager.play.update(|play| play.looking_at = is_zoomed.then_some(TileId::ROOT));
    html! {
        <button id="overview" class="overview" {onclick} aria-label={t!(if is_zoomed { "zoom-out" } else { "zoom-in" })}>
            <Picture {state} framed={is_zoomed.then_some(shown)}/>
        </button>
    }
}
