use std::collections::BTreeMap;

use super::{RuleSet, SettingKey, SettingValue, SettingValues};

pub type SettingRules = BTreeMap<SettingKey, Box<dyn Rule>>;

/// What one setting may be, given the others.
pub trait Rule {
    /// The keys whose values this rule reads. Their changes are applied first.
    fn depends_on(&self) -> Vec<SettingKey>;

    fn test(&self, value: &SettingValue, values: &SettingValues) -> Result<(), Violation>;

    /// The value to move to, if `value` no longer suits the other settings.
    fn adjust(&self, value: &SettingValue, values: &SettingValues) -> Option<SettingValue>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("it must be a whole number from {min} to {max}")]
    OutOfRange { min: i64, max: i64 },
    #[error("it must be one of: {}", .allowed.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))]
    NotOneOf { allowed: Vec<SettingValue> },
}

/// One end of a [`MinMax`] range.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Fixed(i64),
    /// A function of another setting's number.
    From(SettingKey, fn(i64) -> i64),
}

impl Limit {
    fn key(self) -> Option<SettingKey> {
        match self {
            Self::Fixed(_) => None,
            Self::From(key, _) => Some(key),
        }
    }

    fn resolve(self, values: &SettingValues) -> i64 {
        match self {
            Self::Fixed(limit) => limit,
            Self::From(key, derive) => derive(values.get(&key).and_then(SettingValue::number).unwrap_or(0)),
        }
    }
}

/// A number in a range, ends included. It adjusts to the nearer end.
#[derive(Clone, Copy, Debug)]
pub struct MinMax {
    pub min: Limit,
    pub max: Limit,
}

impl Rule for MinMax {
    fn depends_on(&self) -> Vec<SettingKey> {
        [self.min, self.max].into_iter().filter_map(Limit::key).collect()
    }

    fn test(&self, value: &SettingValue, values: &SettingValues) -> Result<(), Violation> {
        let (min, max) = (self.min.resolve(values), self.max.resolve(values));
        match value.number() {
            Some(number) if (min..=max).contains(&number) => Ok(()),
            _ => Err(Violation::OutOfRange { min, max }),
        }
    }

    fn adjust(&self, value: &SettingValue, values: &SettingValues) -> Option<SettingValue> {
        let (min, max) = (self.min.resolve(values), self.max.resolve(values));
        let nearest = SettingValue::Number(value.number().unwrap_or(min).min(max).max(min));
        (nearest != *value).then_some(nearest)
    }
}

/// One of a list of values. It adjusts to the first.
#[derive(Clone, Debug)]
pub struct OneOf(pub Vec<SettingValue>);

impl Rule for OneOf {
    fn depends_on(&self) -> Vec<SettingKey> {
        Vec::new()
    }

    fn test(&self, value: &SettingValue, _: &SettingValues) -> Result<(), Violation> {
        if self.0.contains(value) { Ok(()) } else { Err(Violation::NotOneOf { allowed: self.0.clone() }) }
    }

    fn adjust(&self, value: &SettingValue, _: &SettingValues) -> Option<SettingValue> {
        if self.0.contains(value) { None } else { self.0.first().cloned() }
    }
}

/// The rules that the game's own settings follow.
pub fn game_rules() -> SettingRules {
    use {Limit::*, SettingKey::*};
    let range = |min: i64, max: Limit| -> Box<dyn Rule> { Box::new(MinMax { min: Fixed(min), max }) };
    SettingRules::from([
        (Size, range(3, Fixed(6))),
        (Line, range(3, From(Size, |size| size))),
        (Depth, range(1, From(Size, |size| if size > 4 { 2 } else { 3 }))),
        (Players, range(2, Fixed(4))),
        (First, range(0, From(Players, |players| players.saturating_sub(1)))),
        (Rules, Box::new(OneOf(RuleSet::ALL.map(SettingValue::from).to_vec()))),
    ])
}
