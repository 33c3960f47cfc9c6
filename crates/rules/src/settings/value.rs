use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

/// Raw values by key: a set of changes, or settings that have not been checked yet.
pub type SettingValues = BTreeMap<SettingKey, SettingValue>;

/// The discriminants are hashed, so they never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    #[default]
    Classic = 0,
    Standard = 1,
    Pick = 2,
}

impl RuleSet {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Standard, Self::Pick];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Standard => "standard",
            Self::Pick => "pick",
        }
    }

    /// Whether a tied tile counts for every player.
    pub fn ties_are_wild(self) -> bool {
        self != Self::Standard
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SettingKey {
    Rules,
    Size,
    Line,
    Depth,
    Players,
    First,
}

impl SettingKey {
    pub const ALL: [Self; 6] = [Self::Rules, Self::Size, Self::Line, Self::Depth, Self::Players, Self::First];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Size => "size",
            Self::Line => "line",
            Self::Depth => "depth",
            Self::Players => "players",
            Self::First => "first",
        }
    }

    /// The key with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SettingValue {
    Number(i64),
    Text(String),
}

impl SettingValue {
    /// Reads a value as a person typed it.
    pub fn typed(text: &str) -> Self {
        let text = text.trim();
        text.parse().map_or_else(|_| Self::Text(text.to_ascii_lowercase()), Self::Number)
    }

    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }

    pub fn rule_set(&self) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|rules| matches!(self, Self::Text(text) if text == rules.name()))
    }
}

impl From<i64> for SettingValue {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<RuleSet> for SettingValue {
    fn from(rules: RuleSet) -> Self {
        Self::Text(rules.name().to_owned())
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(&crate::record::excerpt(text)),
        }
    }
}

impl fmt::Display for SettingKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
