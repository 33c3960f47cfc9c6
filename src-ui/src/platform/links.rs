//! The links that reach the app from outside.

/// Whether `text` is meant as an invite, whole or not. A message may wrap it anywhere, or percent-encode it.
pub fn holds_invite(text: &str) -> bool {
    let is_kept = |c: &char| c.is_ascii_alphanumeric() || matches!(c, ':' | '/' | '%');
    let text: String = text.to_ascii_lowercase().chars().filter(is_kept).collect();
    ["uttt://", "uttt:%2", "uttt%3a", "uttt%25"].iter().any(|start| text.contains(start))
}

/// The end of `text` from its invite on, on one line. It is empty if there is none.
pub fn invite_for_address(text: &str) -> String {
    const LONGEST: usize = 4000;
    let packed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let lower = packed.to_ascii_lowercase();
    let start = ["uttt:", "uttt%"].iter().find_map(|start| lower.find(start)).unwrap_or(packed.len());
    let invite = &packed[start..];
    if holds_invite(invite) && invite.len() <= LONGEST { invite.to_owned() } else { String::new() }
}

/// The id in the link that a notification carries.
pub fn linked_game(text: &str) -> Option<&str> {
    text.trim().strip_prefix("uttt://open/")
}

/// Whether it stands for a file that was shared to the Android app.
pub fn is_shared_file(text: &str) -> bool {
    text == "uttt://file"
}

/// What stands before the code in a link to a game. Some apps percent-encode what they pass on.
const BEFORE_GAME: [&str; 3] = ["#game=", "#game%3D", "%23game%3D"];

/// Whether `text` holds a link to the replay of a game, whole or not.
pub fn holds_game_link(text: &str) -> bool {
    BEFORE_GAME.iter().any(|start| text.contains(start))
}

/// What follows the `#` in that link, with any `/12` that says which move to show.
pub fn game_link_fragment(text: &str) -> String {
    let (_, rest) = BEFORE_GAME.iter().find_map(|start| text.split_once(start)).unwrap_or_default();
    "game=".chars().chain(rest.chars().take_while(|c| c.is_ascii_alphanumeric() || *c == '/')).collect()
}

/// Where the Android app can be had, if the build was told.
pub fn download_url() -> Option<&'static str> {
    option_env!("UTTT_DOWNLOAD_URL").filter(|url| !url.is_empty())
}
