//! The replay of a game that came as a link. Nothing is saved unless the player asks for that.

use std::{cell::Cell, rc::Rc};

use uttt_api::{GameOptions, GameSummary, ImportPreview, Problem, Request};
use uttt_rules::initialize_game_manager;
use yew::prelude::*;

use super::scrubber::scrubber;
use crate::{
    analysis::{
        Variations, analysis,
        study::{self, Study},
    },
    client::{
        Page, Store, navigator, opens, preferences, requests, sends, singleton, use_address, use_store,
    },
    learning::{learning, next_level},
    library::summary,
    platform::links::game_link_fragment,
    text::{t, words},
    widgets::{Header, Icon, action, button, update_button},
};

#[derive(Clone, Default, PartialEq)]
enum Step {
    #[default]
    Closed,
    Reading,
    Failed(Problem),
    Read(Rc<GameSummary>),
}

#[derive(Default)]
pub struct SharedGame {
    step: Store<Step>,
    link: Store<String>,
    moves_to_show: Cell<Option<usize>>,
    variations: Store<Variations>,
}

pub fn shared_game() -> &'static SharedGame {
    singleton()
}

impl SharedGame {
    pub fn open(&'static self, text: &str) {
        let fragment = game_link_fragment(text);
        self.follow_address(&fragment);
        navigator().open_at(Page::Shared, &fragment);
    }

    /// After the link's own end, the address may have the number of moves to show.
    pub fn follow_address(&'static self, detail: &str) {
        let (fragment, moves) = detail.split_once('/').unwrap_or((detail, ""));
        self.moves_to_show.set(moves.parse().ok());
        let text = format!("#{fragment}");
        if *self.step.get() != Step::Closed && text == *self.link.get() {
            return self.go_to_addressed_move();
        }
        self.link.set(text.clone());
        self.step.set(Step::Reading);
        requests().ask(Request::ReadRecords { text, bytes: Vec::new() }, move |problem| {
            if let Some(problem) = problem
                && self.is_reading()
            {
                self.step.set(Step::Failed(problem));
            }
        });
    }

    fn go_to_addressed_move(&self) {
        if let Some(moves) = self.moves_to_show.get() {
            self.variations.update(|lines| lines.go_in_game(moves));
        }
    }

    pub fn close(&self) {
        self.step.set(Step::Closed);
    }

    pub fn is_reading(&self) -> bool {
        *self.step.get() == Step::Reading
    }

    pub fn on_read(&self, preview: ImportPreview) {
        let Some(game) = preview.first else { return };
        self.variations
            .set(Variations::new(initialize_game_manager(game.state.settings()), preview.first_clicks));
        self.go_to_addressed_move();
        analysis().is_engine_on.set(None);
        // Whoever played the computer in it is not the one who is looking.
        self.step.set(Step::Read(Rc::new(GameSummary { my_seat: None, ..game })));
    }
}

#[component]
pub fn SharedGamePage() -> Html {
    let step = use_store(&shared_game().step);
    match &*step {
        Step::Closed | Step::Reading => Html::default(),
        Step::Read(game) => html! { <SharedReplay key={game.id.clone()} game={game.clone()}/> },
        Step::Failed(problem) => html! {
            <main class="page">
                <Header title={t!("app-name")}/>
                <div class="content">
                    <p id="link-problem" class="remark" role="alert">{words().problem(problem)}</p>
                    {update_button(problem)}
                    {button("close", "primary", opens(Page::Home))}
                </div>
            </main>
        },
    }
}

/// A new game by the same rules, against the same character or else the next on the ladder.
fn same_game(game: &GameSummary) -> Request {
    let settings = game.state.settings();
    let level =
        summary::character(game).unwrap_or_else(|| next_level(&learning().progress.get(), settings.rules()));
    let computers = (0..settings.players()).map(|seat| (seat > 0).then_some(level)).collect();
    Request::NewLocal {
        options: GameOptions { computers, ..settings.into() },
        names: vec![preferences().current.get().name.clone()],
        replaces_blank: true,
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    game: Rc<GameSummary>,
}

#[component]
fn SharedReplay(Props { game }: &Props) -> Html {
    let variations = &shared_game().variations;
    let manager = use_memo((), |()| study::manager(variations, summary::seats(game)));
    let lines = use_store(variations);
    let go = Callback::from(|at: usize| variations.update(|lines| lines.go_in_game(at)));
    let shared = lines.shared();
    let fragment = game_link_fragment(&shared_game().link.get());
    let at = lines.at().min(shared);
    use_address(
        Page::Shared,
        if at == game.state.moves() as usize { fragment } else { format!("{fragment}/{at}") },
    );
    let prompt = html! {
        <>
            if lines.is_in_game() { {scrubber(lines.at(), lines.line().len(), &[], &[], &go)} }
            <div class="review-state">
                if lines.is_in_game() {
                    {button("play-this-game", "primary", sends(same_game(game)))}
                } else {
                    {button("moves-return", "", go.reform(move |_| shared))}
                }
            </div>
        </>
    };
    let save = Callback::from(|_| {
        // What is saved is what was read last, which a restart of the core would have forgotten.
        let text = shared_game().link.get().clone();
        requests().send_once(Request::ReadRecords { text, bytes: Vec::new() });
        requests().send_once(Request::SaveRecords);
    });
    html! {
        <Study manager={(*manager).clone()} variations={variations.clone()} outcome={game.outcome} {prompt}>
            {action("home-how", Icon::HELP, opens(Page::Tutorial), true)}
            {action("shared-save", Icon::IMPORT, save, true)}
        </Study>
    }
}
