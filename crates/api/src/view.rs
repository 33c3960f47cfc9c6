//! What a front end is shown of a game.

use crate::GameStatus;
use serde::{Deserialize, Serialize};
use uttt_rules::{GameState, Owner, Settings, TileId, TimeControl};

use crate::{Action, Code, GameId, GameOptions, Level, OfferKind, PostView, Problem, SentChallenge};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameView {
    pub id: GameId,
    pub state: GameState,
    /// The clicks that led to `state`.
    pub clicks: Vec<TileId>,
    pub table: TableView,
}

impl GameView {
    /// Follows an `Updated` event.
    pub fn update(
        &mut self,
        patches: &[uttt_rules::Patch],
        table: TableView,
    ) -> Result<(), uttt_rules::PatchError> {
        for patch in patches {
            self.state.apply(patch)?;
            let moves = self.state.moves() as usize;
            self.clicks.truncate(moves);
            if self.clicks.len() < moves {
                self.clicks.extend(self.state.last_move());
            }
        }
        self.table = table;
        Ok(())
    }

    /// Whether this device may click now.
    pub fn is_my_turn(&self) -> bool {
        let table = &self.table;
        table.is_running()
            && table.status.progress != crate::Progress::CatchingUp
            && table.seats.get(usize::from(self.state.turn())).is_some_and(|seat| seat.mine)
    }
}

/// All of a game but its board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TableView {
    pub options: GameOptions,
    pub seats: Vec<SeatView>,
    /// Drawn games in this series.
    pub draws: u32,
    /// A match that never began has none: it is stopped, by `LobbyClosed`.
    pub outcome: Option<Outcome>,
    pub offer: Option<OfferView>,
    /// What became of the last offer, if it was not agreed, for as long as that is news.
    pub last_offer: Option<ClosedOffer>,
    /// `None` in a game with no clock.
    pub clocks: Option<ClockView>,
    pub status: GameStatus,
    /// This device's last action, while the host has not put it in the log. The game is shown with it made.
    pub pending: Option<Action>,
    /// Whether `Undo` and `Redo` apply now.
    pub can_undo: bool,
    pub can_redo: bool,
    /// After a win against the computer, the level that [`crate::Request::NextLevel`] would play.
    pub next_level: Option<Level>,
    /// Whether its result counts towards the player's rating, or would if it ended now.
    #[serde(default)]
    pub is_rated: bool,
    /// Equal on every device that has the same game.
    pub hash: String,
    /// `None` in a local game.
    pub network: Option<NetworkView>,
    /// `None` unless it is a match that has begun.
    pub stopping: Option<crate::StoppingView>,
    /// `None` unless the match goes by post.
    pub post: Option<PostView>,
    /// `None` unless this device has a seat in a match.
    pub messages: Option<crate::MessagesView>,
}

impl TableView {
    pub fn has_started(&self) -> bool {
        self.seats.iter().all(|seat| seat.taken)
    }

    /// Whether moves can be made.
    pub fn is_running(&self) -> bool {
        self.has_started() && self.outcome.is_none() && self.stopped_by().is_none()
    }

    pub fn stopped_by(&self) -> Option<&Problem> {
        self.network.as_ref()?.stopped_by.as_ref()
    }

    /// Whether a player has ended the match with no result.
    pub fn is_called_off(&self) -> bool {
        matches!(self.status.progress, crate::Progress::NoResult { .. })
    }

    /// Whether this device asked for a seat, and is out with none. The others' game is then not its own.
    pub fn was_turned_away(&self) -> bool {
        let is_guest = self.network.as_ref().is_some_and(|network| network.role == Role::Guest);
        let is_out = self.stopped_by().is_some_and(|problem| problem.code != Code::SeatLost);
        is_guest && is_out && self.my_seat().is_none()
    }

    /// The one seat that this device's player has, in a network match or against the computer.
    pub fn my_seat(&self) -> Option<u8> {
        let mut mine = (0..).zip(&self.seats).filter(|(_, seat)| seat.mine);
        let (seat, _) = mine.next()?;
        mine.next().is_none().then_some(seat)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    /// Empty if the player gave none.
    pub name: String,
    pub taken: bool,
    /// Whether a person at this device plays the seat.
    pub mine: bool,
    pub computer: Option<Level>,
    /// Whether its player can be reached now.
    pub present: bool,
    /// Whether they are not, and nothing would reach them by post either.
    pub away: bool,
    /// Games won in this series.
    pub wins: u32,
}

/// The clocks as they stand when the event is sent. A front end counts the running one down by itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClockView {
    pub control: TimeControl,
    /// By seat. It is empty for an imported game. On another phone, the running one is this phone's estimate.
    pub left_ms: Vec<u32>,
    pub running: Option<u8>,
    /// By [`crate::Request::PauseClock`].
    pub paused: bool,
    /// Whether [`Action::Claim`] applies now.
    pub can_claim: bool,
    /// Whether this device's claim has not stood, since the other player was in time.
    pub claim_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Tied for a draw, and also where there is only a `loser`.
    pub winner: Owner,
    /// The one of three or four who resigned or lost on time. The others have neither won nor drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loser: Option<u8>,
    #[serde(flatten)]
    pub reason: EndReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "camelCase")]
pub enum EndReason {
    Board,
    Resignation {
        seat: u8,
    },
    Agreement,
    /// The time of `seat` ran out.
    Time {
        seat: u8,
        /// Whether another player said so, rather than that seat's own phone.
        claimed: bool,
    },
    /// The record of an imported game states its result, and nothing shows how that came about.
    Stated,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferView {
    pub kind: OfferKind,
    pub by: u8,
    /// The seats that have yet to answer.
    pub awaiting: Vec<u8>,
}

/// An offer that was declined, withdrawn by its maker, or lapsed with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ClosedOffer {
    pub kind: OfferKind,
    pub by: u8,
    /// `None` if it lapsed, and `by` if it was withdrawn.
    pub declined_by: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NetworkView {
    pub role: Role,
    /// 0, unless the host chose another mark.
    pub host_seat: u8,
    pub link: LinkStatus,
    /// While there is a link. For a host, that of its least direct one.
    pub path: Option<Path>,
    /// What is being tried, to reach the host or to be reached.
    pub reach: Reach,
    /// The host's, once its addresses are known. Online, that waits up to 20 s for a relay or a mailbox.
    pub invite: Option<String>,
    /// The invite as an address that opens in a browser, where there is a site for it.
    pub invite_url: Option<String>,
    /// The name of the opponent whom this lobby is for, while they have not answered. It may be empty.
    pub challenged: Option<String>,
    /// Given whenever `challenged` is.
    pub challenge: Option<SentChallenge>,
    /// This guest waits for a seat, and others have asked for every free one before it.
    pub is_queued: bool,
    /// Watching needs a link. For a host, whether it can take one; for a guest, whether it could make one.
    pub allows_watching: bool,
    /// Whether this device has an address that another could reach.
    pub has_network: bool,
    /// Those without the invite who wait for the host's answer.
    #[serde(rename = "knocks")]
    pub join_requests: Vec<JoinRequestView>,
    pub spectators: u8,
    /// Whether this device is shown with a seat that the host has yet to confirm.
    pub awaits_seat: bool,
    /// Whether the other side holds all that this device has done.
    pub acknowledged: bool,
    /// Why the match stands still at its last agreed move.
    pub stopped_by: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Path {
    Direct,
    Relayed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reach {
    /// Whether anything beyond the local network and direct addresses is tried.
    pub online: bool,
    /// For a guest, how many of the host's relays answer. For a host, how many pass calls on to it.
    pub relays: u8,
    /// Whether Kademlia is searched too.
    pub searches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Host,
    Guest,
    Spectator,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "kebab-case")]
pub enum LinkStatus {
    /// A host that nobody has joined.
    Hosting,
    Connecting,
    /// The host has been asked to let this device in.
    AwaitingHost,
    Connected,
    Reconnecting,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct JoinRequestView {
    pub peer: String,
    pub name: String,
    pub watch: bool,
    /// Whether this device has played them before.
    pub known: bool,
}

/// A game that can be joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LobbyView {
    pub game: GameId,
    pub settings: Settings,
    pub clock: Option<TimeControl>,
    /// Whether take-backs are ruled out.
    pub no_help: bool,
    /// The clicks that are on the board before play begins.
    pub opening: Vec<TileId>,
    pub host_name: String,
    pub free_seats: u8,
    /// Whether this device has played the host before.
    pub known: bool,
    /// Whether this device has joined the game already.
    pub joined: bool,
    /// The host has not answered, so this is only what the invite says.
    pub host_away: bool,
    /// Whether this device could link to the host, which watching needs.
    pub allows_watching: bool,
}
