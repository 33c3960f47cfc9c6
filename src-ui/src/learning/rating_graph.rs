//! The rating after each game, against lines for the computer's characters.

use uttt_api::{Rating, level_ratings};
use yew::prelude::*;

use crate::text::{t, words};

const WIDTH: i32 = 300;
const HEIGHT: i32 = 120;
/// Room for the names on the left, and for the last dot on the right.
const LEFT: i32 = 76;
const EDGE: i32 = 8;
/// Above and below the curve, and the character who is nearest to it.
const HEADROOM: i32 = 60;

pub fn rating_graph(rating: &Rating) -> Html {
    let history: Vec<i32> = rating.history.iter().copied().map(i32::from).collect();
    let (Some(&first), Some(&last)) = (history.first(), history.last()) else { return Html::default() };
    let nearest =
        level_ratings(rating.rules).map(i32::from).into_iter().min_by_key(|level| level.abs_diff(last));
    let shown = || history.iter().copied().chain(nearest);
    let (bottom, top) = (shown().fold(last, i32::min) - HEADROOM, shown().fold(last, i32::max) + HEADROOM);
    let y = |value: i32| EDGE + (top - value) * (HEIGHT - 2 * EDGE) / (top - bottom);
    let steps = history.len() as i32 - 1;
    let x = |game: i32| WIDTH - EDGE - (steps - game) * (WIDTH - EDGE - LEFT) / steps.max(1);
    let points: Vec<String> =
        (0..).zip(&history).map(|(game, &value)| format!("{},{}", x(game), y(value))).collect();
    let levels = (1..).zip(level_ratings(rating.rules).map(i32::from));
    let label = t!("progress-graph", first = first, last = last);
    html! {
        <svg id="rating-graph" class="rating-graph" viewBox={format!("0 0 {WIDTH} {HEIGHT}")} role="img" aria-label={label}>
            for (level, value) in levels.filter(|(_, value)| (bottom..=top).contains(value)) {
                <g>
                    <path d={format!("M{LEFT} {}H{WIDTH}", y(value))}/>
                    <text y={(y(value) + 4).to_string()}>{format!("{} {value}", words().character(level))}</text>
                </g>
            }
            <polyline points={points.join(" ")}/>
            <circle cx={x(steps).to_string()} cy={y(last).to_string()} r="4"/>
        </svg>
    }
}
