//! The words under the board.

use uttt_api::{Action, Delivery, GameView, Role};
use uttt_rules::Owner;

use super::delivery;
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
    /// Follows the detail.
    pub delivery: Option<Delivery>,
}

/// What will be said once the pending click is confirmed, if it passes the turn.
pub fn lines_ahead(play: &Play) -> Option<Lines> {
    let tile = play.pending_click()?;
    let mut game = play.game.clone();
    game.state.click(tile).ok()?;
    game.table.pending = None;
    let passes_turn = game.state.winner().is_none() && !game.is_my_turn();
    passes_turn.then(|| lines(&Play::new(game, play.received_at)))
}

/// By post, a guest's last act stays pending for as long as the host is away.
fn lines_by_post(play: &Play) -> Option<Lines> {
    let table = &play.game.table;
    let post = delivery::post(play)?;
    let pending = table.pending?;
    if !table.has_started() {
        return None;
    }
    if let Some(ahead) = lines_ahead(play) {
        return Some(ahead);
    }
    let (owner, headline) = match table.outcome {
        Some(outcome) => (outcome.winner, words().headline(&play.game)),
        None => {
            let host = play.host_seat();
            (Owner::Player(host), t!("games-waiting-for", name = words().seat(table, host)))
        }
    };
    let detail = if matches!(pending, Action::Click { .. }) { String::new() } else { words().unsent(table) };
    Some(Lines { owner, mood: Some("news"), headline, detail, delivery: Some(post.delivery) })
}

pub fn lines(play: &Play) -> Lines {
    let (game, table) = (&play.game, &play.game.table);
    let saved = delivery::awaited_seat(play).map(|seat| t!("status-saved", name = words().seat(table, seat)));
    let closed_offer = table.last_offer.map(|closed| words().closed_offer(table, closed));
    let delivery = delivery::latest(play);
    if let Some(lines) = lines_by_post(play) {
        return lines;
    }
    if let Some(outcome) = table.outcome {
        let cause = words().detail(game);
        let detail = match saved.or(closed_offer) {
            Some(news) => format!("{cause} · {news}"),
            None => cause,
        };
        return Lines {
            owner: outcome.winner,
            mood: Some("over"),
            headline: words().headline(game),
            detail,
            delivery,
        };
    }
    if let Some(headline) = saved {
        let owner = Owner::Player(table.my_seat().unwrap_or_default());
        return Lines { owner, mood: Some("news unsent"), headline, detail: words().unsent(table), delivery };
    }
    let owner = Owner::Player(game.state.turn());
    let headline = if play.mode == Mode::Study { words().turn(game) } else { words().headline(game) };
    if play.is_paused() {
        let detail = if game.is_my_turn() { t!("clock-paused") } else { String::new() };
        return Lines { owner, mood: Some("news"), headline: t!("clock-paused-title"), detail, delivery };
    }
    if let Some(detail) = closed_offer {
        return Lines { owner, mood: Some("news"), headline, detail, delivery };
    }
    if delivery.is_some() {
        return Lines { owner, mood: Some("news"), headline, detail: String::new(), delivery };
    }
    let is_free =
        game.state.moves() > 0 && game.state.is_free_move() && play.may_move() && play.mode != Mode::Study;
    Lines { owner, mood: is_free.then_some("free-move"), headline, detail: guidance(play), delivery }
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
