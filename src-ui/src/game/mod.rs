//! The open game, and the layout that the singleplayer and multiplayer pages share.

mod clock;
mod countdown;

mod messages;

mod open_game;
mod players;

mod status;
pub mod status_text;
mod steps;
pub mod title;

pub use messages::{MessageHistory, messages};

pub use open_game::open_game;
pub use players::Players;
pub use status::ConfirmMove;
use status::Status;
pub use steps::Steps;
use uttt_rules::{RuleSet, Settings, TileId};
use yew::prelude::*;

use crate::{
    board::{Board, GameManager, Picture, Play, use_manager, use_play, zoom},
    client::Dialog,
    text::{t, words},
    widgets::{Header, Sheet, owner_class},
};

#[derive(PartialEq, Properties)]
pub struct GamePageProps {
    pub manager: GameManager,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    #[prop_or_default]
    pub class: Classes,
    /// In place of the opponent.
    #[prop_or_default]
    pub title: Option<String>,
    /// Shown in the header.
    #[prop_or_default]
    pub badge: Html,
    /// Shown under the status.
    #[prop_or_default]
    pub prompt: Html,
    /// Face to face, what is turned to the far player.
    #[prop_or_default]
    pub far_side: Html,
    /// The list of moves, where there is one.
    #[prop_or_default]
    pub moves: Html,
    /// The bar of actions.
    pub children: Html,
}

#[component]
pub fn GameLayout(Props { class, title, badge, prompt, far_side, moves, children }: &Props) -> Html {
    let (settings, control) = *use_play(|play| (play.game.state.settings(), play.control()));
    let ending = use_play(|play| {
        let winner = play.game.table.outcome?.winner;
        let class = classes!("ending", <&str>::from(play.result()?), owner_class(winner));
        play.is_in_core().then_some(class)
    });
    let terms = words().terms(settings, control);
    let opponent = use_play(|play| title::title(&play.game.table));
    let title = title.clone().unwrap_or_else(|| (*opponent).clone());
    let is_over = ending.is_some();
    let zooms = zoom::playable_level(settings) > 0;
    html! {
        <main class={classes!("game", class.clone(), zooms.then_some("zooms"), is_over.then_some("finished"))}>
            <Header {title} {terms}>{badge}</Header>
            {far_side.clone()}
            if !is_over { <Players/> }
            <Board/>
            <section class={classes!("panel", (*ending).clone())}>
                if zooms { <Overview/> }
                <div class="talk"><Status/>if is_over { <Players is_score=true/> }{prompt.clone()}</div>
            </section>
            {moves.clone()}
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
                if settings.rules() != RuleSet::Pick {
                    <p>{t!("rules-send")}</p>
                }
                <p>{t!(&format!("how-{}", settings.rules().name()))}</p>
                if is_solved(settings) {
                    <p>{t!("how-classic-solved")}</p>
                }
                if settings.rules().ties_are_wild() {
                    <p>{t!("how-ties")}</p>
                }
            }
        </>
    }
}

fn is_solved(settings: Settings) -> bool {
    settings.rules() == RuleSet::Classic && settings.is_usual()
}

/// The whole of a large board, which a tap swaps with the part in play.
#[component]
pub fn Overview() -> Html {
    let manager = use_manager();
    let overview = use_play(|play| {
        let state = play.shown();
        let clicks = play.game.clicks.get(..state.moves() as usize).unwrap_or_default();
        let one_each = clicks.len().saturating_sub(state.settings().players().into());
        (state.clone(), play.board_shown(), clicks[one_each..].to_vec(), !play.may_move())
    });
    let (state, shown, latest, is_still) = (*overview).clone();
    let destination = *use_play(Play::destination);
    let is_zoomed = shown != TileId::ROOT;
    let onclick =
        move |_| manager.play.update(|play| play.viewport.looking_at = is_zoomed.then_some(TileId::ROOT));
    html! {
        <button id="overview" class={classes!("overview", is_zoomed.then_some("zoomed"))} {onclick} aria-label={t!(if is_zoomed { "zoom-out" } else { "zoom-in" })}>
            <Picture {state} {latest} {is_still} framed={destination.or(is_zoomed.then_some(shown))}/>
        </button>
    }
}
