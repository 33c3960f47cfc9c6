//! Pages and dialogs are entries in the history, so that Android's Back walks through them.

use uttt_api::OpponentKind;

/// Its name is in the URL, and is saved in the preferences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Page {
    #[default]
    Home,
    #[strum(serialize = "how")]
    Tutorial,
    /// The three choices of New game.
    Computer,
    Friend,
    PassAndPlay,
    /// Whichever game is open.
    Game,
    Games,
    /// The same as `Game`, when it was opened from My games.
    SavedGame,
    Replay,
    /// The replay of a game that came as a link, and is not saved.
    Shared,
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
    #[strum(serialize = "options")]
    Settings,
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

impl From<OpponentKind> for Page {
    fn from(kind: OpponentKind) -> Self {
        match kind {
            OpponentKind::Computer => Self::Computer,
            OpponentKind::Friend => Self::Friend,
            OpponentKind::PassAndPlay => Self::PassAndPlay,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dialog {
    Rules,
    Options,
    Menu,
    Restart,
    Resign,
    Draw,
    NoResult,
    CarryOn,
    Copy,
    Leave,
    Messages,
    Invite,
    Lobby,
    Scan,
    Consent,
    Name,
    Person,
    Import,
    Backup,
    Move,
    Share,
    Coach,
    Position,
    Check,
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

#[derive(Debug, PartialEq, Eq)]
pub enum HistoryStep {
    Push(Route),
    Replace(Route),
    /// By that many entries.
    Back(usize),
}

impl Route {
    pub fn from_hash(hash: &str) -> Self {
        let mut parts = hash.trim_start_matches('#').split('/');
        Self {
            page: parts.next().and_then(|page| page.parse().ok()).unwrap_or_default(),
            dialog: parts.next().and_then(|dialog| dialog.parse().ok()),
        }
    }

    pub fn hash(self) -> String {
        format!("#{}/{}", <&str>::from(self.page), self.dialog.map_or("", <&str>::from))
    }

    /// The history under this route: its page's parents, its page, then any dialog.
    fn trail(self) -> Vec<Self> {
        let mut trail: Vec<Self> =
            std::iter::successors(Some(self.page), |page| page.parent()).map(Into::into).collect();
        trail.reverse();
        trail.extend(self.dialog.map(|_| self));
        trail
    }

    /// The first step that takes the history from this route to another.
    pub fn step_towards(self, target: Self) -> HistoryStep {
        let (here, there) = (self.trail(), target.trail());
        let shared = here.iter().zip(&there).take_while(|(here, there)| here == there).count();
        let surplus = here.len() - shared;
        match there.get(shared) {
            Some(&next) if surplus == 0 => HistoryStep::Push(next),
            // The last entry that differs is replaced, rather than left.
            Some(&next) if surplus == 1 => HistoryStep::Replace(next),
            Some(_) => HistoryStep::Back(surplus - 1),
            None => HistoryStep::Back(surplus),
        }
    }
}
