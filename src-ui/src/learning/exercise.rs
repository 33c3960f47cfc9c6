//! Puzzles, lessons and the player's own mistakes, one after another.

use uttt_api::{GameView, LESSONS, SeatView, Theme, Topic};
use uttt_rules::{GameState, Owner, TileId};
use yew::prelude::*;

use super::{
    attempt::{Attempt, Help, Stage},
    ladder::{ladder_game, next_level},
    state::{Practice, learning},
};
use crate::{
    board::{
        Board, GameManager, Mode,
        overlay::{self, Overlay},
        position, zoom,
    },
    client::{Dialog, Page, navigator, opens, preferences, sends, shows, use_address, use_select, use_store},
    game::{self, ConfirmMove, Overview},
    text::{t, words},
    widgets::{Header, Icon, Sheet, button, icon_button, mark},
};

const PUZZLES_TO_PRACTISE: usize = 5;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub page: Page,
}

pub fn topics(page: Page) -> Vec<Topic> {
    let rules = preferences().current.get().draft.settings.rules();
    let address = navigator().address();
    match page {
        Page::Daily => vec![Topic::Daily],
        Page::Run => vec![Topic::Run { rules }],
        Page::Practice => {
            vec![
                Topic::Theme { rules, theme: address.part(0).parse().unwrap_or(Theme::Win) };
                PUZZLES_TO_PRACTISE
            ]
        }
        Page::Due => vec![Topic::Due],
        Page::Strategy => {
            let first = address.part(0).parse().map_or(0, |number: u8| number.saturating_sub(1));
            (first..LESSONS).map(|number| Topic::Lesson { rules, number }).collect()
        }
        _ => {
            let moves = address.part(1).split('.').filter_map(|moves| moves.parse().ok());
            moves.map(|moves| Topic::Mistake { game: address.part(0).to_owned(), moves }).collect()
        }
    }
}

#[component]
pub fn Exercises(&Props { page }: &Props) -> Html {
    let practice = use_store(&learning().practice);
    use_address(Page::Strategy, usize::from(LESSONS).saturating_sub(learning().left()).to_string());
    let mistakes: Vec<String> = learning().mistakes_left().iter().map(u32::to_string).collect();
    use_address(Page::Mistakes, format!("{}/{}", navigator().address().part(0), mistakes.join(".")));
    let content = match &*practice {
        Practice::Loading => {
            html! { <p class="content searching" role="status">{t!("exercise-loading")}</p> }
        }
        Practice::NoneLeft => ending(page),
        Practice::Trying(attempt) => {
            let settings = attempt.exercise.settings;
            let shape = format!("{} {} {}", settings.size(), settings.depth(), settings.players());
            html! { <Exercise key={shape} {page} attempt={attempt.clone()}/> }
        }
    };
    let is_trying = matches!(*practice, Practice::Trying(_));
    html! {
        <main class="page how practice">
            <Header title={t!(page.into())}>
                if is_trying { {icon_button("rules-button", Icon::HELP, shows(Dialog::Rules))} }
            </Header>
            <>{content}</>
        </main>
    }
}

fn ending(page: Page) -> Html {
    let (text, action) = if page == Page::Strategy {
        let rules = preferences().current.get().draft.settings.rules();
        let level = next_level(&learning().progress.get(), rules);
        let onclick = sends(ladder_game(rules, level));
        let play = t!("play-level", name = words().character(level));
        (
            t!("strategy-done"),
            html! { <button id="play-level" class="button primary" {onclick}>{play}</button> },
        )
    } else {
        let text = if page == Page::Practice { t!("practice-done") } else { t!("mistakes-done") };
        (text, button("close", "primary", Callback::from(|_| navigator().leave_page())))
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
    attempt: Attempt,
}

#[component]
fn Exercise(&ExerciseProps { page, ref attempt }: &ExerciseProps) -> Html {
    let state = attempt.position();
    let settings = attempt.exercise.settings;
    let manager = use_memo((), |()| {
        let seats =
            vec![SeatView { taken: true, mine: true, ..SeatView::default() }; settings.players().into()];
        GameManager::detached(state.clone(), seats, |_, click| learning().play(click))
    });
    let board = manager.clone();
    use_effect_with(
        (state.clone(), overlay_of(attempt, &state), attempt.stage),
        move |(state, overlay, stage)| {
            board.show(state, |play| {
                play.overlay = overlay.clone();
                play.mode = if *stage == Stage::ToMove { Mode::Playing } else { Mode::ReadOnly };
                play.ending.is_new = *stage == Stage::Solved;
            });
        },
    );
    let is_choosing = *use_select(&manager.play, |play| play.input.selected.is_some());
    let is_helped = attempt.help.is_some() && attempt.stage == Stage::ToMove;
    let spoken = match attempt.rest().first() {
        Some(&tile) if is_helped => t!("said-hint", place = words().place(settings, tile)),
        _ => words().last_click(&GameView { state: state.clone(), ..manager.play.get().game.clone() }),
    };
    let progress = use_store(&learning().progress);
    let count = match page {
        Page::Daily if progress.streak > 0 => Some(t!("daily-streak", count = progress.streak)),
        Page::Run => Some(t!("run-count", count = progress.run)),
        Page::Strategy => {
            Some(t!("lesson-number", number = usize::from(LESSONS) - learning().left(), count = LESSONS))
        }
        Page::Mistakes | Page::Practice => Some(t!("mistakes-left", count = learning().left())),
        _ => None,
    };
    let rating =
        progress.puzzle_rating.filter(|_| page == Page::Run).map(|rating| t!("rating", rating = rating));
    let about: Vec<String> =
        [Some(words().settings(settings)), count, rating].into_iter().flatten().collect();
    let mood = match attempt.stage {
        Stage::Wrong(_) => Some("wrong"),
        Stage::Replying | Stage::Solved => Some("right"),
        Stage::ToMove | Stage::Judging(_) => None,
    };
    let seat = attempt.start().turn();
    let refuted = match attempt.stage {
        Stage::Wrong(click) if attempt.refuted > 0 && attempt.exercise.lesson.is_none() => {
            Some(refutation_text(attempt, click))
        }
        _ => None,
    };
    html! {
        <ContextProvider<GameManager> context={(*manager).clone()}>
            <small id="exercise-about" class="rule-sets muted">{about.join(" · ")}</small>
            <div class="content exercise" tabindex="0">
                <p id="lesson" class={mood} role="status">
                    <span class="spoken">{spoken}</span>{mark(Owner::Player(seat))}{task(attempt, seat, &state)}
                    if let Some(text) = refuted { {" "}<span id="refuted">{text}</span> }
                    if let Some(text) = point_of(attempt) { {" "}{text} }
                </p>
                <Board/>
            </div>
            <footer class="buttons">
                if zoom::playable_level(settings) > 0 { <Overview/> }
                if is_choosing { <ConfirmMove/> } else { {controls(page, attempt)} }
            </footer>
            <Sheet dialog={Dialog::Rules} title={words().settings(settings)}>{game::rules(settings)}</Sheet>
        </ContextProvider<GameManager>>
    }
}

fn overlay_of(attempt: &Attempt, state: &GameState) -> Overlay {
    let mistake = attempt.exercise.mistake.as_ref();
    let played = mistake.map(|mistake| mistake.played);
    if let Stage::Wrong(click) = attempt.stage {
        return refutation(attempt, click);
    }
    match (attempt.help, mistake) {
        _ if attempt.stage != Stage::ToMove => Overlay::default(),
        (None, _) => Overlay { played, ..Overlay::default() },
        (Some(Help::Solution), Some(mistake)) => Overlay::of_mistake(state, mistake),
        (Some(Help::Solution), None) if attempt.rest().len() > 1 => Overlay::of_line(state, attempt.rest()),
        (Some(_), _) => Overlay { played, ringed: attempt.rest().first().copied(), ..Overlay::default() },
    }
}

/// A wrong click, and those that have followed it.
fn refutation(attempt: &Attempt, wrong: TileId) -> Overlay {
    let line = [&[wrong], &attempt.judgement.refutation[..attempt.refuted]].concat();
    Overlay::of_reason(&before_answer(attempt), wrong, &line, attempt.judgement.board)
}

fn refutation_text(attempt: &Attempt, wrong: TileId) -> String {
    let line = [&[wrong], &attempt.judgement.refutation[..]].concat();
    match attempt.judgement.reason {
        Some(reason) => overlay::reason_text(&before_answer(attempt), reason, wrong, &line),
        None => t!("refuted"),
    }
}

fn before_answer(attempt: &Attempt) -> GameState {
    position(attempt.exercise.settings, &[&attempt.exercise.clicks[..], &attempt.made].concat())
}

/// Why the answer to a puzzle of one move is right.
fn point_of(attempt: &Attempt) -> Option<String> {
    let theme = attempt.exercise.theme.filter(|theme| *theme != Theme::Win)?;
    let is_shown = match attempt.stage {
        Stage::Solved => attempt.exercise.lines.contains(&attempt.made),
        Stage::ToMove => attempt.help == Some(Help::Solution),
        _ => false,
    };
    is_shown.then(|| t!(&format!("answer-{}", <&str>::from(theme))))
}

/// What to do, or how that went.
fn task(attempt: &Attempt, seat: u8, state: &GameState) -> String {
    let exercise = &attempt.exercise;
    let name = words().player(seat, "");
    match (attempt.stage, &exercise.lesson, &exercise.mistake) {
        (Stage::Solved, Some(lesson), _) => t!(&format!("strategy-{lesson}-right")),
        (Stage::Wrong(_), Some(lesson), _) => t!(&format!("strategy-{lesson}-wrong")),
        (Stage::Solved, _, Some(mistake)) if mistake.better.starts_with(&attempt.made) => t!("mistake-best"),
        (Stage::Solved, _, Some(_)) => t!("mistake-right"),
        (Stage::Wrong(click), _, Some(mistake)) if click == mistake.played => t!("mistake-same"),
        (Stage::Wrong(_), _, Some(_)) => t!("mistake-wrong"),
        (Stage::Judging(_), ..) => t!("answer-judging"),
        (Stage::Solved, ..) => t!("puzzle-solved"),
        (Stage::Wrong(_), ..) if exercise.win_in.is_none() => t!("mistake-wrong"),
        (Stage::Wrong(_), ..) => t!("puzzle-wrong"),
        (Stage::Replying, ..) => t!("puzzle-right"),
        (Stage::ToMove, _, Some(mistake)) if attempt.help == Some(Help::Solution) => {
            format!("{} {}", t!("mistake-solution"), overlay::explanation(state, mistake))
        }
        (Stage::ToMove, ..) if attempt.help == Some(Help::Solution) && attempt.rest().len() > 1 => {
            t!("puzzle-solution")
        }
        (Stage::ToMove, ..) if attempt.help == Some(Help::Solution) => t!("solution-shown"),
        (Stage::ToMove, ..) if attempt.help.is_some() => t!("hint-shown"),
        (Stage::ToMove, Some(lesson), _) => t!(&format!("strategy-{lesson}")),
        (Stage::ToMove, _, Some(_)) => t!("mistake-task", name = name),
        (Stage::ToMove, ..) => match exercise.theme {
            Some(Theme::Win) | None => {
                t!("puzzle-task", name = name, moves = attempt.rest().len().div_ceil(2))
            }
            Some(theme) => t!(&format!("task-{}", <&str>::from(theme)), name = name),
        },
    }
}

/// Always two, so that the keyboard's focus stays where it is when they change.
fn controls(page: Page, attempt: &Attempt) -> Html {
    let takes = |help: Help| Callback::from(move |_| learning().take(help));
    let again = Callback::from(|_| learning().try_again());
    let next = if page == Page::Daily && learning().is_of_another_day() {
        button("daily-today", "primary", Callback::from(|_| learning().begin([Topic::Daily])))
    } else if page == Page::Daily {
        button("more-puzzles", "primary", opens(Page::Run))
    } else {
        button("next", "primary", Callback::from(|_| learning().next()))
    };
    let (first, second) = match attempt.stage {
        Stage::ToMove if attempt.is_done && attempt.help.is_none() => {
            (button("solution", "", takes(Help::Solution)), next)
        }
        _ if attempt.is_done => (button("retry", "", again), next),
        Stage::Wrong(_) => (button("solution", "", takes(Help::Solution)), button("retry", "primary", again)),
        _ => (button("solution", "", takes(Help::Solution)), button("hint", "", takes(Help::Hint))),
    };
    html! { <>{first}{second}</> }
}
