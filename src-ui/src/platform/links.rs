//! The links that reach the app from outside.

/// Whether `text` is meant as an invite, whole or not. A message may wrap it anywhere, or percent-encode it.
pub fn holds_invite(text: &str) -> bool {
    let is_kept = |c: &char| c.is_ascii_alphanumeric() || matches!(c, ':' | '/' | '%');
    let text: String = text.to_ascii_lowercase().chars().filter(is_kept).collect();
    ["uttt://", "uttt:%2", "uttt%3a", "uttt%25"].iter().any(|start| text.contains(start))
}

/// The id in the link that a notification carries.
pub fn linked_game(text: &str) -> Option<&str> {
    text.trim().strip_prefix("uttt://open/")
}

/// Whether it stands for a file that was shared to the Android app.
pub fn is_shared_file(text: &str) -> bool {
    text == "uttt://file"
}

/// Whether `text` holds a link to the replay of a game, whole or not. Some apps percent-encode what they pass on.
pub fn holds_game_link(text: &str) -> bool {
    ["#game=", "#game%3D", "%23game%3D"].iter().any(|start| text.contains(start))
}

/// Where the Android app can be had, if the build was told.
pub fn download_url() -> Option<&'static str> {
    option_env!("UTTT_DOWNLOAD_URL").filter(|url| !url.is_empty())
}
