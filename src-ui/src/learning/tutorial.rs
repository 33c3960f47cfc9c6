//! How to play: a few moves to make on the real board, for each rule set.

use uttt_api::SeatView;
use uttt_rules::{GameState, RuleSet, Settings, TileId};
use yew::prelude::*;

use super::ladder::ladder_game;
use crate::{
    board::{Board, GameManager, Mode, position},
    client::{Page, navigator, preferences, sends, use_address, use_select},
    game,
    text::t,
    widgets::{Header, button, segments},
};

/// Its messages are `lesson-NAME`, and `lesson-NAME-done` once the move is made.
#[derive(Clone, Copy, PartialEq)]
struct Lesson {
    name: &'static str,
    /// The clicks that lead to its position.
    before: &'static str,
    /// The click to make, unless any will do.
    wanted: Option<&'static str>,
}

const fn lesson(name: &'static str, before: &'static str, wanted: Option<&'static str>) -> Lesson {
    Lesson { name, before, wanted }
}

const SEND: Lesson = lesson("send", "", Some("42"));
const WIN_BOARD: Lesson = lesson("win-board", "40 04 41 14", Some("42"));
const SENT_TO_WON: &str = "40 04 41 14 42 24";
const WIN_GAME: Lesson =
    lesson("win-game", "47 73 37 75 50 01 11 13 34 43 31 12 21 16 67 74 46 65 52 25 51 14", Some("48"));

fn lessons(rules: RuleSet) -> [Lesson; 4] {
    match rules {
        RuleSet::Classic => [SEND, WIN_BOARD, lesson("still-open", SENT_TO_WON, None), WIN_GAME],
        RuleSet::Standard => [SEND, WIN_BOARD, lesson("free-move", SENT_TO_WON, None), WIN_GAME],
        RuleSet::Pick => [
            lesson("pick", "", Some("0")),
            lesson("win-board", "0 03 00 04 01 06", Some("02")),
            lesson("winner-picks", "0 03 00 04 01 06 02", None),
            lesson("win-game", "0 03 00 04 01 06 02 1 13 10 14 11 16 12 2 23 20 24 21 26", Some("22")),
        ],
    }
}

fn start_of(rules: RuleSet, lesson: Lesson) -> GameState {
    let clicks: Vec<TileId> = lesson.before.split_whitespace().filter_map(|tile| tile.parse().ok()).collect();
    position(Settings::usual(rules), &clicks)
}

/// The rule set, and how many lessons lie behind.
fn place_in_address() -> (RuleSet, usize) {
    let address = navigator().address();
    let rules = RuleSet::ALL.into_iter().find(|rules| rules.name() == address.part(0));
    let number: usize = address.part(1).parse().unwrap_or(1);
    (rules.unwrap_or(preferences().current.get().draft.settings.rules()), number.saturating_sub(1))
}

#[component]
pub fn Tutorial() -> Html {
    let place = use_state(place_in_address);
    let ((rules, step), setter) = (*place, place.setter());
    let go = Callback::from(move |place| setter.set(place));
    let lessons = lessons(rules);
    use_address(Page::Tutorial, format!("{}/{}", rules.name(), step.min(lessons.len()) + 1));
    let next = go.reform(move |_| (rules, step + 1));
    let go_on_to = |page: Page| {
        Callback::from(move |_| {
            preferences().choose_rules(rules);
            navigator().open(page);
        })
    };
    let rule_sets = RuleSet::ALL.map(|rules| (rules, format!("rules-{}", rules.name())));
    html! {
        <main class="page how">
            <Header title={t!("home-how")}>
                if step < lessons.len() { {button("skip", "quiet", go.reform(move |_| (rules, usize::MAX)))} }
            </Header>
            if let Some(&lesson) = lessons.get(step) {
                <Exercise key={format!("{}{step}", rules.name())} {rules} {lesson} {next} number={step + 1} count={lessons.len()}/>
            } else {
                <div class="rule-sets">{segments(t!("setting-rules"), rule_sets, rules, go.reform(|rules| (rules, 0)))}</div>
                <div id="how-summary" class="content" tabindex="0">{game::rules(Settings::usual(rules))}</div>
                <footer class="stack">
                    {button("first-game", "primary", sends(ladder_game(rules, 1)))}
                    <div class="buttons">{button("strategy", "", go_on_to(Page::Strategy))}{button("how-play", "", go_on_to(preferences().current.get().plays_against.into()))}</div>
                </footer>
            }
        </main>
    }
}

#[derive(PartialEq, Properties)]
struct ExerciseProps {
    rules: RuleSet,
    lesson: Lesson,
    number: usize,
    count: usize,
    next: Callback<MouseEvent>,
}

#[component]
fn Exercise(&ExerciseProps { rules, lesson, number, count, ref next }: &ExerciseProps) -> Html {
    let start = start_of(rules, lesson);
    let wanted = lesson.wanted.and_then(|tile| tile.parse::<TileId>().ok());
    let moves = start.moves();
    let manager = use_memo((), |()| {
        // The learner has X alone, so the board rests once the move is made.
        let seats = [true, false].map(|mine| SeatView { taken: true, mine, ..SeatView::default() });
        let manager = GameManager::detached(start.clone(), seats.into(), GameManager::play_here);
        manager.play.update(|play| play.hint.tile = wanted);
        manager
    });
    let made = *use_select(&manager.play, move |play| {
        if play.game.state.moves() > moves { play.game.state.last_move() } else { None }
    });
    let is_done = made.is_some() && wanted.is_none_or(|wanted| made == Some(wanted));
    // Under `pick`, X's move can be followed by another of its own.
    use_effect_with((made.is_some(), manager.clone()), |(is_made, manager)| {
        manager.play.update(|play| play.mode = if *is_made { Mode::ReadOnly } else { Mode::Playing });
    });
    let board = manager.clone();
    let again = Callback::from(move |_| board.show(&start, |play| play.hint.tile = wanted));
    let text = match made {
        None => t!(&format!("lesson-{}", lesson.name)),
        Some(_) if is_done => t!(&format!("lesson-{}-done", lesson.name)),
        Some(_) => t!("lesson-other"),
    };
    let is_choosing = *use_select(&manager.play, |play| play.input.selected.is_some());
    html! {
        <ContextProvider<GameManager> context={(*manager).clone()}>
            <div class="content exercise" tabindex="0">
                <p id="lesson" role="status"><small class="muted">{t!("lesson-number", number = number, count = count)}</small>{text}</p>
                <Board/>
            </div>
            <footer>
                if is_choosing {
                    <game::ConfirmMove/>
                } else if made.is_some() && !is_done {
                    {button("try-again", "primary", again)}
                } else {
                    <button id="next" class="button primary" onclick={next} disabled={!is_done}>{t!("next")}</button>
                }
            </footer>
        </ContextProvider<GameManager>>
    }
}
