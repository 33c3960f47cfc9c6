use uttt_api::{Action, Delivery, GameView, Role};
use uttt_rules::Owner;
use yew::prelude::*;

use crate::{
    manager::{use_manager, use_play},
    play::Play,
    text::{t, words},
    widgets::{Mark, button, delivery_note, owner_class, use_overdue},
    zoom,
};

/// A host that is there confirms a move within this, too soon for a sentence about it to be read.
const CONFIRMED_WITHIN_MS: u32 = 700;

#[derive(PartialEq)]
struct Lines {
    owner: Owner,
    mood: Option<&'static str>,
    headline: String,
    detail: String,
    /// Follows the detail.
    delivery: Option<Delivery>,
}

/// What will be said once the pending click is confirmed, if it passes the turn.
fn lines_ahead(play: &Play) -> Option<Lines> {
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
    let (post, pending) = play.post().zip(table.pending).filter(|_| table.has_started())?;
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

fn lines(play: &Play) -> Lines {
    let (game, table) = (&play.game, &play.game.table);
    let saved = play.awaited_seat().map(|seat| t!("status-saved", name = words().seat(table, seat)));
    let closed_offer = table.last_offer.map(|closed| words().closed_offer(table, closed));
    let delivery = play.delivery();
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
    let headline = if play.is_study { words().turn(game) } else { words().headline(game) };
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
    let is_free = game.state.moves() > 0 && game.state.is_free_move() && play.may_move() && !play.is_study;
    Lines { owner, mood: is_free.then_some("free-move"), headline, detail: guidance(play), delivery }
}

/// What to make of the position, or where to play in it.
fn guidance(play: &Play) -> String {
    let (game, settings) = (&play.game, play.game.state.settings());
    if let Some(past) = &play.past {
        return t!("moves-past", number = past.moves(), count = game.state.moves());
    }
    let must_zoom = game.is_my_turn()
        && play.lingering.is_none()
        && !game.state.is_picking()
        && zoom::board_shown(play).level() < zoom::playable_level(settings);
    match play.proof {
        Some(proof) if play.hint.is_some() => {
            let is_lost = proof.winner.player().is_some_and(|winner| winner != game.state.turn());
            let advice = if is_lost { t!("hint-lost") } else { t!("hint-shown") };
            format!("{} · {advice}", words().proof(&game.table, proof))
        }
        Some(proof) => words().proof(&game.table, proof),
        None if play.is_study || play.role() == Some(Role::Spectator) => {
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
    if let Some(past) = &play.past {
        return words().last_click(&GameView { state: past.clone(), ..play.game.clone() });
    }
    let hint = play.hint.map(|tile| t!("said-hint", place = words().place(play.game.state.settings(), tile)));
    hint.unwrap_or_else(|| words().last_click(&play.game))
}

/// Whose turn it is and where, or how the game ended.
#[component]
pub fn Status() -> Html {
    let manager = use_manager();
    let is_in_flight = use_play(Play::click_in_flight).is_some();
    let is_slow = use_overdue(is_in_flight, CONFIRMED_WITHIN_MS);
    let status = use_play(move |play| {
        let ahead = if is_slow { None } else { play.click_in_flight().and_then(|_| lines_ahead(play)) };
        (ahead.unwrap_or_else(|| lines(play)), spoken(play), play.game.table.hash.clone())
    });
    let is_timed = use_play(Play::control).is_some();
    let is_past = *use_play(|play| play.past.is_some() && play.game.table.outcome.is_none());
    let to_present = Callback::from(move |_| manager.play.update(Play::step_to_present));
    let (Lines { owner, mood, headline, detail, delivery }, spoken, hash) = &*status;
    html! {
        <>
            <div id="status" class={classes!("status", owner_class(*owner), *mood)} role="status" data-hash={hash.clone()}>
                <span class="spoken">{spoken}</span>
                <h2><Mark owner={*owner}/><span>{headline}</span></h2>
                <p>{detail}{delivery.map(|delivery| delivery_note(delivery, is_timed))}</p>
            </div>
            if is_past { {button("moves-return", "", to_present)} }
            <ConfirmMove/>
        </>
    }
}

/// The second tap of a move, for those who have asked for one.
#[component]
pub fn ConfirmMove() -> Html {
    let manager = use_manager();
    let selected = *use_play(|play| play.selected);
    html! {
        if let Some(tile) = selected {
            {button("confirm-move", "primary", Callback::from(move |event| manager.tap(tile, &event)))}
        }
    }
}
