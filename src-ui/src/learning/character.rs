//! One of the computer's six characters, with how the player stands against it on the ladder.

use uttt_api::{Learning, Level};
use uttt_rules::RuleSet;
use yew::prelude::*;

use super::ladder::next_level;
use crate::{
    text::{t, words},
    widgets::{Icon, face, icon},
};

/// The class and the contents of its button.
pub fn character(progress: &Learning, rules: RuleSet, level: Level) -> (Classes, Html) {
    let rung = progress.ladder.iter().find(|rung| (rung.rules, rung.level) == (rules, level));
    let (class, badge) = match rung {
        Some(rung) if rung.has_star => ("starred", Some((Icon::STAR, t!("ladder-star")))),
        Some(_) => ("beaten", Some((Icon::TICK, t!("ladder-beaten")))),
        None if level == next_level(progress, rules) => ("next", Some((Icon::RESUME, t!("ladder-next")))),
        None => ("ahead", None),
    };
    let portrait = html! {
        <>
            {face(level)}
            <b>{words().character(level)}</b>
            <small>{words().level(level)}</small>
            if let Some((picture, standing)) = badge {
                <span class="standing" role="img" title={standing.clone()} aria-label={standing}>{icon(picture)}</span>
            }
        </>
    };
    (classes!("character", class), portrait)
}
