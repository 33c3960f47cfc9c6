//! What the pages know of the app.

use std::{collections::BTreeMap, rc::Rc};

use uttt_api::{GameSummary, LobbyView, Preferences, Problem, Request, Results, Verdict};
use uttt_rules::TileId;

use crate::{manager::GameManager, route::Route};

#[derive(Default)]
pub struct Model {
    pub is_loaded: bool,
    pub unavailable: Option<Problem>,
    pub route: Route,
    /// Where to go once the history has finished walking back.
    pub(super) heading_for: Option<Route>,
    pub preferences: Preferences,
    pub unfinished: Option<Box<GameSummary>>,
    pub game: Option<GameManager>,
    pub nearby: Vec<LobbyView>,
    pub matches: Vec<GameSummary>,
    pub invitation: Invitation,
    /// The game whose rules are being shown before a seat is taken.
    pub lobby: Option<LobbyView>,
    pub notice: Option<Notice>,
    /// An invite that came before the page had loaded.
    pub(super) incoming: Option<String>,
    /// The invite last opened.
    pub(super) invite_text: String,
    /// What the player asked for, and gets once they agree to go online.
    pub(super) awaiting_consent: Option<Request>,
    pub shelf: Shelf,
    pub replay: Option<Rc<Replay>>,
    pub review: Review,
}

#[derive(Clone, Default, PartialEq)]
pub enum Invitation {
    #[default]
    None,
    Reaching,
    Failed(Problem),
}

#[derive(Clone, PartialEq)]
pub struct Notice {
    pub text: String,
    pub kind: NoticeKind,
    /// Tells a repeat of the same text from the one before.
    pub at: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NoticeKind {
    Passing,
    /// It stays until it is closed.
    Serious,
    /// It offers to bring the game back.
    Deleted,
}

#[derive(Clone, Copy, Default, PartialEq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Tab {
    #[default]
    Unfinished,
    Finished,
    Results,
}

/// My games. A list is `None` until the app has answered.
#[derive(Clone, Default, PartialEq)]
pub struct Shelf {
    pub tab: Tab,
    pub games: Option<Vec<Rc<GameSummary>>>,
    pub next: Option<i64>,
    pub results: Option<Vec<Results>>,
    pub import_problem: Option<Problem>,
}

#[derive(PartialEq)]
pub struct Replay {
    pub game: GameSummary,
    pub clicks: Vec<TileId>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Review {
    pub is_running: bool,
    /// By the number of clicks made.
    pub verdicts: BTreeMap<u32, Verdict>,
    /// `Some` once the review is complete.
    pub turning_points: Option<Vec<u32>>,
}
