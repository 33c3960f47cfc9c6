use serde::{Deserialize, Serialize};

pub const MAX_NAME_CHARS: usize = 24;

/// A player's name, which may be empty. It is short, and has nothing that a terminal would obey
/// or that would reorder the text around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let steers_layout = |c: char| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}');
        let plain = text.trim().chars().filter(|&c| !c.is_control() && !steers_layout(c));
        Self(plain.take(MAX_NAME_CHARS).collect::<String>().trim().to_owned())
    }
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}
