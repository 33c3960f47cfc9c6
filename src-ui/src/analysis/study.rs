//! A board on which moves are tried, with the engine's best three. The replay and the analysis board build on it.

use uttt_api::{Candidate, GameId, Mistake, Outcome, SeatView};
use uttt_rules::TileId;
use yew::prelude::*;

use super::{
    moves::{Moves, steps},
    state::analysis,
    variations::Variations,
};
use crate::{
    board::{
        GameManager, Mode, coordinates,
        overlay::{Overlay, percent},
    },
    client::{Store, use_store},
    game::GameLayout,
    text::{t, words},
    widgets::{Icon, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manager: GameManager,
    pub variations: Store<Variations>,
    #[prop_or_default]
    pub title: Option<String>,
    #[prop_or_default]
    pub game: Option<GameId>,
    /// How that game ended.
    #[prop_or_default]
    pub outcome: Option<Outcome>,
    #[prop_or_default]
    pub mistakes: Vec<Mistake>,
    /// Shown under the engine's moves.
    #[prop_or_default]
    pub prompt: Html,
    /// The bar of actions.
    pub children: Html,
}

pub fn manager(variations: &Store<Variations>, seats: Vec<SeatView>) -> GameManager {
    let state = variations.get().position(variations.get().at());
    let variations = variations.clone();
    let manager =
        GameManager::detached(state, seats, move |_, click| variations.update(|lines| lines.play(click)));
    manager.play.update(|play| play.mode = Mode::Study);
    manager
}

/// The mistake that was made in the position shown.
pub fn mistake_at<'a>(lines: &Variations, mistakes: &'a [Mistake]) -> Option<&'a Mistake> {
    mistakes.iter().find(|mistake| lines.is_in_game() && mistake.moves as usize == lines.at())
}

#[component]
pub fn Study(
    Props { manager, variations, title, game, outcome, mistakes, prompt, children }: &Props,
) -> Html {
    let lines = use_store(variations);
    let state = lines.position(lines.at());
    let is_engine_on = use_store(&analysis().is_engine_on).unwrap_or(!lines.is_in_game());
    let studied = (is_engine_on && state.winner().is_none()).then(|| state.clone());
    let found = use_store(&analysis().found);
    let found = (*found).as_ref().filter(|found| studied.as_ref() == Some(&found.position));
    let candidates = found.map_or(&[][..], |found| &found.candidates);

    let game = game.clone();
    use_effect_with(studied.clone(), move |position| {
        if position.is_some() {
            analysis().study(position.clone(), game);
        }
    });
    use_effect_with(studied.is_some(), move |&is_studying| {
        move || {
            if is_studying {
                analysis().study(None, None);
            }
        }
    });

    let mut overlay =
        mistake_at(&lines, mistakes).map(|mistake| Overlay::of_mistake(&state, mistake)).unwrap_or_default();
    if is_engine_on {
        overlay.show_candidates(candidates);
    }
    let is_at_end_of_game = lines.is_in_game() && lines.at() == lines.line().len();
    let outcome = if is_at_end_of_game { *outcome } else { None };
    let proof = candidates.first().and_then(|best| best.proof);
    let looks_back = lines.is_in_game() && !is_engine_on;
    let board = manager.clone();
    let clicks = lines.line().to_vec();
    use_effect_with((state.clone(), overlay, outcome, proof, looks_back), move |(state, overlay, ..)| {
        board.show(state, |play| {
            play.game.table.outcome = outcome.or(play.game.table.outcome);
            play.game.clicks = clicks;
            play.overlay = overlay.clone();
            play.hint.proof = proof;
            play.viewport.looks_back = looks_back;
        });
    });

    let mut steps = steps(&lines.position(usize::MAX), lines.line());
    let shared = lines.shared();
    for mistake in mistakes.iter().filter(|mistake| (mistake.moves as usize) < shared) {
        steps[mistake.moves as usize].grade = Some(mistake.grade);
    }
    if shared > 0 {
        steps.iter_mut().skip(shared).for_each(|step| step.is_variation = true);
    }
    let (tree, board) = (variations.clone(), manager.clone());
    let ongo = move |at: u32| {
        board.play.update(|play| play.input.follows_keyboard = false);
        tree.update(|lines| lines.go(at as usize));
    };
    let plays = |click: TileId| {
        let (tree, board) = (variations.clone(), manager.clone());
        move |event: MouseEvent| {
            board.follow_keyboard(&event);
            tree.update(|lines| lines.play(click));
        }
    };
    let place = |click: TileId| words().place(state.settings(), click);
    let name = |click: TileId| coordinates::name(click, state.settings());
    let moves = html! {
        <Moves {steps} settings={state.settings()} at={lines.at() as u32} {ongo} earlier={lines.start().moves()}>
            for click in lines.others() {
                <button class="other" onclick={plays(click)} aria-label={t!("variation-other", tile = name(click), place = place(click))}>{format!("({})", name(click))}</button>
            }
        </Moves>
    };
    let candidate = |candidate: &Candidate| {
        html! {
            <button key={candidate.click.to_string()} class="button" data-candidate={candidate.click.to_string()} onclick={plays(candidate.click)}>
                <small>{name(candidate.click)}</small><span class="spoken">{place(candidate.click)}</span>
                {t!("percent", number = percent(candidate))}
            </button>
        }
    };
    let prompt = html! {
        <div class="replay-controls">
            if studied.is_some() {
                <div id="candidates" class="candidates" role="group" aria-label={t!("engine")} aria-busy={(!found.is_some_and(|found| found.is_last)).to_string()}>
                    {for candidates.iter().map(candidate)}
                    <small id="depth" class="muted">{found.map_or_else(|| t!("hint-thinking"), |found| t!("engine-depth", count = found.depth))}</small>
                </div>
            }
            {prompt.clone()}
        </div>
    };
    let toggle = Callback::from(move |_| analysis().is_engine_on.set(Some(!is_engine_on)));
    let badge = html! {
        <button id="engine" class="icon-button toggle" onclick={toggle} aria-label={t!("engine")} aria-pressed={is_engine_on.to_string()}>{icon(Icon::GAUGE)}</button>
    };
    html! {
        <ContextProvider<GameManager> context={manager.clone()}>
            <GameLayout class="replay" title={title.clone()} {badge} {prompt} {moves}>{children.clone()}</GameLayout>
        </ContextProvider<GameManager>>
    }
}
