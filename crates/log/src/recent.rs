//! The lines that are kept in memory.

use std::{collections::HashMap, fmt};

use tracing::callsite::Identifier;

const MAX_LINES: usize = 400;

struct Line {
    /// The place in the code that wrote it.
    source: Identifier,
    text: String,
    first_time: String,
    last_time: String,
    count: u64,
}

/// In the order in which they were last written.
pub(crate) struct Recent(Vec<Line>);

impl Recent {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// A line that is here already is counted, and moves to the end.
    pub fn add(&mut self, source: Identifier, time: String, text: String) {
        let mut line = Line { source, text, first_time: time.clone(), last_time: time, count: 1 };
        if let Some(index) = self.0.iter().position(|old| old.text == line.text) {
            let old = self.0.remove(index);
            line.first_time = old.first_time;
            line.count += old.count;
        }
        self.0.push(line);
        if self.0.len() > MAX_LINES {
            self.drop_oldest_of_busiest_source();
        }
    }

    /// So a flood of lines that differ, say in a port, pushes out only its own kind.
    fn drop_oldest_of_busiest_source(&mut self) {
        let mut counts: HashMap<&Identifier, usize> = HashMap::new();
        for line in &self.0 {
            *counts.entry(&line.source).or_default() += 1;
        }
        let most = counts.values().max();
        if let Some(index) = self.0.iter().position(|line| counts.get(&line.source) == most) {
            self.0.remove(index);
        }
    }
}

impl fmt::Display for Recent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.0 {
            write!(out, "{} {}", line.last_time, line.text)?;
            if line.count > 1 {
                write!(out, " ({} times since {})", line.count, line.first_time)?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
