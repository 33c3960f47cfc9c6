//! A game's tags, and the settings that they give.

use super::{MAX_TAGS_PER_GAME, RecordError, excerpt, scan::Gap};
use crate::{
    PLAYER_NAMES, RuleSet, Settings,
    settings::{SettingKey, SettingValue},
};

#[derive(Clone)]
pub(super) struct Tag {
    pub name: String,
    pub value: String,
    pub line: usize,
    pub gap: Gap,
}

impl Tag {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_ending(&self) -> bool {
        self.is("Result") || self.is("Termination")
    }

    pub fn key(&self) -> Option<SettingKey> {
        SettingKey::named(&self.name)
    }

    fn says_the_same_as(&self, other: &Self) -> bool {
        SettingValue::typed(&self.value) == SettingValue::typed(&other.value)
    }

    /// Whether this sets up a position, row by row or board by board, as UTN and UPGN can.
    fn is_position(&self) -> bool {
        ["Position", "UFEN", "FEN"].iter().any(|name| self.is(name)) && self.value.matches('/').count() == 8
    }
}

/// Whether a tag means something to us, and so has one value in a game.
pub(super) fn is_known(name: &str) -> bool {
    let mut others = PLAYER_NAMES.iter().chain(&["Result", "Termination", "Date"]);
    SettingKey::named(name).is_some() || others.any(|known| known.eq_ignore_ascii_case(name))
}

/// The setting that a tag such as `[Rule "standard"]` seems meant for: nearly its name, with a value that suits it.
pub(super) fn lookalike(name: &str, value: &str) -> Option<SettingKey> {
    const LONGEST: usize = 16;
    if name.len() > LONGEST || is_known(name) {
        return None;
    }
    let name = name.to_lowercase().replace(['-', '_'], "");
    let key = match name.as_str() {
        "rule" | "ruleset" => return Some(SettingKey::Rules),
        "variant" | "mode" => SettingKey::Rules,
        "boardsize" => SettingKey::Size,
        "firstplayer" => SettingKey::First,
        "site" => return None,
        _ => SettingKey::ALL.into_iter().find(|key| strsim::osa_distance(key.name(), &name) <= 1)?,
    };
    let value = SettingValue::typed(value);
    let suits = match key {
        SettingKey::Rules => value.rule_set().is_some(),
        _ => matches!(value.number(), Some(0..=6)),
    };
    suits.then_some(key)
}

#[derive(Default)]
pub(super) struct Tags {
    all: Vec<Tag>,
    board: Settings,
}

impl Tags {
    pub fn all(&self) -> &[Tag] {
        &self.all
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&Tag> {
        self.all.iter().find(|tag| tag.is(name))
    }

    pub fn contradicts(&self, tag: &Tag) -> bool {
        is_known(&tag.name) && self.get(&tag.name).is_some_and(|earlier| !earlier.says_the_same_as(tag))
    }

    pub fn add(&mut self, tag: Tag) -> Result<(), RecordError> {
        let line = tag.line;
        if self.contradicts(&tag) {
            return Err(match tag.key() {
                Some(key) => RecordError::ConflictingTag { line, key },
                None => RecordError::RepeatedTag { line, name: tag.name },
            });
        }
        if tag.is_position() {
            return Err(RecordError::Position { line });
        }
        if self.all.len() == MAX_TAGS_PER_GAME {
            return Err(RecordError::GameTooLong { line });
        }
        if is_known(&tag.name)
            && let Some(same) = self.all.iter_mut().find(|earlier| earlier.is(&tag.name))
        {
            same.value = tag.value;
            return Ok(());
        }
        let shapes_board = tag.is("Size") || tag.is("Depth");
        self.all.push(tag);
        if shapes_board {
            let given = [SettingKey::Size, SettingKey::Depth].into_iter().filter_map(|key| self.value(key));
            // Bad settings are reported when the game is played.
            self.board = Settings::from_values(given).unwrap_or_default();
        }
        Ok(())
    }

    /// If `tag` shows that these are the tags of a game with no moves and then of another, takes the other's.
    pub fn take_next_game(&mut self, tag: &Tag) -> Option<Vec<Tag>> {
        let earlier = self.all.iter().position(|earlier| earlier.is(&tag.name))?;
        let is_rules = tag.is("Rules");
        if !is_rules && (tag.key().is_some() || !self.contradicts(tag)) {
            return None;
        }
        let after_gap = (earlier + 1..self.all.len()).rfind(|&index| self.all[index].gap == Gap::Paragraph);
        // We write `Rules` first, so where it came first before, it does now.
        let start = if tag.gap == Gap::Paragraph || is_rules && earlier == 0 && after_gap.is_none() {
            self.all.len()
        } else {
            after_gap?
        };
        Some(self.all.split_off(start))
    }

    /// The size and depth so far, for telling moves from words.
    pub fn board(&self) -> Settings {
        self.board
    }

    fn value(&self, key: SettingKey) -> Option<(SettingKey, SettingValue)> {
        Some((key, SettingValue::typed(&self.get(key.name())?.value)))
    }

    /// Reads a tag such as `Rule` as `Rules`. A number under a misspelt name is less sure, and is refused.
    pub fn resolve_lookalikes(&mut self) -> Result<(), RecordError> {
        for index in 0..self.all.len() {
            let tag = &self.all[index];
            let Some(key) = lookalike(&tag.name, &tag.value) else { continue };
            if self.get(key.name()).is_some() {
                continue;
            }
            if key != SettingKey::Rules {
                return Err(RecordError::MisspeltSetting { line: tag.line, name: excerpt(&tag.name), key });
            }
            self.all[index].name = key.name().to_owned();
        }
        Ok(())
    }

    /// The settings, with `rules` unless a tag gives them.
    pub fn settings(&self, rules: RuleSet) -> Result<Settings, RecordError> {
        let given = SettingKey::ALL.into_iter().filter_map(|key| self.value(key));
        Settings::from_values([(SettingKey::Rules, rules.into())].into_iter().chain(given)).map_err(
            |reason| {
                let line = self.get(reason.change.key.name()).map_or(1, |tag| tag.line);
                RecordError::BadSetting { line, reason }
            },
        )
    }

    /// The tags that are not settings.
    pub fn others(&self) -> Vec<(String, String)> {
        let others = self.all.iter().filter(|tag| tag.key().is_none());
        others.map(|tag| (tag.name.clone(), tag.value.clone())).collect()
    }
}
