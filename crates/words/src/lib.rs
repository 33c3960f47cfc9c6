//! The Fluent catalogue, and the sentences that both the pages and the terminal build from it.
//!
//! This crate is internal: its items may change in any release.

mod game;

pub use fluent_bundle::FluentValue as Value;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};
use uttt_api::Problem;

const ENGLISH: &str = include_str!("../locales/en.ftl");

pub struct Words(FluentBundle<FluentResource>);

impl Default for Words {
    fn default() -> Self {
        let mut bundle = FluentBundle::new(vec!["en".parse().unwrap_or_default()]);
        // Terminals would print the isolating marks, and names hold no direction marks of their own.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(ENGLISH.to_owned()).unwrap_or_else(|(partial, _)| partial),
        );
        Self(bundle)
    }
}

impl Words {
    pub fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    /// A message with its values. A missing one shows as its id.
    pub fn with<'a>(&self, id: &str, values: impl IntoIterator<Item = (&'a str, Value<'a>)>) -> String {
        self.format(id, &values.into_iter().collect())
    }

    pub fn problem(&self, problem: &Problem) -> String {
        let values = problem.values.iter().map(|(name, value)| (name.as_str(), value.as_str().into()));
        self.with(&format!("problem-{}", <&str>::from(problem.code)), values)
    }

    fn format(&self, id: &str, values: &FluentArgs) -> String {
        let pattern = self.0.get_message(id).and_then(|message| message.value());
        pattern
            .map_or(id.into(), |pattern| self.0.format_pattern(pattern, Some(values), &mut Vec::new()))
            .into_owned()
    }
}
