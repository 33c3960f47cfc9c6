//! Pages and dialogs are entries in the history, so that Android's Back walks through them.

use wasm_bindgen::{JsValue, UnwrapThrowExt};

use crate::bridge::window;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Page {
    #[default]
    Home,
    How,
    Local,
    Opponents,
    Host,
    Join,
    /// Whichever game is open.
    Game,
    Games,
    /// The same as `Game`, when it was opened from My games.
    SavedGame,
    Replay,
    /// One player's mistakes in the replay's game, as exercises.
    Mistakes,
    Learn,
    /// The same as `Game`, when it was started from the ladder.
    LadderGame,
    Daily,
    Run,
    Due,
    Strategy,
    Analysis,
    Options,
}

impl Page {
    /// Where Back leads.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Home => None,
            Self::Replay | Self::SavedGame => Some(Self::Games),
            Self::Mistakes => Some(Self::Replay),
            Self::LadderGame | Self::Daily | Self::Run | Self::Due | Self::Strategy | Self::Analysis => {
                Some(Self::Learn)
            }
            _ => Some(Self::Home),
        }
    }

    /// Whether it is that page, or lies under it.
    pub fn is_within(self, outer: Self) -> bool {
        self == outer || self.parent().is_some_and(|parent| parent.is_within(outer))
    }

    pub fn shows_game(self) -> bool {
        matches!(self, Self::Game | Self::SavedGame | Self::LadderGame)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    Rules,
    Menu,
    Restart,
    Resign,
    Draw,
    Abandon,
    Leave,
    React,
    Invite,
    Lobby,
    Scan,
    Consent,
    Name,
    Person,
    Import,
    Move,
    Share,
    Coach,
    Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub page: Page,
    pub dialog: Option<Dialog>,
}

impl From<Page> for Route {
    fn from(page: Page) -> Self {
        Self { page, dialog: None }
    }
}

fn history() -> web_sys::History {
    window().history().unwrap_throw()
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let mut parts = hash.trim_start_matches('#').split('/');
        Self {
            page: parts.next().and_then(|page| page.parse().ok()).unwrap_or_default(),
            dialog: parts.next().and_then(|dialog| dialog.parse().ok()),
        }
    }

    /// The history under this route: its page's parents, its page, then any dialog.
    fn trail(self) -> Vec<Self> {
        let mut trail: Vec<Self> =
            std::iter::successors(Some(self.page), |page| page.parent()).map(Into::into).collect();
        trail.reverse();
        trail.extend(self.dialog.map(|_| self));
        trail
    }

    /// Moves the history one step towards `target`. Returns false if that step is a walk back,
    /// which ends later with a `popstate`.
    pub fn step_towards(self, target: Self) -> bool {
        let (here, there) = (self.trail(), target.trail());
        let shared = here.iter().zip(&there).take_while(|(here, there)| here == there).count();
        let (surplus, next) = (here.len() - shared, there.get(shared));
        // The last entry that differs is replaced, rather than left.
        let back = surplus.saturating_sub(next.iter().len());
        let Some(next) = next.filter(|_| back == 0) else {
            history().go_with_delta(-(back as i32)).ok();
            return false;
        };
        let url = format!("#{}/{}", <&str>::from(next.page), next.dialog.map_or("", <&str>::from));
        let change = if surplus == 0 {
            web_sys::History::push_state_with_url
        } else {
            web_sys::History::replace_state_with_url
        };
        // The state marks the entry as ours.
        change(&history(), &JsValue::TRUE, "", Some(&url)).is_ok()
    }
}
