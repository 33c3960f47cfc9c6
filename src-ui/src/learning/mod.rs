//! Ways to get better: puzzles, the ladder, lessons and the analysis board.

mod attempt;
mod character;
mod exercise;
mod ladder;
mod progress;
mod rating_graph;
mod state;
mod tutorial;

pub use character::character;
pub use exercise::{Exercises, topics};
pub use ladder::next_level;
pub use progress::ProgressPage;
pub use state::{Practice, learning};
pub use tutorial::Tutorial;
use uttt_api::{Learning, Level, TOP_LEVEL};
use uttt_rules::RuleSet;
use yew::prelude::*;

use self::ladder::ladder_game;
use crate::{
    client::{Page, opens, preferences, sends, use_preferences, use_store},
    text::t,
    widgets::{Header, Icon, icon, segments},
};

fn daily_status(progress: &Learning) -> String {
    let today = if progress.has_solved_daily { t!("daily-solved") } else { t!("daily-waiting") };
    match progress.streak {
        0 => today,
        days => format!("{today} · {}", t!("daily-streak", count = days)),
    }
}

fn page_card(page: Page, picture: Icon, about: String, is_primary: bool) -> Html {
    let name = <&str>::from(page);
    html! {
        <button id={name} class={classes!("card", is_primary.then_some("primary"))} onclick={opens(page)}>
            {icon(picture)}<span class="card-text"><b>{t!(name)}</b><small>{about}</small></span>
        </button>
    }
}

fn rule_sets(chosen: RuleSet) -> Html {
    let all = RuleSet::ALL.map(|rules| (rules, format!("rules-{}", rules.name())));
    segments(t!("setting-rules"), all, chosen, Callback::from(|rules| preferences().choose_rules(rules)))
}

/// On the main screen, with the streak, and a dot while the day's puzzle waits.
#[component]
pub fn LearnButton() -> Html {
    let progress = use_store(&learning().progress);
    html! {
        <button id="learn" class={classes!("action", (!progress.has_solved_daily).then_some("unsolved"))} onclick={opens(Page::Learn)}>
            {icon(Icon::TARGET)}
            <span>{t!("learn")}if progress.streak > 0 { <b class="streak" aria-hidden="true">{icon(Icon::FLAME)}{progress.streak}</b> }</span>
            <span class="spoken">{daily_status(&progress)}</span>
        </button>
    }
}

#[component]
pub fn Learn() -> Html {
    use_effect_with((), |()| learning().watch());
    let progress = use_store(&learning().progress);
    let rules = *use_preferences(|all| all.draft.settings.rules());
    let step = |level: Level| {
        let (class, portrait) = character(&progress, rules, level);
        html! { <button id={format!("level-{level}")} {class} onclick={sends(ladder_game(rules, level))}>{portrait}</button> }
    };
    let rating = match progress::rating_under(&progress, rules).and_then(|rating| rating.history.last()) {
        Some(rating) => t!("rating", rating = rating),
        None => t!("progress-about"),
    };
    let run = t!("run-about", best = progress.best_run);
    html! {
        <main class="page learn">
            <Header title={t!("learn")}/>
            <div class="content columns">
                <div class="stack">
                    {page_card(Page::Daily, Icon::CALENDAR, daily_status(&progress), !progress.has_solved_daily)}
                    {page_card(Page::Progress, Icon::CHART, rating, false)}
                    if progress.due > 0 { {page_card(Page::Due, Icon::HISTORY, t!("due-about", count = progress.due), false)} }
                    {rule_sets(rules)}
                    <div class="group">
                        {page_card(Page::Run, Icon::TARGET, run, false)}
                        {page_card(Page::Strategy, Icon::BULB, t!("strategy-about"), false)}
                        {page_card(Page::Analysis, Icon::GRID, t!("analysis-about"), false)}
                    </div>
                </div>
                <section>
                    <h2>{t!("ladder")}</h2>
                    <div class="characters">{for (1..=TOP_LEVEL).map(step)}</div>
                    <small class="muted caption">{t!("ladder-about")}</small>
                </section>
            </div>
        </main>
    }
}
