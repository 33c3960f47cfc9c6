//! Puzzles, lessons and the player's own mistakes, one after another.

use uttt_api::{GameView, LESSONS, SeatView, Topic};
use uttt_rules::{GameState, Owner};
use yew::prelude::*;

use super::learn;
use crate::{
    board::Board,
    client::{Client, Practice, ladder_game, use_client},
    game::{self, ConfirmMove, Overview},
    manager::GameManager,
    overlay::{self, Overlay},
    route::{Dialog, Page},
    store::{use_select, use_store},
    text::{t, words},
    trial::{Help, Stage, Trial},
    widgets::{Header, Icon, Mark, Sheet, button, icon_button},
    zoom,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
}

/// `None` for the mistakes of a replay, which has chosen them already.
fn topics(page: Page, client: &Client) -> Option<Vec<Topic>> {
    let rules = client.preferences.current.get().draft.settings.rules();
    match page {
        Page::Daily => Some(vec![Topic::Daily]),
        Page::Run => Some(vec![Topic::Run { rules }]),
        Page::Due => Some(vec![Topic::Due]),
        Page::Strategy => Some((0..LESSONS).map(|number| Topic::Lesson { rules, number }).collect()),
        _ => None,
    }
}

#[component]
pub fn Exercises(&Props { page }: &Props) -> Html {
    let client = use_client();
    // Before the first render, or that would show the last page's exercise.
    use_memo((), |()| {
        if let Some(topics) = topics(page, &client) {
            client.learning.begin(topics);
        }
    });
    let practice = use_store(&client.learning.practice);
    let content = match &*practice {
        Practice::Loading => {
            html! { <p class="content searching" role="status">{t!("exercise-loading")}</p> }
        }
        Practice::NoneLeft => ending(page, &client),
        Practice::Trying(trial) => {
            let settings = trial.exercise.settings;
            let shape = format!("{} {} {}", settings.size(), settings.depth(), settings.players());
            html! { <Exercise key={shape} {page} trial={trial.clone()}/> }
        }
    };
    let is_trying = matches!(*practice, Practice::Trying(_));
    html! {
        <main class="page how practice">
            <Header title={t!(page.into())}>
                if is_trying { {icon_button("rules-button", Icon::Help, client.shows(Dialog::Rules))} }
            </Header>
            <>{content}</>
        </main>
    }
}

fn ending(page: Page, client: &Client) -> Html {
    let (text, action) = if page == Page::Strategy {
        let rules = client.preferences.current.get().draft.settings.rules();
        let level = learn::next_level(&client.learning.progress.get(), rules);
        let onclick = client.requests(ladder_game(rules, level));
        let play = t!("play-level", name = words().level(level));
        (
            t!("strategy-done"),
            html! { <button id="play-level" class="button primary" {onclick}>{play}</button> },
        )
    } else {
        (
            t!("mistakes-done"),
            button("close", "primary", client.callback(|client, _| client.navigator.leave_page())),
        )
    };
    html! {
        <>
            <p id="how-summary" class="content" role="status">{text}</p>
            <footer>{action}</footer>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ExerciseProps {
    page: Page,
    trial: Trial,
}

#[component]
fn Exercise(&ExerciseProps { page, ref trial }: &ExerciseProps) -> Html {
    let client = use_client();
    let (state, settings) = (trial.position(), trial.exercise.settings);
    let manager = use_memo((), |()| {
        let seats =
            vec![SeatView { taken: true, mine: true, ..SeatView::default() }; settings.players().into()];
        let learning = client.learning.clone();
        GameManager::detached(state.clone(), seats, &client, move |_, click| learning.play(click))
    });
    let board = manager.clone();
    use_effect_with((state.clone(), drawn(trial, &state), trial.stage), move |(state, overlay, stage)| {
        board.show(state, |play| {
            (play.overlay, play.is_read_only) = (overlay.clone(), *stage != Stage::ToMove);
            play.has_just_ended = *stage == Stage::Solved;
        });
    });
    let is_choosing = *use_select(&manager.play, |play| play.selected.is_some());
    let spoken = match trial.rest().first().filter(|_| trial.help.is_some() && trial.stage == Stage::ToMove) {
        Some(&tile) => t!("said-hint", place = words().place(settings, tile)),
        None => words().last_click(&GameView { state: state.clone(), ..manager.play.get().game.clone() }),
    };
    let progress = use_store(&client.learning.progress);
    let count = match page {
        Page::Daily if progress.streak > 0 => Some(t!("daily-streak", count = progress.streak)),
        Page::Run => Some(t!("run-count", count = progress.run)),
        Page::Strategy => {
            Some(t!("lesson-number", number = usize::from(LESSONS) - client.learning.left(), count = LESSONS))
        }
        Page::Mistakes => Some(t!("mistakes-left", count = client.learning.left())),
        _ => None,
    };
    let about: Vec<String> = [Some(words().settings(settings)), count].into_iter().flatten().collect();
    let mood = match trial.stage {
        Stage::Wrong(_) => Some("wrong"),
        Stage::Replying | Stage::Solved => Some("right"),
        Stage::ToMove => None,
    };
    let seat = trial.start().turn();
    html! {
        <ContextProvider<GameManager> context={(*manager).clone()}>
            <small id="exercise-about" class="rule-sets muted">{about.join(" · ")}</small>
            <div class="content exercise" tabindex="0">
                <p id="lesson" class={mood} role="status">
                    <span class="spoken">{spoken}</span><Mark owner={Owner::Player(seat)}/>{task(trial, seat, &state)}
                </p>
                <Board/>
            </div>
            <footer class="buttons">
                if zoom::playable_level(settings) > 0 { <Overview/> }
                if is_choosing { <ConfirmMove/> } else { {controls(page, trial, &client)} }
            </footer>
            <Sheet dialog={Dialog::Rules} title={words().settings(settings)}>{game::rules(settings)}</Sheet>
        </ContextProvider<GameManager>>
    }
}

fn drawn(trial: &Trial, state: &GameState) -> Overlay {
    let mistake = trial.exercise.mistake.as_ref();
    let played = mistake.map(|mistake| mistake.played);
    match (trial.help, mistake) {
        _ if trial.stage != Stage::ToMove => Overlay::default(),
        (None, _) => Overlay { played, ..Overlay::default() },
        (Some(Help::Solution), Some(mistake)) => Overlay::of_mistake(state, mistake),
        (Some(Help::Solution), None) if trial.rest().len() > 1 => Overlay::of_line(state, trial.rest()),
        (Some(_), _) => Overlay { played, ringed: trial.rest().first().copied(), ..Overlay::default() },
    }
}

/// What to do, or how that went.
fn task(trial: &Trial, seat: u8, state: &GameState) -> String {
    let exercise = &trial.exercise;
    let name = words().player(seat, "");
    match (trial.stage, &exercise.lesson, &exercise.mistake) {
        (Stage::Solved, Some(lesson), _) => t!(&format!("strategy-{lesson}-right")),
        (Stage::Wrong(_), Some(lesson), _) => t!(&format!("strategy-{lesson}-wrong")),
        (Stage::Solved, _, Some(_)) => t!("mistake-right"),
        (Stage::Wrong(click), _, Some(mistake)) if click == mistake.played => t!("mistake-same"),
        (Stage::Wrong(_), _, Some(_)) => t!("mistake-wrong"),
        (Stage::Solved, ..) => t!("puzzle-solved"),
        (Stage::Wrong(_), ..) => t!("puzzle-wrong"),
        (Stage::Replying, ..) => t!("puzzle-right"),
        (Stage::ToMove, _, Some(mistake)) if trial.help == Some(Help::Solution) => {
            overlay::explanation(state, mistake)
        }
        (Stage::ToMove, ..) if trial.help == Some(Help::Solution) && trial.rest().len() > 1 => {
            t!("puzzle-solution")
        }
        (Stage::ToMove, ..) if trial.help.is_some() => t!("hint-shown"),
        (Stage::ToMove, Some(lesson), _) => t!(&format!("strategy-{lesson}")),
        (Stage::ToMove, _, Some(_)) => t!("mistake-task", name = name),
        (Stage::ToMove, ..) => t!("puzzle-task", name = name, moves = trial.rest().len().div_ceil(2)),
    }
}

/// Always two, so that the keyboard's focus stays where it is when they change.
fn controls(page: Page, trial: &Trial, client: &Client) -> Html {
    let takes = |help: Help| client.callback(move |client, _| client.learning.take(help));
    let again = client.callback(|client, _| client.learning.try_again());
    let next = if page == Page::Daily && client.learning.is_of_another_day() {
        button("daily-today", "primary", client.callback(|client, _| client.learning.begin([Topic::Daily])))
    } else if page == Page::Daily {
        button("more-puzzles", "primary", client.opens(Page::Run))
    } else {
        button("next", "primary", client.callback(|client, _| client.learning.next()))
    };
    let (first, second) = match trial.stage {
        Stage::ToMove if trial.is_done && trial.help.is_none() => {
            (button("solution", "", takes(Help::Solution)), next)
        }
        _ if trial.is_done => (button("retry", "", again), next),
        Stage::Wrong(_) => (button("solution", "", takes(Help::Solution)), button("retry", "primary", again)),
        _ => (button("solution", "", takes(Help::Solution)), button("hint", "", takes(Help::Hint))),
    };
    html! { <>{first}{second}</> }
}
