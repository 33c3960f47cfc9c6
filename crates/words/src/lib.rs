//! The Fluent catalogues, and the sentences that both the pages and the terminal build from them.
//!
//! This crate is internal: its items may change in any release.

mod check;
mod game;
mod messages;
mod status;

pub use fluent_bundle::FluentValue as Value;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use uttt_api::{BackupSummary, Problem};

pub const ENGLISH: &str = include_str!("../locales/en.ftl");

/// The first is the one to fall back on. The pages fetch the others' catalogues when they need one.
pub const LANGUAGES: [&str; 4] = ["en", "de", "es", "fr"];

/// Each language with its catalogue.
pub const CATALOGUES: [(&str, &str); 4] = [
    (LANGUAGES[0], ENGLISH),
    (LANGUAGES[1], include_str!("../locales/de.ftl")),
    (LANGUAGES[2], include_str!("../locales/es.ftl")),
    (LANGUAGES[3], include_str!("../locales/fr.ftl")),
];

/// The first of `locales`, such as `de-AT` or `de_AT.UTF-8`, that there is a catalogue for.
pub fn language_of(locales: impl IntoIterator<Item = String>) -> &'static str {
    let known = |locale: String| {
        let language = locale.split(['-', '_', '.']).next()?.to_ascii_lowercase();
        LANGUAGES.into_iter().find(|name| *name == language)
    };
    locales.into_iter().find_map(known).unwrap_or(LANGUAGES[0])
}

/// As a clock shows it: `2:59`, or under ten seconds `0:09.4`.
pub fn clock_face(ms: u32) -> String {
    let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
    if ms < 10_000 { format!("0:{seconds:02}.{}", ms / 100 % 10) } else { format!("{minutes}:{seconds:02}") }
}

pub struct Words {
    pub language: &'static str,
    bundle: FluentBundle<FluentResource>,
}

impl Words {
    pub fn new(locales: impl IntoIterator<Item = String>) -> Self {
        let language = language_of(locales);
        let text =
            CATALOGUES.into_iter().find(|(name, _)| *name == language).map_or(ENGLISH, |(_, text)| text);
        Self::with_catalogue(language, text.to_owned())
    }

    pub fn with_catalogue(language: &'static str, text: String) -> Self {
        let mut bundle = FluentBundle::new(language.parse().into_iter().collect());
        // Terminals would print the isolating marks, and names hold no direction marks of their own.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(FluentResource::try_new(text).unwrap_or_else(|(partial, _)| partial));
        Self { language, bundle }
    }

    /// In the system's language.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_system() -> Self {
        Self::new(sys_locale::get_locales())
    }

    pub fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    /// A message with its values. A missing one shows as its id.
    pub fn with<'a>(&self, id: &str, values: impl IntoIterator<Item = (&'a str, Value<'a>)>) -> String {
        self.format(id, &values.into_iter().collect())
    }

    /// A short date; January is month 0. The browser's own formats take longer to load than a page to draw.
    pub fn date(&self, year: u32, month: u32, day: u32) -> String {
        let months = self.get("months");
        let month = months.split(' ').nth(month as usize).unwrap_or_default();
        self.with("date", [("year", year.into()), ("month", month.into()), ("day", day.into())])
    }

    /// What a backup holds, in numbers.
    pub fn backup_contents(&self, BackupSummary { games, matches, opponents, .. }: &BackupSummary) -> String {
        self.with(
            "backup-holds",
            [("games", games.into()), ("matches", matches.into()), ("opponents", opponents.into())],
        )
    }

    pub fn problem(&self, problem: &Problem) -> String {
        let mut values: FluentArgs =
            problem.values.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        // Counts choose a plural, which text cannot.
        for name in ["saved", "lost"] {
            if let Some(count) = problem.values.get(name).and_then(|count| count.parse::<u32>().ok()) {
                values.set(name, count);
            }
        }
        if let Some(reason) = problem.values.get("reason") {
            values.set("reason", self.format(&format!("problem-{reason}"), &values));
        }
        self.format(&format!("problem-{}", <&str>::from(problem.code)), &values)
    }

    fn format(&self, id: &str, values: &FluentArgs) -> String {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        pattern
            .map_or(id.into(), |pattern| self.bundle.format_pattern(pattern, Some(values), &mut Vec::new()))
            .into_owned()
    }
}
