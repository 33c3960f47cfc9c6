//! How good the player is, and what to do next.

use uttt_api::{Learning, Rating, Request, Weakness};
use uttt_rules::RuleSet;
use yew::prelude::*;

use super::{ladder::ladder_game, page_card, rating_graph::rating_graph, rule_sets, state::learning};
use crate::{
    client::{Page, navigator, requests, sends, use_preferences, use_store},
    text::{t, words},
    widgets::{Header, Icon, button, face},
};

pub fn rating_under(progress: &Learning, rules: RuleSet) -> Option<&Rating> {
    progress.ratings.iter().find(|rating| rating.rules == rules)
}

#[component]
pub fn ProgressPage() -> Html {
    use_memo((), |()| learning().find_weakness());
    // The next page may need the engine.
    use_effect_with((), |()| || requests().send(Request::FindWeakness { stop: true }));
    let progress = use_store(&learning().progress);
    let weakness = use_store(&learning().weakness);
    let rules = *use_preferences(|all| all.draft.settings.rules());
    let puzzles = match progress.puzzle_rating {
        Some(rating) => t!("progress-puzzles", rating = rating),
        None => t!("progress-puzzles-none"),
    };
    html! {
        <main class="page">
            <Header title={t!("progress")}/>
            <div class="content columns">
                <div class="stack">
                    {rule_sets(rules)}
                    {rating_under(&progress, rules).map(standing)}
                </div>
                <div class="stack">
                    {to_practise(weakness.as_ref().as_ref())}
                    {page_card(Page::Run, Icon::TARGET, puzzles, false)}
                    <small class="muted caption">{t!("progress-scale")}</small>
                </div>
            </div>
        </main>
    }
}

fn standing(rating: &Rating) -> Html {
    let name = words().character(rating.level);
    let about = match rating.games {
        0 => t!("progress-no-games"),
        games if rating.is_provisional => t!("progress-provisional", count = games),
        games => t!("progress-settled", count = games),
    };
    html! {
        <section id="standing" class="insight">
            <h2>{t!("progress-rating")}</h2>
            if let Some(latest) = rating.history.last() { <b id="rating" class="figure">{latest}</b> }
            <p>{about}if rating.games > 0 { {" "}{t!("progress-match", name = name.clone())} }</p>
            if rating.games > 0 { {rating_graph(rating)} }
            <button id="play-level" class="button primary" onclick={sends(ladder_game(rating.rules, rating.level))}>
                {face(rating.level)}{t!("start-against", name = name)}
            </button>
        </section>
    }
}

fn to_practise(weakness: Option<&Weakness>) -> Html {
    let finding = match weakness {
        None => html! { <p class="searching"><span class="pulse"/>{t!("weakness-looking")}</p> },
        Some(Weakness { games: 0, .. }) => html! { <p>{t!("weakness-no-games")}</p> },
        Some(Weakness { theme: None, games, .. }) => html! { <p>{t!("weakness-none", games = games)}</p> },
        Some(&Weakness { theme: Some(theme), games, mistakes, count }) => {
            let theme = <&str>::from(theme);
            let practise = Callback::from(move |_| navigator().open_at(Page::Practice, theme));
            html! {
                <>
                    <b>{t!(&format!("weakness-{theme}"))}</b>
                    <p>{t!("weakness-count", count = count, mistakes = mistakes, games = games)}</p>
                    {button("practise", "", practise)}
                </>
            }
        }
    };
    html! {
        <section id="weakness" class="insight" aria-live="polite" aria-busy={weakness.is_none().to_string()}>
            <h2>{t!("weakness")}</h2>
            {finding}
        </section>
    }
}
