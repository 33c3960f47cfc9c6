//! What the coach has to say of a game, and of one mistake.

use uttt_api::{Coaching, GameSummary, Grade, Mistake};
use uttt_rules::{GameState, Owner};
use yew::prelude::*;

use crate::{
    board::{
        coordinates,
        overlay::{explanation, grade_name, sign},
    },
    client::{Dialog, Page, navigator, shows},
    library::summary,
    text::t,
    widgets::{mark, owner_class},
};

/// `state` is the position before it.
pub fn comment(game: &GameSummary, state: &GameState, mistake: &Mistake) -> Html {
    // The reasons speak of "the opponent", which must not be taken for the player's own.
    let caption = if game.my_seat == Some(mistake.seat) { "mistake-caption" } else { "mistake-caption-by" };
    let caption = t!(
        caption,
        grade = grade_name(mistake.grade),
        name = summary::name(game, mistake.seat),
        number = mistake.moves + 1,
        place = coordinates::name(mistake.played, state.settings())
    );
    html! {
        <p id="comment" class={classes!("comment", owner_class(Owner::Player(mistake.seat)))}>
            <b>{caption}</b>
            {" "}{explanation(state, mistake)}
        </p>
    }
}

fn figure(accuracy: Option<u8>) -> String {
    accuracy.map_or("–".into(), |accuracy| t!("percent", number = accuracy))
}

pub fn accuracies(coaching: &Coaching) -> Html {
    html! {
        <button id="accuracies" class="button accuracies" onclick={shows(Dialog::Coach)}>
            <small>{t!("accuracy")}</small>
            for (accuracy, seat) in coaching.accuracy.iter().zip(0..) {
                <span>{mark(Owner::Player(seat))}<span class="spoken">{t!(&format!("mark-{seat}"))}</span>{figure(*accuracy)}</span>
            }
        </button>
    }
}

/// Each player's accuracy and mistakes, this device's own first. `go` shows a position.
pub fn report(game: &GameSummary, coaching: &Coaching, go: &Callback<usize>) -> Html {
    let player = |seat: u8| {
        let own: Vec<&Mistake> = coaching.mistakes.iter().filter(|mistake| mistake.seat == seat).collect();
        let count = |grade: Grade| {
            let count = own.iter().filter(|mistake| mistake.grade == grade).count();
            let counted = t!(&format!("grades-{}", <&str>::from(grade)), count = count);
            // The sign makes this line a key to the moves below it.
            (count > 0).then(|| format!("{counted} ({})", sign(grade)))
        };
        let counts: Vec<String> =
            [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy].into_iter().filter_map(count).collect();
        let point = |mistake: &&Mistake| {
            let go = go.clone();
            let at = mistake.moves as usize;
            let onclick = Callback::from(move |_| {
                navigator().show_dialog(None);
                go.emit(at);
            });
            html! {
                <button class="point" {onclick}>
                    {t!("replay-move", number = at + 1)}{" "}<b class="sign" role="img" aria-label={grade_name(mistake.grade)}>{sign(mistake.grade)}</b>
                </button>
            }
        };
        let moves: Vec<String> = own.iter().map(|mistake| mistake.moves.to_string()).collect();
        let detail = format!("{}/{}", game.id, moves.join("."));
        let learn = Callback::from(move |_| navigator().open_at(Page::Mistakes, &detail));
        let is_learner = game.my_seat.is_none_or(|me| me == seat);
        html! {
            <section class="report">
                <h3>
                    {mark(Owner::Player(seat))}<bdi>{if game.my_seat == Some(seat) { t!("you") } else { summary::name(game, seat) }}</bdi>
                    <small>{t!("accuracy")}</small>{figure(coaching.accuracy[usize::from(seat)])}
                </h3>
                <p class="muted">{if own.is_empty() { t!("grades-none") } else { counts.join(" · ") }}</p>
                if !own.is_empty() { <div class="points">{for own.iter().map(point)}</div> }
                if !own.is_empty() && is_learner {
                    <button id={format!("learn-{seat}")} class="button primary" onclick={learn}>{t!("mistakes-learn")}</button>
                }
            </section>
        }
    };
    let players = coaching.accuracy.len() as u8;
    let me = game.my_seat.unwrap_or_default();
    html! { {for (0..players).map(|place| player((me + place) % players))} }
}
