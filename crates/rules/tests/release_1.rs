//! All that a program written against release 1 could name. If this stops compiling, so does that
//! program: add to this crate, but never edit a line here.

use std::{
    collections::BTreeMap,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    str::FromStr,
};

use serde::{Serialize, de::DeserializeOwned};
use uttt_rules::{
    Action, BadTileId, GameState, Owner, PLAYER_NAMES, Patch, PatchError, Record, Refusal, RuleSet, Settings,
    TileId, initialize_game_manager, perft,
    record::{self, RecordError},
    settings::{
        self, Change, ChangeReport, Dropped, Limit, MinMax, OneOf, Rule, SettingKey, SettingRules,
        SettingValue, SettingValues, SettingValuesManager, SettingsError, Violation, game_rules,
    },
};

/// Builds each by a literal with just these fields, of just these types.
macro_rules! literals {
    ($($($name:ident)::+ { $($field:ident: $type:ty),* })*) => {
        $(let _ = |$($field: $type),*| $($name)::+ { $($field),* };)*
    };
}

trait _Plain: Clone + Debug + Eq + Send + Sync + 'static {}
impl<T: Clone + Debug + Eq + Send + Sync + 'static> _Plain for T {}
trait _Data: _Plain + Serialize + DeserializeOwned {}
impl<T: _Plain + Serialize + DeserializeOwned> _Data for T {}

fn _traits()
where
    Action: _Data + Copy,
    BadTileId: _Plain + Copy + Error,
    Change: _Plain + Display,
    ChangeReport: _Plain + Default,
    Dropped: _Plain + Error,
    GameState: _Data,
    Limit: Copy + Debug,
    MinMax: Copy + Debug + Rule,
    OneOf: Clone + Debug + Rule,
    Owner: _Data + Copy + Hash + Into<i8> + TryFrom<i8, Error = &'static str>,
    Patch: _Data + Default,
    PatchError: _Plain + Copy + Error,
    Record: _Plain + Default + Display,
    RecordError: _Plain + Error,
    Refusal: _Data + Copy + Error,
    RuleSet: _Data + Copy + Default + Hash,
    SettingKey: _Data + Copy + Ord + Hash + Display,
    SettingValue: _Data + Display + From<i64> + From<RuleSet>,
    Settings: _Data + Copy + Default + Hash + TryFrom<SettingValues, Error = Dropped>,
    SettingsError: _Plain + Error + From<Dropped>,
    TileId: _Data + Copy + Default + Ord + Hash + Display + FromStr<Err = BadTileId>,
    Violation: _Plain + Error,
{
}

fn _literals() {
    literals! {
        Action::Click { tile_id: TileId }
        Change { key: SettingKey, value: SettingValue }
        ChangeReport { dropped: Vec<Dropped>, side_effects: Vec<Change> }
        Dropped { change: Change, reason: Violation }
        MinMax { min: Limit, max: Limit }
        Patch {
            owners: BTreeMap<TileId, Option<Owner>>, turn: Option<u8>, focus: Option<TileId>,
            picker: Option<u8>, last_move: Option<TileId>, moves: Option<u32>
        }
        Record { settings: Settings, tags: Vec<(String, String)>, moves: Vec<TileId> }
        RecordError::BadTag { line: usize, text: String }
        RecordError::ConflictingTag { line: usize, key: SettingKey }
        RecordError::BadSetting { line: usize, reason: Dropped }
        RecordError::UnreadableMove { line: usize, number: usize, text: String }
        RecordError::IllegalMove { line: usize, number: usize, tile: TileId, reason: Refusal }
        Refusal::WrongBoard { board: TileId }
        Refusal::BoardClosed { board: TileId }
        SettingsError::InfiniteCycle { changes: Vec<Change> }
        Violation::OutOfRange { min: i64, max: i64 }
        Violation::NotOneOf { allowed: Vec<SettingValue> }
    }
    let _ = (BadTileId, SettingValuesManager);
    let _ = [RecordError::TooLarge, RecordError::NoGames];
    let _ = [
        Refusal::GameOver,
        Refusal::NoSuchTile,
        Refusal::NotACell,
        Refusal::MustPickBoard,
        Refusal::CellTaken,
    ];
    let _ = [SettingKey::Rules, SettingKey::Size, SettingKey::Line];
    let _ = [SettingKey::Depth, SettingKey::Players, SettingKey::First];
    let _: fn(i64) -> Limit = Limit::Fixed;
    let _ = |key: SettingKey, rule: fn(i64) -> i64| Limit::From(key, rule);
    let _: fn(Vec<SettingValue>) -> OneOf = OneOf;
    let _: fn(u8) -> Owner = Owner::Player;
    let _: fn(TileId) -> PatchError = PatchError::NoSuchTile;
    let _: fn(u8) -> PatchError = PatchError::NoSuchPlayer;
    let _: fn(i64) -> SettingValue = SettingValue::Number;
    let _: fn(String) -> SettingValue = SettingValue::Text;
    let _: fn(Dropped) -> SettingsError = SettingsError::Invalid;
    let _: fn(BTreeMap<SettingKey, SettingValue>) -> SettingValues = |values| values;
    let _ = |rules: BTreeMap<SettingKey, Box<dyn Rule>>| -> SettingRules { rules };
    let _: fn(settings::RuleSet, settings::Settings) = |_: RuleSet, _: Settings| {};
    let _: fn(record::Record) = |_: Record| {};
}

fn _exhaustive_matches(action: Action, limit: Limit, owner: Owner, rules: RuleSet, value: SettingValue) {
    let Action::Click { tile_id: _ } = action;
    let (Limit::Fixed(_) | Limit::From(_, _)) = limit;
    let (Owner::Player(_) | Owner::Tied) = owner;
    let (RuleSet::Classic | RuleSet::Standard | RuleSet::Pick) = rules;
    let (SettingValue::Number(_) | SettingValue::Text(_)) = value;
}

fn _games() {
    let _: fn(Settings) -> GameState = initialize_game_manager;
    let _: fn(&GameState, u32) -> u64 = perft;
    let _: fn(&GameState, &GameState) -> Patch = Patch::between;
    let _: fn(Owner) -> Option<u8> = Owner::player;
    let _: fn(&mut GameState, &Patch) -> Result<(), PatchError> = GameState::apply;
    let _: fn(&mut GameState, Action) -> Result<Patch, Refusal> = GameState::dispatch;
    let _: fn(&mut GameState, TileId) -> Result<Patch, Refusal> = GameState::click;
    let _: fn(&GameState, TileId) -> Result<(), Refusal> = GameState::check_click;
    let _: fn(&GameState) -> Settings = GameState::settings;
    let _: fn(&GameState) -> u8 = GameState::turn;
    let _: fn(&GameState) -> TileId = GameState::focus;
    let _: fn(&GameState) -> Option<TileId> = GameState::last_move;
    let _: fn(&GameState) -> u32 = GameState::moves;
    let _: fn(&GameState) -> Option<Owner> = GameState::winner;
    let _: fn(&GameState, TileId) -> Option<Owner> = GameState::owner;
    let _: fn(&GameState) -> bool = GameState::is_picking;
    let _: fn(&GameState) -> bool = GameState::is_free_move;
    let _: fn(&GameState) -> Vec<TileId> = GameState::legal_clicks;
    let _: fn(&GameState) -> Option<Vec<TileId>> = GameState::winning_line;
    let _: fn(&GameState) -> Vec<u8> = GameState::canonical_bytes;
}

fn _tiles() {
    let _: fn(&TileId) -> &[u8] = TileId::digits;
    let _: fn(TileId) -> u8 = TileId::level;
    let _: fn(TileId, u8) -> Option<TileId> = TileId::child;
    let _: fn(TileId) -> Option<TileId> = TileId::parent;
    let _: fn(TileId, TileId) -> bool = TileId::contains;
    let _: fn(TileId) -> TileId = TileId::destination;
    let _: Option<TileId> = TileId::ancestors(TileId::ROOT).next();
}

fn _records() {
    let _: fn(&[u8]) -> Result<Vec<Record>, RecordError> = record::read;
    let _: fn(&str) -> String = record::excerpt;
    let _: for<'a> fn(&'a Record, &str) -> Option<&'a str> = Record::tag;
    let _: fn(&Record) -> Result<GameState, Refusal> = Record::replay;
    let _: fn(&Record) -> Option<Owner> = Record::stated_result;
    let _: fn(&mut Record, Owner) = Record::state_result;
}

fn _settings(settings: Settings, values: SettingValues, pairs: Vec<(SettingKey, SettingValue)>) {
    let _: Result<Settings, Dropped> = Settings::from_values(values.clone());
    let _: Result<Settings, Dropped> = Settings::from_values(pairs.clone());
    let _: Result<(Settings, ChangeReport), SettingsError> = settings.changed(values.clone());
    let _: Result<(Settings, ChangeReport), SettingsError> = settings.changed(pairs);
    let _: Option<TileId> = settings.children(TileId::ROOT).next();
    let _: fn(Settings) -> SettingValues = Settings::values;
    let _: fn(Settings, SettingKey) -> SettingValue = Settings::get;
    let _: fn(Settings) -> Settings = Settings::with_next_first;
    let _: fn(Settings) -> RuleSet = Settings::rules;
    let _: [fn(Settings) -> u8; 5] =
        [Settings::size, Settings::line, Settings::depth, Settings::players, Settings::first];
    let _: fn(Settings) -> bool = Settings::has_fair_start;
    let _: fn(Settings) -> usize = Settings::tiles_per_board;
    let _: fn(Settings, TileId) -> bool = Settings::has_tile;
    let _: fn(Settings) -> Vec<TileId> = Settings::tiles;
    let _: fn(Settings) -> [u8; 6] = Settings::canonical_bytes;
    let _: fn(RuleSet) -> &'static str = RuleSet::name;
    let _: fn(RuleSet) -> bool = RuleSet::ties_are_wild;
    let _: fn(SettingKey) -> &'static str = SettingKey::name;
    let _: fn(&str) -> Option<SettingKey> = SettingKey::named;
    let _: fn(&str) -> SettingValue = SettingValue::typed;
    let _: fn(&SettingValue) -> Option<i64> = SettingValue::number;
    let _: fn(&SettingValue) -> Option<RuleSet> = SettingValue::rule_set;
    let _: fn() -> SettingRules = game_rules;
    let _: fn(&SettingValues, &SettingRules) -> Result<(), Dropped> = SettingValuesManager::validate;
    let _: Result<(SettingValues, ChangeReport), SettingsError> =
        SettingValuesManager::parse_changes(&values, &values, &game_rules());
}

/// A program's own rule.
struct _Anything;

impl Rule for _Anything {
    fn depends_on(&self) -> Vec<SettingKey> {
        Vec::new()
    }

    fn test(&self, _: &SettingValue, _: &SettingValues) -> Result<(), Violation> {
        Ok(())
    }

    fn adjust(&self, _: &SettingValue, _: &SettingValues) -> Option<SettingValue> {
        None
    }
}

#[test]
fn the_constants_keep_their_values() {
    assert_eq!(PLAYER_NAMES, ["X", "O", "Square", "Triangle"]);
    assert_eq!(record::MAX_BYTES, 16usize << 20);
    let rules = RuleSet::ALL.map(|rules| (rules.name(), rules as u8));
    assert_eq!(rules, [("classic", 0), ("standard", 1), ("pick", 2)]);
    assert_eq!(SettingKey::ALL.map(SettingKey::name), ["rules", "size", "line", "depth", "players", "first"]);
}
