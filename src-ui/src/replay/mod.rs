//! Stepping through a saved game, with the coach's review of it.

mod coach;
mod scrubber;
mod shared_game;
mod state;

use std::rc::Rc;

pub use shared_game::{SharedGamePage, shared_game};
pub use state::{Replay, replays};
use uttt_api::{ClockView, GameId, GameView, Level, Mistake, Request, TableView};
use yew::prelude::*;

use self::state::Review;
use crate::{
    analysis::{
        Variations,
        study::{self, Study},
    },
    client::{Dialog, Page, notices, requests, sends, shows, use_address, use_store},
    library::summary,
    sharing::{self, ShareSheet},
    text::t,
    widgets::{Icon, Sheet, action, button, icon_button, menu_item},
};

/// The computer's level where it stands in for a person.
const STAND_IN_LEVEL: Level = 3;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub replay: Rc<Replay>,
}

pub fn starts_review(game: GameId) -> Callback<MouseEvent> {
    Callback::from(move |_| replays().start_review(game.clone()))
}

/// Who plays on: the same as before, but that the computer stands in for people on other phones.
fn computers(replay: &Replay) -> Vec<Option<Level>> {
    let game = &replay.game;
    match game.my_seat {
        Some(me) if game.network => {
            (0..game.state.settings().players()).map(|seat| (seat != me).then_some(STAND_IN_LEVEL)).collect()
        }
        _ => game.computers.clone(),
    }
}

fn view_of(Replay { game, clicks, .. }: &Replay) -> GameView {
    let table = TableView { seats: summary::seats(game), outcome: game.outcome, ..TableView::default() };
    GameView { id: game.id.clone(), state: game.state.clone(), clicks: clicks.clone(), table }
}

#[component]
pub fn ReplayPage(Props { replay }: &Props) -> Html {
    let game = &replay.game;
    let last = replay.clicks.len();
    let manager = use_memo((), |()| {
        let manager = study::manager(&replays().variations, summary::seats(game));
        // Only the last times are known, and they would be wrong for every other move.
        let clocks = replay.clocks.clone().map(|clocks| ClockView { left_ms: Vec::new(), ..clocks });
        manager.play.update(|play| play.game.table.clocks = clocks);
        manager
    });
    let lines = use_store(&replays().variations);
    let review = use_store(&replays().review);
    use_address(Page::Replay, format!("{}/{}", game.id, lines.at().min(lines.shared())));
    let kept = use_mut_ref(|| replay.variations.clone());
    let id = game.id.clone();
    use_effect_with(lines.tried().to_vec(), move |variations| {
        if kept.replace(variations.clone()) != *variations {
            requests().send(Request::KeepVariations { game: id, variations: variations.clone() });
        }
    });

    let (coaching, chances) = match &*review {
        Review::NotMade => (None, &[][..]),
        Review::Running(chances) => (None, &chances[..]),
        Review::Made(coaching) => (Some(coaching), &coaching.chances[..]),
    };
    let mistakes: &[Mistake] = coaching.map_or(&[], |coaching| &coaching.mistakes);
    let board = manager.clone();
    let go = Callback::from(move |at: usize| {
        board.play.update(|play| play.input.follows_keyboard = false);
        replays().variations.update(|lines| lines.go_in_game(at));
    });
    let shared = lines.shared();
    let board = manager.clone();
    let back_to_game = Callback::from(move |event| {
        board.follow_keyboard(&event);
        replays().variations.update(|lines| lines.go_in_game(shared));
    });
    let board = manager.clone();
    let delete = Callback::from(move |event| {
        board.follow_keyboard(&event);
        let before = replays().variations.get().clone();
        replays().variations.update(Variations::delete_current);
        let undo = move |()| replays().variations.update(|lines| lines.restore(before.line(), before.at()));
        notices().say_with_undo(t!("variation-deleted"), Callback::from(undo));
    });
    use_effect_with((), |()| || notices().withdraw_undo());
    let state = match (&*review, study::mistake_at(&lines, mistakes)) {
        _ if !lines.is_in_game() => html! {
            <>{button("moves-return", "", back_to_game)}{icon_button("variation-delete", Icon::TRASH, delete)}</>
        },
        (_, Some(mistake)) => coach::comment(game, &lines.position(lines.at()), mistake),
        (Review::Made(coaching), _) => coach::accuracies(coaching),
        (Review::Running(known), _) => html! {
            <>
                // The close looks at the mistakes come last, and take a third of the time.
                <progress max={(3 * (last + 1) / 2).to_string()} value={known.len().to_string()} aria-label={t!("review-running")}/>
                {button("cancel", "quiet", Callback::from(|_| replays().stop_review()))}
            </>
        },
        (Review::NotMade, _) => html! { <small class="muted">{t!("replay-try")}</small> },
    };
    let prompt = html! {
        <>
            if lines.is_in_game() { {scrubber::scrubber(lines.at(), last, chances, mistakes, &go)} }
            <div id="review-state" class="review-state" role="status">{state}</div>
        </>
    };

    let play_on =
        Request::PlayFrom { game: game.id.clone(), moves: lines.at() as u32, computers: computers(replay) };
    let can_play_on = lines.at() <= shared && (lines.at() < last || game.state.winner().is_none());
    let open = sends(Request::Open { game: game.id.clone() });
    html! {
        <>
            <Study manager={(*manager).clone()} variations={replays().variations.clone()} game={game.id.clone()}
                outcome={game.outcome} mistakes={mistakes.to_vec()} {prompt}>
                {action("more", Icon::MENU, shows(Dialog::Menu), true)}
                if coaching.is_some() {
                    {action("coach", Icon::CHART, shows(Dialog::Coach), true)}
                } else {
                    {action("review", Icon::CHART, starts_review(game.id.clone()), *review == Review::NotMade)}
                }
                {action("share", Icon::SHARE, shows(Dialog::Share), true)}
                if game.outcome.is_some() {
                    {action("show-result", Icon::FLAG, open, true)}
                } else if game.unfinished {
                    {action("replay-continue", Icon::NEXT, open, true)}
                }
            </Study>
            if let Some(coaching) = coaching {
                <Sheet dialog={Dialog::Coach} title={t!("coach")}>{coach::report(game, coaching, &go)}</Sheet>
            }
            <Sheet dialog={Dialog::Menu} title={t!("more")}>
                <div class="menu">
                    {menu_item("play-from-here", Icon::REDO, sends(play_on), can_play_on)}
                    {action("rules-button", Icon::HELP, shows(Dialog::Rules), true)}
                    {sharing::menu_items(game.id.clone(), game.state.settings(), false)}
                </div>
            </Sheet>
            <ShareSheet game={Rc::new(view_of(replay))}/>
        </>
    }
}
