use std::fmt;

use super::{SettingKey, SettingRules, SettingValue, SettingValues, Violation};

/// A key may be updated this often in one call. Once more is taken for a cycle.
const MAX_UPDATES: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub key: SettingKey,
    pub value: SettingValue,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.key, self.value)
    }
}

/// A value that failed its rule's test.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} cannot be \"{}\": {reason}", .change.key, .change.value)]
pub struct Dropped {
    pub change: Change,
    pub reason: Violation,
}

/// What happened besides the changes that were asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChangeReport {
    pub dropped: Vec<Dropped>,
    pub side_effects: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error(
        "the settings keep changing each other: {}",
        .changes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    )]
    InfiniteCycle { changes: Vec<Change> },
    #[error(transparent)]
    Invalid(#[from] Dropped),
}

pub struct SettingValuesManager;

impl SettingValuesManager {
    /// Applies `changes` to `current`, then their side effects, round by round until there are none.
    pub fn parse_changes(
        current: &SettingValues,
        changes: &SettingValues,
        rules: &SettingRules,
    ) -> Result<(SettingValues, ChangeReport), SettingsError> {
        let order = topological_order(rules);
        let mut values = current.clone();
        let mut report = ChangeReport::default();
        let mut processed: Vec<Change> = Vec::new();
        let mut round = changes.clone();
        let mut are_side_effects = false;
        loop {
            let mut changed = Vec::new();
            for change in in_order(&round, &order) {
                let updates = processed.iter().filter(|earlier| earlier.key == change.key).count();
                processed.push(change.clone());
                if updates == MAX_UPDATES {
                    return Err(SettingsError::InfiniteCycle { changes: processed });
                }
                if let Err(dropped) = test(&change, &values, rules) {
                    report.dropped.push(dropped);
                    continue;
                }
                changed.push(change.key);
                values.insert(change.key, change.value.clone());
                report.side_effects.extend(are_side_effects.then_some(change));
            }
            round = rules
                .iter()
                .filter(|(key, _)| !changed.contains(key))
                .filter_map(|(key, rule)| Some((*key, rule.adjust(values.get(key)?, &values)?)))
                .collect();
            if round.is_empty() {
                return Ok((values, report));
            }
            are_side_effects = true;
        }
    }

    /// Checks settings that arrive whole, and names the first that fails.
    pub fn validate(values: &SettingValues, rules: &SettingRules) -> Result<(), Dropped> {
        in_order(values, &topological_order(rules)).try_for_each(|change| test(&change, values, rules))
    }
}

fn test(change: &Change, values: &SettingValues, rules: &SettingRules) -> Result<(), Dropped> {
    let Some(rule) = rules.get(&change.key) else { return Ok(()) };
    rule.test(&change.value, values).map_err(|reason| Dropped { change: change.clone(), reason })
}

fn in_order(values: &SettingValues, order: &[SettingKey]) -> impl Iterator<Item = Change> {
    order.iter().filter_map(|&key| Some(Change { key, value: values.get(&key)?.clone() }))
}

/// Every key, after the keys it depends on. Keys that depend on each other keep their usual order.
fn topological_order(rules: &SettingRules) -> Vec<SettingKey> {
    let mut waiting = SettingKey::ALL.to_vec();
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |key: &SettingKey| {
            rules.get(key).is_none_or(|rule| rule.depends_on().iter().all(|needed| !waiting.contains(needed)))
        };
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        order.push(waiting.remove(next));
    }
    order
}
