//! Stepping through a saved game, with the engine's review of it.

use std::{fmt::Write, rc::Rc};

use uttt_api::{Level, Request};
use uttt_rules::Owner;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{seats::USUAL_LEVEL, share};
use crate::{
    client::{Replay, Review, use_client},
    clocks::Clocks,
    game::{GameLayout, Moves, steps},
    manager::GameManager,
    play::position,
    store::use_store,
    summary,
    text::t,
    widgets::{Icon, action, button, owner_class},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub replay: Rc<Replay>,
}

/// Who plays on: the same as before, but that the computer stands in for people on other phones.
fn computers(replay: &Replay) -> Vec<Option<Level>> {
    let game = &replay.game;
    match game.my_seat {
        Some(me) if game.network => {
            (0..game.state.settings().players()).map(|seat| (seat != me).then_some(USUAL_LEVEL)).collect()
        }
        _ => game.computers.clone(),
    }
}

#[component]
pub fn ReplayPage(Props { replay }: &Props) -> Html {
    let client = use_client();
    let (game, last) = (&replay.game, replay.clicks.len() as u32);
    let manager = use_memo((), |()| {
        let (preferences, notices) = (client.preferences.clone(), client.notices.clone());
        let manager = GameManager::detached(game.state.clone(), summary::seats(game), preferences, notices);
        manager.play.update(|play| (play.is_read_only, play.game.clicks) = (true, replay.clicks.clone()));
        manager
    });
    let at = use_state_eq(|| last);
    let review = use_store(&client.replays.review);
    let is_turning_point = review.turning_points.as_ref().is_some_and(|points| points.contains(&at));
    let verdict = review.verdicts.get(&at).cloned();

    let (shown, board) = (replay.clone(), manager.clone());
    use_effect_with((*at, verdict, is_turning_point), move |(at, verdict, is_turning_point)| {
        board.jump_to(position(shown.game.state.settings(), &shown.clicks[..*at as usize]), |play| {
            play.game.table.outcome = if *at == last { shown.game.outcome } else { None };
            play.proof = verdict.as_ref().and_then(|verdict| verdict.proof);
            if *is_turning_point {
                play.hint = verdict.as_ref().and_then(|verdict| verdict.best);
                play.selected = shown.clicks.get(*at as usize).copied();
            }
        });
    });

    let board = manager.clone();
    let clocks = use_store(&client.replays.clocks);
    use_effect_with(clocks, move |clocks| {
        // Only the last times are known, and they would be wrong for every other move.
        let clocks = (**clocks).clone().map(|mut clocks| {
            clocks.left_ms.clear();
            Clocks::new(clocks)
        });
        board.play.update(|play| play.clocks = clocks);
    });

    let setter = at.setter();
    let go = Callback::from(move |moves: u32| setter.set(moves.min(last)));
    let step = |moves: u32| go.reform(move |_| moves);
    let oninput = go.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as u32
    });
    let id = game.id.clone();
    let start = client.callback(move |client, _| client.replays.start_review(id.clone()));
    let cancel = client.callback(|client, _| client.replays.stop_review());
    let prompt = html! {
        <div class="replay-controls">
            <div class="scrubber">
                <div class="track">
                    {graph(&review, last, game.state.settings().players())}
                    <input id="replay-slider" type="range" min="0" max={last.to_string()} value={at.to_string()} {oninput} aria-label={t!("replay-slider")}/>
                </div>
            </div>
            <div id="review-state" class="review-state" role="status">
                if review.is_running {
                    <progress max={(last + 1).to_string()} value={review.verdicts.len().to_string()} aria-label={t!("review-running")}/>
                    {button("cancel", "quiet", cancel)}
                } else if let Some(points) = &review.turning_points {
                    <small>{if is_turning_point { t!("review-better") } else { t!("review-points", count = points.len()) }}</small>
                    for &moves in points {
                        <button class="point" aria-current={(moves == *at).then_some("true")} onclick={step(moves)}
                            aria-label={t!("replay-move", number = moves + 1)}>{moves + 1}</button>
                    }
                }
            </div>
        </div>
    };
    let play_on = Request::PlayFrom { game: game.id.clone(), moves: *at, computers: computers(replay) };
    let open = client.requests(Request::Open { game: game.id.clone() });
    html! {
        <ContextProvider<GameManager> context={(*manager).clone()}>
            <GameLayout class="replay" {prompt} moves={html! { <Moves steps={steps(&game.state, &replay.clicks)} at={*at} ongo={go.clone()}/> }}>
                {action("review", Icon::Chart, start, !review.is_running && review.turning_points.is_none())}
                {action("play-from-here", Icon::Redo, client.requests(play_on), *at < last || game.state.winner().is_none())}
                {share::button(&client, game.id.clone(), game.state.settings(), true)}
                if game.outcome.is_some() {
                    {action("show-result", Icon::Flag, open, true)}
                } else if game.unfinished {
                    {action("replay-continue", Icon::Next, open, true)}
                }
            </GameLayout>
            {share::sheet(&client, game.id.clone())}
        </ContextProvider<GameManager>>
    }
}

/// The players' chances through the game as bands, the first seat's at the bottom.
fn graph(review: &Review, last: u32, players: u8) -> Html {
    let Some((first, _)) = review.verdicts.first_key_value() else { return Html::default() };
    let band = |seat: u8| {
        let mut d = format!("M{first} 1000");
        for (moves, verdict) in &review.verdicts {
            let up_to_seat: u32 =
                verdict.chances.iter().take(usize::from(seat) + 1).copied().map(u32::from).sum();
            write!(d, "L{moves} {}", 1000_u32.saturating_sub(up_to_seat)).ok();
        }
        html! { <path class={owner_class(Owner::Player(seat))} d={d + "V1000z"}/> }
    };
    let marks: String =
        review.turning_points.iter().flatten().map(|moves| format!("M{moves} 0V1000")).collect();
    html! {
        <svg id="graph" class="graph" viewBox={format!("0 0 {} 1000", last.max(1))} preserveAspectRatio="none" role="img" aria-label={t!("review-graph")}>
            {for (0..players).rev().map(band)}
            <path class="marks" d={marks}/>
        </svg>
    }
}
