//! The words under the board.

use uttt_api::{GameView, Role};
use uttt_rules::Owner;

use crate::{
    board::{Mode, Play, zoom},
    text::{t, words},
};

#[derive(PartialEq)]
pub struct Lines {
    pub owner: Owner,
    pub mood: Option<&'static str>,
    pub headline: String,
    pub detail: String,
}

pub fn lines(play: &Play) -> Lines {
    let (game, table) = (&play.game, &play.game.table);
    let closed_offer = table.last_offer.map(|closed| words().closed_offer(table, closed));
    if let Some(outcome) = table.outcome {
        let cause = words().detail(game);
        let detail = match closed_offer {
            Some(news) => format!("{cause} · {news}"),
            None => cause,
        };
        let owner = outcome.loser.map_or(outcome.winner, Owner::Player);
        return Lines { owner, mood: Some("over"), headline: headline(game), detail };
    }
    let owner = Owner::Player(game.state.turn());
    let headline = if play.mode == Mode::Study { words().turn(game) } else { headline(game) };
    if play.is_paused() {
        let detail = if game.is_my_turn() { t!("clock-paused") } else { String::new() };
        return Lines { owner, mood: Some("news"), headline: t!("clock-paused-title"), detail };
    }
    let has_claim_failed = table.clocks.as_ref().is_some_and(|clocks| clocks.claim_failed);
    if let Some(detail) = closed_offer.or_else(|| has_claim_failed.then(|| t!("claim-failed"))) {
        return Lines { owner, mood: Some("news"), headline, detail };
    }
    if table.stopping.is_some_and(|stopping| stopping.end_failed) {
        return Lines { owner, mood: Some("news"), headline, detail: t!("end-failed") };
    }
    let is_free =
        game.state.moves() > 0 && game.state.is_free_move() && play.may_move() && play.mode != Mode::Study;
    Lines { owner, mood: is_free.then_some("free-move"), headline, detail: guidance(play) }
}

/// A friend who has given no name is not called by their mark.
fn headline(game: &GameView) -> String {
    let table = &game.table;
    let is_nameless_friend = |seat: u8| {
        let is_opponent = table.seats.len() == 2 && table.my_seat().is_some_and(|me| me != seat);
        table.network.is_some() && is_opponent && table.seats[usize::from(seat)].name.is_empty()
    };
    let usual = words().headline(game);
    match table.outcome {
        Some(outcome) if outcome.winner.player().is_some_and(is_nameless_friend) => t!("result-wins-friend"),
        None if usual == words().turn(game) && is_nameless_friend(game.state.turn()) => {
            if game.state.is_picking() { t!("status-picks-friend") } else { t!("status-moves-friend") }
        }
        _ => usual,
    }
}

/// What to make of the position, or where to play in it.
fn guidance(play: &Play) -> String {
    let game = &play.game;
    let settings = play.game.state.settings();
    if let Some(past) = &play.viewport.past {
        return t!("moves-past", number = past.moves(), count = game.state.moves());
    }
    let must_zoom = game.is_my_turn()
        && play.viewport.lingering.is_none()
        && !game.state.is_picking()
        && play.board_shown().level() < zoom::playable_level(settings);
    match play.hint.proof {
        Some(proof) if play.hint.tile.is_some() => {
            let is_lost = proof.winner.player().is_some_and(|winner| winner != game.state.turn());
            let advice = if is_lost { t!("hint-lost") } else { t!("hint-shown") };
            format!("{} · {advice}", words().proof(&game.table, proof))
        }
        Some(proof) => words().proof(&game.table, proof),
        None if play.mode == Mode::Study || play.role() == Some(Role::Spectator) => {
            t!("replay-move", number = game.state.moves() + 1)
        }
        None if play.hint.is_awaited => t!("hint-thinking"),
        None if play.hint.tile.is_some() => t!("hint-shown"),
        None if must_zoom => t!("zoom-hint"),
        None => words().detail(game),
    }
}

/// What a screen reader hears besides what is on screen.
pub fn spoken(play: &Play) -> String {
    if let Some(past) = &play.viewport.past {
        return words().last_click(&GameView { state: past.clone(), ..play.game.clone() });
    }
    let hint =
        play.hint.tile.map(|tile| t!("said-hint", place = words().place(play.game.state.settings(), tile)));
    hint.unwrap_or_else(|| words().last_click(&play.game))
}
