//! The one owner of the preferences. Each change is written at once.

use serde_json::{Map, Value};
use uttt_api::{Code, GameOptions, Preferences, Problem};
use uttt_protocol::Name;
use uttt_protocol::Secret;
use uttt_rules::PLAYER_NAMES;

use crate::{
    driver::{Io, OnlineConfig, bad_request, json},
    saved::Metadata,
};

pub(crate) const KEY: &str = "preferences";
const MAX_PAGE_BYTES: usize = 256;
const MAX_KNOWN_NAMES: usize = 24;

pub(crate) struct Prefs {
    preferences: Preferences,
    /// Whether the last write failed.
    is_unsaved: bool,
    online: OnlineConfig,
    is_online_fixed: bool,
    /// The invites' secrets of the matches that a command with no flag for going online has opened.
    played: Vec<Secret>,
}

impl Prefs {
    /// `fixed_online` takes the place of the online preferences.
    pub fn load(fixed_online: Option<OnlineConfig>, io: &mut Io) -> Result<Self, Problem> {
        let preferences: Preferences = io.load_value(KEY)?;
        Ok(Self {
            is_online_fixed: fixed_online.is_some(),
            online: fixed_online.unwrap_or_else(|| OnlineConfig::of_saved(&preferences.online)),
            preferences,
            is_unsaved: false,
            played: Vec::new(),
        })
    }

    pub fn get(&self) -> &Preferences {
        &self.preferences
    }

    pub fn name(&self) -> Name {
        self.preferences.name.as_str().into()
    }

    pub fn online(&self) -> &OnlineConfig {
        &self.online
    }

    /// Whether a match that is not open may call its relays. A command with no flag for that calls only
    /// those of its own match.
    pub fn allows_relays_unasked(&self) -> bool {
        !self.is_online_fixed || !self.online.is_empty()
    }

    /// Whether a match may use relays and mailboxes now.
    pub fn lets_online(&self, metadata: &Metadata, is_shown: bool) -> bool {
        let is_played =
            is_shown || metadata.membership.secret.is_some_and(|secret| self.played.contains(&secret));
        metadata.routes.online && !self.online.is_forbidden && (is_played || self.allows_relays_unasked())
    }

    /// A match that gives way to another on the screen may still have its last word to post.
    pub fn on_shown(&mut self, metadata: &Metadata) {
        if !self.allows_relays_unasked() {
            self.played.extend(metadata.membership.secret);
        }
    }

    pub fn puts_every_match_online(&self) -> bool {
        self.is_online_fixed && !self.online.is_empty()
    }

    pub fn check_way_online(&self) -> Result<(), Problem> {
        if self.online.is_empty() {
            OnlineConfig::of(&self.preferences.online)?;
            return Err(Code::NoWayOnline.into());
        }
        Ok(())
    }

    /// Puts `names` first among those that have played on this phone.
    pub fn remember_names(&mut self, names: &[Name], io: &mut Io) {
        self.change(io, |Preferences { known_names, .. }| {
            for name in names.iter().rev().map(Name::as_str).filter(|name| !name.is_empty()) {
                known_names.retain(|other| other.to_lowercase() != name.to_lowercase());
                known_names.insert(0, name.to_owned());
            }
            known_names.truncate(MAX_KNOWN_NAMES);
        });
    }

    pub fn replace_fields(&mut self, changes: &Map<String, Value>, io: &mut Io) -> Result<(), Problem> {
        let mut fields = serde_json::to_value(&self.preferences).map_err(bad_request)?;
        for (name, value) in changes {
            fields[name] = value.clone();
        }
        let mut preferences: Preferences = serde_json::from_slice(&json(&fields)).map_err(bad_request)?;
        keep_within_limits(&mut preferences);
        // Only a change is checked, or one bad address would refuse everything from then on.
        let needs_check = preferences.online != self.preferences.online && !self.is_online_fixed;
        self.change(io, |old| *old = preferences);
        if needs_check {
            self.online = OnlineConfig::of_saved(&self.preferences.online);
            OnlineConfig::of(&self.preferences.online)?;
        }
        Ok(())
    }

    /// The device's preferences, with those of a backup wherever they still have their default.
    pub fn merged(&self, backup: &Preferences) -> Preferences {
        let here = &self.preferences;
        let [defaults, ours, mut fields] =
            [&Preferences::default(), here, backup].map(|all| serde_json::to_value(all).unwrap_or_default());
        for (name, value) in ours.as_object().into_iter().flatten() {
            if defaults[name] != *value {
                fields[name] = value.clone();
            }
        }
        let mut merged: Preferences = serde_json::from_slice(&json(&fields)).unwrap_or_else(|_| here.clone());
        merged.page.clone_from(&here.page);
        // The form's fields only make sense together.
        merged.draft = if here.draft == GameOptions::default() { &backup.draft } else { &here.draft }.clone();
        // So does a consent with what it was given for.
        let has_answered = here.online.agreed || here.online.withdrawn;
        merged.online = if has_answered { &here.online } else { &backup.online }.clone();
        for (all, more) in [
            (&mut merged.known_names, &backup.known_names),
            (
                &mut merged.online.relays,
                if has_answered { &backup.online.relays } else { &here.online.relays },
            ),
            (
                &mut merged.online.mailboxes,
                if has_answered { &backup.online.mailboxes } else { &here.online.mailboxes },
            ),
        ] {
            for item in more.iter().take(MAX_KNOWN_NAMES) {
                if !all.contains(item) {
                    all.push(item.clone());
                }
            }
        }
        keep_within_limits(&mut merged);
        merged
    }

    /// Takes on preferences that storage has already.
    pub fn set_saved(&mut self, preferences: Preferences) {
        if !self.is_online_fixed {
            self.online = OnlineConfig::of_saved(&preferences.online);
        }
        self.preferences = preferences;
        self.is_unsaved = false;
    }

    /// A change holds even if it cannot be written. The next change, or a pause, tries again.
    pub fn change(&mut self, io: &mut Io, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        self.is_unsaved |= self.preferences != before;
        if let Err(problem) = self.flush(io) {
            io.write_failed(problem);
        }
    }

    pub fn flush(&mut self, io: &mut Io) -> Result<(), Problem> {
        if self.is_unsaved {
            io.storage(|storage| storage.set_preference(KEY, &json(&self.preferences)))?;
            self.is_unsaved = false;
        }
        Ok(())
    }
}

fn keep_within_limits(preferences: &mut Preferences) {
    preferences.names.truncate(PLAYER_NAMES.len());
    preferences.draft.computers.truncate(PLAYER_NAMES.len());

    preferences.last_computers.truncate(PLAYER_NAMES.len());
    preferences.known_names.truncate(MAX_KNOWN_NAMES);
    let lists = preferences.names.iter_mut().chain(&mut preferences.known_names);
    for name in lists.chain([&mut preferences.name]) {
        *name = Name::from(name.as_str()).as_str().to_owned();
    }
    if preferences.page.len() > MAX_PAGE_BYTES {
        preferences.page.clear();
    }
}
