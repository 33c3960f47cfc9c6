//! All that a program written against release 1 could name. If this stops compiling, so does that
//! program: add to this crate, but never edit a line here.

use std::{collections::BTreeMap, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};
use strum::VariantArray;
use uttt_api::{
    Action, Alert, Code, DeviceNeeds, EndReason, Event, GameId, GameSummary, GameView, KnockView, Level,
    LinkStatus, LobbyView, NetworkView, OfferKind, OfferView, OnlinePreferences, Outcome, Path, Preferences,
    Problem, Proof, Reach, Reaction, Request, Results, Role, SeatView, TOP_LEVEL, TableView, Verdict,
};
use uttt_rules::{GameState, Owner, Patch, PatchError, Refusal, Settings, TileId};

/// Builds each by a literal with just these fields, of just these types.
macro_rules! literals {
    ($($($name:ident)::+ { $($field:ident: $type:ty),* })*) => {
        $(let _ = |$($field: $type),*| $($name)::+ { $($field),* };)*
    };
}

trait _Data: Clone + Debug + Eq + Send + Sync + Serialize + DeserializeOwned + 'static {}
impl<T: Clone + Debug + Eq + Send + Sync + Serialize + DeserializeOwned + 'static> _Data for T {}

fn _traits()
where
    Action: _Data + Copy,
    Alert: _Data,
    Code: _Data + Copy + Into<&'static str> + VariantArray,
    DeviceNeeds: _Data + Copy + Default,
    EndReason: _Data + Copy,
    Event: _Data,
    GameSummary: _Data,
    GameView: _Data,
    KnockView: _Data,
    Link: _Data + Copy + Into<&'static str> + VariantArray,
    LobbyView: _Data,
    NetworkView: _Data,
    OfferKind: _Data + Copy + Into<&'static str>,
    OfferView: _Data,
    OnlinePreferences: _Data + Default,
    Outcome: _Data + Copy,
    Path: _Data + Copy,
    Preferences: _Data + Default,
    Problem: _Data + From<Code> + From<Refusal>,
    Proof: _Data + Copy,
    Reach: _Data + Copy + Default,
    Reaction: _Data + Copy + Into<&'static str> + VariantArray,
    Request: _Data,
    Results: _Data,
    Role: _Data + Copy,
    SeatView: _Data + Default,
    TableView: _Data + Default,
    Verdict: _Data,
{
}

fn _structs() {
    literals! {
        DeviceNeeds { multicast: bool, screen_on: bool, reachable: bool }
        GameSummary {
            id: String, network: bool, state: GameState, names: Vec<String>, computers: Vec<Option<u8>>,
            my_seat: Option<u8>, started: bool, unfinished: bool, outcome: Option<Outcome>, played: i64
        }
        GameView { id: String, state: GameState, clicks: Vec<TileId>, table: TableView }
        KnockView { peer: String, name: String, watch: bool, known: bool }
        LobbyView {
            game: String, settings: Settings, opening: Vec<TileId>, host_name: String, free_seats: u8,
            known: bool, joined: bool, host_away: bool
        }
        NetworkView {
            role: Role, link: LinkStatus, path: Option<Path>, reach: Reach, invite: Option<String>,
            has_network: bool, knocks: Vec<KnockView>, spectators: u8, acknowledged: bool,
            stopped_by: Option<Problem>
        }
        OfferView { kind: OfferKind, by: u8, awaiting: Vec<u8> }
        Outcome { winner: Owner, reason: EndReason }
        Problem { code: Code, values: BTreeMap<String, String> }
        Proof { winner: Owner, moves: u32 }
        Reach { online: bool, relays: u8, searches: bool }
        Results { name: String, computer: Option<u8>, wins: u32, draws: u32, losses: u32 }
        SeatView { name: String, taken: bool, mine: bool, computer: Option<u8>, present: bool, wins: u32 }
        TableView {
            seats: Vec<SeatView>, draws: u32, outcome: Option<Outcome>, offer: Option<OfferView>,
            pending: Option<Action>, can_undo: bool, can_redo: bool, hash: String,
            network: Option<NetworkView>
        }
        Verdict { best: Option<TileId>, chances: Vec<u16>, proof: Option<Proof> }
    }
}

/// These two may gain fields.
fn _preferences(all: Preferences) {
    let _: (Settings, Vec<String>, Vec<Option<u8>>) = (all.settings, all.names, all.computers);
    let _: [String; 2] = [all.name, all.page];
    let _: [bool; 5] = [all.fair_start, all.confirm_moves, all.sound, all.colour_blind, all.mute_reactions];
    let online: OnlinePreferences = all.online;
    let _: [bool; 4] = [online.agreed, online.withdrawn, online.chosen, online.own_relays_only];
    let _: [Vec<String>; 2] = [online.relays, online.bootstrap];
}

fn _requests() {
    literals! {
        Request::Remember { preferences: Preferences }
        Request::NewLocal { settings: Settings, names: Vec<String>, computers: Vec<Option<u8>>, fair_start: bool }
        Request::Host { settings: Settings, online: bool, fair_start: bool }
        Request::Continue { or_latest: bool }
        Request::Open { game: String }
        Request::Dispatch { game: Option<String>, action: Action }
        Request::MoveToNetwork { online: bool }
        Request::Games { finished: bool, after: Option<i64> }
        Request::Replay { game: String }
        Request::Review { game: Option<String> }
        Request::PlayFrom { game: String, moves: u32, computers: Vec<Option<u8>> }
        Request::Import { text: String, bytes: Vec<u8> }
        Request::Delete { game: String }
        Request::Browse { on: bool }
        Request::Inspect { text: String, lan_only: bool }
        Request::Join { game: String, watch: bool }
        Request::Admit { peer: String, accept: bool }
        Request::React { reaction: Reaction }
        Request::Export { game: Option<String> }
        Action::Click { tile_id: TileId }
        Action::Offer { kind: OfferKind }
    }
    let _ = [Request::Home, Request::GoOnline, Request::Close, Request::Restart, Request::PlayAgain];
    let _ = [Request::Abandon, Request::CopyToLocal, Request::Hint, Request::Results, Request::Undelete];
    let _ = [Request::Ping, Request::Pause, Request::Resume];
    let _ = [Action::Resign, Action::Accept, Action::Decline, Action::Undo, Action::Redo];
}

fn _events() {
    literals! {
        Event::Home { unfinished: Option<Box<GameSummary>>, preferences: Preferences, open: Option<String> }
        Event::Opened { game: Box<GameView> }
        Event::Updated { game: String, patches: Vec<Patch>, table: Box<TableView> }
        Event::Reaction { game: String, seat: u8, reaction: Reaction }
        Event::Nearby { games: Vec<LobbyView> }
        Event::Matches { games: Vec<GameSummary> }
        Event::Invitation { lobby: Option<LobbyView> }
        Event::Record { game: String, text: String }
        Event::Hint { game: String, moves: u32, verdict: Verdict }
        Event::Games { finished: bool, after: Option<i64>, games: Vec<GameSummary>, next: Option<i64> }
        Event::Results { opponents: Vec<Results> }
        Event::Replay { game: Box<GameSummary>, clicks: Vec<TileId> }
        Event::Reviewed { game: String, moves: u32, verdict: Verdict }
        Event::TurningPoints { game: String, moves: Vec<u32> }
        Event::Imported { games: Vec<String> }
        Event::Deleted { game: String }
        Event::Device { needs: DeviceNeeds }
        Event::Alert { alert: Alert }
        Event::Incoming { text: String }
        Event::Problem { problem: Problem }
        Event::Unavailable { problem: Problem }
        Alert::Joined { name: String }
        Alert::WantsToJoin { name: String }
        EndReason::Resignation { seat: u8 }
    }
    let _ = [Event::Pong, Event::Flushed, Event::Unknown];
    let _ = [Alert::YourMove, Alert::GameOver];
    let _ = [
        LinkStatus::Hosting,
        LinkStatus::Connecting,
        LinkStatus::AwaitingHost,
        LinkStatus::Connected,
        LinkStatus::Reconnecting,
        LinkStatus::Stopped,
    ];
}

fn _exhaustive_matches(reason: EndReason, kind: OfferKind, path: Path, reaction: Reaction, role: Role) {
    let (EndReason::Board | EndReason::Resignation { seat: _ } | EndReason::Agreement) = reason;
    let (OfferKind::Draw | OfferKind::TakeBack | OfferKind::Rematch) = kind;
    let (Path::Direct | Path::Relayed) = path;
    let (Reaction::Hello | Reaction::Nice | Reaction::Oops | Reaction::Thinking | Reaction::GoodGame) =
        reaction;
    let (Role::Host | Role::Guest | Role::Spectator) = role;
}

fn _functions(problem: Problem) {
    let _: fn(GameId, Level) = |_: String, _: u8| {};
    let _: fn(Settings) -> Request = Request::local;
    let _: fn(Settings) -> Request = Request::host;
    let _: fn(Action) -> Request = Request::dispatch;
    let _: [Request; 2] = [Request::inspect(""), Request::inspect(String::new())];
    let _: Problem = problem.with("text", "").with("number", 1);
    let _ = |game: &mut GameView, patches: &[Patch], table: TableView| -> Result<(), PatchError> {
        game.update(patches, table)
    };
    let _: fn(&GameView) -> bool = GameView::is_my_turn;
    let _: fn(&TableView) -> bool = TableView::has_started;
    let _: fn(&TableView) -> bool = TableView::is_running;
    let _: fn(&TableView) -> Option<&Problem> = TableView::stopped_by;
    let _: fn(&TableView) -> Option<u8> = TableView::my_seat;
}

#[test]
fn the_top_level_is_still_6() {
    assert_eq!(TOP_LEVEL, 6u8);
}

#[test]
fn every_code_keeps_its_name_in_rust_and_in_json() {
    macro_rules! codes {
        ($($name:ident)*) => { [$((Code::$name, stringify!($name))),*] };
    }
    let codes = codes! {
        GameOver NoSuchTile NotACell MustPickBoard WrongBoard CellTaken BoardClosed NoSeat
        NotYourTurn NotStarted NotOver OfferOpen NoOffer TooManyOffers NothingToTakeBack
        WrongKindOfGame Busy MatchStopped Overtaken NothingToRedo NoHelpInMatch FolderInUse DiskFull
        Unwritable DatabaseNewer DatabaseDamaged DatabaseKeptAside GameDamaged BadRequest NoSuchGame
        NoOpenGame NothingToContinue StillPlaying RecordTooLarge RecordEmpty RecordBadTag
        RecordBadSetting RecordUnreadableMove RecordIllegalMove NotAnInvite InviteTooLong
        InviteCutShort InviteDamaged InviteNewer InviteExpired OwnInvite OnlineInvite BadAddress
        BadNodeAddress NoWayOnline CannotListen PeerNewer UnknownMatch WrongSecret Declined
        TableFull SeatLost PeerFault PeerRefused Unknown
    };
    for (code, name) in codes {
        let camel_case = name[..1].to_lowercase() + &name[1..];
        assert_eq!(serde_json::to_value(code).unwrap(), camel_case);
    }
}
