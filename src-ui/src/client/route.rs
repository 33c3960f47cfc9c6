//! The pages and the dialogs that there are.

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

    Replay,
    /// The replay of a game that came as a link, and is not saved.
    Shared,
    /// One player's mistakes in the replay's game, as exercises.
    Mistakes,
    Learn,
    Progress,
    /// Five puzzles with the theme in its address.
    Practice,
    Daily,
    Run,
    Due,
    Strategy,
    Analysis,
    #[strum(serialize = "options")]
    Settings,
}

impl Page {
    /// Where the page's own Back leads, for someone who came straight to it.
    pub fn parent(self) -> Self {
        match self {
            Self::Mistakes => Self::Replay,
            Self::Practice => Self::Progress,
            Self::Progress | Self::Daily | Self::Run | Self::Due | Self::Strategy | Self::Analysis => {
                Self::Learn
            }
            _ => Self::Home,
        }
    }

    /// Whether `next` takes its place in the history, as a game does that of the form that started it.
    pub fn gives_way_to(self, next: Self) -> bool {
        let leads_to_play = |page: Self| page.is_new_game() || page == Self::Game;
        self == next
            || (leads_to_play(self) || matches!(self, Self::Tutorial | Self::Replay)) && leads_to_play(next)
            || self != Self::Progress && self.parent() == Self::Learn && next.parent() == Self::Learn
    }

    fn is_new_game(self) -> bool {
        matches!(self, Self::Computer | Self::Friend | Self::PassAndPlay)
    }

    /// Whether it is about one saved game, whose id is in its address.
    pub fn is_of_saved_game(self) -> bool {
        matches!(self, Self::Game | Self::Replay | Self::Mistakes)
    }

    pub fn shows_exercises(self) -> bool {
        matches!(self, Self::Daily | Self::Run | Self::Practice | Self::Due | Self::Strategy | Self::Mistakes)
    }

    pub fn shows_replay(self) -> bool {
        matches!(self, Self::Replay | Self::Mistakes)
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
