//! Settings, and the manager through which they change.
//!
//! ```
//! use uttt_rules::settings::{SettingKey::{Line, Size}, Settings};
//!
//! let big = Settings::from_values([(Size, 5.into()), (Line, 5.into())])?;
//! let (small, report) = big.changed([(Size, 3.into()), (Line, 4.into())])?;
//! assert_eq!((small.size(), small.line()), (3, 3));
//! assert_eq!((report.dropped.len(), report.side_effects.len()), (1, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod manager;
mod rule;
mod value;

use serde::{Deserialize, Serialize};

pub use manager::{Change, ChangeReport, Dropped, SettingValuesManager, SettingsError};
pub use rule::{Limit, MinMax, OneOf, Rule, SettingRules, Violation, game_rules};
pub use value::{RuleSet, SettingKey, SettingValue, SettingValues};

use crate::TileId;

/// Settings that have passed the game's rules. In JSON a missing key takes its default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "SettingValues")]
pub struct Settings {
    rules: RuleSet,
    size: u8,
    line: u8,
    depth: u8,
    players: u8,
    first: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self { rules: RuleSet::Classic, size: 3, line: 3, depth: 2, players: 2, first: 0 }
    }
}

impl Settings {
    /// Settings that arrive whole. Missing keys take their defaults, and nothing is adjusted.
    pub fn from_values(given: impl IntoIterator<Item = (SettingKey, SettingValue)>) -> Result<Self, Dropped> {
        let mut values = Self::default().values();
        values.extend(given);
        SettingValuesManager::validate(&values, &game_rules())?;
        let number = |key: SettingKey| values[&key].number().unwrap_or_default() as u8;
        Ok(Self {
            rules: values[&SettingKey::Rules].rule_set().unwrap_or_default(),
            size: number(SettingKey::Size),
            line: number(SettingKey::Line),
            depth: number(SettingKey::Depth),
            players: number(SettingKey::Players),
            first: number(SettingKey::First),
        })
    }

    /// These settings after `changes` have gone through the settings manager.
    pub fn changed(
        self,
        changes: impl IntoIterator<Item = (SettingKey, SettingValue)>,
    ) -> Result<(Self, ChangeReport), SettingsError> {
        let changes = changes.into_iter().collect();
        let (values, report) = SettingValuesManager::parse_changes(&self.values(), &changes, &game_rules())?;
        Ok((Self::from_values(values)?, report))
    }

    pub fn values(self) -> SettingValues {
        SettingKey::ALL.into_iter().map(|key| (key, self.get(key))).collect()
    }

    pub fn get(self, key: SettingKey) -> SettingValue {
        let number = match key {
            SettingKey::Rules => return self.rules.into(),
            SettingKey::Size => self.size,
            SettingKey::Line => self.line,
            SettingKey::Depth => self.depth,
            SettingKey::Players => self.players,
            SettingKey::First => self.first,
        };
        SettingValue::Number(number.into())
    }

    /// The same settings with the first move passed on, for the next game of a series.
    pub fn with_next_first(self) -> Self {
        Self { first: (self.first + 1) % self.players, ..self }
    }

    pub fn rules(self) -> RuleSet {
        self.rules
    }

    pub fn size(self) -> u8 {
        self.size
    }

    pub fn line(self) -> u8 {
        self.line
    }

    pub fn depth(self) -> u8 {
        self.depth
    }

    pub fn players(self) -> u8 {
        self.players
    }

    pub fn first(self) -> u8 {
        self.first
    }

    /// Two players on nine boards of nine cells, under those rules.
    pub fn usual(rules: RuleSet) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Whether it is for two players, on nine boards of nine cells.
    pub fn is_usual(self) -> bool {
        (self.players, self.size, self.depth) == (2, 3, 2)
    }

    /// Whether a game can open with a few random, even moves.
    pub fn has_fair_start(self) -> bool {
        self.rules != RuleSet::Pick && self.is_usual()
    }

    pub fn tiles_per_board(self) -> usize {
        usize::from(self.size * self.size)
    }

    pub fn has_tile(self, tile: TileId) -> bool {
        tile.level() <= self.depth && tile.digits().iter().all(|&digit| digit < self.size * self.size)
    }

    /// The tiles of `board` in row-major order; none if it is a cell.
    pub fn children(self, board: TileId) -> impl Iterator<Item = TileId> {
        let count = if board.level() < self.depth { self.size * self.size } else { 0 };
        (0..count).filter_map(move |index| board.child(index))
    }

    /// Every tile, level by level from the whole board.
    pub fn tiles(self) -> Vec<TileId> {
        let mut tiles = vec![TileId::ROOT];
        let mut expanded = 0;
        while let Some(&board) = tiles.get(expanded) {
            tiles.extend(self.children(board));
            expanded += 1;
        }
        tiles
    }

    /// The bytes that stand for these settings in hashes.
    pub fn canonical_bytes(self) -> [u8; 6] {
        [self.rules as u8, self.size, self.line, self.depth, self.players, self.first]
    }
}

impl TryFrom<SettingValues> for Settings {
    type Error = Dropped;

    fn try_from(values: SettingValues) -> Result<Self, Dropped> {
        Self::from_values(values)
    }
}
