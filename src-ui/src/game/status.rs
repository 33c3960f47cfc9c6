use uttt_rules::Owner;
use yew::prelude::*;

use crate::{
    board::zoom,
    manager::{Play, use_manager, use_play},
    text::{t, words},
    widgets::{Mark, button, owner_class},
};

fn detail(play: &Play) -> String {
    let (game, settings) = (&play.game, play.game.state.settings());
    let must_zoom = game.is_my_turn()
        && !game.state.is_picking()
        && zoom::board_shown(play).level() < zoom::playable_level(settings);
    match play.proof.filter(|_| game.table.outcome.is_none()) {
        Some(proof) => words().proof(&game.table, proof),
        None if play.is_read_only && game.table.outcome.is_none() => {
            t!("replay-move", number = game.state.moves() + 1)
        }
        None if play.awaits_hint => t!("hint-thinking"),
        None if play.hint.is_some() => t!("hint-shown"),
        None if must_zoom => t!("zoom-hint"),
        None => words().detail(game),
    }
}

/// What a screen reader hears besides what is on screen.
fn spoken(play: &Play) -> String {
    let hint = play.hint.map(|tile| t!("said-hint", place = words().place(play.game.state.settings(), tile)));
    hint.unwrap_or_else(|| words().last_click(&play.game))
}

/// Whose turn it is and where, or how the game ended.
#[component]
pub fn Status() -> Html {
    let manager = use_manager();
    let status = use_play(|play| {
        let game = &play.game;
        let owner = game.table.outcome.map_or(Owner::Player(game.state.turn()), |outcome| outcome.winner);
        let is_free = game.state.moves() > 0 && game.state.is_free_move() && !play.is_read_only;
        let mood = if game.table.outcome.is_some() { Some("over") } else { is_free.then_some("free-move") };
        (owner, mood, [words().headline(game), detail(play), spoken(play), game.table.hash.clone()])
    });
    let selected = *use_play(|play| play.selected.filter(|_| !play.is_read_only));
    let (owner, mood, [headline, detail, spoken, hash]) = &*status;
    html! {
        <>
            <div id="status" class={classes!("status", owner_class(*owner), *mood)} role="status" data-hash={hash.clone()}>
                <span class="spoken">{spoken}</span>
                <h2><Mark owner={*owner}/><span>{headline}</span></h2>
                <p>{detail}</p>
            </div>
            if let Some(tile) = selected {
                {button("confirm-move", "primary", Callback::from(move |event| manager.tap(tile, &event)))}
            }
        </>
    }
}
