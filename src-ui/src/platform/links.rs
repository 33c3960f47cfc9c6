//! The `uttt://` links that reach the app from outside.

/// Whether `text` is meant as an invite, whole or not. A message may wrap it anywhere.
pub fn holds_invite(text: &str) -> bool {
    text.to_ascii_lowercase().replace(char::is_whitespace, "").contains("uttt://")
}

/// The id in the link that a notification carries.
pub fn linked_game(text: &str) -> Option<&str> {
    text.trim().strip_prefix("uttt://open/")
}
