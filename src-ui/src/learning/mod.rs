//! Ways to get better: puzzles, the ladder, lessons and the analysis board.

use uttt_api::{Learning, Level, TOP_LEVEL};
use uttt_rules::RuleSet;
use yew::prelude::*;

use crate::{
    client::{Client, ladder_game, use_client, use_preferences},
    route::Page,
    store::use_store,
    text::{t, words},
    widgets::{Header, Icon, icon, segments},
};

fn daily_standing(progress: &Learning) -> String {
    let today = if progress.has_solved_daily { t!("daily-solved") } else { t!("daily-waiting") };
    match progress.streak {
        0 => today,
        days => format!("{today} · {}", t!("daily-streak", count = days)),
    }
}

/// The lowest level that has not been beaten, or else the top one.
pub fn next_level(progress: &Learning, rules: RuleSet) -> Level {
    let is_beaten =
        |level: &Level| progress.ladder.iter().any(|rung| (rung.rules, rung.level) == (rules, *level));
    (1..=TOP_LEVEL).find(|level| !is_beaten(level)).unwrap_or(TOP_LEVEL)
}

fn way(client: &Client, page: Page, picture: Icon, about: String, is_primary: bool) -> Html {
    let name = <&str>::from(page);
    html! {
        <button id={name} class={classes!("card", is_primary.then_some("primary"))} onclick={client.opens(page)}>
            {icon(picture)}<span class="card-text"><b>{t!(name)}</b><small>{about}</small></span>
        </button>
    }
}

/// On the main screen, with the streak, and a dot while the day's puzzle waits.
#[component]
pub fn Entrance() -> Html {
    let client = use_client();
    let progress = use_store(&client.learning.progress);
    html! {
        <button id="learn" class={classes!("entrance", (!progress.has_solved_daily).then_some("unsolved"))} onclick={client.opens(Page::Learn)}>
            {icon(Icon::Target)}{t!("learn")}
            if progress.streak > 0 { <b aria-hidden="true">{progress.streak}</b> }
            <span class="spoken">{daily_standing(&progress)}</span>
        </button>
    }
}

#[component]
pub fn Learn() -> Html {
    let client = use_client();
    use_effect_with(client.clone(), |client| client.learning.watch());
    let progress = use_store(&client.learning.progress);
    let rules = *use_preferences(|all| all.draft.settings.rules());
    let choose = client.callback(|client, rules| client.preferences.choose_rules(rules));
    let rule_sets = RuleSet::ALL.map(|rules| (rules, format!("rules-{}", rules.name())));
    let step = |level: Level| {
        let rung = progress.ladder.iter().find(|rung| (rung.rules, rung.level) == (rules, level));
        let (picture, class, standing) = match rung {
            Some(rung) if rung.has_star => (Icon::Star, "starred", t!("ladder-starred")),
            Some(_) => (Icon::Tick, "beaten", t!("ladder-beaten")),
            None if level == next_level(&progress, rules) => (Icon::Resume, "next", t!("ladder-next")),
            None => (Icon::Star, "ahead", t!("ladder-level", level = level)),
        };
        html! {
            <li>
                <button id={format!("level-{level}")} class={classes!("card", class)} onclick={client.requests(ladder_game(rules, level))}>
                    {icon(picture)}<span class="card-text"><b>{words().level(level)}</b><small>{standing}</small></span>
                </button>
            </li>
        }
    };
    let run = t!("run-about", moves = progress.win_in, best = progress.best_run);
    html! {
        <main class="page learn">
            <Header title={t!("learn")}/>
            <div class="content">
                <div class="stack">
                    {way(&client, Page::Daily, Icon::Calendar, daily_standing(&progress), !progress.has_solved_daily)}
                    if progress.due > 0 { {way(&client, Page::Due, Icon::History, t!("due-about", count = progress.due), false)} }
                </div>
                {segments(t!("setting-rules"), rule_sets, rules, choose)}
                <div class="stack">
                    {way(&client, Page::Run, Icon::Target, run, false)}
                    {way(&client, Page::Strategy, Icon::Bulb, t!("strategy-about"), false)}
                    {way(&client, Page::Analysis, Icon::Grid, t!("analysis-about"), false)}
                </div>
                <section>
                    <h2>{t!("ladder")}</h2>
                    <ul class="ladder">{for (1..=TOP_LEVEL).map(step)}</ul>
                    <small class="muted caption">{t!("ladder-about")}</small>
                </section>
            </div>
        </main>
    }
}
